"""The choices that one run can be given."""

from dataclasses import dataclass
from typing import Literal

PLANNERS = ("auto", "builtin", "model", "paper")
EXECUTORS = ("geometric", "pixel", "vlm")


@dataclass(frozen=True)
class Options:
    tools: Literal["all", "compass"] = "all"
    prove: bool = False
    noise: float = 0.0
    """The deviation, in pixels on each axis, of an error that is added to every canvas click."""
    disturb: float = 0.0
    """The chance that something is changed before a step."""
    open_loop: bool = False
    planner: str = "auto"
    """One of PLANNERS, or an import path. `auto` is the model if a server is set and answers."""
    record: bool = False
    pace: float = 1.0
    """How fast a video goes. 1 suits a classroom."""
    gif: bool = False
    """Whether a video also comes as a GIF."""
    executor: str = "geometric"
    """One of EXECUTORS, or the import path of a policy."""
    scored: bool = False
    """Whether actions are compared with a reference's, so that none may be skipped."""
