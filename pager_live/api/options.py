"""The choices that one run can be given."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Options:
    tools: Literal["all", "compass"] = "all"
    prove: bool = False
    noise: float = 0.0
    """The deviation, in pixels on each axis, of an error that is added to every canvas click."""
    disturb: float = 0.0
    """The chance that something is changed before a step."""
    open_loop: bool = False
    planner: Literal["auto", "builtin", "model"] = "auto"
    """`auto` is the model if a server is set and answers."""
    record: bool = False
    pace: float = 1.0
    """How fast a video goes. 1 suits a classroom."""
    gif: bool = False
    """Whether a video also comes as a GIF."""
