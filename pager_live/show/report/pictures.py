"""A small picture of the canvas after each step, with its clicks."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from pager_live.agent.ink import arcs
from pager_live.geogebra.scene import Item, Scene
from pager_live.geometry.shapes import AngleMark, Box, Caption, Polygon
from pager_live.plan.model import is_anonymous
from pager_live.plan.telling import printed
from pager_live.runs.trajectory import Sheet
from pager_live.screen.view import CANVAS, View
from pager_live.show.paper.axes import axes_of
from pager_live.show.paper.model import Dot, Ink, Label
from pager_live.show.paper.objects import angle_ink, ink_of
from pager_live.show.paper.svg import element
from pager_live.show.report.progress import Episode

SHRINK = 0.32
NEW = (0, 90, 220)


@dataclass(frozen=True)
class Ring:
    at: complex
    number: int
    missed: bool


@dataclass(frozen=True)
class Picture:
    parts: list[int]
    rings: list[Ring]


class Pictures:
    """An object is drawn once, as a numbered part that every later picture refers to."""

    size = CANVAS.size * SHRINK

    def __init__(self) -> None:
        self.parts: list[Markup] = []
        self._numbers: dict[object, int] = {}

    def of(self, episode: Episode) -> Picture:
        view = _paper(episode.sheet)
        parts = [self._part(None, view)] * episode.sheet.axes
        items = sorted(episode.shown, key=lambda item: item.type == "point")
        parts += [self._part(_told(item, episode), view) for item in items]
        clicks = [
            (acted.point, bool(attempt.verdict and not attempt.verdict.passed))
            for attempt in episode.attempts
            for acted in attempt.actions
            if acted.point
        ]
        rings = [
            Ring(view.pixel(complex(*point)), number, missed)
            for number, (point, missed) in enumerate(clicks, 1)
        ]
        return Picture(parts, rings)

    def _part(self, item: Item | None, view: View) -> int:
        """No item stands for the axes."""
        if (key := (item, view)) not in self._numbers:
            ink = _ink(item, view) if item else axes_of(view)
            self._numbers[key] = len(self.parts)
            self.parts.append(Markup().join(map(element, ink)))
        return self._numbers[key]


def _told(item: Item, episode: Episode) -> Item:
    """The new object gets its name only after the check."""
    if item.label != episode.made:
        return item
    return replace(
        item, colour=NEW, label=item.label if is_anonymous(episode.step) else episode.step
    )


def _paper(sheet: Sheet) -> View:
    scale, origin = sheet.pixels_per_unit * SHRINK, (sheet.view.origin - CANVAS.low) * SHRINK
    return View(Box(0j, Pictures.size), origin, scale, scale)


def _ink(item: Item, view: View) -> list[Ink]:
    if isinstance(item.shape, AngleMark):
        found = arcs(Scene({item.label: item}), view.x_scale).values()
        return [path for arc in found for path in angle_ink(item, arc, view)]
    is_new_polygon = isinstance(item.shape, Polygon) and item.colour == NEW
    ink = [*ink_of(replace(item, fill=0.15) if is_new_polygon else item, view)]
    if isinstance(item.shape, Caption) and not item.parents:
        label = Label(item.shape.text.strip('"'), 0, item.colour, size=7)
        ink.append(replace(label, at=view.pixel(item.shape.at) + label.box.high.real))
    beside = [p.at + 7 - 7j for p in ink if isinstance(p, Dot)]
    return ink + [Label(printed(item.label), at, item.colour, True, size=9) for at in beside]
