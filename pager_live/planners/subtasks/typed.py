"""What a sub-task may type into the input bar: a point or an equation, with or without a name."""

import re
from typing import NamedTuple

from pager_live.geometry.formula import call, names_in, parse
from pager_live.planners.builtin.text.notation import coordinates_at, school_term

_SIGNS = str.maketrans({"²": "^2", "³": "^3", "−": "-", "π": "pi", "·": "*", "×": "*"})
_NAMED = re.compile(r"([A-Za-z](?:_?\d+)?'*) ?(?::|\(x\) ?=|(?<![xy])(?<![xy] )=|(?=\([^()]*,)) ?")


class Typed(NamedTuple):
    name: str
    op: str
    inputs: list[str]


def read_typed(text: str) -> Typed:
    """Raises ValueError for anything else, such as a command."""
    text = " ".join(text.translate(_SIGNS).replace("**", "^").split())
    text = re.sub(r"^(\w_)\{(\d+)\}", r"\1\2", text)
    named = _NAMED.match(text)
    name, rest = (named[1], text[named.end() :]) if named else ("", text)
    if (found := coordinates_at(rest, 0)) and found[1] == len(rest) and not name.islower():
        return Typed(name, "point_at", [str(term) for term in found[0]])
    try:
        equation = call("=", *map(school_term, rest.split("=") if "=" in rest else ("y", rest)))
        letters = names_in(parse(str(equation)))
        is_graph = "=" in rest or text.startswith(f"{name}(x)")  # `a=3` is a number
        letters -= set() if is_graph else {"y"}
    except (ValueError, TypeError):
        letters = frozenset()
    if not letters or not letters <= {"x", "y"} or re.search(r"[A-Z,]|log", rest):
        raise ValueError("only a point's coordinates or an equation in x and y can be typed")
    return Typed(name, "equation", [str(equation)])
