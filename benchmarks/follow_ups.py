"""Times follow-up requests on a warm canvas, beside a cold `pager-live solve`.

    .venv/bin/python benchmarks/follow_ups.py

They take turns, so that a change in the machine's load falls on both. The cold solve builds only
the triangle, which is less than any follow-up's whole figure.
"""

import subprocess
import sys
import tempfile
import time
from statistics import median

from pager_live import Canvas

FIRST = "Draw triangle ABC"
FOLLOW_UPS = (
    "mark the midpoint M of BC",
    "join A to M",
    "make it red",
    "draw the circle c through A, B and C",
    "move A to (1, 2)",
    "delete c",
    "draw the incircle of ABC",
)
ROUNDS = 3


def cold() -> float:
    with tempfile.TemporaryDirectory() as out:
        started = time.perf_counter()
        command = [sys.executable, "-m", "pager_live", "solve", FIRST, "--out", out]
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - started


def warm(canvas: Canvas, request: str, new: bool = False) -> float:
    started = time.perf_counter()
    if reason := canvas.ask(request, new=new).reason:
        sys.exit(f"{request}: {reason.message}")
    return time.perf_counter() - started


def main() -> None:
    solves: list[float] = []
    times: dict[str, list[float]] = {request: [] for request in FOLLOW_UPS}
    with tempfile.TemporaryDirectory() as out, Canvas(out) as canvas:
        for _ in range(ROUNDS):
            warm(canvas, FIRST, new=True)
            for request, seconds in times.items():
                seconds.append(warm(canvas, request))
            solves.append(cold())
    for request, seconds in times.items():
        print(f"{median(seconds):5.2f} s  {request}")
    follow_up, solve = median(s for seconds in times.values() for s in seconds), median(solves)
    print(
        f"medians: follow-up {follow_up:.2f} s, cold {solve:.2f} s, ratio {follow_up / solve:.2f}"
    )


if __name__ == "__main__":
    main()
