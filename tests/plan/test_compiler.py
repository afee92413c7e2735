"""Conditions become steps; what cannot be drawn is refused, and no more surely than is known."""

import math
import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pager_live.errors import Refusal
from pager_live.geometry.formula import parse
from pager_live.plan import terms
from pager_live.plan.dry_run import Choices, DryRun, Node
from pager_live.plan.layout import lay_out
from tests.geometry.strategies import quick, triangles
from tests.plan.shorthand import TRIANGLE, plan_from

PARTS = ["dist(A,B)", "dist(B,C)", "dist(C,A)", "angle(C,A,B)", "angle(A,B,C)", "angle(B,C,A)"]
CHORD = "O:point(); c:circle_of_radius(O,5); A:point(); B:point();"
ON_CIRCLE = "on(A,c); on(B,c);"
SOLVABLE = {
    "three sides": (
        TRIANGLE,
        "equal(dist(A,B),3); equal(dist(B,C),4); equal(dist(C,A),5)",
        ("angle(A,B,C)", 90),
    ),
    "two sides and their angle": (
        TRIANGLE,
        "equal(dist(A,B),8); equal(dist(A,C),5); equal(angle(B,A,C),60)",
        ("dist(B,C)", 7),
    ),
    "a side and its angles": (
        TRIANGLE,
        "equal(dist(A,B),6); equal(angle(B,A,C),30); equal(angle(A,B,C),60)",
        ("dist(B,C)", 3),
    ),
    "the angle opposite the side": (
        TRIANGLE,
        "equal(dist(A,B),4); equal(angle(A,C,B),30); equal(angle(B,A,C),45)",
        ("dist(B,C)", 4 * math.sqrt(2)),
    ),
    "hypotenuse and leg": (
        TRIANGLE,
        "equal(dist(A,B),13); equal(dist(B,C),5); equal(angle(A,C,B),90)",
        ("dist(A,C)", 12),
    ),
    "isosceles": (
        TRIANGLE,
        "equal(dist(A,B),dist(A,C)); equal(angle(B,A,C),40)",
        ("angle(A,B,C)", 70),
    ),
    "a chord of given length": (
        CHORD,
        ON_CIRCLE + "equal(dist(A,B),8)",
        ("height(O,line(A,B))", 3),
    ),
    "backwards from a midpoint": (
        "A:point(); B:point_at(1,1); M:point_at(3,2)",
        "midpoint(M,A,B)",
        ("abscissa(A)*10+ordinate(A)", 53),
    ),
    "backwards from a median": (
        TRIANGLE + "M:point()",
        "midpoint(M,B,C); equal(dist(A,B),5); equal(dist(B,C),6); equal(dist(A,M),4)",
        ("dist(A,C)", 5),
    ),
}
IMPOSSIBLE = {
    "triangle inequality": (
        TRIANGLE,
        "equal(dist(A,B),1); equal(dist(B,C),2); equal(dist(C,A),5)",
    ),
    "two lengths for one side": (TRIANGLE, "equal(dist(A,B),3); equal(dist(A,B),4)"),
    "angle sum": (
        TRIANGLE,
        "equal(angle(C,A,B),60); equal(angle(A,B,C),60); equal(angle(B,C,A),70)",
    ),
    "chord longer than the diameter": (CHORD, ON_CIRCLE + "equal(dist(A,B),11)"),
    "tangent from inside": ("c:equation(x^2+y^2=9); P:point_at(1,1); t:tangent(P,c)", ""),
    "parallels meeting": ("l:equation(y=1); m:equation(y=2); X:intersect(l,m)", ""),
}


@pytest.mark.parametrize("case", SOLVABLE)
def test_the_steps_force_the_right_value(case: str) -> None:
    steps, conditions, (measured, expected) = SOLVABLE[case]
    layout = lay_out(plan_from(steps, conditions))
    placed = layout.plan.steps
    nudged = Choices(
        {s.name: complex(*s.at) + 0.01 * 1j**k for k, s in enumerate(placed) if s.at},
        {s.name: s.branch for s in placed if s.branch is not None},
    )
    nodes = [Node(step.name, step.op, step.args) for step in placed]
    dragged = DryRun(nodes, [], nudged).run(Choices(), random.Random(0))

    for figure in (layout.figure, dragged.figure):
        assert terms.value(parse(measured), figure) == pytest.approx(expected)


@pytest.mark.parametrize("case", IMPOSSIBLE)
@pytest.mark.sampled(3)
def test_what_is_certainly_impossible_is_called_so(case: str) -> None:
    with pytest.raises(Refusal, match="No figure has") as refusal:
        lay_out(plan_from(*IMPOSSIBLE[case]))
    assert refusal.value.code == "impossible"
    assert refusal.value.words


@settings(quick, max_examples=30)
@given(triangles, st.lists(st.sampled_from(PARTS), min_size=2, max_size=3, unique=True))
@pytest.mark.thorough
def test_parts_of_a_real_triangle_are_never_refused(
    corners: list[complex], parts: list[str]
) -> None:
    real = dict(zip("ABC", corners, strict=True))
    sizes = {part: terms.value(parse(part), real) for part in PARTS}
    assume(min(sizes[part] for part in PARTS[3:]) > 10)
    conditions = ";".join(f"equal({part},{sizes[part]:.13f})" for part in parts)

    figure = lay_out(plan_from(TRIANGLE, conditions)).figure

    for part in parts:
        assert terms.value(parse(part), figure) == pytest.approx(sizes[part])


def test_a_point_that_halves_its_own_segment_is_refused() -> None:
    with pytest.raises(Refusal):
        lay_out(plan_from("A:point(); D:point(); s:segment(A,D)", "midpoint(D,D,A)"))


def test_a_foot_is_dropped_as_in_class_and_outlives_its_side() -> None:
    foot = "on(D,segment(B,C)); perpendicular(segment(A,D),segment(B,C))"
    steps = lay_out(plan_from(f"{TRIANGLE} D:point(); h:segment(A,D)", foot)).plan.steps
    ops = {step.name: step.op for step in steps}
    (made,) = (step for step in steps if step.name == "D")
    assert (made.op, {ops[name] for name in made.inputs}) == (
        "intersect",
        {"line", "perpendicular"},
    )
