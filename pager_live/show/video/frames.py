"""A video's frames, one at a time: the app above, the caption below, and the cursor over both."""

import io
import math
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw

from pager_live.geogebra.press import Press
from pager_live.screen.view import WINDOW
from pager_live.show.pages import render
from pager_live.show.video.script import Beat, Caption

RATE = 25
BAND = 144
"""The captions have a band of their own, so they cover nothing."""
SIZE = WINDOW[0], WINDOW[1] + BAND
RING_FRAMES = 10
ARROW = (0, 0), (0, 25), (6, 19.5), (10, 29), (14.5, 27), (10.5, 18), (18, 18)
SPRITE, FINER = 80, 4
AGENT, STRANGER, RING = (20, 20, 20), (200, 0, 120), (255, 110, 0)


def timed(beats: Iterable[Beat], pace: float) -> Iterator[tuple[Beat, range]]:
    """Each beat's frames. However fast the pace, a click gets one."""
    clock, start = 0.0, 0
    for beat in beats:
        clock += beat.seconds / pace
        stop = max(round(clock * RATE), start + beat.ring)
        yield beat, range(start, stop)
        start = stop


def frames(beats: Iterable[tuple[Beat, range]], press: Press) -> Iterator[Image.Image]:
    """A frame that is like the one before is the same object."""

    @lru_cache(2)
    def band(caption: Caption) -> Image.Image:
        page = render("caption", caption=caption, height=BAND)
        return Image.open(io.BytesIO(press.picture(page, SIZE[0], BAND)))

    @lru_cache(1)
    def ground(screen: Path, caption: Caption) -> Image.Image:
        whole = Image.new("RGB", SIZE)
        whole.paste(Image.open(screen))
        whole.paste(band(caption), (0, WINDOW[1]))
        return whole

    @lru_cache(1)
    def frame(beat: Beat, at: complex, clicked: complex, age: int) -> Image.Image:
        picture = ground(beat.screen, beat.caption).copy()
        sprites = [(_ring(age), clicked)] if age < RING_FRAMES else []
        for sprite, z in [*sprites, (_cursor(beat.stranger), at)]:
            picture.paste(
                sprite, (round(z.real) - SPRITE // 2, round(z.imag) - SPRITE // 2), sprite
            )
        return picture

    at, clicked, age = complex(*WINDOW) / 2, 0j, RING_FRAMES
    for beat, numbers in beats:
        start, end = at, complex(*beat.to) if beat.to else at
        clicked, age = (at, 0) if beat.ring else (clicked, age)
        for k in range(1, len(numbers) + 1):
            eased = (1 - math.cos(math.pi * k / len(numbers))) / 2
            yield frame(beat, start + (end - start) * eased, clicked, age)
            age = min(age + 1, RING_FRAMES)
        at = end


def _sprite(paint: Callable[[ImageDraw.ImageDraw, float], None]) -> Image.Image:
    """Painted large about its middle and then shrunk, since Pillow does not smooth edges."""
    large = Image.new("RGBA", (SPRITE * FINER, SPRITE * FINER))
    paint(ImageDraw.Draw(large), SPRITE * FINER / 2)
    return large.resize((SPRITE, SPRITE), Image.Resampling.LANCZOS)


@cache
def _cursor(stranger: bool) -> Image.Image:
    def paint(pen: ImageDraw.ImageDraw, middle: float) -> None:
        corners = [(middle + FINER * x, middle + FINER * y) for x, y in ARROW]
        pen.line(corners + corners[:2], "white", 3 * FINER, "curve")
        pen.polygon(corners, STRANGER if stranger else AGENT)

    return _sprite(paint)


@cache
def _ring(age: int) -> Image.Image:
    share = age / RING_FRAMES
    colour, radius = (*RING, round(255 * (1 - share**2))), (11 + 17 * share) * FINER
    return _sprite(lambda pen, m: pen.circle((m, m), radius, outline=colour, width=4 * FINER))
