"""Signs that low scores come from the set-up, and not from the agent."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from pager_live.bench.generated.screen import opening_click
from pager_live.bench.scoring.metrics import marks, paired
from pager_live.bench.scoring.saved import Attempt, Reference
from pager_live.screen.view import WINDOW

LEAST_PAINTS = 6
LEAST_ERROR = 0.005
"""This share of the screen's width is more than the 5 px that a paint may be off."""
CONVENTIONS = {"unit": (1, 1), "thousand": (1000, 1000)}


def doubts(folders: Sequence[Path]) -> Iterator[str]:
    places, foreign, lacks = [], 0, Counter[str]()
    for folder in folders:
        if not ((reference := Reference.kept(folder)) and (attempt := Attempt.kept(folder))):
            continue
        lacks.update(reference.lacks)
        shown = reference.demonstrations
        for pairs in paired(shown, attempt.moves):
            places += [(a.at, b.at) for a, b in pairs if a.kind == "paint" and b and b.at]
        ours = (marks(d.moves[0], opening_click(d.subtask))[1] for d in shown)
        foreign += attempt.drawing is not None and bool(shown) and not any(ours)
    for lack, count in lacks.items():
        yield f"In {count} of {len(folders)} records {lack}."
    if len(places) >= LEAST_PAINTS:
        yield from scale_error(*np.array(places).transpose(1, 0, 2))
    if foreign:
        yield (
            f"In {foreign} records the toolbar is not where this app has it, so live clicks cannot "
            "match theirs. --teacher-forced scores on the records' own screenshots."
        )


def scale_error(wanted: np.ndarray, made: np.ndarray) -> Iterator[str]:
    """One factor on each axis has to explain most of the error."""
    factors = np.median(made / np.maximum(wanted, 1), axis=0)
    if min(factors) <= 0 or max(abs(factors - 1)) < LEAST_ERROR:
        return
    before, after = (np.median(np.hypot(*(at - wanted).T)) for at in (made, made / factors))
    spread = np.hypot(*wanted.std(axis=0))
    if after < min(before, spread) / 3:
        spans = factors * WINDOW
        meant = (name for name, span in CONVENTIONS.items() if np.allclose(spans, span, rtol=0.05))
        advice = next((f"--profile {name}" for name in meant), "a profile's coordinates or resize")
        yield (
            f"Positions are off by a constant scale: {factors[0]:.3g} in x and {factors[1]:.3g} "
            f"in y. Without it the median error would be {after:.0f} px, not {before:.0f}. "
            f"Try {advice}."
        )
