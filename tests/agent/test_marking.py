"""Textbook marks in the real GeoGebra."""

from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

from pager_live.agent.loop import Agent
from pager_live.api.options import Options
from pager_live.api.session import Session
from pager_live.geogebra.controls import Miss
from pager_live.geogebra.scene import Item
from pager_live.geogebra.settings import Settings
from pager_live.plan.layout import lay_out
from pager_live.plan.model import Question
from tests.agent.test_only_mouse_and_keyboard import armed
from tests.plan.shorthand import TRIANGLE, plan_from

ABC = f"{TRIANGLE} _1:polygon(A,B,C);"


def shown(session: Session, kind: str) -> list[Item]:
    return [
        item for item in session.app.peek().items.values() if item.visible and item.type == kind
    ]


def texts(session: Session) -> list[str]:
    return sorted(text.text for text in session.app.lettering(session.app.view()))


def test_every_kind_of_mark_is_made_by_mouse_and_keyboard_and_once(session: Session) -> None:
    plan = plan_from(
        f"{ABC} D:point(); _2:segment(A,D); _3:angle_mark(A,C,B)",
        "midpoint(D,B,C); equal(dist(A,B),2*sqrt(3)); perpendicular(_2,line(B,C));"
        "bisects(_2,B,A,C); equal(angle(B,A,C),80)",
    )
    plan.questions = [Question(measure="angle(A,C,B)")]
    agent = Agent(session.app, lay_out(plan), lambda _: None)
    with armed(session.app):
        agent.build()
        made = session.app.peek().items
        agent.tidy.hide_spent([])
        agent.finish()

    assert session.app.page.evaluate("armed.breaches") == []
    assert session.app.peek().items.keys() == made.keys()
    assert texts(session) == ["2√3", "80°", "A", "B", "C", "D"]
    assert [set(s.ends) - {"B", "C"} for s in shown(session, "segment") if s.decoration] == [
        {"D"}
    ] * 2
    angles = Counter((a.inputs[1], a.decoration, a.arc_radius) for a in shown(session, "angle"))
    assert angles == {("D", 0, 36): 1, ("A", 3, 36): 2, ("A", 0, 55): 1}
    for first, second in combinations(session.app.lettering(session.app.view()), 2):
        apart, reach = first.box.centre - second.box.centre, (first.box.size + second.box.size) / 2
        assert abs(apart.real) >= reach.real or abs(apart.imag) >= reach.imag, (first, second)
    assert not session.app.read().covered


@pytest.mark.thorough
def test_a_mark_that_cannot_be_made_is_left_out(
    session: Session, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    def stuck(_: Settings) -> None:
        raise Miss("the app shows no Settings")

    monkeypatch.setattr(Settings, "_open", stuck)
    plan = plan_from(ABC, "equal(angle(A,B,C),angle(A,C,B)); equal(dist(B,C),sqrt(2))")

    assert session.solve(plan, tmp_path).status == "verified"
    assert (shown(session, "angle"), texts(session)) == ([], ["A", "B", "C"])


@pytest.mark.thorough
def test_a_saved_plan_gets_the_same_marks(session: Session, tmp_path: Path) -> None:
    plan = plan_from(ABC, "equal(dist(A,B),5); equal(angle(A,B,C),90)")
    assert session.solve(plan, tmp_path / "first").status == "verified"
    again = session.solve(
        tmp_path / "first" / "plan.json", tmp_path / "again", options=Options(open_loop=True)
    )

    assert again.status == "verified"
    assert (len(shown(session, "angle")), texts(session)) == (1, ["5", "A", "B", "C"])


@pytest.mark.thorough
def test_an_earlier_run_leaves_nothing_in_settings(session: Session, tmp_path: Path) -> None:
    """Or the clicks would depend on it, and miss in a replay."""
    ticked = plan_from("A:point(); B:point(); _1:segment(A,B); M:point()", "midpoint(M,A,B)")
    captioned = plan_from("A:point(); B:point(); _1:segment(A,B)", "equal(dist(A,B),sqrt(2))")
    runs = []
    for number, plan in enumerate((captioned, ticked, ticked)):
        session.solve(plan, folder := tmp_path / str(number))
        runs.append((folder / "trajectory.jsonl").read_text("utf-8"))
    assert '"Caption"' in runs[0] and '"Decoration"' in runs[1]
    assert runs[1] == runs[2]
