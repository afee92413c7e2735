"""Curves as polylines on the paper, cut off at the edge of the view."""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, pairwise

import shapely

from pager_live.geometry.shapes import Circle, Conic, Curve, Graph, Polygon, Straight
from pager_live.screen.view import View

SAMPLES = 96
DEPTH = 12
FLATNESS = 0.03
"""Points by which a chord may stray from its curve."""
NOWHERE = complex(math.nan, math.nan)
Polyline = tuple[complex, ...]


def line_through(points: Iterable[complex]) -> shapely.LineString:
    return shapely.LineString([(z.real, z.imag) for z in points])


def outline(curve: Curve, view: View) -> list[Polyline]:
    low, high = view.canvas.low, view.canvas.high
    found = []
    for run in _runs(curve, view):
        kept = shapely.clip_by_rect(line_through(run), low.real, low.imag, high.real, high.imag)
        found += [tuple(complex(*xy) for xy in part.coords) for part in shapely.get_parts(kept)]
    return [points for points in found if points]


def inside(region: Polygon | Circle | Conic, view: View) -> list[Polyline]:
    """The rims of what is in view of a region. An open curve has none."""
    low, high = view.canvas.low, view.canvas.high
    rim = [z for run in _runs(region, view) for z in run]
    if isinstance(region, Circle) and region.kind == "sector":
        rim.append(view.pixel(region.centre))
    if len(rim) < 3 or (isinstance(region, Conic) and region.xy**2 >= 4 * region.xx * region.yy):
        return []
    whole = shapely.make_valid(shapely.Polygon([(z.real, z.imag) for z in rim]))
    kept = shapely.get_parts(whole & shapely.box(low.real, low.imag, high.real, high.imag))
    return [tuple(complex(*xy) for xy in part.exterior.coords) for part in kept if part.area]


def _runs(curve: Curve, view: View) -> list[Polyline]:
    shown = view.shown
    match curve:
        case Straight():
            reach, (low, high) = abs(shown.centre - curve.a) + abs(shown.size), curve.span
            ends = (curve.a + curve.direction * t for t in (max(low, -reach), min(high, reach)))
            return [tuple(map(view.pixel, ends))]
        case Polygon():
            return [tuple(map(view.pixel, (*curve.corners, curve.corners[0])))]
        case Circle():
            return _sampled(curve.at, view)
        case Graph():
            return _sampled(lambda share: _above(curve, shown.low + share * shown.size), view)
    on_it = curve.trace(shown, 32)
    return _sampled(lambda share: _other_end(curve, on_it[0], share), view) if on_it else []


def _above(graph: Graph, z: complex) -> complex:
    return complex(z.real, graph.height(z.real))


def _other_end(conic: Conic, start: complex, share: float) -> complex:
    """The chords from one point reach every other, as they turn from its tangent through 180°."""
    way = cmath.rect(1, cmath.phase(conic.gradient(start) * 1j) + share * math.pi)
    u, v, slope = way.real, way.imag, conic.gradient(start)
    bend = conic.xx * u * u + conic.xy * u * v + conic.yy * v * v
    return start - way * (slope.real * u + slope.imag * v) / bend if bend else NOWHERE


def _sampled(curve: Callable[[float], complex], view: View) -> list[Polyline]:
    """A curve over [0, 1], broken where it has a gap or a pole."""
    near = view.canvas.grown(abs(view.canvas.size))

    def between(t0: float, a: complex, t1: float, b: complex, depth: int) -> Iterator[complex]:
        middle = view.pixel(curve(t := (t0 + t1) / 2))
        far = not any(z in near for z in (a, middle, b))
        if abs(middle - (a + b) / 2) < FLATNESS:
            yield b
        elif depth == DEPTH or (far and depth > 3):
            yield from (b,) if abs(a - b) < 3 else (NOWHERE, b)
        else:
            yield from between(t0, a, t, middle, depth + 1)
            yield from between(t, middle, t1, b, depth + 1)

    samples = [(k / SAMPLES, view.pixel(curve(k / SAMPLES))) for k in range(SAMPLES + 1)]
    points = [samples[0][1], *(z for a, b in pairwise(samples) for z in between(*a, *b, 0))]
    runs = [tuple(run) for finite, run in groupby(points, cmath.isfinite) if finite]
    return [run for run in runs if len(run) > 1]
