"""What a model is asked to write: its JSON schemas, and the way back from its text."""

import json
import re
from typing import Any

from pydantic import BaseModel, ValidationError

from pager_live.errors import Refusal
from pager_live.geometry.predicates import PREDICATES
from pager_live.models.answers import spoken
from pager_live.plan.model import Fact, Name, Question, Step
from pager_live.plan.operation import OPERATIONS

OFFERED = {
    name: op for name, op in OPERATIONS.items() if name not in ("given", "segment_of_length")
}
"""Without those that only a scene or the layout should write."""
_UNSENT = {"title", "description", "default", "pattern", "maxLength", "minimum", "maximum"}
"""Decoders differ in the constraints that they take. A reply is validated in full anyway."""


class Aside(BaseModel):
    words: str
    why: str = ""


class Reply(BaseModel):
    """A Plan's parts that a model may write. Others are ignored."""

    steps: list[Step] = []
    conditions: list[Fact] = []
    goals: list[Fact] = []
    claims: list[Fact] = []
    questions: list[Question] = []
    lettered: list[Name] = []
    readings: list[str] = []
    set_aside: list[Aside] = []
    refusal: str | None = None

    @property
    def declines(self) -> bool:
        """Models fill an optional field with “none”."""
        return bool(self.refusal) and not (self.steps and len(f"{self.refusal}".split()) < 3)


def schema(*parts: str, optional: tuple[str, ...] = ()) -> dict[str, Any]:
    """A reply with just these parts."""
    whole: dict[str, Any] = _plain(Reply.model_json_schema())
    definitions = whole["$defs"]
    definitions["Step"]["properties"]["op"]["enum"] = list(OFFERED)
    definitions["Fact"]["properties"]["predicate"]["enum"] = list(PREDICATES)
    definitions["Step"]["properties"]["at"] = {"type": "array", "items": {"type": "number"}}
    del definitions["Step"]["properties"]["branch"], definitions["Style"]["properties"]["faint"]
    properties = {part: whole["properties"][part] for part in parts + optional}
    return whole | {"properties": properties, "required": [*parts], "additionalProperties": False}


def _plain(node: Any) -> Any:
    if isinstance(node, dict):
        return {key: _plain(value) for key, value in node.items() if key not in _UNSENT}
    return [_plain(item) for item in node] if isinstance(node, list) else node


def read_reply(text: str) -> Reply:
    """The last reply in a text that may have prose, fences or thoughts. Raises a Refusal."""
    text = spoken(text)
    found, broken, end = None, "it has no JSON object with “steps”", 0
    for start in re.finditer(r'\{\s*"', text):
        if start.start() < end:
            continue
        try:
            part, stop = json.JSONDecoder().raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            if re.match(r'[^{}]*"(steps|goals|conditions)"', text[start.start() + 1 :]):
                found, broken = None, f"its JSON is broken: {error}"
        else:
            if part.keys() & Reply.model_fields.keys():
                found, end = part, stop
    if found is None:
        raise Refusal("bad_input", f"The reply cannot be read: {broken}.")
    try:
        return Reply.model_validate_json(
            json.dumps({k: v for k, v in found.items() if v is not None})
        )
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:5])
        raise Refusal("bad_input", f"The reply does not fit. {'; '.join(faults)}.") from error
