"""The agent: for each step in topological order, anchor, act, verify, and repair a miss."""

from collections.abc import Callable

from pager_live.agent import verify
from pager_live.agent.anchor import anchor
from pager_live.agent.board import Board
from pager_live.agent.tidy import Tidy
from pager_live.errors import Failure
from pager_live.executors.geometric import Geometric
from pager_live.geogebra.app import App
from pager_live.geogebra.controls import Controls, Miss
from pager_live.geometry.shapes import Undefined
from pager_live.plan.layout import Layout
from pager_live.plan.model import Step
from pager_live.runs.result import Counts
from pager_live.runs.trajectory import Acted, Checked, Entry, Sheet
from pager_live.screen.actions import Action
from pager_live.screen.view import View

ATTEMPTS = 5
Listener = Callable[[Entry], None]


class Agent:
    def __init__(self, app: App, layout: Layout, listen: Listener) -> None:
        self.layout, self.listen = layout, listen
        self._counts = Counts()
        self._step: str | None = None
        view = View.fitting(layout.frame)
        app.new_sheet(view, layout.axes)
        origin = view.origin.real, view.origin.imag
        listen(Sheet(origin=origin, pixels_per_unit=view.x_scale, axes=layout.axes))
        self.board = Board(app)
        self.controls = Controls(app, self._acted)
        self.executor = Geometric(self.controls, layout.axes)
        self.tidy = Tidy(self.board, self.executor, layout)

    def build(self) -> None:
        """Raises Failure if a step cannot be made."""
        steps = self.layout.plan.steps
        for index, step in enumerate(steps):
            self._step = step.name
            self._make(step)
            self.tidy.name(step)
            self.tidy.hide_spent(steps[index + 1 :])
            self._counts.steps += 1
        self._step = None
        self.tidy.finish()

    def _make(self, step: Step) -> None:
        board, why = self.board, ""
        for attempt in range(ATTEMPTS):
            before = board.scene
            try:
                task = anchor(step, board, self.layout.figure[step.name])
                if (item := verify.existing(step, task, board)) is None:
                    self.executor.carry_out(task, board.state, attempt)
                    board.read()
                    item = verify.made(step, task, board, before)
            except Undefined as error:
                why = error.why
                break
            except Miss as miss:
                why = str(miss)
                self.listen(Checked(step=step.name, attempt=attempt, passed=False, detail=why))
                self._counts.repairs += 1
                self.tidy.undo(before)
            else:
                board.labels[step.name] = item.label
                self.listen(Checked(step=step.name, attempt=attempt, passed=True, detail=step.says))
                return
        raise Failure(
            "step_failed", f"I could not make {step.name}, {step.says}: {why}.", step.words
        )

    def _acted(self, action: Action) -> None:
        self._counts.actions += 1
        self.listen(Acted(step=self._step, action=action))

    @property
    def counts(self) -> Counts:
        clicks, picks = self.executor.canvas_clicks, self.executor.algebra_picks
        return self._counts.model_copy(update={"canvas_clicks": clicks, "algebra_picks": picks})
