"""Noticing what someone else has changed, and putting it right."""

import time
from collections import Counter
from collections.abc import Callable, Iterable

import networkx as nx

from pager_live.agent.board import Board, bears
from pager_live.agent.tidy import Tidy
from pager_live.errors import Failure
from pager_live.geogebra.app import State
from pager_live.geogebra.controls import MOVE
from pager_live.geometry.predicates import same
from pager_live.geometry.shapes import Caption, Shape
from pager_live.plan import dag
from pager_live.plan.course import MOVABLE
from pager_live.plan.model import is_anonymous
from pager_live.runs.result import Event, EventKind
from pager_live.screen.actions import Drag, pixel

PATIENCE_SECONDS = 120.0
"""How long a mouse button may stay down."""
MOST_ROUNDS = 5
"""How often one object is rebuilt or put back."""
SPARE_EVENTS = 25
"""A run bears this many events, and one more for each of its steps."""
CLOSE = 1e-6


class Healer:
    def __init__(self, board: Board, tidy: Tidy, report: Callable[[Event], None]) -> None:
        self.board, self.tidy, self.course = board, tidy, tidy.course
        self.controls, self.camera = tidy.controls, tidy.executor.camera
        self._report = report
        self._due: str | None = None
        self._events = 0
        self._rounds: Counter[str] = Counter()
        self._shapes = board.figure()

    def trust(self, anew: bool = False) -> None:
        """Takes the objects that are new since the last look as the agent's own work."""
        figure, known = self.board.figure(), {} if anew else self._shapes
        self._shapes = {name: known.get(name, shape) for name, shape in figure.items()}

    def heal(self, due: str | None) -> bool:
        """Whether anything had changed. Raises Failure rather than fight a person forever."""
        self._due, events, left = due, self._events, self.board.state
        labels = dict(self.board.labels)
        self.board.read()
        touched = self._wait() or self.board.state.touched
        self._note_objects(left, labels)
        self._reset_app(left, touched, quietly=self._events > events or bool(self._changed()))
        self._note_losses("deleted", "was deleted")
        if changed := self._changed():
            self._follow(changed)
        self._shapes = self.board.figure()
        return self._events > events

    def _say(
        self, kind: EventKind, says: str, objects: Iterable[str] = (), rebuilt: Iterable[str] = ()
    ) -> None:
        self._events += 1
        self._report(
            Event(kind=kind, before=self._due, objects=[*objects], rebuilt=[*rebuilt], says=says)
        )
        if self._events > SPARE_EVENTS + len(self.course.plan.steps):
            raise _gave_up(
                f"the figure or the app was changed {self._events} times while I built it"
            )

    def _wait(self) -> bool:
        if not self.board.state.pressed:
            return False
        end = time.monotonic() + PATIENCE_SECONDS
        while not self.board.app.awaits("released"):
            if time.monotonic() > end:
                raise _gave_up(f"a mouse button has been down for {PATIENCE_SECONDS:.0f} seconds")
        self._say("waited", "a mouse button was down, so I waited")
        self.board.read()
        return True

    def _reset_app(self, left: State, touched: bool, quietly: bool) -> None:
        """A change of tool that only served another change is not an event of its own."""
        state, home = self.board.state, self.camera.home
        moved = not state.view.matches(left.view)
        if state.covered:
            self._say("dialog", "a dialog or menu was open, and I closed it")
            self.controls.dismiss()
        if moved:
            self._say("view", "the view was panned or zoomed, and I brought it back")
            self.camera.home = self.camera.go_to(home)
            self.camera.away = False
        retooled = touched or state.mode != left.mode
        if retooled and not (quietly or state.covered or moved or self.board.lost):
            self._say("tool", "the tool or its selection was changed, and I chose mine again")
        if retooled or state.covered or moved:
            self.controls.deselect()
            self.board.read()

    def _note_objects(self, left: State, labels: dict[str, str]) -> None:
        board, items = self.board, self.board.scene.items
        renamed = {new for _, new in board.state.renames}
        if added := sorted(items.keys() - left.scene.items.keys() - renamed):
            board.foreign |= {*added} - {*board.labels.values()}
            self._say("added", f"{', '.join(added)} appeared, and I left it alone", added)
        for name, label in board.labels.items():
            before = left.scene.items.get(labels.get(name, ""))
            if before and label != before.label and bears(before.label, name):
                self._say("renamed", f"{name} was renamed to {label}", [name])
            if before and before.visible and not items[label].visible and not is_anonymous(name):
                self._say("hidden", f"{name} was hidden, and I show it again", [name])

    def _note_losses(self, kind: EventKind, how: str) -> None:
        lost, self.board.lost = self.board.lost, []
        if not lost:
            return
        if given := [name for name in lost if name in self.course.plan.existing]:
            raise _gave_up(f"{self.course.plan.existing[given[0]]} of the scene was deleted")
        graph = dag.dag(self.course.plan)
        roots = [name for name in lost if not {*graph.predecessors(name)} & {*lost}]
        after = ", with all that depends on it" * (lost != roots)
        self._say(kind, f"{self._named(roots)} {how}, and is rebuilt{after}", roots, lost)
        self._count(roots)

    def _changed(self) -> list[str]:
        """The steps that are undefined, redefined, or not where they were."""
        board, figure = self.board, self.board.figure()
        return [
            name
            for name in board.labels
            if name in self._shapes
            if self._differs(figure.get(name), self._shapes[name]) or self._redefined(name)
        ]

    def _redefined(self, name: str) -> bool:
        made_from = self.board.made_from.get(name)
        return made_from is not None and made_from != self.board.item(name).parents

    def _differs(self, shape: Shape | None, other: Shape) -> bool:
        if shape is None or shape == other or isinstance(shape, Caption):
            return shape is None
        return same(shape, other) > CLOSE * self.board.size

    def _follow(self, changed: list[str]) -> None:
        """A moved point stays where it was put, if any figure can be made from there."""
        plan, graph = self.course.plan, dag.dag(self.course.plan)
        roots = [name for name in changed if not nx.ancestors(graph, name) & {*changed}]
        movable = {step.name for step in plan.steps if step.op in MOVABLE} | plan.existing.keys()
        figure = self.board.figure()
        moved = [n for n in roots if n in movable and n in figure and not self._redefined(n)]
        spoilt = [n for n in changed if self._redefined(n) or (n in roots and n not in moved)]
        kept = self._without(spoilt)
        followers = {name for root in moved for name in nx.descendants(graph, root)}
        if self.course.resume(kept) or self.course.resume(
            self._without([*spoilt, *followers - plan.existing.keys()])
        ):
            if moved:
                self._say("moved", f"{self._named(moved)} was moved, and I go on from there", moved)
        else:
            self._put_back(moved)
            if not self.course.resume(self._without(spoilt)):
                spoilt += moved
                self.course.resume(self._without(spoilt))
        figure = self.board.figure()
        own = [name for name in graph if name in self.board.labels and name not in plan.existing]
        stale = [
            n for n in own if n in spoilt or self._differs(figure.get(n), self.course.figure[n])
        ]
        self.tidy.remove([self.board.labels[name] for name in stale])
        if any(name not in figure for name in stale):
            self._note_losses("undefined", "became undefined")
        self._note_losses("changed", "no longer fitted the figure")

    def _without(self, names: Iterable[str]) -> dict[str, Shape]:
        graph = dag.dag(self.course.plan)
        gone = {heir for name in names for heir in (name, *nx.descendants(graph, name))}
        return {name: shape for name, shape in self.board.figure().items() if name not in gone}

    def _put_back(self, moved: list[str]) -> None:
        why = "was moved to where the figure cannot be made, and I put it back"
        self._say("moved", f"{self._named(moved)} {why}", moved)
        self._count(moved)
        self.controls.choose(MOVE)
        for name in moved:
            view, now, was = self.board.state.view, self.board.item(name).shape, self._shapes[name]
            if isinstance(now, complex) and isinstance(was, complex) and now in view.shown:
                at, to = pixel(view.pixel(now)), pixel(view.pixel(was))
                self.controls.do(Drag(at=at, to=to, target=self.board.labels[name]))
        self.board.read()

    def _count(self, names: list[str]) -> None:
        self._rounds.update(names)
        if worn := [name for name in names if self._rounds[name] > MOST_ROUNDS]:
            raise _gave_up(f"I have restored {self._named(worn)} {MOST_ROUNDS} times already")

    def _named(self, names: list[str]) -> str:
        steps = {step.name: step for step in self.course.plan.steps}
        return " and ".join(steps[name].says if is_anonymous(name) else name for name in names)


def _gave_up(why: str) -> Failure:
    return Failure(
        "interference", f"I stopped, because {why}. Run it again when the canvas is free."
    )
