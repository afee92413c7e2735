"""Running a suite's problems, each into a run folder of its own, and going on after a break."""

import json
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pager_live.api.options import Options
from pager_live.api.session import Session
from pager_live.bench.ledger import Ledger, Row, check_ids, run_of
from pager_live.bench.problem import Problem
from pager_live.bench.summary import summarise
from pager_live.bench.workers.solver import Job, Solved, Work, solve

__all__ = ["Problem", "Row", "run_suite"]

Solver = Callable[[Sequence[Job]], Generator[Solved, None, None]]


def run_suite(
    problems: list[Problem],
    out: Path,
    session: Session | Solver,
    *,
    seed: int = 0,
    overwrite: bool = False,
    options: Options | None = None,
    done: Callable[[Row], None] = lambda _: None,
    described: Mapping[str, Any] | None = None,
    resumed: Callable[[list[Row]], None] = lambda _: None,
    work: Work | None = None,
) -> dict[str, Any]:
    """Writes each row as it is finished, and gives the summary.

    A session solves in this process, with no time limit. `described` has whatever else decides
    the results. Raises a Refusal or a Fault.
    """
    check_ids(problems)
    options, ledger = options or Options(), Ledger(out)
    settings = {"version": 1, **(described or {}), "seed": seed, "options": asdict(options)}
    settings = json.loads(json.dumps(settings | {"problems": len(problems)}))
    jobs = [
        Job(problem, out, run_of(number, problem), problem.digest(), seed, options, work=work)
        for number, problem in enumerate(problems, 1)
    ]
    with ledger.locked():
        if overwrite:
            ledger.restart(settings)
        rows = ledger.resume(settings, {job.run: job.digest for job in jobs})
        resumed(rows)
        finished = {row.run for row in rows}
        left = [job for job in jobs if job.run not in finished]
        solving = (
            (solve(j, session) for j in left) if isinstance(session, Session) else session(left)
        )
        with closing(solving):
            for row, files in solving:
                ledger.add(row, files)
                done(row)
        return summarise(ledger).model_dump(mode="json")
