"""What a person changes in mid-run is noticed, listed and put right."""

import threading

import pytest

from pager_live.agent import healing
from pager_live.api.session import Session
from pager_live.errors import Failure
from pager_live.geogebra.controls import MOVE
from pager_live.geometry.shapes import Circle
from pager_live.screen.actions import Paint, pixel
from tests.agent.person import Person
from tests.plan.shorthand import plan_from

MIDLINE = plan_from(
    "A:point()@0,0; B:point()@8,0; C:point()@3,5; M:midpoint(A,C); N:midpoint(B,C);"
    "s:segment(M,N); K:midpoint(M,N)",
    goals="parallel(s,line(A,B)); midpoint(K,M,N)",
)


@pytest.fixture
def person(session: Session) -> Person:
    return Person(session, MIDLINE)


def test_an_undisturbed_run_has_no_event(person: Person) -> None:
    person.interrupt("K", lambda: None)
    assert person.kinds == []


def test_a_moved_point_stays_where_it_was_put(person: Person) -> None:
    person.interrupt("s", lambda: person.drag("C", 5 + 4j))
    assert (person.kinds, person.made_twice) == (["moved"], set())
    assert person.app.peek().point("C") == pytest.approx(5 + 4j, abs=0.05)


def test_only_the_descendants_of_a_deleted_object_are_rebuilt(person: Person) -> None:
    person.interrupt("K", lambda: person.erase("M"))
    (event,) = person.agent.journal.events
    assert (event.kind, event.before, event.objects) == ("deleted", "K", ["M"])
    assert person.made_twice == set(event.rebuilt) == {"M", "s"}
    assert set(person.app.peek().items) == {step.name for step in MIDLINE.steps}


def test_a_crossing_that_is_dragged_out_of_existence_comes_back(session: Session) -> None:
    plan = plan_from(
        "O:point()@0,0; R:point()@3,0; P:point()@4,0.5; Q:point()@6,1; c:circle(O,R);"
        "d:circle(P,Q); X:intersect(c,d); s:segment(O,X)",
        goals="on(X,c); on(X,d)",
    )
    person = Person(session, plan)
    person.interrupt("s", lambda: person.drag("R", 1 + 0j))
    scene = person.app.peek()
    assert isinstance(circle := scene.items["c"].shape, Circle)
    assert abs(scene.point("X") - circle.centre) == pytest.approx(circle.radius)
    assert "put it back" in person.agent.journal.events[0].says
    assert not person.made_twice & {"O", "P", "Q", "d"}


@pytest.mark.parametrize(
    ("deed", "kind"), [("change_tool", "tool"), ("change_view", "view"), ("open_dialog", "dialog")]
)
def test_the_app_is_put_right(person: Person, deed: str, kind: str) -> None:
    view = person.app.view()
    person.interrupt("s", getattr(person, deed))
    assert (person.kinds, person.agent.counts.repairs) == ([kind], 0)
    assert person.app.view().matches(view)


def test_an_open_settings_panel_is_closed(person: Person) -> None:
    def open_settings() -> None:
        at = pixel(person.app.view().pixel(person.app.peek().point("A")))
        person.controls.do(Paint(at=at, button="right", awaits="menu"))
        person.controls.press(".gwt-MenuItem", "Settings", "Settings")
        person.app.page.evaluate("pager.wait('panel', 20000)")

    person.interrupt("s", open_settings)
    assert person.kinds == ["dialog"]
    assert not person.app.read().covered


def test_what_a_person_adds_is_left_alone(person: Person) -> None:
    def add_point() -> None:
        person.controls.choose(1)
        person.controls.do(Paint(at=pixel(person.app.view().pixel(7 + 4j))))

    person.interrupt("s", add_point)
    (event,) = person.agent.journal.events
    assert event.kind == "added"
    assert person.app.peek().items[event.objects[0]].visible


def hold_button(person: Person) -> None:
    person.controls.choose(MOVE)
    mouse = person.app.page._tab.mouse
    person.app.page._run(mouse.move(1100, 600))
    person.app.page._run(mouse.down())


def release_button(person: Person) -> None:
    page = person.app.page
    page._driver.submit(page._tab.mouse.up()).result()


def test_nothing_is_clicked_while_a_button_is_down(person: Person) -> None:
    entries: list[int] = []

    def release() -> None:
        entries.append(len(person.entries))
        release_button(person)

    def hold() -> None:
        hold_button(person)
        entries.append(len(person.entries))
        threading.Timer(1.5, release).start()

    person.interrupt("s", hold)
    assert person.kinds[0] == "waited"
    assert entries[0] == entries[1]


@pytest.mark.thorough
def test_a_button_that_stays_down_ends_the_run(person: Person, monkeypatch) -> None:
    monkeypatch.setattr(healing, "PATIENCE_SECONDS", 0)
    try:
        with pytest.raises(Failure, match="a mouse button has been down"):
            person.interrupt("s", lambda: hold_button(person))
    finally:
        release_button(person)


def test_it_does_not_fight_for_ever(person: Person) -> None:
    with pytest.raises(Failure, match=f"restored M {healing.MOST_ROUNDS} times") as failure:
        person.interrupt("N", lambda: person.erase("M"), times=100)
    assert failure.value.code == "interference"
