"""Every style together, in the real GeoGebra."""

import pytest

from pager_live.agent.loop import Agent
from pager_live.agent.styling import OPACITY
from pager_live.api.session import Session
from pager_live.geogebra.controls import PALETTE
from pager_live.plan.layout import lay_out
from pager_live.planners.builtin import read_request
from pager_live.runs.trajectory import Acted
from pager_live.screen.actions import Key
from tests.agent.test_only_mouse_and_keyboard import armed

REQUEST = (
    "Draw triangle ABC, its circumcircle and the median AM. Shade triangle ABM green. "
    "Shade the circle. Make AM red and dotted. Make BC dashed. No labels except A."
)


def test_every_style_is_given_by_mouse_and_keyboard(session: Session) -> None:
    agent = Agent(session.app, lay_out(read_request(REQUEST)), lambda _: None)
    with armed(session.app):
        agent.build()

    assert session.app.page.evaluate("armed.breaches") == []
    shown = [item for item in session.app.peek().items.values() if item.visible]
    shaded = {(item.type, item.colour) for item in shown if item.fill == OPACITY}
    assert shaded == {("polygon", PALETTE["green"]), ("conic", PALETTE["black"])}
    broken = {("".join(sorted(i.ends)), i.dotted, i.colour) for i in shown if i.dashed}
    assert broken == {("AM", True, PALETTE["red"]), ("BC", False, PALETTE["black"])}
    assert not any({*item.ends} == {"B", "M"} and not item.decoration for item in shown)
    assert {item.label for item in shown if item.type == "point"} == {*"ABCM"}
    assert [text.text for text in session.app.lettering(session.app.view())] == ["A"]
    assert not session.app.read().covered


@pytest.mark.parametrize(
    "text", ["Draw a red triangle ABC", 'Draw triangle ABC, and add the text "hi"']
)
def test_no_key_is_pressed_in_vain_after_a_colour(session: Session, text: str) -> None:
    entries: list[object] = []
    Agent(session.app, lay_out(read_request(text)), entries.append).build()

    actions = [entry.action for entry in entries if isinstance(entry, Acted)]
    assert any(action.target == "Set color" for action in actions)
    assert Key(key="Escape") not in actions
