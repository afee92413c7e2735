"""`train loop`: collect with the best policy so far, train on that, and keep it if it is better."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from pager_live.api.options import Options
from pager_live.bench.batch import Workforce
from pager_live.bench.ledger import SUMMARY, Ledger, differences
from pager_live.errors import Refusal
from pager_live.executors.learned.saved import Saved
from pager_live.runs.folder import writing
from pager_live.texts import saved_in
from pager_live.training.collecting import Source, collect
from pager_live.training.evaluation import Scores, scores_on
from pager_live.training.recipe import Recipe
from pager_live.training.tuning import Tuning

HISTORY, BEST = "rounds.json", "best"
Progress = Callable[[str, int | None], AbstractContextManager[Callable[..., None]]]
"""From what is done and how much there is of it, to a function that takes Rich's keywords."""


class Round(BaseModel):
    number: int
    """The policy to start from is round 0."""
    policy: str
    validation: Scores
    kept: bool


class History(BaseModel):
    version: Literal[1] = 1
    settings: dict[str, Any]
    rounds: list[Round] = []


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
            history = self._history()
            ledger.write(HISTORY, history.model_dump_json(indent=2))
            held_out = self._collected("validation", "validation", 0, self.validation)
            data = [self._collected("steps-0", "train", 0, self.problems)]
            first = best = self.start or self._trained(Tuning("sft", self.recipe), data, 0)
            for number in range(count + 1):
                policy = first
                if number:
                    skip = number * self.problems
                    data += [self._collected(f"steps-{number}", "train", skip, self.problems, best)]
                    tuning = Tuning("rl", self.recipe, best, anchor=first)
                    policy = self._trained(tuning, data, number)
                if number == len(history.rounds):
                    history.rounds.append(self._judged(policy, held_out, history.rounds))
                    ledger.write(HISTORY, history.model_dump_json(indent=2))
                best = policy if history.rounds[number].kept else best
                yield history.rounds[number]

    def _history(self) -> History:
        """Raises a Refusal unless the folder is new, or is this loop's."""
        names = ("problems", "validation", "seed", "updates")
        settings = {name: getattr(self, name) for name in names} | {
            "recipe": self.recipe.model_dump(mode="json"),
            "start": self.start and self.start.digest,
        }
        if self.start and self.start.folder.resolve().is_relative_to(self.out.resolve()):
            raise Refusal("bad_input", f"{self.out} holds --weights. Name another folder.")
        if not (path := self.out / HISTORY).exists():
            if (self.out / BEST).exists():
                raise Refusal("bad_input", f"{self.out / BEST} exists. Name another folder.")
            return History(settings=settings)
        history = saved_in(path, History.model_validate_json)
        if changes := differences(history.settings, settings):
            message = f"{self.out} was made with other settings: {'; '.join(changes[:4])}."
            raise Refusal("bad_input", f"{message} Name another folder.")
        return history

    def _judged(self, policy: Saved, held_out: Path, earlier: list[Round]) -> Round:
        with self.progress("evaluating", self.validation) as update:
            scores = scores_on([held_out], policy.learner(), lambda: update(advance=1))
        if kept := all(scores.beats(each.validation) for each in earlier if each.kept):
            draft, target = self.out / f".{BEST}", self.out / BEST
            with writing(target):
                shutil.rmtree(draft, ignore_errors=True)
                shutil.copytree(policy.folder, draft, ignore=shutil.ignore_patterns(".*", "*.md"))
                shutil.rmtree(target, ignore_errors=True)
                draft.replace(target)
        return Round(number=len(earlier), policy=policy.digest, validation=scores, kept=kept)

    def _collected(
        self, name: str, split: str, skip: int, count: int, policy: Saved | None = None
    ) -> Path:
        """Once only: a problem that is tried again would change what was trained on."""
        if (self.out / name / SUMMARY).exists():
            return self.out / name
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
