"""Text: what a user types, the files that a user names, and our own."""

import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from pager_live import limits
from pager_live.errors import Refusal, faults_in

T = TypeVar("T")
Table = TypeVar("Table", bound=BaseModel)


def mended(typed: str) -> str:
    """With a “?” for each byte that a terminal sent in another encoding than UTF-8."""
    return typed.encode(errors="replace").decode()


def check_whole(typed: str) -> None:
    if mended(typed) != typed:
        message = "The request has bytes that are not UTF-8. Set the terminal to UTF-8."
        raise Refusal("bad_input", message, mended(typed))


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


def saved_in(path: Path, validate: Callable[[str], T]) -> T:
    """Of a JSON file that we wrote. Raises a Refusal."""
    try:
        return validate(text_of(path))
    except ValidationError as error:
        raise Refusal("bad_input", f"{path} is damaged: {faults_in(error)}.") from error


def mapping_in(path: Path) -> dict[str, Any]:
    """Empty if there is no such file. Raises a Refusal."""
    return saved_in(path, TypeAdapter(dict[str, Any]).validate_json) if path.exists() else {}


def lines_of(path: Path, is_data_set: bool = False) -> list[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    lines = text_of(path, is_data_set).split("\n")
    return [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
