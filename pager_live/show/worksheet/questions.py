"""One question of a worksheet, for the pupils and for the key."""

import re
from dataclasses import dataclass, replace

from markupsafe import Markup

from pager_live.geometry.formula import constant
from pager_live.geometry.shapes import Box
from pager_live.plan.model import Plan, Step
from pager_live.plan.telling import Telling
from pager_live.planners.builtin.handout import Task, task_of
from pager_live.runs.result import Result
from pager_live.show.exports import UNITS
from pager_live.show.paper.model import CM
from pager_live.show.paper.svg import svg
from pager_live.show.saved import SavedRun
from pager_live.show.worksheet.givens import starting_figure, with_helpers, without_readouts
from pager_live.show.worksheet.typesetting import typeset

BESIDE = complex(8.6, 6.2) * CM
"""The room of a figure that has lines for writing beside it."""
TO_DRAW_IN = complex(14, 9.5) * CM
PAGE = complex(17.4, 20) * CM
"""What both A4 and Letter have room for, under a question's text."""
SPARE = 1j * CM
"""Above and below a construction, for the arcs of the compasses."""
SIZES = {"dist", "radius", "area", "perimeter", "height", "spacing", "abscissa", "ordinate"}


@dataclass(frozen=True)
class Question:
    text: str
    result: Result
    given: Markup
    solved: Markup
    is_wide: bool
    is_task: bool
    """Whether the pupils are to construct the figure."""
    is_blank: bool
    steps: list[str]
    notes: list[str]
    scale: str
    """What is printed under the figure."""
    is_true: bool
    shrunk: bool
    """Whether it is too large for the true scale that it should have."""


def question_of(run: SavedRun, scale: float | None, coloured: bool) -> Question:
    """A construction with lengths in cm, mm or inches is at true scale unasked."""
    figure, task, labels = run.figure, _task(run), run.result.labels
    scale = (scale or (UNITS.get(task.unit) if task else None)) if _has_size(run.plan) else None
    shrunk = scale is not None and scale > figure.scale_within(PAGE)
    true = None if shrunk else scale
    paper = figure.paper(true or figure.scale_within(TO_DRAW_IN if task else BESIDE))
    steps = _steps(run, task) if task else []
    helpers = {labels[step.name] for step in steps if step.style.hidden or step.style.faint}
    solved = with_helpers(figure, helpers).drawn(paper, coloured)
    if task:
        start = starting_figure(figure, task, labels)
        given = start.drawn(paper, coloured)
        room = solved.box.low - SPARE, solved.box.high + SPARE
        given = replace(given, box=Box.around([given.box.low, given.box.high, *room]))
    else:
        given = without_readouts(figure).drawn(paper, coloured)
    return Question(
        text=typeset(run.result.request),
        result=run.result,
        given=svg(given),
        solved=svg(solved),
        is_wide=solved.box.size.real > 11 * CM,
        is_task=task is not None,
        is_blank=not given.ink,
        steps=[*map(Telling(run.plan, labels).instruction, steps)],
        notes=run.plan.readings,
        scale=_scale_in_words(true, task, _has_size(run.plan)),
        is_true=true is not None,
        shrunk=shrunk,
    )


def _task(run: SavedRun) -> Task | None:
    """A request that a model has planned is a problem if it asks something."""
    if "model" not in run.result.read_by:
        return task_of(run.result.request, run.plan)
    unit = re.search(r"\d ?(cm|mm)\b", run.result.request)
    return None if run.plan.questions or run.plan.claims else Task(set(), unit[1] if unit else "")


def _steps(run: SavedRun, task: Task) -> list[Step]:
    """From what is given, and without those that put no new ink on the paper."""
    labels, items = run.result.labels, run.ggb.scene.items
    return [
        step
        for step in run.plan.steps
        if step.name not in task.given and step.op != "angle_mark"
        if not (step.op == "segment" and items[labels[step.name]].command == "Polygon")
    ]


def _has_size(plan: Plan) -> bool:
    """Whether any length is given, so that a scale means something."""
    facts = [fact.term for fact in plan.conditions + plan.goals if fact.predicate == "equal"]
    return any(step.op in ("point_at", "equation") for step in plan.steps) or any(
        any(map(constant, fact.parts)) and any(part.head in SIZES for part in fact.walk())
        for fact in facts
    )


def _scale_in_words(scale: float | None, task: Task | None, has_size: bool) -> str:
    if scale is None:
        return "Not at true size" * has_size
    if task and UNITS.get(task.unit) == scale:
        return "True size"
    return f"Scale: 1 unit is {scale / CM:.4g} cm"
