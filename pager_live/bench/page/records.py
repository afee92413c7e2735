"""Rows, whether of problems or of steps, gathered into one record for each problem."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from pager_live.bench.page.files import Line
from pager_live.bench.page.layout import Names, found_in, nested, subtask
from pager_live.bench.page.pictures import picture_file
from pager_live.bench.page.steps import demonstrations, fitted_view, in_order, stated_view
from pager_live.bench.scoring.saved import Demonstration
from pager_live.errors import Refusal, faults_in
from pager_live.plan.subtasks import SubTask
from pager_live.screen.view import View


@dataclass
class Record:
    id: str
    found: str
    """The names of its fields."""
    fault: str = ""
    question: str = ""
    image: Path | None = None
    tasks: list[SubTask] = field(default_factory=list)
    difficulty: str | None = None
    skills: list[str] = field(default_factory=list)
    demonstrations: list[Demonstration] = field(default_factory=list)
    screenshots: list[Path] = field(default_factory=list)
    """One for each action, or none."""
    view: View | None = None


def records_of(lines: Iterable[Line], names: Names, split: str | None) -> Iterator[Record]:
    """Rows that name another split are left out."""
    problems: dict[object, list[Line]] = {}
    unseen, found = dict(names.mapped), ""
    for number, line in enumerate(lines):
        line = replace(line, fields=names.respelt(line.fields))
        row = line.fields if isinstance(line.fields, Mapping) else {}
        found = found or (found_in(row) if row else "")
        unseen = {k: v for k, v in unseen.items() if v.partition(".")[0] not in str(row)}
        if split and str(names.get(row, "split") or split).strip().lower() != split:
            continue
        if (key := names.get(row, "id")) is None:
            key = names.get(row, "question"), names.get(row, "image")
        problems.setdefault(str(key) if names.has(row, "action") else number, []).append(line)
    if unseen:
        message = f"No row has the field “{min(unseen.values())}”. The fields found are: {found}."
        raise Refusal("bad_input", message)
    for number, group in enumerate(problems.values(), 1):
        yield _record(group, names, f"record-{number}")


def _record(group: list[Line], names: Names, unnamed: str) -> Record:
    first = group[0]
    if not isinstance(first.fields, Mapping):
        return Record(unnamed, "none", f"{first.where} is no JSON object")

    def get(name: str) -> Any:
        values = (names.get(line.fields, name) for line in group)
        return next((value for value in values if value is not None), None)

    record = Record(unnamed if get("id") is None else str(get("id")), found_in(first.fields))
    record.question = str(get("question") or "")
    record.difficulty = None if get("difficulty") is None else str(get("difficulty")).strip()
    skills = get("skills") or []
    if not isinstance(skills, list):  # NumPy prints a list with no commas
        listed = nested(re.sub(r"'\s+'", "', '", str(skills)))
        skills = listed if isinstance(listed, list | tuple) else str(skills).split(",")
    record.skills = [*dict.fromkeys(str(skill).strip() for skill in skills)]
    part = "image"
    try:
        record.image = picture_file(nested(get("image")), first.folders)
        part = "tasks"
        record.tasks = [*map(subtask, _listed(get("tasks")))]
        part = "steps"
        rows = [line.fields for line in group] if get("action") else _listed(get("steps"))
        rows = in_order(rows, names)
        record.demonstrations = demonstrations(rows, record.tasks, names)
        record.tasks = record.tasks or [shown.subtask for shown in record.demonstrations]
        shots = [picture_file(nested(names.get(r, "screenshot")), first.folders) for r in rows]
        record.screenshots = [shot for shot in shots if shot and all(shots)]
        part = "view"
        record.view = stated_view(nested(get("view"))) or fitted_view(record.demonstrations)
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        why = faults_in(error) if isinstance(error, ValidationError) else error
        record.fault = f"the {part} in {first.where} cannot be read ({why})"
    return record


def _listed(value: Any) -> list[Any]:
    if not isinstance(value := nested(value) or [], list | tuple):
        raise ValueError("that is no list")
    return [*value]
