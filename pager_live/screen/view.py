"""The transform between the plane and the screen. Pixels are complex numbers too, y downwards."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import count

from pager_live.geometry.shapes import Box

WINDOW = (1280, 720)
CANVAS = Box(265 + 54j, 1279 + 678j)
"""Where the blank sheet has its canvas."""
MARGIN = 58
"""Pixels left around a figure, for its labels and for the style bar in the top right corner."""
USUAL_SCALE = 50
"""GeoGebra's own pixels to a unit."""
ROOMY = 8
"""A figure that could be this many times larger is too small to work on."""


@dataclass(frozen=True)
class View:
    canvas: Box
    origin: complex
    """The pixel of (0, 0)."""
    x_scale: float
    y_scale: float

    @classmethod
    def fitting(cls, box: Box, canvas: Box = CANVAS) -> View:
        """The view in which `box` fills the canvas."""
        room = canvas.grown(-MARGIN).size
        scale = 1 / (max(box.size.real / room.real, box.size.imag / room.imag) or 1 / 50)
        return cls(canvas, canvas.centre - box.centre.conjugate() * scale, scale, scale)

    @classmethod
    def graduated(cls, box: Box) -> View:
        """A view of `box` with round coordinates on whole pixels: the usual one, if that serves."""
        most = cls.fitting(box.grown(abs(box.size) / 50)).x_scale
        usual = USUAL_SCALE * 10.0 ** max(0, math.floor(math.log10(most / USUAL_SCALE / 5)))
        steps = (usual * share / 10**k for k in count() for share in (1, 0.8, 0.5, 0.4, 0.2))
        scale = next(step for step in steps if step <= most)
        views = (
            cls(CANVAS, whole_pixel(CANVAS.centre - middle.conjugate() * scale), scale, scale)
            for middle in (0j, whole_pixel(box.centre), box.centre)
        )
        return next(view for view in views if view.shows(box))

    def showing(self, box: Box) -> View:
        """This view if it shows the box; else panned to it, and zoomed only if it must be."""
        fitting = View.fitting(box, self.canvas)
        if not math.isclose(self.x_scale, self.y_scale) or fitting.x_scale > ROOMY * self.x_scale:
            return fitting
        origin = self.canvas.centre - box.centre.conjugate() * self.x_scale
        panned = View(self.canvas, origin, self.x_scale, self.x_scale)
        return next((view for view in (self, panned) if view.shows(box)), fitting)

    def closer(self, z: complex, factor: float) -> View:
        """Zoomed about z, which is first brought to the middle unless it is well in view."""
        at = self.pixel(z) if self.pixel(z) in self.canvas.grown(-MARGIN) else self.canvas.centre
        origin = whole_pixel(at) + (self.origin - self.pixel(z)) * factor
        return View(self.canvas, origin, self.x_scale * factor, self.y_scale * factor)

    def shows(self, box: Box) -> bool:
        """Whether all of it is in view, with room for a label."""
        return all(self.pixel(z) in self.canvas.grown(-MARGIN / 3) for z in (box.low, box.high))

    def matches(self, other: View) -> bool:
        """Whether the two differ by less than two pixels anywhere on the canvas."""
        corners = self.canvas.low, self.canvas.high
        return all(abs(other.pixel(self.point(corner)) - corner) < 2 for corner in corners)

    def pixel(self, z: complex) -> complex:
        return self.origin + complex(z.real * self.x_scale, -z.imag * self.y_scale)

    def point(self, pixel: complex) -> complex:
        offset = pixel - self.origin
        return complex(offset.real / self.x_scale, -offset.imag / self.y_scale)

    @property
    def shown(self) -> Box:
        """The part of the plane that is in view."""
        return Box.around([self.point(self.canvas.low), self.point(self.canvas.high)])


def whole_pixel(pixel: complex) -> complex:
    return complex(round(pixel.real), round(pixel.imag))
