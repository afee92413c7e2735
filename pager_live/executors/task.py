"""What an executor is asked to do, and the seam through which executors are exchanged."""

from dataclasses import dataclass
from typing import Protocol

from pager_live.geogebra.app import State
from pager_live.geometry.shapes import Shape
from pager_live.plan.operation import Tool


@dataclass(frozen=True)
class Task:
    """One use of one tool, anchored to the objects as they are now."""

    op: str
    tool: Tool
    picks: tuple[str, ...]
    """The labels of the objects to pick, in order."""
    typed: str
    expected: Shape


class Executor(Protocol):
    def carry_out(self, task: Task, state: State, attempt: int) -> None:
        """Acts once. It may raise Miss; whether it worked is read back by the caller."""
