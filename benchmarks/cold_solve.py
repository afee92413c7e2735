"""Times a cold `pager-live solve` against the bare cost of its clicks.

    .venv/bin/python benchmarks/cold_solve.py [--rounds N] [TEXT ...]

The baseline is replay_unchecked.py on the trajectory of the solve just before it. Each is a new
process, and they take turns, so that a change in the machine's load falls on both. One pair is
run first and not counted, to fill the disk's cache. Run `pager-live setup` beforehand.
"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
import zipfile
from pathlib import Path
from statistics import median

from pager_live.geogebra import browsers, bundle

REQUESTS = (
    "construct the tangent from P to circle c",
    "Draw triangle ABC and its circumcircle.",
    "Draw triangle ABC with AB = 5, BC = 6 and CA = 7. Construct its incircle.",
)
BASELINE = Path(__file__).with_name("replay_unchecked.py")
ATTEMPTS = 4
"""Unchecked clicks can outrun the page. Waiting would pad the baseline, so it is run again."""


def timed(*command: str | Path, must: bool = True) -> tuple[float, str]:
    """The seconds that a process takes, and what it prints."""
    started = time.perf_counter()
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600)
    seconds = time.perf_counter() - started
    if must and done.returncode:
        sys.exit(f"{' '.join(map(str, command))} ended with {done.returncode}:\n{done.stderr}")
    return seconds, done.stdout


def pair(request: str, browser: Path, app: Path) -> tuple[float, float]:
    """The seconds of a solve, and of the replay of its actions."""
    program = shutil.which("pager-live", path=sysconfig.get_path("scripts")) or "pager-live"
    with tempfile.TemporaryDirectory() as run:
        solve, _ = timed(program, "solve", request, "--out", run)
        with zipfile.ZipFile(Path(run, "construction.ggb")) as ggb:
            wanted = ggb.read("geogebra.xml").count(b"<element ")
        for _ in range(ATTEMPTS):
            replay, made = timed(
                sys.executable, BASELINE, Path(run, "trajectory.jsonl"), browser, app, must=False
            )
            if made.strip() == str(wanted):
                return solve, replay
            print(f"A replay of “{request}” went astray, and is not counted.", file=sys.stderr)
    sys.exit(f"No replay of “{request}” made the solve's {wanted} objects.")


def named(variable: str) -> Path | None:
    return Path(value) if (value := os.environ.get(variable)) else None


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("requests", nargs="*", metavar="TEXT", default=REQUESTS)
    parser.add_argument("--rounds", type=int, default=5, help="pairs of runs for each request")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    browser = browsers.installed(named("PAGER_LIVE_BROWSER"))
    app = bundle.installed(named("PAGER_LIVE_GEOGEBRA"))
    if not (browser and app):
        sys.exit("A browser or GeoGebra is missing. Run `pager-live setup`.")

    pair(options.requests[0], browser, app)
    times: dict[str, list[tuple[float, float]]] = {request: [] for request in options.requests}
    for number in range(1, options.rounds + 1):
        print(f"round {number} of {options.rounds}", file=sys.stderr)
        for request, pairs in times.items():
            pairs.append(pair(request, browser, app))

    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    print(f"medians of {options.rounds}, in seconds\n solve  replay  ratio  request")
    for request, pairs in times.items():
        solve, replay = map(median, zip(*pairs, strict=True))
        print(f"{solve:6.2f}  {replay:6.2f}  {solve / replay:5.2f}  {request}")


if __name__ == "__main__":
    main()
