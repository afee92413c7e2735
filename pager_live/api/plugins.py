"""Other people's executors and planners. These names are public."""

import pkgutil
import runpy
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from pydantic import TypeAdapter

from pager_live.errors import Fault, Refusal, Stop
from pager_live.executors.policy import Observation, Policy, Unparsed
from pager_live.plan.model import Plan
from pager_live.plan.subtasks import SubTask
from pager_live.screen.moves import Move

__all__ = ["Move", "Observation", "Plan", "Planner", "Policy", "Refusal", "SubTask", "Unparsed"]


class Planner(Protocol):
    def plan(self, question: str, picture: bytes | None) -> Plan | Sequence[SubTask]:
        """`picture` is a PNG. It may raise Refusal(code, message)."""


@cache
def found(path: str, method: str) -> Any:
    """The class or object at `package.module:Name` or `file.py:Name`. Raises a Refusal."""
    where, _, name = path.rpartition(":")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        thing = runpy.run_path(where)[name] if where.endswith(".py") else pkgutil.resolve_name(path)
    except Exception as error:
        raise Refusal("bad_input", f"{path} cannot be imported: {error!r}.") from error
    if not callable(getattr(thing, method, None)):
        raise Refusal("bad_input", f"{path} has no method “{method}”.")
    return thing


@cache
def _made(path: str, method: str) -> Any:
    """Once in a process, since it may load a model."""
    thing = found(path, method)
    return thing() if isinstance(thing, type) else thing


@dataclass(frozen=True)
class PlugIn:
    """Either kind, with its errors told as its own."""

    path: str

    def act(self, seen: Observation) -> Move | None:
        with self._blamed():
            policy = _made(self.path, "act")
            try:
                move = policy.act(seen)
            except Refusal as refusal:  # or a policy could pick the problems that it is scored on
                raise Unparsed(refusal.message) from refusal
            return None if move is None else Move.model_validate(move)

    def plan(self, question: str, picture: bytes | None) -> Plan | list[SubTask]:
        with self._blamed():
            made = _made(self.path, "plan").plan(question, picture)
            return TypeAdapter[Plan | list[SubTask]](Plan | list[SubTask]).validate_python(made)

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except (Stop, Unparsed):
            raise
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{Path(frame.filename).name}, line {frame.lineno}"
            raise Fault("plugin_failed", f"{self.path} failed ({where}): {error!r}") from error
