"""A plan's edits: moving, deleting, hiding, naming and labelling what the scene had."""

from collections.abc import Iterable

from pager_live.agent.anchor import typed
from pager_live.agent.board import bears, label_for
from pager_live.agent.loop import Agent
from pager_live.errors import Failure
from pager_live.geogebra.controls import SHOW_LABEL
from pager_live.geogebra.scene import Item, Scene
from pager_live.geometry.formula import parse
from pager_live.geometry.predicates import TOLERANCE
from pager_live.plan import terms
from pager_live.plan.layout import looks_of
from pager_live.plan.model import Edit, Plan
from pager_live.plan.telling import Telling
from pager_live.runs.trajectory import Checked


class Editor:
    """Each edit is read back. One that harms anything else is a Failure."""

    def __init__(self, agent: Agent) -> None:
        self.agent, self.board, self.tidy = agent, agent.board, agent.tidy
        self.controls, self.done = agent.controls, 0
        self.notes: list[str] = []

    @property
    def plan(self) -> Plan:
        return self.agent.course.plan

    @property
    def _telling(self) -> Telling:
        return Telling(self.plan)

    def make(self) -> Plan:
        """Gives the plan without the steps whose objects it deleted."""
        if not self.plan.edits:
            return self.plan
        for edit in self.plan.edits:
            self.agent.journal.step, said = edit.name, self._telling.edit(edit)
            if edit.name in self.board.labels:
                checked = getattr(self, f"_{edit.action}")(edit, self.board.item(edit.name))
                entry = Checked(
                    step=edit.name, attempt=0, passed=True, detail=said, checks=[checked]
                )
                self.agent.journal.listen(entry)
                self.done += 1
            elif edit.action != "delete":
                raise self._failed(edit, "it has been deleted")
        self.agent.journal.step = None
        steps = [step for step in self.plan.steps if step.name in self.board.labels]
        left = self.plan.model_copy(update={"steps": steps})
        self._present(left)
        return left

    def _move(self, edit: Edit, item: Item) -> str:
        board, before = self.board, self.board.scene
        x, y = map(parse, edit.to or ())
        self.controls.enter(f"{item.label}=({typed(x, {})},{typed(y, {})})")
        now, to = board.read().items[item.label], complex(terms.value(x, {}), terms.value(y, {}))
        if not isinstance(now.shape, complex) or abs(now.shape - to) > TOLERANCE * board.size:
            raise self._failed(edit, "GeoGebra keeps it where it is")
        had = (was for was in before.items.values() if was.visible and was.shape is not None)
        if lost := [was for was in had if board.scene.items[was.label].shape is None]:
            raise self._failed(edit, f"{_listed(lost)} would no longer exist")
        return "it is there, and all that depends on it still exists"

    def _delete(self, edit: Edit, item: Item) -> str:
        before = self.board.scene
        self.tidy.remove([item.label])
        gone = [was for label, was in before.items.items() if label not in self.board.scene.items]
        doomed = _heirs({item.label, *(item.outputs if item.type == "polygon" else ())}, before)
        if others := [was for was in gone if was.visible and was.label not in doomed]:
            kin = "the rest of its polygon" if item.command == "Polygon" else _listed(others)
            why = f"GeoGebra would delete {kin} with it. It can be hidden"
            raise self._failed(edit, why)
        if any(name not in self.plan.existing for name in self.board.lost):
            raise self._failed(edit, "what this request makes depends on it")
        sides = item.outputs if item.type == "polygon" else ()
        went = [was for was in gone if was.visible and was is not item]
        if went := [was for was in went if was.type == "point" or was.label not in sides]:
            name = self._telling.called(edit.name)
            self.notes.append(f"what depended on {name} went with it: {_listed(went)}")
        return "it is gone, with nothing but what depended on it"

    def _hide(self, edit: Edit, item: Item) -> str:
        self.tidy.until(
            "hide",
            lambda: [item.label] * self.board.item(edit.name).visible,
            lambda labels, _: self.controls.toggle(labels, self.board.scene),
        )
        return "it is hidden"

    def _rename(self, edit: Edit, item: Item) -> str:
        board, name = self.board, edit.new_name or ""

        def wrong() -> list[str]:
            return [label for label in [board.labels[edit.name]] if not bears(label, name)]

        def rename(labels: list[str], attempt: int) -> None:
            self.agent.executor.rename(labels[0], label_for(name), board.state, attempt)

        if item.caption or not item.visible:
            raise self._failed(edit, "it shows a caption" if item.caption else "it is hidden")
        self.tidy.until(f"give the name {name} to", wrong, rename)
        self._label(edit, board.item(edit.name))
        return f"it is called {name}"

    def _label(self, edit: Edit, item: Item) -> str:
        def show(labels: list[str], _: int) -> None:
            self.controls.choose(SHOW_LABEL)
            self.controls.row(labels[0], self.board.scene, "gutter")

        def wrong() -> list[str]:
            return [item.label] * (not self.board.item(edit.name).labelled)

        self.tidy.until("show the label of", wrong, show)
        return "it shows its name"

    def _present(self, plan: Plan) -> None:
        camera, figure = self.agent.camera, self.board.figure()
        nodes = [node for node in self.agent.course.nodes if node.name in figure]
        camera.go_home()
        if not camera.home.shows(frame := looks_of(plan, nodes, False).frame(figure)):
            camera.fill(frame)
        self.board.read()
        self.tidy.move_labels()
        self.controls.deselect()
        self.board.read()

    def _failed(self, edit: Edit, why: str) -> Failure:
        said = self._telling.edit(edit).removesuffix(".")
        return Failure("edit_failed", f"I cannot {said[0].lower()}{said[1:]}: {why}.", edit.words)


def _heirs(labels: set[str], scene: Scene) -> set[str]:
    while more := {n for n, item in scene.items.items() if item.parents & labels} - labels:
        labels = labels | more
    return labels


def _listed(items: Iterable[Item]) -> str:
    """By the names that a reader of the figure sees."""
    items = [*items]
    names = [item.label for item in items if item.shows_name]
    rest = len(items) - len(names)
    counted = f"{rest} unnamed object{'s' * (rest > 1)}"
    return " and ".join(filter(None, [", ".join(names), counted * bool(rest)]))
