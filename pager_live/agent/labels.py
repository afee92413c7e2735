"""Moving points' labels off the strokes and off each other."""

import cmath
import math
from collections.abc import Iterator

from pager_live.agent.board import Board
from pager_live.executors.aiming import Sight, box_gap
from pager_live.geometry.shapes import CURVES, AngleMark, Box, Polygon, gap, unit
from pager_live.screen.actions import Drag, pixel

GRIP = 10 - 17j
"""From a point to a spot of its label that is out of the point's own reach."""


def label_moves(board: Board, axes: bool) -> Iterator[Drag]:
    view = board.state.view
    sight = Sight(board.scene, view, axes)
    boxes = dict(sight.boxes)
    curves = [s for s in sight.shapes.values() if isinstance(s, CURVES) and not isinstance(s, Polygon)]
    points = {n: view.pixel(z) for n, z in sight.shapes.items() if isinstance(z, complex)}
    for label, mark in sight.shapes.items():
        if isinstance(mark, AngleMark):
            inward = unit(mark.a - mark.vertex) + unit(mark.b - mark.vertex) or 1
            middle = view.pixel(mark.vertex) + 30 * (inward / abs(inward)).conjugate()
            boxes[label] = Box(middle - 18 - 16j, middle + 40 + 16j)
    middle = sum(points.values()) / (len(points) or 1)

    def cost(label: str, box: Box) -> float:
        reach, z = abs(box.size) / 2, view.point(box.centre)
        total = sum(max(0.0, 1 - gap(z, curve) * view.x_scale / reach) for curve in curves)
        total += sum(2 for name, at in points.items() if box_gap(at, box) < 4)
        total += sum(4 for name, other in boxes.items() if name != label and _overlap(box, other))
        rivals = (abs(at - box.centre) for name, at in points.items() if name != label)
        return total + (min(rivals, default=math.inf) < abs(points[label] - box.centre))

    for label in reversed([label for label in points if label in boxes]):
        box, at = boxes[label], points[label]
        half = box.size / 2
        spots = [at + cmath.rect(abs(half) + reach, k * math.tau / 16) for reach in (5, 11) for k in range(16)]

        def ranked(spot: complex, label: str = label, half: complex = half) -> float:
            taste = abs(spot - points[label]) / 100 - abs(spot - middle) / 400
            return cost(label, Box(spot - half, spot + half)) + taste

        best = min(spots, key=ranked)
        grip = sight.spot(at + GRIP, {label}, points_only=True)
        if cost(label, box) > cost(label, Box(best - half, best + half)) + 0.15 and not any(abs(points.get(n, 0) - grip.pixel) < 15 for n in grip.blockers):
            boxes[label] = Box(best - half, best + half)
            yield Drag(at=pixel(grip.pixel), to=pixel(grip.pixel + best - box.centre), target=f"label {label}")


def _overlap(first: Box, second: Box) -> bool:
    apart, reach = first.centre - second.centre, (first.size + second.size) / 2
    return abs(apart.real) < reach.real + 2 and abs(apart.imag) < reach.imag + 2
