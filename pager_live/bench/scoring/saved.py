"""What a run folder keeps so that it can be scored again without the data."""

from pathlib import Path
from typing import ClassVar, Literal, Self

from pydantic import BaseModel, Field

from pager_live.bench.scoring.drawing import Drawing
from pager_live.plan.subtasks import SubTask
from pager_live.runs.folder import drafting
from pager_live.screen.moves import Move
from pager_live.texts import saved_in

TARGET, DRAWN = "picture.png", "drawn.png"


class Kept(BaseModel):
    file: ClassVar[str]
    version: Literal[1] = 1

    def keep(self, folder: Path) -> None:
        with drafting(folder / self.file) as draft:
            draft.write_text(self.model_dump_json(exclude_none=True) + "\n", encoding="utf-8")

    @classmethod
    def kept(cls, folder: Path) -> Self | None:
        """Raises a Refusal if the file is damaged."""
        path = folder / cls.file
        return saved_in(path, cls.model_validate_json) if path.exists() else None


class Demonstration(BaseModel):
    subtask: SubTask
    moves: list[Move]


class Reference(Kept):
    """A problem's answers. They reach the scorer only."""

    file = "reference.json"
    question: str = ""
    demonstrations: list[Demonstration] = []
    drawing: Drawing | None = None
    lacks: list[str] = []
    """What the record lacks, and what follows from that."""


class Attempt(Kept):
    file = "attempt.json"
    moves: list[list[Move | None]] = []
    """For each sub-task. None stands for a reply that was no action."""
    drawing: Drawing | None = None
    """None if the run was not one that draws."""


class Judgement(Kept):
    file = "judgement.json"
    model: str
    completion: float = Field(ge=0, le=1)
    visual_similarity: float = Field(ge=0, le=1)
    geometric_logic: float = Field(ge=0, le=1)
