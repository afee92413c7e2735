"""Zooming and panning by mouse."""

import math
from dataclasses import dataclass

from pager_live.geogebra.controls import Controls, Miss
from pager_live.geometry.shapes import Box, spaced
from pager_live.screen.actions import Drag, Scroll, pixel
from pager_live.screen.view import MARGIN, View

NOTCH = 1.1
"""One turn of the wheel zooms by this factor, however far it is turned."""
WHEEL = 100
MOST_PANS = 12
SMALL = 1.5
STILL_CHECKS = 10
SHORTEST_DRAG = 14
"""The app takes a shorter one for a click, so a small pan goes too far and comes back."""


@dataclass
class Camera:
    controls: Controls
    home: View
    """The view of the whole figure."""
    away: bool = False
    reached: View | None = None

    @property
    def view(self) -> View:
        return self.reached or self.home

    def go_to(self, target: View) -> View:
        """Gives the view that was reached: the nearest that whole notches and pixels allow."""
        self.away, view = True, self.controls.app.view()
        middle = target.point(target.canvas.centre)
        notches = round(math.log(target.x_scale / view.x_scale, NOTCH))
        view = self._zoom(view, target, min(notches, 0))  # a pan is shortest when zoomed out
        if notches > 0:
            view = self._zoom(self._pan_within_reach(view, target, middle), target, notches)
        self.reached = self._pan(view, middle, target.canvas.centre)
        return self.reached

    def go_home(self) -> None:
        if self.away:
            self.home = self.go_to(self.home)
        self.away = False

    def show(self, box: Box) -> None:
        """Makes home a view that has all of `box`, and is no closer than it was."""
        fitting = View.fitting(box, self.home.canvas)
        out = max(math.ceil(math.log(self.home.x_scale / fitting.x_scale, NOTCH) - 0.2), 0)
        self.home = self.go_to(
            fitting.closer(box.centre, self.home.x_scale / NOTCH**out / fitting.x_scale)
        )
        self.away = False

    def fill(self, box: Box) -> None:
        """Makes home a view that has `box` in its middle, zoomed in if it is small there."""
        fitting = View.fitting(box, self.home.canvas)
        if fitting.x_scale > SMALL * self.home.x_scale:
            self.home = self.go_to(fitting.closer(box.centre, 1 / NOTCH))
        self.show(box)

    def _pan_within_reach(self, view: View, target: View, middle: complex) -> View:
        if _pivot(view, target) in _room(view):
            return view
        return self._pan(view, middle, view.canvas.centre)

    def _zoom(self, view: View, target: View, notches: int) -> View:
        if not notches:
            return view
        at = pixel(_room(view).clamped(_pivot(view, target)))
        by, factor = (-WHEEL, NOTCH) if notches > 0 else (WHEEL, 1 / NOTCH)
        for _ in range(abs(notches)):  # a turn would cut short the animation of the one before
            scale = view.x_scale * factor
            self.controls.do(Scroll(at=at, by=by, zooming=True, target="canvas", awaits="still"))
            for _ in range(STILL_CHECKS):  # on a busy machine the animation may pause
                if math.isclose((view := self.controls.app.view()).x_scale, scale):
                    break
                self.controls.app.awaits("still")
        return view

    def _pan(self, view: View, z: complex, to: complex) -> View:
        room = _room(view)
        for _ in range(MOST_PANS):
            if abs(way := to - view.pixel(z)) < 1.5:
                return view
            # Dragged with Shift, an axis would be stretched.
            xs, ys = (
                spaced(room.low.real, room.high.real, 9),
                spaced(room.low.imag, room.high.imag, 9),
            )
            grips = [complex(x, y) for x in xs for y in ys]
            clear = [
                g
                for g in grips
                if min(abs((g - view.origin).real), abs((g - view.origin).imag)) > 30
            ]
            start = min(clear, key=lambda grip: abs(room.clamped(grip + way) - grip - way))
            end = room.clamped(start + way) + (2 * SHORTEST_DRAG if abs(way) < SHORTEST_DRAG else 0)
            self.controls.do(Drag(at=pixel(start), to=pixel(end), panning=True, target="canvas"))
            view = self.controls.app.view()
        raise Miss("the view could not be moved far enough")


def _room(view: View) -> Box:
    """Where the mouse is clear of the style bar, over which the wheel does not zoom."""
    return view.canvas.grown(-MARGIN)


def _pivot(view: View, target: View) -> complex:
    """The pixel about which one view zooms into the other."""
    factor = target.x_scale / view.x_scale
    return (target.origin - factor * view.origin) / (1 - factor)
