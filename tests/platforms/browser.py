"""A real Chromium, looking at the site from a plain web server."""

import functools
import http.server
import os
import shutil
import threading
import time
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from same_bits import ROOT


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Browser:
    def __init__(self, folder, density=1, touch=False):
        self.site = Path(shutil.copytree(ROOT / "build-web/site", Path(folder) / "site"))
        self.downloads = Path(folder) / "downloads"
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=self.site))
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        self.address = f"http://127.0.0.1:{self.server.server_port}/"

        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                     "disable-component-update", "disable-sync", f"user-data-dir={folder}/profile"):
            options.add_argument("--" + flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.add_experimental_option("prefs", {"download.default_directory": str(self.downloads)})
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.driver.set_script_timeout(300)
        self.command("Emulation.setDeviceMetricsOverride", width=1366, height=768, deviceScaleFactor=density, mobile=False)
        self.command("Emulation.setTouchEmulationEnabled", enabled=touch)
        self.command("Browser.grantPermissions", permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])

    def close(self):
        self.driver.quit()
        self.server.shutdown()
        self.server.server_close()

    def command(self, name, **values):
        return self.driver.execute_cdp_cmd(name, values)

    def run(self, script, *values):
        return self.driver.execute_script(script, *values)

    def wait(self, is_so):
        return WebDriverWait(self.driver, 30, 0.1).until(lambda _: is_so())

    def open(self, address):
        self.driver.get("about:blank")
        self.driver.get(address if address.startswith("http") else self.address + address)
        self.wait_for_window()

    def wait_for_window(self):
        self.wait(lambda: self.run("return document.getElementById('cover').hidden"))
        time.sleep(1)

    def drag(self, *points):
        """With one point, it is a click."""
        for kind, (x, y) in [("mouseMoved", points[0]), ("mousePressed", points[0]), *[("mouseMoved", point) for point in points[1:]],
                             ("mouseReleased", points[-1])]:
            self.command("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
            time.sleep(0.1)
        time.sleep(0.4)

    def type(self, keys, control=False):
        chain = ActionChains(self.driver)
        (chain.key_down(Keys.CONTROL).send_keys(keys).key_up(Keys.CONTROL) if control else chain.send_keys(keys)).perform()
        time.sleep(0.7)

    def downloaded(self, name):
        self.wait((self.downloads / name).exists)
        return (self.downloads / name).read_bytes()

    def copied_link(self):
        self.run("return navigator.clipboard.writeText('')")
        self.type("k", control=True)
        return self.wait(lambda: self.run("return navigator.clipboard.readText()"))
