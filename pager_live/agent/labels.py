"""Moving labels off the strokes and off each other."""

import cmath
import math
import re
from collections.abc import Iterator
from copy import copy
from functools import cached_property
from itertools import product
from typing import Self

from pager_live.agent.board import Board
from pager_live.agent.ink import arcs, between_arms, lettered
from pager_live.executors.aiming import POINT_REACH, Sight, box_gap
from pager_live.geometry.shapes import (
    CURVES,
    AngleMark,
    Box,
    Caption,
    Polygon,
    Shape,
    Straight,
    dot,
    gap,
    may_come_within,
    spaced,
    unit,
)
from pager_live.screen.actions import Drag, pixel

WORTH_A_DRAG = 0.2
ROOM_FOR_A_TEXT = 22
"""More than for a label, since a text has a white ground."""
BESIDE = 11
"""Pixels between a segment and its length, which leave room for ticks."""


class Labels:
    def __init__(self, board: Board, axes: bool) -> None:
        self.view = board.state.view
        self.shapes = Sight(board.scene, self.view, axes).shapes
        self.items = board.scene.items
        self.arcs = arcs(board.scene, self.view.x_scale)
        self.lengths = {
            label: shape
            for label, shape in self.shapes.items()
            if isinstance(shape, Straight) and shape.kind == "segment"
            if self.items[label].shows_value or self.items[label].caption
        }
        """The segments that are labelled with their length."""
        self.ticks = [
            self.view.pixel((shape.a + shape.b) / 2)
            for label, shape in self.shapes.items()
            if isinstance(shape, Straight) and label in self.items and self.items[label].decoration
        ]
        self.points = {
            n: self.view.pixel(z) for n, z in self.shapes.items() if isinstance(z, complex)
        }
        drawn = board.app.lettering(self.view)
        self.boxes: dict[str, Box] = {}
        for label, shape in self.shapes.items():
            if label not in board.scene.items or not board.scene.items[label].labelled:
                continue
            stem = re.sub("[_{}]", "", lettered(self.items[label]))
            own = [t for t in drawn if t.text.replace("\xa0", " ") == stem]
            if isinstance(shape, AngleMark):
                own = own or [t for t in drawn if t.text.endswith("°")]
            if label in self.lengths:
                shape = (self.lengths[label].a + self.lengths[label].b) / 2
            if own:
                nearest = min(own, key=lambda text: self._distance(shape, text.box.centre))
                drawn.remove(nearest)
                self.boxes[label] = nearest.box
        own_texts = {item.label for item in board.scene.items.values() if item.type == "text"}
        measured = not own_texts & board.foreign  # else a readout cannot be told from the scene's
        readouts = [text for text in drawn if " = " in text.text and measured]
        for index, text in enumerate(readouts):
            self.boxes[f"text {index}"] = text.box
            self.shapes[f"text {index}"] = Caption(text.text, self.view.point(text.box.centre))
        self.texts = [text.box for text in drawn if text not in readouts]
        theirs = board.foreign - board.now(board.earlier)
        for label in self.boxes.keys() & theirs:  # they stay where their owner put them
            self.texts.append(self.boxes.pop(label))

    def _distance(self, shape: Shape, at: complex) -> float:
        shape = shape.vertex if isinstance(shape, AngleMark) else shape
        if not isinstance(shape, (complex, *CURVES)):
            return math.inf
        return gap(self.view.point(at), shape) * self.view.x_scale

    def _others(self, label: str) -> list[Box]:
        return self.texts + [box for name, box in self.boxes.items() if name != label]

    def _around(self, label: str, boxes: list[Box]) -> Self:
        """With only what could bear on the cost of these places for a label."""
        span = Box.around([corner for box in boxes for corner in (box.low, box.high)])
        middle, reach, near = span.centre, abs(span.size) / 2, copy(self)
        own = self._distance(self.shapes[label], middle)
        far = (2 * reach + max(ROOM_FOR_A_TEXT, own if own < math.inf else 0)) / self.view.x_scale
        near.shapes = {
            name: shape
            for name, shape in self.shapes.items()
            if name == label
            or not isinstance(shape, (complex, *CURVES))
            or may_come_within(shape, self.view.point(middle), far)
        }
        near.points = {name: at for name, at in self.points.items() if name in near.shapes}
        near.boxes = {name: box for name, box in self.boxes.items() if _overlap(box, span)}
        return near

    @cached_property
    def _curves(self) -> list[Shape]:
        shapes = self.shapes.values()
        return [s for s in shapes if isinstance(s, CURVES) and not isinstance(s, Polygon)]

    def _cost(self, label: str, box: Box) -> float:
        half = max(box.size.real / 2 - 7, 0)
        probes = [box.centre + x for x in spaced(-half, half, 1 + round(half / 6))]
        room = ROOM_FOR_A_TEXT if isinstance(self.shapes[label], Caption) else 13
        clearances = (min(self._distance(curve, at) for at in probes) for curve in self._curves)
        cost = sum(max(0.0, 1 - clearance / room) for clearance in clearances)
        cost += sum(2 for at in [*self.points.values(), *self.ticks] if box_gap(at, box) < 5)
        cost += sum(
            any(box_gap(self.view.pixel(arc.at(share)), box) < 3 for share in spaced(0, 1, 9))
            for arc in self.arcs.values()
        )
        cost += sum(4 for other in self._others(label) if _overlap(box, other))
        cost += 9 * (box.low not in self.view.canvas or box.high not in self.view.canvas)
        shape = self.shapes[label]
        middle = self.view.point(box.centre)
        if isinstance(shape, AngleMark) and (arc := self.arcs.get(label)):
            cost += 0.6 * (not between_arms(middle, arc))
        cost += any(
            between_arms(middle, arc) and arc.level(middle) < 0 for arc in self.arcs.values()
        )
        rivals = [
            s
            for s in self.shapes.values()
            if s is not shape and isinstance(s, complex) == isinstance(shape, complex)
        ]
        nearest = min((self._distance(rival, box.centre) for rival in rivals), default=math.inf)
        return cost + 0.8 * (
            not isinstance(shape, AngleMark | Caption)
            and nearest < self._distance(shape, box.centre) - 0.5
        )

    def _places(self, label: str) -> list[complex]:
        """Where a label's middle could go, the most natural first."""
        shape, box = self.shapes[label], self.boxes[label]
        ways = [cmath.rect(1, k * math.tau / 16) for k in range(16)]
        if isinstance(shape, complex):
            outwards = self.points[label] - sum(self.points.values()) / len(self.points) or 1
            ways.sort(key=lambda way: abs(way - outwards / abs(outwards)))
            return [
                self.points[label] + way * (abs(box.size) / 2 + more)
                for more in (6, 12)
                for way in ways
            ]
        if isinstance(shape, AngleMark):
            inwards = unit(shape.a - shape.vertex) + unit(shape.b - shape.vertex) or 1j
            way = (inwards / abs(inwards)).conjugate()
            vertex, radius = self.view.pixel(shape.vertex), self.items[label].arc_radius
            aside = self.arcs[label].sweep / 4 if label in self.arcs else 0
            tries = [(0, 0), (0, aside), (0, -aside), *((more, 0) for more in (10, 20, 32, 46, 62))]
            turned = [(more, way * cmath.rect(1, by)) for more, by in [*tries, (0, 0.6), (0, -0.6)]]
            return [vertex + to * (radius + 8 + more + _reach(box, to)) for more, to in turned]
        if label in self.lengths:
            a, b = (self.view.pixel(z) for z in (self.lengths[label].a, self.lengths[label].b))
            out = unit(b - a) * 1j
            out *= math.copysign(1, dot(out, a * len(self.points) - sum(self.points.values())))
            return [
                a + (b - a) * share + side * (BESIDE + _reach(box, out))
                for share in (0.5, 0.44, 0.56, 0.37, 0.63, 0.3, 0.7)
                for side in (out, -out)
            ]
        near = (box.centre + way * reach for reach in (10, 20, 32, 46) for way in ways)
        if isinstance(shape, Caption):
            return [box.centre + way * reach for reach in (20, 34, 50, 80) for way in ways]
        return [at for at in near if 12 < self._distance(shape, at) < 24]

    def _grip(self, label: str, shared: bool = False) -> complex | None:
        """A spot of the label at which a drag takes nothing else, or if `shared` no point."""
        box = self.boxes[label].grown(-2)  # a drag from its very edge would pan the view
        xs, ys = spaced(box.low.real, box.high.real, 5), spaced(box.low.imag, box.high.imag, 5)
        clear = [
            at
            for at in map(complex, *zip(*product(xs, ys), strict=True))
            if all(abs(at - point) >= POINT_REACH for point in self.points.values())
            and (shared or all(box_gap(at, other) > 3 for other in self._others(label)))
        ]
        return min(clear, key=lambda at: abs(at - box.centre), default=None)

    def drags(self) -> Iterator[Drag]:
        for label in sorted(
            self.boxes, key=lambda label: (label not in self.arcs, label not in self.lengths)
        ):
            box, half = self.boxes[label], self.boxes[label].size / 2
            places = [Box(at - half, at + half) for at in self._places(label)]
            is_number = isinstance(self.shapes[label], AngleMark) or label in self.lengths
            step = 1 / 25 if is_number else 1 / 400
            near = self._around(label, [box, *places])
            costs = [near._cost(label, place) + rank * step for rank, place in enumerate(places)]
            now = near._cost(label, box)
            if is_number:  # the app puts it on the arc, or against the segment
                now += abs(places[costs.index(min(costs))].centre - box.centre) > 8
            if not places or now <= min(costs) + WORTH_A_DRAG:
                continue
            # Of two labels on one spot a drag takes either, so the canvas is read again after it.
            own = self._grip(label)
            if grip := own or self._grip(label, shared=True):
                best = places[costs.index(min(costs))]
                self.boxes[label] = best if own else box
                yield Drag(
                    at=pixel(grip),
                    to=pixel(grip + best.centre - box.centre),
                    target=f"label {label}",
                )
                if not own:
                    return

    def collide(self) -> bool:
        return any(
            _overlap(box, other)
            for label, box in self.boxes.items()
            for other in self._others(label)
        )


def _reach(box: Box, way: complex) -> float:
    """How far a box extends from its middle in a direction."""
    return (abs(way.real) * box.size.real + abs(way.imag) * box.size.imag) / 2


def _overlap(first: Box, second: Box) -> bool:
    apart, reach = first.centre - second.centre, (first.size + second.size) / 2
    return abs(apart.real) < reach.real + 2 and abs(apart.imag) < reach.imag + 2
