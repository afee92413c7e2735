"""The `requests` and `pictures` suites, in JSON Lines. No other field reaches the agent."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from pager_live.bench.problem import Problem
from pager_live.errors import Refusal, faults_in
from pager_live.texts import lines_of


class _Named(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str


class _Picture(_Named):
    image: str

    def problem(self, folder: Path) -> Problem:
        return Problem(self.id, "", image=_file(self.image, folder))


class _Request(_Named):
    text: str
    scene: str | None = None
    image: str | None = None

    def problem(self, folder: Path) -> Problem:
        scene, image = (_file(name, folder) if name else None for name in (self.scene, self.image))
        return Problem(self.id, self.text, scene, image)


def _file(name: str, folder: Path) -> Path:
    """The name may have been written on Windows."""
    return folder / name.replace("\\", "/")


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
    message = f"Line {number} needs an id and {needed} ({faults_in(error)})."
    if not error.errors()[0]["loc"]:
        why = faults_in(error).replace("line 1 ", "")
        message = f"Line {number} is no JSON object ({why}). Write one object to a line."
    refusal = Refusal("bad_input", message)
    try:
        return Problem(_Named.model_validate_json(line).id, refusal)
    except ValidationError:
        return Problem(f"line-{number}", refusal)
