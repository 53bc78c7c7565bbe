"""Times a fit of four values to 1,000 points beside SciPy's curve_fit over solve_ivp, and prints a table.

Both start near the answer, since curve_fit finds it from nowhere else. SciPy gets the quicker of two methods, at a
tolerance of 1e-8. Timestep's time is that of the whole command, start-up and reading included.
"""

import json
import subprocess
import sys
import tempfile
import time
from functools import partial
from math import radians, sin

import numpy as np
from scipy.integrate import solve_ivp
from scipy.optimize import curve_fit

KEYS = ["gravity", "damping", "angle", "spin"]
TRUTH = [9.79, 0.12, 35, 0.3]
START = [9.5, 0.05, 30, 0.1]


def swing(method: str, times: np.ndarray, gravity: float, damping: float, angle: float, spin: float) -> np.ndarray:
    def rates(_t: float, y: np.ndarray) -> list[float]:
        return [y[1], -gravity * sin(y[0]) - damping * y[1]]

    return np.degrees(solve_ivp(rates, (0, times[-1]), [radians(angle), spin], method, times, rtol=1e-8, atol=1e-8).y[0])


def ours(path: str) -> tuple[float, dict]:
    sets = [word for key, value in zip(KEYS, START) for word in ("--set", f"{key}={value}")]
    command = [sys.argv[1], "fit", "pendulum", *sets, "--data", path, "--signal", "angle", "--vary", ",".join(KEYS)]
    began = time.perf_counter()
    found = json.loads(subprocess.check_output([*command, "--format", "json"]))
    return time.perf_counter() - began, found["values"]["gravity"]


def theirs(method: str, times: np.ndarray, angles: np.ndarray) -> tuple[float, float, float]:
    began = time.perf_counter()
    values, covariance = curve_fit(partial(swing, method), times, angles, START, epsfcn=1e-10)
    return time.perf_counter() - began, values[0], covariance[0, 0] ** 0.5


print("| seconds measured | Timestep | SciPy | ratio | gravity by each |\n| --- | --- | --- | --- | --- |")
for seconds in (10, 30):
    stamps = np.linspace(0, seconds, 1000)
    measured = swing("DOP853", stamps, *TRUTH) + np.random.default_rng(1).normal(0, 0.5, stamps.size)
    with tempfile.NamedTemporaryFile(suffix=".csv") as file:
        np.savetxt(file.name, np.column_stack((stamps, measured)), delimiter=",")
        own, gravity = min((ours(file.name) for _ in range(3)), key=lambda run: run[0])
    peer, value, error = min(theirs(method, stamps, measured) for method in ("DOP853", "LSODA"))
    print(f"| {seconds} | {1e3 * own:.0f} ms | {1e3 * peer:.0f} ms | {peer / own:.1f}× | "
          f"{gravity['value']:.5f} ± {gravity['error']:.5f}; {value:.5f} ± {error:.5f} |")
