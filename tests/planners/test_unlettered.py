"""School constructions that are told with few letters or none."""

import pytest

from pager_live.geometry.shapes import Polygon
from tests.planners.figures import Drawn, away, degrees, near, refusal_of, rim, touches


def tangents(f: Drawn) -> list[int]:
    return [sum(touches(stroke, circle) for stroke in f.strokes) for circle in f.circles]


def is_convex(shape: Polygon) -> bool:
    ways = [side.direction for side in shape.sides]
    return len({(b / a).imag > 0 for a, b in zip(ways, ways[1:] + ways[:1], strict=True)}) == 1


FIGURES = {
    "Draw a circle and a radius. Draw the tangent at its end.": lambda f: tangents(f) == [1],
    "Draw a circle and two radii. Draw the tangents at their ends.": lambda f: tangents(f) == [2],
    "Draw two circles. Draw a diameter of each. Draw the tangents at their ends.": lambda f: (
        tangents(f) == [2, 2]
    ),
    "Draw triangle UVW. Draw a perpendicular at the midpoint of each side.": lambda f: all(
        any(near(away(a, line), away(b, line), abs(a - b) / 2) for line in f.strokes)
        for a, b in ((f.U, f.V), (f.V, f.W), (f.W, f.U))
    ),
    "Draw a triangle and its angle bisectors. Mark where they meet the opposite sides.": lambda f: (
        len(f.of(complex)) == 6
    ),
    "Draw triangle UVW and mark a point K on the side opposite U.": lambda f: near(
        degrees(f.V, f.K, f.W), 180
    ),
    "Draw lines g and h. Draw their bisectors. Draw a circle c touching both lines.": lambda f: (
        touches(f.g, f.c) and touches(f.h, f.c)
    ),
    "Draw circle c with centre K and an inscribed angle UVW. Join its ends to the centre.": (
        lambda f: rim(f.c, f.V) and f.joins(f.K, f.U) and f.joins(f.K, f.W)
    ),
    "Draw a square and a point inside it. Drop perpendiculars from the point to the sides. "
    "Join their feet.": lambda f: len(f.of(Polygon)[-1].sides) == 4,
    "Draw four points. Draw all the segments between them.": lambda f: len(f.strokes) == 6,
    "Draw two segments that bisect each other. Join their ends.": lambda f: is_convex(
        f.of(Polygon)[0]
    ),
}
REFUSALS = {
    "Draw a square. Join the midpoints of its sides. Draw the diagonals of the new square.": (
        "which square is new"
    ),
    "Draw a triangle. Mark the midpoints of its sides. Through each of them draw a perpendicular "
    "to that side.": "which side",
    "Draw a circle and an inscribed angle. Draw the corresponding central angle.": "three letters",
    "Draw two parallel lines and a transversal. Mark the points of intersection.": "which curves",
    "Draw a circle and two secants. Mark the points of intersection.": "which curves",
    "Draw three circles. Mark their intersections.": "each pair",
    "Draw a regular pentagon. Join all its vertices.": "joined already",
    "Draw a regular hexagon and its long diagonals.": "diagonals",
    "Draw a circle. Mark three points on it. Draw the chords joining them.": "which two points",
    "Draw three points. Draw the lines through them.": "through which points",
    "Draw a circle and three diameters. Join their ends.": "which order",
    "Draw a square UVWX with its diagonals. Rotate the whole figure 45° about U.": "each object",
}


@pytest.mark.parametrize("text", FIGURES)
def test_the_figure_has_what_is_meant(text):
    assert FIGURES[text](Drawn(text))


@pytest.mark.parametrize("text", REFUSALS)
def test_what_cannot_be_told_is_refused(text):
    assert REFUSALS[text] in refusal_of(text)
