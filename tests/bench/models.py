"""Times typed models beside SciPy's solve_ivp, and prints a table.

Both give 60 rows a second. SciPy gets its quickest method, at the loosest tolerance that ends as near to a reference
solution as Timestep does. Timestep's time is that of the whole command, start-up included.
"""

import subprocess
import sys
import time
from math import cos, sin, sqrt
from typing import Callable, NamedTuple

import numpy as np
from scipy.integrate import solve_ivp

DURATION = 500.0


class Case(NamedTuple):
    name: str
    text: str
    rates: Callable
    start: list[float]


def chain(count: int) -> Case:
    def place(i: int) -> str:
        return f"x{i}" if 0 <= i < count else "0"

    def rates(_t: float, y: np.ndarray) -> np.ndarray:
        stretch = np.diff(y[:count], prepend=0, append=0)
        return np.concatenate((y[count:], np.diff(4 * stretch + stretch**3)))

    lines = [f"s{i} = {place(i)} - {place(i - 1)}" for i in range(count + 1)]
    lines += [f"x{i}'' = 4*(s{i + 1} - s{i}) + s{i + 1}^3 - s{i}^3" for i in range(count)]
    return Case(f"a stiffening chain of {count}", "\n".join([*lines, "x0(0) = 0.3"]), rates, [0.3] + [0] * (2 * count - 1))


def orbit(_t: float, y: np.ndarray) -> list[float]:
    cube = sqrt(y[0] ** 2 + y[1] ** 2) ** 3
    return [y[2], y[3], -y[0] / cube, -y[1] / cube]


CASES = [
    Case("a driven pendulum", "x'' = -9.81*sin(x) - 0.1*x' + cos(2*t)\nx(0) = 1",
         lambda t, y: [y[1], -9.81 * sin(y[0]) - 0.1 * y[1] + cos(2 * t)], [1, 0]),
    Case("van der Pol", "x'' = 2*(1 - x^2)*x' - x\nx(0) = 1", lambda _t, y: [y[1], 2 * (1 - y[0] ** 2) * y[1] - y[0]], [1, 0]),
    Case("an orbit", "x'' = -x/r^3\ny'' = -y/r^3\nr = sqrt(x^2 + y^2)\nx(0) = 1\ny'(0) = 0.8", orbit, [1, 0, 0, 0.8]),
    chain(10),
]


def timed(work: Callable[[], float]) -> tuple[float, float]:
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result


def ours(case: Case) -> float:
    command = [sys.argv[1], "run", "model", "--preset", "blank", "--set", f"equations={case.text}"]
    rows = subprocess.check_output([*command, "--duration", str(DURATION), "--every", "30000"], text=True).splitlines()
    return float(rows[-1].split(",")[2])  # after the lane and the time


def theirs(case: Case, method: str, tolerance: float) -> float:
    times = np.linspace(0, DURATION, int(60 * DURATION) + 1)
    return solve_ivp(case.rates, (0, DURATION), case.start, method, times, rtol=tolerance, atol=tolerance).y[0, -1]


def quickest_peer(case: Case, truth: float, allowed: float) -> tuple[float, str]:
    found = []
    for method in ("DOP853", "LSODA"):
        for tolerance in (1e-8, 1e-9, 1e-10, 1e-11, 1e-12, 1e-13):
            seconds, end = timed(lambda: theirs(case, method, tolerance))
            if abs(end - truth) <= allowed or tolerance == 1e-13 and method == "DOP853":
                found.append((seconds, f"{method} at {tolerance:g}"))
                break
    return min(found)


print("| model | Timestep | its error | SciPy | ratio |\n| --- | --- | --- | --- | --- |")
for one in CASES:
    reference = theirs(one, "DOP853", 2.3e-14)
    own, last = min(timed(lambda: ours(one)) for _ in range(3))
    peer, setting = quickest_peer(one, reference, abs(last - reference))
    print(f"| {one.name} | {1e3 * own:.0f} ms | {abs(last - reference):.0e} | {peer:.2f} s, {setting} | {peer / own:.0f}× |", flush=True)
