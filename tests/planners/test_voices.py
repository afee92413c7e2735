"""Teachers, pupils and hurried typists get the figure that plain words would."""

import pytest

from pager_live.errors import Refusal
from pager_live.planners.builtin import read_request
from tests.planners.test_spellings import essence

SQUARE = "Draw a square UVWX"
ALIKE = [
    *(
        (SQUARE, text)
        for text in (
            "Okay everyone, draw a square UVWX",
            "So I want a square UVWX",
            "Students should draw a square UVWX. That's all.",
            "Ask the class to construct a square UVWX",
            "Give the children a square UVWX",
            "My teacher told us to draw a square UVWX",
            "We begin with a square UVWX",
            "As a starter, draw a square UVWX",
            "Let's investigate symmetry. Draw a square UVWX.",
            "To introduce squares, draw a square UVWX.",
            "Here's one from our puzzle club. Draw a square UVWX.",
            "(Senior round) Draw a square UVWX.",
        )
    ),
    ("Triangle UVW with UV = 4, VW = 5, WU = 6", "triangle uvw, UV=4 VW=5 WU=6"),
    ("Triangle UVW with UV = 4, VW = 3, WU = 2", "triangle UVW UV = 4 VW = 3 WU = 2"),
    ("Triangle UVW, ∠U = 35°, UV = 4, ∠V = 80°", "triangle UVW, angle U=35 UV=4 angle V=80"),
    ("Triangle ABC. M is the midpoint of BC.", "triangle abc. M is the midpoint of bc"),
    (
        "Triangle UVW with UV = 3 and an angle of 50° at U",
        "Triangle UVW with UV = 3 and 50 degrees at U",
    ),
    (
        "Quadrilateral UVWX where UV ∥ XW and UV = 3XW",
        "Quadrilateral UVWX where UV is parallel to XW and three times as long",
    ),
    ("Dilate triangle UVW by 3 about K", "Enlarge triangle UVW to three times its size about K"),
    ("Dilate triangle UVW by 1/2 about K", "Reduce triangle UVW to half its size towards K"),
    ("Rotate segment UV 90° clockwise about K", "Turn segment UV a quarter turn clockwise about K"),
    (
        "Reflect segment UV in line g to get U'V'",
        "Flip segment UV over line g so it lands on U'V'",
    ),
    (
        "Reflect U and V in line g to get D and E",
        "Reflect U and V in line g to get D (from U) and E (from V)",
    ),
    (
        "Reflect triangle UVW in line g. Call the image DEF.",
        "Reflect triangle UVW in line g. Call the image DEF in the same order.",
    ),
    (
        "Draw hexagon ABCDEF and the diagonals from B",
        "Draw hexagon ABCDEF and the diagonals that leave B",
    ),
    ("Square UVWX has side 2. Find UW.", "Square UVWX has side 2. I need to find UW."),
    (
        "Kite UVWX has diagonals UW = 6 and VX = 4. The diagonals meet at K.",
        "Kite UVWX has diagonals UW = 6 and VX = 4, which meet at K.",
    ),
    (
        "In quadrilateral UVWX, UV and XW produced meet at K",
        "In quadrilateral UVWX, UV and XW, when produced beyond V and W, meet at K",
    ),
]


@pytest.mark.parametrize(("plain", "voiced"), ALIKE)
def test_same_plan(plain, voiced):
    assert essence(voiced) == essence(plain)


@pytest.mark.parametrize(
    "text",
    [
        "Let's explore isosceles triangles. Draw triangle UVW.",
        "Let's investigate a rhombus. Draw quadrilateral UVWX.",
        "Let's explore triangles with a median. Draw triangle UVW.",
        "To illustrate a side of 5, draw a square UVWX.",
        "For a lesson on kites, draw a quadrilateral UVWX.",
        "(Isosceles case) Draw triangle UVW.",
        "Draw a square UVWX. Here is where it gets lopsided.",
        "triangle abc. M is the midpoint of BC. Draw a circle through b.",
    ],
)
def test_an_aside_that_could_hold_a_condition_is_not_skipped(text):
    with pytest.raises(Refusal):
        read_request(text)
