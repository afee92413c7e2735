"""How one model is asked for an action, and how its reply is read."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from pager_live.errors import Refusal
from pager_live.executors.policy import Unparsed
from pager_live.models.answers import objects_in, spoken
from pager_live.screen.moves import Kind, Move
from pager_live.screen.view import WINDOW
from pager_live.texts import table_in

Side = Annotated[int, Field(ge=28, le=4096)]
_KIND_KEYS, _PLACE_KEYS = ("action", "type", "kind"), ("at", "position", "coordinate", "point")


class Profile(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    prompt: str | None = None
    """A Jinja template in place of prompts/action.j2."""
    pattern: re.Pattern[str] | None = None
    """A regular expression with the groups action, x, y and text. By default, replies are JSON."""
    words: dict[str, Kind | Literal["done"]] = {}
    """The model's own words for actions."""
    coordinates: Literal["pixels", "unit", "thousand"] = "pixels"
    resize: tuple[Side, Side] = WINDOW
    """The size at which the screenshot is sent. Its pixels are the ones that are meant."""
    picture: bool = True
    """Whether the target picture is sent too."""
    max_tokens: Annotated[int, Field(ge=1)] | None = None

    @field_validator("pattern")
    @classmethod
    def _names_the_action(cls, pattern: re.Pattern[str] | None) -> re.Pattern[str] | None:
        if pattern and "action" not in pattern.groupindex:
            raise ValueError("it needs a group (?P<action>...)")
        return pattern

    @classmethod
    def named(cls, name: str) -> "Profile":
        """One that is built in, or a TOML file. Raises a Refusal."""
        if name in PROFILES:
            return PROFILES[name]
        if not Path(name).is_file():
            message = f"--profile takes a TOML file or one of {', '.join(PROFILES)}, not “{name}”."
            raise Refusal("bad_input", message)
        return table_in(Path(name), cls)

    @property
    def span(self) -> tuple[int, int]:
        """The coordinates of the screen's bottom right corner."""
        return {"pixels": self.resize, "unit": (1, 1), "thousand": (1000, 1000)}[self.coordinates]

    def written(self, move: Move) -> str:
        """An earlier action, as the model would have said it."""
        if move.kind == "type" or move.at is None:
            return json.dumps({"action": "type", "text": move.text}, ensure_ascii=False)
        digits = 4 if self.coordinates == "unit" else None
        x, y = (round(move.at[k] * self.span[k] / WINDOW[k], digits) for k in (0, 1))
        return json.dumps({"action": move.kind, "x": x, "y": y})

    def read(self, reply: str) -> Move | None:
        """The last action in a reply; None for `done`. Raises Unparsed."""
        if self.pattern:
            found = [match.groupdict() for match in self.pattern.finditer(spoken(reply))]
        else:
            found = [*objects_in(reply)]
        for said in reversed(found):
            with suppress(ValueError, TypeError, LookupError, OverflowError):
                return self._move(said)
        raise Unparsed(reply)

    def _move(self, said: dict[str, Any]) -> Move | None:
        word = str(_first(said, _KIND_KEYS))
        kind: Any = self.words.get(word, word.lower())
        if kind == "done":
            return None
        said = said | said.get("parameters", {})
        if kind == "type":
            return Move(kind=kind, text=said["text"])
        x, y = _first(said, _PLACE_KEYS) or (said["x"], said["y"])
        at = float(x) * WINDOW[0] / self.span[0], float(y) * WINDOW[1] / self.span[1]
        return Move(kind=kind, at=at)


def _first(said: dict[str, Any], keys: tuple[str, ...]) -> Any:
    return next((said[key] for key in keys if key in said), None)


PROFILES = {
    "pixels": Profile(),
    "unit": Profile(coordinates="unit"),
    "thousand": Profile(coordinates="thousand"),
    "qwen3-vl": Profile(coordinates="thousand"),
    "qwen2.5-vl": Profile(resize=(1288, 728)),  # it rounds each side to a multiple of 28
}
