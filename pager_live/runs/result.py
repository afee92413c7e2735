"""result.json"""

from typing import Literal

from pydantic import BaseModel

from pager_live.errors import EXIT_CODES, Status, Stop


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


class Counts(BaseModel):
    steps: int = 0
    actions: int = 0
    canvas_clicks: int = 0
    algebra_picks: int = 0
    repairs: int = 0
    disturbances: int = 0


class Result(BaseModel):
    version: Literal[1] = 1
    status: Status
    request: str = ""
    seed: int = 0
    reason: Reason | None = None
    assumed: list[str] = []
    goals: list[Goal] = []
    answers: list[dict[str, object]] = []
    counts: Counts = Counts()
    seconds: float = 0.0
    folder: str | None = None
    files: dict[str, str] = {}
    """By what they are; their paths are relative to the folder."""

    @property
    def exit_code(self) -> int:
        return EXIT_CODES[self.status]

    def stopped(self, stop: Stop) -> "Result":
        reason = Reason(code=stop.code, message=stop.message, words=stop.words)
        return self.model_copy(update={"status": stop.status, "reason": reason})
