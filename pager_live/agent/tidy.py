"""What makes a construction fit to hand out: names, hidden scaffolding, marks and labels."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from pager_live.agent.board import Board, bears, label_for
from pager_live.agent.dressing import VALUE, dress, reads
from pager_live.agent.labels import Labels
from pager_live.agent.marking import Marking
from pager_live.agent.styling import Styling
from pager_live.errors import Failure
from pager_live.executors.geometric import Geometric
from pager_live.executors.task import Executor
from pager_live.geogebra.controls import MOVE, SHOW_LABEL, Miss
from pager_live.geogebra.scene import Item, Scene
from pager_live.geometry.predicates import same
from pager_live.geometry.shapes import Caption, Undefined
from pager_live.plan import terms
from pager_live.plan.course import Course
from pager_live.plan.layout import Layout
from pager_live.plan.marks import marks_of
from pager_live.plan.marks.model import Marks
from pager_live.plan.model import Step, is_anonymous
from pager_live.plan.styles import lies_along
from pager_live.screen.actions import Key

ROUNDS = 24
"""A right click that errs by 5 px finds a line one time in three."""
LABEL_ROUNDS = 5


class Tidy:
    def __init__(
        self, board: Board, executor: Geometric, course: Course, hand: Executor | None = None
    ) -> None:
        """`hand` uses the tools that marks need, if the executor is not to."""
        self.board, self.executor, self.course = board, executor, course
        self.hand = hand or executor
        self.controls = executor.controls

    @property
    def layout(self) -> Layout:
        return self.course.layout

    def _items(self, steps: Sequence[Step]) -> list[Item]:
        """A person may delete an object at any moment."""
        return [self.board.item(step.name) for step in steps if step.name in self.board.labels]

    def until(
        self, what: str, wrong: Callable[[], list[str]], mend: Callable[[list[str], int], None]
    ) -> None:
        """Mends the objects that are wrong, and reads back, until none is."""
        why = ""
        for attempt in range(ROUNDS):
            if not (labels := wrong()):
                return
            try:
                mend(labels, attempt)
            except Miss as miss:
                why = f": {miss}"
                self.controls.dismiss()
            self.board.read()
        if labels := wrong():
            raise Failure("step_failed", f"I could not {what} {', '.join(labels)}{why}.")

    def undo(self, before: Scene) -> None:
        """Removes what a miss made. Undo would take back the step before, if it made nothing."""
        self.controls.dismiss()
        self.controls.choose(MOVE)  # a change of tool drops a half-made pick
        self.board.read()
        self.remove([label for label in self.board.scene.items if label not in before.items])

    def remove(self, labels: Sequence[str]) -> None:
        def delete(left: list[str], _: int) -> None:
            self.controls.select(left[:1], self.board.scene)
            self.controls.do(Key(key="Delete", target=left[0]))

        self.until("remove", lambda: [n for n in labels if n in self.board.scene.items], delete)

    def name(self, step: Step) -> None:
        board = self.board

        def wrong() -> list[str]:
            return [item.label for item in self._items([step]) if not bears(item.label, step.name)]

        def rename(labels: list[str], attempt: int) -> None:
            if not board.item(step.name).visible:
                self.controls.toggle(labels, board.scene)
                board.read()
            self.executor.rename(labels[0], label_for(step.name), board.state, attempt)

        if not (
            step.style.hidden
            or is_anonymous(step.name)
            or board.labels.get(step.name) in board.foreign
        ):
            self.until(f"give the name {step.name} to", wrong, rename)

    def name_all(self, remaining: Sequence[Step]) -> None:
        self.hide_spent(remaining)
        for step in self.course.plan.steps:
            self.name(step)

    def hide_spent(self, remaining: Sequence[Step]) -> None:
        """Hides scaffolding and by-products as soon as no later step needs them."""

        def toggle(labels: list[str], _: int) -> None:
            polygons = [
                label for label in labels if self.board.scene.items[label].type == "polygon"
            ]
            self.controls.toggle(polygons or labels, self.board.scene)  # sides go with a polygon

        def wrong() -> list[str]:
            shown, needed = self._shown(), self._needed(remaining)
            return [
                label
                for label, item in self.board.scene.items.items()
                if item.visible != (label in shown)
                and (label in shown or label not in self.board.foreign)
                and not (item.visible and (label in needed or self._awaited(item, remaining)))
                and (item.shape is not None or label in shown)
            ]

        self.until("show or hide", wrong, toggle)

    def _shown(self) -> set[str]:
        board = self.board
        steps = [s for s in self.layout.plan.steps if s.name in board.labels and not s.style.hidden]
        shown = {board.labels[step.name] for step in steps}
        drawn = [board.item(step.name).shape for step in steps if step.op == "segment"]
        broken = [board.item(step.name).shape for step in steps if step.style.is_broken]
        for polygon in (board.item(step.name) for step in steps):
            own = polygon.type == "polygon" and polygon.label not in board.foreign
            for label in polygon.outputs if own else ():
                side = board.scene.items[label]
                if (
                    side.type == "segment"
                    and side.shape
                    and not any(s and same(s, side.shape) < 1e-7 for s in drawn)
                    and not any(s and lies_along(side.shape, s) for s in broken)
                ):
                    shown.add(label)
                    drawn.append(side.shape)
        return shown

    def _needed(self, remaining: Sequence[Step]) -> set[str]:
        names = {name for step in remaining for arg in step.args for name in terms.parents(arg)}
        return {label for name, label in self.board.labels.items() if name in names}

    def _awaited(self, item: Item, remaining: Sequence[Step]) -> bool:
        """Whether a later step will be this very object, or the polygon that it belongs to."""
        if item.command == "Polygon" and item.type == "segment":
            return self.board.scene.items[item.outputs[0]].visible and bool(remaining)
        near = 6 / self.board.state.view.x_scale
        for step in (
            remaining if item.shape is not None and not isinstance(item.shape, Caption) else ()
        ):
            with suppress(Undefined):
                if (
                    item.shape is not None
                    and same(self.layout.figure[step.name], item.shape) < near
                ):
                    return True
        return False

    def finish(self, marked: Callable[[], None] = lambda: None) -> None:
        """`marked` is called once the last object is made, and before the labels are placed."""
        plan = self.layout.plan
        steps = [s for s in plan.steps if not s.style.hidden]
        marks = marks_of(plan, self.board.figure())
        steps = [step for step in steps if step.name not in marks.withheld]
        styling = Styling(self.board, self.controls, self.until)
        styling.strokes(steps)
        angles = [step for step in steps if step.name in marks.measured]
        self.until(
            "show only the size of",
            lambda: [item.label for item in self._items(angles) if not item.shows_value],
            lambda labels, _: self.controls.restyle(
                labels, self.board.scene, "Set label style", VALUE
            ),
        )
        numbered = self._mark(marks)
        marked()
        named = [s for s in steps if not is_anonymous(s.name) and s.op != "angle_mark"]
        self._label(named + angles, numbered, [s for s in steps if s.style.unlabelled])
        self.move_labels()
        styling.shade(steps)  # last, since a shaded circle takes the clicks that fall inside it
        self.controls.deselect()  # a selection would be printed
        self.board.read()

    def _mark(self, marks: Marks) -> set[str]:
        """Gives the labels of the objects that are to show a given value."""
        board = self.board
        wanted = Marking(board, self.hand, self.executor.camera, self.undo).bearers(marks)
        dress(wanted, board, self.controls)

        def wrong() -> list[str]:
            """Arcs that lack their ticks would all look equal."""
            shown = {board.labels.get(name): False for name in marks.withheld} | {
                label: item.type != "angle" or item.decoration == wanted[label].decoration
                for label, item in board.scene.items.items()
                if label in wanted
            }
            items = board.scene.items.values()
            return [item.label for item in items if shown.get(item.label) is (not item.visible)]

        self.until("show or hide", wrong, lambda ns, _: self.controls.toggle(ns, board.scene))
        items = [item for label, item in board.scene.items.items() if label in wanted]
        return {item.label for item in items if reads(item, wanted[item.label].text)}

    def move_labels(self) -> None:
        """A label that lies under another can be gripped only once that one has moved."""
        for _ in range(LABEL_ROUNDS):
            labels = Labels(self.board, self.executor.axes)
            drags = list(labels.drags())
            if drags and self.controls.app.mode() != MOVE:
                self.controls.choose(MOVE)
            for drag in drags:
                self.controls.do(drag)
            if not drags or not labels.collide():
                return
            self.board.read()

    def _label(self, named: list[Step], numbered: set[str], bare: list[Step]) -> None:
        """Just these steps and objects show a label, unless `bare`. A scene's others stay so."""
        board = self.board

        def wrong() -> list[str]:
            hidden = {item.label for item in self._items(bare)}
            wanted = ({item.label for item in self._items(named)} | numbered) - hidden
            return [
                label
                for label, item in board.scene.items.items()
                if item.visible and item.type != "text" and label not in board.foreign - hidden
                if item.shape is not None and item.labelled != (label in wanted)
            ]

        def toggle(labels: list[str], _: int) -> None:
            self.controls.choose(SHOW_LABEL)
            for label in labels:
                self.controls.row(label, board.scene, "gutter")

        self.until("show or hide the label of", wrong, toggle)
