"""Records as problems: what the agent is given in each mode, and what only the scorer is."""

import os
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Literal

from pager_live.bench.page.records import Record
from pager_live.bench.problem import Exam, Problem
from pager_live.bench.scoring.drawing import Drawing
from pager_live.bench.scoring.saved import Reference
from pager_live.errors import Refusal
from pager_live.planners.subtasks import SubTasks, read_subtasks

Mode = Literal["end-to-end", "reference-plan", "teacher-forced"]


def problems_of(records: Iterable[Record], mode: Mode, limit: int | None = None) -> list[Problem]:
    """Raises a Refusal if the records as a whole lack what this mode needs."""
    chosen = [*islice(records, limit)]
    if not chosen:
        raise Refusal("bad_input", "There is no record in this file, or none of this --split.")
    if all(_lack(record, mode) for record in chosen):
        telling = next((record for record in chosen if record.found != "none"), chosen[0])
        raise _refusal(telling, mode)
    return [_problem(record, mode) for record in chosen]


def _lack(record: Record, mode: Mode) -> str:
    if mode == "end-to-end":
        lack = "" if record.question or record.image else "it has no question and no image"
        lack = f"its picture {record.image} is missing" if _is_missing(record.image) else lack
    else:
        lack = "" if record.tasks else f"--{mode} needs its tasks"
    return record.fault or lack


def _refusal(record: Record, mode: Mode) -> Refusal:
    advice = f"The fields found are: {record.found}. Map others with --field OURS=THEIRS."
    if record.found == "none":
        advice = "Write one object to a line, or a list of them in a .json file."
    return Refusal("bad_input", f"The record cannot be used: {_lack(record, mode)}. {advice}")


def _problem(record: Record, mode: Mode) -> Problem:
    given = SubTasks((*record.tasks,), record.view, record.question)
    problem = Problem(record.id, given, difficulty=record.difficulty, skills=(*record.skills,))
    if _lack(record, mode):
        return replace(problem, request=_refusal(record, mode))
    reference = Reference(question=record.question)
    if _is_missing(record.image):
        reference.lacks.append("the picture's file is missing, so none was shown or judged")
    else:
        problem = replace(problem, image=record.image)
    if mode == "teacher-forced":
        if record.screenshots:
            reference.demonstrations = record.demonstrations
        elif record.demonstrations:
            reference.lacks.append("a step has no screenshot, so the reference was played here")
        exam = Exam(reference, record.view, forced=True, screenshots=(*record.screenshots,))
        return replace(problem, exam=exam)
    if record.view:
        reference.demonstrations = record.demonstrations
    elif record.demonstrations:
        reference.lacks.append("no one view fits the paints, so the actions are not scored")
    try:
        reference.drawing = Drawing.planned(read_subtasks(given)) if record.tasks else None
    except Refusal:
        reference.lacks.append("--reference-plan would refuse the tasks, so there is no objective")
    request = record.question if mode == "end-to-end" else given
    return replace(problem, request=request, exam=Exam(reference, record.view))


def _is_missing(picture: Path | None) -> bool:
    return picture is not None and not os.path.isfile(picture)  # noqa: PTH113 (any name will do)
