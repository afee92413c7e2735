"""The `requests` suite: JSON Lines with an id and a text. Nothing else in a row reaches the agent."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from pager_live.bench.runner import Problem
from pager_live.errors import Refusal


class _Row(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str
    text: str
    scene: str | None = None
    image: str | None = None


def read_requests(path: Path) -> list[Problem]:
    """A row that cannot be read is a problem too: one that is refused."""
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeDecodeError) as error:
        raise Refusal("bad_input", f"{path} cannot be read: {error}.") from error
    problems = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            row = _Row.model_validate_json(line)
        except ValidationError as error:
            first = error.errors()[0]
            message = f"Line {number} needs an id and a text: {' '.join(map(str, first['loc']))} {first['msg']}."
            problems.append(Problem(f"line-{number}", Refusal("bad_input", message)))
            continue
        unread = Refusal("bad_input", "Requests with a scene or an image are not supported.")
        problems.append(Problem(row.id, unread if row.scene or row.image else row.text))
    return problems
