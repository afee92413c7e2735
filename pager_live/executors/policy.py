"""The seam for executors that see only the screen."""

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from pager_live.plan.subtasks import SubTask
from pager_live.screen.moves import Move


@dataclass(frozen=True)
class Observation:
    """All that the paper's executor is given."""

    question: str
    picture: bytes | None
    """The target, as a PNG."""
    screenshot: bytes
    """A PNG of 1280×720."""
    subtask: SubTask
    """Its positions are in the plane, not on the screen."""
    done: tuple[Move, ...] = ()
    """The actions of this sub-task so far."""
    earlier: tuple[Move, ...] = ()
    """The actions of the sub-tasks before it."""


class Unparsed(Exception):
    """A model's reply is no action. It counts as a wrong one, and is also counted apart."""


class Policy(Protocol):
    """With an attribute `needs_origin` that is true, it always has the origin in view."""

    def act(self, seen: Observation) -> Move | None:
        """The next action, or None to end the sub-task early. It may raise Unparsed."""


@runtime_checkable
class Sampler(Policy, Protocol):
    def sampling(self, temperature: float, seed: int) -> Policy:
        """The same policy, drawing its actions at random where it would take the likeliest."""
