"""Runs what scripts/windows made, under Wine, on the display that it is given."""

import json
import os
import subprocess
import tempfile
import time
import unittest
import zipfile
from pathlib import Path

from same_bits import ROOT, check_same_bits

BUILD = ROOT / "build-windows"


def wait_until(is_so, seconds=60):
    end = time.monotonic() + seconds
    while not is_so():
        if time.monotonic() > end:
            raise TimeoutError
        time.sleep(0.2)


class WindowsTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.environment = os.environ | {
            "WINEPREFIX": str(cls.folder / "wine"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
        }
        cls.addClassCleanup(subprocess.run, ["wineserver", "-k"], env=cls.environment)  # this prefix's alone
        cls.wine("wineboot")
        with zipfile.ZipFile(next(BUILD.glob("*.zip"))) as archive:
            archive.extractall(cls.folder / "Мои программы")
        cls.cli = cls.folder / "Мои программы/Timestep/timestep-cli.exe"

    @classmethod
    def wine(cls, *words):
        # Wine's services would hold a pipe open, so the output goes to a file.
        with tempfile.TemporaryFile() as output:
            status = subprocess.call(["wine", *words], env=cls.environment, cwd=cls.folder, stdout=output, stderr=subprocess.DEVNULL, timeout=300)
            output.seek(0)
            return status, output.read()

    def test_it_gives_the_same_bits(self):
        check_same_bits(self, lambda words: self.wine(self.cli, *words)[1])

    def test_paths_can_have_spaces_and_any_alphabet(self):
        (self.folder / "Физика 1").mkdir()
        saved = "Физика 1\\ü 物理.timestep"
        self.assertEqual(self.wine(self.cli, "save", "suvat", "--set", "u=5", "--output", saved)[0], 0)
        self.assertEqual(json.loads((self.folder / saved.replace("\\", "/")).read_bytes())["parameters"]["u"], 5)
        self.assertEqual(self.wine(self.cli, "plot", saved, "--output", "Физика 1\\é.png")[0], 0)
        self.assertGreater((self.folder / "Физика 1/é.png").stat().st_size, 10000)
        self.assertEqual(self.wine(self.cli, "run", "Физика 1\\none.timestep")[0], 2)

    def test_it_installs_opens_a_file_and_uninstalls(self):
        self.assertEqual(self.wine(next(BUILD.glob("*-setup.exe")), "/S")[0], 0)
        installed = next((self.folder / "wine/drive_c/users").glob("*/AppData/Local/Programs/Timestep"))
        self.assertIn("sleef/copyright", (installed / "licences.txt").read_text())

        self.wine(self.cli, "save", "pendulum", "--output", "Маятник 2.timestep")
        # Wine's shell ignores a user's own file types, so this does what Explorer would.
        def registered(key):
            return self.wine("reg", "query", rf"HKCU\Software\Classes\{key}", "/ve")[1].decode().split("REG_SZ")[1].strip()

        _, program, _, argument, _ = registered(registered(".timestep") + r"\shell\open\command").split('"')
        self.wine("start", program, argument.replace("%1", "Маятник 2.timestep"))

        def windows():
            titles = subprocess.run(["wmctrl", "-l"], capture_output=True, text=True, env=self.environment).stdout
            return [line.split()[0] for line in titles.splitlines() if "Маятник 2.timestep" in line]

        wait_until(windows)
        subprocess.run(["wmctrl", "-ic", windows()[0]], check=True)
        wait_until(lambda: not windows() and b"timestep.exe" not in self.wine("wmic", "process", "get", "name")[1].replace(b"\0", b""))

        (installed / "mine.timestep").write_text("{}")
        self.wine(installed / "uninstall.exe", "/S")
        wait_until(lambda: self.wine("reg", "query", r"HKCU\Software\Classes\.timestep")[0] != 0)
        self.assertEqual([file.name for file in installed.iterdir()], ["mine.timestep"])
