"""The ways in which a run ends without a verified figure."""

import os
from typing import TYPE_CHECKING, ClassVar, Literal

if TYPE_CHECKING:
    from pydantic import ValidationError

Status = Literal["verified", "failed", "refused", "error"]
EXIT_CODES: dict[Status, int] = {"verified": 0, "failed": 1, "refused": 2, "error": 3}
CTRL_C = 130
"""The exit code by which a shell knows to stop its script too."""


class Stop(Exception):
    """`message` says what happened and what to do; `words` are the request's words at fault."""

    status: ClassVar[Status]

    def __init__(self, code: str, message: str, words: str = "") -> None:
        super().__init__(message)
        self.code, self.message, self.words = code, message, words

    def __reduce__(self) -> tuple[type["Stop"], tuple[str, str, str]]:
        return type(self), (self.code, self.message, self.words)


class Failure(Stop):
    """The figure was tried, and could not be built or verified."""

    status = "failed"


class Refusal(Stop):
    """The request is not understood, impossible, or bad input."""

    status = "refused"


class Fault(Stop):
    """The browser, a model server, a download or the disk failed."""

    status = "error"


class Halted(Stop):
    """It was cancelled or ran out of time. No Failure, since the agent would try another way."""

    status = "failed"


INTERRUPTED = Halted("interrupted", "It was interrupted.")


class Terminated(KeyboardInterrupt):
    """SIGTERM. It is met as Ctrl+C is, except that a prompt does not go on after it."""


def faults_in(error: "ValidationError") -> str:
    """The first few, each after the place where it is."""
    places = (".".join(map(str, fault["loc"])) for fault in error.errors())
    says = (fault["msg"].removeprefix("Value error, ") for fault in error.errors()[:3])
    return "; ".join(": ".join(filter(None, pair)) for pair in zip(places, says, strict=False))


def bug(error: Exception) -> Fault:
    """What the user is told of an exception that nothing expected."""
    if os.environ.get("PAGER_LIVE_DEBUG"):
        raise error
    message = f"This is a bug in pager-live: {error!r}. Set PAGER_LIVE_DEBUG=1 to see where."
    return Fault("internal", message)
