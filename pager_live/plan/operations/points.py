"""Points."""

import cmath

from pager_live.geometry import conics, crossings
from pager_live.geometry.shapes import Circle, Conic, Curve, Undefined, unit
from pager_live.plan.operation import Tool, operation


@operation("-> point", "a free point", Tool(1), placed=True)
def point(at: complex) -> complex:
    return at


@operation("c:path -> point", "a point on {c}", Tool(1, "Point"), "on(it,c)", placed=True)
def point_on(at: complex, curve: Curve) -> complex:
    found = curve.nearest(at)
    if not cmath.isfinite(found):
        raise Undefined("the graph has no point there")
    return found


@operation(
    "X:number Y:number -> point",
    "the point ({X}, {Y})",
    Tool(None, types="({X},{Y})"),
    "equal(abscissa(it),X);equal(ordinate(it),Y)",
)
def point_at(x: float, y: float) -> complex:
    return complex(x, y)


@operation(
    "a:path b:path -> point",
    "a point where {a} meets {b}",
    Tool(5, "Intersect"),
    "on(it,a);on(it,b)",
    branches=True,
    symmetric=True,
)
def intersect(first: Curve, second: Curve) -> list[complex]:
    return crossings.crossings(first, second)


@operation(
    "A B -> point",
    "the midpoint of {A} and {B}",
    Tool(19, "Midpoint"),
    "midpoint(it,A,B)",
    symmetric=True,
)
def midpoint(a: complex, b: complex) -> complex:
    unit(b - a)
    return (a + b) / 2


@operation("c:round|conic -> point", "the centre of {c}", Tool(19, "Center"), "centre(it,c)")
def centre(curve: Circle | Conic) -> complex:
    return curve.centre if isinstance(curve, Circle) else conics.centre_of(curve)
