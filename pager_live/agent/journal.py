"""What the agent does and notices, counted, and told to its listener as trajectory entries."""

from collections import Counter
from collections.abc import Callable

from pager_live.agent.turns import Turns
from pager_live.plan.model import Step
from pager_live.plan.telling import Telling
from pager_live.runs.result import Counts, Event
from pager_live.runs.trajectory import Acted, Checked, Entry, Noticed
from pager_live.screen.actions import Action, Paint
from pager_live.screen.moves import Move
from pager_live.screen.view import View

Listener = Callable[[Entry], None]


class Journal:
    def __init__(self, listen: Listener) -> None:
        self.listen = listen
        self.step: str | None = None
        """The one that is being made."""
        self.attempts: Counter[str] = Counter()
        """How often each step has failed since it last passed."""
        self.events: list[Event] = []
        self.counts = Counts()
        self.turns = Turns()

    def acted(self, action: Action, view: View, chosen: bool) -> None:
        """`chosen` tells a policy's action from a scripted one."""
        self.counts.actions += 1
        self.counts.scripted_actions += not chosen
        acted = Acted(step=self.step, action=action, chosen=chosen)
        acted.turn = self.turns.next() if Move.of(action) else None
        if isinstance(action, Paint):
            z = view.point(complex(*action.at))
            acted.point = z.real, z.imag
        self.listen(acted)

    def passed(self, step: Step, telling: Telling) -> None:
        self.step, attempt = step.name, self.attempts.pop(step.name, 0)
        detail, checks = telling.instruction(step), telling.checks(step)
        self.listen(
            Checked(step=step.name, attempt=attempt, passed=True, detail=detail, checks=checks)
        )

    def missed(self, why: str) -> None:
        self.counts.repairs += 1
        if step := self.step:
            self.listen(Checked(step=step, attempt=self.attempts[step], passed=False, detail=why))

    def unparsed(self) -> None:
        self.counts.unparsed += 1
        self.turns.next()

    def noticed(self, event: Event) -> None:
        self.events.append(event)
        self.counts.disturbances += 1
        self.listen(Noticed(event=event))

    def restarted(self, why: str) -> None:
        says = f"I started the browser again, and go on from the last verified step. {why}"
        self.listen(Noticed(event=Event(kind="restarted", before=self.step, says=says)))
