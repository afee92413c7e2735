"""Requests that go on from a figure, and a person's changes between them."""

from collections.abc import Iterator

import av
import pytest

from pager_live import Canvas, Plan, Stop
from pager_live.geogebra.controls import MOVE, PALETTE, POINT, Controls
from pager_live.geogebra.ggb_file import GgbFile
from pager_live.screen.actions import Drag, Paint, pixel
from tests.api import scenes
from tests.api.conversation import TALK, check_figure
from tests.plan.shorthand import plan_from


@pytest.fixture
def canvas(session, tmp_path, monkeypatch) -> Iterator[Canvas]:
    """On the tests' warm browser, where they can also act as the person."""
    with monkeypatch.context() as patch:
        patch.setattr("pager_live.api.canvas.Session", lambda _: session)
        patch.setattr(session, "close", lambda: None)
        with Canvas(tmp_path / "runs") as made:
            yield made


def said(canvas: Canvas, *requests: str):
    for request in requests:
        result = canvas.ask(request)
        assert result.status == "verified", result.reason
    return result


def items(canvas: Canvas) -> dict:
    return GgbFile.open(canvas.export("ggb")).scene.items


def drag(app, label: str, to: complex) -> None:
    Controls(app).choose(MOVE)
    view = app.view()
    app.perform(Drag(at=pixel(view.pixel(app.peek().point(label))), to=pixel(view.pixel(to))))


def test_the_conversation(canvas, tmp_path) -> None:
    results = [canvas.ask(request) for request in TALK]
    assert [result.status for result in results] == [*TALK.values()]
    assert results[5].reason.words == "sphere"
    check_figure(canvas.save(tmp_path / "my figure.ggb"))

    kept = {goal.says for goal in results[-1].earlier_goals}
    assert kept >= {"line BC is tangent to the circle", "abscissa(A) = -1", "abscissa(B) = 7"}
    assert not kept & {"abscissa(A) = 0", "B lies on c"}
    steps = canvas.export("steps").read_text(encoding="utf-8")
    assert "now draw its incircle" in steps and "Move A to (-1, 1)." in steps
    assert "join A to D" not in steps and "segment AD" not in steps
    with pytest.raises(Stop, match="cannot be written"):
        canvas.save(f"~{'long' * 99}.ggb")
    with pytest.raises(Stop, match="exists"):
        canvas.save(tmp_path / "my figure.ggb")


def test_what_fails_leaves_the_canvas_as_it_was(canvas, session) -> None:
    said(canvas, "Draw a circle c of radius 2 about O(0, 0), P(5, 0), and the tangent from P to c")
    before = session.app.everything()
    for request, code in {
        "move P to (1, 0)": "edit_failed",
        "draw the midpoint of OP, and delete O": "edit_failed",
        "delete Z": "not_understood",
        "Hide P. Show P.": "not_understood",
    }.items():
        assert canvas.ask(request).reason.code == code
        assert session.app.everything() == before


def test_an_earlier_goal_is_not_given_up_for_a_later_request(canvas) -> None:
    said(canvas, "Draw A(0, 0), B(4, 0) and C(0, 3), so that triangle ABC has a right angle at A")
    result = canvas.ask("move C to (1, 3)")
    assert (result.status, result.reason.code) == ("failed", "goal_not_met")
    assert "an earlier request" in result.reason.message
    assert items(canvas)["C"].shape == 3j
    assert said(canvas, "move C to (0, 5)").earlier_goals


def test_what_nobody_fixed_stays_free(canvas) -> None:
    [answer] = said(canvas, "Draw triangle ABC", "find angle A").answers
    assert answer.standing == "not fixed"
    length = f"{abs(items(canvas)['A'].shape - items(canvas)['B'].shape):.15f}"
    plan = plan_from("M:midpoint(A,B)", goals=f"equal(dist(A,B),{length})")
    assert "once the free points are dragged" in canvas.ask(plan).reason.message


def test_a_selector_is_checked_as_a_goal(canvas) -> None:
    plan = plan_from("A:point(); B:point(); M:midpoint(A,B)", goals="less(dist(A,B),dist(A,M))")
    plan.goals, plan.selectors = [], plan.goals
    assert canvas.ask(plan).reason.code == "goal_not_met"


def test_a_person_draws_drags_and_is_referred_to(canvas, session) -> None:
    said(canvas, "Draw segment AB with A(0, 0) and B(4, 0)")
    app = session.app
    Controls(app).choose(POINT)
    app.perform(Paint(at=pixel(app.view().pixel(1 + 1j))))
    drag(app, "B", 3 - 1j)
    theirs = app.peek()

    result = said(canvas, "draw the circle k through A, B and C")
    assert sum("no longer holds" in note for note in result.assumed) == 2
    now = items(canvas)
    assert all(now[name].shape == theirs.point(name) for name in "ABC")
    assert now["k"].parents == {*"ABC"}
    assert not said(canvas, "make it green").assumed

    drag(app, "C", 2 + 1j)
    assert "changes by hand" in canvas.undo().assumed[1]
    assert items(canvas)["C"].shape == theirs.point("C")
    assert items(canvas)["k"].colour != PALETTE["green"]


def test_it_may_be_an_angle_a_text_or_a_measure(canvas) -> None:
    def red() -> list[str]:
        return [item.type for item in items(canvas).values() if item.colour == PALETTE["red"]]

    said(canvas, "Draw triangle ABC and mark angle ABC", "make it red")
    assert red() == ["angle"]
    said(canvas, 'add the title "Orbit"', "make it red", "show the area of ABC", "delete it")
    assert red() == ["angle", "text"]
    assert [thing.kind for thing in canvas.objects() if thing.visible].count("polygon") == 1


@pytest.mark.thorough
def test_a_point_moves_by_a_step_too(canvas) -> None:
    said(canvas, "Plot C(1, 1)", "Move C up 2 units.", "move it 1 left and 4 down")
    assert scenes.places(canvas.export("ggb")) == {"C": -1j}


@pytest.mark.thorough
def test_it_is_what_a_person_drew_last(canvas, session) -> None:
    said(canvas, "Draw segment AB with A(0, 0) and B(4, 0)")
    Controls(session.app).choose(POINT)
    session.app.perform(Paint(at=pixel(session.app.view().pixel(1 + 1j))))
    said(canvas, "make it red")
    assert [n for n, item in items(canvas).items() if item.colour == PALETTE["red"]] == ["C"]


@pytest.mark.thorough
def test_new_ticks_differ_from_the_earlier_ones(canvas) -> None:
    said(canvas, "Draw triangle ABC with AB = AC", "Draw a segment PQ and its midpoint M")
    ticks = {"".join(sorted(i.ends)): i.decoration for i in items(canvas).values() if i.decoration}
    assert ticks["AB"] == ticks["AC"] != ticks["MP"] == ticks["MQ"]


@pytest.mark.thorough
def test_names_labels_and_measures_outlast_each_other(canvas) -> None:
    said(canvas, "Draw triangle ABC and its circumcircle", "call it k", "measure AB")
    result = said(canvas, "rename A to P", "hide the label of B", "hide k")
    assert any("A is now P" in goal.says for goal in result.earlier_goals)
    assert not items(canvas)["B"].labelled and not items(canvas)["k"].visible
    said(canvas, "show it", "label B")
    assert items(canvas)["B"].labelled and items(canvas)["k"].shows_name
    assert "PB = " in canvas.export("svg").read_text(encoding="utf-8")
    assert "went with it: k" in said(canvas, "delete C").assumed[0]


@pytest.mark.thorough
def test_one_of_a_pair_is_not_deleted_with_the_other(canvas) -> None:
    said(canvas, "Draw triangle ABC")
    assert "the rest of its polygon" in canvas.ask("delete AB").reason.message
    said(canvas, "delete the triangle")
    assert [thing.name for thing in canvas.objects()] == [*"ABC"]


def test_a_file_begins_a_figure_and_that_can_be_undone(canvas, tmp_path) -> None:
    assert canvas.undo().status == "refused" and canvas.look() is None
    with pytest.raises(Stop, match="empty"):
        canvas.export("svg")
    file = scenes.save(tmp_path / "a.ggb", scenes.point("P", 1, 1), scenes.point("Q", 4, 2))
    assert canvas.ask(scene=file).status == "verified"
    move = {"action": "move", "name": "Q", "to": ["2", "sqrt(9)"]}
    assert canvas.ask(Plan(steps=[], edits=[move])).status == "verified"
    assert scenes.places(canvas.export("ggb")) == {"P": 1 + 1j, "Q": 2 + 3j}
    assert scenes.document(canvas.export("ggb")).find(".//toolbar").get("items") == "0 | 1"
    renames = [{"action": "rename", "name": name, "new_name": "R"} for name in "PQ"]
    assert "R is taken" in canvas.ask(Plan(steps=[], edits=renames)).reason.message
    said(canvas, "Start again, please.")
    assert canvas.objects() == []
    canvas.undo()
    assert [thing.at for thing in canvas.objects()] == [(1, 1), (2, 3)]


@pytest.mark.thorough
def test_the_video_has_every_request_and_leaves_the_figure(canvas, session) -> None:
    said(canvas, "Draw segment AB", "mark its midpoint M", "draw a point Q", "delete Q")
    before = session.app.everything()
    with av.open(video := canvas.export("video")) as file:
        assert file.streams.video[0].frames > 300
    captions = video.with_suffix(".vtt").read_text(encoding="utf-8")
    for words in ("Draw segment AB", "mark its midpoint M", "Delete Q.", "the figure follows"):
        assert words in captions
    assert session.app.everything() == before
