"""What an action earns: for its kind, for its distance, and for a figure that truly holds."""

import math
from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat

from pager_live.executors.aiming import box_gap
from pager_live.geometry.shapes import Box, Straight, gap
from pager_live.screen.moves import PRECISION, Move

FALLOFF = 2.0
"""At this many pixels, 63% of the distance term is gone. From PRECISION on, all of it is."""
Weight = Annotated[FiniteFloat, Field(ge=0)]


class Admissible(Move):
    """A right action. On a curve it is a stretch, from `at` to `to`."""

    to: tuple[FiniteFloat, FiniteFloat] | None = None
    reach: FiniteFloat = 0.0
    """Pixels by which it can be missed with the same effect. Negative if none is sure to do."""

    def error(self, move: Move) -> float:
        """In pixels. That of another kind of action, or of another text, is infinite."""
        if move.kind != self.kind or self.kind == "type" or not (move.at and self.at):
            return 0.0 if (move.kind, move.text) == (self.kind, self.text) else math.inf
        at, own = complex(*move.at), complex(*self.at)
        if self.box:
            return box_gap(at, Box(complex(*self.box[:2]), complex(*self.box[2:])))
        return gap(at, Straight(own, complex(*self.to), "segment") if self.to else own)


class Reward(BaseModel):
    """The weights of the three terms. The paper gives none."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: Weight = 0.2
    distance: Weight = 0.5
    geometric: Weight = 0.3

    def of(self, move: Move | None, admissible: Sequence[Admissible], holds: bool) -> float:
        """`holds` is whether the sub-task's predicates do."""
        errors = [each.error(move) for each in admissible if move and move.kind == each.kind]
        error = min(errors, default=math.inf)
        closeness = math.exp(-error / FALLOFF) if error < PRECISION else 0.0
        return self.kind * bool(errors) + self.distance * closeness + self.geometric * holds


def lands(move: Move | None, admissible: Sequence[Admissible]) -> bool:
    """Whether it is sure to do what a right action does. This judges a move that is never made."""
    return move is not None and any(each.error(move) <= each.reach for each in admissible)
