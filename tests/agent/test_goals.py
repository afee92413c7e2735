"""Steps that are all made well are not enough: the goals must hold, also under dragging."""

import zipfile
from pathlib import Path

import pytest

from pager_live.api.session import Session
from tests.plan.shorthand import plan_from


def test_a_plan_that_misses_its_goal_fails(session: Session, tmp_path: Path) -> None:
    steps = "A:point(); B:point(); M:dilate(B,A,0.49)"
    result = session.solve(plan_from(steps, goals="collinear(A,M,B); midpoint(M,A,B)"), tmp_path)

    assert (result.status, result.exit_code) == ("failed", 1)
    assert result.reason is not None
    assert (result.reason.code, result.reason.words) == ("goal_not_met", "midpoint(M,A,B)")
    assert [goal.holds for goal in result.goals] == [True, False]
    assert not (tmp_path / "construction.ggb").exists()
    with zipfile.ZipFile(tmp_path / "partial.ggb") as partial:
        assert b'label="M"' in partial.read("geogebra.xml")


def test_a_goal_that_holds_only_as_drawn_fails(session: Session, tmp_path: Path) -> None:
    # Two clicks on one row of pixels have the same ordinate, and nothing keeps them so.
    steps = "A:point()@0,1; B:point()@5,1; _1:line(A,B)"
    result = session.solve(plan_from(steps, goals="equal(ordinate(A),ordinate(B))"), tmp_path)

    assert result.status == "failed"
    assert result.reason is not None
    assert "once the free points are dragged" in result.reason.message
    assert not (tmp_path / "construction.ggb").exists()


def test_the_drag_test_leaves_the_figure_as_it_was(session: Session, tmp_path: Path) -> None:
    plan = plan_from("A:point(); B:point(); M:midpoint(A,B)", goals="midpoint(M,A,B)")
    assert session.solve(plan, tmp_path).status == "verified"
    before = session.app.peek()

    (dragged,) = session.app.dragged([{"A": 1 + 1j}])

    assert dragged.point("M") == pytest.approx(before.point("M") + 0.5 + 0.5j)
    assert session.app.peek() == before


def test_lines_that_cross_have_no_distance(session: Session, tmp_path: Path) -> None:
    steps = "l:equation(y=2); m:equation(y=x)"
    plan = plan_from(steps, goals="less(spacing(l,m),100)")
    assert session.solve(plan, tmp_path / "goal").status == "failed"

    asked = "Draw line l: y = x and line m: y = {}. Find the distance between l and m."
    crossing = session.solve(asked.format("2x + 3"), tmp_path / "crossing")
    assert crossing.status != "verified"
    assert not crossing.answers
    (answer,) = session.solve(asked.format("x + 2"), tmp_path / "parallel").answers
    assert answer.value == pytest.approx(2**0.5)
