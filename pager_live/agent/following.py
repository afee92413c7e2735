"""Given sub-tasks: each is played as it is written, verified, and only then repaired."""

from contextlib import suppress
from functools import cached_property

from pager_live.agent import verify
from pager_live.agent.anchor import anchor
from pager_live.agent.board import bears
from pager_live.agent.loop import POLICY_ATTEMPTS, Agent
from pager_live.errors import Failure
from pager_live.executors.guided import Guided
from pager_live.executors.literal import Literal
from pager_live.geogebra.controls import Miss
from pager_live.geogebra.scene import Scene
from pager_live.geometry.shapes import Undefined
from pager_live.plan.explain import introduced
from pager_live.plan.model import Step
from pager_live.plan.operation import OPERATIONS
from pager_live.plan.subtasks import FUNCTIONS, INPUT, Stage
from pager_live.planners.subtasks.typed import read_typed
from pager_live.runs.result import Counts


class Following(Agent):
    @cached_property
    def player(self) -> Guided | Literal:
        return self.guided or Literal(self.controls)

    def build(self) -> None:
        due: set[str] = set()
        for stage in self.course.layout.stages:
            self.journal.step = stage.names[-1] if stage.names else None
            self.before_step()
            self._mend(due)
            self._play(stage)
            due.update(stage.names)
            if self.journal.step in {step.name for step in self.pending}:
                self._mend(due)
        self.journal.step = None
        self._mend(due)
        self.framing.show_all()
        self.finish()

    def finish(self) -> None:
        """Nothing is marked, styled or moved that the sub-tasks did not ask for."""
        self.framing.present()
        self.controls.deselect()
        self.board.read()
        if faulty := next((stage for stage in self.course.layout.stages if stage.fault), None):
            raise Failure("step_failed", faulty.fault, str(faulty.subtask))

    def _play(self, stage: Stage) -> None:
        """A policy tries again by itself. Without one, a miss is made good step by step."""
        steps = [step for step in self.pending if step.name in stage.names]
        for attempt in range(POLICY_ATTEMPTS if self.guided else 1):
            before = self.board.scene
            try:
                with self.journal.turns.taking(not attempt):
                    if stage.fault:
                        return
                    self._spare_names(stage, before)
                    self.player.play(stage.subtask, self.board.state.view)
                self._find(steps, before)
            except Miss as miss:
                why = str(miss)
                self.journal.missed(why)
                self.tidy.undo(before)
                self.board.lost = [name for name in self.board.lost if name not in stage.names]
            else:
                for step in steps:
                    self._passed(step)
                return
        if self.guided:
            raise _undone(stage, why)

    def _spare_names(self, stage: Stage, scene: Scene) -> None:
        if stage.subtask.function == INPUT and not self.guided:
            name = read_typed(stage.subtask.args.text or "").name
            if name in scene.items:
                raise Miss(f"typing the name {name} would replace the object that has it")

    def _mend(self, due: set[str]) -> None:
        """Makes those of these steps that are not there."""
        present = self.journal.step
        self._heal()
        while self.pending and self.pending[0].name in due:
            self._try(self.pending[0])
            self._heal()
        self.journal.step = present

    def _find(self, steps: list[Step], before: Scene) -> None:
        """Raises Miss unless just these steps were made."""
        if self.controls.app.page.ask("covered"):
            self.controls.dismiss()
        self.board.read()
        for step in steps:
            self._recognise(step)
        self._refuse_strays(before)

    def _recognise(self, step: Step) -> None:
        board = self.board
        with suppress(Undefined):
            task = anchor(step, board.figure(), board.labels, self.course.figure[step.name])
            if item := verify.recognised(step, task, board):
                board.bind(step.name, item)
                if not OPERATIONS[step.op].placed or self.course.resume(board.figure()):
                    return
                raise Miss(f"{item.label} is not where it should be")
        raise Miss(f"{introduced(step, self.course.plan)} was not made")

    def _refuse_strays(self, before: Scene) -> None:
        items = self.board.scene.items
        own = {*self.board.labels.values()} & items.keys()
        own |= {
            side for label in own if items[label].type == "polygon" for side in items[label].outputs
        }
        for label in items.keys() - before.items.keys() - own:
            if items[label].visible and items[label].shape is not None:
                raise Miss(f"{label} was made, which no sub-task asks for")

    @property
    def counts(self) -> Counts:
        counts = super().counts
        counts.canvas_clicks += 0 if self.guided else self.player.canvas_clicks
        return counts


class Unchecked(Following):
    """The paper's protocol: nothing is read until the last action has been made."""

    def build(self) -> None:
        stages, blank = self.course.layout.stages, self.board.scene
        for stage in stages:
            self.journal.step = stage.names[-1] if stage.names else None
            self.before_step()
            with self.journal.turns.taking(), suppress(Miss):
                if not stage.fault or (self.guided and stage.subtask.function in FUNCTIONS):
                    self.player.play(stage.subtask, self.camera.home)
        self.journal.step = None
        self.controls.dismiss()
        self.board.read()
        try:
            for stage in stages:
                for step in [step for step in self.pending if step.name in stage.names]:
                    self._recognise(step)
                self._check_name(stage)
        except Miss as miss:
            raise _undone(stage, f"{miss}, and the open loop repairs nothing") from miss
        try:
            self._refuse_strays(blank)
        except Miss as miss:
            raise Failure("step_failed", f"{miss}.") from miss
        self.finish()

    def _check_name(self, stage: Stage) -> None:
        """A point that is typed with a name has to bear it."""
        if stage.subtask.function == INPUT and stage.names:
            name = read_typed(stage.subtask.args.text or "").name
            label = self.board.labels[stage.names[0]]
            if name == stage.names[0] and not bears(label, name):
                raise Miss(f"{name} is called {label}")


def _undone(stage: Stage, why: str) -> Failure:
    subtask = stage.subtask
    return Failure("step_failed", f"{subtask.function} was not carried out: {why}.", str(subtask))
