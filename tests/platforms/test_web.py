"""Drives the site that scripts/web made. Places on the screen are those of a 1366 x 768 page."""

import base64
import gzip
import json
import math
import shutil
import tempfile
import time
import unittest
import zlib

from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from browser import Browser
from same_bits import ROOT, check_same_bits

LENGTH_SLIDER = [(1229, 253), (1250, 253), (1290, 253)]


def setup_in(link):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(link.split("setup=")[1] + "==")))


def length_in(setup):
    changes = [each["set"] for each in setup.get("inputs", []) if "set" in each]
    return [setup["parameters"], *changes][-1]["length"]


class WebTest(unittest.TestCase):
    def start(self, address, **screen):
        self.browser = Browser(self.enterContext(tempfile.TemporaryDirectory()), **screen)
        self.addCleanup(self.browser.close)
        self.browser.open(address)
        return self.browser

    def wait_for_title(self, start):
        self.browser.wait(lambda: self.browser.driver.title.startswith(start))

    def test_the_download_is_at_most_6_mb(self):
        files = [file for file in (ROOT / "build-web/site").iterdir() if file.name != "licences.txt"]
        self.assertLessEqual(sum(min(file.stat().st_size, len(gzip.compress(file.read_bytes()))) for file in files), 6e6)

    def test_it_gives_the_same_bits(self):
        browser = self.start("#lesson=pong")
        browser.run("return fetchProgram().then(async (wasmBinary) => {"
                    "window.commands = await timestep_entry({wasmBinary, noInitialRun: true}) })")
        script = "commands.callMain([...arguments[0], '--output', '/tmp/rows']); return commands.FS.readFile('/tmp/rows', {encoding: 'utf8'})"
        check_same_bits(self, lambda words: browser.run(script, words).encode())

    def test_a_slider_is_carried_by_a_link_a_file_and_a_reload(self):
        browser = self.start("#lesson=pendulum&preset=small-and-large")
        self.assertEqual(browser.copied_link(), browser.address + "#lesson=pendulum&preset=small-and-large")
        browser.drag(*LENGTH_SLIDER)
        link = browser.copied_link()
        length = length_in(setup_in(link))
        self.assertGreater(length, 1.5)

        browser.driver.refresh()
        browser.wait_for_window()
        browser.type(Keys.ENTER)  # Restore
        browser.type("s", control=True)
        browser.type("Маятник" + Keys.ENTER)
        self.assertEqual(length_in(json.loads(browser.downloaded("Маятник.timestep"))), length)

        browser.open(link)
        self.assertEqual(length_in(setup_in(browser.copied_link())), length)

    def test_a_closed_tab_leaves_its_work_but_an_open_one_keeps_it(self):
        browser = self.start("#lesson=pendulum")
        browser.drag(*LENGTH_SLIDER)
        time.sleep(2.5)
        first = browser.driver.current_window_handle
        browser.driver.switch_to.new_window("tab")
        second = browser.driver.current_window_handle
        browser.open("#lesson=pong")
        self.assertEqual(browser.run("return program.FS.readdir('/recovery')"), [".", ".."])

        browser.driver.switch_to.window(first)
        browser.driver.close()
        browser.driver.switch_to.window(second)
        browser.open("#lesson=pong")
        browser.type(Keys.ENTER)
        self.wait_for_title("Pendulum")

    def test_the_numbers_are_exported(self):
        browser = self.start("#lesson=euler&set=integrator=rk4")
        browser.type("e", control=True)
        browser.type("rows" + Keys.ENTER)
        heading, *rows = [line.split(",") for line in browser.downloaded("rows.csv").decode("utf-8-sig").splitlines()]
        last = dict(zip(heading, rows[-1]))
        self.assertGreater(float(last["t (s)"]), 0.5)
        self.assertAlmostEqual(float(last["x (m)"]), math.cos(2 * float(last["t (s)"])), places=5)

    def test_files_are_opened_dropped_pasted_and_named_by_a_link(self):
        browser = self.start("#lesson=euler")
        browser.type("o", control=True)
        browser.driver.find_element(By.ID, "file").send_keys(str(ROOT / "tests/samples/orbit.timestep"))
        self.wait_for_title("orbit.timestep")

        dropped = {"items": [], "files": [str(ROOT / "tests/samples/suvat.timestep")], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            browser.command("Input.dispatchDragEvent", type=kind, x=300, y=300, data=dropped)
        self.wait_for_title("suvat.timestep")

        browser.run("return navigator.clipboard.writeText('t\\tx\\n0\\t0\\n1\\t4\\n2\\t10.25\\n')")
        browser.type("v", control=True)
        browser.type(Keys.ENTER)
        self.assertIn("10.25", json.dumps(setup_in(browser.copied_link())["view"]))

        shutil.copy(ROOT / "resources/lectures/games.timestep", browser.site / "week 3.timestep")
        browser.open("#file=week%203.timestep&stop=4")
        browser.type(Keys.ESCAPE)  # the offer of the pasted work
        self.wait_for_title("week 3.timestep")
        self.assertIn("#lesson=cannon", browser.copied_link())

    def test_a_file_on_another_site_is_not_fetched(self):
        browser = self.start("#lesson=pong")
        other = browser.address.replace("127.0.0.1", "localhost")
        shutil.copy(ROOT / "tests/samples/orbit.timestep", browser.site)
        browser.open(f"#file={other}orbit.timestep")
        self.assertEqual(browser.run("return performance.getEntriesByName(arguments[0]).length", other + "orbit.timestep"), 0)
        self.wait_for_title("Three Eulers")

    def test_it_runs_in_a_frame(self):
        browser = self.start("#lesson=pong")
        other = browser.address.replace("127.0.0.1", "localhost")
        (browser.site / "course.html").write_text(f'<iframe src="{other}#lesson=orbit" width="1100" height="680"></iframe>')
        browser.driver.get(browser.address + "course.html")
        browser.driver.switch_to.frame(0)
        browser.wait(lambda: browser.run("return document.title").startswith("Orbit"))

    def test_a_finger_moves_a_slider_on_a_dense_screen(self):
        browser = self.start("#lesson=pendulum", density=2, touch=True)
        for kind, points in [("touchStart", LENGTH_SLIDER[:1]), ("touchMove", LENGTH_SLIDER[1:2]), ("touchMove", LENGTH_SLIDER[2:]), ("touchEnd", [])]:
            browser.command("Input.dispatchTouchEvent", type=kind, touchPoints=[{"x": x, "y": y} for x, y in points])
            time.sleep(0.3)
        self.assertGreater(length_in(setup_in(browser.copied_link())), 1.5)
        self.assertEqual(browser.run("return document.querySelector('#qt-shadow-container').shadowRoot.querySelector('canvas').width"), 2 * 1366)

    def test_impacts_reach_the_speaker(self):
        browser = self.start("#lesson=bounce")
        browser.type("m", control=True)
        browser.type("r")
        browser.wait(lambda: browser.run("return page.queuedUntil > 0 && page.audio.state == 'running'"))

    def test_a_long_study_never_freezes_the_page(self):
        browser = self.start("#lesson=spring&preset=long-chain")
        browser.run("window.longest = 0; let last = performance.now();"
                    "setInterval(() => { longest = Math.max(longest, performance.now() - last); last = performance.now() }, 5)")
        browser.drag((640, 111))  # Convergence
        time.sleep(4)
        self.assertLess(browser.run("return longest"), 1500)

    def test_an_old_browser_is_told_so(self):
        browser = self.start("#lesson=pong")
        browser.command("Page.addScriptToEvaluateOnNewDocument", source="delete window.WebAssembly")
        browser.driver.refresh()
        browser.wait(lambda: "could not start here" in browser.driver.find_element(By.ID, "status").text)
