"""Each number of a request reaches what it measures, or the request is refused."""

import pytest

from pager_live.geometry.shapes import Polygon
from tests.planners.figures import Drawn, away, degrees, near, refusal_of, touches


def sides(f: Drawn) -> list[float]:
    return [round(abs(side.a - side.b), 6) for side in f.of(Polygon)[-1].sides]


def radii(f: Drawn) -> list[float]:
    return [round(circle.radius, 6) for circle in f.circles]


def is_extended(f: Drawn) -> bool:
    return near(abs(f.K - f.V), 2) and near(degrees(f.U, f.V, f.K), 180) and abs(f.U - f.V) != 2


FIGURES = {
    "Draw a triangle UVW in which angle U is twice angle V.": lambda f: near(
        degrees(f.V, f.U, f.W), 2 * degrees(f.U, f.V, f.W)
    ),
    "Draw a triangle UVW such that angle U is half of angle V.": lambda f: near(
        2 * degrees(f.V, f.U, f.W), degrees(f.U, f.V, f.W)
    ),
    "Draw a segment UV. Extend it 2 cm beyond V to K.": is_extended,
    "Draw triangle UVW. Extend UV 2 cm to K.": is_extended,
    "Draw a rectangle whose length is twice its width.": lambda f: (
        abs(sides(f)[0] - 2 * sides(f)[1]) < 1e-5
    ),
    "Draw a rectangle with width 3 and length 5.": lambda f: sides(f) == [3, 5, 3, 5],
    "Draw a ray KU. Draw rays KV and KW at 30 and 70 degrees to KU.": lambda f: (
        near(degrees(f.U, f.K, f.V), 30) and near(degrees(f.U, f.K, f.W), 70)
    ),
    "Draw a triangle with two sides of 5 cm and an angle of 40 degrees.": lambda f: (
        sides(f).count(5) == 2
    ),
    "Draw an isosceles triangle with two sides of 5 cm and a base of 3 cm.": lambda f: (
        sorted(sides(f)) == [3, 5, 5]
    ),
    "Draw a parallelogram with two sides of 6 cm and two sides of 4 cm.": lambda f: (
        sides(f) == [6, 4, 6, 4]
    ),
    "Draw a square of side 3 and one of side 5.": lambda f: sides(f) == [5] * 4,
    "Draw two segments, one 3 cm long and the other 5 cm long.": lambda f: (
        [round(abs(stroke.a - stroke.b), 6) for stroke in f.strokes] == [3, 5]
    ),
    "Draw two circles, one of radius 3 and the other of radius 5.": lambda f: radii(f) == [3, 5],
    "Draw a line g with slope 2 and y-intercept -3.": lambda f: near(
        away(-3j, f.g), away(1.5, f.g), 0
    ),
    "Draw a line g through K(1, 2) making an angle of 135° with the positive x-axis.": lambda f: (
        near(away(3, f.g), 0)
    ),
    "Draw a circle with centre K and radius 4. Draw a sector of angle 60°.": lambda f: all(
        near(circle.centre, f.K) and near(circle.radius, 4) for circle in f.circles
    ),
    "Draw circle c and a chord UV. Draw the tangents parallel to UV.": lambda f: (
        sum(touches(stroke, f.c) for stroke in f.strokes) == 2
    ),
    "Draw a rectangle with width 6 and height 4, and a circle whose radius is the length of the "
    "rectangle.": lambda f: radii(f) == [6],
    "Draw a square UVWX of side 2. Scale it by 150% about U.": lambda f: sides(f) == [3] * 4,
    "Draw a point K. Draw a circle at K with radius 2.": lambda f: radii(f) == [2],
    "Draw triangle UVW. Mark points D and E on UV 2 cm and 4 cm from U.": lambda f: (
        near(abs(f.D - f.U), 2) and near(abs(f.E - f.U), 4)
    ),
    "Draw a segment UV of length 8. Mark points D and E on it, 2 cm from each end.": lambda f: near(
        abs(f.D - f.E), 4
    ),
    "Draw a square UVWX of side 6. Shrink it by a factor of 2 about U.": lambda f: (
        sides(f) == [3] * 4
    ),
    "Draw a square UVWX of side 6. Reduce it by a factor of 1/3 about U.": lambda f: (
        sides(f) == [2] * 4
    ),
}
REFUSALS = {
    "Draw a triangle with two sides of 5 cm and one of 3 cm.": "which measures",
    "Draw a triangle with one angle of 80 degrees and two of 50 degrees.": "which measures",
    "Draw a kite with two sides of 3 cm and two sides of 5 cm.": "which sides",
    "Construct a right triangle with base 8 and height 3.": "leg or the hypotenuse",
    "Draw lines with slopes 1, 2 and 3.": "3 values",
    "Draw triangle UVW. Draw a segment DE parallel to VW 2 cm from it.": "not understand",
    "Draw a segment UV. Draw the locus of points 2 cm from the segment.": "whole line",
    "Shade the first quadrant.": "place points in a quadrant",
    "Draw triangle UVW. Reflect it in UV and then in UW.": "its own verb",
    "Draw triangle UVW. Translate it 4 cm along UV.": "what this measures",
    "Draw triangle UVW. Rotate it twice by 120 degrees about U.": "twice",
    "Draw a square UVWX. Enlarge it by 20% about U.": "as a factor",
    "Draw a segment UV and a segment WX 50% longer than UV.": "as a factor",
    "Draw a circle and mark points U and V on it 60 degrees apart.": "name the angle",
    "Draw two adjacent angles of 30 and 50 degrees.": "name the angles",
}


@pytest.mark.parametrize("text", FIGURES)
def test_the_figure_has_the_numbers(text):
    assert FIGURES[text](Drawn(text))


@pytest.mark.parametrize("text", REFUSALS)
def test_a_number_with_no_sure_place_is_refused(text):
    assert REFUSALS[text] in refusal_of(text)
