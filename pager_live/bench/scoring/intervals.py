"""Means over problems, with their bootstrap intervals."""

from collections.abc import Sequence

import numpy as np
from pydantic import BaseModel

RESAMPLES = 2000


class Estimate(BaseModel):
    """`low` and `high` are the 2.5th and 97.5th percentiles of the resampled means."""

    mean: float
    low: float
    high: float
    problems: int

    def __str__(self) -> str:
        return f"{100 * self.mean:.1f} [{100 * self.low:.1f}, {100 * self.high:.1f}]"


def estimate(values: Sequence[float]) -> Estimate:
    """The same values give the same interval, in whatever order they finished."""
    sample, rng = np.sort(np.array(values, float)), np.random.default_rng(0)
    means = sample[rng.integers(len(sample), size=(RESAMPLES, len(sample)))].mean(axis=1)
    mean, low, high = np.round([sample.mean(), *np.percentile(means, [2.5, 97.5])], 6)
    return Estimate(mean=mean, low=low, high=high, problems=len(sample))
