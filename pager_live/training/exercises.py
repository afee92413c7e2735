"""What a policy practises on: our generated problems and drills, each known by its id."""

import random
from dataclasses import dataclass, replace
from pathlib import Path

from pager_live.api.planning import Request
from pager_live.bench.generated.picture import picture_of
from pager_live.bench.generated.problems import drafted, numbers_in, question_of
from pager_live.geometry.shapes import Box
from pager_live.planners.subtasks import SubTasks
from pager_live.screen.view import View
from pager_live.training.drills import drill

PAN = 300
"""The most pixels by which a problem's view is moved, on each axis."""


@dataclass(frozen=True)
class Exercise:
    request: Request
    picture: bytes | None = None
    scene: Path | None = None


def names_in(split: str, drills: bool) -> list[str]:
    """With `drills`, every second one is a drill. Raises a Refusal."""
    numbers, kinds = numbers_in(split), ("", "drill-")[: 1 + drills]
    return [f"{kind}{split}-{number:04}" for number in numbers for kind in kinds]


def exercise(name: str, rng: random.Random) -> Exercise:
    """A problem for training is panned anew each time. The others keep the benchmark's view."""
    *drilled, split, number = name.split("-")
    if drilled:
        return Exercise(drill(split, int(number)))
    draft, _ = drafted(split, int(number))
    view, places = draft.view, [z for task in draft.tasks for z in task.places]
    if split == "train":
        view = _panned(view, Box.around([0j, *places, *draft.plane.points.values()]), rng)
    return Exercise(SubTasks((*draft.tasks,), view, question_of(draft)), picture_of(draft))


def _panned(view: View, box: Box, rng: random.Random) -> View:
    shifts = (complex(rng.randint(-PAN, PAN), rng.randint(-PAN, PAN)) for _ in range(200))
    views = (replace(view, origin=view.origin + shift) for shift in shifts)
    return next((other for other in views if other.shows(box.grown(36 / view.x_scale))), view)
