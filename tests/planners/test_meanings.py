"""Each request, and what its figure must then satisfy."""

import math

import pytest

from pager_live.geometry.shapes import Caption, Conic, Polygon, Straight
from tests.planners.figures import Drawn, away, degrees, near, rim, touches

PARTS = {
    "Label the sides a, b and c of triangle ABC": lambda f: near(away(f.B, f.a), away(f.C, f.a), 0),
    "Reflect triangle UVW in the line m": lambda f: all(
        away(corner, f.m) > 1e-3 for corner in (f.U, f.V, f.W)
    ),
    "Plot A(1, 2) and B(3, 8) and their midpoint M": lambda f: near(f.M, 2 + 5j),
    "square ABCD and a circle of radius 1 about each corner": lambda f: (
        {c.centre for c in f.circles} == {f.A, f.B, f.C, f.D}
    ),
    "a common external tangent to two circles p and q": lambda f: any(
        touches(s, f.p) and touches(s, f.q) for s in f.strokes
    ),
    "circle d externally tangent to circle c": lambda f: near(
        abs(f.c.centre - f.d.centre), f.c.radius + f.d.radius
    ),
    "tangent from P to circle k": lambda f: any(
        touches(s, f.k) and near(away(f.P, s), 0) for s in f.strokes
    ),
    "From a point S outside circle w, draw both tangents to the circle": lambda f: (
        sum(touches(s, f.w) for s in f.strokes) == 2 and len(f.circles) == 1
    ),
    "the tangent to circle w at a point B on it": lambda f: (
        rim(f.w, f.B) and len(f.strokes) == 1 and touches(f.strokes[0], f.w)
    ),
    "line g parallel to UV through W": lambda f: (
        near(away(f.W, f.g), 0) and near(away(f.U, f.g), away(f.V, f.g))
    ),
    "At the end Q of a segment PQ, erect a line n at right angles to it": lambda f: (
        near(away(f.Q, f.n), 0) and near(away(f.P, f.n), abs(f.P - f.Q))
    ),
    "the altitude KH of triangle KLM": lambda f: (
        near(degrees(f.K, f.H, f.L), 90) and f.joins(f.K, f.H)
    ),
    "centroid S of triangle UVW": lambda f: near(f.S, (f.U + f.V + f.W) / 3),
    "the excentre J of triangle ABC opposite B": lambda f: near(
        degrees(f.A, f.J, f.C), 90 - degrees(f.A, f.B, f.C) / 2
    ),
    "Divide CD at E in the ratio 3 : 5.": lambda f: near(f.E, f.C + (f.D - f.C) * 3 / 8),
    "P divides AB externally in the ratio 3:1": lambda f: near(f.P, f.A + (f.B - f.A) * 1.5),
    "Produce XY to Z so that YZ = 2XY": lambda f: (
        near(f.Z, 3 * f.Y - 2 * f.X) and f.joins(f.X, f.Z)
    ),
    "a sector POQ of radius 6 and angle 240°": lambda f: (
        near(f.circles[0].radius, 6) and near(f.circles[0].sweep * 3 / 4, math.pi)
    ),
    "ellipse with foci (-3, 0) and (3, 0) through (0, 4)": lambda f: near(
        f.of(Conic)[0].level(5 + 0j), 0
    ),
    "a regular decagon inscribed in a circle of radius 5": lambda f: (
        near(f.circles[0].radius, 5) and rim(f.circles[0], *f.of(Polygon)[0].corners)
    ),
    "rhombus ABCD with diagonals 6 and 10": lambda f: near(abs(f.A - f.B), 34**0.5, abs(f.C - f.D)),
    "isosceles triangle ABC with AB = BC": lambda f: (
        near(abs(f.A - f.B), abs(f.B - f.C)) and not near(abs(f.A - f.B), abs(f.A - f.C))
    ),
    "a right triangle with legs AC = 3 and BC = 4": lambda f: (
        near(abs(f.A - f.B), 5) and len(f.of(complex)) == 3
    ),
    "circles c and d of radii 3 and 1, centres 7 apart, and an internal common "
    "tangent t": lambda f: (
        touches(f.t, f.c)
        and touches(f.t, f.d)
        and f.t.level(f.c.centre) * f.t.level(f.d.centre) < 0
    ),
    "rotate B 35° clockwise about C to get D": lambda f: near(
        (f.D - f.C) / (f.B - f.C), 1j ** (-35 / 90)
    ),
    "slide triangle DEF 4 right and 3 down": lambda f: near(f.Dp - f.D, f.Fp - f.F, 4 - 3j),
    "invert A(1, 1) in x^2 + y^2 = 4": lambda f: near(f.Ap, 2 + 2j),
    "Graph y = x² − 2x − 8 and label its zeros P and Q": lambda f: (
        near(f.P * f.Q, -8) and near(f.P + f.Q, 2)
    ),
}
DISCOURSE = {
    "Enlarge triangle ABC from O by 3, calling the new one DEF.": lambda f: near(
        f.D - f.O, 3 * (f.A - f.O)
    ),
    "Square ABCD, E on BC. Join AE. Draw a line from B perpendicular to that segment, "
    "crossing it at G.": lambda f: (
        near(degrees(f.B, f.G, f.A), 90) and near(degrees(f.A, f.G, f.E), 180)
    ),
    "Draw y = x + 1 and y = 5 - x. The first crosses the x-axis at B "
    "and the second at C.": lambda f: near(f.B, -1) and near(f.C, 5),
    "Draw segment KL. Mark its midpoint M. Reflect K in it to get N.": lambda f: near(f.N, f.L),
    "Draw rectangle ABCD and its diagonal AC. Reflect B in it to get P.": lambda f: (
        near(abs(f.P - f.A), abs(f.B - f.A))
        and near(degrees(f.A, f.P, f.C), 90)
        and not near(f.P, f.B)
    ),
    "In triangle ABC, D and E are the midpoints of AB and AC respectively.": lambda f: (
        near(2 * f.D, f.A + f.B) and near(2 * f.E, f.A + f.C)
    ),
    "Square PQRS. M is the midpoint of PQ and N that of QR. Join S to M and P to N.": lambda f: (
        f.joins(f.S, f.M) and f.joins(f.P, f.N) and not f.joins(f.S, f.N)
    ),
    "Draw circle c and P outside it. Draw a tangent from P touching c at S. Draw "
    "the other tangent from P, touching it at T.": lambda f: (
        rim(f.c, f.S, f.T) and not near(f.S, f.T) and near(degrees(f.P, f.T, f.c.centre), 90)
    ),
    "Two circles about O have radii 2 and 5. Put A on the larger one and B on the"
    " other.": lambda f: near(abs(f.A - f.O), 5) and near(abs(f.B - f.O), 2),
    "Triangle ABC. Drop the altitude from B, with foot E, and do the same from C,"
    " with foot F.": lambda f: near(degrees(f.C, f.F, f.A), 90, degrees(f.B, f.E, f.A)),
    "Triangle ABC, P on BC. Through it draw a parallel to AC, meeting AB at Q, "
    "and a parallel to AB, meeting AC at R.": lambda f: near(f.A + f.P, f.Q + f.R),
    "Plot A(2,1), B(4,1) and C(2,2) and make a triangle. Enlarge it by -2 from "
    "the origin.": lambda f: near(f.Ap, -4 - 2j) and len(f.of(Polygon)) == 2,
    "Draw a semicircle on AB. Mark C on the arc with AC = 3. Join it to both ends"
    " of the diameter.": lambda f: (
        near(degrees(f.A, f.C, f.B), 90) and f.joins(f.C, f.B) and len(f.circles) == 1
    ),
    "Draw a square JKLM. Build an equilateral triangle JKN inside it and another "
    "one KLT outside it.": lambda f: (
        near(degrees(f.K, f.T, f.L), 60) and near(degrees(f.M, f.N, f.T), 180)
    ),
    "Graph y = x + 1 and y = 5 - x. The first line crosses the y-axis at A and "
    "the second crosses it at B.": lambda f: near(f.A, 1j) and near(f.B, 5j),
}


@pytest.mark.parametrize(("request_text", "holds"), (PARTS | DISCOURSE).items())
def test_the_figure_is_what_the_words_say(request_text, holds):
    assert holds(Drawn(request_text))


def test_an_article_is_not_a_name():
    plan = Drawn("Draw a tangent to circle c from P").layout.plan
    assert {step.name for step in plan.steps if step.name[0] != "_"} == {"c", "P"}


def test_what_is_taken_for_granted_is_listed():
    plan = Drawn("construct the tangent from P to circle c").layout.plan
    assert {given.name for given in plan.given} == {"P", "c"}


def test_the_result_stands_out_from_the_givens():
    figure = Drawn("Draw triangle ABC. Add its incircle.")
    coloured = [step for step in figure.layout.plan.steps if step.style.colour]
    assert [figure.layout.figure[step.name] for step in coloured] == figure.circles


def test_a_side_is_extended_to_reach_its_foot():
    figure = Drawn("triangle ABC with angle B = 130°, and the altitude AH")
    assert figure.joins(figure.H, figure.C)
    assert all(stroke.kind == "segment" for stroke in figure.of(Straight))


def test_quoted_words_stay_as_they_are():
    words = "½ of <b>x</b> & $y^2$, please"
    assert [text.text for text in Drawn(f'write "{words}"').of(Caption)] == [words]


def test_a_plural_noun_covers_every_name_that_follows_it():
    f = Drawn(
        "Rays UV and UW. A circle centred at K touching both rays, "
        "contact points S on UV and T on UW."
    )
    assert near(degrees(f.K, f.S, f.U), degrees(f.K, f.T, f.U), 90)


def test_each_chord_stays_on_the_circle_of_its_ends():
    f = Drawn("Two circles c and d. E and F lie on c. G and H lie on d. Draw the chords EF and GH.")
    assert f.joins(f.G, f.H)
    assert not any(rim(f.c, point) for point in (f.G, f.H))


def test_another_line_starts_where_the_last_one_did():
    f = Drawn(
        "Triangle UVW with K on VW. Through K draw a line parallel to UV. "
        "Draw another one parallel to UW that meets UV at Z."
    )
    assert near(degrees(f.V, f.Z, f.K), degrees(f.V, f.U, f.W))


@pytest.mark.parametrize(("word", "spot"), [("higher", 1 + 2j), ("lower", 2 + 1j)])
def test_one_of_a_named_pair_is_told_by_its_place(word, spot):
    f = Drawn(
        "Draw the circle x² + y² = 5 and the hyperbola xy = 2. They meet at two points in the "
        f"first quadrant: call them S and T, with S the {word}."
    )
    assert near(f.S, spot)


def test_the_last_two_are_the_last_two_asked_for():
    f = Drawn(
        "Draw a line g and mark U on it. Take V off g. Draw the perpendicular to g at U. "
        "Draw the perpendicular bisector of UV. Call the intersection of the last two lines K."
    )
    assert near(away(f.K, f.g), abs(f.K - f.U), abs(f.K - f.V))
