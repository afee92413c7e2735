"""Conditions that no plain order reaches: worked backwards, placed by numbers, or contradictory."""

import random

import pytest

from pager_live.errors import Refusal
from pager_live.geometry.formula import parse
from pager_live.plan import terms
from pager_live.plan.compass import with_compass
from pager_live.plan.dry_run import Choices, DryRun, Node
from pager_live.plan.layout import Layout, hints_of, lay_out
from tests.plan.shorthand import TRIANGLE, plan_from

ABC = "convex(A,B,C);"
COSINE = "equal(angle(A,B,C)*pi/180,cos(angle(A,B,C)*pi/180))"
CIRCLE = "O:point(); A:point(); B:point(); P:point(); c:any_circle()"
TANGENTS = (
    "centre(O,c); on(A,c); on(B,c); distinct(A,B); perpendicular(line(O,A),line(A,P));"
    "perpendicular(line(O,B),line(B,P)); equal(angle(A,P,B),44)"
)


def measured(layout: Layout, measure: str, nudge: float = 0) -> float:
    steps, hints = layout.plan.steps, hints_of(layout.plan)
    at = {
        name: z + nudge * (1 + 2j) ** k / 5 ** (k / 2)
        for k, (name, z) in enumerate(hints.at.items())
    }
    run = DryRun([Node(s.name, s.op, s.args) for s in steps], [], Choices(at, hints.branch))
    return terms.value(parse(measure), run.run(Choices(), random.Random(0)).figure)


@pytest.mark.parametrize(
    ("steps", "conditions", "fixed", "value", "free"),
    [
        (CIRCLE, TANGENTS, "angle(A,O,B)", 136, "dist(O,A)"),
        (
            CIRCLE + "; s:any_line(); t:any_line()",
            "centre(O,c); on(A,c); on(B,c); on(A,s); on(B,t); on(P,s); on(P,t); distinct(s,t);"
            "tangent(s,c); tangent(t,c); equal(angle(A,P,B),44)",
            "angle(A,O,B)",
            136,
            "dist(O,A)",
        ),
        (
            TRIANGLE + "D:point()",
            ABC + "on(D,segment(B,C)); equal(dist(A,B),dist(A,D)); equal(dist(A,D),dist(D,C));"
            "distinct(B,D); equal(angle(A,B,C),72)",
            "angle(A,C,B)",
            36,
            "dist(A,B)",
        ),
        (
            TRIANGLE,
            ABC + "equal(angle(A,B,C),2*angle(B,C,A))",
            "angle(A,B,C)/angle(B,C,A)",
            2,
            "angle(A,B,C)",
        ),
        (
            TRIANGLE,
            ABC + "equal(dist(B,C),6); equal(dist(A,B)+dist(A,C),10)",
            "dist(A,B)+dist(A,C)",
            10,
            "dist(A,B)",
        ),
    ],
    ids=[
        "radii at right angles",
        "tangents at an angle",
        "two isosceles triangles",
        "a double angle",
        "a sum of sides",
    ],
)
@pytest.mark.sampled(3)
def test_an_exact_construction_keeps_its_freedom(
    steps: str, conditions: str, fixed: str, value: float, free: str
) -> None:
    layout = lay_out(plan_from(steps, conditions))
    assert layout.plan.solved == []
    assert (measured(layout, fixed), measured(layout, fixed, 0.02)) == pytest.approx((value, value))
    assert measured(layout, free, 0.02) != pytest.approx(measured(layout, free))


def test_what_no_tool_reaches_is_placed_by_numbers_and_said() -> None:
    layout = lay_out(plan_from(TRIANGLE, ABC + COSINE))
    assert len(layout.plan.solved) == 1
    assert any("numeric" in line for line in layout.plan.assumed)
    assert measured(layout, "angle(A,B,C)*pi/180", 0.3) == pytest.approx(0.7390851332151607)
    with pytest.raises(Refusal, match="I know no construction"):
        with_compass(layout)


def test_a_numeric_figure_leaves_its_other_points_free() -> None:
    sizes = "equal(perimeter(polygon(A,B,C)),20); equal(area(polygon(A,B,C)),15);"
    conditions = ABC + sizes + "equal(angle(B,A,C),50); on(D,segment(B,C))"
    layout = lay_out(plan_from(TRIANGLE + "D:point()", conditions))
    assert layout.plan.solved
    assert measured(layout, "area(polygon(A,B,C))", 0.3) == pytest.approx(15)
    assert next(step.op for step in layout.plan.steps if step.name == "D") == "point_on"


def test_conditions_that_repeat_each_other_are_fine() -> None:
    sides = "equal(dist(A,B),3); equal(dist(B,C),4); equal(dist(C,A),5);"
    again = "equal(angle(A,B,C),90); equal(area(polygon(A,B,C)),6); equal(dist(B,A),3)"
    assert lay_out(plan_from(TRIANGLE, sides + again)).plan.solved == []


@pytest.mark.thorough
def test_only_the_conditions_that_clash_are_named() -> None:
    clash = ["equal(dist(B,C),6)", "on(D,segment(B,C))", "equal(dist(B,D),9)"]
    harmless = ["equal(dist(A,B),5)", "equal(angle(B,A,C),70)"]
    with pytest.raises(Refusal) as refusal:
        lay_out(plan_from(TRIANGLE + "D:point()", ";".join(harmless + clash)))
    assert refusal.value.code == "impossible"
    assert set(refusal.value.words.split("; ")) == set(clash)


def test_a_contradiction_gives_the_value_that_the_rest_force() -> None:
    conditions = (
        "equal(angle(A,B,C),90); equal(dist(A,B),3); equal(dist(B,C),4); equal(dist(A,C),6)"
    )
    with pytest.raises(Refusal, match="the rest makes AC = 5"):
        lay_out(plan_from(TRIANGLE, conditions))


@pytest.mark.thorough
def test_a_figure_too_thin_to_draw_is_not_called_impossible() -> None:
    sides = "equal(dist(A,B),1); equal(dist(B,C),900); equal(dist(C,A),900)"
    with pytest.raises(Refusal, match="too thin") as refusal:
        lay_out(plan_from(TRIANGLE, ABC + sides))
    assert refusal.value.code == "no_figure_found"
