"""A figure has no object that no word asked for, and a choice is said or refused."""

import pytest

from pager_live.errors import Refusal
from pager_live.planners.builtin import read_request
from tests.planners.figures import Drawn, away, degrees, near

UVW = "Draw triangle UVW. "
FIGURES = {
    "Triangle UVW has an angle of 70° at W, with WU = 2 and WV = 3.": lambda f: near(
        degrees(f.U, f.W, f.V), 70
    ),
    "Triangle UVW has a right angle at U with hypotenuse VW = 7.": lambda f: near(
        degrees(f.V, f.U, f.W), 90
    ),
    "Trapezium KLMN has right angles at K and N, with KL = 5 and MN = 3.": lambda f: near(
        90, degrees(f.L, f.K, f.N), degrees(f.K, f.N, f.M)
    ),
    "Draw an angle of 35° at V with VU = 2 and VW = 5.": lambda f: near(degrees(f.U, f.V, f.W), 35),
    "Draw an angle of 35° with arms VU and VW.": lambda f: near(degrees(f.U, f.V, f.W), 35),
    "Draw segment UV. At U draw an angle of 35°, with UW = 2.": lambda f: near(
        degrees(f.V, f.U, f.W), 35
    ),
    "In trapezium KLMN, the side KL = 7 is parallel to the side NM = 4.": lambda f: (
        near(abs(f.K - f.L), 7) and near(abs(f.M - f.N), 4)
    ),
    UVW + "Raise the perpendicular to UV at U. Draw the perpendicular bisector of UW; it cuts "
    "that perpendicular at K.": lambda f: (
        near(degrees(f.V, f.U, f.K), 90) and near(abs(f.K - f.U), abs(f.K - f.W))
    ),
    "Draw line g. Draw a line h parallel to that line through K.": lambda f: near(
        away(f.K, f.h), 0
    ),
    "Circle c has diameter UV. Draw the tangents at U and V. The tangent at W meets the tangents "
    "at K and L.": lambda f: near(90, degrees(f.V, f.U, f.K), degrees(f.U, f.V, f.L)),
    UVW + "The bisector of the angle at W meets UV at K.": lambda f: near(
        degrees(f.U, f.W, f.K), degrees(f.K, f.W, f.V)
    ),
    "Draw rays VU and VW. Bisect the angle, and put K on the bisector.": lambda f: near(
        degrees(f.U, f.V, f.K), degrees(f.K, f.V, f.W)
    ),
    "Draw triangle UVW with equal sides VU and VW.": lambda f: near(abs(f.V - f.U), abs(f.V - f.W)),
    "Draw triangle UVW with two equal sides.": lambda f: near(abs(f.U - f.V), abs(f.U - f.W)),
    "Draw parallelogram KLMN with equal sides.": lambda f: near(abs(f.K - f.L), abs(f.L - f.M)),
    "Draw triangle UVW with hypotenuse UW.": lambda f: near(degrees(f.U, f.V, f.W), 90),
    "Draw triangle UVW with legs UV = 2 and UW = 3.": lambda f: near(degrees(f.V, f.U, f.W), 90),
    "Triangle UVW has UV = UW. K is the midpoint of the base.": lambda f: near(2 * f.K, f.V + f.W),
    "Plot U(1, 1), V(5, 1) and W(1, 3). Draw triangle UVW. K is the midpoint of the hypotenuse.": (
        lambda f: near(f.K, 3 + 2j)
    ),
    "Triangle UVW has angle V = 110°. Draw the bisector g of the obtuse angle.": lambda f: near(
        away(f.V, f.g), 0
    ),
    "Draw a perpendicular to UV at V, with VW = 2.": lambda f: near(degrees(f.U, f.V, f.W), 90),
    "U and V lie on a circle with centre M. Draw both radii.": lambda f: (
        f.joins(f.M, f.U) and f.joins(f.M, f.V)
    ),
    UVW + "Draw the parallel g through U.": lambda f: near(away(f.V, f.g), away(f.W, f.g)),
    "U lies on a circle with centre M. Draw the perpendicular g to the radius at U.": lambda f: (
        near(away(f.M, f.g), abs(f.M - f.U))
    ),
    "Draw triangle UVW with base angles of 55°.": lambda f: near(degrees(f.V, f.U, f.W), 70),
    "Triangle UVW has UV = VW. Draw the bisector g of the apex angle.": lambda f: near(
        away(f.V, f.g), 0
    ),
    "U lies on a circle with centre M. Draw line g perpendicular to the radius at U.": lambda f: (
        near(away(f.M, f.g), abs(f.M - f.U))
    ),
    "Draw rectangle KLMN. P is on LM. Join P to the other two vertices.": lambda f: (
        f.joins(f.P, f.K) and f.joins(f.P, f.N)
    ),
}
CHOICES = {
    UVW + "Draw the median.": "the one from W",
    UVW + "Draw the excircle.": "the one opposite U",
    UVW + "Bisect the angle.": "the one at U",
    "Draw segments UV and KL. Mark the midpoint.": "that of KL",
    "Draw rectangle KLMN. Draw the diagonal.": "the diagonal KM",
    "Draw circles c and d and a line g. Mark the intersection.": "that of c and d",
}
REFUSALS = {
    "Draw a rectangle with KL = 3.": "where K is",
    "Draw circle c and a chord with KL = 3.": "where K is",
    "Draw points U, V and W. Draw the segment.": "which segment",
    "Draw line g and a point K off it. Draw the parallel.": "which parallel",
    "Draw triangle UVW with altitude UK. Mark the right angle.": "which angle",
    "Draw triangle UVW with altitude UK. Mark the right angle at K.": "which angle",
    "Draw triangle UVW and circle c. Mark the intersection.": "which curves",
    "Lines g and h meet at K. Bisect the angle.": "which angle",
    "Draw a quadrilateral with two parallel sides.": "which sides",
    UVW + "Draw line g. It meets the median at K.": "I do not understand",
    UVW + "Reflect it.": "which line",
}


@pytest.mark.parametrize("text", FIGURES)
def test_the_words_describe_what_is_there(text):
    assert FIGURES[text](Drawn(text))


@pytest.mark.parametrize("text", CHOICES)
def test_a_choice_is_said(text):
    assert any(CHOICES[text] in said for said in read_request(text).assumed)


@pytest.mark.parametrize("text", REFUSALS)
def test_nothing_is_made_up(text):
    with pytest.raises(Refusal) as raised:
        read_request(text)
    assert REFUSALS[text] in raised.value.message
