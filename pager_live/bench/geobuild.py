"""The `geobuild` suite: GeoBuildBench's JSON, planned from its text or from its conditions."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from pager_live.bench.problem import Problem
from pager_live.errors import Refusal
from pager_live.planners.geobuild import Condition, Objects, read_conditions
from pager_live.texts import text_of

Records = list[dict[str, object]]


class _File(BaseModel):
    problems: Records


class _Text(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    cleaned_text: str


class _Conditions(BaseModel):
    cleaned_text: str = ""
    required_objects: Objects
    verification_conditions: list[Condition]


def read_geobuild(path: Path, from_conditions: bool) -> list[Problem]:
    """A record that cannot be read is a problem too: one that is refused."""
    try:
        file = TypeAdapter[_File | Records](_File | Records).validate_json(text_of(path))
    except ValidationError as error:
        raise Refusal("bad_input", f"{path} is no GeoBuildBench file: {_fault(error)}.") from error
    records = file.problems if isinstance(file, _File) else file
    return [
        _problem(str(record.get("id", f"record-{number}")), record, from_conditions)
        for number, record in enumerate(records, 1)
    ]


def _problem(name: str, record: dict[str, object], from_conditions: bool) -> Problem:
    try:
        if not from_conditions:
            return Problem(name, _Text.model_validate(record).cleaned_text)
        given = _Conditions.model_validate(record)
        parts = given.cleaned_text, given.required_objects, given.verification_conditions
        return Problem(name, read_conditions(*parts))
    except ValidationError as error:
        return Problem(name, Refusal("bad_input", f"The record cannot be read: {_fault(error)}."))
    except Refusal as refusal:
        return Problem(name, refusal)


def _fault(error: ValidationError) -> str:
    first = error.errors()[0]
    return ": ".join([*map(str, first["loc"][-1:]), first["msg"]])
