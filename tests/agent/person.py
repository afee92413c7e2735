"""A person who takes the real mouse and keyboard before a chosen step."""

import random
from collections.abc import Callable

from pager_live.agent.goals import check_goals
from pager_live.agent.hazards import Meddler
from pager_live.agent.loop import Agent
from pager_live.api.session import Session
from pager_live.geogebra.controls import MOVE
from pager_live.plan.layout import lay_out
from pager_live.plan.model import Plan
from pager_live.runs.trajectory import Checked, Entry
from pager_live.screen.actions import Drag, Key, pixel


class Person(Meddler):
    def __init__(self, session: Session, plan: Plan) -> None:
        super().__init__(session.app, 1, random.Random(0), lambda _: None)
        self.entries: list[Entry] = []
        self.agent = Agent(session.app, lay_out(plan), self.entries.append)

    def interrupt(self, step: str, deed: Callable[[], object], times: int = 1) -> None:
        """Lets the agent build, and does the deed when the step is due."""
        turns = iter(range(times))
        self.agent.before_step = lambda: (
            self.agent.journal.step == step and next(turns, None) is not None and deed()
        )
        self.agent.build()
        assert check_goals(self.agent.course.plan, self.agent.board)[1] is None

    def drag(self, label: str, to: complex) -> None:
        view, start = self.app.view(), self.app.peek().point(label)
        self.controls.choose(MOVE)
        self.controls.do(Drag(at=pixel(view.pixel(start)), to=pixel(view.pixel(to)), target=label))

    def erase(self, label: str) -> None:
        self.controls.select([label], self.app.peek())
        self.controls.do(Key(key="Delete"))

    @property
    def kinds(self) -> list[str]:
        return [event.kind for event in self.agent.journal.events]

    @property
    def made_twice(self) -> set[str]:
        made = [e.step for e in self.entries if isinstance(e, Checked) and e.passed]
        return {step for step in made if made.count(step) > 1}
