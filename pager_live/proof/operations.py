"""The exact model of each operation that its inputs determine. A list has one for each branch."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from pager_live.proof import conics, crossings
from pager_live.proof.angles import turned
from pager_live.proof.plane import Circle, Conic, Point, Polygon, Straight, cases_of, sign, sqrt
from pager_live.proof.quantities import Quantity, as_angle, as_fraction, as_number, square_of
from pager_live.proof.tower import Number

F = TypeVar("F", bound=Callable[..., object])
MODELS: dict[str, Callable[..., object]] = {
    "intersect": crossings.crossings,
    "tangent": crossings.tangents,
    "parabola": conics.with_directrix,
    "conic": conics.through_five,
}


def model(function: F) -> F:
    MODELS[function.__name__] = function
    return function


@model
def point_at(x: Quantity, y: Quantity) -> Point:
    return Point(as_number(x), as_number(y))


@model
def midpoint(a: Point, b: Point) -> Point:
    return (a + b) / 2


@model
def centre(curve: Circle | Conic) -> Point:
    return curve.centre if isinstance(curve, Circle) else conics.centre_of(curve)


@model
def segment(a: Point, b: Point) -> Straight:
    return Straight(a, b - a, "segment")


@model
def line(a: Point, b: Point) -> Straight:
    return Straight(a, (b - a).bearing)


@model
def ray(a: Point, b: Point) -> Straight:
    return Straight(a, b - a, "ray")


@model
def vector(a: Point, b: Point) -> Straight:
    return Straight(a, b - a, "vector")


@model
def whole(straight: Straight) -> Straight:
    return parallel(straight.start, straight)


@model
def perpendicular(p: Point, to: Straight) -> Straight:
    return Straight(p, to.way.bearing.left)


@model
def parallel(p: Point, to: Straight) -> Straight:
    return Straight(p, to.way.bearing)


@model
def perpendicular_bisector(a: Point, b: Point) -> Straight:
    return perpendicular(midpoint(a, b), line(a, b))


@model
def angle_bisector(a: Point, vertex: Point, b: Point) -> Straight:
    first, second = a - vertex, b - vertex
    way = first + second * sqrt(first.square / second.square)
    return Straight(vertex, (way or first.left).bearing)


@model
def lines_bisector(first: Straight, second: Straight) -> list[Straight]:
    if not first.way.cross(second.way):
        return [parallel(midpoint(first.start, second.start), first)]
    (meet,) = crossings.crossings(first, second)
    one = angle_bisector(meet + first.way, meet, meet + second.way)
    return [one, perpendicular(meet, one)]


@model
def polygon(*corners: Point) -> Polygon:
    return Polygon(corners)


@model
def regular_polygon(a: Point, b: Point, count: Quantity) -> list[Polygon]:
    sides = int(as_fraction(count, "a number of corners"))
    turn = turned(cases_of(a.x), Fraction(360, sides))
    both = [[a, b], [a, b]]
    for corners, way in zip(both, (turn, turn.conjugate), strict=True):
        while len(corners) < sides:
            corners.append(corners[-1] + (corners[-1] - corners[-2]) * way)
    return [Polygon(tuple(corners)) for corners in both]


@model
def corner(shape: Polygon, index: Quantity) -> Point:
    return shape.corners[int(as_fraction(index, "the number of a corner")) - 1]


@model
def circle(o: Point, p: Point) -> Circle:
    return Circle(o, (p - o).square, p - o)


@model
def circle_of_radius(o: Point, radius: Quantity) -> Circle:
    if isinstance(radius, Number):
        cases_of(radius).needs.append(lambda: sign(radius) > 0)
    return Circle(o, square_of(radius))


@model
def compass(o: Point, a: Point, b: Point) -> Circle:
    return Circle(o, (b - a).square, b - a)


@model
def circumcircle(a: Point, b: Point, c: Point) -> Circle:
    u, v = b - a, c - a
    spoke = (v * u.square - u * v.square).left / (u.cross(v) * 2)
    return Circle(a - spoke, spoke.square, spoke)


@model
def semicircle(a: Point, b: Point) -> list[Circle]:
    return arc_between(midpoint(a, b), b, a)


@model
def arc(o: Point, a: Point, b: Point) -> Circle:
    return replace(circle(o, a), ends=(a - o, b - o), kind="arc")


@model
def arc_through(a: Point, b: Point, c: Point) -> Circle:
    turn, o = (b - a).cross(c - a), circumcircle(a, b, c).centre
    return arc(o, c, a) if cases_of(turn).size(turn) - turn else arc(o, a, c)


@model
def sector(o: Point, a: Point, b: Point) -> Circle:
    return replace(arc(o, a, b), kind="sector")


@model
def arc_between(o: Point, a: Point, b: Point) -> list[Circle]:
    return [arc(o, a, b), arc(o, b, a)]


@model
def sector_between(o: Point, a: Point, b: Point) -> list[Circle]:
    return [sector(o, a, b), sector(o, b, a)]


@model
def ellipse(f: Point, g: Point, p: Point, sense: int = 1) -> Conic:
    near, far = (p - f).square, (p - g).square
    return conics.with_foci(f, g, (near + far + sqrt(near * far) * (2 * sense)) / 4)


@model
def hyperbola(f: Point, g: Point, p: Point) -> Conic:
    return ellipse(f, g, p, -1)


@model
def angle_of_size(a: Point, vertex: Point, degrees: Quantity) -> list[Point]:
    turn = as_angle(degrees).unit(cases_of(a.x))
    return [vertex + (a - vertex) * way for way in (turn, turn.conjugate)]
