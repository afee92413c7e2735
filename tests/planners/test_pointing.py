"""`the` and `it` find the thing that is meant, or the request is refused."""

import pytest

from pager_live.geometry.shapes import Polygon
from tests.planners.figures import Drawn, away, degrees, near, refusal_of, rim

CHORD = "Circle c has centre M and a chord UV. "
MIRRORED = "Draw triangle UVW and line g. Reflect U, V and W in g to get D, E and F. "
HALVED = "Draw triangle UVW. Mark the midpoints D, E and F of its sides. "
FIGURES = {
    CHORD + "Take S on the major arc and T on the other arc. Join the centre to S.": lambda f: (
        rim(f.c, f.S, f.T)
        and degrees(f.U, f.S, f.V) < 90 < degrees(f.U, f.T, f.V)
        and f.joins(f.M, f.S)
    ),
    "U and V lie on circle c. S is on the minor arc.": lambda f: degrees(f.U, f.S, f.V) > 90,
    MIRRORED + "Draw the reflected triangle.": lambda f: f.joins(f.D, f.E) and f.joins(f.F, f.D),
    HALVED + "Draw the resulting triangle.": lambda f: f.joins(f.D, f.E),
    HALVED + "Draw the inner triangle.": lambda f: f.joins(f.E, f.F),
    "Triangle UVW has UV = 4. Draw the triangle.": lambda f: len(f.of(Polygon)) == 1,
    "Trapezium ABCD has AB ∥ CD, and K is on AD. Draw the parallel to the bases through K. "
    "It meets BC at L.": lambda f: near(degrees(f.D, f.K, f.L), degrees(f.D, f.A, f.B)),
    "Draw rectangle ABCD and its diagonals. Mark their midpoint M.": lambda f: near(
        f.M, (f.A + f.C) / 2
    ),
    "Draw triangles ABC and DEF. Call their centroids G and H.": lambda f: near(
        f.G + f.H, (f.A + f.B + f.C + f.D + f.E + f.F) / 3
    ),
    "Draw angle UVW of 70°. Mark K inside the angle with VK = 2.": lambda f: near(
        degrees(f.U, f.V, f.K) + degrees(f.K, f.V, f.W), 70
    ),
    "Drop the perpendicular from K to a line m not through K": lambda f: away(f.K, f.m) > 1e-3,
    "Circle c is inside circle d and touches it at K": lambda f: near(
        abs(f.c.centre - f.d.centre), f.d.radius - f.c.radius
    ),
    "Draw a regular pentagon ABCDE and triangle ABD. Draw a circle c through all five corners.": (
        lambda f: rim(f.c, f.C, f.E)
    ),
    "Draw a triangle UVW with UV = 3 and a right angle at V": lambda f: (
        near(degrees(f.U, f.V, f.W), 90) and len(f.of(Polygon)) == 1
    ),
    "Lines g and h meet at K. U on g, V on h, both 2 from K.": lambda f: near(
        abs(f.U - f.K), abs(f.V - f.K), 2
    ),
    "Plot U(0, 0), V(1, 3) and W(6, 0). Draw the triangle. K = midpoint of its longest side.": (
        lambda f: near(f.K, 3)
    ),
    "Draw triangle UVW. Mark the midpoints D, E and F of UV, VW and WU, in that order.": lambda f: (
        near(f.E, (f.V + f.W) / 2)
    ),
    "Fold rectangle ABCD along AE, with E on BC, so that B lands on point F of side CD. "
    "AB = 5 and BC = 3.": lambda f: near(abs(f.F - f.D), 4),
    "In triangle UVW, square DEFG is inscribed in the triangle, with D on UV, E on UV, F on VW "
    "and G on WU.": lambda f: near(degrees(f.W, f.G, f.U), 180),
    "In triangle UVW, where UV = UW and K a point on VW.": lambda f: near(
        degrees(f.V, f.K, f.W), 180
    ),
    "Draw a square TUVW. Mark its middle M.": lambda f: near(f.M, (f.T + f.V) / 2),
    "Draw triangle UVW with UV = 5. Draw its circumcircle c. Call its middle M.": lambda f: near(
        f.M, f.c.centre
    ),
    "Draw a circle with chord UV and mark its midpoint M.": lambda f: near(f.M, (f.U + f.V) / 2),
    "Draw chord UV of a circle and mark its midpoint M.": lambda f: near(f.M, (f.U + f.V) / 2),
    "UVW is a triangle with angle U = 50°. K is inside it, with UK = 9 and KV = 1.": lambda f: near(
        degrees(f.U, f.K, f.V) + degrees(f.V, f.K, f.W) + degrees(f.W, f.K, f.U), 360
    ),
    "In triangle UVW, UV = 7, so that the bisector of ∠VUW meets VW at K.": lambda f: (
        near(degrees(f.V, f.U, f.K), degrees(f.K, f.U, f.W)) and near(degrees(f.V, f.K, f.W), 180)
    ),
}
REFUSALS = {
    "Circle c has chords UV and WX. S is on the major arc.": "which arc",
    "Draw triangle UVW and its circumcircle. S is on the arc.": "which arc",
    "Draw triangle UVW. S is on the square.": "which square",
    "Draw triangle UVW. K is the midpoint of the median.": "which median",
    "Draw triangle UVW. K is on the perpendicular bisector.": "which perpendicular",
    "Draw circle c. K is the midpoint of the radius.": "which radius",
    "Draw square ABCD and join BD. Draw the incircle of the triangle.": "which triangle",
    "Draw triangle UVW. Draw the second triangle.": "which triangle",
    "Draw triangle UVW and line g. Draw the image triangle.": "which triangle",
    "Draw circle c and line g. Draw the reflected circle.": "which circle",
    "Draw triangle UVW. Draw the line.": "which line",
    HALVED + "Draw the triangle.": "which triangle",
    "Draw segment UV. Draw segments AB and CD. Mark its midpoint.": "could mean UV",
    "Draw triangle UVW and two lines through U. It meets VW at K.": "does not cross",
    "Draw circle c and the tangents from K. It touches c at T.": "touch itself",
    "Draw circle c. Draw another circle c with radius 2.": "name is taken",
    "Draw triangle UVW with UV = 5. Mark its middle M.": "no one centre",
    "Draw a square with its circumcircle, with K on it": "could mean",
    "Triangle UVW with a line through U parallel to VW, with K on it": "could mean UVW",
    "Draw square ABCD. Inscribe a triangle in it.": "on which side",
    "Draw the triangle with corners (0, 0), (2, 0) and (1, 4). Bisect its longest side.": "equally",
}


@pytest.mark.parametrize("text", FIGURES)
def test_the_figure_has_what_is_meant(text):
    assert FIGURES[text](Drawn(text))


@pytest.mark.parametrize(
    "start",
    [
        "UVW is a triangle in which UV = UW and",
        "Draw a triangle UVW such that",
        "TUVW is a rectangle with TU = 10, and",
        "Triangle UVW is given, where UV = 6 and",
    ],
)
@pytest.mark.parametrize("place", ["on VW", "on side VW", "taken on VW"])
def test_the_place_at_the_end_of_a_clause_is_that_of_its_point(start, place):
    figure = Drawn(f"{start} K is a point {place}.")
    assert near(degrees(figure.V, figure.K, figure.W), 180)


@pytest.mark.parametrize(
    "text",
    [
        "Mark the point P where g crosses the x-axis, and the point Q where it crosses the y-axis.",
        "P is where g crosses the x-axis. It crosses the y-axis at Q.",
        "Mark its intersection P with the x-axis and its intersection Q with the y-axis.",
    ],
)
def test_it_stays_the_curve_that_was_said_to_cross(text):
    figure = Drawn(f"Draw the line g: y = 2x + 4. {text}")
    assert near(figure.P, -2)
    assert near(figure.Q, 4j)


@pytest.mark.parametrize("joined", ["Join K to V and to W.", "Join it to V."])
def test_it_stays_the_point_that_was_joined(joined):
    figure = Drawn(f"Draw triangle UVW and a point K. {joined} Draw a circle c about it.")
    assert near(figure.c.centre, figure.K)


@pytest.mark.parametrize("text", REFUSALS)
def test_what_cannot_be_told_is_refused(text):
    assert REFUSALS[text] in refusal_of(text)
