"""Records as problems: what the agent is given in each mode, and what only the scorer is."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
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
    else:
        lack = "" if record.tasks else f"--{mode} needs its tasks"
    return record.fault or lack


def _refusal(record: Record, mode: Mode) -> Refusal:
    message = f"The record cannot be used: {_lack(record, mode)}. The fields found are: "
    return Refusal("bad_input", f"{message}{record.found}. Map others with --field OURS=THEIRS.")


def _problem(record: Record, mode: Mode) -> Problem:
    given = SubTasks((*record.tasks,), record.view, record.question)
    problem = Problem(record.id, given, difficulty=record.difficulty, skills=(*record.skills,))
    if _lack(record, mode):
        return replace(problem, request=_refusal(record, mode))
    reference = Reference(question=record.question)
    if mode == "teacher-forced":
        reference.demonstrations = record.demonstrations if record.screenshots else []
        exam = Exam(reference, forced=True, screenshots=(*record.screenshots,), view=record.view)
        return replace(problem, image=record.image, exam=exam)
    # Paints are compared in the record's view. Where that is unknown, they cannot be.
    reference.demonstrations = record.demonstrations if record.view else []
    with suppress(Refusal):
        reference.drawing = Drawing.planned(read_subtasks(given))
    request = record.question if mode == "end-to-end" else given
    exam = Exam(reference, view=record.view)
    return replace(problem, request=request, image=record.image, exam=exam)
