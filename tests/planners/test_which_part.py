"""Words that tell which side, corner or shape is meant are heeded, or the request is refused."""

import pytest

from pager_live.geometry.shapes import Polygon
from pager_live.planners.builtin import read_request
from tests.planners.figures import Drawn, away, degrees, near, refusal_of, rim

TRIANGLE = "Draw triangle UVW"


def sides(f: Drawn) -> list[float]:
    return sorted(round(abs(side.b - side.a), 6) for side in f.of(Polygon)[0].sides)


def has_bisectors_feet(f: Drawn) -> bool:
    corners = (f.U, f.V, f.W), (f.V, f.W, f.U), (f.W, f.U, f.V)
    feet = [(b * abs(a - c) + c * abs(a - b)) / (abs(a - c) + abs(a - b)) for a, b, c in corners]
    points = f.of(complex)
    return len(points) == 6 and all(any(near(foot, z) for z in points) for foot in feet)


def has_all_diagonals(f: Drawn) -> bool:
    squares = [shape.corners for shape in f.of(Polygon) if len(shape.corners) == 4]
    return bool(squares[1:]) and all(f.joins(a, c) and f.joins(b, d) for a, b, c, d in squares)


def bisects(f: Drawn, *angles: tuple[complex, ...]) -> bool:
    return all(f.joins(o, o + (a - o) / abs(a - o) + (b - o) / abs(b - o)) for a, o, b in angles)


def bisects_both(f: Drawn) -> bool:
    return bisects(f, (f.U, f.O, f.V), (f.K, f.P, f.L))


def has_two_chords(f: Drawn) -> bool:
    ends = [z for z in f.of(complex) if near(abs(z - f.K), 3) and rim(f.c, z) and f.joins(f.K, z)]
    return len(ends) == 2 and not near(*ends)


def halves(f: Drawn, *segments: tuple[complex, complex]) -> bool:
    points = f.of(complex)
    return all(any(near((a + b) / 2, z) for z in points) for a, b in segments)


def bisects_triangles(f: Drawn) -> bool:
    turns = [(*t.corners[k:], *t.corners[:k]) for t in f.of(Polygon) for k in range(3)]
    return len(turns) == 6 and bisects(f, *turns)


FIGURES = {
    "Draw segment UV and a point K on it near V.": lambda f: abs(f.K - f.V) < abs(f.K - f.U),
    "Draw segment UV and a point K on it near U.": lambda f: abs(f.K - f.U) < abs(f.K - f.V),
    f"{TRIANGLE}. Mark a point K close to W.": (
        lambda f: abs(f.K - f.W) < min(abs(f.K - f.U), abs(f.K - f.V))
    ),
    f"{TRIANGLE} and its angle bisectors. Mark where they meet the sides.": has_bisectors_feet,
    f"{TRIANGLE} and its angle bisectors. They meet the sides at D, E and F.": has_bisectors_feet,
    f"{TRIANGLE}. Construct a square on each side. Draw the diagonals.": has_all_diagonals,
    "Draw a square UVWX inside circle c, so that all its corners are on the circle.": (
        lambda f: rim(f.c, f.U, f.V, f.W, f.X)
    ),
    "Draw a triangle UVW inside circle c. U is on the circle.": (
        lambda f: rim(f.c, f.U) and abs(f.V - f.c.centre) < 0.99 * f.c.radius
    ),
    "Plot U(0, 1) and V(5, 2), and draw the segment.": lambda f: f.joins(1j, 5 + 2j),
    "Draw angles UOV and KPL and their bisectors.": bisects_both,
    "Draw angles UOV and KPL. Draw the bisectors.": bisects_both,
    "Draw segments UV and KL and their bisectors.": lambda f: all(
        any(near(away((a + b) / 2 + 1j * (a - b) * k, s), 0) for s in f.strokes)
        for a, b in ((f.U, f.V), (f.K, f.L))
        for k in (-1, 1)
    ),
    "Draw two squares. Draw the diagonals.": has_all_diagonals,
    "Draw two triangles. Draw the circumcircles.": lambda f: len(f.circles) == 2,
    f"{TRIANGLE} and triangle KLM. Draw the circumcircles.": lambda f: (
        rim(f.circles[0], f.U, f.V, f.W) and rim(f.circles[1], f.K, f.L, f.M)
    ),
    f"{TRIANGLE}. Draw triangle KLM. Draw triangle PQR. Draw the incircles.": (
        lambda f: len(f.circles) == 3
    ),
    "Draw a square and a kite. Draw the diagonals.": has_all_diagonals,
    "Draw two triangles. Bisect the angles.": bisects_triangles,
    "Draw angle UOV. Draw angle KPL. Draw the bisectors.": bisects_both,
    "Draw two segments. Mark the midpoints.": lambda f: len(f.of(complex)) == 6,
    "Draw segment UV. Draw segment KL. Draw segment PQ. Mark the midpoints.": (
        lambda f: halves(f, (f.U, f.V), (f.K, f.L), (f.P, f.Q))
    ),
    f"{TRIANGLE}. Draw segments KL and PQ. Mark the midpoints.": (
        lambda f: halves(f, (f.K, f.L), (f.P, f.Q)) and not halves(f, (f.U, f.V))
    ),
    f"{TRIANGLE}. Draw the altitudes. Mark the midpoints.": (
        lambda f: halves(f, (f.U, f.V), (f.V, f.W), (f.W, f.U))
    ),
    "Draw two ellipses. Mark the foci.": lambda f: len(f.of(complex)) == 4,
    "Draw circles c and d. Draw the diameters.": lambda f: all(
        any(rim(circle, z) and f.joins(z, 2 * circle.centre - z) for z in f.of(complex))
        for circle in (f.c, f.d)
    ),
    f"{TRIANGLE} and a square on UV. Draw the medians.": lambda f: f.joins(f.W, (f.U + f.V) / 2),
    "Draw a right triangle with a short side of 3.": lambda f: sides(f)[0] == 3,
    "Draw a right triangle with shortest side 3 and a 30° angle.": lambda f: (
        sides(f)[::2] == [3, 6]
    ),
    "Draw a right triangle with short sides 3 and 4.": lambda f: sides(f) == [3, 4, 5],
    "Draw a rectangle with a short side of 3.": lambda f: sides(f)[0] == 3 < sides(f)[2],
    "Draw a rectangle with long side 6 and short side 4.": lambda f: sides(f) == [4, 4, 6, 6],
    "Draw a rectangle with width 2 and longer side 6.": lambda f: sides(f) == [2, 2, 6, 6],
    "Draw segment UV. At U draw a perpendicular to UV, 3 cm long.": lambda f: any(
        near(abs(z - f.U), 3) and near(degrees(z, f.U, f.V), 90) for z in f.of(complex)
    ),
    "Draw circle c with radius 4 and a point K on it. Draw the chords of length 3 from K.": (
        has_two_chords
    ),
    "Draw the line m: y = 2x + 1. Mark U on it with x-coordinate 1 and V with x-coordinate 3.": (
        lambda f: near(f.V, 3 + 7j) and near(away(f.U, f.m), 0)
    ),
    f"{TRIANGLE} and a circle about U through V. Draw circles about the other two vertices.": (
        lambda f: [circle.centre for circle in f.circles] == [f.U, f.V, f.W]
    ),
}
REFUSALS = {
    "Draw two triangles. Draw the midsegments.": "one shape at a time",
    "Draw two circles. Draw the tangents.": "common tangents",
    "Draw a parabola. Draw another parabola. Draw the directrices.": "speaks of several",
    "Draw a triangle with longest side 7.": "by its ends",
    "Draw a right triangle with shortest side 3 and a 60° angle.": "by its ends",
    "Draw segment UV. Draw a parallel to UV 3 cm long.": "3 cm long",
    "Draw segment UV. Draw the perpendicular bisector of UV, 3 cm long.": "3 cm long",
    "Draw lines l and m. Mark all the points 2 cm from l and 3 cm from m.": "more than two",
}


@pytest.mark.parametrize("text", FIGURES)
def test_the_figure_has_what_is_meant(text):
    assert FIGURES[text](Drawn(text))


@pytest.mark.parametrize("text", REFUSALS)
def test_what_cannot_be_told_is_refused(text):
    assert REFUSALS[text] in refusal_of(text)


def test_a_nearness_that_sets_nothing_is_said():
    plan = read_request("Draw line l and a point K near l.")
    assert "no distance was set for" in plan.model_dump_json()
