"""The ink of one GeoGebra object: its stroke, its shading and its marks."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from pager_live.agent.marking import ARROWS, TICKED_ARC
from pager_live.geogebra.scene import Item
from pager_live.geometry.shapes import CURVES, Circle, Conic, Polygon, Straight, unit
from pager_live.screen.view import View
from pager_live.show.paper.model import BLACK, CM, Dot, Ink, Path, Pen
from pager_live.show.paper.outlines import Polyline, inside, outline

POINTS_PER_PIXEL = 0.42
"""How the radius of an angle's arc is carried over from the screen."""
SQUARE, TICK, GAP = 6.5, 3.2, 2.4
LEAST_SHADE = 0.1
"""GeoGebra tints every polygon a little, which print does without."""
THIN, BOLD = 0.5, 1.4


def pen_of(item: Item, coloured: bool) -> Pen:
    """Without colour, what stood out by it is drawn bold."""
    pen = Pen(item.colour, dash="dotted" if item.dotted else "dashed" if item.dashed else "solid")
    if coloured:
        return pen
    return replace(pen, colour=BLACK, width=BOLD if len({*item.colour}) > 1 else pen.width)


def ink_of(item: Item, view: View, coloured: bool = True) -> Iterator[Ink]:
    shape, pen = item.shape, pen_of(item, coloured)
    if isinstance(shape, complex) and view.pixel(shape) in view.canvas:
        yield Dot(view.pixel(shape), pen.colour, item.label)
    if not isinstance(shape, CURVES):
        return
    pieces = outline(shape, view)
    whole = len(pieces) == 1 and all(z in view.canvas.grown(-0.01) for z in pieces[0])
    exact = _on_paper(shape, view) if whole and isinstance(shape, Circle) else None
    if isinstance(shape, Circle) and shape.kind == "sector" and whole:
        centre = view.pixel(shape.centre)
        pieces, exact = [(centre, *pieces[0], centre)], None
    if item.fill >= LEAST_SHADE and isinstance(shape, Polygon | Circle | Conic):
        opacity = item.fill if coloured else min(item.fill, 0.18)
        for points in pieces if whole else inside(shape, view):
            yield Path(points, None, pen.colour, opacity, exact)
    if not isinstance(shape, Polygon):  # its sides are objects of their own
        for points in pieces:
            cut = _on_paper(shape, view) if isinstance(shape, Circle) and not whole else None
            yield Path(points, pen, circle=_between(cut, points) if cut else exact)
    if isinstance(shape, Straight):
        yield from _side_marks(item, shape, view, replace(pen, dash="solid", width=0.7))


def _on_paper(circle: Circle, view: View) -> Circle | None:
    if not math.isclose(view.x_scale, view.y_scale):
        return None
    return replace(circle, centre=view.pixel(circle.centre), radius=circle.radius * view.x_scale)


def _between(circle: Circle, points: Polyline) -> Circle | None:
    """The arc that is left of a circle at the edge of the view. TeX cannot hold a huge radius."""
    ways = [(z - circle.centre).conjugate() for z in points]
    sweep = sum(cmath.phase(b / a) for a, b in pairwise(ways))
    if circle.radius > 30 * CM or not 0 < sweep < 0.99 * math.tau:
        return None
    return Circle(circle.centre, circle.radius, "arc", cmath.phase(ways[0]), sweep)


def _side_marks(item: Item, side: Straight, view: View, pen: Pen) -> Iterator[Path]:
    a, b = view.pixel(side.a), view.pixel(side.b)
    way = (b - a) / abs(b - a)

    def head(tip: complex, length: float) -> Path:
        back = cmath.rect(length, 0.45)
        return Path((tip - way * back, tip, tip - way * back.conjugate()), pen)

    if side.kind == "vector":
        yield head(b, 7)
    elif item.decoration > ARROWS:
        yield from (head((a + b) / 2 + way * (2 * at + 2), 5) for at in _row(item, ARROWS))
    else:
        yield from (_tick((a + b) / 2 + way * at, way * 1j, pen) for at in _row(item, 0))


def is_right(arc: Circle) -> bool:
    return math.isclose(arc.sweep, math.pi / 2, abs_tol=1e-6)


def angle_ink(item: Item, arc: Circle, view: View, coloured: bool = True) -> Iterator[Path]:
    """`arc` is in the plane, and only its centre and directions count."""
    pen = replace(pen_of(item, coloured), width=THIN)
    vertex = view.pixel(arc.centre)
    radius = item.arc_radius * POINTS_PER_PIXEL

    def way(share: float) -> complex:
        return unit(view.pixel(arc.at(share)) - vertex)

    square, corner = is_right(arc), (way(0), way(0) + way(1), way(1))
    rim = [SQUARE * z for z in corner] if square else [radius * way(k / 24) for k in range(25)]
    points = tuple(vertex + z for z in rim)
    if item.fill >= 2 * LEAST_SHADE:
        yield Path((vertex, *points), None, pen.colour, item.fill)
    yield Path(points, pen)
    if not square and item.decoration < TICKED_ARC:  # GeoGebra's double and triple arcs
        for more in range(1, item.decoration + 1):
            yield Path(tuple(vertex + z * (1 + more * GAP / radius) for z in rim), pen)
    elif not square:
        for at in _row(item, TICKED_ARC - 1):
            out = way(0.5 + at / radius / arc.sweep)
            yield _tick(vertex + radius * out, 0.8 * out, pen)


def _row(item: Item, before: int) -> list[float]:
    """The offsets of an object's ticks or arrowheads from its middle."""
    count = min(item.decoration - before, 3)
    return [GAP * (k - (count - 1) / 2) for k in range(count)]


def _tick(at: complex, across: complex, pen: Pen) -> Path:
    return Path((at - TICK * across, at + TICK * across), pen)
