"""The paper's three kinds of action: what a policy chooses, and what is scored."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, FiniteFloat, model_validator

from pager_live.screen.actions import Action, Click, Paint, Type

Kind = Literal["click", "paint", "type"]
PRECISION = 5.0
"""Pixels by which a paint may be off, and still be right."""


class Move(BaseModel):
    """A click on a control, a paint on the canvas, or a text that is typed and entered."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    kind: Kind
    at: tuple[FiniteFloat, FiniteFloat] | None = None
    """In pixels of the 1280×720 screen."""
    text: str | None = None
    box: tuple[FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat] | None = None
    """The left, top, right and bottom of a reference click's target."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.text if self.kind == "type" else self.at) is None:
            raise ValueError(
                f"a {self.kind} needs its {'text' if self.kind == 'type' else 'place'}"
            )
        return self

    @classmethod
    def of(cls, action: Action) -> Self | None:
        """None for a key, a drag or a scroll, which the paper does not have."""
        if isinstance(action, Type):
            return cls(kind="type", text=action.text)
        if isinstance(action, Click):
            return cls(kind="click", at=action.at, box=action.box)
        return cls(kind="paint", at=action.at) if isinstance(action, Paint) else None

    def __str__(self) -> str:
        if self.kind == "type" or self.at is None:
            return f"type “{self.text}”"
        return f"{self.kind} ({self.at[0]:.0f}, {self.at[1]:.0f})"
