"""From a plan to a checked figure in a run folder, with another layout if one cannot be clicked."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from pager_live.agent.blind import Blind
from pager_live.agent.editing import Editor
from pager_live.agent.following import Following, Unchecked
from pager_live.agent.goals import check_scene
from pager_live.agent.hazards import Meddler, unsteady
from pager_live.agent.loop import Agent
from pager_live.agent.replanning import change_course
from pager_live.api.choosing import Planned
from pager_live.api.examining import Examiner, try_proofs
from pager_live.api.keeping import Keeper
from pager_live.api.memory import Memory
from pager_live.api.options import Options
from pager_live.api.planning import layout_of
from pager_live.errors import Failure, Stop
from pager_live.executors.guided import Guide
from pager_live.geogebra.app import App
from pager_live.geogebra.controls import Miss
from pager_live.geogebra.ggb_file import GgbFile
from pager_live.geogebra.page import BrowserFault
from pager_live.geometry.shapes import extent
from pager_live.plan import terms
from pager_live.plan.layout import Layout
from pager_live.plan.model import Plan
from pager_live.runs.exchange import Exchange, Message
from pager_live.runs.folder import RunFolder
from pager_live.runs.result import Counts, Event, ModelUse, Result
from pager_live.runs.trajectory import Acted, Checked, Entry, Noticed
from pager_live.show.report import Progress

Watcher = Callable[[Layout | Entry], None]
LAYOUTS = 3
FINAL = ("interference", "claim_false", "picture_differs", "not_checked", "edit_failed")
"""Failures that another layout would not mend."""
RESTARTS = 3
RESCUES = 2
"""How often a model is asked for the rest of a figure."""


@dataclass
class Building:
    app: Callable[[], App]
    folder: RunFolder
    result: Result
    options: Options
    watch: Watcher
    scene: GgbFile | None = None
    progress: Progress = field(default_factory=Progress)
    plan: Plan | None = None
    """The latest, as far as it was built."""
    guide: Guide | None = None
    wedged: bool = False
    """Whether the app may fail the next request: it stopped answering, or a policy wandered."""
    memory: Memory | None = None
    """Of a canvas's earlier requests."""
    notes: tuple[str, ...] = ()
    """What is said before the plan's own assumptions."""
    agent: Agent | None = None
    restarts: int = RESTARTS
    _earlier: Counts = field(default_factory=Counts)
    """The effort of the layouts that were given up."""

    @cached_property
    def keeper(self) -> Keeper:
        return Keeper(self.folder)

    def run(self, planned: Planned) -> None:
        """Fills in the result. Raises a Stop."""
        plan, seed = planned.plan, self.result.seed
        if self.memory:
            self.memory = self.memory.moving({plan.existing[e.name] for e in plan.edits if e.to})
        problem = plan.model_dump_json(exclude={"edits"})
        rng = random.Random(f"{seed} {problem}")  # each problem has its own errors
        layout = planned.layout or layout_of(plan, seed, self.options)
        for left in reversed(range(1 if planned.layout else LAYOUTS)):
            agent = self._agent(layout, rng)
            if (failure := self._build(planned, agent)) is None:
                return
            if not (left and self._blames_layout(failure, layout)):
                break
            other = layout_of(planned.unplaced or plan, rng.getrandbits(32), self.options)
            if other.plan.steps == layout.plan.steps:
                break
            self._replanned(f"I laid the figure out anew. {failure.message}")
            layout = other
        assert failure is not None
        if failure := self._ask_again(planned, agent, failure):
            self.keeper.failed(self._ggb())
            raise failure

    def keep(self, plan: Plan) -> None:
        self.plan = plan
        self.folder.save("plan", plan)

    def consulted(self, exchange: Exchange) -> None:
        note_call(exchange, self.result, self.folder)

    def _ask_again(self, planned: Planned, agent: Agent, failure: Failure) -> Failure | None:
        """A model plans the rest, on the same canvas."""
        for _ in range(0 if self.options.open_loop else RESCUES):
            if planned.author is None or failure.code not in ("step_failed", "goal_not_met"):
                break
            try:
                plan = planned.author.rest(failure, self.app().page.screenshot(), agent.verified)
                layout = layout_of(plan, self.result.seed, self.options)
            except Stop as stop:
                message = f"{failure.message} Asking the model again did not help: {stop.message}"
                return Failure(failure.code, message, failure.words)
            self._replanned(f"The model planned the rest anew. {failure.message}")
            self._begin(layout)
            if (again := self._build(replace(planned, plan=plan), agent, layout)) is None:
                return None
            failure = again
        return failure

    def _replanned(self, says: str) -> None:
        self._listen(Noticed(event=Event(kind="replanned", says=says)))

    def _begin(self, layout: Layout) -> None:
        result = self.result
        result.assumed, result.solved = [*self.notes, *layout.plan.assumed], layout.plan.solved
        result.goals = []
        self.keep(layout.plan)
        self.watch(layout)

    def _agent(self, layout: Layout, rng: random.Random) -> Agent:
        self._begin(layout)
        options, app = self.options, self.app()
        if self.guide and not layout.view:  # a policy finds its places by the axes
            layout = replace(layout, view=self.guide.view_of(layout))
        loops = (Following, Unchecked) if layout.stages else (Agent, Blind)
        loop = loops[options.open_loop]
        start = partial(loop, app, layout, self._listen, self.result.seed, self.scene, self.guide)
        try:
            agent = start()
        except BrowserFault:  # nothing is built yet, and a new sheet starts another browser
            if app.page.headed:
                raise
            agent = start()
        agent.executor.thrifty = not options.scored
        self.result.reads_api = not (self.guide and loop is Unchecked)
        self.agent = agent
        if self.memory:
            agent.board.earlier, agent.board.loose = self.memory.recall.made, self.memory.loose
        if options.noise:
            agent.controls.distort = unsteady(options.noise, rng)
        agent.before_step = Meddler(
            app,
            options.disturb,
            random.Random(rng.random()),
            lambda action: self._listen(Acted(step=agent.journal.step, action=action, by="person")),
        )
        self._earlier = self.result.counts
        return agent

    def _build(self, planned: Planned, agent: Agent, anew: Layout | None = None) -> Failure | None:
        """A browser that dies is started again. A person who closes its window means it."""
        lost: BrowserFault | None = None
        while True:
            try:
                if lost:
                    agent.resume(lost.message)
                return self._try(planned, agent, anew)
            except BrowserFault as fault:
                is_resumable = type(agent) is Agent and not (anew or agent.board.app.page.headed)
                if not (is_resumable and self.restarts):
                    raise
                self.restarts, lost = self.restarts - 1, fault

    def _try(self, planned: Planned, agent: Agent, anew: Layout | None) -> Failure | None:
        result, editor = self.result, Editor(agent)
        try:
            if anew:
                change_course(agent, anew)
            agent.build()
            is_shared = self.app().page.headed or self.options.disturb
            check_scene(agent.board, agent.journal.events if is_shared else ())
            left = editor.make()
            result.assumed = [*dict.fromkeys(result.assumed + editor.notes)]
            saved = self._ggb(), self.app().png()
            failure = Examiner(planned, agent.board, self.memory, result).failure(left)
        except Miss as miss:
            self.wedged = True
            failure = Failure("step_failed", f"GeoGebra did not respond as expected: {miss}.")
        except Failure as error:
            failure = error
        finally:
            self.wedged |= bool(agent.guided and agent.guided.wandered)
            result.counts = self._earlier.plus(agent.counts)
            result.counts.steps += editor.done
            result.labels = {n: it for n, it in agent.board.labels.items() if n not in terms.AXES}
        self.keep(agent.course.plan)
        if failure:
            return failure
        self.keeper.verified(*saved)
        if self.options.prove:
            try_proofs(agent.course, result)
        return None

    def _ggb(self) -> bytes:
        saved = self.app().ggb()
        return self.scene.undressed(saved) if self.scene else saved

    def _blames_layout(self, failure: Failure, layout: Layout) -> bool:
        """A goal that is false in the dry run too would be false in another one."""
        size = extent(layout.figure.values())
        sound = all(terms.holds(goal.term, layout.figure, size) for goal in layout.plan.goals)
        final = failure.code in FINAL or self.options.open_loop
        return sound and not final

    def _listen(self, entry: Entry) -> None:
        if isinstance(entry, Noticed):
            self.result.events.append(entry.event)
        if isinstance(entry, Checked) and entry.passed and self.agent:
            self.keeper.so_far(self.agent.checkpoint)
        self.folder.log(entry)
        self.progress.hear(entry)
        if isinstance(entry, Checked) and self.agent:
            board = self.agent.board
            self.progress.see(board.scene, board.labels.get(entry.step, ""))
        self.watch(entry)


def note_call(exchange: Exchange, result: Result, folder: RunFolder) -> None:
    """An executor's pictures are not kept: there are two for every action."""
    if any(message.screenshot for message in exchange.messages):
        use = result.executor_model = result.executor_model or ModelUse(name=exchange.model)
        texts = [Message(role=message.role, text=message.text) for message in exchange.messages]
        exchange = exchange.model_copy(update={"messages": texts})
    else:
        use = result.model = result.model or ModelUse(name=exchange.model)
    use.calls += 1
    use.prompt_tokens += exchange.prompt_tokens
    use.completion_tokens += exchange.completion_tokens
    use.seconds = round(use.seconds + exchange.seconds, 3)
    folder.log(exchange, "model")
