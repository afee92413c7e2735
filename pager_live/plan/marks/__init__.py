"""The textbook marks of a figure: what its plan gives, and nothing that follows from that."""

from dataclasses import replace

from pager_live.geometry.shapes import Undefined
from pager_live.plan import terms
from pager_live.plan.marks.corners import Corners
from pager_live.plan.marks.drawing import Drawing
from pager_live.plan.marks.givens import givens
from pager_live.plan.marks.model import Corner, Marks
from pager_live.plan.marks.sides import sides
from pager_live.plan.model import Plan, Step, is_anonymous


def marks_of(plan: Plan, figure: terms.Figure) -> Marks:
    """For a laid-out plan. Claims and questions add no mark; they only keep numbers off."""
    drawing = Drawing(plan, figure)
    steps = [s for s in plan.steps if s.op == "angle_mark" and not s.style.hidden]
    steps = [step for step in steps if step.name not in plan.existing]
    facts = [fact for fact in givens(plan) if terms.parents(fact) <= figure.keys()]
    facts = [fact for fact in facts if terms.holds(fact, figure, drawing.size)]
    asks = bool(plan.claims or plan.questions)
    try:
        corners = Corners(facts, drawing)
        for step in plan.steps:
            if step.op == "angle_mark" and step.style.hidden:
                corners.omit(step.inputs)
        marks = _with_steps(corners, steps, asks)
        return replace(marks, sides=tuple(sides(plan, facts, drawing)))
    except Undefined:  # points that coincide
        names = tuple(step.name for step in steps)
        return Marks(withheld=names) if asks else Marks(measured=names)


def _with_steps(corners: Corners, steps: list[Step], asks: bool) -> Marks:
    """An angle that the plan marks shows its size only where that is given, or is no secret."""
    found, measured, withheld = dict(corners.found), [], []
    for step in sorted(steps, key=lambda step: is_anonymous(step.name)):
        points, named = corners.known_as(step.inputs), not is_anonymous(step.name)
        if points in corners.sized:
            found.setdefault(points, corners.sized[points])
        if points in found and found[points].step is None:
            found[points] = replace(found[points], step=step.name)
        elif points not in found and not asks and points not in corners.related:
            measured.append(step.name)
        elif points is None or points in found or corners.is_right(points) or (asks and not named):
            is_asked = step.style.shaded or step.style.is_broken or (asks and step.style.colour)
            withheld += [step.name] * (not is_asked)
        else:
            found[points] = Corner(points, text=step.name * named, step=step.name)
    return Marks(
        corners=tuple(corners.spread(found.values())),
        crossings=tuple(corners.crossings),
        measured=tuple(measured),
        withheld=tuple(withheld),
    )
