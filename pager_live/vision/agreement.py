"""A drawing held against the picture's ink, both ways. The traced strokes play no part."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from pager_live.geometry.shapes import CURVES, Box, Circle, Polygon, Shape, Straight, gap, radii
from pager_live.vision import curves, raster
from pager_live.vision.curves import Stroke
from pager_live.vision.dots import find_dots
from pager_live.vision.ink import Ink
from pager_live.vision.leftovers import Leftovers
from pager_live.vision.raster import Blot, Places
from pager_live.vision.tracing import Tracing


@dataclass(frozen=True)
class Agreement:
    on_ink: float
    """The share of the drawing that lies on the picture's ink."""
    drawn: float
    """The share of the picture's strokes, marks aside, that the drawing covers."""
    faults: tuple[str, ...]

    @property
    def agrees(self) -> bool:
        return not self.faults

    @property
    def says(self) -> str:
        shares = (
            f"{math.floor(100 * self.on_ink)}% of the drawing lies on the picture's ink, and "
            f"{math.floor(100 * self.drawn)}% of the picture's strokes are drawn"
        )
        more = [f"and {len(self.faults) - 3} more"] * (len(self.faults) > 3)
        return "; ".join([shares, *self.faults[:3], *more])


def compare(tracing: Tracing, shapes: Iterable[Shape]) -> Agreement:
    """`shapes` are the visible ones, in the plane."""
    ink, shapes = tracing.ink, list(shapes)
    strokes = [stroke for shape in shapes for stroke in _strokes(tracing, shape)]
    if not strokes:
        return Agreement(0, 0, ("nothing is drawn",))
    astray = [part for stroke in strokes for part in _astray(ink, stroke)]
    middles = raster.places(ink.middles)
    covered = np.any(
        [curves.gaps(s, middles) <= _reach(ink) + curves.slack(s) + 1 for s in strokes], axis=0
    )
    points = [tracing.in_ink(shape) for shape in shapes if isinstance(shape, complex)]
    ends = (end for stroke in strokes for end in curves.ends(stroke))
    corners = [*{complex(round(z.real, 3), round(z.imag, 3)) for z in (*points, *ends)}]
    undrawn = list(Leftovers(ink, strokes, corners, _reach(ink) + 1).undrawn(middles[~covered]))
    faults = [f"the drawing has a stroke {_where(ink, p)} that the picture lacks" for p in astray]
    faults += [f"the picture has a stroke {_where(ink, p)} that is not drawn" for p in undrawn]
    faults += _point_faults(tracing, strokes, points)
    on_ink = 1 - sum(map(len, astray)) / sum(len(curves.along(stroke)) for stroke in strokes)
    drawn = covered.sum() / max(1, covered.sum() + sum(map(len, undrawn)))
    return Agreement(on_ink, float(drawn), tuple(faults))


def _point_faults(tracing: Tracing, strokes: list[Stroke], points: list[complex]) -> Iterator[str]:
    ink = tracing.ink
    centres = [stroke.centre for stroke in strokes if isinstance(stroke, Circle)]
    for z in points:
        gaps = [raster.at(ink.distance, np.array([z]))[0], *(abs(z - c) for c in centres)]
        if min(gaps) > ink.dash_gap:
            yield f"the drawing has a point at {_pixel(ink, z)} that the picture lacks"
    for dot in find_dots(ink, strokes):
        if all(abs(z - dot.at) > dot.radius + 2 * _reach(ink) for z in points):
            yield f"the picture has a dot at {_pixel(ink, dot.at)} that is not drawn"
    for name, at, height in tracing.strays:
        is_beside = any(gap(at, stroke) < 1.2 * height for stroke in strokes)
        if is_beside and all(abs(z - at) > 2.5 * height for z in points):
            yield f"the picture has the letter {name} at {_pixel(ink, at)}, where no point is drawn"


def _strokes(tracing: Tracing, shape: Shape) -> Iterator[Stroke]:
    """In the ink's pixels. A line or a ray is cut off a little beyond the picture."""
    if isinstance(shape, Polygon):
        for side in shape.sides:
            yield from _strokes(tracing, side)
    elif isinstance(shape, Straight):
        far = abs(shape.a) + math.hypot(*tracing.ink.figure.shape) / tracing.unit
        a, b = (shape.a + shape.direction * min(max(t, -far), far) for t in shape.span)
        yield Straight(tracing.in_ink(a), tracing.in_ink(b), "segment")
    elif isinstance(shape, Circle):
        centre, start = tracing.in_ink(shape.centre), -shape.start - shape.sweep
        yield Circle(centre, shape.radius * tracing.unit, shape.kind, start, shape.sweep)
        for radius in radii(shape):
            yield Straight(centre, tracing.in_ink(radius.b), "segment")
    elif isinstance(shape, CURVES):
        for z in map(tracing.in_ink, shape.trace(Box(0j, 0j).grown(8), 2000)):
            yield Straight(z, z + 1, "segment")


def _reach(ink: Ink) -> float:
    """How far a drawn stroke may be from the middle of a printed one."""
    return max(1.3 * ink.pen, 0.008 * ink.size)


def _astray(ink: Ink, stroke: Stroke) -> Iterator[Places]:
    """The stretches that are off the ink for longer than the gap between two dashes."""
    spots = curves.along(stroke)
    off = raster.at(ink.distance, spots) > _reach(ink) + curves.slack(stroke) - ink.pen / 2
    if off.mean() > 0.4:
        yield spots[off]
    else:
        yield from (spots[a:b] for a, b in curves.runs(off) if b - a > ink.dash_gap)


def _where(ink: Ink, part: Places) -> str:
    first, last = Blot(part).ends
    return f"from {_pixel(ink, first)} to {_pixel(ink, last)}"


def _pixel(ink: Ink, z: complex) -> str:
    z = ink.scan.original(z)
    return f"pixel ({z.real:.0f}, {z.imag:.0f})"
