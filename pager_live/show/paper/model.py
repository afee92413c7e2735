"""What is on the paper. Positions are complex numbers in points (1/72 inch), y downwards."""

from dataclasses import dataclass
from typing import Literal

from pager_live.geometry.shapes import Box, Circle

Rgb = tuple[int, ...]
BLACK: Rgb = (0, 0, 0)
CM = 72 / 2.54
LETTER, SMALL = 11.0, 8.0
"""Type sizes."""
INDEX = 0.7
"""The size of a subscript, as a share of its letter's."""
DASHES = {"solid": (), "dashed": (4.0, 3.0), "dotted": (0.1, 2.2)}


@dataclass(frozen=True)
class Pen:
    colour: Rgb = BLACK
    width: float = 0.8
    dash: Literal["solid", "dashed", "dotted"] = "solid"


@dataclass(frozen=True)
class Path:
    """With no pen, only its inside is painted."""

    points: tuple[complex, ...]
    pen: Pen | None
    fill: Rgb = BLACK
    opacity: float = 0.0
    circle: Circle | None = None
    """The circle or arc that the points follow, for formats that can draw one exactly."""


@dataclass(frozen=True)
class Dot:
    at: complex
    colour: Rgb = BLACK
    name: str = ""
    radius: float = 1.7


@dataclass(frozen=True)
class Label:
    """`at` is its middle."""

    text: str
    at: complex
    colour: Rgb = BLACK
    is_name: bool = False
    index: str = ""
    size: float = LETTER

    @property
    def box(self) -> Box:
        width = _width(self.text) + INDEX * _width(self.index)
        half = complex(width / 2, 0.45 if self.index else 0.37) * self.size
        return Box(self.at - half, self.at + half)

    @property
    def baseline(self) -> complex:
        return self.at + 0.33j * self.size


def _width(text: str) -> float:
    """In ems, roughly, for a serif face."""

    def of(sign: str) -> float:
        if sign in "iljtfrI'′.,:;()° ":
            return 0.33
        return 1.0 if sign >= "\u2e80" else 0.7 if sign.isupper() else 0.52

    return sum(map(of, text))


Ink = Path | Dot | Label


@dataclass(frozen=True)
class Drawing:
    box: Box
    ink: tuple[Ink, ...]
    """In the order of painting."""
    title: str = ""
    left_out: tuple[str, ...] = ()
    """The labels of visible objects that cannot be drawn."""
