"""Each predicate, where it holds and a hair's breadth from there."""

import math
from collections.abc import Callable

import pytest

from pager_live.geometry.formula import parse
from pager_live.geometry.predicates import PREDICATES, TOLERANCE
from pager_live.geometry.shapes import (
    AngleMark,
    Circle,
    Conic,
    Graph,
    Polygon,
    Shape,
    Straight,
    Undefined,
)

HAIR, ROUNDING = 1e-3, 1e-15
X_AXIS, UNIT = Straight(0j, 1 + 0j), Circle(0j, 1)
ELLIPSE, PARABOLA = Conic(1 / 25, 0, 1 / 9, 0, 0, -1), Conic(1, 0, 0, 0, -4, 0)
TRIANGLE = Polygon((0j, 4 + 0j, 3j))
Case = Callable[[float], tuple[Shape, ...]]


def level(y: float) -> Straight:
    return Straight(y * 1j, 1 + y * 1j)


EQUALITIES: list[tuple[str, Case]] = [
    ("on", lambda e: (7 + e * 1j, X_AXIS)),
    ("on", lambda e: (1 + e + 0j, Straight(0j, 1 + 0j, "segment"))),
    ("on", lambda e: (complex(math.cos(e), -math.sin(e)), Circle(0j, 1, "arc", 0, 2))),
    ("on", lambda e: (5 + e + 0j, ELLIPSE)),
    ("on", lambda e: (2 + 8j + e, Graph(parse("x^3")))),
    ("on", lambda e: (2 + e * 1j, TRIANGLE)),
    ("equal", lambda e: (3.0, 3 + e)),
    ("equal", lambda e: (0.0, e)),
    ("midpoint", lambda e: (1 + 1j + e, 0j, 2 + 2j)),
    ("centre", lambda e: (e + 0j, UNIT)),
    ("centre", lambda e: (e + 0j, ELLIPSE)),
    ("collinear", lambda e: (0j, 1 + 1j, 5 + 5j, 2 + 2j + e)),
    ("concyclic", lambda e: (5 + 0j, 5j, -3 + 4j, -5j, 4 + 3j + e)),
    ("parallel", lambda e: (X_AXIS, Straight(1 + 1j, 1j + e * 1j))),
    ("perpendicular", lambda e: (X_AXIS, Straight(0j, 1j + e))),
    (
        "equal_angles",
        lambda e: (X_AXIS, Straight(0j, 1 + 1j), Straight(0j, 1j), Straight(1j, 1 + e)),
    ),
    ("tangent", lambda e: (level(1 + e), UNIT)),
    ("tangent", lambda e: (level(3 - e), ELLIPSE)),
    ("tangent", lambda e: (level(1 - e), Graph(parse("sin(x)")))),
    ("tangent", lambda e: (Circle(3 + e + 0j, 2), UNIT)),
    ("touches_outside", lambda e: (Circle(3 + e + 0j, 2), UNIT)),
    ("touches_inside", lambda e: (Circle(1 + e + 0j, 2), UNIT)),
    ("bisects", lambda e: (Straight(0j, 1 + 1j + e), 3 + 0j, 0j, 1j)),
    ("bisects", lambda e: (Straight(e + 0j, 1 + 1j + e), 3 + 0j, 0j, 1j)),
    ("regular", lambda e: (0j, 1 + 0j, 1 + 1j + e, 1j + e)),
    ("regular", lambda e: (0j, 1j, 1 + 1j + e, 1 + e + 0j)),
    ("isosceles", lambda e: (-1 + 0j, 3j + e, 1 + 0j)),
    ("right_angled", lambda e: (4 + 0j, 3j + e, 0j)),
    ("kite", lambda e: (-1 + 0j, -3j, 1 + 0j, 1j + e)),
    ("foci", lambda e: (ELLIPSE, -4 + 0j, 4 + e + 0j)),
    ("foci", lambda e: (Conic(1 / 9, 0, -1 / 16, 0, 0, -1), -5 - e + 0j, 5 + e + 0j)),
    ("directrix", lambda e: (PARABOLA, 1j + e * 1j, level(-1 - e))),
    ("same", lambda e: (1j, 1j + e)),
    ("same", lambda e: (X_AXIS, Straight(5 + 0j, 3 + e * 1j))),
    ("same", lambda e: (Straight(0j, 1j, "ray"), Straight(e * 1j, 5j, "ray"))),
    ("same", lambda e: (Straight(0j, 1j, "segment"), Straight(1j + e * 1j, 0j, "segment"))),
    ("same", lambda e: (UNIT, Circle(0j, 1 + e))),
    ("same", lambda e: (Circle(0j, 1, "arc", 0, 2), Circle(0j, 1, "arc", 0, 2 + e))),
    ("same", lambda e: (TRIANGLE, Polygon((3j, 4 + 0j, e + 0j)))),
    ("same", lambda e: (ELLIPSE, Conic(9, 0, 25 + e, 0, 0, -225))),
    ("same", lambda e: (Graph(parse("x^3")), Graph(parse(f"x*x*x+{e}")))),
    ("same", lambda e: (AngleMark(1 + 0j, 0j, 1j), AngleMark(1j, e + 0j, 1 + 0j))),
]
"""They hold at e = 0."""

SIDE_CONDITIONS: list[tuple[str, Case]] = [
    ("less", lambda e: (2.0, 2 + e)),
    ("less", lambda e: (0.0, ROUNDING + e)),
    ("apart", lambda e: (0j, ROUNDING + e + 0j)),
    ("inside", lambda e: (1 + e * 1j, Circle(0j, 2, "sector", 0, 1))),
    ("inside", lambda e: (-1 - 1j * e, Circle(0j, 2, "sector", math.pi, 5))),
    ("inside", lambda e: (e * 1j, Circle(0j, 1, "arc", 0, math.pi))),
    ("inside", lambda e: (1 + e + 0j, Conic(1, 0, -1 / 4, 0, 0, -1))),
    ("inside", lambda e: (2 + 2j + e, Conic(0, 1, 0, -1, -1, 0))),
    ("unequal", lambda e: (2.0, 2 + e)),
    ("distinct", lambda e: (1j, 1j + e)),
    ("distinct", lambda e: (X_AXIS, level(e))),
    ("apart", lambda e: (0j, 1 + e + 0j, 500 + 0j)),
    ("off", lambda e: (5 + e * 1j, Straight(0j, 1 + 0j, "segment"))),
    ("inside", lambda e: (1 - e + 0j, UNIT)),
    ("inside", lambda e: (1 + e * 1j, TRIANGLE)),
    ("inside", lambda e: (e * 1j, PARABOLA)),
    ("outside", lambda e: (1 + e + 0j, UNIT)),
    ("outside", lambda e: (1 - e * 1j, TRIANGLE)),
    ("outside", lambda e: (3j + e * 1j, Conic(-9, 0, -25, 0, 0, 225))),
    ("between", lambda e: (0j, 2 - e + 0j, 2 + 0j)),
    ("same_side", lambda e: (-1j, 3 - e * 1j, X_AXIS)),
    ("opposite_sides", lambda e: (-1j, 3 + e * 1j, X_AXIS)),
    ("above", lambda e: (e * 1j, Straight(1 + 0j, 0j))),
    ("below", lambda e: (-e * 1j, X_AXIS)),
    ("left_of", lambda e: (0j, 5j + e)),
    ("higher", lambda e: (e * 1j, 5 + 0j)),
    ("convex", lambda e: (0j, 1 - e * 1j, 2 + 0j, 1 + 2j)),
    ("anticlockwise", lambda e: (0j, 1 + 0j, 2 + e * 1j)),
    ("crosses", lambda e: (level(1 - e), UNIT)),
    ("separate", lambda e: (UNIT, Circle(3 + e + 0j, 2))),
    ("within", lambda e: (UNIT, Circle(1 - e + 0j, 2))),
    ("within", lambda e: (Circle((1 + e) * 1j, 1), Circle(0j, 4, "sector", 0, math.pi))),
    ("misses", lambda e: (level(1 + e), UNIT)),
    ("obtuse", lambda e: (4 + 0j, 3j - e, 0j)),
]
"""They hold for e > 0, and not at e = 0."""


def test_every_predicate_has_a_case() -> None:
    sides = {name for name, predicate in PREDICATES.items() if predicate.is_side}
    assert {name for name, _ in SIDE_CONDITIONS} == sides
    assert {name for name, _ in EQUALITIES} == PREDICATES.keys() - sides


@pytest.mark.parametrize(("name", "case"), EQUALITIES, ids=[name for name, _ in EQUALITIES])
def test_an_equality_holds_only_exactly(name: str, case: Case) -> None:
    residual = PREDICATES[name].value
    assert 0 <= residual(*case(0.0)) <= TOLERANCE
    assert residual(*case(HAIR)) > 100 * TOLERANCE


@pytest.mark.parametrize(
    ("name", "case"), SIDE_CONDITIONS, ids=[name for name, _ in SIDE_CONDITIONS]
)
def test_a_side_condition_is_strict(name: str, case: Case) -> None:
    margin = PREDICATES[name].value
    assert margin(*case(HAIR)) > 100 * TOLERANCE
    assert margin(*case(0.0)) <= TOLERANCE


def test_lookalikes_do_not_hold() -> None:
    same, bisects, tangent = (PREDICATES[name].value for name in ("same", "bisects", "tangent"))
    assert same(X_AXIS, Straight(0j, 1 + 0j, "segment")) > 0.1
    assert same(Straight(0j, 1j, "vector"), Straight(1j, 0j, "vector")) > 0.1
    assert same(Polygon((0j, 1 + 0j, 1 + 1j, 1j)), Polygon((0j, 1 + 1j, 1 + 0j, 1j))) > 0.1
    assert bisects(Straight(0j, 1 - 1j), 1 + 0j, 0j, 1j) > 0.1  # the external bisector
    assert tangent(Straight(0j, 1j), PARABOLA) > 0.1  # it meets it once, and is its axis
    with pytest.raises(Undefined):
        PREDICATES["foci"].value(ELLIPSE, 1j, 1j)
