"""From what the user named to problems, checked settings and workers."""

import shutil
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from pager_live.api.options import EXECUTORS, PLANNERS, Options
from pager_live.api.plugins import found
from pager_live.api.settings import Settings
from pager_live.bench.generated.problems import rows_of
from pager_live.bench.geobuild import read_geobuild
from pager_live.bench.jgex import read_programs
from pager_live.bench.page.files import Line, lines_at
from pager_live.bench.page.layout import Names
from pager_live.bench.page.pictures import stored
from pager_live.bench.page.records import records_of
from pager_live.bench.page.suite import Mode, problems_of
from pager_live.bench.problem import Problem
from pager_live.bench.requests import read_pictures, read_requests
from pager_live.bench.workers.crew import Crew, Worker
from pager_live.bench.workers.local import LocalWorker
from pager_live.bench.workers.solver import Job, Solved
from pager_live.errors import Refusal
from pager_live.executors.learned.saved import Saved
from pager_live.geogebra import browsers, bundle
from pager_live.models.server import Server
from pager_live.runs.folder import writing

SCORED = ("page", "generated")


@dataclass(frozen=True)
class Source:
    suite: str
    path: str
    mode: Mode = "end-to-end"
    from_conditions: bool = False
    split: str | None = None
    fields: list[str] = field(default_factory=list)

    def problems(self, limit: int | None) -> list[Problem]:
        """Raises a Refusal or a Fault."""
        for flag, is_given, suites in (
            ("--from-conditions", self.from_conditions, ("geobuild",)),
            (f"--{self.mode}", self.mode != "end-to-end", SCORED),
            ("--field", self.fields, ("page",)),
            ("--split", self.split, ("page",)),
        ):
            if is_given and self.suite not in suites:
                raise Refusal("bad_input", f"{flag} is for the {' or '.join(suites)} suite only.")
        if self.suite == "generated":
            rows = islice(rows_of(self.path, lambda _, png: stored(png)), limit)
            lines = (Line((), row["id"], row) for row in rows)
            return problems_of(records_of(lines, Names(), None), self.mode)
        if self.suite == "page":
            split = (self.split or "test").lower()
            sifted = split if self.split or not Path(self.path).is_file() else None
            records = records_of(lines_at(self.path, split), Names.given(self.fields), sifted)
            return problems_of(records, self.mode, limit)
        readers: dict[str, Callable[[Path], list[Problem]]] = {
            "requests": read_requests,
            "pictures": read_pictures,
            "jgex": read_programs,
            "geobuild": lambda path: read_geobuild(path, self.from_conditions),
        }
        if not (problems := readers[self.suite](Path(self.path))):
            raise Refusal("bad_input", f"{self.path} has no problem. Name a file that has.")
        return problems[:limit]


def described(source: Source, options: Options, settings: Settings) -> dict[str, Any]:
    """What decides the results, besides the options. Raises the Stop that every problem would."""
    said: dict[str, Any] = {"suite": source.suite}
    if source.suite in SCORED:
        said["mode"] = source.mode
    if source.from_conditions:
        said["from_conditions"] = True
    said |= executor_described(options, settings)
    plans = source.mode == "end-to-end" and source.suite != "jgex" and not source.from_conditions
    if not plans or options.planner in ("auto", "builtin"):
        return said
    if options.planner not in PLANNERS:
        found(options.planner, "plan")
    elif (name := _model(settings.server)) is None:
        message = f"--planner {options.planner} needs a server. Name it with --model-url."
        raise Refusal("bad_input", message)
    else:
        said["model"] = name
    return said


def executor_described(options: Options, settings: Settings) -> dict[str, Any]:
    if options.executor not in EXECUTORS:
        found(options.executor, "act")
    if settings.runs_here(options.executor):
        return {"weights": Saved.of(options.executor, settings.weights).digest}
    settings.policy(options.executor, print, 0)
    if options.executor != "vlm":
        return {}
    name = _model(settings.executor_server or settings.server)
    return {"executor_model": name, "profile": settings.profile.model_dump(mode="json")}


def _model(server: Server | None) -> str | None:
    """Its name counts, and not its address, which may change between two commands."""
    if server is None:
        return None
    from pager_live.models.client import Client

    return Client(server, lambda _: None).model


@dataclass(frozen=True)
class Workforce:
    settings: Settings
    count: int | None
    time_limit: float
    ray: str | None = None

    def __call__(self, jobs: Sequence[Job]) -> Generator[Solved, None, None]:
        with ExitStack() as stack:
            if jobs:
                yield from Crew(self._workers(jobs, stack), self.time_limit).solve(jobs)

    def _workers(self, jobs: Sequence[Job], stack: ExitStack) -> Sequence[Worker]:
        settings = self.settings
        if self.ray:
            from pager_live.bench.workers.cluster import cluster

            return stack.enter_context(cluster(self.ray, settings, self.count))
        if any(job.problem.needs_browser for job in jobs):  # once, and outside any time limit
            browsers.ensure(settings.browser, settings.say)
            bundle.ensure(settings.geogebra, settings.say)
        with writing(scratch := jobs[0].out / ".scratch"):  # with whatever a killed command left
            scratch.mkdir(exist_ok=True)
        stack.callback(shutil.rmtree, scratch, ignore_errors=True)
        return [LocalWorker(settings, scratch) for _ in range(self.count or 1)]
