"""A click that misses is caught by ancestry, cleared away, and made again."""

from collections.abc import Callable

import pytest

from pager_live.agent.loop import ATTEMPTS, Agent
from pager_live.api.session import Session
from pager_live.errors import Failure
from pager_live.executors.aiming import POINT_REACH
from pager_live.plan.layout import lay_out
from pager_live.runs.trajectory import Checked, Entry
from pager_live.screen.actions import Paint
from tests.plan.shorthand import plan_from

SEGMENT = "A:point()@0,0; B:point()@6,2; s:segment(A,B)"


def agent_for(session: Session, distort: Callable[[Paint], Paint]) -> tuple[Agent, list[Entry]]:
    entries: list[Entry] = []
    agent = Agent(session.app, lay_out(plan_from(SEGMENT)), entries.append)
    agent.controls.distort = distort
    return agent, entries


def lowered(paint: Paint, pixels: int) -> Paint:
    return paint.model_copy(update={"at": (paint.at[0], paint.at[1] + pixels)})


def verdicts(entries: list[Entry], step: str) -> list[Checked]:
    return [entry for entry in entries if isinstance(entry, Checked) and entry.step == step]


def test_a_click_just_beside_its_point_is_caught_and_repaired(session: Session) -> None:
    misses = [POINT_REACH + 3]

    def miss_once(paint: Paint) -> Paint:
        picks_b = paint.target == "B" and paint.button == "left"
        return lowered(paint, misses.pop()) if picks_b and misses else paint

    agent, entries = agent_for(session, miss_once)
    agent.build()

    caught, repaired = verdicts(entries, "s")
    assert not caught.passed
    assert "stray point" in caught.detail
    assert repaired.passed
    assert agent.counts.repairs == 1
    items = session.app.peek().items
    assert set(items) == {"A", "B", "s"}
    assert items["s"].parents == {"A", "B"}


def test_picks_that_always_miss_are_made_in_the_algebra_view(session: Session) -> None:
    def miss_picks(paint: Paint) -> Paint:
        picks_b = paint.target == "B" and paint.button == "left"
        return lowered(paint, POINT_REACH + 3) if picks_b else paint

    agent, _ = agent_for(session, miss_picks)
    agent.build()

    assert agent.counts.algebra_picks > 0
    items = session.app.peek().items
    assert set(items) == {"A", "B", "s"}
    assert items["s"].parents == {"A", "B"}


@pytest.mark.thorough
def test_a_click_that_always_misses_fails_after_bounded_attempts(session: Session) -> None:
    agent, entries = agent_for(session, lambda paint: lowered(paint, -40))

    with pytest.raises(Failure, match="could not make A") as failure:
        agent.build()

    assert failure.value.code == "step_failed"
    assert [verdict.passed for verdict in verdicts(entries, "A")] == [False] * ATTEMPTS
    assert not session.app.peek().items
