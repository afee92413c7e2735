"""Rows, whether of problems or of steps, gathered into one record for each problem."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ValidationError

from pager_live.bench.page.files import Line
from pager_live.bench.page.layout import Fields, Names, found_in, nested, subtask
from pager_live.bench.page.pictures import picture_file
from pager_live.bench.scoring.saved import Demonstration
from pager_live.errors import Refusal, faults_in
from pager_live.plan.subtasks import SubTask
from pager_live.runs.result import PictureFrame
from pager_live.screen.view import CANVAS, View

FITS_WITHIN = 2.5
"""Pixels by which recorded paints may differ from where one view would have them."""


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
        row = line.fields if isinstance(line.fields, Mapping) else {}
        found = found or (found_in(row) if row else "")
        unseen = {k: v for k, v in unseen.items() if v.partition(".")[0] not in str(row)}
        if split and str(names.get(row, "split") or split).lower() != split:
            continue
        key = names.get(row, "id"), names.get(row, "question"), str(names.get(row, "image"))
        is_step = names.get(row, "action") is not None
        problems.setdefault(str(key[0] or key) if is_step else number, []).append(line)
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
    record.difficulty = None if get("difficulty") is None else str(get("difficulty"))
    skills = nested(get("skills")) or []
    skills = skills if isinstance(skills, list | tuple) else str(skills).split(",")
    record.skills = [*dict.fromkeys(str(skill).strip() for skill in skills)]
    part = "image"
    try:
        record.image = picture_file(nested(get("image")), first.folders)
        part = "tasks"
        record.tasks = [*map(subtask, _listed(get("tasks")))]
        part = "steps"
        rows = [line.fields for line in group] if get("action") else _listed(get("steps"))
        _demonstrate(record, rows, names, first)
        part = "view"
        record.view = _view(nested(get("view"))) or _fitted(record.demonstrations)
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        why = faults_in(error) if isinstance(error, ValidationError) else error
        record.fault = f"the {part} in {first.where} cannot be read ({why})"
    return record


def _listed(value: Any) -> list[Any]:
    if not isinstance(value := nested(value) or [], list | tuple):
        raise ValueError("that is no list")
    return [*value]


def _demonstrate(record: Record, steps: list[Fields], names: Names, first: Line) -> None:
    """A step names its sub-task by its place in `tasks`, or holds the sub-task itself."""
    if all(names.get(step, "step") is not None for step in steps):
        places = [float(names.get(step, "step")) for step in steps]
        if len({*places}) == len(places):  # otherwise they count within each sub-task
            steps = [steps[k] for k in np.argsort(places)]
    for step in steps:
        if missing := [name for name in ("subtask", "action") if names.get(step, name) is None]:
            raise ValueError(f"a step has no {missing[0]}, only {found_in(step)}")
    runs = [(k, [*run]) for k, run in groupby(steps, lambda s: nested(names.get(s, "subtask")))]
    if all(isinstance(told, Mapping) for told, _ in runs):
        tasks = [subtask(told) for told, _ in runs]
    elif len(tasks := record.tasks) != len(runs):
        raise ValueError(f"they are of {len(runs)} sub-tasks, and `tasks` has {len(tasks)}")
    for task, (_, run) in zip(tasks, runs, strict=True):
        record.demonstrations.append(Demonstration(subtask=task, moves=[*map(names.move, run)]))
    record.tasks = record.tasks or tasks
    shots = [picture_file(nested(names.get(s, "screenshot")), first.folders) for s in steps]
    record.screenshots = [shot for shot in shots if shot and all(shots)]


def _view(given: Any) -> View | None:
    if given is None:
        return None
    frame = PictureFrame.model_validate(given)
    if not 0 < frame.pixels_per_unit < 1e9:
        raise ValueError("pixels_per_unit must be positive")
    return View(CANVAS, complex(*frame.origin), frame.pixels_per_unit, frame.pixels_per_unit)


def _fitted(shown: list[Demonstration]) -> View | None:
    """The view that takes the sub-tasks' positions to the recorded paints, if one does."""
    pairs: list[tuple[complex, complex]] = []
    for demonstration in shown:
        paints = [complex(*m.at) for m in demonstration.moves if m.kind == "paint" and m.at]
        places = demonstration.subtask.places
        pairs += zip(places, paints, strict=False) if len(paints) >= len(places) else ()
    if len({z for z, _ in pairs}) < 2:
        return None
    places_, pixels = np.array(pairs).T
    mirrored = (places_ - places_.mean()).conjugate()
    scale = float((np.vdot(mirrored, pixels) / np.vdot(mirrored, mirrored)).real)
    view = View(CANVAS, complex(pixels.mean() - scale * places_.mean().conjugate()), scale, scale)
    fits = np.median([abs(view.pixel(z) - at) for z, at in pairs]) <= FITS_WITHIN
    return view if fits and scale > 0 else None
