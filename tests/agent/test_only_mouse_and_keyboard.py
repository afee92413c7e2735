"""While a figure is built, nothing but the mouse and the keyboard may change it."""

from collections.abc import Iterator
from contextlib import contextmanager

import pytest

from pager_live.agent.editing import Editor
from pager_live.agent.loop import Agent
from pager_live.api.session import Session
from pager_live.errors import Fault
from pager_live.geogebra.app import App
from pager_live.geogebra.ggb_file import GgbFile
from pager_live.plan.layout import lay_out
from pager_live.plan.model import Style
from pager_live.planners.builtin import Stock, read_request
from pager_live.screen.actions import Paint
from tests.api import scenes
from tests.plan.shorthand import plan_from

# Whatever is not known to read is taken to write, so a call that nobody thought of trips too.
ARM = """() => {
  const api = window.ggb, reads = /^(get|is[A-Z]|exists$|exportSVG$)/;
  const armed = window.armed = { api, breaches: [], reads: 0 };
  window.ggb = window.ggbApplet = new Proxy({}, {
    get: (_, name) => (...args) => {
      if (reads.test(name)) return armed.reads++, api[name](...args);
      armed.breaches.push(name);
      throw new Error(`${name} is a writing call`);
    },
  });
}"""
DISARM = "() => { window.ggb = window.ggbApplet = armed.api; }"
WRITING_CALLS = [
    "evalCommand",
    "evalXML",
    "setXML",
    "setCoords",
    "setValue",
    "setVisible",
    "setLabelVisible",
    "renameObject",
    "setColor",
    "setLineStyle",
    "deleteObject",
    "setMode",
    "setCoordSystem",
    "undo",
]


@contextmanager
def armed(app: App) -> Iterator[None]:
    app.page.evaluate(ARM)
    try:
        yield
    finally:
        app.page.evaluate(DISARM)


def test_edits_write_nothing(session: Session, tmp_path) -> None:
    points = (scenes.point(name, k, k * k) for k, name in enumerate("ABCD"))
    file = GgbFile.open(scenes.save(tmp_path / "a.ggb", *points))
    request = "Move A to (-2, 1). Delete B. Hide C. Rename D to P."
    plan = read_request(request, Stock(file.scene, file.view.shown))
    agent = Agent(session.app, lay_out(plan), lambda _: None, scene=file)
    with armed(session.app):
        Editor(agent).make()
    assert session.app.page.evaluate("armed.breaches") == []
    found = {n: (item.shape, item.visible) for n, item in session.app.peek().items.items()}
    assert found == {"A": (-2 + 1j, True), "C": (2 + 4j, False), "P": (3 + 9j, True)}


def test_building_naming_styling_and_repairing_write_nothing(session: Session) -> None:
    plan = plan_from("P:point(); Q:point_at(3,1); c:circle_of_radius(Q,2); t:tangent(P,c)")
    plan.steps[1].style = Style(hidden=True)
    plan.steps[3].style = Style(colour="red", dashed=True)
    agent = Agent(session.app, lay_out(plan), lambda _: None)
    misses = [40]

    def miss_once(paint: Paint) -> Paint:
        x, y = paint.at
        return paint.model_copy(update={"at": (x, y + misses.pop())}) if misses else paint

    agent.controls.distort = miss_once
    with armed(session.app):
        agent.build()

    assert session.app.page.evaluate("armed.breaches") == []
    assert session.app.page.evaluate("armed.reads") > 0
    assert agent.counts.repairs > 0
    items = session.app.peek().items
    assert (items["t"].dashed, items["t"].colour) == (True, (204, 0, 0))


@pytest.mark.parametrize("call", WRITING_CALLS)
def test_a_writing_call_trips_the_arming(session: Session, call: str) -> None:
    page = session.app.page
    assert page.evaluate("name => typeof ggb[name]", call) == "function"
    with armed(session.app), pytest.raises(Fault, match=f"{call} is a writing call"):
        page.evaluate("name => ggb[name]('A')", call)
    assert page.evaluate("armed.breaches") == [call]


def test_the_bridge_goes_through_the_arming(session: Session) -> None:
    app = session.app
    with armed(app), pytest.raises(Fault, match="is a writing call"):
        app.page.ask("load", [])
