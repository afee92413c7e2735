"""result.json"""

import base64
from pathlib import Path
from typing import Literal

from markupsafe import Markup
from pydantic import BaseModel

from pager_live.errors import CTRL_C, EXIT_CODES, INTERRUPTED, Status, Stop

Reader = Literal["grammar", "tracer", "model"]
EventKind = Literal[
    "moved",
    "deleted",
    "undefined",
    "changed",
    "renamed",
    "hidden",
    "added",
    "tool",
    "view",
    "dialog",
    "waited",
    "replanned",
    "restarted",
]


class Reason(BaseModel):
    code: str
    message: str
    words: str = ""
    """The request's words that are at fault."""


class Goal(BaseModel):
    says: str
    predicate: str
    args: list[str]
    words: str
    holds: bool
    residual: float | None
    """How far it is from holding, at worst, as drawn and dragged. None if an object is
    undefined.
    """
    standing: Literal["checked numerically", "proved"] = "checked numerically"
    proof: str | None = None
    """With --prove: how it was proved, or why it was not."""


class Answer(BaseModel):
    asked: str
    """What was asked for: `OE`, `x`."""
    words: str
    standing: Literal["fixed", "several", "not fixed"]
    """Whether the conditions give it one value, a few, or leave it open."""
    value: float
    """As measured in the figure."""
    exact: str | None = None
    """The exact form that fits the value, unless that is not fixed."""
    others: list[float] = []
    """The other values that were found, if there are several."""
    choice: str | None = None
    """The letter of the offered value that it is."""
    says: str


class Event(BaseModel):
    """Something that changed under the agent's hands, and what was done about it."""

    kind: EventKind
    before: str | None = None
    """The step that was due, or None at the end."""
    objects: list[str] = []
    rebuilt: list[str] = []
    says: str


class Counts(BaseModel):
    steps: int = 0
    actions: int = 0
    canvas_clicks: int = 0
    algebra_picks: int = 0
    repairs: int = 0
    disturbances: int = 0
    policy_actions: int = 0
    """Those that a policy chose. A text counts once, with the keys that enter it."""
    scripted_actions: int = 0
    """Those that no policy chose. Beside one, they only name, style, undo and move the view."""
    unparsed: int = 0
    """A policy's replies that were no action."""

    def plus(self, later: "Counts") -> "Counts":
        """With the effort of a later try added. The steps are those of the later figure."""
        sums = {name: count + getattr(later, name) for name, count in self}
        return Counts(**sums | {"steps": later.steps})


class ModelUse(BaseModel):
    name: str
    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    seconds: float = 0.0


class PictureFrame(BaseModel):
    origin: tuple[float, float]
    """The picture's pixel at (0, 0). The plane's y points up."""
    pixels_per_unit: float


class Result(BaseModel):
    version: Literal[1] = 1
    status: Status
    request: str = ""
    seed: int = 0
    reason: Reason | None = None
    read_by: list[Reader] = []
    """Whose reading of the request the figure is held to."""
    model: ModelUse | None = None
    executor_model: ModelUse | None = None
    reads_api: bool = True
    """False only if every action came from screenshots, with nothing read back until the end."""
    picture_frame: PictureFrame | None = None
    picture_agreement: str | None = None
    """How a traced figure compares with its picture."""
    assumed: list[str] = []
    solved: list[str] = []
    """The objects that were placed by a numeric solution."""
    goals: list[Goal] = []
    earlier_goals: list[Goal] = []
    """Those of a canvas's earlier requests, checked again."""
    claims: list[Goal] = []
    """What was to be proved. The figure was built without them."""
    answers: list[Answer] = []
    events: list[Event] = []
    labels: dict[str, str] = {}
    """GeoGebra's label for each step that was built."""
    counts: Counts = Counts()
    seconds: float = 0.0
    folder: str | None = None
    files: dict[str, str] = {}
    """By what they are; their paths are relative to the folder."""

    @property
    def exit_code(self) -> int:
        is_interrupted = self.reason and self.reason.code == INTERRUPTED.code
        return CTRL_C if is_interrupted else EXIT_CODES[self.status]

    def path(self, what: str = "construction") -> Path | None:
        """Of one of its `files`, such as `figure` or `report`. None if it has no such file."""
        return Path(self.folder, self.files[what]) if self.folder and what in self.files else None

    def _repr_html_(self) -> str:
        """For a notebook."""
        lines = [f"{'✓' if goal.holds else '✗'} {goal.says}" for goal in self.goals + self.claims]
        lines += [f"Answer: {answer.says}" for answer in self.answers]
        lines += [f"Assumed: {note}" for note in self.assumed]
        said = self.reason.message if self.reason else self.request
        page = Markup("<p><b>{}</b>: {}</p>").format(self.status, said)
        if (figure := self.path("figure")) and figure.is_file():
            picture = Markup('<img alt="The figure" width="600" src="data:image/png;base64,{}">')
            page += picture.format(base64.b64encode(figure.read_bytes()).decode())
        items = Markup().join(Markup("<li>{}</li>").format(line) for line in lines)
        return str(page + Markup("<ul>{}</ul>").format(items))

    def stopped(self, stop: Stop) -> "Result":
        reason = Reason(code=stop.code, message=stop.message, words=stop.words)
        return self.model_copy(update={"status": stop.status, "reason": reason})
