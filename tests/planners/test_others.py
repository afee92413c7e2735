"""`the other two`, `the third` and `the 50° angle` pick what is meant, or are refused."""

import pytest

from pager_live.geometry.shapes import Polygon
from tests.planners.figures import Drawn, away, degrees, near, refusal_of, touches

TRIANGLE = "Draw triangle UVW"


def lengths(f: Drawn) -> list[float]:
    return [round(abs(a - b), 6) for a, b in ((f.U, f.V), (f.V, f.W), (f.W, f.U))]


def corners(f: Drawn) -> list[tuple[complex, complex, complex]]:
    return [(f.U, f.V, f.W), (f.V, f.W, f.U), (f.W, f.U, f.V)]


def has_medians(f: Drawn) -> bool:
    return all(f.joins(a, (b + c) / 2) for a, b, c in corners(f))


def has_altitudes(f: Drawn) -> bool:
    return all(f.joins(a, b + (c - b) * ((a - b) / (c - b)).real) for a, b, c in corners(f))


def bisected(f: Drawn) -> list[bool]:
    inward = [(a, a + (b - a) / abs(b - a) + (c - a) / abs(c - a)) for a, b, c in corners(f)]
    return [f.joins(*ends) for ends in inward]


def has_both_tangents(f: Drawn) -> bool:
    found = [s for s in f.strokes if touches(s, f.c) and near(away(f.K, s), 0)]
    return len(found) == 2 and abs((found[0].direction / found[1].direction).imag) > 0.01


def has_shapes_on_sides(f: Drawn) -> bool:
    shapes = [[side.a for side in shape.sides] for shape in f.of(Polygon)[1:]]
    return all(any(a in own and b in own for own in shapes) for a, b, _ in corners(f))


FIGURES = {
    f"{TRIANGLE} and the median UD. Draw the other two medians.": has_medians,
    f"{TRIANGLE} and the medians UD and WF. Draw the third median.": has_medians,
    f"{TRIANGLE} and the altitude from V. Draw the other two altitudes.": has_altitudes,
    f"{TRIANGLE} and the altitudes UD and WF. Draw the third altitude.": has_altitudes,
    f"{TRIANGLE} and the bisector of angle U. Draw the bisectors of the other two angles.": (
        lambda f: all(bisected(f))
    ),
    f"{TRIANGLE} and a square on UV. Draw squares on the other two sides.": has_shapes_on_sides,
    f"{TRIANGLE} and an equilateral triangle on VW. Draw equilateral triangles on the other "
    "sides.": has_shapes_on_sides,
    "Draw circle c and a tangent from K. Draw the other tangent.": has_both_tangents,
    "KT is tangent to circle c at T. Draw the second tangent.": has_both_tangents,
    "isosceles triangle UVW, base VW = 4, other two sides 6": lambda f: lengths(f) == [6, 4, 6],
    "right triangle UVW with hypotenuse UV and the other two sides 3 and 4": (
        lambda f: lengths(f) == [5, 3, 4]
    ),
    "rectangle UVWX with one side 3 and the other side 4": lambda f: lengths(f) == [3, 4, 5],
    "parallelogram UVWX with VW = 3 and the other two sides 5": lambda f: lengths(f)[:2] == [5, 3],
    f"{TRIANGLE} with UV = 3 and VW = 4. Mark the midpoint M of the other side.": lambda f: near(
        f.M, (f.U + f.W) / 2
    ),
    "Draw a square UVWX. Draw the other one with side 4.": lambda f: len(f.of(Polygon)) == 2,
    "Draw two circles. Draw the first one in red.": lambda f: len(f.circles) == 2,
    f"{TRIANGLE} with angle U = 50°. Mark angle V. Bisect the 50° angle.": (
        lambda f: bisected(f) == [True, False, False] and not near(degrees(f.U, f.V, f.W), 50)
    ),
    f"{TRIANGLE}. Bisect angles V and W. They meet at K. Join K to the third vertex.": (
        lambda f: len(f.strokes) == 6 and f.joins(f.K, f.U)
    ),
    "Draw square UVWX. K is the midpoint of UV. Join K to the remaining vertices.": lambda f: (
        f.joins(f.K, f.W) and f.joins(f.K, f.X)
    ),
    f"{TRIANGLE}. Draw a circle through V and W. It cuts the other two sides at D and E.": (
        lambda f: near(degrees(f.V, f.U, f.D) % 180, degrees(f.W, f.U, f.E) % 180, 0)
    ),
    "Draw kite UVWX and its diagonals. Draw line g through U parallel to the other diagonal.": (
        lambda f: near(away(f.V, f.g), away(f.X, f.g)) and away(f.W, f.g) > 0.1
    ),
    f"{TRIANGLE}. Bisect angle U. Mark the point K where the bisector meets the opposite side.": (
        lambda f: near(degrees(f.V, f.K, f.W), 180)
    ),
    f"{TRIANGLE}. Reflect U in the opposite side.": lambda f: (
        near(abs(f.Up - f.V), abs(f.U - f.V)) and near(abs(f.Up - f.W), abs(f.U - f.W))
    ),
    "Draw a square UVWX. Draw a circle c with the same centre.": lambda f: near(
        f.c.centre, (f.U + f.W) / 2
    ),
    f"{TRIANGLE}. Draw the median from U. Similarly from V and W.": has_medians,
    "Draw segments UV = 5 and WX = 7. Bisect the 5 cm segment at M.": lambda f: near(
        f.M, (f.U + f.V) / 2
    ),
}
REFUSALS = {
    f"{TRIANGLE} and the median UD. Draw the other two.": "what the 2 counts",
    f"{TRIANGLE} and the median UD. Draw the other one.": "cannot tell what",
    f"{TRIANGLE} and the medians UD and VE. Draw the last one.": "still to be drawn",
    f"{TRIANGLE} and the medians UD and VE. Draw the other median.": "still to be drawn",
    f"{TRIANGLE} and a midsegment. Draw the other two midsegments.": "still to be drawn",
    f"{TRIANGLE} and its medians. Draw another median.": "drawn already",
    f"{TRIANGLE} and the bisector of angle U. Bisect the other one.": "cannot tell what",
    "Draw square UVWX and join UW. Draw the other one.": "still to be drawn",
    "Draw circle c and the tangent at K. Draw the other tangent.": "from which point",
    f"{TRIANGLE}. Draw the altitude UD. Similarly, draw VE and WF.": "new names",
    f"{TRIANGLE}. Let D be the midpoint of VW. Define E and F similarly.": "new names",
    f"{TRIANGLE}. Draw another triangle with the same side lengths.": "which are equal",
    f"{TRIANGLE} with a right angle at W. Draw a square on the opposite side.": "side of what",
    "Draw triangles UVW and DEF. Join corresponding vertices.": "that correspond",
    "Draw a regular hexagon ABCDEF. Join every other vertex.": "every other",
    "Draw a parallelogram UVWX. Bisect two adjacent angles.": "which angles",
    "Draw an angle UVW and its bisector. Bisect both new angles.": "speaks of 2",
    "Draw two circles, one with radius 2 and the other 4": "what the 4 counts",
    "right triangle UVW with one leg 3 and the other 4": "which measures",
    f"{TRIANGLE}. The other sides are 5.": "which sides",
    f"{TRIANGLE} with angle U = 90° and angle V = 60°. Bisect the 30° angle.": "this size",
}


@pytest.mark.parametrize("text", FIGURES)
def test_the_figure_has_what_is_meant(text):
    assert FIGURES[text](Drawn(text))


@pytest.mark.parametrize("text", REFUSALS)
def test_what_cannot_be_told_is_refused(text):
    assert REFUSALS[text] in refusal_of(text)
