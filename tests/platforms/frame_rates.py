"""Prints how many frames a second the site draws in each lesson, as it opens. It is a benchmark, and no test."""

import sys
import tempfile

from selenium.webdriver.common.keys import Keys

from browser import Browser
from same_bits import ROOT

COUNT_FRAMES = """
    const draw = CanvasRenderingContext2D.prototype.putImageData;
    let frames = 0;
    CanvasRenderingContext2D.prototype.putImageData = function (...all) { ++frames; draw.apply(this, all) };
    return new Promise((done) => setTimeout(() => done(frames / 2), 2000));
"""

with tempfile.TemporaryDirectory() as folder:
    browser = Browser(folder)
    try:
        for lesson in sys.argv[1:] or sorted(guide.stem for guide in (ROOT / "resources/guides").iterdir()):
            browser.open(f"#lesson={lesson}")
            if lesson in ("cannon", "lander", "pong"):  # they wait for the player
                browser.type(Keys.ENTER if lesson == "cannon" else " ")
            print(f"{lesson}: {browser.run(COUNT_FRAMES):.0f}", flush=True)
    finally:
        browser.close()
