"""The open loop: every step is clicked once, from the planned positions, and only the end is read.

The names that the app gives to new objects are noted, because a dialog's formula needs them.
"""

from pager_live.agent import verify
from pager_live.agent.anchor import anchor
from pager_live.agent.loop import Agent
from pager_live.errors import Failure
from pager_live.geogebra.app import State
from pager_live.geogebra.controls import MOVE
from pager_live.geogebra.scene import Item, Scene
from pager_live.geometry.kinds import kind_of
from pager_live.geometry.shapes import Undefined
from pager_live.plan.course import MOVABLE
from pager_live.plan.explain import introduced
from pager_live.plan.model import Plan, Step


class Blind(Agent):
    def build(self) -> None:
        self._click()
        self._judge()
        self.executor.listens = True
        self.tidy.name_all([])
        self.finish()

    def _click(self) -> None:
        self.executor.listens = False
        app, figure = self.board.app, self.course.figure
        believed, labels, mode = Scene(dict(self.board.scene.items)), dict(self.board.labels), MOVE
        for step in self.pending:
            self.journal.step = step.name
            self.before_step()
            task = anchor(step, figure, labels, figure[step.name])
            if task.tool.mode is not None or task.typed:  # else an earlier tool has made it
                with self.journal.turns.taking():
                    self.hand.carry_out(
                        task, State(Scene(dict(believed.items)), self.camera.home, mode, []), 0
                    )
                self.camera.go_home()
                mode = mode if task.tool.mode is None else task.tool.mode
            new = [label for label in app.echo().added if label not in believed.items]
            label = labels[step.name] = new[0] if new else step.name
            shape = figure[step.name]
            believed.items[label] = Item(label, kind_of(shape), shape, labelled=True)
        self.journal.step = None

    def _judge(self) -> None:
        """Finds each step's object by its ancestry. Where a free point went does not matter."""
        board = self.board
        self.controls.dismiss()
        board.read()
        for step in self.pending:
            try:
                task = anchor(step, board.figure(), board.labels, self.course.figure[step.name])
            except Undefined as error:
                raise _absent(step, self.course.plan) from error
            if (item := verify.recognised(step, task, board)) is None:
                raise _absent(step, self.course.plan)
            board.bind(step.name, item)
            if step.op in MOVABLE:
                self.course.follow(board.figure())


def _absent(step: Step, plan: Plan) -> Failure:
    message = (
        f"The clicks did not make {introduced(step, plan)}, and the open loop repairs nothing."
    )
    return Failure("step_failed", message, step.words)
