"""Polygons."""

import cmath
import math

from pager_live.geometry.shapes import Polygon, Undefined, unit
from pager_live.plan.operation import Tool, operation

MOST_CORNERS = 100


@operation(
    "A B C... -> polygon",
    "the polygon {all}",
    Tool(16, "Polygon", closes=True),
    "on(A,it);on(B,it);on(C,it)",
)
def polygon(*corners: complex) -> Polygon:
    shape = Polygon(corners)
    for a, b in shape.edges:
        unit(b - a)
    return shape


@operation(
    "A B n:number -> polygon",
    "a regular polygon with {n} corners on the side {A}{B}",
    Tool(51, "Polygon", types="{n}", second_branch="swapped"),
    "equal(perimeter(it),n*dist(A,B))",
    branches=True,
)
def regular_polygon(a: complex, b: complex, count: float) -> list[Polygon]:
    if count != round(count) or not 3 <= count <= MOST_CORNERS:
        raise Undefined(f"a polygon has a whole number of corners, from 3 to {MOST_CORNERS}", 1.0)
    unit(b - a)
    turns = (cmath.rect(1, sense * math.tau / count) for sense in (1, -1))
    return [
        Polygon(tuple(a + (b - a) * (w**k - 1) / (w - 1) for k in range(round(count))))
        for w in turns
    ]


@operation("p:polygon k:number -> point", "corner {k} of {p}", Tool(None), "on(it,p)")
def corner(shape: Polygon, index: float) -> complex:
    if index not in range(1, len(shape.corners) + 1):
        raise Undefined("the polygon has no such corner", 1.0)
    return shape.corners[round(index) - 1]
