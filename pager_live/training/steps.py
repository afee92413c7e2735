"""steps.parquet: one row for each turn of a rollout."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import BaseModel

from pager_live.errors import Refusal
from pager_live.executors.policy import Observation
from pager_live.plan.subtasks import SubTask
from pager_live.runs.folder import drafting
from pager_live.screen.actions import pixel
from pager_live.screen.moves import Move
from pager_live.training.reward import Admissible, Reward, lands

STEPS = "steps.parquet"
HELD_OUT = ("validation", "test")
PICTURES = ("picture", "screenshot")


class ReadBack(BaseModel):
    tool: int
    """The app's number for the tool in hand."""
    made: list[str]
    """The objects that are new, as the app defines them."""
    holds: bool | None = None
    """At a sub-task's last turn, whether it was verified."""
    detail: str = ""


class Turn(BaseModel):
    """A policy is shown `seen`. All else is for the reward and the loss."""

    version: Literal[1] = 1
    problem: str
    split: str
    question: str
    picture: bytes | None
    screenshot: bytes
    subtask: SubTask
    done: tuple[Move, ...]
    earlier: tuple[Move, ...]
    action: Move | None = None
    """None for a reply that was no action, or that ended the sub-task."""
    admissible: list[Admissible]
    on_course: bool
    """Whether each earlier action of this sub-task was sure to do its part."""
    view: tuple[float, float, float] | None
    """The origin's pixel, and the pixels to a unit."""
    read_back: ReadBack | None = None
    reward: float = 0.0

    @property
    def seen(self) -> Observation:
        shown = self.question, self.picture, self.screenshot
        return Observation(*shown, self.subtask, self.done, self.earlier)

    @property
    def reference(self) -> Move | None:
        """The geometric executor's choice, which it reads from the app."""
        if not self.admissible:
            return None
        first = self.admissible[0]
        return Move(kind=first.kind, at=first.at and pixel(complex(*first.at)), text=first.text)

    def earns(self, move: Move | None, reward: Reward) -> float:
        """For a move that is not made. Its predicates hold if all its sub-task is sure to."""
        return reward.of(move, self.admissible, self.on_course and lands(move, self.admissible))

    @classmethod
    def of(cls, row: dict[str, Any]) -> "Turn":
        pictures = {name: row[name] and row[name]["bytes"] for name in PICTURES}
        return cls.model_validate(row | pictures | {"subtask": json.loads(row["subtask"])})

    def row(self) -> dict[str, Any]:
        row = self.model_dump()
        pictures = {name: row[name] and {"bytes": row[name], "path": None} for name in PICTURES}
        return row | pictures | {"subtask": str(self.subtask)}


_TEXT, _NUMBERS = pa.string(), pa.list_(pa.float64())
_MOVE = {"kind": _TEXT, "at": _NUMBERS, "text": _TEXT}
_ADMISSIBLE = _MOVE | {"box": _NUMBERS, "to": _NUMBERS, "reach": pa.float64()}
_READ_BACK = {"tool": pa.int32(), "made": pa.list_(_TEXT), "holds": pa.bool_(), "detail": _TEXT}
_FEATURES = {"info": {"features": {name: {"_type": "Image"} for name in PICTURES}}}
SCHEMA = pa.schema(
    {
        "version": pa.int32(),
        **dict.fromkeys(("problem", "split", "question"), _TEXT),
        **dict.fromkeys(PICTURES, pa.struct({"bytes": pa.binary(), "path": _TEXT})),
        "subtask": _TEXT,
        **dict.fromkeys(("done", "earlier"), pa.list_(pa.struct(_MOVE))),
        "action": pa.struct(_MOVE),
        "admissible": pa.list_(pa.struct(_ADMISSIBLE)),
        "on_course": pa.bool_(),
        "view": _NUMBERS,
        "read_back": pa.struct(_READ_BACK),
        "reward": pa.float64(),
    },
    metadata={"huggingface": json.dumps(_FEATURES)},  # `datasets` then decodes the pictures
)


def write_turns(turns: Sequence[Turn], path: Path) -> None:
    with drafting(path) as draft:
        pq.write_table(pa.Table.from_pylist([turn.row() for turn in turns], SCHEMA), draft)


def read_turns(path: Path) -> list[Turn]:
    """Raises a Refusal."""
    try:
        return [*map(Turn.of, pq.read_table(path).to_pylist())]
    except (OSError, ValueError, KeyError, TypeError) as error:
        why = " ".join(str(error).split("\n")[:3])
        raise Refusal("bad_input", f"{path} is damaged, or not ours: {why}") from error


def files_in(folders: Sequence[Path]) -> list[Path]:
    """Of folders that `collect` made. Raises a Refusal."""
    found: list[Path] = []
    for folder in folders:
        if not (files := sorted(folder.glob(f"runs/*/{STEPS}"))):
            raise Refusal("bad_input", f"{folder} holds no steps. `pager-live collect` makes them.")
        found += files
    return found
