"""`train loop`: collect with the best policy so far, train on that, and keep it if it is better."""

import json
import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import BaseModel

from pager_live.api.options import Options
from pager_live.bench.batch import Workforce
from pager_live.bench.ledger import Ledger
from pager_live.executors.learned.saved import Saved
from pager_live.runs.folder import writing
from pager_live.training.collecting import Source, collect
from pager_live.training.evaluation import Scores, scores_on
from pager_live.training.recipe import Recipe
from pager_live.training.tuning import Tuning

Progress = Callable[[str, int | None], AbstractContextManager[Callable[..., None]]]
"""From what is done and how much there is of it, to a function that takes Rich's keywords."""


class Round(BaseModel):
    number: int
    """The policy to start from is round 0."""
    policy: str
    validation: Scores
    kept: bool


@dataclass(frozen=True)
class Rounds:
    """Every stage resumes by itself, so the same call goes on after a break."""

    recipe: Recipe
    start: Saved | None
    out: Path
    workforce: Workforce
    progress: Progress
    problems: int
    """To a round."""
    validation: int
    seed: int = 0
    updates: int | None = None

    def run(self, count: int) -> Iterator[Round]:
        """The best policy is in `best`. Raises a Stop."""
        with (ledger := Ledger(self.out)).locked():
            held_out = self._collected("validation", "validation", 0, self.validation)
            data = [self._collected("steps-0", "train", 0, self.problems)]
            first = best = self.start or self._trained(Tuning("sft", self.recipe), data, 0)
            rounds: list[Round] = []
            for number in range(count + 1):
                policy = first
                if number:
                    skip = number * self.problems
                    data += [self._collected(f"steps-{number}", "train", skip, self.problems, best)]
                    tuning = Tuning("rl", self.recipe, best, anchor=first)
                    policy = self._trained(tuning, data, number)
                with self.progress("evaluating", self.validation) as update:
                    scores = scores_on([held_out], policy.learner(), lambda: update(advance=1))
                kept = all(scores.beats(earlier.validation) for earlier in rounds if earlier.kept)
                best = policy if kept else best
                rounds += [Round(number=number, policy=policy.digest, validation=scores, kept=kept)]
                ledger.write(
                    "rounds.json",
                    json.dumps(
                        {"version": 1, "rounds": [r.model_dump() for r in rounds]}, indent=2
                    ),
                )
                self._keep(best)
                yield rounds[-1]

    def _collected(
        self, name: str, split: str, skip: int, count: int, policy: Saved | None = None
    ) -> Path:
        source, workforce = Source("practice", split), self.workforce
        settings = replace(workforce.settings, weights=policy.folder if policy else None)
        with self.progress(f"collecting {name}", count) as update:
            collect(
                source,
                source.problems(skip, count),
                self.out / name,
                replace(workforce, settings=settings),
                Options(executor=policy.design.executor if policy else "geometric"),
                temperature=1.0 if policy else 0.0,
                seed=self.seed,
                done=lambda _: update(advance=1),
            )
        return self.out / name

    def _trained(self, tuning: Tuning, data: list[Path], number: int) -> Saved:
        tuning = replace(tuning, seed=self.seed + number, updates=self.updates)
        with self.progress(f"training policy-{number}", None) as update:
            return tuning.run(
                data,
                self.out / f"policy-{number}",
                report=lambda point, total: update(completed=point["update"], total=total),
            )

    def _keep(self, best: Saved) -> None:
        draft, target = self.out / ".best", self.out / "best"
        with writing(target):
            shutil.rmtree(draft, ignore_errors=True)
            shutil.copytree(best.folder, draft, ignore=shutil.ignore_patterns(".*", "*.md"))
            shutil.rmtree(target, ignore_errors=True)
            draft.replace(target)
