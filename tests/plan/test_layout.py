import random
from itertools import combinations

import pytest

from pager_live.geometry.formula import parse
from pager_live.plan import terms
from pager_live.plan.dry_run import Choices, DryRun, Node
from pager_live.plan.layout import EFFORT, lay_out
from pager_live.plan.model import Plan
from pager_live.plan.operation import OPERATIONS
from pager_live.plan.search import Search
from tests.plan.shorthand import TRIANGLE, plan_from

INCIRCLE = plan_from(TRIANGLE + "_1:polygon(A,B,C); w:incircle(A,B,C)", "equal(dist(A,B),5)")


def test_a_seed_fixes_the_layout() -> None:
    assert lay_out(INCIRCLE, seed=1) == lay_out(INCIRCLE, seed=1)
    assert lay_out(INCIRCLE, seed=1).figure != lay_out(INCIRCLE, seed=2).figure


def test_a_laid_out_plan_is_kept_as_written_whatever_the_seed() -> None:
    layout = lay_out(INCIRCLE, seed=1)
    saved = Plan.model_validate_json(layout.plan.model_dump_json())
    again = lay_out(saved, seed=2)
    assert (again.plan, again.figure, again.frame) == (layout.plan, layout.figure, layout.frame)


def test_compounds_become_single_tools_with_hidden_scaffolding() -> None:
    before = INCIRCLE.model_copy(deep=True)
    steps = lay_out(INCIRCLE).plan.steps
    assert all(OPERATIONS[step.op].tool for step in steps)
    assert {step.name for step in steps if not step.style.hidden} == {"A", "B", "C", "_1", "w"}
    assert before == INCIRCLE


def test_a_position_hint_is_kept() -> None:
    figure = lay_out(plan_from("A:point()@1,2; B:point(); M:midpoint(A,B)")).figure
    assert figure["A"] == 1 + 2j


def test_a_position_hint_gives_way_to_a_condition() -> None:
    figure = lay_out(plan_from("A:point()@0,0; B:point()@1,0", "equal(dist(A,B),5)")).figure
    assert terms.value(parse("dist(A,B)"), figure) == pytest.approx(5)


@pytest.mark.parametrize("seed", range(8))
def test_a_general_triangle_looks_general(seed: int) -> None:
    layout = lay_out(plan_from(TRIANGLE + "_1:polygon(A,B,C)"), seed)
    corners = ("C,A,B", "A,B,C", "B,C,A")
    angles = [terms.value(parse(f"angle({corner})"), layout.figure) for corner in corners]
    assert min(angles) > 25
    assert min(abs(angle - 90) for angle in angles) > 5
    assert min(abs(a - b) for a, b in combinations(angles, 2)) > 5
    assert all(layout.figure[name] in layout.frame.grown(1e-9) for name in "ABC")


@pytest.mark.parametrize(
    ("steps", "axes"),
    [("A:point()@1,2", False), ("A:point_at(1,2)", True), ("f:equation(y=x)", True)],
)
def test_axes_are_wanted_only_with_coordinates(steps: str, axes: bool) -> None:
    assert lay_out(plan_from(steps)).axes is axes


def test_a_figure_that_cannot_look_better_is_soon_left_alone() -> None:
    search = Search(DryRun([Node("A", "point", ())], [], Choices()), random.Random(0), lambda _: 1)
    search.best(Choices(), EFFORT)
    assert search.runs < EFFORT / 3
