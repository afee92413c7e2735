"""Text files that a user names."""

from pathlib import Path

from pager_live.errors import Refusal


def text_of(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise Refusal("bad_input", f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        message = f"{path} cannot be read as text ({error.reason}). Save it as plain UTF-8."
        raise Refusal("bad_input", message) from error


def lines_of(path: Path) -> list[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    lines = text_of(path).split("\n")
    return [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
