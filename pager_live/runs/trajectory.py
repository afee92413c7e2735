"""trajectory.jsonl: the sheet, then every action and every verdict, one to a line."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from pager_live.runs.result import Event
from pager_live.screen.actions import Action
from pager_live.screen.view import CANVAS, View


class Sheet(BaseModel):
    """The construction on which the following actions were made. Each layout has one."""

    entry: Literal["sheet"] = "sheet"
    version: Literal[1] = 1
    origin: tuple[float, float]
    """The pixel of (0, 0)."""
    pixels_per_unit: float
    axes: bool
    scene: bool = False
    """Whether it held the run folder's scene.ggb."""
    backdrop: bool = False
    """Whether its axes took no clicks."""
    construction: str = ""
    """After a restart of the browser: the XML of what had been built, which it began with."""

    @property
    def view(self) -> View:
        return View(CANVAS, complex(*self.origin), self.pixels_per_unit, self.pixels_per_unit)


class Acted(BaseModel):
    entry: Literal["action"] = "action"
    step: str | None
    """None while the finished figure is tidied."""
    action: Action
    by: Literal["agent", "person"] = "agent"
    """The person is the one whom `--disturb` plays."""
    chosen: bool = False
    """Whether a policy chose it. The agent's other actions are scripted."""
    point: tuple[float, float] | None = None
    """Where in the plane the agent's click on the canvas fell."""
    turn: tuple[int, int] | None = None
    """On a first try: which sub-task it belongs to, and which of its actions it is, from 0."""


class Checked(BaseModel):
    entry: Literal["check"] = "check"
    step: str
    attempt: int
    passed: bool
    detail: str
    """The step in words, or what was wrong."""
    checks: list[str] = []
    """What was found to hold, in words."""


class Noticed(BaseModel):
    entry: Literal["event"] = "event"
    event: Event


Entry = Annotated[Sheet | Acted | Checked | Noticed, Field(discriminator="entry")]


def read_trajectory(path: Path) -> list[Entry]:
    adapter: TypeAdapter[Entry] = TypeAdapter(Entry)
    with path.open(encoding="utf-8-sig") as lines:
        return [adapter.validate_json(line) for line in lines if line.strip()]
