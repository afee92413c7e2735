"""All that is assumed of PAGE Bench's layout. It is the paper's, and unchecked against files."""

import ast
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pager_live.errors import Refusal
from pager_live.plan.subtasks import SubTask
from pager_live.screen.moves import Move
from pager_live.screen.view import WINDOW

Fields = Mapping[str, Any]
NAMES = {
    "id": ("problem_id", "id"),
    "question": ("question",),
    "image": ("image",),
    "tasks": ("tasks",),
    "difficulty": ("drawing_difficulty",),
    "skills": ("skills",),
    "split": ("split",),
    "view": ("view",),
    # A problem's row may list its steps. Otherwise a row that has an action is one step.
    "steps": ("steps", "actions"),
    "step": ("step", "step_index", "step_id"),
    "subtask": ("subtask", "current_task", "task_index"),
    "screenshot": ("screenshot",),
    "action": ("action", "next_action"),
    # These stand in the action, in its parameters, or beside it.
    "kind": ("action_type", "type"),
    "parameters": ("parameters", "params"),
    "at": ("position", "point"),
    "text": ("text",),
    "box": ("bbox", "bounding_box", "box"),
}
"""Each field, and the names under which it is looked for."""
_KNOWN = {name for names in NAMES.values() for name in names}


@dataclass(frozen=True)
class Names:
    mapped: Mapping[str, str] = field(default_factory=dict)
    """The user's own names. A dot leads into a nested field."""

    @classmethod
    def given(cls, pairs: list[str]) -> "Names":
        parts = [pair.partition("=") for pair in pairs]
        mapped = {ours.strip(): theirs.strip() for ours, _, theirs in parts}
        if not (mapped.keys() <= NAMES.keys() and all(mapped.values())):
            message = f"--field takes OURS=THEIRS, where OURS is one of {', '.join(NAMES)}."
            raise Refusal("bad_input", message)
        return cls(mapped)

    def respelt(self, row: Any) -> Any:
        """With `drawing_difficulty` for a heading such as `Drawing Difficulty`."""
        if not isinstance(row, Mapping):
            return row
        mapped = {part for theirs in self.mapped.values() for part in theirs.split(".")}
        plain = {key: "_".join(str(key).lower().split()) for key in row.keys() - mapped}
        meant = _KNOWN - row.keys()
        return {plain[k] if plain.get(k) in meant else k: value for k, value in row.items()}

    def get(self, row: Fields, name: str) -> Any:
        """None if it is missing, or is an empty cell."""
        for theirs in (self.mapped[name],) if name in self.mapped else NAMES[name]:
            value: Any = row
            for part in [theirs] if theirs in row else theirs.split("."):
                value = parent.get(part) if isinstance(parent := nested(value), Mapping) else None
            if value not in (None, "") and value == value:  # pandas writes NaN for nothing
                return value
        return None

    def has(self, row: Fields, name: str) -> bool:
        """Even if it is empty."""
        names = (self.mapped[name],) if name in self.mapped else NAMES[name]
        return any(theirs in row or theirs.partition(".")[0] in row for theirs in names)

    def move(self, step: Fields) -> Move:
        """Raises ValueError or TypeError."""
        action = nested(self.get(step, "action"))
        own = dict(action) if isinstance(action, Mapping) else {}
        said = {**step, **own}
        said |= {
            k: v for k, v in (nested(self.get(said, "parameters")) or {}).items() if v is not None
        }
        named = self.get(said, "kind") or self.get(own, "action") if own else action
        kind: Any = str(named).strip().lower()
        if kind == "type":
            return Move(kind=kind, text=self.get(said, "text"))
        has_xy = said.get("x") not in (None, "")
        at = _pixels((said["x"], said.get("y")) if has_xy else nested(self.get(said, "at")))
        if kind != "click":
            return Move(kind=kind, at=at)
        if not (box := _pixels(nested(self.get(said, "box")))):
            raise ValueError("a click needs its target's box")
        left, top, right, bottom = box
        if left > right or top > bottom:
            raise ValueError("a box must be left, top, right, bottom")
        return Move(kind=kind, at=at or ((left + right) / 2, (top + bottom) / 2), box=box)


def nested(value: Any) -> Any:
    """A list or a mapping may come as text: JSON, or Python's own spelling with single quotes."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{", "(")):
        for read in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
                return read(value.strip())
    return value


def subtask(value: Any) -> SubTask:
    """Raises ValueError."""
    if isinstance(value := nested(value), Mapping):
        value = {**value, "args": nested(value.get("args"))}
    return SubTask.model_validate(value)


def _pixels(numbers: Any) -> Any:
    """Positions are fractions of the screen. Any number above 1 shows that they are pixels."""
    if isinstance(numbers, Mapping):
        numbers = numbers.get("x"), numbers.get("y")
    values = [float(number) for number in numbers or ()]
    if values and max(values) <= 1:
        values = [round(value * WINDOW[k % 2], 2) for k, value in enumerate(values)]
    return tuple(values) or None


def found_in(row: Fields) -> str:
    return ", ".join(map(str, row)) or "none"
