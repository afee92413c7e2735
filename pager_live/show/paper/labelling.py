"""Where each label goes on the paper: near its object, and clear of all ink."""

import cmath
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from pager_live.agent.ink import lettered
from pager_live.geogebra.scene import Item
from pager_live.geometry.shapes import Box, Caption, Circle, Straight, unit
from pager_live.plan.marks.numerals import decimal
from pager_live.screen.view import View
from pager_live.show.paper.model import Dot, Ink, Label, Path, Rgb
from pager_live.show.paper.objects import POINTS_PER_PIXEL, SQUARE, is_right
from pager_live.show.paper.outlines import line_through

WAYS = [cmath.rect(1, k * math.tau / 24) for k in range(24)]
ROOM = 4.0
"""Points of white around a label that are worth having."""


@dataclass(frozen=True)
class Wish:
    label: Label
    places: Sequence[tuple[float, complex]]
    """Where its middle could go, and how unnatural each place is."""


def wish_of(
    item: Item, ink: Sequence[Ink], arc: Circle | None, view: View, colour: Rgb
) -> Wish | None:
    label, shape, middle = _label(item, arc, colour), item.shape, view.canvas.centre

    def off(at: complex, way: complex, gap: float) -> complex:
        """So that the label's box is this far from `at`."""
        half = label.box.size / 2
        corner = complex(
            min(max(way.real * 2 * half.real, -half.real), half.real),
            min(max(way.imag * 2 * half.imag, -half.imag), half.imag),
        )
        return at + way * gap + corner

    if isinstance(shape, Caption):
        at = view.pixel(shape.at) + (0 if item.parents else label.box.high.conjugate())
        places = [(gap / 20, off(at, way, gap)) for gap in (3.5, 8, 16, 28) for way in WAYS]
        return Wish(label, [(0, at), *places])
    if not item.labelled or not ink:
        return None
    if isinstance(ink[0], Dot):
        at = ink[0].at
        out = (at - middle) / (abs(at - middle) or 1)
        costs = {3.5: 0.0, 6: 0.35, 10: 1.0}
        places = [
            (cost + 0.12 * abs(way - out), off(at, way, gap))
            for gap, cost in costs.items()
            for way in WAYS
        ]
    elif arc:
        vertex = view.pixel(arc.centre)
        radius = 1.4 * SQUARE if is_right(arc) else item.arc_radius * POINTS_PER_PIXEL
        turns = {0.5: 0.0, 0.3: 0.3, 0.7: 0.3, -0.6: 2.0, 1.6: 2.0}
        places = [
            (cost + more / 25, off(vertex, unit(view.pixel(arc.at(turn)) - vertex), radius + more))
            for turn, cost in turns.items()
            for more in (2.5, 5, 9, 14, 21, 30)
        ]
    else:
        is_side = isinstance(shape, Straight) and shape.kind == "segment"
        lines = (line_through(p.points) for p in ink if isinstance(p, Path))
        stroke = max(lines, key=lambda line: line.length)
        shares = (0.5, 0.43, 0.57, 0.35, 0.65, 0.25, 0.75) if is_side else (0.12, 0.88, 0.2, 0.8)
        places = []
        for rank, share in enumerate([*shares, 0.05, 0.95, 0.38, 0.62]):
            a, b = (_along(stroke, share + by) for by in (-0.002, 0.002))
            for way in (1j * (b - a) / (abs(b - a) or 1) * sense for sense in (1, -1)):
                inwards = abs(a + way - middle) < abs(a - middle)
                places += [
                    (rank / 9 + 0.3 * inwards + gap / 12, off(a, way, gap)) for gap in (4, 7)
                ]
    return Wish(label, places)


def _label(item: Item, arc: Circle | None, colour: Rgb) -> Label:
    if isinstance(item.shape, Caption):
        return Label(item.shape.text, 0, colour)
    if arc and item.shows_value:
        return Label(f"{decimal(math.degrees(arc.sweep))}°", 0, colour)
    if (text := lettered(item)) != item.label:
        return Label(text, 0, colour)
    stem, _, index = re.sub("[{}']", "", text).partition("_")
    return Label(stem + "′" * text.count("'"), 0, colour, True, index)


def _along(line: shapely.LineString, share: float) -> complex:
    point = line.interpolate(share, normalized=True)
    return complex(point.x, point.y)


def _rectangle(box: Box) -> shapely.Polygon:
    return shapely.box(box.low.real, box.low.imag, box.high.real, box.high.imag)


def placed(wishes: Sequence[Wish], ink: Sequence[Ink]) -> list[Label]:
    """Each takes its best place in turn, and then once more with all the others in theirs."""
    paths = [p for p in ink if isinstance(p, Path) and p.pen and p.pen.width > 0.4]
    strokes = [line_through(path.points) for path in paths]
    solid = [_rectangle(Box(p.at, p.at).grown(p.radius)) for p in ink if isinstance(p, Dot)]
    solid += [_rectangle(p.box) for p in ink if isinstance(p, Label)]
    options = [[replace(wish.label, at=at) for _, at in wish.places] for wish in wishes]
    boxes = [np.array([_rectangle(label.box) for label in labels]) for labels in options]
    costs = [
        np.array([cost for cost, _ in wish.places])
        + 2.5 * _crowding(own, strokes)
        + 5 * _crowding(own, solid)
        for wish, own in zip(wishes, boxes, strict=True)
    ]
    chosen: dict[int, int] = {}
    for k in 2 * list(range(len(wishes))):
        others = [boxes[other][place] for other, place in chosen.items() if other != k]
        chosen[k] = int(np.argmin(costs[k] + 6 * _crowding(boxes[k], others)))
    return [options[k][place] for k, place in chosen.items()]


def _crowding(boxes: np.ndarray, ink: Sequence[shapely.Geometry]) -> np.ndarray:
    """For each box: 1 for all that touches it, and less for what is only close."""
    cost = np.zeros(len(boxes))
    tree = shapely.STRtree(ink)
    own, near = tree.query(boxes, "dwithin", ROOM)
    np.add.at(cost, own, (1 - shapely.distance(boxes[own], tree.geometries[near]) / ROOM) ** 3)
    return cost
