"""Compass constructions and proofs, from the request to GeoGebra's figure."""

from pathlib import Path

import pytest

from pager_live.api.options import Options
from pager_live.api.session import Session
from pager_live.geometry.predicates import PREDICATES
from pager_live.plan.model import Plan
from tests.plan.shorthand import plan_from

TANGENT = "construct the tangent from P to circle c"
PROVE = Options(prove=True)


def test_compass_and_straightedge_leave_their_arcs(session: Session, tmp_path: Path) -> None:
    result = session.solve(TANGENT, tmp_path, options=Options(tools="compass"))
    assert result.status == "verified", result.reason
    items = session.app.peek().items.values()
    classical = {"", "Point", "Intersect", "Circle", "CircleArc", "Line", "Segment", "Ray"}
    assert {item.command for item in items} <= classical
    assert any(item.visible and item.dashed and item.type.startswith("conic") for item in items)


def test_what_a_compass_cannot_build_is_refused(session: Session, tmp_path: Path) -> None:
    result = session.solve("a regular heptagon", tmp_path, options=Options(tools="compass"))
    assert result.status == "refused"
    assert result.reason is not None
    assert "compass" in result.reason.message


@pytest.mark.parametrize(
    "text",
    [
        TANGENT,
        "Draw triangle ABC and its three medians, which meet at G.",
        plan_from(
            "A:point(); B:point(); c:circle_on_diameter(A,B); C:point_on(c)",
            goals="perpendicular(line(C,A),line(C,B))",
        ),
    ],
    ids=["tangent", "medians", "Thales"],
)
@pytest.mark.sampled(3)
def test_theorems_are_proved(session: Session, tmp_path: Path, text: str | Plan) -> None:
    result = session.solve(text, tmp_path, options=PROVE)
    assert result.status == "verified", result.reason
    assert {goal.standing for goal in result.goals if not PREDICATES[goal.predicate].is_side} == {
        "proved"
    }


def test_what_holds_only_near_the_drawn_position_is_not_proved(
    session: Session, tmp_path: Path
) -> None:
    """The sum holds while the foot lies between B and C, so it survives the drag test."""
    plan = plan_from(
        "A:point()@2,4; B:point()@0,0; C:point()@6,0; F:foot(A,line(B,C))",
        goals="equal(dist(B,F)+dist(F,C),dist(B,C)); collinear(B,F,C)",
    )
    result = session.solve(plan, tmp_path, options=PROVE)
    assert [(goal.holds, goal.standing) for goal in result.goals[-2:]] == [
        (True, "checked numerically"),
        (True, "proved"),
    ]


def test_nothing_is_called_proved_unasked(session: Session, tmp_path: Path) -> None:
    assert {goal.standing for goal in session.solve(TANGENT, tmp_path).goals} == {
        "checked numerically"
    }
