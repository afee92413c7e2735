"""A run folder, opened again."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from pager_live.errors import Refusal
from pager_live.geogebra.ggb_file import GgbFile
from pager_live.geogebra.scene import Item, Scene
from pager_live.geometry.formula import Term
from pager_live.geometry.shapes import Caption, Undefined
from pager_live.plan import dag, terms
from pager_live.plan.marks.numerals import decimal
from pager_live.plan.model import Plan, Step
from pager_live.plan.telling import Telling
from pager_live.runs.folder import FILES
from pager_live.runs.result import Result
from pager_live.runs.trajectory import Entry, read_trajectory
from pager_live.show.paper.figure import Figure

T = TypeVar("T")


@dataclass(frozen=True)
class SavedRun:
    """Each part is read when it is first wanted, and raises a Refusal if it cannot be."""

    folder: Path

    @classmethod
    def at(cls, path: Path) -> "SavedRun":
        """The folder, or any file in it."""
        folder = path.parent if path.is_file() else path
        if not (folder / FILES["result"]).is_file():
            message = f"{path} is no run folder: it has no {FILES['result']}. `solve` makes one."
            raise Refusal("bad_input", message)
        return cls(folder)

    def _read(self, what: str, read: Callable[[Path], T]) -> T:
        path = self.folder / FILES[what]
        try:
            return read(path)
        except OSError as error:
            raise Refusal("bad_input", f"{path} cannot be read: {error.strerror}.") from error
        except (ValueError, Refusal) as error:
            why = " ".join(str(error).split("\n")[:3])
            raise Refusal("bad_input", f"{path} is damaged, or not ours: {why}") from error

    @cached_property
    def result(self) -> Result:
        return self._read("result", lambda p: Result.model_validate_json(p.read_text("utf-8-sig")))

    @property
    def is_verified(self) -> bool:
        """Whether its figure is, even if the run then failed to make its video."""
        return "construction" in self.result.files

    @cached_property
    def plan(self) -> Plan:
        return self._read("plan", dag.load)

    @cached_property
    def trajectory(self) -> list[Entry]:
        return self._read("trajectory", read_trajectory)

    @cached_property
    def start(self) -> GgbFile:
        """The user's file that it built on."""
        return self._read("scene", _existing)

    @cached_property
    def ggb(self) -> GgbFile:
        """The figure, or as much of it as a failed run made."""
        return self._read("construction" if self.is_verified else "partial", _existing)

    @property
    def figure(self) -> Figure:
        scene = self.ggb.scene
        steps = {self.result.labels.get(step.name): step for step in self.plan.steps}
        items = {
            label: replace(item, shape=self._written(item, steps.get(label), scene))
            for label, item in scene.items.items()
            if item.type == "text"
        }
        faint = frozenset(label for label, step in steps.items() if label and step.style.faint)
        view, axes = self.ggb.view, self.ggb.axes
        return Figure(Scene(scene.items | items), view, axes, self.result.request, faint)

    def _written(self, item: Item, step: Step | None, scene: Scene) -> Caption | None:
        """A file holds a text's formula, and not what that comes to."""
        assert isinstance(item.shape, Caption | None)
        if item.shape and not item.parents:
            literal = re.fullmatch(r'(?s)"([^"]*)"', item.shape.text)
            return replace(item.shape, text=literal[1]) if literal else None
        if step is None or step.op == "given":
            return None
        labels = self.result.labels.items()
        shapes = {name: scene.items[label].shape for name, label in labels if label in scene.items}
        with suppress(Undefined, KeyError):
            figure = {name: shape for name, shape in shapes.items() if shape is not None}
            caption = terms.value(Term(step.op, step.args), figure)
            of = "".join(map(Telling(self.plan).name, step.inputs))
            measure = {"area_label": "area", "perimeter_label": "perimeter"}.get(step.op, "")
            name = " of ".join(filter(None, (measure, of)))
            return Caption(f"{name} = {decimal(float(caption.text))}", caption.at)
        return None


def _existing(path: Path) -> GgbFile:
    path.stat()
    return GgbFile.open(path, may_be_empty=True)
