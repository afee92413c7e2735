"""Spots on the canvas where a click can hit only what it is meant for."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from pager_live.geogebra.scene import Item, Scene, Track
from pager_live.geometry.shapes import (
    CURVES,
    AngleMark,
    Box,
    Caption,
    Circle,
    Curve,
    Polygon,
    Shape,
    gap,
    may_come_within,
    spaced,
)
from pager_live.plan.terms import AXES
from pager_live.screen.view import View, whole_pixel

POINT_REACH = 16
"""A point takes a click from 14 px away, and not from 16."""
CURVE_REACH = 4
"""A line takes a click from 2 px away, and not from 3."""
AMPLE = 14
"""More room than this makes a spot no better."""
ZOOMS = (0, 5, 10, 16, 24, 34)
"""The turns of the wheel that are tried, up to a zoom by 25."""
FARTHEST = 3
"""How many views away an object is still panned to."""
LETTER = 12 + 18j
"""The size of a label's letter."""
KNOB_REACH = 24
"""A click this near to a slider may set it, whatever the tool."""


def label_box(item: Item, view: View) -> Box:
    """Where a point's label is drawn, in pixels."""
    assert isinstance(item.shape, complex)
    base = view.pixel(item.shape) + 4 - 8j + item.label_offset
    stem, _, index = item.label.replace("{", "").replace("}", "").partition("_")
    width = (
        14
        + LETTER.real * (len(stem.rstrip("'")) - 1)
        + 5 * item.label.count("'")
        + 9 * len(index.rstrip("'"))
    )
    return Box(base - LETTER.imag * 1j + 2j, base + width + (9j if index else 1j))


def track_box(track: Track, view: View) -> Box:
    start = view.canvas.low + track.start if track.on_screen else view.pixel(track.start)
    run = track.length * (1 if track.on_screen else view.x_scale) * (1 if track.horizontal else -1j)
    return Box.around([start, start + run]).grown(KNOB_REACH)


def box_gap(pixel: complex, box: Box) -> float:
    x = max(box.low.real - pixel.real, 0, pixel.real - box.high.real)
    return abs(complex(x, max(box.low.imag - pixel.imag, 0, pixel.imag - box.high.imag)))


@dataclass(frozen=True)
class Spot:
    pixel: complex
    room: float
    """Pixels to spare before something else would be hit; negative if it would be."""
    blockers: frozenset[str]


class Sight:
    """The canvas as it is now."""

    def __init__(self, scene: Scene, view: View, axes: bool) -> None:
        self.scene, self.view, self.axes = scene, view, axes
        self.shapes: dict[str, Shape] = dict(AXES) if axes else {}
        self.boxes: dict[str, Box] = {}
        for label, item in scene.items.items():
            if item.visible and item.shape is not None:
                self.shapes[label] = item.shape
                if isinstance(item.shape, complex) and item.labelled:
                    self.boxes[label] = label_box(item, view)
                elif item.track:
                    self.boxes[label] = track_box(item.track, view)
                elif isinstance(item.shape, Caption) and not item.parents:
                    corner = view.pixel(item.shape.at)
                    self.boxes[label] = Box(corner - 20j, corner + 11 * len(item.shape.text) + 6j)
        self._known: dict[str, list[Spot]] = {}
        self.open = view.canvas.grown(-16)
        corner = complex(view.canvas.high.real, view.canvas.low.imag)
        self.style_bar = Box(corner - 52, corner + 50j)

    def within(self, view: View) -> "Sight":
        return Sight(self.scene, view, self.axes)

    def reaches(self, pixel: complex, spare: float = 0) -> bool:
        return pixel in self.open.grown(-spare) and pixel not in self.style_bar.grown(spare)

    def spot(self, pixel: complex, wanted: set[str], points_only: bool = False) -> Spot:
        return self._spots([pixel], wanted, points_only)[0]

    def _spots(
        self, pixels: Iterable[complex], wanted: set[str], points_only: bool = False
    ) -> list[Spot]:
        """What is far from all of them is sifted out once."""
        pixels = [*map(whole_pixel, pixels)]
        span = Box.around([*filter(self.reaches, pixels)] or [0j])
        reach = abs(span.size) / 2 + AMPLE + POINT_REACH
        shapes = {
            label: shape
            for label, shape in self.shapes.items()
            if label not in wanted and not isinstance(shape, Polygon)
            if isinstance(shape, complex) or (isinstance(shape, CURVES) and not points_only)
            if may_come_within(shape, self.view.point(span.centre), reach / self.view.x_scale)
        }
        boxes = {
            label: box
            for label, box in self.boxes.items()
            if label not in wanted and box_gap(span.centre, box) < reach
            if not (points_only and isinstance(self.shapes[label], Caption))
        }
        return [self._spot(pixel, shapes, boxes) for pixel in pixels]

    def _spot(
        self, pixel: complex, shapes: Mapping[str, complex | Curve], boxes: Mapping[str, Box]
    ) -> Spot:
        if not self.reaches(pixel):
            return Spot(pixel, -1e3, frozenset())
        z, rooms = self.view.point(pixel), {}
        for label, shape in shapes.items():
            if isinstance(shape, complex):
                rooms[label] = abs(self.view.pixel(shape) - pixel) - POINT_REACH
            else:
                rooms[label] = gap(z, shape) * self.view.x_scale - CURVE_REACH
        for label, box in boxes.items():
            rooms[label] = min(rooms.get(label, AMPLE), box_gap(pixel, box) - 1)
        blockers = frozenset(label for label, room in rooms.items() if room < 0)
        return Spot(pixel, min([AMPLE, *rooms.values()]), blockers)

    def spots(self, label: str) -> list[Spot]:
        """Where to click an object, best first."""
        if label not in self._known:
            self._known[label] = self._best(label)
        return self._known[label]

    def _best(self, label: str) -> list[Spot]:
        shape = self.shapes.get(label)
        if isinstance(shape, complex):  # a point wins over any curve, so only points are in its way
            middle = self.view.pixel(shape)
            around = [middle] + [middle + 6 * 1j ** (k / 2) for k in range(8)]
            found = self._spots(around, {label}, points_only=True)
            return found[:1] if found[0].room >= 4 else sorted(found, key=lambda spot: -spot.room)
        if not isinstance(shape, CURVES):
            return []
        places = (
            _interior(shape) if isinstance(shape, Polygon) else shape.trace(self.view.shown, 28)
        )
        found = self._spots(map(self.view.pixel, places), {label})
        middle = self.view.canvas.centre
        return sorted(
            found,
            key=lambda s: (
                -s.room if s.room >= 0 else 1e3 + len(s.blockers or range(99)),
                abs(s.pixel - middle),
            ),
        )

    def unfilled(self, spot: Spot, label: str) -> Spot:
        """The spot, with the filled shapes under it counted as in the way."""
        z, reach = self.view.point(spot.pixel), CURVE_REACH / self.view.x_scale
        under = {
            name
            for name, shape in self.shapes.items()
            if (isinstance(shape, Polygon) and shape.level(z) < reach)
            or (isinstance(shape, Circle) and shape.kind == "sector" and shape.level(z) < reach)
            or (isinstance(shape, AngleMark) and abs(shape.vertex - z) < 11 * reach)
        } - {label}
        return Spot(spot.pixel, min(spot.room, -1), spot.blockers | under) if under else spot

    def near(self, z: complex, on: str | None, exactly: bool = False) -> list[Spot]:
        """Where to click to put a new point at z, free or on one curve; nearest first."""
        curve = self.shapes.get(on or "")
        pixels: Iterator[complex] = (
            self.view.pixel(z) + reach * 1j ** (k / 2)
            for reach in ((0,) if exactly else (0, 4, 8))
            for k in range(8 if reach else 1)
        )
        if isinstance(curve, CURVES):
            pixels = (self.view.pixel(curve.nearest(self.view.point(pixel))) for pixel in pixels)
        found = self._spots(pixels, {on or ""})
        return [spot for spot in found if spot.room >= 0] or found[:1]


def vantage(label: str, now: Sight, home: View, room: float) -> Sight | None:
    """The least change of view that gives an object this much room, or failing that any room.

    None if it is hidden, far away, or under another object.
    """
    shape = now.shapes.get(label)
    if not isinstance(shape, (complex, *CURVES)):
        return None
    fallback = None
    for sight in _views(label, shape, now, home):
        best = max((spot.room for spot in sight.spots(label)), default=-1)
        if best >= room:
            return sight
        fallback = fallback or (sight if best >= 0 else None)
    return fallback


def _views(label: str, shape: complex | Curve, now: Sight, home: View) -> Iterator[Sight]:
    yield now
    yield (whole := now.within(home))
    middle = home.shown.centre
    focus = shape if isinstance(shape, complex) else shape.nearest(middle)
    if not isinstance(shape, complex) and (spots := whole.spots(label)):
        best = max(spots, key=lambda spot: spot.room)
        focus = shape.nearest(home.point(best.pixel)) if whole.reaches(best.pixel) else focus
    if abs(focus - middle) < FARTHEST * abs(home.shown.size):
        yield from (now.within(home.closer(focus, 1.1**notches)) for notches in ZOOMS)


def _interior(polygon: Polygon) -> list[complex]:
    box = Box.around(polygon.corners)
    xs, ys = spaced(box.low.real, box.high.real, 7), spaced(box.low.imag, box.high.imag, 7)
    return [z for x in xs for y in ys if polygon.level(z := complex(x, y)) < 0]
