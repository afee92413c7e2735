"""Text files that a user names."""

import tomllib
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from pager_live import limits
from pager_live.errors import Refusal, faults_in

Table = TypeVar("Table", bound=BaseModel)


def text_of(path: Path, is_data_set: bool = False) -> str:
    """A data set may hold its pictures, and has no limit."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(None if is_data_set else limits.TEXT_BYTES)
            if file.read(1):
                raise limits.exceeded(str(path), limits.megabytes(limits.TEXT_BYTES))
            return text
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


def lines_of(path: Path, is_data_set: bool = False) -> list[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    lines = text_of(path, is_data_set).split("\n")
    return [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
