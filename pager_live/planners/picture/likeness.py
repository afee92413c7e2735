"""How far a figure is from the look of a tracing, whatever its place and its size."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product

import numpy as np

from pager_live.geometry.formula import Term
from pager_live.geometry.shapes import Circle, Polygon, Straight
from pager_live.plan import terms
from pager_live.plan.model import Plan, is_anonymous
from pager_live.vision import Tracing
from pager_live.vision.raster import Places

UNLETTERED = 0.35
"""The weight of what no letter ties to the picture, and of what may not be in it at all."""
FAR = 2.5
"""The distance, in the tracing's units, beyond which a traced thing is no counterpart."""


class Likeness:
    def __init__(self, plan: Plan, figure: terms.Figure, tracing: Tracing) -> None:
        lettered = {_spelling(name): z for name, z in tracing.lettered.items()}
        points = [s for s in plan.steps if isinstance(figure.get(s.name), complex)]
        named = [step.name for step in points if not is_anonymous(step.name)]
        self.places = {n: lettered[_spelling(n)] for n in named if _spelling(n) in lettered}
        """Where the picture has each point that both it and the plan name."""
        self.strangers = [n for n in tracing.lettered if _spelling(n) not in map(_spelling, named)]
        self.shown = [s.name for s in plan.steps if not s.style.hidden and s.name in figure]
        self._others = [
            s.name for s in points if s.name in self.shown and s.name not in self.places
        ]
        self._spare = [point.at for point in tracing.points if not point.letter]
        at = [point.at for point in tracing.points]
        self._lines = [(at[path.points[0]], at[path.points[-1]]) for path in tracing.segments]
        self._circles = [Circle(at[path.centre or 0], path.radius) for path in tracing.circles]
        self._wanted = np.array([*self.places.values()], dtype=complex)

    def frame(self, figure: terms.Figure) -> tuple[float, complex]:
        """The scale and the shift that bring the figure's lettered points over the picture's."""
        own = self._own(figure)
        scale = float(self._wanted.std() / max(own.std(), 1e-9))
        return scale, complex(self._wanted.mean() - scale * own.mean())

    def shifts(self, figure: terms.Figure) -> Places:
        """Of each lettered point from its place in the picture, in the tracing's units."""
        scale, shift = self.frame(figure)
        return np.asarray(self._own(figure) * scale + shift - self._wanted, dtype=complex)

    def misses(self, figure: terms.Figure) -> list[float]:
        """As many for every figure of the plan."""
        scale, shift = self.frame(figure)
        gaps = self._point_gaps(
            [terms.value(Term(n), figure) * scale + shift for n in self._others]
        )
        for name in self.shown:
            gaps += self._curve_gaps(figure[name], scale, shift)
        # A gap counts for less and less, so that what the picture lacks does not pull at the rest.
        bounded = [UNLETTERED * FAR * float(np.tanh(gap / FAR)) for gap in gaps]
        return [*self.shifts(figure).view(float), *bounded]

    def _own(self, figure: terms.Figure) -> Places:
        return np.array([figure[name] for name in self.places], dtype=complex)

    def _point_gaps(self, points: list[complex]) -> list[float]:
        """To the traced points with no letter, one to one, the closest first."""
        gaps, taken = [np.inf] * len(points), set()
        pairs = product(enumerate(points), enumerate(self._spare))
        for gap, own, other in sorted((abs(a - b), i, j) for (i, a), (j, b) in pairs):
            if gaps[own] == np.inf and other not in taken:
                gaps[own] = gap
                taken.add(other)
        return gaps

    def _curve_gaps(self, shape: object, scale: float, shift: complex) -> Iterator[float]:
        if isinstance(shape, Polygon):
            for side in shape.sides:
                yield from self._curve_gaps(side, scale, shift)
        elif isinstance(shape, Straight):
            start, back = shape.a * scale + shift, shape.direction.conjugate()
            levels = ([((z - start) * back).imag for z in ends] for ends in self._lines)
            yield min((max(map(abs, pair)) for pair in levels), default=np.inf)
        elif isinstance(shape, Circle):
            centre, radius = shape.centre * scale + shift, shape.radius * scale
            gaps = (abs(c.centre - centre) + abs(c.radius - radius) for c in self._circles)
            yield min(gaps, default=np.inf)


def misshapen(tracing: Tracing, figure: terms.Figure) -> float:
    """How far the lettered points are from the picture's, however they are turned or mirrored."""
    lettered = {_spelling(name): z for name, z in tracing.lettered.items()}
    points = {_spelling(name): z for name, z in figure.items() if isinstance(z, complex)}
    shared = [name for name in points if name in lettered]
    if len(shared) < 3:
        return 0.0
    own, wanted = (
        np.array([abs(places[a] - places[b]) for a, b in combinations(shared, 2)])
        for places in (points, lettered)
    )
    return float(np.abs(own / max(own.mean(), 1e-9) - wanted / wanted.mean()).mean())


def _spelling(name: str) -> str:
    return name.replace("_", "")
