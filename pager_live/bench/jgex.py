"""The `jgex` suite: a line with a name, which is the id, and then a line with its program."""

from pathlib import Path

from pager_live.api.planning import Jgex
from pager_live.bench.problem import Problem
from pager_live.errors import Refusal
from pager_live.texts import lines_of


def read_programs(path: Path) -> list[Problem]:
    """A name with no program, or a program with no name, does not shift the pairs after it."""
    problems: list[Problem] = []
    name = None
    for number, line in lines_of(path):
        if "=" in line:
            problems.append(Problem(name or f"line-{number}", Jgex(line)))
        elif name:
            problems.append(_unwritten(name))
        name = None if "=" in line else line
    return [*problems, _unwritten(name)] if name else problems


def _unwritten(name: str) -> Problem:
    return Problem(name, Refusal("bad_input", f"No program follows the name “{name}”."))
