"""The points and strokes that a reader sees, and so where a mark can stand."""

from collections.abc import Hashable, Iterable
from itertools import pairwise
from typing import TypeVar

from pager_live.geometry.shapes import Circle, Straight, dot, extent, gap, spaced, straights_of
from pager_live.plan import terms
from pager_live.plan.model import Plan

T = TypeVar("T", bound=Hashable)
Ends = tuple[str, str]
SHORTEST = 0.035
"""The share of the figure's size that a stroke needs, to have room for a mark."""


class Drawing:
    def __init__(self, plan: Plan, figure: terms.Figure) -> None:
        self.figure = figure
        steps = [s for s in plan.steps if not (s.style.hidden or s.style.faint)]
        shapes = {step.name: figure[step.name] for step in steps if step.name in figure}
        self.points = {name: z for name, z in shapes.items() if isinstance(z, complex)}
        self.size = extent(self.points.values())
        self.close = 1e-7 * self.size
        self.circles = [shape for shape in shapes.values() if isinstance(shape, Circle)]
        self.strokes = straights_of(shapes.values())
        self.own = straights_of(shapes[n] for n in shapes if n not in plan.existing)
        """The strokes that are no scene's."""
        self.plain = straights_of(
            shapes.get(s.name) for s in steps if not (s.style.is_broken or s.name in plan.existing)
        )
        """Those that another segment may be laid over."""

    def point_at(self, z: complex) -> str | None:
        return next((name for name, at in self.points.items() if abs(at - z) < self.close), None)

    def joins(self, a: complex, b: complex, strokes: list[Straight]) -> bool:
        places = [a + (b - a) * share for share in spaced(0, 1, 7)]
        return all(any(gap(z, stroke) < self.close for stroke in strokes) for z in places)

    def leaves(self, z: complex, way: complex, strokes: list[Straight]) -> bool:
        """Whether a stroke runs from z in this direction."""
        return self.joins(z, z + way * SHORTEST * self.size, strokes)

    def along(self, line: Straight) -> list[str]:
        """The points on a stroke, in its direction."""
        on = [name for name, z in self.points.items() if gap(z, line) < self.close]
        return sorted(on, key=lambda name: dot(self.points[name], line.direction))

    def towards(self, z: complex, way: complex) -> str | None:
        """The nearest point in this direction."""
        ahead = self.along(Straight(z, z + way, "ray"))
        return next((name for name in ahead if abs(self.points[name] - z) > self.close), None)

    def segment(self, ends: Ends) -> Straight | None:
        """None unless it is drawn, and long enough to bear a mark."""
        if not self.points.keys() >= set(ends):
            return None
        a, b = (self.points[end] for end in ends)
        if abs(a - b) < SHORTEST * self.size or not self.joins(a, b, self.own):
            return None
        exact = any(s.kind == "segment" and {s.a, s.b} == {a, b} for s in self.own)
        return Straight(a, b, "segment") if exact or self.joins(a, b, self.plain) else None

    def is_whole(self, ends: Ends) -> bool:
        """Whether it is drawn, and no point or stroke divides it: a mark on it has one reading."""
        if (segment := self.segment(ends)) is None or len(self.along(segment)) > 2:
            return False
        for stroke in self.strokes:
            first, last = stroke.level(segment.a), stroke.level(segment.b)
            if min(first, last) < -self.close and max(first, last) > self.close:
                crossing = segment.a + (segment.b - segment.a) * first / (first - last)
                if gap(crossing, stroke) < self.close:
                    return False
        return True

    def pieces(self, line: Straight) -> list[Ends]:
        return [ends for ends in pairwise(self.along(line)) if self.segment(ends)]


def classes(pairs: Iterable[tuple[T, T]]) -> list[list[T]]:
    """The things that a chain of pairs links, in the order of their first mention."""
    found: list[list[T]] = []
    for pair in pairs:
        linked = [group for group in found if set(pair) & set(group)]
        place = found.index(linked[0]) if linked else len(found)
        found = [group for group in found if group not in linked]
        found.insert(place, list(dict.fromkeys([*(x for g in linked for x in g), *pair])))
    return found
