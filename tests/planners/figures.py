"""A request's laid-out figure, for tests that check it with arithmetic of their own."""

import cmath
import math

import pytest

from pager_live.errors import Refusal
from pager_live.geometry.shapes import Circle, Polygon, Straight
from pager_live.plan.layout import lay_out
from pager_live.planners.builtin import read_request


class Drawn:
    def __init__(self, request: str) -> None:
        self.layout = lay_out(read_request(request))
        steps = self.layout.plan.steps
        self.shown = [self.layout.figure[step.name] for step in steps if not step.style.hidden]

    def __getattr__(self, name: str):
        return self.layout.figure[name.replace("p", "'") if name[0].isupper() else name]

    def of(self, kind: type) -> list:
        return [shape for shape in self.shown if isinstance(shape, kind)]

    @property
    def circles(self) -> list[Circle]:
        return self.of(Circle)

    @property
    def strokes(self) -> list[Straight]:
        return self.of(Straight) + [side for shape in self.of(Polygon) for side in shape.sides]

    def joins(self, a: complex, b: complex) -> bool:
        places = [a + (b - a) * share for share in (0.01, 0.5, 0.99)]
        return all(any(near(s.nearest(z), z) for s in self.strokes) for z in places)


def refusal_of(request: str) -> str:
    with pytest.raises(Refusal) as raised:
        read_request(request)
    return raised.value.message


def near(first: complex, *others: complex) -> bool:
    return all(abs(first - other) < 1e-7 for other in others)


def degrees(a: complex, vertex: complex, b: complex) -> float:
    return abs(math.degrees(cmath.phase((a - vertex) / (b - vertex))))


def away(point: complex, line: Straight) -> float:
    return abs(((point - line.a) / line.direction).imag)


def touches(line: Straight, circle: Circle) -> bool:
    return near(away(circle.centre, line), circle.radius)


def rim(circle: Circle, *points: complex) -> bool:
    return near(circle.radius, *(abs(point - circle.centre) for point in points))
