"""`collect`: a batch whose runs each leave their steps."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow.parquet as pq
from pydantic import BaseModel

from pager_live.api.options import Options
from pager_live.bench import batch
from pager_live.bench.ledger import Ledger, Row
from pager_live.bench.problem import Problem
from pager_live.bench.runner import run_suite
from pager_live.bench.scoring.saved import Reference
from pager_live.errors import Refusal
from pager_live.runs.folder import FILES
from pager_live.show.saved import SavedRun
from pager_live.training.exercises import names_in
from pager_live.training.rollouts import Rollout
from pager_live.training.steps import HELD_OUT, STEPS

OURS = ("practice", "generated")
CARD = f"""---
configs:
- config_name: default
  data_files: runs/*/{STEPS}
---
Steps that `pager-live collect` logged. `settings.json` says of what.
"""


class Collected(BaseModel):
    problems: int
    statuses: dict[str, int]
    steps: int


@dataclass(frozen=True)
class Source:
    suite: str
    path: str
    """Of our own suites, the split."""
    split: str | None = None
    fields: Sequence[str] = ()

    @property
    def part(self) -> str:
        """The split that its steps are marked with."""
        if self.suite in OURS:
            return self.path
        named = re.findall("[a-z]+", Path(self.path).stem.lower()) * (self.suite == "page")
        return next(filter(HELD_OUT.__contains__, named), (self.split or "train").lower())

    def problems(self, skip: int, limit: int | None) -> list[Problem]:
        """Raises a Refusal or a Fault."""
        end = limit and skip + limit
        if self.suite == "page":
            found = batch.Source(
                "page", self.path, "teacher-forced", False, self.part, [*self.fields]
            )
            problems = found.problems(end)
        elif self.split or self.fields:
            raise Refusal("bad_input", "--split and --field are for the page suite only.")
        elif self.suite == "runs":
            problems = _verified_runs(Path(self.path))
        else:
            problems = [Problem(n, n) for n in names_in(self.path, self.suite == "practice")]
        if not problems[skip:]:
            raise Refusal(
                "bad_input", f"--skip {skip} leaves none of the {len(problems)} problems."
            )
        return problems[skip:end]


def collect(
    source: Source,
    problems: list[Problem],
    out: Path,
    workforce: batch.Workforce,
    options: Options,
    temperature: float = 0.0,
    seed: int = 0,
    overwrite: bool = False,
    done: Callable[[Row], None] = lambda _: None,
    resumed: Callable[[list[Row]], None] = lambda _: None,
) -> Collected:
    """The same call goes on after a break. Raises a Refusal or a Fault."""
    settings = workforce.settings
    if temperature and not settings.runs_here(options.executor):
        message = "--temperature is for pixel, and for vlm with --weights. Others take --noise."
        raise Refusal("bad_input", message)
    said = batch.executor_described(options, settings)
    said |= {"suite": f"collect {source.suite}", "split": source.part, "temperature": temperature}
    summary = run_suite(
        problems,
        out,
        workforce,
        seed=seed,
        overwrite=overwrite,
        options=options,
        done=done,
        described=said,
        resumed=resumed,
        work=Rollout(source.part, temperature),
    )
    if not (out / "README.md").exists():
        Ledger(out).write("README.md", CARD)
    steps = sum(pq.read_metadata(file).num_rows for file in out.glob(f"runs/*/{STEPS}"))
    return Collected(problems=summary["problems"], statuses=summary["statuses"], steps=steps)


def _verified_runs(folder: Path) -> list[Problem]:
    """Each is built again from its plan, since a run keeps no screenshots and had no axes.

    A scored run may be of a test split, and one that has steps is training data already.
    """
    problems = []
    for file in sorted(folder.rglob(FILES["construction"])):
        is_free = not (Reference.kept(file.parent) or file.with_name(STEPS).exists())
        if is_free and file.with_name(FILES["result"]).is_file():
            name, scene = file.parent.relative_to(folder).as_posix(), file.with_name(FILES["scene"])
            plan = SavedRun(file.parent).plan
            problems.append(Problem(name, plan, scene if scene.exists() else None))
    if not problems:
        raise Refusal("bad_input", f"{folder} holds no verified run. `solve` makes one.")
    return problems
