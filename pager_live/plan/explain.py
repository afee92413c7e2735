"""Facts and terms in plain words."""

from pager_live.geometry.formula import Term, spell
from pager_live.geometry.predicates import PREDICATES
from pager_live.plan.model import Plan, Step, is_anonymous
from pager_live.plan.operation import OPERATIONS

_OWN_NOUN = {
    "tangent",
    "common_tangent",
    "perpendicular",
    "parallel",
    "perpendicular_bisector",
    "angle_bisector",
    "semicircle",
    "ellipse",
    "parabola",
    "hyperbola",
    "centre",
    "midpoint",
}


def in_words(fact: Term, plan: Plan) -> str:
    args = [described(arg, plan, depth=0) for arg in fact.parts]
    return PREDICATES[fact.head].says.format(*args, all=", ".join(args))


def introduced(step: Step, plan: Plan) -> str:
    """For a message. A name such as `_2` means nothing to a reader."""
    what = described(Term(step.op, step.args), plan, depth=1)
    return what if is_anonymous(step.name) else f"{step.name} ({what})"


def described(term: Term, plan: Plan, depth: int = 2) -> str:
    """A term as a geometer would write it. An object with no name is told by how it is made."""
    steps = {step.name: step for step in plan.steps}

    def special(part: Term) -> str | None:
        if part.is_name and is_anonymous(part.head) and part.head in steps:
            step = steps[part.head]
            if step.op == "given":
                return f"the {step.args[0].head.removeprefix('as_')}"
            if depth <= 0 and step.op not in ("segment", "polygon", "equation", "point_at"):
                makes = OPERATIONS[step.op].makes.replace("same", "image")
                return f"the {step.op.replace('_', ' ') if step.op in _OWN_NOUN else makes}"
            return described(Term(step.op, step.args), plan, depth - 1)
        if part.args is None or part.head == "text":
            return part.parts[0].head if part.parts else None
        if part.head == "whole":
            return described(part.parts[0], plan, depth)
        args = [described(arg, plan, depth) for arg in part.parts]
        short = {"dist": "", "segment": "", "polygon": "", "line": "line ", "angle": "∠"}
        if part.head in short and not any(" " in arg for arg in args):
            return short[part.head] + "".join(args)
        if operation := OPERATIONS.get(part.head):
            inputs = dict(zip(operation.signature.names, args, strict=False))
            return operation.says.format(all=", ".join(args), **inputs)
        return None

    return spell(term, special)
