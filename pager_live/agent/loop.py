"""The agent: for each step in topological order, heal, anchor, act, verify, and repair a miss."""

from collections.abc import Callable

from pager_live.agent import verify
from pager_live.agent.anchor import anchor
from pager_live.agent.board import Board
from pager_live.agent.checkpoint import Checkpoint
from pager_live.agent.framing import Framing
from pager_live.agent.healing import Healer
from pager_live.agent.journal import Journal, Listener
from pager_live.agent.sheets import keeps_axes, sheet_for
from pager_live.agent.tidy import Tidy
from pager_live.errors import Failure
from pager_live.executors.camera import Camera
from pager_live.executors.geometric import Geometric
from pager_live.executors.guided import Guide, Guided
from pager_live.executors.task import Executor
from pager_live.geogebra.app import App
from pager_live.geogebra.controls import Controls, Miss
from pager_live.geogebra.ggb_file import GgbFile
from pager_live.geogebra.scene import Item
from pager_live.geometry.shapes import Undefined
from pager_live.plan.course import Course, Pinned
from pager_live.plan.explain import introduced
from pager_live.plan.layout import Layout
from pager_live.plan.model import Plan, Step
from pager_live.plan.telling import Telling
from pager_live.runs.result import Counts
from pager_live.screen.actions import Action

ATTEMPTS = 24
"""A click that errs by 8 px puts a point on a line one time in four."""
POLICY_ATTEMPTS = 4
CHOOSY_ATTEMPTS = 8
"""For so long, a point is placed again if it would make the rest of the figure hard to click."""


class Agent:
    def __init__(
        self,
        app: App,
        layout: Layout,
        listen: Listener,
        seed: int = 0,
        scene: GgbFile | None = None,
        guide: Guide | None = None,
    ) -> None:
        sheet = sheet_for(layout, scene)
        app.new_sheet(sheet.view, sheet.axes, scene, sheet.backdrop)
        listen(sheet)
        self.before_step: Callable[[], None] = lambda: None
        self.journal = journal = Journal(listen)
        self.board = board = Board(app, layout.plan.existing)
        self.course = (Pinned if layout.stages else Course)(layout, sheet.view, seed)
        self.controls = controls = Controls(app, self._acted)
        self.camera = camera = Camera(controls, board.state.view)
        axes, exact = sheet.axes and not sheet.backdrop, bool(layout.stages)
        self.executor = Geometric(controls, camera, axes, missed=journal.missed, exact=exact)
        self.guided = Guided(guide, controls, camera, journal.unparsed) if guide else None
        self.hand: Executor = self.guided or self.executor
        """Who makes the steps. Naming, styling and undoing are always the geometric executor's."""
        self.tidy = Tidy(board, self.executor, self.course, self.hand)
        self.framing = Framing(board, camera, self.course, bool(guide), keeps_axes(layout, scene))
        self.healer = Healer(board, self.tidy, journal.noticed)
        self.checkpoint = Checkpoint(board.copy(), layout, sheet, scene)

    def build(self) -> None:
        """Raises Failure if a step cannot be made."""
        self.tidy.hide_spent(self.pending)
        while True:
            while self.pending:
                self.journal.step = name = self.pending[0].name
                if not self.journal.attempts[name]:
                    self.before_step()
                self._heal()
                self._try(self.pending[0])
            self.journal.step = None
            if not (self._heal() or self.course.extend_strokes()):
                self.finish()
                if not self._heal():
                    return

    def _try(self, step: Step) -> None:
        self.journal.step, before = step.name, self.board.scene
        try:
            self.board.bind(step.name, self._make(step))
        except Undefined as error:
            raise self._failed(step, error.why) from error
        except Miss as miss:
            self.journal.missed(str(miss))
            self.journal.attempts[step.name] += 1
            self.tidy.undo(before)
            if self.journal.attempts[step.name] == (POLICY_ATTEMPTS if self.guided else ATTEMPTS):
                raise self._failed(step, str(miss)) from miss
        else:
            self._passed(step)
            self.tidy.hide_spent(self.pending)
        self.framing.go_home()

    def _make(self, step: Step) -> Item:
        board, before, attempt = self.board, self.board.scene, self.journal.attempts[step.name]
        task = anchor(step, board.figure(), board.labels, self.course.figure[step.name])
        if item := verify.existing(step, task, board):
            return item
        with self.journal.turns.trying(step.name, scored=not self.course.layout.stages):
            self.hand.carry_out(task, board.state, attempt)
        board.read()
        self.tidy.remove(self.executor.strays)
        item = verify.made(step, task, board, before)
        if step.op in self.course.followed and item.shape is not None:
            built = board.figure() | {step.name: item.shape}
            if not self.course.resume(built, choosy=attempt < CHOOSY_ATTEMPTS):
                raise Miss("the point went where the rest of the figure cannot be made")
        return item

    def _passed(self, step: Step) -> None:
        self.trust()  # before anyone hears of it, since a listener may stop the run
        self.journal.passed(step, Telling(self.course.plan, self.board.labels))
        self.tidy.name(step)
        self.trust()

    def _heal(self) -> bool:
        if healed := self.healer.heal(self.journal.step):
            self.trust()
            self._name_all()
        return healed

    def finish(self) -> None:
        """Brings the whole figure into view, and makes it fit to hand out."""
        self.framing.show_all()
        self.tidy.finish(self.framing.present)

    def trust(self) -> None:
        """What the board holds now is the agent's own work, and a new browser starts from it."""
        self.healer.trust()
        self.checkpoint = self.checkpoint.at(self.board, self.course.layout, self.camera.home)

    def resume(self, why: str) -> None:
        """In a new browser, from the last verified step. `build` then goes on."""
        self.journal.listen(self.checkpoint.restore(self.board, self.course))
        self.camera.home, self.camera.away, self.camera.reached = self.board.state.view, False, None
        self.journal.restarted(why)
        self.healer.trust(anew=True)
        self._name_all()

    def _name_all(self) -> None:
        self.tidy.name_all(self.pending)
        self.framing.go_home()

    def _failed(self, step: Step, why: str) -> Failure:
        message = f"I could not make {introduced(step, self.course.plan)}: {why}."
        return Failure("step_failed", message, step.words)

    def _acted(self, action: Action) -> None:
        self.journal.acted(action, self.camera.view, bool(self.guided and self.guided.acting))

    @property
    def pending(self) -> list[Step]:
        return [step for step in self.course.plan.steps if step.name not in self.board.labels]

    @property
    def verified(self) -> Plan:
        steps = [step for step in self.course.plan.steps if step.name in self.board.labels]
        return self.course.plan.model_copy(update={"steps": steps})

    @property
    def counts(self) -> Counts:
        plan, guided = self.course.plan, self.guided
        return self.journal.counts.model_copy(
            update={
                "steps": sum(step.name not in plan.existing for step in self.verified.steps),
                "canvas_clicks": (guided or self.executor).canvas_clicks,
                "policy_actions": len(guided.moves) if guided else 0,
                "algebra_picks": self.executor.algebra_picks,
            }
        )
