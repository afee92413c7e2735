"""A grid, and numbered axes."""

import math
from collections.abc import Iterator

from pager_live.screen.view import View
from pager_live.show.paper.model import SMALL, Ink, Label, Path, Pen

GRID, AXIS = Pen((218, 218, 218), 0.3), Pen((70, 70, 70), 0.6)
LEAST_CELL = 17
"""Points."""


def axes_of(view: View) -> Iterator[Ink]:
    low, high, shown, origin = view.canvas.low, view.canvas.high, view.shown, view.origin
    zero = view.canvas.clamped(origin)
    for x in _steps(shown.low.real, shown.high.real, view.x_scale):
        at = view.pixel(complex(x, 0)).real
        yield Path((complex(at, low.imag), complex(at, high.imag)), GRID if x else AXIS)
        if x:
            yield _number(x, complex(at, zero.imag + 7))
    for y in _steps(shown.low.imag, shown.high.imag, view.y_scale):
        at = view.pixel(complex(0, y)).imag
        yield Path((complex(low.real, at), complex(high.real, at)), GRID if y else AXIS)
        if y:
            yield _number(y, complex(zero.real - 3 - _number(y, 0).box.high.real, at))
    if origin in view.canvas:
        yield Label("x", complex(high.real + 6, origin.imag), AXIS.colour, is_name=True)
        yield Label("y", complex(origin.real, low.imag - 9), AXIS.colour, is_name=True)


def _steps(low: float, high: float, scale: float) -> list[float]:
    least = LEAST_CELL / scale
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
    step = 1.0 if 0.3 < step < 1 else step
    return [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _number(value: float, at: complex) -> Label:
    return Label(f"{value:.10g}".replace("-", "−"), at, AXIS.colour, size=SMALL)
