"""What checking every step costs: `pager-live` beside a blind replay and `evalCommand`.

    .venv/bin/python benchmarks/speed.py [--rounds N] [--most STEPS]

A cold time is that of a new process, and a warm one that of a call on an open browser. The three
take turns, so that a change in the machine's load falls on all. Run `pager-live setup` first.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import baselines

from pager_live.api.session import Session
from pager_live.geogebra import browsers, bundle
from pager_live.geogebra.ggb_file import GgbFile
from pager_live.plan.model import Plan, Step
from pager_live.runs.result import Result

REQUESTS = (
    "construct the tangent from P to circle c",
    "Draw triangle ABC and its circumcircle.",
    "Draw triangle ABC with AB = 5, BC = 6 and CA = 7. Construct its incircle.",
)
TILE = (
    "A point",
    "B point",
    "a segment A B",
    "C point",
    "b segment A C",
    "M midpoint A C",
    "c segment B M",
    "d segment B C",
    "N midpoint B C",
    "e circle N C",
)
CORNERS = {"A": 0j, "B": 3.4 + 0.2j, "C": 1.4 + 3j}
ATTEMPTS = 4
"""Unchecked clicks can outrun the page. Waiting would pad the baseline, so it is run again."""
Times = tuple[float, ...]


def tiling(count: int) -> Plan:
    """Small triangles side by side, ten steps to each. Their corners have names and positions."""
    steps, rng, across = [], random.Random(0), 3 if count <= 50 else 9
    for tile in range(count // 10 + 1):
        names, place = {}, complex(tile % across, tile // across) * 5
        for own, op, *inputs in map(str.split, TILE):
            names[own] = f"{own}_{tile}" if own in CORNERS else f"_{len(steps)}"
            z = place + CORNERS.get(own, 0) + complex(rng.random(), rng.random()) / 4
            at = (z.real, z.imag) if own in CORNERS else None
            steps.append(Step(name=names[own], op=op, inputs=[*map(names.get, inputs)], at=at))
    goals = [
        {"predicate": "midpoint", "args": [step.name, *step.inputs]}
        for step in steps[:count]
        if step.op == "midpoint"
    ]
    return Plan(steps=steps[:count], goals=goals)


def timed(work: Callable[[], object], session: Session | None) -> tuple[float, object]:
    """What the page has still to draw of the run before is not charged to this one."""
    if session:
        session.app.awaits("still")
    started = time.perf_counter()
    outcome = work()
    return time.perf_counter() - started, outcome


def python(*arguments: object) -> str:
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8").stdout


def round_of(request: str | Path, session: Session | None) -> tuple[int, Times]:
    """The steps, and the seconds of a solve and of each baseline. With no session, cold."""

    def baseline(name: str) -> str:
        if session is None:
            return python(baselines.__file__, name, run, browser, app).strip()
        baselines.BASELINES[name](session.app, run)
        return str(baselines.objects(session.app))

    browser, app = browsers.installed(), bundle.installed()
    with tempfile.TemporaryDirectory() as folder:
        run, asked = Path(folder), ["--plan"] * isinstance(request, Path) + [request]
        cold = partial(python, "-m", "pager_live", "solve", *asked, "--out", run)
        seconds = [timed(partial(session.solve, request, run) if session else cold, session)[0]]
        result = Result.model_validate_json((run / "result.json").read_bytes())
        if result.reason:
            sys.exit(f"{request}: {result.reason.message}")
        wanted = str(len(GgbFile.open(run / "construction.ggb").scene.items))
        for name in baselines.BASELINES:
            tries = (timed(partial(baseline, name), session) for _ in range(ATTEMPTS))
            if not (took := next((took for took, made in tries if made == wanted), None)):
                sys.exit(f"No {name} of {request} made the solve's {wanted} objects.")
            seconds.append(took)
    return result.counts.steps, (*seconds,)


def table(cases: dict[str, str | Path], session: Session | None, rounds: int) -> None:
    start, medians = "warm" if session else "cold", {}
    round_of(REQUESTS[0], session)  # to fill the caches
    for name, request in cases.items():
        runs = [round_of(request, session) for _ in range(1 if name == "500" else rounds)]
        times = medians[name] = [*map(median, zip(*(took for _, took in runs), strict=True))]
        cells = " | ".join(f"{figure:.2f}" for figure in (*times, times[0] / times[1]))
        print(f"| {start} | {name} | {runs[0][0]} | {cells} |", flush=True)
    ratios = {name: ours / blind for name, (ours, blind, _) in medians.items()}
    print(f"{start}: the median ratio is {median(ratios.values()):.2f}")
    if "500" in medians:
        ours, blind = (medians["500"][k] / medians["50"][k] / 10 for k in (0, 1))
        print(f"a step at 500 over one at 50: {ours:.2f}, and {blind:.2f} in the replay")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rounds", type=int, default=3, help="for each figure but the largest")
    parser.add_argument("--most", type=int, default=500, help="leave out figures of more steps")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        cases: dict[str, str | Path] = {request: request for request in REQUESTS}
        for count in (count for count in (5, 50, 500) if count <= options.most):
            cases[str(count)] = path = Path(folder, f"{count}.json")
            path.write_text(tiling(count).model_dump_json(), "utf-8")
        print("| start | figure | steps | pager-live | blind replay | evalCommand | ratio |")
        with Session() as session:
            table(cases, session, options.rounds)
        table(cases, None, options.rounds)


if __name__ == "__main__":
    main()
