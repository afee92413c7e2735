"""A run folder, opened again."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from pager_live.errors import Refusal
from pager_live.geogebra.ggb_file import GgbFile
from pager_live.geogebra.scene import Item, Scene
from pager_live.geometry.measures import area
from pager_live.geometry.shapes import Caption, Polygon
from pager_live.plan import dag
from pager_live.plan.marks.numerals import decimal
from pager_live.plan.model import Plan
from pager_live.plan.telling import printed
from pager_live.runs.folder import FILES
from pager_live.runs.result import Result
from pager_live.runs.trajectory import Entry, read_trajectory
from pager_live.show.paper.figure import Figure

T = TypeVar("T")
_PIECE = re.compile(r'"(?P<words>[^"]*)"|\(?Name\[(?P<name>[^]]+)\]\)?|(?P<value>[\w{}\']+)')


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
            label: replace(item, shape=_written(item, scene))
            for label, item in scene.items.items()
            if item.type == "text"
        }
        faint = frozenset(label for label, step in steps.items() if label and step.style.faint)
        view, axes = self.ggb.view, self.ggb.axes
        return Figure(Scene(scene.items | items), view, axes, self.result.request, faint)


def _written(item: Item, scene: Scene) -> Caption | None:
    """A file holds a text's formula, and not what that comes to. Tools join words and values."""
    if not isinstance(item.shape, Caption) or _PIECE.sub("", item.shape.text).strip(" +"):
        return None
    words = ""
    for piece in _PIECE.finditer(item.shape.text):
        measured = scene.items.get(piece["value"] or "")
        if measured and isinstance(measured.shape, Polygon):
            words += decimal(round(area(measured.shape), 2))
        elif measured and measured.type == "numeric" and isinstance(measured.shape, float):
            words += decimal(round(measured.shape, 2))
        elif piece["value"]:
            return None
        else:
            words += printed(piece["name"]) if piece["name"] else piece["words"]
    return replace(item.shape, text=words.replace("of  ", "of ") if item.parents else words)


def _existing(path: Path) -> GgbFile:
    path.stat()
    return GgbFile.open(path, may_be_empty=True)
