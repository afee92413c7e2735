"""What a video and a report cost, and whether runs replay.

python benchmarks/showing.py video OUT     a run of 30 steps or more, recorded by a new process
python benchmarks/showing.py report OUT    the report's share of warm solves
python benchmarks/showing.py replay RUN...
"""

import cProfile
import pstats
import resource
import sys
import time
from pathlib import Path

from pager_live.api.options import Options
from pager_live.api.session import Session
from pager_live.show.saved import SavedRun

LONG = (
    "In acute triangle ABC, the altitudes AD, BE and CF meet at H. Mark the midpoints L, M and N "
    "of BC, CA and AB, and the midpoints X, Y and Z of AH, BH and CH. Draw the circle through L, M "
    "and N, and its centre K. Draw the circumcircle of ABC with its centre O, and the line OH. "
    "Draw triangle LMN and segment AO."
)
SHORT = "construct the tangent from P to circle c"
REPORTING = ("wound_up", "hear", "see", "instruction", "checks")


def video(out: Path) -> None:
    import av

    started = time.perf_counter()
    with Session() as session:
        result = session.solve(LONG, out, options=Options(record=True))
    seconds = time.perf_counter() - started
    with av.open(out / "demo.mp4") as file:
        stream = file.streams.video[0]
        length, raw = stream.frames / 25, stream.frames * stream.width * stream.height * 3
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(f"{result.status}, {result.counts.steps} steps: {seconds:.0f} s for {length:.0f} s")
    print(f"peak memory {peak:.0f} MB; the frames are {raw / 1e6:.0f} MB")


def report(out: Path) -> None:
    """The profiler slows Python and not the browser, so the share is an upper bound."""
    with Session() as session:
        session.app.read()
        for number, request in enumerate((SHORT, LONG)):
            with cProfile.Profile() as profile:
                result = session.solve(request, out / str(number))
            spent = sum(
                times[3]
                for (file, _, name), times in pstats.Stats(profile).stats.items()
                if name in REPORTING and ("report" in file or "telling" in file)
            )
            share = f"{spent:.2f} of {result.seconds:.1f} s, {spent / result.seconds:.1%}"
            print(f"{result.counts.steps} steps: {share}")


def replay(*runs: Path) -> None:
    same = 0
    with Session() as session:
        for run in runs:
            played = session.replay(SavedRun.at(run), run / "demo.mp4")
            same += not played.differences
            print(run.name, played.differences or "same", flush=True)
    print(f"{same} of {len(runs)} are the same")


if __name__ == "__main__":
    {"video": video, "report": report, "replay": replay}[sys.argv[1]](*map(Path, sys.argv[2:]))
