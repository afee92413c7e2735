"""Conics from their foci, their points or their equation."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from pager_live.geometry.formula import FUNCTIONS, Term, call, degree, names_in, number
from pager_live.geometry.shapes import (
    TINY,
    Circle,
    Conic,
    Graph,
    Shape,
    Straight,
    Undefined,
    dot,
    unit,
)


def fitted(value: Callable[[complex], float]) -> Conic:
    """The quadratic in x and y that agrees with `value`, if `value` is one."""
    one, east, west, north, south = (value(complex(z)) for z in (0, 1, -1, 1j, -1j))
    xx, yy = (east + west) / 2 - one, (north + south) / 2 - one
    x, y = (east - west) / 2, (north - south) / 2
    return Conic(xx, value(1 + 1j) - xx - yy - x - y - one, yy, x, y, one)


def with_foci(first: complex, second: complex, half_axis: float) -> Conic:
    """An ellipse or a hyperbola, by whether the axis is longer than the gap between the foci."""
    centre, way = (first + second) / 2, unit(second - first)
    a2 = half_axis**2
    b2 = a2 - abs(second - first) ** 2 / 4
    if min(a2, abs(b2)) < TINY:
        raise Undefined("the conic falls flat")

    def value(z: complex) -> float:
        w = (z - centre) / way
        return w.real**2 / a2 + w.imag**2 / b2 - 1

    return fitted(value)


def with_directrix(focus: complex, directrix: Straight) -> Conic:
    if abs(directrix.level(focus)) < TINY:
        raise Undefined("the focus lies on the directrix")
    return fitted(lambda z: abs(z - focus) ** 2 - directrix.level(z) ** 2)


def through_five(a: complex, b: complex, c: complex, d: complex, e: complex) -> Conic:
    """The member of the pencil through a, b, c and d that also passes through e."""

    def pair(p: complex, q: complex, r: complex, s: complex) -> Callable[[complex], float]:
        return lambda z: Straight(p, q).level(z) * Straight(r, s).level(z)

    one, other = pair(a, b, c, d), pair(a, c, b, d)
    if min(abs(one(e)), abs(other(e))) < TINY:
        raise Undefined("three of the five points lie on a line")
    return fitted(lambda z: one(z) / one(e) - other(z) / other(e))


def centre_of(conic: Conic) -> complex:
    determinant = 4 * conic.xx * conic.yy - conic.xy**2
    if abs(determinant) < TINY * (conic.xx**2 + conic.xy**2 + conic.yy**2):
        raise Undefined("a parabola has no centre")
    x = conic.xy * conic.y - 2 * conic.yy * conic.x
    y = conic.xy * conic.x - 2 * conic.xx * conic.y
    return complex(x, y) / determinant


def landmarks(conic: Conic) -> list[complex]:
    """Points that a picture of the conic should show: its vertices, and some of each branch."""
    turn = math.atan2(conic.xy, conic.xx - conic.yy) / 2
    axes = [complex(math.cos(turn), math.sin(turn)) * way for way in (1, 1j)]
    try:
        centre = centre_of(conic)
    except Undefined:
        across, axis = sorted(axes, key=lambda way: -abs(conic.bend(way)))
        bend = conic.bend(across)
        on_axis = -across * dot(conic.gradient(0j), across) / (2 * bend)
        width = min(abs(dot(conic.gradient(0j), axis) / bend) * 2.2, 1e6)
        offsets = (0, width * 0.5 + 0.5, -width * 0.5 - 0.5)
        return [z for t in offsets for z in conic.along(on_axis + across * t, axis)]
    vertices = [z for way in axes for z in conic.along(centre, way)]
    if len(vertices) == 2 and abs(vertices[1] - vertices[0]) > TINY:  # not a pair of lines
        across = unit(vertices[1] - vertices[0]) * 1j
        return vertices + [z for v in vertices for z in conic.along(1.4 * v - 0.4 * centre, across)]
    return vertices + [z for way in (1, 1j) for z in conic.along(centre, complex(way))]


def simplest(conic: Conic) -> Straight | Circle | Conic:
    """The line or circle that these coefficients describe, if they describe one."""
    size = max(map(abs, conic.coefficients[:5]))
    if not size:
        raise Undefined("the equation describes no curve")
    if max(abs(conic.xx), abs(conic.xy), abs(conic.yy)) < 1e-12 * size:
        across = complex(conic.x, conic.y)
        start = -conic.one * across / abs(across) ** 2
        return Straight(start, start - 1j * unit(across))
    if max(abs(conic.xx - conic.yy), abs(conic.xy)) < 1e-10 * abs(conic.xx):
        centre = centre_of(conic)
        square = -conic.value(centre) / conic.xx
        if square <= 0:
            raise Undefined("no point satisfies the equation")
        return Circle(centre, math.sqrt(square))
    return conic


@lru_cache(maxsize=256)
def curve_of(equation: Term) -> Straight | Circle | Conic | Graph:
    """What an equation in x and y describes. Raises ValueError for one of another kind."""
    if equation.head != "=" or not {"x", "y"} >= names_in(equation) > set():
        raise ValueError(f"“{equation}” is not an equation in x and y")
    left, right = equation.parts
    difference = call("-", left, right)
    for part in difference.walk():
        if part.args is not None and part.head not in FUNCTIONS:
            raise ValueError(f"“{equation}” uses '{part.head}', which is not a known function")

    def value(z: complex) -> float:
        return number(difference, x=z.real, y=z.imag)

    with suppress(ValueError, ArithmeticError):
        conic = fitted(value)
        probes = (0.37 + 2.9j, -3.3 + 0.61j, 7.7 - 4.1j, -19.1 - 8.3j, 131.3 + 57.1j)
        fits = (math.isclose(conic.value(z), value(z), rel_tol=1e-9, abs_tol=1e-9) for z in probes)
        if degree(difference) < math.inf and all(fits):  # |x + 20| fits a line at every probe
            return simplest(conic)
    if left == Term("y") and "y" not in names_in(right):
        return Graph(right)
    raise ValueError(f"“{equation}” is neither a line, a conic nor of the form y = f(x)")


def plainest(shape: Shape) -> Shape:
    """The line or parabola that a graph is, if it is one."""
    return curve_of(call("=", "y", shape.formula)) if isinstance(shape, Graph) else shape


def features(conic: Conic) -> tuple[list[complex], list[complex]]:
    """The vertices on the main axis, and the foci."""
    marks = landmarks(conic)
    try:
        centre = centre_of(conic)
    except Undefined:
        vertex, chord = marks[0], (marks[1] + marks[2]) / 2
        depth, half = abs(chord - vertex), abs(marks[1] - chord)
        return [vertex], [vertex + unit(chord - vertex) * half**2 / (4 * depth)]
    is_ellipse = 4 * conic.xx * conic.yy > conic.xy**2
    tip = max(marks[:4], key=lambda z: abs(z - centre)) if is_ellipse else marks[0]
    way = unit(tip - centre)
    way = -way if (way.real, way.imag) < (0, 0) else way
    reach = math.sqrt(abs(tip - centre) ** 2 + conic.value(centre) / conic.bend(way * 1j))
    return [centre + way * k * abs(tip - centre) for k in (-1, 1)], [
        centre + way * k * reach for k in (-1, 1)
    ]
