"""Turning a point about a centre through a fixed angle: any multiple of 3°, and its halves."""

import math
from fractions import Fraction
from functools import cache

from pager_live.geometry.maps import rotation
from pager_live.plan.compass import limits
from pager_live.plan.compass.elements import (
    apex,
    circle_of,
    lay_off,
    midpoint,
    opposite,
    perpendicular_bisector,
)
from pager_live.plan.compass.incidence import Station, circles_again, opening, openings
from pager_live.plan.compass.sheet import Sheet, near

STEPS = {60: 3, 180: 3, 120: 5, 90: 8, 72: 18, 144: 20}
"""The angles with a construction of their own, and about how many steps it takes."""
HALVING = 6


def turned(sheet: Sheet, point: str, centre: str, degrees: Fraction) -> str:
    """Anticlockwise. Raises a Refusal for an angle that is not constructed."""
    limits.check_division((degrees / 360).denominator, f"an angle of {abs(float(degrees)):g}°")
    degrees = (degrees + 180) % 360 - 180
    if not degrees or sheet.coincide(point, centre):
        return point
    part = _routes()[int(degrees) % 360] if degrees % 3 == 0 else None
    if part is None:
        double = turned(sheet, point, centre, 2 * degrees)
        return halfway(sheet, point, centre, double, float(degrees))
    return turned(sheet, _plain_turn(sheet, point, centre, part), centre, degrees - part)


def image(sheet: Sheet, point: str, centre: str, degrees: float) -> complex:
    return rotation(sheet.point(centre), degrees)(sheet.point(point))


def halfway(sheet: Sheet, start: str, centre: str, end: str, degrees: float) -> str:
    """III.30: the middle of an arc, which is so many degrees on from its start."""
    bisector = perpendicular_bisector(sheet, start, end)
    circle = sheet.draw("circle", centre, start)
    return sheet.meet(bisector, circle, near(image(sheet, start, centre, degrees)))


def stepped(sheet: Sheet, before: str, last: str, centre: str) -> str:
    """The next point when a chord is stepped off round a circle."""
    if sheet.known("reflect_in_point", last, centre) == before:
        return before
    return circles_again(sheet, before, centre, last)


def _plain_turn(sheet: Sheet, point: str, centre: str, degrees: int) -> str:
    side = 1 if degrees > 0 else -1
    match abs(degrees):
        case 60:
            return apex(sheet, centre, point, side)
        case 90:
            return quarter_turn(sheet, point, centre, side)
        case 72:
            return _fifth_turn(sheet, point, centre, side)
        case 180:
            return opposite(sheet, point, centre)
    return stepped(sheet, point, _plain_turn(sheet, point, centre, degrees // 2), centre)


def quarter_turn(sheet: Sheet, point: str, centre: str, side: int) -> str:
    """I.11, with a ray for the perpendicular, so that the turn keeps its sense when dragged."""

    def upright(choice: Station) -> str:
        a = opening(sheet, centre, point, choice)
        top = apex(sheet, opposite(sheet, a, centre), a, side)
        return lay_off(sheet, centre, top, centre, point)

    return sheet.best(upright, openings(sheet, centre, point, 0.4, 0.3))


def golden(sheet: Sheet, a: str, b: str, side: int) -> str:
    """II.11: the point G beyond B for which AG is to AB as AB is to BG."""
    corner = quarter_turn(sheet, a, b, -side)
    middle = midpoint(sheet, a, b)
    return lay_off(sheet, middle, b, middle, corner)


def _fifth_turn(sheet: Sheet, point: str, centre: str, side: int) -> str:
    """Ptolemy: the sides of the pentagon, hexagon and decagon make a right triangle."""
    cut = golden(sheet, point, centre, -side)
    chord = circle_of(sheet, point, quarter_turn(sheet, point, centre, side), cut)
    circle = sheet.draw("circle", centre, point)
    return sheet.meet(circle, chord, near(image(sheet, point, centre, 72 * side)))


@cache
def _routes() -> dict[int, int | None]:
    """For each multiple of 3°, the first turn on the shortest way to it, or None to halve."""
    steps = dict.fromkeys(range(3, 360, 3), math.inf) | {0: 0}
    routes: dict[int, int | None] = {}
    moves = [(side * size, cost) for size, cost in STEPS.items() for side in (1, -1)]
    settled = False
    while not settled:
        settled = True
        for angle in range(3, 360, 3):
            ways: list[tuple[float, int | None]] = [
                (cost + steps[(angle - move) % 360], move) for move, cost in moves
            ]
            if angle != 180:
                ways.append((HALVING + steps[2 * angle % 360], None))
            cost, route = min(ways, key=lambda way: way[0])
            if cost < steps[angle]:
                steps[angle], routes[angle], settled = cost, route, False
    return routes
