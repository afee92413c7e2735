"""The `geobuild` suite: GeoBuildBench's JSON, planned from its text or from its conditions."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from pager_live.bench.problem import Problem
from pager_live.errors import Refusal, faults_in
from pager_live.planners.geobuild import Condition, Objects, read_conditions
from pager_live.texts import text_of


class _File(BaseModel):
    problems: list[dict[str, object]]

    @model_validator(mode="before")
    @classmethod
    def _from_bare_list(cls, whole: object) -> object:
        return {"problems": whole} if isinstance(whole, list) else whole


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
        records = _File.model_validate_json(text_of(path)).problems
    except ValidationError as error:
        message = f"{path} is no GeoBuildBench file: {faults_in(error)}."
        raise Refusal("bad_input", message) from error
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
        message = f"The record cannot be read: {faults_in(error)}."
        return Problem(name, Refusal("bad_input", message))
    except Refusal as refusal:
        return Problem(name, refusal)
