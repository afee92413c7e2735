"""One problem after another on one warm browser. A run leaves as bytes, so no disk is shared."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from pager_live.api.options import Options
from pager_live.api.session import Session
from pager_live.bench.ledger import Row
from pager_live.bench.problem import Problem
from pager_live.bench.scoring.metrics import scores_in
from pager_live.bench.scoring.page import write_marks
from pager_live.errors import Refusal, Stop, bug
from pager_live.planners.subtasks import SubTasks
from pager_live.runs.folder import RunFolder
from pager_live.runs.result import Result
from pager_live.show.report import wound_up


@dataclass(frozen=True)
class Job:
    problem: Problem
    out: Path
    run: str
    digest: str
    seed: int
    options: Options
    contents: dict[Path, bytes] = field(default_factory=dict)
    """The problem's files, for a worker that has no access to them."""
    work: "Work | None" = None
    """What is done in place of solving it. It has to survive pickling."""


Work = Callable[[Problem, Job, Session, Path], Result]


class Solved(NamedTuple):
    row: Row
    files: dict[str, bytes]


def solve(job: Job, session: Session, scratch: Path | None = None) -> Solved:
    def work(folder: Path) -> Result:
        places = {path: folder.parent / str(k) / path.name for k, path in enumerate(job.contents)}
        for path, place in places.items():
            place.parent.mkdir()
            place.write_bytes(job.contents[path])
        try:
            return (job.work or _solved)(job.problem.moved(places), job, session, folder)
        except Exception as error:  # one problem must not cost a batch its rest
            session.close()
            return _stopped(error if isinstance(error, Stop) else bug(error), job, folder)

    return _packed(job, work, scratch)


def unsolved(job: Job, stop: Stop, seconds: float = 0.0) -> Solved:
    return _packed(job, lambda folder: _stopped(stop, job, folder), None, seconds)


def _packed(
    job: Job, work: Callable[[Path], Result], scratch: Path | None, spent: float = 0.0
) -> Solved:
    started, problem = time.monotonic(), job.problem
    with TemporaryDirectory(prefix="pager-live-", dir=scratch) as place:
        result = work(folder := Path(place, "run"))
        result.seconds = round(spent + time.monotonic() - started, 3)
        result.folder = str(job.out / job.run)
        (folder / "result.json").write_text(result.model_dump_json(indent=2) + "\n", "utf-8")
        write_marks(folder, problem.id)
        row = Row(
            id=problem.id,
            run=job.run,
            scores=scores_in(folder),
            difficulty=problem.difficulty,
            skills=[*problem.skills],
            digest=job.digest,
            **result.model_dump(include=Row.model_fields.keys() - {"version"}),
        )
        return Solved(row, {file.name: file.read_bytes() for file in folder.iterdir()})


def _solved(problem: Problem, job: Job, session: Session, folder: Path) -> Result:
    request, exam, options = problem.request, problem.exam, job.options
    if isinstance(request, Refusal):
        return _stopped(request, job, folder)
    if exam is None:
        scene, image, seed = problem.scene, problem.image, job.seed
        return session.solve(request, folder, scene=scene, image=image, seed=seed, options=options)
    if not (exam.forced and isinstance(request, SubTasks)):
        from pager_live.bench.page.live import sit_live

        options = replace(options, scored=bool(exam.reference.demonstrations))
        return sit_live(session, request, problem.image, exam, folder, job.seed, options)
    from pager_live.bench.page.forced import sit_forced

    run, result = RunFolder(folder), Result(status="verified", seed=job.seed, folder=str(folder))
    try:
        sit_forced(session, request, problem.image, exam, run, result, options)
    except Stop as stop:
        if stop.code == "browser_failed":
            session.close()
        result = result.stopped(stop)
    wound_up(run, result)
    return result


def _stopped(stop: Stop, job: Job, folder: Path) -> Result:
    result = Result(status=stop.status, seed=job.seed, folder=str(folder)).stopped(stop)
    wound_up(RunFolder(folder, overwrite=True), result)
    return result
