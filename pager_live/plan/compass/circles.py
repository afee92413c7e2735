"""The constructions of Euclid's third book: centres and tangents; and inversion."""

from itertools import combinations

from pager_live.geometry.shapes import Straight, dot
from pager_live.plan.builder import ABOUT_CENTRE
from pager_live.plan.compass.elements import (
    circle_of,
    foot,
    midpoint,
    opposite,
    perpendicular,
    perpendicular_bisector,
)
from pager_live.plan.compass.incidence import (
    Station,
    again,
    circle_from,
    circles_again,
    lies_on,
    line_from,
    places_on,
    points_on,
    station,
    two_points,
)
from pager_live.plan.compass.sheet import Sheet, near


def circumcentre(sheet: Sheet, a: str, b: str, c: str) -> str:
    """IV.5."""

    def crossing(corners: tuple[str, str, str]) -> str:
        first, *others = corners
        one, two = (perpendicular_bisector(sheet, first, other) for other in others)
        return sheet.meet(one, two)

    return sheet.best(crossing, [(a, b, c), (b, c, a), (c, a, b)])


def centre(sheet: Sheet, circle: str) -> str:
    """III.1: the bisectors of two chords pass through it."""
    made = sheet.drawn[circle]
    if made.op in (*ABOUT_CENTRE, "compass", "circle_of_radius"):
        return made.inputs[0]
    if known := sheet.known("centre", circle):
        return known

    def from_chords(three: tuple[Station, ...]) -> str:
        return circumcentre(sheet, *(station(sheet, circle, place) for place in three))

    shape = sheet.round(circle)
    shares = (0.1, 0.3, 0.5) if shape.kind == "circle" else (0.1, 0.5, 0.9)
    places: list[Station] = [*points_on(sheet, circle)[:1], *map(shape.at, shares)]
    return sheet.best(from_chords, combinations(places, 3))


def rim(sheet: Sheet, circle: str) -> str:
    if sheet.drawn[circle].op in ABOUT_CENTRE:
        return sheet.drawn[circle].inputs[1]
    return sheet.best(lambda place: station(sheet, circle, place), places_on(sheet, circle))


def radius(sheet: Sheet, circle: str) -> tuple[str, str]:
    made = sheet.drawn[circle]
    if made.op == "compass":
        return made.inputs[1], made.inputs[2]
    return centre(sheet, circle), rim(sheet, circle)


def whole_circle(sheet: Sheet, arc: str) -> str:
    if sheet.round(arc).kind == "circle":
        return arc
    return sheet.draw("circle", centre(sheet, arc), rim(sheet, arc))


def on_diameter(sheet: Sheet, a: str, b: str) -> str:
    return sheet.draw("circle", midpoint(sheet, a, b), a)


def tangent(sheet: Sheet, point: str, circle: str, wanted: Straight) -> str:
    """III.16 at a point of the circle; from outside, by the circle of Thales."""
    middle = centre(sheet, circle)
    if lies_on(sheet, point, circle):
        return perpendicular(sheet, point, sheet.draw("line", middle, point))
    thales = on_diameter(sheet, middle, point)
    touch = sheet.meet(thales, whole_circle(sheet, circle), near(wanted.foot(sheet.point(middle))))
    return sheet.draw("line", point, touch)


def common_tangent(sheet: Sheet, first: str, second: str, wanted: Straight) -> str:
    """By the right triangle on the line of centres with the radii's sum or difference as a leg.

    That leg is laid off on the line of centres, where it may pass through zero: the usual circle
    with it as radius would lose its sign when one circle outgrows the other.
    """
    o, p = centre(sheet, first), centre(sheet, second)
    here, there = sheet.point(o), sheet.point(p)
    axis, edge = sheet.draw("line", o, p), sheet.meet(sheet.draw("ray", o, p), first)
    outwards = (wanted.foot(here) - here) / sheet.round(first).radius
    if abs(dot(outwards * 1j, there - here)) < sheet.close:  # the circles touch
        return perpendicular(sheet, sheet.meet(axis, first, near(wanted.foot(here))), axis)
    leg = here + sheet.straight(sheet.draw("ray", o, p)).direction * dot(outwards, there - here)
    end = sheet.meet(axis, circle_of(sheet, edge, *radius(sheet, second)), near(leg))
    corner = sheet.meet(
        perpendicular(sheet, end, axis), sheet.draw("circle", o, p), near(here + outwards)
    )
    spoke = sheet.draw("ray", o, corner)
    return perpendicular(sheet, sheet.meet(spoke, first), spoke)


def inverse(sheet: Sheet, point: str, circle: str) -> str:
    """From the two ends of the diameter across it, which serves inside and outside alike."""
    if lies_on(sheet, point, circle):
        return point
    middle = centre(sheet, circle)
    axis = sheet.draw("line", middle, point)
    across = perpendicular(sheet, middle, axis)

    def seen_from(side: int) -> str:
        way = sheet.point(middle) + side * sheet.straight(across).direction
        pole = sheet.meet(across, circle, near(way))
        chord = again(sheet, pole, line_from(sheet, pole, point), circle_from(sheet, pole, middle))
        return sheet.meet(sheet.draw("line", opposite(sheet, pole, middle), chord), axis)

    return sheet.best(seen_from, (1, -1))


def contact(sheet: Sheet, curve: str, circle: str, wanted: complex) -> str:
    """Where a line or a circle touches a circle, as a steep crossing."""
    middle = centre(sheet, circle)
    if isinstance(sheet.shape(curve), Straight):
        return foot(sheet, middle, curve)
    return sheet.meet(sheet.draw("line", centre(sheet, curve), middle), circle, near(wanted))


def second_crossing(sheet: Sheet, point: str, curve: str, circle: str) -> str:
    """Where a line or a circle meets a circle again, for a point that is on both by theorem."""
    middle = centre(sheet, circle)
    if not isinstance(sheet.shape(curve), Straight):
        return circles_again(sheet, point, centre(sheet, curve), middle)
    z = sheet.point(point)
    other = max(two_points(sheet, curve), key=lambda name: abs(sheet.point(name) - z))
    return again(sheet, point, line_from(sheet, point, other), circle_from(sheet, point, middle))
