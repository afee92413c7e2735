"""Which action of which sub-task is being made, on the first try: what the paper scores."""

from collections.abc import Iterator
from contextlib import contextmanager


class Turns:
    def __init__(self) -> None:
        self._subtask = -1
        self._action: int | None = None

    @contextmanager
    def taking(self, first: bool = True) -> Iterator[None]:
        self._subtask += first
        self._action = 0 if first else None
        try:
            yield
        finally:
            self._action = None

    def next(self) -> tuple[int, int] | None:
        if self._action is None:
            return None
        self._action += 1
        return self._subtask, self._action - 1
