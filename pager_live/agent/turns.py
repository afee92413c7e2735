"""Which action of which sub-task is being made, on the first try: what the paper scores."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager


class Turns:
    def __init__(self) -> None:
        self._subtask = -1
        self._action: int | None = None
        self._tried: set[str] = set()

    def trying(self, step: str, scored: bool) -> AbstractContextManager[None]:
        """A step that is rebuilt takes no new turn."""
        is_first = step not in self._tried
        self._tried.add(step)
        return self.taking(scored and is_first)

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
