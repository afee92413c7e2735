"""A mock model's plans, built in the real GeoGebra."""

import json
from dataclasses import replace

import pytest

from pager_live.api.session import Session
from pager_live.executors.geometric import Geometric
from pager_live.geogebra.controls import Miss
from pager_live.runs.exchange import Exchange
from pager_live.runs.trajectory import Sheet
from tests.models.mock import Mock, error, reply

REQUEST = "Zeichne die Strecke AB und ihren Mittelpunkt M."
ENDS = "A:point(); B:point(); _1:segment(A,B);"
GOALS = reply(ENDS + "M:point()", "midpoint(M,A,B)")
BY_TOOL = reply(ENDS + "M:midpoint(A,B)")


@pytest.fixture
def served(session: Session, mock: Mock, monkeypatch) -> Session:
    monkeypatch.setattr(session, "settings", replace(session.settings, server=mock.server))
    return session


@pytest.fixture
def broken_midpoint_tool(monkeypatch) -> None:
    carry_out = Geometric.carry_out

    def failing(self, task, *more):
        if task.op == "midpoint":
            raise Miss("the tool made nothing")
        return carry_out(self, task, *more)

    monkeypatch.setattr(Geometric, "carry_out", failing)
    monkeypatch.setattr("pager_live.agent.loop.ATTEMPTS", 2)
    monkeypatch.setattr("pager_live.api.building.LAYOUTS", 1)


def test_a_run_keeps_its_calls_and_not_the_key(served, mock, tmp_path, monkeypatch) -> None:
    monkeypatch.setenv("PAGER_LIVE_API_KEY", "sk-secret-123")
    mock.says(goals=GOALS, steps=["no idea, sk-secret-123", BY_TOOL])
    result = served.solve(REQUEST, tmp_path)
    assert (result.status, result.read_by) == ("verified", ["model"])
    assert "M is the midpoint of A and B" in [goal.says for goal in result.goals]
    assert (result.model.name, result.model.calls, result.model.prompt_tokens) == ("first", 3, 21)
    lines = (tmp_path / "model.jsonl").read_text(encoding="utf-8").splitlines()
    calls = [Exchange.model_validate_json(line) for line in lines]
    assert [call.purpose for call in calls] == ["goals", "steps", "steps"]
    assert REQUEST in calls[0].messages[1].text
    assert not any(b"sk-secret" in file.read_bytes() for file in tmp_path.iterdir())


def test_a_wrong_plan_is_refused_before_any_click(served, mock, tmp_path) -> None:
    mock.says(goals=GOALS, steps=reply(ENDS + "M:point_on(_1)"))
    result = served.solve(REQUEST, tmp_path)
    assert (result.status, result.reason.code) == ("refused", "no_valid_plan")
    assert set(result.files) == {"model", "report", "result"}


@pytest.mark.usefixtures("broken_midpoint_tool")
@pytest.mark.parametrize("sees", [True, False])
def test_after_a_failure_the_model_plans_only_the_rest(served, mock, tmp_path, sees) -> None:
    rest = reply("_5:perpendicular_bisector(A,B); M:intersect(_5,_1)")
    blind = [error(400, "this model does not support image input")] * (not sees)
    mock.says(goals=GOALS, steps=BY_TOOL, rest=[*blind, rest])
    seen = []
    result = served.solve(REQUEST, tmp_path, watch=seen.append)
    assert result.status == "verified"
    assert [event.kind for event in result.events] == ["replanned"]
    text, picture = mock.prompts("rest")[0][1]["content"]
    assert "the tool made nothing" in text["text"]
    assert "_1 = segment(A, B)" in text["text"]
    assert len(picture["image_url"]["url"]) > 10_000
    assert sum(isinstance(entry, Sheet) for entry in seen) == 1
    passed = [entry.step for entry in seen if getattr(entry, "passed", False)]
    assert passed == ["A", "B", "_1", "_5", "M"]


@pytest.mark.usefixtures("broken_midpoint_tool")
@pytest.mark.thorough
def test_the_rest_may_replace_what_is_built(served, mock, tmp_path) -> None:
    rest = reply("M:point(); B:reflect_in_point(A,M)")
    mock.says(goals=GOALS, steps=BY_TOOL, rest=rest)
    result = served.solve(REQUEST, tmp_path)
    assert result.status == "verified"
    items = served.app.peek().items
    assert {label for label, item in items.items() if item.type == "point"} == {*"ABM"}
    assert items["B"].parents == {"A", "M"}


@pytest.mark.usefixtures("broken_midpoint_tool")
@pytest.mark.parametrize("rest", [reply("M:point_on(_1)"), reply("M:midpoint(B,A)")])
def test_a_rest_that_does_not_help_ends_failed(served, mock, tmp_path, rest) -> None:
    mock.says(goals=GOALS, steps=BY_TOOL, rest=rest)
    result = served.solve(REQUEST, tmp_path)
    assert (result.status, result.reason.code) == ("failed", "step_failed")
    assert "partial" in result.files


def test_what_the_steps_assume_proves_and_fixes_nothing(served, mock, tmp_path) -> None:
    triangle = "A:point(); B:point(); C:point(); _1:polygon(A,B,C)"
    assumed = reply(triangle, "less(dist(A,B),dist(A,C))")
    mock.says(goals=assumed, steps=assumed)
    result = served.solve("In triangle ABC, prove that AB < AC.", tmp_path / "claim")
    assert (result.status, result.reason.code) == ("failed", "claim_false")
    given = "equal(perimeter(_1),15); equal(area(_1),9)"
    mock.says(goals=reply(triangle, given), steps=reply(triangle, f"{given}; equal(dist(A,B),5)"))
    result = served.solve("Triangle ABC has perimeter 15 and area 9. Find AB.", tmp_path / "find")
    assert [answer.standing for answer in result.answers] == ["not fixed"]


def test_a_model_builds_on_a_scene(served, mock, tmp_path) -> None:
    mock.says(goals=GOALS, steps=BY_TOOL)
    assert served.solve(REQUEST, tmp_path / "first").status == "verified"
    goals = reply("k:any_circle()", "centre(M,k); on(A,k)")
    mock.says(goals=goals, steps=[reply("M:point(); k:circle(M,A)"), reply("k:circle(M,A)")])
    scene = tmp_path / "first" / "construction.ggb"
    result = served.solve("Zeichne den Kreis k um M durch A.", tmp_path / "second", scene=scene)
    assert (result.status, result.counts.steps) == ("verified", 1)
    prompt = json.dumps(mock.prompts("steps")[-1][1:])
    assert "M = point(" in prompt
    assert "The scene has M" in prompt
