import math

import pytest
from hypothesis import assume, given

from pager_live.geometry.crossings import arc_through, circle_through, crossings
from pager_live.geometry.formula import parse
from pager_live.geometry.shapes import (
    Circle,
    Conic,
    Curve,
    Graph,
    Polygon,
    Straight,
    Undefined,
    gap,
)
from tests.geometry.strategies import circles, lines, quick, triangles

X_AXIS, FIVE = Straight(0j, 1 + 0j), Circle(0j, 5)
ELLIPSE = Conic(1 / 25, 0, 1 / 9, 0, 0, -1)
MEETING = {
    "two lines": (X_AXIS, Straight(1 + 1j, 2 + 3j), [0.5]),
    "secant": (Straight(3j, 1 + 3j), FIVE, [-4 + 3j, 4 + 3j]),
    "touching line": (Straight(5j, 1 + 5j), FIVE, [5j]),
    "ray from inside": (Straight(0j, 1j, "ray"), FIVE, [5j]),
    "end of a segment": (Straight(0j, 2j, "segment"), X_AXIS, [0]),
    "two circles": (FIVE, Circle(8 + 0j, 5), [4 - 3j, 4 + 3j]),
    "circles touching outside": (FIVE, Circle(7 + 0j, 2), [5]),
    "circles touching inside": (FIVE, Circle(3 + 0j, 2), [5]),
    "arc": (Circle(0j, 5, "arc", 0, math.pi), Straight(0j, 1j), [5j]),
    "line and ellipse": (X_AXIS, ELLIPSE, [-5, 5]),
    "ellipse and hyperbola": (
        Conic(1, 0, 4, 0, 0, -8),
        Conic(1, 0, -1, 0, 0, -3),
        [-2 - 1j, -2 + 1j, 2 - 1j, 2 + 1j],
    ),
    "graph": (Graph(parse("x^3-x")), X_AXIS, [-1, 0, 1]),
    "polygon": (Polygon((-1 - 1j, 3 - 1j, -1 + 3j)), X_AXIS, [-1, 2]),
}
APART = {
    "parallels": (X_AXIS, Straight(1j, 1 + 1j)),
    "line just beside a circle": (Straight(5.001j, 1 + 5.001j), FIVE),
    "short segment": (Straight(1j, 2j, "segment"), X_AXIS),
    "ray that points away": (Straight(1j, 2j, "ray"), X_AXIS),
    "concentric": (FIVE, Circle(0j, 2)),
    "nested": (FIVE, Circle(1 + 0j, 2)),
    "circle inside an ellipse": (Circle(0j, 2), ELLIPSE),
    "graph above the axis": (Graph(parse("cos(x)+1.1")), X_AXIS),
}


@pytest.mark.parametrize("case", MEETING)
def test_common_points_in_either_order(case: str) -> None:
    first, second, expected = MEETING[case]
    for found in (crossings(first, second), crossings(second, first)):
        assert sorted(found, key=lambda z: (round(z.real, 6), z.imag)) == pytest.approx(expected)


@pytest.mark.parametrize("case", APART)
def test_curves_that_do_not_meet(case: str) -> None:
    with pytest.raises(Undefined):
        crossings(*APART[case])


@quick
@given(lines | circles, circles)
def test_a_crossing_lies_on_both(first: Curve, second: Circle) -> None:
    if isinstance(first, Circle):
        apart = abs(first.centre - second.centre)
        assume(abs(first.radius - second.radius) < apart < first.radius + second.radius)
    else:
        assume(gap(second.centre, first) < second.radius)
    assert max(gap(z, first) + gap(z, second) for z in crossings(first, second)) < 1e-8


def test_branches_keep_their_order_as_a_circle_goes_round() -> None:
    turns = [complex(math.cos(k / 10), math.sin(k / 10)) for k in range(63)]
    first = crossings(FIVE, Circle(8 + 0j, 5))
    for turn in turns:
        assert crossings(FIVE, Circle(8 * turn, 5)) == pytest.approx([z * turn for z in first])


@quick
@given(triangles)
def test_the_arc_through_three_points_ends_at_the_outer_two(corners: list[complex]) -> None:
    arc = arc_through(*corners)
    assert max(gap(z, arc) for z in corners) < 1e-8
    assert min(abs(arc.at(0) - end) for end in corners[::2]) < 1e-8
    assert min(abs(arc.at(1) - end) for end in corners[::2]) < 1e-8


def test_no_circle_passes_through_three_points_of_a_line() -> None:
    with pytest.raises(Undefined, match="three points of a line"):
        circle_through(0j, 1 + 1j, 3 + 3j)
