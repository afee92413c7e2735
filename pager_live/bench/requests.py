"""The `requests` and `pictures` suites, in JSON Lines. No other field reaches the agent."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from pager_live.bench.problem import Problem
from pager_live.errors import Refusal
from pager_live.texts import lines_of


class _Named(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str


class _Picture(_Named):
    image: str

    def problem(self, folder: Path) -> Problem:
        return Problem(self.id, "", image=folder / self.image)


class _Request(_Named):
    text: str
    scene: str | None = None
    image: str | None = None

    def problem(self, folder: Path) -> Problem:
        scene, image = (folder / name if name else None for name in (self.scene, self.image))
        return Problem(self.id, self.text, scene, image)


def read_requests(path: Path) -> list[Problem]:
    return _read(path, _Request, "a text")


def read_pictures(path: Path) -> list[Problem]:
    return _read(path, _Picture, "an image")


def _read(path: Path, row: type[_Request | _Picture], needed: str) -> list[Problem]:
    """A row that cannot be read is a problem too: one that is refused."""
    problems = []
    for number, line in lines_of(path):
        try:
            problems.append(row.model_validate_json(line).problem(path.parent))
        except ValidationError as error:
            problems.append(_unreadable(line, number, needed, error))
    return problems


def _unreadable(line: str, number: int, needed: str, error: ValidationError) -> Problem:
    """It keeps its id if it has one, so that a scorer finds its row."""
    first = error.errors()[0]
    fault = ": ".join([*map(str, first["loc"]), first["msg"]])
    refusal = Refusal("bad_input", f"Line {number} needs an id and {needed} ({fault}).")
    try:
        return Problem(_Named.model_validate_json(line).id, refusal)
    except ValidationError:
        return Problem(f"line-{number}", refusal)
