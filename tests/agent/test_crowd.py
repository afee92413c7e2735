"""Targets that are crowded, covered or out of view."""

from pathlib import Path

import pytest

from pager_live.api.session import Session
from pager_live.geometry.shapes import Box
from pager_live.runs.trajectory import Acted, read_trajectory
from tests.plan.shorthand import plan_from

AB = "A:point()@0,0; B:point()@10,1;"


def kinds_of_action(folder: Path) -> set[str]:
    entries = read_trajectory(folder / "trajectory.jsonl")
    return {entry.action.kind for entry in entries if isinstance(entry, Acted)}


@pytest.mark.thorough
def test_close_points_are_told_apart_by_zooming(session: Session, tmp_path: Path) -> None:
    steps = "P:dilate(B,A,0.5); Q:dilate(B,A,0.506); C:point()@4,5; s:segment(C,P); t:segment(C,Q)"
    result = session.solve(plan_from(AB + steps), tmp_path)
    assert (result.status, result.counts.algebra_picks, result.counts.repairs) == ("verified", 0, 0)
    assert session.app.view().shows(Box(0j, 10 + 5j))
    assert "scroll" in kinds_of_action(tmp_path)
    items = session.app.peek().items
    assert (items["s"].parents, items["t"].parents) == ({"C", "P"}, {"C", "Q"})


def test_a_helper_far_out_of_view_is_reached_on_the_canvas(
    session: Session, tmp_path: Path
) -> None:
    plan = plan_from(AB + "_1:dilate(B,A,3); M:dilate(_1,A,1/6)", goals="midpoint(M,A,B)")
    plan.steps[2].style.hidden = True
    result = session.solve(plan, tmp_path)
    assert (result.status, result.counts.algebra_picks) == ("verified", 0)
    assert kinds_of_action(tmp_path) & {"scroll", "drag"}
    assert session.app.view().shown.size.real < 15


def test_an_object_under_another_is_picked_by_its_row(session: Session, tmp_path: Path) -> None:
    steps = "M:midpoint(A,B); c:circle(M,A); d:circle(M,B); P:point()@13,4; Q:invert(P,c)"
    result = session.solve(plan_from(AB + steps + "; R:invert(Q,d)"), tmp_path)
    assert result.status == "verified", result.reason
    assert result.counts.algebra_picks > 0
    items = session.app.peek().items
    assert (items["Q"].parents, items["R"].parents) == ({"P", "c"}, {"Q", "d"})
