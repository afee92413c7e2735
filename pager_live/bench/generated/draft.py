"""A problem while it is made up: only places where one click can mean one thing are offered."""

import math
import random
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations
from typing import Self, TypeVar

from pager_live.geometry.crossings import crossings, whole
from pager_live.geometry.predicates import same
from pager_live.geometry.shapes import (
    CURVES,
    Box,
    Caption,
    Circle,
    Curve,
    Straight,
    Undefined,
    cross,
    gap,
    normal,
    radii,
)
from pager_live.plan.subtasks import SubTask
from pager_live.planners.subtasks.plane import Plane, Stroke
from pager_live.planners.subtasks.planner import staged
from pager_live.screen.view import MARGIN, View, whole_pixel

T = TypeVar("T")
POINT_ROOM, CURVE_ROOM = 44, 12
"""In pixels. A point's room takes in its label."""
LINE_NAMES, ROUND_NAMES = "lmnrstuvwjg", "ckdpqhba"


class Crowded(Exception):
    """This idea does not fit into this figure."""


@dataclass
class Draft:
    rng: random.Random
    view: View
    plane: Plane
    tasks: list[SubTask] = field(default_factory=list)
    sentences: list[str] = field(default_factory=list)
    called: dict[str, str] = field(default_factory=dict)
    """What the text calls each curve."""
    free: list[str] = field(default_factory=list)

    def copy(self) -> Self:
        parts = [*self.tasks], [*self.sentences], dict(self.called), [*self.free]
        return type(self)(self.rng, self.view, self.plane.copy(), *parts)

    def do(self, function: str, places: list[complex], text: str | None = None) -> list[str]:
        """Gives the names of the points at these places, and then of what was made."""
        strokes, points = [*self.plane.strokes()], self.plane.points
        names = staged(task := SubTask.at(function, places, text), self.plane).names
        for name in names:
            step, shape = self.plane.steps[name], self.plane.figure[name]
            if isinstance(shape, complex):
                self.need(self.is_apart(shape, [*points.values()]))
                points[name] = shape
                self.free += [name] * (step.op == "point")
        made = [
            name for name in names if self.plane.steps[name].op == self.plane.steps[names[-1]].op
        ]
        for shape in map(self.plane.figure.__getitem__, made):
            if isinstance(shape, Straight | Circle):
                self.need(all(same(whole(shape), whole(s.shape)) > 0.05 for s in strokes))
            if isinstance(shape, CURVES):  # a picture must show whether a point is on it
                gaps = (gap(z, shape) * self.view.x_scale for z in points.values())
                self.need(not any(1e-6 < pixels < CURVE_ROOM / 2 for pixels in gaps))
        self.need(bool(names))
        self.tasks.append(task)
        return [*filter(None, map(self.plane.point_near, places)), *made]

    def say(self, sentence: str) -> None:
        self.sentences.append(sentence)

    def call(self, name: str, noun: str) -> str:
        """Gives a curve a letter, and returns both words."""
        letters = LINE_NAMES if noun == "line" else ROUND_NAMES
        taken = {words.split()[-1] for words in self.called.values()}
        self.called[name] = f"{noun} {self.one([c for c in letters if c not in taken][:1])}"
        return self.called[name]

    def words_for(self, stroke: Stroke) -> str:
        step = self.plane.steps.get(stroke.term.head)
        if step and step.op != "segment":
            return self.called[step.name]
        return f"segment {''.join(step.inputs if step else map(str, stroke.term.parts))}"

    def one(self, options: list[T]) -> T:
        self.need(bool(options))
        return self.rng.choice(options)

    def points(self, count: int, new: float = 0.25) -> list[complex]:
        """Each is a new one with this chance."""
        old = [*self.plane.points.values()]
        self.rng.shuffle(old)
        chosen: list[complex] = []
        for _ in range(count):
            chosen.append(old.pop() if old and self.rng.random() >= new else self.empty())
        return chosen

    def empty(self) -> complex:
        """A place with round coordinates: one decimal, at the usual scales."""
        canvas = self.view.canvas
        room = Box(canvas.low + 190, canvas.high - 190).grown(-1.5 * MARGIN)  # circles then fit
        at = room.low + complex(
            room.size.real * self.rng.random(), room.size.imag * self.rng.random()
        )
        fine = 10 ** math.ceil(math.log10(self.view.x_scale / 10))
        return self._clear(whole_pixel(self.view.point(at) * fine) / fine, [])

    def stroke(self, *kinds: type) -> Stroke:
        strokes = [s for s in self.plane.strokes() if isinstance(s.shape, kinds)]
        return self.one(
            [s for s in strokes if getattr(s.shape, "kind", "") not in ("arc", "sector")]
        )

    def on(self, stroke: Stroke) -> complex:
        return self._clear(
            self._snapped(self.one(stroke.shape.trace(self.view.shown, 24))), [stroke]
        )

    def crossing(self) -> tuple[complex, Stroke, Stroke]:
        a, b = self.stroke(Straight, Circle), self.stroke(Straight, Circle)
        z = self.one(crossings(a.shape, b.shape))
        self.need(abs(cross(normal(a.shape, z), normal(b.shape, z))) > 0.5)
        return self._clear(self._snapped(z), [a, b]), a, b

    def spread(self, places: list[complex], least: float = 0.35) -> list[complex]:
        """No three of them are nearly in line."""
        for a, b, c in combinations(places, 3):
            longest = max(abs(a - b), abs(b - c), abs(c - a))
            self.need(abs(cross(b - a, c - a)) > least * longest**2)
        return places

    def fits(self, centre: complex, radius: float) -> None:
        self.need(self.view.shows(Box(centre, centre).grown(radius)))

    def _snapped(self, z: complex) -> complex:
        return self.view.point(whole_pixel(self.view.pixel(z)))

    def _clear(self, z: complex, wanted: list[Stroke]) -> complex:
        curves: list[Curve] = [s.shape for s in self.plane.strokes() if s not in wanted]
        curves += [radius for curve in curves for radius in radii(curve)]
        own = [stroke.shape for stroke in wanted]
        with suppress(Undefined):
            gaps = [gap(z, curve) * self.view.x_scale for curve in curves if curve not in own]
            if (
                self.is_apart(z, [*self.plane.points.values()])
                and min(gaps, default=99) > CURVE_ROOM
            ):
                return z
        raise Crowded

    def is_apart(self, z: complex, points: list[complex]) -> bool:
        at = self.view.pixel(z)
        for text in self.plane.figure.values():
            corner = self.view.pixel(text.at) if isinstance(text, Caption) else None
            if corner and at in Box(corner - 24j, corner + 80).grown(CURVE_ROOM):
                return False
        apart = all(abs(z - other) * self.view.x_scale >= POINT_ROOM for other in points)
        return apart and at in self.view.canvas.grown(-MARGIN)

    def need(self, condition: bool) -> None:
        if not condition:
            raise Crowded
