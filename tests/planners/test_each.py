"""What is asked for `each` thing is made for every one of them, and no count is lost."""

import pytest

from pager_live.geometry.shapes import Polygon
from tests.planners.figures import Drawn, away, near, refusal_of, rim, touches

TRIANGLE = "Draw triangle UVW."
OUTSIDE = "Draw circle c and two points K and L outside it."


def sides(f: Drawn) -> list:
    return f.of(Polygon)[0].sides


def points_on(f: Drawn, *lines) -> list[int]:
    return [sum(near(away(point, line), 0) for point in f.of(complex)) for line in lines]


def tangents_from(f: Drawn, *points: complex) -> list[int]:
    tangents = [line for line in f.strokes if any(touches(line, c) for c in f.circles)]
    return [sum(near(away(point, line), 0) for line in tangents) for point in points]


FIGURES = {
    f"{TRIANGLE} Construct a square on each side.": lambda f: all(
        any(near(shape.sides[0].a, side.a) for shape in f.of(Polygon)[1:]) for side in sides(f)
    ),
    f"{TRIANGLE} Mark a point on each side.": lambda f: points_on(f, *sides(f)) == [3, 3, 3],
    f"{TRIANGLE} Draw a circle on each of its sides as diameter.": lambda f: all(
        near(circle.centre, (side.a + side.b) / 2) and rim(circle, side.a)
        for circle, side in zip(f.circles, sides(f), strict=True)
    ),
    f"{TRIANGLE} Draw a circle centred at each vertex and tangent to the opposite side.": (
        lambda f: all(touches(sides(f)[k - 2], f.circles[k]) for k in range(3))
    ),
    f"{TRIANGLE} Draw a circle at each vertex with radius 1.": lambda f: (
        [(c.centre, round(c.radius, 9)) for c in f.circles] == [(f.U, 1), (f.V, 1), (f.W, 1)]
    ),
    f"{TRIANGLE} Draw a circle that touches each side.": lambda f: (
        [all(touches(side, circle) for side in sides(f)) for circle in f.circles] == [True]
    ),
    f"{TRIANGLE} Mark a point equidistant from each vertex.": lambda f: near(
        *(abs(f.of(complex)[-1] - corner) for corner in (f.U, f.V, f.W))
    ),
    f"{TRIANGLE} Draw a bisector of each angle.": lambda f: (
        len(f.of(complex)) == 3 and sum(stroke.kind == "line" for stroke in f.strokes) == 3
    ),
    f"{TRIANGLE} Draw its medians. Mark their points of intersection.": lambda f: (
        len(f.of(complex)) == 7
    ),
    "Draw a square UVWX with each side 4 cm.": lambda f: near(abs(f.U - f.V), 4),
    "Draw lines g and h. Mark two points on each of them.": lambda f: (
        points_on(f, f.g, f.h) == [2, 2]
    ),
    "Draw lines g, h and k. Mark their intersections.": lambda f: (
        points_on(f, f.g, f.h, f.k) == [2, 2, 2]
    ),
    f"{OUTSIDE} Draw two tangents from each point.": lambda f: tangents_from(f, f.K, f.L) == [2, 2],
    f"{OUTSIDE} From each of them draw a tangent.": lambda f: tangents_from(f, f.K, f.L) == [1, 1],
    "Draw two circles and a point K. Draw the tangents from K to each circle.": lambda f: (
        tangents_from(f, f.K) == [4]
    ),
    "Draw triangle UVW and its circumcircle c. Bisect angle U. Mark where the bisector meets "
    "the circle again.": lambda f: sum(rim(f.c, point) for point in f.of(complex)) == 4,
}
REFUSALS = {
    f"{TRIANGLE} Reflect each vertex in the opposite side.": "what it is opposite",
    f"{TRIANGLE} Draw a triangle with a vertex on each side.": "meant for each",
    "Draw segment UV. Draw an equilateral triangle on each side of UV.": "speaks of several",
    "Draw an angle UVW and its bisector. Bisect each of the new angles.": "speaks of several",
}


@pytest.mark.parametrize("text", FIGURES)
def test_the_figure_has_what_is_meant(text):
    assert FIGURES[text](Drawn(text))


@pytest.mark.parametrize("text", REFUSALS)
def test_what_cannot_be_told_is_refused(text):
    assert REFUSALS[text] in refusal_of(text)
