"""Where curves cross and touch. Results keep their order as the curves move a little."""

import cmath
import math
from dataclasses import replace
from functools import lru_cache

from pager_live.geometry.shapes import (
    TINY,
    Box,
    Circle,
    Conic,
    Curve,
    Graph,
    Polygon,
    Straight,
    Undefined,
    cross,
    dot,
    gap,
    normal,
    unit,
)

SEARCHED = Box(-20 - 400j, 20 + 400j)
"""Where crossings of graphs, and of two conics, are looked for."""
TOUCHING = 1e-10


def whole(curve: Curve) -> Curve:
    """The line of a segment or ray, or the circle of an arc."""
    if isinstance(curve, Straight):
        return Straight(curve.a, curve.b)
    return Circle(curve.centre, curve.radius) if isinstance(curve, Circle) else curve


def crossings(first: Curve, second: Curve) -> list[complex]:
    """The common points. Raises Undefined if there are none."""
    found = _unbounded(first, second)
    beyond = [max(gap(z, first), gap(z, second)) for z in found]
    within = [z for z, off in zip(found, beyond, strict=True) if off < 1e-7 * (1 + abs(z))]
    if not within:
        straights = [s for s in (first, second) if isinstance(s, Straight) and s.kind != "line"]
        size = abs(straights[0].b - straights[0].a) if straights else 1.0
        raise Undefined("they do not meet", min(beyond) / size if beyond else None)
    return within


def _unbounded(first: Curve, second: Curve) -> list[complex]:
    match first, second:
        case Straight(), Straight():
            sine = cross(first.direction, second.direction)
            if abs(sine) < TINY:
                raise Undefined(
                    "they are parallel", abs(first.level(second.a) / (first.b - first.a))
                )
            return [first.a + first.direction * cross(second.a - first.a, second.direction) / sine]
        case Straight(), Circle():
            foot = first.foot(second.centre)
            return _chord(foot, first.direction, second.radius, abs(foot - second.centre))
        case Circle(), Circle():
            apart = abs(second.centre - first.centre)
            if apart < TINY:
                raise Undefined("they have one centre", abs(first.radius - second.radius))
            way = (second.centre - first.centre) / apart
            along = (apart**2 + first.radius**2 - second.radius**2) / (2 * apart)
            return _chord(first.centre + way * along, way * -1j, first.radius, abs(along))
        case Straight(), Conic():
            return second.along(first.a, first.direction)
        case Polygon(), _:
            return [z for side in first.sides for z in _or_none(side, second)]
        case (Circle() | Conic(), Straight()) | (_, Polygon()):
            return _unbounded(second, first)
    assert not isinstance(second, Polygon)
    return list(_by_search(whole(first), whole(second)))


def _or_none(first: Curve, second: Curve) -> list[complex]:
    try:
        return crossings(first, second)
    except Undefined:
        return []


def _chord(middle: complex, way: complex, radius: float, depth: float) -> list[complex]:
    slack = 1 - depth / radius
    if slack < -TOUCHING:
        raise Undefined("they do not meet", -slack)
    if slack < TOUCHING:
        return [middle]
    half = math.sqrt(radius**2 - depth**2)
    return [middle - way * half, middle + way * half]


@lru_cache(maxsize=256)
def _by_search(first: Curve, second: Curve) -> tuple[complex, ...]:
    """Newton's method from the points of one curve that are close to the other, nearest first."""
    if isinstance(second, Graph):
        first, second = second, first
    seeds = first.trace(SEARCHED, 800) + first.trace(Box(-10 - 10j, 10 + 10j), 200)
    found: list[complex] = []
    for z in (seed for seed in seeds if abs(second.level(seed)) < 0.5):
        for _ in range(40):
            try:
                n, m = normal(first, z), normal(second, z)
                z -= 1j * (n * second.level(z) - m * first.level(z)) / cross(n, m)
            except (Undefined, ZeroDivisionError):
                break
            if not cmath.isfinite(z) or abs(first.level(z)) + abs(second.level(z)) < 1e-13:
                break
        if abs(first.level(z)) + abs(second.level(z)) < 1e-10 and z in SEARCHED:
            found += [z] if all(abs(z - other) > 1e-4 for other in found) else []
    return tuple(sorted(found, key=lambda z: (round(abs(z), 6), -z.real, -z.imag)))


def tangents(point: complex, curve: Circle | Conic | Graph) -> list[Straight]:
    """The tangents through a point: one if it is on the curve."""
    if abs(curve.level(point)) < 1e-9 * (1 + abs(point)):
        return [Straight(point, point + 1j * normal(curve, point))]
    if isinstance(curve, Graph):
        raise Undefined("a tangent to a graph needs a point on it")
    if isinstance(curve, Circle):
        ratio = curve.radius / abs(point - curve.centre) if point != curve.centre else 1e9
        if ratio > 1:
            raise Undefined("no tangent passes through a point inside a circle", 1 - 1 / ratio)
        spoke = unit(point - curve.centre) * curve.radius
        turn = cmath.rect(1, math.acos(ratio))
        return [Straight(point, curve.centre + spoke * way) for way in (turn, turn.conjugate())]
    across = curve.gradient(point)  # the polar of the point passes through both points of contact
    offset = 2 * curve.value(point) - dot(across, point)
    touches = curve.along(-offset * unit(across) / abs(across), 1j * unit(across))
    if not touches:
        raise Undefined("no tangent passes through a point inside a conic")
    return [Straight(point, touch) for touch in touches]


def common_tangents(first: Circle, second: Circle) -> list[Straight]:
    """The outer common tangents, then the inner ones."""
    apart = abs(second.centre - first.centre)
    found: list[Straight] = []
    for radius in (second.radius, -second.radius) if apart > TINY else ():
        cosine = (first.radius - radius) / apart
        if abs(cosine) > 1 + TOUCHING:
            continue
        sine = 0.0 if abs(cosine) > 1 - TOUCHING else math.sqrt(1 - cosine**2)
        for turn in dict.fromkeys([complex(cosine, sine), complex(cosine, -sine)]):
            out = unit(second.centre - first.centre) * turn
            touch = first.centre + first.radius * out
            found.append(Straight(touch, touch + out * 1j))
    if not found:
        why = "no line touches two circles when one lies inside the other"
        raise Undefined(why, 1 - apart / (abs(first.radius - second.radius) or 1))
    return found


def circle_through(a: complex, b: complex, c: complex) -> Circle:
    if abs(cross(unit(b - a), unit(c - a))) < TINY:
        raise Undefined("no circle passes through three points of a line")
    w = (c - a) / (b - a)
    centre = a + (b - a) * (w - abs(w) ** 2) / (2j * w.imag)
    return Circle(centre, abs(centre - a))


def arc_of(circle: Circle, start: complex, end: complex) -> Circle:
    """The arc that runs anticlockwise from the direction of `start` to that of `end`."""
    first, last = unit(start - circle.centre), unit(end - circle.centre)
    sweep = cmath.phase(last / first) % math.tau
    if sweep < TINY:
        raise Undefined("an arc needs two different ends")
    return replace(circle, kind="arc", start=cmath.phase(first), sweep=sweep)


def arc_through(a: complex, b: complex, c: complex) -> Circle:
    ends = (a, c) if cross(b - a, c - a) > 0 else (c, a)
    return arc_of(circle_through(a, b, c), *ends)
