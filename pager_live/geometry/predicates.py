"""What can be said of a figure, each with a number that tells how well it holds.

An equality returns its residual, which is 0 when it holds. A side condition returns its margin,
which is positive when it holds. Lengths are divided by the figure's size afterwards.
"""

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import TypeVar

from pager_live.geometry import maps
from pager_live.geometry.conics import centre_of, landmarks, plainest
from pager_live.geometry.crossings import circle_through, crossings, whole
from pager_live.geometry.kinds import Signature, kind_of
from pager_live.geometry.measures import angle
from pager_live.geometry.shapes import (
    TINY,
    AngleMark,
    Box,
    Caption,
    Circle,
    Conic,
    Curve,
    Graph,
    Polygon,
    Shape,
    Straight,
    Undefined,
    cross,
    dot,
    gap,
    normal,
    spaced,
    unit,
)

TOLERANCE = 1e-8
NOUGHT = 1e-7
"""A smaller number may be a rounded 0, so nothing is measured as a share of it."""
F = TypeVar("F", bound=Callable[..., float])


@dataclass(frozen=True)
class Predicate:
    signature: Signature
    value: Callable[..., float]
    says: str
    is_side: bool
    is_length: bool


PREDICATES: dict[str, Predicate] = {}


def predicate(inputs: str, says: str, side: bool = False, length: bool = False) -> Callable[[F], F]:
    def register(function: F) -> F:
        entry = Predicate(Signature.read(inputs), function, says, side, length)
        PREDICATES[function.__name__] = entry
        return function

    return register


@predicate("P c:curve|vector", "{0} lies on {1}", length=True)
def on(point: complex, curve: Curve) -> float:
    return gap(point, curve)


@predicate("x:number y:number", "{0} = {1}")
def equal(x: float, y: float) -> float:
    return abs(x - y) / (max(abs(x), abs(y)) if min(abs(x), abs(y)) > NOUGHT else 1)


@predicate("M A B", "{0} is the midpoint of {1} and {2}", length=True)
def midpoint(middle: complex, a: complex, b: complex) -> float:
    return abs(middle - (a + b) / 2)


@predicate("O c:round|conic", "{0} is the centre of {1}", length=True)
def centre(point: complex, curve: Circle | Conic) -> float:
    return abs(point - (curve.centre if isinstance(curve, Circle) else centre_of(curve)))


@predicate("A B C...", "{all} lie on one line", length=True)
def collinear(*points: complex) -> float:
    line = Straight(*max(combinations(points, 2), key=lambda pair: abs(pair[0] - pair[1])))
    return max(abs(line.level(z)) for z in points)


@predicate("A B C D...", "{all} lie on one circle", length=True)
def concyclic(*points: complex) -> float:
    widest = max(combinations(points, 3), key=lambda three: abs(Polygon(three).signed_area))
    circle = circle_through(*widest)
    return max(abs(circle.level(z)) for z in points)


@predicate("l:straight|vector m:straight|vector", "{0} is parallel to {1}")
def parallel(first: Straight, second: Straight) -> float:
    return abs(cross(first.direction, second.direction))


@predicate("l:straight|vector m:straight|vector", "{0} is perpendicular to {1}")
def perpendicular(first: Straight, second: Straight) -> float:
    return abs(dot(first.direction, second.direction))


@predicate(
    "l:straight m:straight n:straight o:straight",
    "the angle from {0} to {1} equals that from {2} to {3}",
)
def equal_angles(*lines: Straight) -> float:
    """Between whole lines and anticlockwise, so modulo 180°."""
    first, second, third, fourth = (line.direction for line in lines)
    return abs(cross(second / first, fourth / third))


@predicate("a:straight|round b:round|conic|graph", "{0} is tangent to {1}")
def tangent(first: Straight | Circle, second: Circle | Conic | Graph) -> float:
    if isinstance(first, Circle):
        if not isinstance(second, Circle):
            raise Undefined("only a line is checked as a tangent of a conic or a graph")
        return min(touches_outside(first, second), touches_inside(first, second))
    if isinstance(second, Circle):
        return abs(abs(first.level(second.centre)) / second.radius - 1)
    if isinstance(second, Graph):
        return _graph_tangency(first, second)
    way = first.direction
    bend = second.bend(way)
    if abs(bend) < 1e-12 * max(map(abs, second.coefficients[:3])):
        return 1.0
    deepest = first.a - way * dot(second.gradient(first.a), way) / (2 * bend)
    return abs(second.level(deepest))


def _graph_tangency(line: Straight, graph: Graph) -> float:
    """The least distance from the line, over the graph's points that run in its direction."""

    def lean(x: float) -> float:
        return cross(line.direction, complex(1, graph.slope(x)))

    least, xs = 1.0, spaced(-20, 20, 800)
    for x in (x for x in xs if abs(line.level(complex(x, graph.height(x)))) < 0.05):
        for _ in range(60):
            bend = (lean(x + 1e-4) - lean(x - 1e-4)) / 2e-4
            x -= lean(x) / bend if abs(bend) > 1e-9 else 0
        least = min(least, abs(line.level(complex(x, graph.height(x)))) + abs(lean(x)) / 100)
    return least


@predicate("c:round d:round", "{0} touches {1} from outside")
def touches_outside(first: Circle, second: Circle) -> float:
    return abs(abs(first.centre - second.centre) / (first.radius + second.radius) - 1)


@predicate("c:round d:round", "{0} and {1} touch, one inside the other")
def touches_inside(first: Circle, second: Circle) -> float:
    span = abs(unit(first.centre - second.centre)) * abs(first.centre - second.centre)
    return abs(span - abs(first.radius - second.radius)) / (first.radius + second.radius)


@predicate("l:straight A V B", "{0} bisects the angle {1}{2}{3}")
def bisects(line: Straight, a: complex, vertex: complex, b: complex) -> float:
    mirrored = maps.reflection(line)(vertex + unit(a - vertex))
    return abs(mirrored - vertex - unit(b - vertex)) + abs(line.level(vertex)) / abs(a - vertex)


@predicate("A B C...", "{all} are the corners of a regular polygon", length=True)
def regular(*corners: complex) -> float:
    edges = [b - a for a, b in Polygon(corners).edges]
    step = cmath.rect(1, math.copysign(math.tau / len(edges), cross(unit(edges[0]), edges[1])))
    return max(abs(edge - edges[0] * step**k) for k, edge in enumerate(edges))


@predicate("A B C", "the triangle {0}{1}{2} is isosceles", length=True)
def isosceles(a: complex, b: complex, c: complex) -> float:
    return min(abs(p - q) for p, q in combinations((abs(a - b), abs(b - c), abs(c - a)), 2))


@predicate("A B C", "the triangle {0}{1}{2} has a right angle")
def right_angled(a: complex, b: complex, c: complex) -> float:
    return min(perpendicular(*pair) for pair in combinations(Polygon((a, b, c)).sides, 2))


@predicate("A B C D", "{0}{1}{2}{3} is a kite", length=True)
def kite(*corners: complex) -> float:
    p, q, r, s = (abs(b - a) for a, b in Polygon(corners).edges)
    return min(abs(p - q) + abs(r - s), abs(q - r) + abs(s - p))


@predicate("c:conic F G", "{1} and {2} are the foci of {0}", length=True)
def foci(conic: Conic, first: complex, second: complex) -> float:
    unit(second - first)  # every point is as far from one focus as from itself
    rim = landmarks(conic)
    sums = [abs(z - first) + abs(z - second) for z in rim]
    differences = [abs(abs(z - first) - abs(z - second)) for z in rim]
    return min(max(values) - min(values) for values in (sums, differences))


@predicate("c:conic F d:straight", "{0} has focus {1} and directrix {2}", length=True)
def directrix(conic: Conic, focus: complex, line: Straight) -> float:
    return max(abs(abs(z - focus) - abs(line.level(z))) for z in landmarks(conic))


@predicate("a:object b:object", "{0} is {1}", length=True)
def same(first: Shape, second: Shape) -> float:
    if kind_of(first) != kind_of(second):
        first, second = plainest(first), plainest(second)
    if kind_of(first) != kind_of(second):
        return math.inf
    match first, second:
        case complex() | float(), complex() | float():
            return abs(first - second)
        case Straight(kind="line"), Straight():
            return abs(first.level(second.a)) + parallel(first, second)
        case Straight(kind="ray"), Straight():
            return abs(first.a - second.a) + abs(first.direction - second.direction)
        case Straight(kind="vector"), Straight():
            return abs(first.a - second.a) + abs(first.b - second.b)
        case Straight(), Straight():
            return _unmatched((first.a, first.b), (second.a, second.b))
        case Circle(kind="circle"), Circle():
            return abs(first.centre - second.centre) + abs(first.radius - second.radius)
        case Circle(), Circle():
            return max(abs(first.at(share) - second.at(share)) for share in (0, 0.5, 1))
        case Polygon(), Polygon():
            middles = ([(a + b) / 2 for a, b in shape.edges] for shape in (first, second))
            return max(_unmatched(first.corners, second.corners), _unmatched(*map(tuple, middles)))
        case Conic(), Conic():
            rim = landmarks(first)
            rim += first.trace(Box.around(rim).grown(1), 8) if rim else []
            return max((gap(z, second) for z in rim), default=math.inf)
        case Graph(), Graph():
            pairs = [(first.height(x), second.height(x)) for x in spaced(-9.1, 9.3, 23)]
            if any(math.isnan(a) != math.isnan(b) for a, b in pairs):
                return math.inf
            return max((equal(a, b) for a, b in pairs if not math.isnan(a)), default=math.inf)
        case AngleMark(), AngleMark():
            ends = _unmatched((first.a, first.b), (second.a, second.b))
            return abs(first.vertex - second.vertex) + ends
        case Caption(), Caption():
            return 0.0 if first.text == second.text else math.inf
    return math.inf


def _unmatched(first: tuple[complex, ...], second: tuple[complex, ...]) -> float:
    if len(first) != len(second):
        return math.inf
    return max(min(abs(a - b) for b in second) for a in first)


@predicate("x:number y:number", "{0} < {1}", side=True)
def less(x: float, y: float) -> float:
    size = max(abs(x), abs(y))
    return (y - x) / (size if size > NOUGHT else 1)


@predicate("x:number y:number", "{0} ≠ {1}", side=True)
def unequal(x: float, y: float) -> float:
    return equal(x, y)


@predicate("a:object b:object", "{0} differs from {1}", side=True, length=True)
def distinct(first: Shape, second: Shape) -> float:
    if isinstance(first, Straight) and isinstance(second, Straight):
        return 1e9 if parallel(first, second) > 0.01 else same(first, second)
    return min(same(first, second), 1e9)


@predicate("A B...", "{all} are all different", side=True)
def apart(*points: complex) -> float:
    """The closest two are at least a 500th as far apart as the farthest: two pixels or so."""
    gaps = [abs(a - b) for a, b in combinations(points, 2)]
    return 1 - max(gaps) / (500 * min(gaps)) if min(gaps) > TINY else -math.inf


@predicate("P c:curve", "{0} is not on {1}", side=True, length=True)
def off(point: complex, curve: Curve) -> float:
    return gap(point, whole(curve))


@predicate("P r:round|polygon|conic", "{0} is inside {1}", side=True, length=True)
def inside(point: complex, region: Circle | Polygon | Conic) -> float:
    """An arc is closed by its chord."""
    depth = -outside(point, region)
    if not isinstance(region, Circle) or region.kind == "circle":
        return depth
    corners = region.at(1), *[region.centre] * (region.kind == "sector"), region.at(0)
    levels = [Straight(a, b).level(point) for a, b in pairwise(corners)]
    return min(depth, max(levels) if region.sweep > math.pi else min(levels))


@predicate("P r:round|polygon|conic", "{0} is outside {1}", side=True, length=True)
def outside(point: complex, region: Circle | Polygon | Conic) -> float:
    if isinstance(region, Conic):  # at a focus, its value has the sign of its determinant
        xx, xy, yy, x, y, one = region.coefficients
        determinant = (4 * xx * yy - xy**2) * one - region.bend(complex(y, -x))
        return region.level(point) * math.copysign(1, -determinant)
    return region.level(point)


@predicate("A P B", "{1} is between {0} and {2}", side=True)
def between(a: complex, point: complex, b: complex) -> float:
    """Only its foot on the line counts, so a point of the segment needs `on` as well."""
    share = dot(point - a, unit(b - a)) / abs(b - a)
    return min(share, 1 - share)


@predicate("P Q l:straight", "{0} and {1} are on the same side of {2}", side=True, length=True)
def same_side(p: complex, q: complex, line: Straight) -> float:
    first, second = line.level(p), line.level(q)
    return math.copysign(min(abs(first), abs(second)), first * second)


@predicate("P Q l:straight", "{0} and {1} are on opposite sides of {2}", side=True, length=True)
def opposite_sides(p: complex, q: complex, line: Straight) -> float:
    return -same_side(p, q, line)


@predicate("P l:straight", "{0} is above {1}", side=True, length=True)
def above(point: complex, line: Straight) -> float:
    return line.level(point) * line.direction.real


@predicate("P l:straight", "{0} is below {1}", side=True, length=True)
def below(point: complex, line: Straight) -> float:
    return -above(point, line)


@predicate("P Q", "{0} is left of {1}", side=True, length=True)
def left_of(p: complex, q: complex) -> float:
    return q.real - p.real


@predicate("P Q", "{0} is higher than {1}", side=True, length=True)
def higher(p: complex, q: complex) -> float:
    return p.imag - q.imag


@predicate("A B C...", "{all} are the corners of a convex polygon", side=True)
def convex(*corners: complex) -> float:
    sense = math.copysign(1, Polygon(corners).signed_area)
    return min(
        sense * cross(unit(b - a), unit(z - a))
        for i, (a, b) in enumerate(Polygon(corners).edges)
        for k, z in enumerate(corners)
        if (k - i) % len(corners) > 1
    )


@predicate("A B C", "{all} run anticlockwise", side=True)
def anticlockwise(a: complex, b: complex, c: complex) -> float:
    return cross(unit(b - a), unit(c - a))


@predicate("a:curve b:curve", "{0} crosses {1}", side=True)
def crosses(first: Curve, second: Curve) -> float:
    points = crossings(first, second)
    return max(abs(cross(normal(first, z), normal(second, z))) for z in points)


@predicate("c:round d:round", "{0} and {1} lie outside each other", side=True)
def separate(first: Circle, second: Circle) -> float:
    return abs(first.centre - second.centre) / (first.radius + second.radius) - 1


@predicate("c:round d:round", "{0} lies inside {1}", side=True)
def within(first: Circle, second: Circle) -> float:
    return (inside(first.centre, second) - first.radius) / second.radius


@predicate("l:straight c:round", "{0} misses {1}", side=True)
def misses(line: Straight, circle: Circle) -> float:
    return abs(line.level(circle.centre)) / circle.radius - 1


@predicate("A B C", "the triangle {0}{1}{2} has an obtuse angle", side=True)
def obtuse(a: complex, b: complex, c: complex) -> float:
    return max(angle(a, b, c), angle(b, c, a), angle(c, a, b)) / 90 - 1
