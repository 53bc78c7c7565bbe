"""Times the commands at a usual size and at ten times that, on the desktop and in Chromium. It is a benchmark, and no test."""

import json
import math
import subprocess
import tempfile
import time
from pathlib import Path

from browser import Browser
from same_bits import ROOT

PROGRAM = ROOT / "build/timestep"


def chain(count):
    def place(i):
        return f"x{i}" if 0 <= i < count else "0"

    lines = [f"x{i}'' = 9*sin({place(i + 1)} - x{i}) + 9*sin({place(i - 1)} - x{i})" for i in range(count)]
    return ["model", "--preset", "blank", "--set", "equations=" + "\n".join([*lines, "x0(0) = 0.5"])]


def experiment(**parts):
    return json.dumps({"format": "timestep-experiment", "version": 2, **parts})


def carts(count):
    """Each is pulled along by a weight, on a rope over a pulley."""
    bodies, joints = [], []
    for i in range(count):
        x = 40 * i
        bodies += [{"name": f"cart {i}", "shape": {"box": [1, 0.5]}, "position": [x, 0]},
                   {"name": f"weight {i}", "shape": {"circle": 0.2}, "position": [x + 30, -2], "mass": 0.05}]
        joints += [{"a": f"cart {i}", "slider": [1, 0]},
                   {"a": f"cart {i}", "b": f"weight {i}", "rope": [[x, 0], [x + 30, 0], [x + 30, -2]]}]
    return experiment(lesson="sandbox", scene={"bodies": bodies, "joints": joints})


def table(rows, value):
    return "t,x\n" + "".join(f"{i / 40},{value(i / 40)}\n" for i in range(rows))


def jobs(size):
    """Each has a name, the words of its command, the text of the file `input`, and whether only the desktop has that command."""
    stop = {"lesson": "pendulum", "note": "A note", "question": "Why?", "answer": "Because."}
    fit = ["fit", "model", "--preset", "blank", "--set", "equations=k = 3.5; b = 0.2\nx'' = -k*x - b*x'\nx(0) = 1"]
    return [
        ("a typed model of 10 masses, for 60 s", ["run", *chain(10 * size), "--duration", "60", "--every", "60"], "", False),
        ("its program", ["code", *chain(10 * size), "--set", "integrator=rk4"], "", False),
        ("a fit of a typed model to 400 points", [*fit, "--data", "input", "--signal", "x", "--vary", "k,b,x(0)"],
         table(400 * size, lambda t: math.exp(-t / 100) * math.cos(2 * t + 0.005) + 0.01 * math.sin(1e4 * t * t)), True),
        ("a check of 400 rows that are wrong", ["check", "euler", "--data", "input"], table(400 * size, lambda t: math.cos(2 * t)), False),
        ("5 carts with ropes, `exact`, for 10 s", ["run", "input", "--every", "60"], carts(5 * size), False),
        ("the same, `realtime`", ["run", "input", "--every", "60", "--set", "solver=realtime"], carts(5 * size), False),
        ("a report of 4 stops", ["report", "input", "--output", "report.pdf"], experiment(stops=[stop] * 4 * size), True),
        ("a GIF of 2 s", ["record", "euler", "--duration", str(2 * size), "--output", "film.gif"], "", True),
    ]


def on_the_desktop(folder, words, text):
    (Path(folder) / "input").write_text(text)
    began = time.perf_counter()
    status = subprocess.run([PROGRAM, *words], cwd=folder, stdout=subprocess.DEVNULL, check=False).returncode
    assert status == (1 if words[0] == "check" else 0), words
    return time.perf_counter() - began


def in_chromium(browser, words, text):
    return browser.run("commands.FS.writeFile('input', arguments[1]); const began = performance.now();"
                       "const status = commands.callMain(arguments[0]);"
                       "return status < 2 ? (performance.now() - began) / 1000 : null", words, text)


def both_sizes(timed, pair):
    return " / ".join(f"{1e3 * min(timed(words, text) for _ in range(3)):.0f} ms" for _, words, text, _ in pair)


with tempfile.TemporaryDirectory() as scratch:
    chromium = Browser(scratch)
    try:
        chromium.open("#lesson=pong")
        chromium.run("return fetchProgram().then(async (wasmBinary) => {"
                     "window.commands = await timestep_entry({wasmBinary, noInitialRun: true, print() {}}) })")
        print("| work | desktop | browser |\n| --- | --- | --- |")
        for sizes in zip(jobs(1), jobs(10)):
            name, _, _, is_desktops = sizes[0]
            desktop = both_sizes(lambda *job: on_the_desktop(scratch, *job), sizes)
            print(f"| {name} | {desktop} | {'' if is_desktops else both_sizes(lambda *job: in_chromium(chromium, *job), sizes)} |", flush=True)
    finally:
        chromium.close()
