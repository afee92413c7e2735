"""Requests that leave words out, or are in a second language, give the figure that is meant."""

import pytest

from pager_live.errors import Refusal
from pager_live.geometry.shapes import Polygon
from pager_live.planners.builtin import read_request
from tests.planners.figures import Drawn, away, degrees, near, rim

UVW = "Draw triangle UVW. "
FIGURES = {
    "draw y = 2x - 4 and y = 3 - x. first line hits the x axis at U, second one at V": lambda f: (
        near(f.U, 2) and near(f.V, 3)
    ),
    "K divides segment UV in the ratio UK : KV = 1 : 3.": lambda f: near(4 * f.K, 3 * f.U + f.V),
    "flip triangle UVW over VW, the new corner is K": lambda f: (
        near(abs(f.K - f.V), abs(f.U - f.V)) and not near(f.K, f.U)
    ),
    UVW + "enlarge it sf 3 from U. call the new corners K and L": lambda f: (
        near(f.K - f.U, 3 * (f.V - f.U)) and near(f.L - f.U, 3 * (f.W - f.U))
    ),
    "circle with diameter UV. put W on it. join to U and V": lambda f: (
        f.joins(f.W, f.U) and f.joins(f.W, f.V)
    ),
    "semicircle on UV. pick W on the arc. drop perp to UV, foot K": lambda f: near(
        degrees(f.W, f.K, f.U), 90
    ),
    UVW + "Mark K on UV. Draw parallel to VW, meeting UW at L.": lambda f: near(
        degrees(f.U, f.K, f.L), degrees(f.U, f.V, f.W)
    ),
    UVW + "Mark K on VW. Draw a line to U.": lambda f: f.joins(f.K, f.U),
    UVW + "medians UK and VL meet at G. join W to it and extend to meet UV at M": lambda f: near(
        2 * f.M, f.U + f.V
    ),
    "circles centre M radii 2 and 6. take U on bigger one. draw tangent from it to smaller one, "
    "touching at K": lambda f: near(abs(f.K - f.M), 2) and near(degrees(f.M, f.K, f.U), 90),
    "square KLMN. put U inside so KLU is equilateral. join it to the other two corners": (
        lambda f: f.joins(f.U, f.M) and f.joins(f.U, f.N)
    ),
    "Rhombus KLMN has angle K = 120°. Draw both diagonals. Take U on the longer one.": lambda f: (
        near(degrees(f.L, f.U, f.N), 180)
    ),
    "Draw rectangle KLMN, KL = 3, LM = 7. Draw KM and LN, and mark the midpoint of the first one "
    "as U.": lambda f: near(2 * f.U, f.K + f.M),
    "Draw UV = 9 and mark K on it, 2 from U. Draw circles with diameters UK and KV. Mark L as the "
    "centre of the larger circle.": lambda f: near(2 * f.L, f.K + f.V),
    "Draw UV = 9 and mark K on it, 2 from U. Draw three circles, with UV, UK and KV as diameters. "
    "Draw the line tangent to both smaller circles at K. It meets the big one at L and M.": (
        lambda f: len(f.circles) == 3 and near(90, degrees(f.U, f.L, f.V), degrees(f.L, f.K, f.V))
    ),
    UVW + "Through each vertex draw a line perpendicular to the opposite side. Call the common "
    "point K.": lambda f: near(degrees(f.V, f.U, f.K) + degrees(f.U, f.V, f.W), 90),
    "Draw triangle UVW with a point K on side VW. Through K draw lines parallel to the other two "
    "sides. They meet UV at L and UW at M.": lambda f: near(f.U + f.K, f.L + f.M),
    "Find the point K on the y-axis equidistant from U(3, 1) and V(1, 5).": lambda f: near(f.K, 2j),
    "Draw line UV and a line g through K making an angle of 90° with it.": lambda f: near(
        away(f.K, f.g), 0
    ),
    "Draw UV. Construct the point K, the reflection of U in V.": lambda f: near(f.U + f.K, 2 * f.V),
    "trapezium KLMN with KL parallel to MN. mark midpts of the other two sides, U and V": (
        lambda f: near(2 * f.U, f.L + f.M) and near(2 * f.V, f.K + f.N)
    ),
    "Draw trapezoid KLMN with bases KN and LM. Draw its midsegment UV.": lambda f: (
        near(2 * f.U, f.K + f.L) and near(2 * f.V, f.M + f.N)
    ),
    "triangle UVW, obtuse at V. draw height from U. extend WV to meet it at K": lambda f: (
        near(degrees(f.U, f.K, f.W), 90) and len(f.of(complex)) == 4
    ),
    "Taking U as centre and radius 2 cm draw a circle.": lambda f: (
        near(f.circles[0].radius, 2) and not f.strokes
    ),
    "Draw hexagon ABCDEF. Join BD, DF and FB. Draw the circumcircle of the new triangle.": (
        lambda f: rim(f.circles[0], f.B, f.D, f.F)
    ),
    "Draw triangle UVW and its circumcircle. Continue the bisector of angle U until it meets the "
    "circle again at K. Call the point where it crosses VW L.": lambda f: near(
        degrees(f.U, f.L, f.K), 180
    ),
    "draw line UV and K off it. draw line through K parallel to UV and another through K "
    "perpendicular to UV. second one meets UV at L": lambda f: near(degrees(f.K, f.L, f.U), 90),
    "circle with centre M, chords UV and KL cross at W": lambda f: near(
        degrees(f.U, f.W, f.V), 180
    ),
    "square KLMN. draw equilateral triangle KLU inside it. join U to other two corners": (
        lambda f: f.joins(f.U, f.M) and f.joins(f.U, f.N)
    ),
    "draw ray MU and ray MV. mark K on first ray with MK = 2 and L on the second with ML = 7": (
        lambda f: near(degrees(f.V, f.M, f.L), 0)
    ),
    "circle centre M, take U and V on it. take K on the major arc and L on minor arc": lambda f: (
        near(degrees(f.U, f.K, f.V) + degrees(f.U, f.L, f.V), 180)
    ),
    "rectangle KLMN. mark U on KL. join it to M and N. draw circumcircle of that triangle": (
        lambda f: rim(f.circles[0], f.U, f.M, f.N)
    ),
    "line g parallel to y axis thru (4,-1)": lambda f: near(away(4 + 9j, f.g), 0),
    UVW + "Mark the midpoint K of VW and join it to U. Extend this median to L, "
    "with KL = UK.": lambda f: near(f.U + f.L, 2 * f.K),
    "right angled triangle with hyp 13 and one side 5": lambda f: near(
        sum(abs(side.a - side.b) for side in f.of(Polygon)[0].sides), 30
    ),
    "Draw a circle with perpendicular diameters UV and KL. Join their endpoints to form a "
    "square.": lambda f: f.joins(f.U, f.K) and f.joins(f.U, f.L),
    "Draw trapezoid KLMN with bases KL = 3 and MN = 4. Mark the midpoint U of the longer base.": (
        lambda f: near(2 * f.U, f.M + f.N)
    ),
    UVW + "K is the foot of the altitude from U. From K draw perpendiculars to the other two "
    "sides, with feet L and M.": lambda f: near(90, degrees(f.K, f.L, f.U), degrees(f.K, f.M, f.U)),
    UVW + "Mark K inside it and extend UK to meet VW in L.": lambda f: near(
        degrees(f.V, f.L, f.W), 180
    ),
    "draw UV = 8. at U make angle of 35 and at V angle of 60. the two rays meet at W": lambda f: (
        near(degrees(f.U, f.W, f.V), 85)
    ),
    "Draw a line h parallel to g at a distance of 3 cm from it.": lambda f: near(
        away(f.h.a, f.g), 3
    ),
    "Translate triangle UVW so that U goes to K.": lambda f: near(f.Vp - f.V, f.K - f.U),
    "Draw UV = 9 and mark K on it, 3 from U. Draw three circles with UV, UK and KV as diameters. "
    "The perpendicular to UV at K meets the largest of them at two points; call one of them L.": (
        lambda f: near(90, degrees(f.U, f.L, f.V), degrees(f.L, f.K, f.V))
    ),
    "Draw an isosceles triangle with apex K, base LM and base angles of 65°.": lambda f: (
        near(degrees(f.L, f.K, f.M), 50) and len(f.strokes) < 7
    ),
    "Draw angle UMV and K inside it. From K make perpendiculars to the two arms, the foot on MU is "
    "L and the foot on MV is N.": lambda f: near(0, degrees(f.L, f.M, f.U), degrees(f.N, f.M, f.V)),
    "The line y = x meets the circle x^2 + y^2 = 8 at U and V, where V has the smaller "
    "x-coordinate.": lambda f: near(f.V, -2 - 2j),
    "Lines g and h cross. Reflect K in g to get L. Reflect L in the other line to get M.": (
        lambda f: near(away((f.L + f.M) / 2, f.h), 0)
    ),
    "Draw UV and a point M. Draw a perpendicular from M to UV with foot K, and a circle around M "
    "going through K.": lambda f: rim(f.circles[0], f.K),
    "Take U and V. Draw the line g by U and V.": lambda f: near(0, away(f.U, f.g), away(f.V, f.g)),
    "Draw a circle with centre M through U. In U draw the tangent g.": lambda f: near(
        away(f.U, f.g), 0
    ),
    UVW + "Put K on UV. The parallel to VW through K meets UW at L. Join V to L and W to K, and "
    "call the crossing point M.": lambda f: near(
        180, degrees(f.V, f.M, f.L), degrees(f.W, f.M, f.K)
    ),
    "finding the centre of a circle: circle c, points U V W on it, chords UV and VW, perp bisector "
    "of each, they meet at M": lambda f: len(f.circles) == 1 and near(f.M, f.c.centre),
    "25 degree angle, vertex at V, arms VU and VW": lambda f: near(degrees(f.U, f.V, f.W), 25),
    "midsegment of triangle UVW, the one parallel to UW": lambda f: f.joins(
        (f.U + f.V) / 2, (f.V + f.W) / 2
    ),
    "A circle of radius 1 is inside a circle of radius 4.": lambda f: near(
        sum(circle.radius for circle in f.circles), 5
    ),
}
TWINS = {
    "Given is a triangle UVW rectangle in V.": "Given a triangle UVW right angled at V.",
    "Let UVW a triangle isosceles in V.": "Let UVW be an isosceles triangle with apex V.",
    "Draw a circumference of center M that pass by U, and the tangent in U.": (
        "Draw a circle with centre M through U, and the tangent at U."
    ),
    "Draw a square of side 2,5 cm and it's incircle.": (
        "Draw a square of side 2.5 cm and its incircle."
    ),
    "Construct the symmetric of U respect to (VW).": "Construct the reflection of U in line VW.",
    "Turn U around V by 40° against the clock.": "Turn U around V by 40° anticlockwise.",
    "rect KLMN with both diags": "rectangle KLMN with both diagonals",
    "a circle around M big enough to just touch line g": "a circle around M that touches line g",
    "Draw the square KLMN of which KM is a diagonal.": "Draw the square KLMN with diagonal KM.",
    "Draw triangle UVW, so the class can see that UV is shorter than VW.": (
        "Draw triangle UVW. Prove that UV is shorter than VW."
    ),
}
REFUSED = {
    "Draw triangle UVW and line g. Reflect it in g, the new corner is K.": "3 points are new",
    "Draw rectangle KLMN. The side LN is 3.": "a diagonal of KLMN",
    "Draw an isosceles triangle with base 70°.": "not measured in degrees",
    UVW + "Drop a perpendicular to UV.": "from which point",
    UVW + "Mark the midpoints of the sides, K on UV, L on VW and M on WU.": "the letters",
    "Draw a circle of radius 3. Draw another with the same centre and twice the radius.": "twice",
    "Draw rectangle KLMN and a point U. Shade that triangle.": "which triangle",
    "Draw two circles, each passing through the centre of the other.": "its own centre",
    "3 points on a line, V between U and W": "name these points",
    "Draw square KLMN and both diagonals. Take U on the longer one.": "of one size",
}


@pytest.mark.parametrize("request_", FIGURES)
def test_what_is_left_out_is_taken_from_the_words_before(request_: str) -> None:
    assert FIGURES[request_](Drawn(request_))


@pytest.mark.parametrize("request_", TWINS)
def test_it_is_read_as_its_plain_twin(request_: str) -> None:
    said, plain = (read_request(text) for text in (request_, TWINS[request_]))
    assert [step.op for step in said.steps] == [step.op for step in plain.steps]
    for facts in ("goals", "claims"):
        assert {f.term for f in getattr(said, facts)} == {f.term for f in getattr(plain, facts)}


@pytest.mark.parametrize("request_", REFUSED)
def test_what_cannot_be_supplied_is_refused_with_its_cause(request_: str) -> None:
    with pytest.raises(Refusal, match=REFUSED[request_]):
        read_request(request_)
