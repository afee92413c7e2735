"""Which points lie on which curves, and how to cross two curves so that the crossing stays put."""

from pager_live.geometry.shapes import Circle, Straight
from pager_live.plan.compass.sheet import Sheet, far_from

Station = str | complex
"""A point of a curve: one that exists, or the place for a new one."""
BETWEEN_POINTS = ("line", "segment", "ray", "vector")


def lies_on(sheet: Sheet, point: str, curve: str) -> bool:
    """On the whole line or circle, in every pose."""
    return all(
        isinstance(z, complex)
        and isinstance(shape, Straight | Circle)
        and abs(shape.level(z)) < sheet.close
        for z, shape in zip(sheet.poses[point], sheet.poses[curve], strict=True)
    )


def points_on(sheet: Sheet, curve: str) -> list[str]:
    return [name for name in sheet.usable(complex) if lies_on(sheet, name, curve)]


def defines(sheet: Sheet, point: str, curve: str) -> bool:
    """Whether GeoGebra knows that the point is on the curve."""
    own, made = sheet.drawn[point], sheet.drawn[curve]
    if own.op in ("point_on", "intersect") and curve in own.inputs:
        return True
    if made.op in BETWEEN_POINTS:
        return point in made.inputs
    return made.op == "circle" and point == made.inputs[1]


def line_from(sheet: Sheet, point: str, other: str) -> str:
    return sheet.draw("line", point, other, suits=lambda line: defines(sheet, point, line))


def circle_from(sheet: Sheet, point: str, centre: str) -> str:
    return sheet.draw("circle", centre, point, suits=lambda circle: defines(sheet, point, circle))


def again(sheet: Sheet, point: str, first: str, second: str) -> str:
    """Where two curves through a point meet again.

    GeoGebra lets this crossing jump onto the point unless the point defines both curves.
    """
    assert defines(sheet, point, first) and defines(sheet, point, second)
    return sheet.meet(first, second, far_from(sheet.point(point)))


def circles_again(sheet: Sheet, point: str, first: str, second: str) -> str:
    """Where the circles through a point about two centres meet again."""
    return again(sheet, point, circle_from(sheet, point, first), circle_from(sheet, point, second))


def join(sheet: Sheet, a: str, b: str) -> str:
    """A stroke that covers the stretch from a to b wherever they are dragged."""
    return sheet.known("segment", a, b) or sheet.known("line", a, b) or sheet.draw("segment", a, b)


def station(sheet: Sheet, curve: str, choice: Station) -> str:
    return choice if isinstance(choice, str) else sheet.handle(choice, curve)


def two_points(sheet: Sheet, straight: str) -> tuple[str, str]:
    made = sheet.drawn[straight]
    if made.op in BETWEEN_POINTS:
        return made.inputs[0], made.inputs[1]
    shape = sheet.straight(straight)
    low, high = shape.span
    middle = shape.nearest(sheet.frame.centre) if high > sheet.size else (shape.a + shape.b) / 2
    step = shape.direction * min(sheet.size, high - low) / 5
    first = middle + step if middle == shape.a and not low else middle - step

    def pair(shift: float) -> tuple[str, str]:
        start = first + shift * step
        return sheet.handle(start, straight), sheet.handle(start + 2 * step, straight)

    return sheet.best(pair, (0, 0.3, -0.3))


def whole_line(sheet: Sheet, straight: str) -> str:
    if sheet.straight(straight).kind == "line":
        return straight
    return sheet.draw("line", *two_points(sheet, straight))


def stations(sheet: Sheet, line: str, point: str, count: int = 3) -> list[Station]:
    """Places on a line from which a point is seen at a slant: a few that exist, then new ones."""
    shape, z = sheet.straight(line), sheet.point(point)
    foot = shape.foot(z)
    wanted = max(0.8 * abs(z - foot), sheet.size / 6)
    offsets = {name: abs(sheet.point(name) - foot) for name in points_on(sheet, line)}
    apart = [name for name, offset in offsets.items() if offset > sheet.close]
    apart.sort(key=lambda name: max(offsets[name] / wanted, wanted / offsets[name]))
    return [*apart[:count], *(foot + shape.direction * wanted * k for k in (-1, 0.75, -0.55))]


def openings(sheet: Sheet, start: str, end: str, *shares: float) -> list[Station]:
    """The end of a stretch, and places along it: radii for a circle about its start."""
    a, b = sheet.point(start), sheet.point(end)
    return [end, *(a + (b - a) * share for share in shares)]


def opening(sheet: Sheet, start: str, end: str, choice: Station) -> str:
    """A point on a segment keeps its share of it when the ends are dragged."""
    if isinstance(choice, str):
        return choice
    return sheet.handle(choice, sheet.draw("segment", start, end))


def places_on(sheet: Sheet, curve: str) -> list[Station]:
    """Points of a line or circle where any will do."""
    shape = sheet.shape(curve)
    if isinstance(shape, Circle):
        new = [shape.at(share) for share in (0.08, 0.4, 0.72)]
    else:
        straight = sheet.straight(curve)
        step = straight.direction * sheet.size / 7
        new = [straight.nearest(sheet.frame.centre + k * step) for k in (-1, 1)]
    return [*points_on(sheet, curve)[:2], *new]
