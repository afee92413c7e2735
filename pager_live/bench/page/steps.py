"""A record's steps: which sub-task each belongs to, and the view that they were made in."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

import numpy as np

from pager_live.bench.page.layout import Fields, Names, found_in, nested, subtask
from pager_live.bench.scoring.saved import Demonstration
from pager_live.plan.subtasks import SubTask
from pager_live.runs.result import PictureFrame
from pager_live.screen.moves import Move
from pager_live.screen.view import CANVAS, View

FITS_WITHIN = 2.5
"""Pixels by which recorded paints may differ from where one view would have them."""


def in_order(steps: list[Fields], names: Names) -> list[Fields]:
    """Steps may be numbered through the problem, or within each sub-task. Raises ValueError."""
    for step in steps:
        if missing := [name for name in ("subtask", "action") if names.get(step, name) is None]:
            raise ValueError(f"a step has no {missing[0]}, only {found_in(step)}")
    numbers = [float(names.get(step, "step") or 0) for step in steps]
    told = [nested(names.get(step, "subtask")) for step in steps]
    if not any(isinstance(each, Mapping) for each in told):
        return [steps[k] for k in np.lexsort((numbers, [*map(float, told)]))]
    return [steps[k] for k in np.argsort(numbers)] if len({*numbers}) == len(steps) else steps


def demonstrations(steps: list[Fields], tasks: list[SubTask], names: Names) -> list[Demonstration]:
    """A step names its sub-task by its place in `tasks`, or holds it. Raises ValueError."""
    runs: list[tuple[SubTask | None, list[Move]]] = []
    for told, run in groupby(steps, lambda step: nested(names.get(step, "subtask"))):
        moves = [*map(names.move, run)]
        held = isinstance(told, Mapping)
        runs += [(subtask(told), part) for part in _repeats(moves)] if held else [(None, moves)]
    if runs and len(runs) != len(tasks) and (tasks or not all(task for task, _ in runs)):
        raise ValueError(f"they are of {len(runs)} sub-tasks, and `tasks` has {len(tasks)}")
    return [Demonstration(subtask=t or tasks[k], moves=moves) for k, (t, moves) in enumerate(runs)]


def _repeats(moves: list[Move]) -> Iterator[list[Move]]:
    """The same sub-task twice in a row shows by its first click coming again."""
    opens = [move.box is not None and move.box == moves[0].box for move in moves]
    starts = [k for k in range(1, len(moves)) if opens[k] and not opens[k - 1]]
    return (moves[a:b] for a, b in zip([0, *starts], [*starts, len(moves)], strict=True))


def stated_view(given: Any) -> View | None:
    if given is None:
        return None
    frame = PictureFrame.model_validate(given)
    if not 0 < frame.pixels_per_unit < 1e9:
        raise ValueError("pixels_per_unit must be positive")
    return View(CANVAS, complex(*frame.origin), frame.pixels_per_unit, frame.pixels_per_unit)


def fitted_view(shown: list[Demonstration]) -> View | None:
    """The view that takes the sub-tasks' positions to the recorded paints, if one does."""
    pairs: list[tuple[complex, complex]] = []
    for demonstration in shown:
        paints = [complex(*m.at) for m in demonstration.moves if m.kind == "paint" and m.at]
        places = demonstration.subtask.places
        pairs += zip(places, paints, strict=False) if len(paints) >= len(places) else ()
    if len({z for z, _ in pairs}) < 2:
        return None
    places_, pixels = np.array(pairs).T
    mirrored = (places_ - places_.mean()).conjugate()
    scale = float((np.vdot(mirrored, pixels) / np.vdot(mirrored, mirrored)).real)
    view = View(CANVAS, complex(pixels.mean() - scale * places_.mean().conjugate()), scale, scale)
    fits = np.median([abs(view.pixel(z) - at) for z, at in pairs]) <= FITS_WITHIN
    return view if fits and scale > 0 else None
