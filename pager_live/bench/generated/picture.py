"""A generated problem's target picture, drawn without a browser."""

import cmath
import io
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from pager_live.bench.generated.draft import Draft
from pager_live.geometry.shapes import CURVES, Box, Caption, Curve, gap, radii
from pager_live.screen.view import View
from pager_live.show.paper.outlines import outline

FINE = 2
"""It is drawn so many times too large, and then reduced, which smooths its strokes."""


def picture_of(draft: Draft) -> bytes:
    canvas, scale = draft.view.canvas, draft.view.x_scale * FINE
    view = View(Box(0j, canvas.size * FINE), (draft.view.origin - canvas.low) * FINE, scale, scale)
    image = Image.new("L", (round(view.canvas.size.real), round(view.canvas.size.imag)), 255)
    pen, shapes = ImageDraw.Draw(image), draft.plane.figure
    curves: list[Curve] = [shape for shape in shapes.values() if isinstance(shape, CURVES)]
    curves += [radius for curve in curves for radius in radii(curve)]
    for run in (run for curve in curves for run in outline(curve, view)):
        pen.line([(z.real, z.imag) for z in run], 0, 2 * FINE)
    for name, shape in shapes.items():
        if isinstance(shape, complex):
            at, beside = view.pixel(shape), view.pixel(_roomiest(shape, curves, 17 * FINE / scale))
            pen.circle((at.real, at.imag), 4 * FINE, 0)
            pen.text((beside.real, beside.imag), name, 0, _font(), "mm")
        elif isinstance(shape, Caption):
            at = view.pixel(shape.at)
            pen.text((at.real, at.imag), shape.text, 0, _font(), "ls")
    image.reduce(FINE).save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


def _roomiest(z: complex, curves: list[Curve], reach: float) -> complex:
    around = (z + cmath.rect(reach, 0.8 + k * cmath.tau / 12) for k in range(12))
    return max(around, key=lambda w: min([reach, *(gap(w, curve) for curve in curves)]))


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(20 * FINE)
