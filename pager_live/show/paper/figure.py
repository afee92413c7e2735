"""A whole figure on paper: its frame, its scale, and all its ink."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from pager_live.agent.ink import arcs
from pager_live.geogebra.scene import Item, Scene
from pager_live.geometry.shapes import (
    CURVES,
    AngleMark,
    Box,
    Caption,
    Circle,
    Conic,
    Graph,
    Polygon,
    Straight,
    cross,
)
from pager_live.screen.view import View
from pager_live.show.paper.axes import axes_of
from pager_live.show.paper.labelling import placed, wish_of
from pager_live.show.paper.model import CM, Dot, Drawing, Ink, Label, Path
from pager_live.show.paper.objects import angle_ink, ink_of, pen_of
from pager_live.show.paper.outlines import outline

ROOM = complex(12, 9) * CM
OVERHANG = 0.8 * CM
"""How far a line runs on beyond the figure."""
BORDER = 4.0


@dataclass(frozen=True)
class Figure:
    scene: Scene
    view: View
    """The part of the plane that GeoGebra showed."""
    axes: bool = False
    title: str = ""
    faint: frozenset[str] = frozenset()
    """The labels of construction lines, which need not fit in the picture."""

    @property
    def visible(self) -> list[Item]:
        return [item for item in self.scene.items.values() if item.visible]

    @property
    def frame(self) -> Box:
        """All that is bounded, and a fair stretch of each line."""
        shown, shapes = self.view.shown, [item.shape for item in self.visible]
        points = [
            z for item in self.visible for z in self._extremes(item) if z in shown.grown(1e-6)
        ]
        points += [0j] * (self.axes and 0j in shown)
        box = Box.around(points or [shown.centre])
        lines = [s for s in shapes if isinstance(s, Straight) and s.kind in ("line", "ray")]
        box = Box.around(
            [box.low, box.high, *(shown.clamped(s.nearest(box.centre)) for s in lines)]
        )
        side = min(shown.size.real, shown.size.imag)
        if not (lines or self.axes) and abs(box.size) > side / 10:
            return box
        half = complex(max(box.size.real, side / 2), max(box.size.imag, side / 2)) / 2
        return Box(box.centre - half, box.centre + half)

    def _extremes(self, item: Item) -> list[complex]:
        match shape := item.shape:
            case complex():
                return [shape]
            case Caption() if _is_plain_text(item):
                return [shape.at]
            case Straight():
                return {"line": [], "ray": [shape.a]}.get(shape.kind, [shape.a, shape.b])
            case Circle() | Conic() | Graph() | Polygon() if item.label not in self.faint:
                return [self.view.point(z) for run in outline(shape, self.view) for z in run]
        return []

    def scale_within(self, room: complex = ROOM) -> float:
        """The points to a unit at which it fills the room."""
        size, room = self.frame.size, room - 2 * OVERHANG * (1 + 1j)
        return 1 / max(size.real / room.real, size.imag * self._stretch / room.imag)

    @property
    def _stretch(self) -> float:
        return self.view.y_scale / self.view.x_scale

    def paper(self, scale: float | None = None) -> View:
        """At a scale that is asked for, both axes have it."""
        x_scale = scale or self.scale_within()
        y_scale, frame = scale or x_scale * self._stretch, self.frame
        size = complex(frame.size.real * x_scale, frame.size.imag * y_scale)
        origin = complex(-frame.low.real * x_scale, frame.high.imag * y_scale)
        return View(Box(0j, size).grown(OVERHANG), origin, x_scale, y_scale)

    def drawn(self, paper: View, coloured: bool = True) -> Drawing:
        ink: list[Ink] = [*axes_of(paper)] if self.axes else []
        wishes, angles, left_out = [], dict(self._angles()), []
        for item in self.visible:
            arc = angles.get(item.label)
            own = [
                *(angle_ink(item, arc, paper, coloured) if arc else ink_of(item, paper, coloured))
            ]
            if not (arc or isinstance(item.shape, (complex, *CURVES)) or _is_plain_text(item)):
                left_out.append(item.label)
            elif wish := wish_of(item, own, arc, paper, pen_of(item, coloured).colour):
                wishes.append(wish)
            ink += own
        ink = in_layers(ink)
        ink += placed(sorted(wishes, key=lambda wish: not wish.label.is_name), ink)
        corners = [z for part in ink for z in _corners(part)] or [paper.canvas.centre]
        return Drawing(Box.around(corners).grown(BORDER), tuple(ink), self.title, tuple(left_out))

    def _angles(self) -> Iterator[tuple[str, Circle]]:
        for label, arc in arcs(self.scene, self.view.x_scale).items():
            item = self.scene.items[label]
            if isinstance(mark := item.shape, AngleMark) and not item.never_reflex:
                clockwise = cross(mark.a - mark.vertex, mark.b - mark.vertex) < 0
                other = replace(arc, start=arc.start + arc.sweep, sweep=math.tau - arc.sweep)
                arc = other if clockwise else arc
            yield label, arc


def in_layers(ink: Iterable[Ink]) -> list[Ink]:
    """Shading, then strokes with the coloured ones on top, then points, then letters."""

    def layer(part: Ink) -> int:
        if isinstance(part, Path):
            return 0 if part.pen is None else 1 + (len({*part.pen.colour}) > 1)
        return 3 if isinstance(part, Dot) else 4

    return sorted(ink, key=layer)


def _is_plain_text(item: Item) -> bool:
    return isinstance(item.shape, Caption) and not (item.typeset or "\n" in item.shape.text)


def _corners(part: Ink) -> Iterable[complex]:
    if isinstance(part, Label):
        return part.box.grown(0.04 * part.box.size.real).low, part.box.high + 0.04 * part.box.size
    return part.points if isinstance(part, Path) else [part.at]
