"""Reflections, rotations, translations and dilations of any shape, and inversion of a point."""

import cmath
import math
from collections.abc import Callable
from dataclasses import replace

from pager_live.geometry.conics import fitted
from pager_live.geometry.crossings import arc_through
from pager_live.geometry.shapes import Circle, Conic, Polygon, Straight, cross, unit

Map = Callable[[complex], complex]
Movable = complex | Straight | Circle | Conic | Polygon


def reflection(mirror: complex | Straight) -> Map:
    if isinstance(mirror, Straight):
        return lambda z: 2 * mirror.foot(z) - z
    return lambda z: 2 * mirror - z


def rotation(centre: complex, degrees: float) -> Map:
    return lambda z: centre + (z - centre) * cmath.rect(1, math.radians(degrees))


def dilation(centre: complex, factor: float) -> Map:
    return lambda z: centre + (z - centre) * factor


def translation(vector: Straight) -> Map:
    return lambda z: z + vector.b - vector.a


def inverse_point(z: complex, circle: Circle) -> complex:
    return circle.centre + unit(z - circle.centre) * circle.radius**2 / abs(z - circle.centre)


def image(shape: Movable, move: Map) -> Movable:
    """The shape under a similarity."""
    match shape:
        case Straight():
            return replace(shape, a=move(shape.a), b=move(shape.b))
        case Circle(kind="circle"):
            return Circle(move(shape.centre), abs(move(shape.at(0)) - move(shape.centre)))
        case Circle():
            return replace(arc_through(*(move(shape.at(t)) for t in (0, 0.5, 1))), kind=shape.kind)
        case Polygon():
            return Polygon(tuple(map(move, shape.corners)))
        case Conic():
            origin = move(0j)
            east, north = move(1 + 0j) - origin, move(1j) - origin
            unit(east)

            def back(z: complex) -> complex:
                return complex(cross(z - origin, north), cross(east, z - origin)) / cross(
                    east, north
                )

            return fitted(lambda z: shape.value(back(z)))
    return move(shape)
