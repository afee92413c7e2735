"""Text files that a user names."""

import tomllib
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from pager_live.errors import Refusal, faults_in

Table = TypeVar("Table", bound=BaseModel)


def text_of(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise Refusal("bad_input", f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        message = f"{path} cannot be read as text ({error.reason}). Save it as plain UTF-8."
        raise Refusal("bad_input", message) from error


def table_in(path: Path, kind: type[Table]) -> Table:
    """Of a TOML file. Raises a Refusal."""
    try:
        return kind.model_validate(tomllib.loads(text_of(path)))
    except ValueError as error:
        why = faults_in(error) if isinstance(error, ValidationError) else error
        raise Refusal("bad_input", f"{path} is no {kind.__name__.lower()}: {why}.") from error


def lines_of(path: Path) -> list[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    lines = text_of(path).split("\n")
    return [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
