"""The requests that are about the canvas itself, and not about its figure."""

import re
from typing import Literal

Command = Literal["undo", "clear"]
_LAST = r"(that|it|this|(the |my )?(last|previous)( one| request| change)?)"
_CANVAS = r"(the )?(canvas|figure|drawing|sheet|screen|board)"
_WORDINGS: dict[Command, str] = {
    "undo": rf"(undo|revert|take back)( {_LAST})?|take {_LAST} back|go back",
    "clear": rf"(clear|reset)( {_CANVAS})?|(clear|delete|remove|erase) (all|everything|it all)"
    rf"|start (again|over|afresh)|((start )?a )?new( {_CANVAS})?",
}
_COURTESY = r"(please|now|ok|okay|no|oops|sorry|actually|wait|thanks|can you|could you)"


def command_in(request: str) -> Command | None:
    words = " ".join(re.findall(r"[^\s.,!?:;]+", request.casefold()))
    for command, wording in _WORDINGS.items():
        if re.fullmatch(rf"({_COURTESY} ){{0,3}}({wording})( {_COURTESY}){{0,2}}", words):
            return command
    return None
