"""A step as a task for the executor, from where its parents are now."""

from collections.abc import Mapping

from pager_live.executors.task import Task
from pager_live.geometry.formula import Term, spell
from pager_live.geometry.measures import MEASURES
from pager_live.geometry.predicates import same
from pager_live.geometry.shapes import Shape, Undefined
from pager_live.plan import terms
from pager_live.plan.model import Step
from pager_live.plan.operation import OPERATIONS


def anchor(step: Step, figure: terms.Figure, labels: Mapping[str, str], planned: Shape) -> Task:
    """Raises Undefined if the step has no value in the present figure."""
    operation = OPERATIONS[step.op]
    assert operation.tool is not None
    tool, branch = operation.tool, step.branch or 0
    if lost := [name for arg in step.args for name in terms.parents(arg) if name not in figure]:
        raise Undefined(f"{lost[0]} is undefined")
    args = terms.inputs(step.op, step.args, figure)
    values = operation.values(args, complex(*step.at or ()))
    if operation.branches:
        # GeoGebra's lines may run the other way than the model's, which reorders the branches.
        branch = min(range(len(values)), key=lambda k: (same(values[k], planned), k != branch))
    expected = values[branch if operation.branches else 0]
    if step.op == "corner":  # GeoGebra numbers the corners of a clockwise polygon the other way
        expected = min(args[0].corners, key=lambda corner: same(corner, planned))

    inputs = operation.bind(step.args)
    objects = [
        arg.head
        for index, arg in enumerate(step.args)
        if operation.signature.wants(index) not in ("number", "words", "equation")
    ]
    picks = [inputs[name].head for name in tool.picks.split()] if tool.picks else objects
    picks = picks[:-2] + picks[:-3:-1] if branch and tool.second_branch == "swapped" else picks
    spelled = {name: typed(arg, labels) for name, arg in inputs.items()}
    text = tool.types.format(**spelled)
    text = f"-{text}" if branch and tool.second_branch == "negated" else text
    picked = tuple(labels[name] for name in picks + picks[: tool.closes])
    return Task(step.op, tool, picked, text, expected)


def typed(formula: Term, labels: Mapping[str, str]) -> str:
    """A formula in GeoGebra's spelling."""

    def special(part: Term) -> str | None:
        if part.args == ():
            return part.head
        if part.head in MEASURES and part.args:
            return MEASURES[part.head].typed.format(*(labels[arg.head] for arg in part.args))
        return None

    return spell(formula, special)
