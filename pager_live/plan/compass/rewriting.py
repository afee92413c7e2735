"""Each step of a plan by its classical construction, checked against the step in every pose."""

from pager_live.errors import Refusal
from pager_live.geometry.formula import Term
from pager_live.geometry.shapes import Circle, Conic, Graph, Straight, Undefined, extent
from pager_live.limits import STEPS
from pager_live.plan import terms
from pager_live.plan.compass import circles, limits, poses
from pager_live.plan.compass.incidence import two_points
from pager_live.plan.compass.inking import inked
from pager_live.plan.compass.rules import Task, construct
from pager_live.plan.compass.sheet import Sheet
from pager_live.plan.layout import Layout
from pager_live.plan.model import Plan, is_anonymous

NUDGES = (4e-3, 4e-4)
"""As shares of the figure's size: about three pixels, and less for a figure that is delicate."""


def with_compass(layout: Layout, seed: int = 0) -> Layout:
    """The same figure by compass and straightedge alone. Raises a Refusal."""
    _refuse_curves(layout)
    if layout.plan.solved:
        raise limits.unknown(f"the place of {', '.join(layout.plan.solved)}")
    size = abs(layout.frame.size) or extent(layout.figure.values())
    numbers = [int(step.name[1:]) for step in layout.plan.steps if is_anonymous(step.name)]
    for nudge in NUDGES:
        sheet = Sheet(layout.frame, size, nudge * size, max(numbers, default=0))
        try:
            _draw(layout, sheet, seed)
        except Undefined as error:
            remark = f"What I tried does not survive a nudge of the free points: {error.why}."
            continue
        rewritten = inked(layout, sheet)
        if len(rewritten.plan.steps) > STEPS:
            raise limits.unknown(f"this figure in at most {STEPS} steps")
        return rewritten
    raise limits.blamed(limits.unknown("this figure", remark), sheet.words)


def _refuse_curves(layout: Layout) -> None:
    """A hidden conic proves nothing: the points that it serves to find may be constructible."""
    for step in layout.plan.steps:
        shape = layout.figure[step.name]
        if isinstance(shape, Conic | Graph) and step.op != "given" and not step.style.hidden:
            what = "an ellipse, parabola or hyperbola" if isinstance(shape, Conic) else "this graph"
            why = "they draw only straight lines and circles"
            raise limits.blamed(limits.impossible(f"{what} cannot be drawn", why), step.words)


def _draw(layout: Layout, sheet: Sheet, seed: int) -> None:
    wanted = poses.posed(layout, sheet.reach, seed)
    needed = _needed(layout.plan)
    names = {name: Term(name) for name in terms.AXES}
    for step in layout.plan.steps:
        args = () if step.op in ("given", "text") else step.args
        args = tuple(arg.substitute(names) for arg in args)
        at = complex(*step.at) if step.at else None
        sheet.words, sheet.scope = step.words, sheet.fixed_behind(Term(step.op, args))
        try:
            made = construct(Task(sheet, step.op, args, wanted[step.name], step.branch, at))
            if step.name in needed:
                made = _twin(sheet, made) if made in sheet.owners or made in terms.AXES else made
                sheet.owners[made] = step
        except Refusal as refusal:
            raise limits.blamed(refusal, step.words) from refusal
        if not sheet.alike(sheet.poses[made], wanted[step.name]):
            raise Undefined(f"it no longer gives {step.says}")
        names[step.name] = Term(made)


def _needed(plan: Plan) -> set[str]:
    facts = plan.conditions + plan.preferences + plan.goals
    return {
        *(name for fact in facts for name in terms.parents(fact.term)),
        *(item.name for item in plan.given),
        *(step.name for step in plan.steps if step.at or step.op == "given"),
        *(s.name for s in plan.steps if not (is_anonymous(s.name) and s.style.hidden)),
    }


def _twin(sheet: Sheet, name: str) -> str:
    """A second object where two steps of the plan come to the same thing."""
    made, shapes = sheet.drawn[name], sheet.poses[name]
    if made.at is None and made.op not in (*poses.FIXED, "axis", "segment_of_length", "corner"):
        return sheet.add(made.op, made.args, shapes, made.branch)
    match shape := shapes[0]:
        case Straight(kind="line"):
            return sheet.add("line", tuple(map(Term, two_points(sheet, name))), shapes)
        case Circle(kind="circle"):
            ends = circles.centre(sheet, name), circles.rim(sheet, name)
            return sheet.add("circle", tuple(map(Term, ends)), shapes)
        case complex():
            handles = (sheet.handle(shape + sheet.size * way / 5) for way in (1 + 0.3j, 0.3 + 1j))
            lines = tuple(Term(sheet.draw("line", name, handle)) for handle in handles)
            return sheet.add("intersect", lines, shapes, 0)
    raise limits.unknown("a copy of an object whose points are not part of the plan")
