"""Random search over free positions and branches: fresh starts, then hill climbing."""

import math
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from pager_live.plan.dry_run import Choices, DryRun, Trial

BROKEN = 1e6
FLAWLESS = 0.02
GAIN = 0.01
PATIENCE = 25
"""Tries for each free point. A rigid figure looks the same however long it is moved about."""
Cost = Callable[[Trial], float]


@dataclass
class Search:
    dry_run: DryRun
    rng: random.Random
    looks: Cost = lambda _: 0.0
    runs: int = 0

    def cost(self, trial: Trial) -> float:
        if snag := trial.snag:
            return BROKEN * (len(self.dry_run.nodes) - snag.index + snag.effort)
        return 4 * trial.strain + self.looks(trial)

    def attempt(self, choices: Choices) -> tuple[float, Trial]:
        self.runs += 1
        trial = self.dry_run.run(choices, self.rng)
        return self.cost(trial), trial

    def fresh(self, count: int) -> Iterator[tuple[float, Trial]]:
        return (self.attempt(Choices()) for _ in range(count))

    def climb(
        self, best: tuple[float, Trial], steps: int, enough: float, patience: float = math.inf
    ) -> tuple[float, Trial]:
        """It gives up after `patience` tries in a row that gain nothing to speak of."""
        mark, idle = best[0], 0
        for _ in range(steps):
            if best[0] <= enough or idle >= patience or (changed := self._vary(best[1])) is None:
                break
            if (tried := self.attempt(changed))[0] <= best[0]:
                best = tried
            mark, idle = (best[0], 0) if best[0] < mark - GAIN else (mark, idle + 1)
        return best

    def feasible(self, start: Choices, effort: int) -> Trial:
        """A trial in which everything holds, or else the one that came nearest."""
        tried = []
        for _ in range(4):
            tried.append(self.attempt(start.copy()))
            if tried[-1][0] < BROKEN:
                return tried[-1][1]
        for attempt in self.fresh(effort // 4):
            if attempt[0] < BROKEN:
                return attempt[1]
            tried.append(attempt)
        best = min(tried[:4], key=_first)
        for seed in (best, min(tried[4:], key=_first)):
            best = min(best, self.climb(seed, effort // 2, BROKEN - 1), key=_first)
            if best[0] < BROKEN:
                break
        return best[1]

    def best(self, start: Choices, effort: int) -> Trial:
        """The cheapest trial found: a few starts climb a little, and the best of them goes on."""
        starts = _up_to_flawless(chain([self.attempt(start.copy())], self.fresh(effort // 8)))
        patience = PATIENCE * (len(starts[0][1].choices.at) + 1)
        climbed = (self.climb(seed, effort // 8, FLAWLESS, patience) for seed in starts[:4])
        return self.climb(_up_to_flawless(climbed)[0], effort * 3 // 8, FLAWLESS, patience)[1]

    def _vary(self, trial: Trial) -> Choices | None:
        choices, rng, fixed = trial.choices.copy(), self.rng, self.dry_run.fixed
        open_to = self.dry_run.blamed(trial.snag) if trial.snag else self.dry_run.ancestors
        places = [name for name in choices.at if name in open_to and name not in fixed.at]
        settled = fixed.branch.keys() | fixed.near.keys()
        forks = [name for name in choices.branch if name in open_to and name not in settled]
        if forks and (not places or rng.random() < 0.12):
            for name in rng.sample(forks, min(len(forks), rng.choice((1, 1, 2)))):
                choices.branch[name] += rng.choice((1, 1, 2, 3))
        elif places:
            size = abs(self.dry_run.field.size) * rng.choice((0.008, 0.03, 0.08, 0.25))
            for name in rng.sample(places, min(len(places), rng.choice((1, 1, 1, 2, 3)))):
                choices.at[name] += complex(rng.gauss(), rng.gauss()) * size
                if rng.random() < 0.08:
                    del choices.at[name]
        else:
            return None
        return choices


def _up_to_flawless(attempts: Iterable[tuple[float, Trial]]) -> list[tuple[float, Trial]]:
    """The cheapest first."""
    made = []
    for attempt in attempts:
        made.append(attempt)
        if attempt[0] <= FLAWLESS:
            break
    return sorted(made, key=_first)


def _first(attempt: tuple[float, Trial]) -> float:
    return attempt[0]
