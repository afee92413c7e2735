"""The agent: for each step in topological order, heal, anchor, act, verify, and repair a miss."""

from collections import Counter
from collections.abc import Callable

from pager_live.agent import verify
from pager_live.agent.anchor import anchor
from pager_live.agent.board import Board
from pager_live.agent.checkpoint import Checkpoint
from pager_live.agent.healing import Healer
from pager_live.agent.sheets import keeps_axes, sheet_for
from pager_live.agent.tidy import Tidy
from pager_live.agent.turns import Turns
from pager_live.errors import Failure
from pager_live.executors.camera import Camera
from pager_live.executors.geometric import Geometric
from pager_live.executors.guided import Guide, Guided
from pager_live.executors.task import Executor
from pager_live.geogebra.app import App
from pager_live.geogebra.controls import Controls, Miss
from pager_live.geogebra.ggb_file import GgbFile
from pager_live.geogebra.scene import Item
from pager_live.geometry.formula import Term
from pager_live.geometry.predicates import same
from pager_live.geometry.shapes import Box, Undefined
from pager_live.plan.course import Course, Pinned
from pager_live.plan.explain import introduced
from pager_live.plan.layout import Layout, looks_of
from pager_live.plan.model import Plan, Step
from pager_live.plan.telling import Telling
from pager_live.plan.terms import AXES, parents
from pager_live.runs.result import Counts, Event
from pager_live.runs.trajectory import Acted, Checked, Entry, Noticed
from pager_live.screen.actions import Action, Paint
from pager_live.screen.moves import Move

ATTEMPTS = 24
"""A click that errs by 8 px puts a point on a line one time in four."""
POLICY_ATTEMPTS = 4
CHOOSY_ATTEMPTS = 8
"""For so long, a point is placed again if it would make the rest of the figure hard to click."""
Listener = Callable[[Entry], None]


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
        self.listen = listen
        self.before_step: Callable[[], None] = lambda: None
        self.events: list[Event] = []
        self.step: str | None = None
        self._counts = Counts()
        self._attempts: Counter[str] = Counter()
        self._tried: set[str] = set()
        self.turns = Turns()
        sheet = sheet_for(layout, scene)
        app.new_sheet(sheet.view, sheet.axes, scene, sheet.backdrop)
        listen(sheet)
        self.board = Board(app, layout.plan.existing)
        self.course = (Pinned if layout.stages else Course)(layout, sheet.view, seed)
        self.controls = Controls(app, self._acted)
        self.camera = Camera(self.controls, self.board.state.view)
        axes = sheet.axes and not sheet.backdrop
        self.executor = Geometric(self.controls, self.camera, axes, missed=self._missed)
        self.executor.exact = bool(layout.stages)
        self.guided = Guided(guide, self.controls, self.camera, self._unparsed) if guide else None
        self.hand: Executor = self.guided or self.executor
        """Who makes the steps. Naming, styling and undoing are always the geometric executor's."""
        self.tidy = Tidy(self.board, self.executor, self.course, self.hand)
        self._lends_axes = bool(guide) and not keeps_axes(layout, scene)
        self.healer = Healer(self.board, self.tidy, self._noticed)
        self.checkpoint = Checkpoint(self.board.copy(), layout, sheet, scene)

    @property
    def pending(self) -> list[Step]:
        return [step for step in self.course.plan.steps if step.name not in self.board.labels]

    @property
    def verified(self) -> Plan:
        steps = [step for step in self.course.plan.steps if step.name in self.board.labels]
        return self.course.plan.model_copy(update={"steps": steps})

    def change_course(self, layout: Layout) -> None:
        """Keeps the objects that the new layout has too, and removes the others."""
        board, built = self.board, self.board.figure()
        made = {step.name: Term(step.op, step.args) for step in self.verified.steps}
        kept = {*AXES, *self.course.plan.existing}
        for step in layout.plan.steps:
            term = Term(step.op, step.args)
            if made.get(step.name) == term and parents(term) <= kept and step.name in built:
                moved = same(built[step.name], layout.figure[step.name]) > 1e-6 * board.size
                kept |= set() if moved else {step.name}
        spare = {label for name, label in board.labels.items() if name not in kept}
        board.labels = {name: label for name, label in board.labels.items() if name in kept}
        board.labels |= {n: board.became.get(was, was) for n, was in layout.plan.existing.items()}
        self.course.start(layout)
        self.tidy.remove(sorted(spare - {*board.labels.values()}))
        board.lost.clear()
        self._attempts.clear()
        self._trust()

    def resume(self, why: str) -> None:
        """In a new browser, from the last verified step. `build` then goes on."""
        sheet = self.checkpoint.restore(self.board, self.course)
        self.listen(sheet)
        self.camera.home, self.camera.away, self.camera.reached = self.board.state.view, False, None
        says = f"I started the browser again, and go on from the last verified step. {why}"
        self.listen(Noticed(event=Event(kind="restarted", before=self.step, says=says)))
        self.healer.trust(anew=True)
        self._name_all()

    def build(self) -> None:
        """Raises Failure if a step cannot be made."""
        self.tidy.hide_spent(self.pending)
        while True:
            while self.pending:
                self.step = self.pending[0].name
                if not self._attempts[self.step]:
                    self.before_step()
                self._heal()
                self._try(self.pending[0])
            self.step = None
            if not (self._heal() or self.course.extend_strokes()):
                self.finish()
                if not self._heal():
                    return

    def finish(self) -> None:
        """Brings the whole figure into view, and makes it fit to hand out."""
        self._frame()
        self.tidy.finish(self._present)

    def _present(self) -> None:
        """A policy needed the axes, and room for the origin. The finished figure may not."""
        if self._lends_axes:
            self.controls.show_axes(False)
        if self.guided and not (self.course.layout.stages or self.board.found.items):
            self.camera.fill(self._extent)
            self.board.read()

    @property
    def _extent(self) -> Box:
        return looks_of(self.course.plan, self.course.nodes, False).frame(self.course.figure)

    def _frame(self) -> None:
        if not self.camera.home.shows(frame := self._extent):
            self.camera.show(frame)
            self.board.read()

    def _heal(self) -> bool:
        if healed := self.healer.heal(self.step):
            self._trust()
            self._name_all()
        return healed

    def _name_all(self) -> None:
        self.tidy.hide_spent(self.pending)
        for step in self.course.plan.steps:
            self.tidy.name(step)
        self._go_home()

    def _trust(self) -> None:
        self.healer.trust()
        self.checkpoint = self.checkpoint.at(self.board, self.course.layout, self.camera.home)

    def _try(self, step: Step) -> None:
        self.step, before = step.name, self.board.scene
        try:
            self.board.bind(step.name, self._make(step))
        except Undefined as error:
            raise self._failed(step, error.why) from error
        except Miss as miss:
            self._missed(str(miss))
            self._attempts[step.name] += 1
            self.tidy.undo(before)
            if self._attempts[step.name] == (POLICY_ATTEMPTS if self.guided else ATTEMPTS):
                raise self._failed(step, str(miss)) from miss
        else:
            self._passed(step)
            self.tidy.hide_spent(self.pending)
        self._go_home()

    def _passed(self, step: Step) -> None:
        self.step, attempt = step.name, self._attempts.pop(step.name, 0)
        telling = Telling(self.course.plan, self.board.labels)
        detail, checks = telling.instruction(step), telling.checks(step)
        self._trust()
        self.listen(
            Checked(step=step.name, attempt=attempt, passed=True, detail=detail, checks=checks)
        )
        self.tidy.name(step)
        self._trust()

    def _make(self, step: Step) -> Item:
        board, before, attempt = self.board, self.board.scene, self._attempts[step.name]
        task = anchor(step, board.figure(), board.labels, self.course.figure[step.name])
        if item := verify.existing(step, task, board):
            return item
        with self.turns.taking(not (step.name in self._tried or self.course.layout.stages)):
            self._tried.add(step.name)
            self.hand.carry_out(task, board.state, attempt)
        board.read()
        self.tidy.remove(self.executor.strays)
        item = verify.made(step, task, board, before)
        if step.op in self.course.followed and item.shape is not None:
            built = board.figure() | {step.name: item.shape}
            if not self.course.resume(built, choosy=attempt < CHOOSY_ATTEMPTS):
                raise Miss("the point went where the rest of the figure cannot be made")
        return item

    def _go_home(self) -> None:
        if self.camera.away:
            self.camera.go_home()
            self.board.read()

    def _failed(self, step: Step, why: str) -> Failure:
        message = f"I could not make {introduced(step, self.course.plan)}: {why}."
        return Failure("step_failed", message, step.words)

    def _missed(self, why: str) -> None:
        self._counts.repairs += 1
        if step := self.step:
            self.listen(Checked(step=step, attempt=self._attempts[step], passed=False, detail=why))

    def _unparsed(self) -> None:
        self._counts.unparsed += 1
        self.turns.next()

    def _noticed(self, event: Event) -> None:
        self.events.append(event)
        self.listen(Noticed(event=event))

    def _acted(self, action: Action) -> None:
        self._counts.actions += 1
        chosen = bool(self.guided and self.guided.acting)
        self._counts.scripted_actions += not chosen
        acted = Acted(step=self.step, action=action, chosen=chosen)
        acted.turn = self.turns.next() if Move.of(action) else None
        if isinstance(action, Paint):
            z = self.camera.view.point(complex(*action.at))
            acted.point = z.real, z.imag
        self.listen(acted)

    @property
    def counts(self) -> Counts:
        plan, guided = self.course.plan, self.guided
        return self._counts.model_copy(
            update={
                "steps": sum(step.name not in plan.existing for step in self.verified.steps),
                "canvas_clicks": (guided or self.executor).canvas_clicks,
                "policy_actions": len(guided.moves) if guided else 0,
                "algebra_picks": self.executor.algebra_picks,
                "disturbances": len(self.events),
            }
        )
