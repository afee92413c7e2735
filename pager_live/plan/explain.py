"""Facts in plain words, and why a figure cannot be drawn, in the user's words."""

from collections.abc import Mapping

from pager_live.errors import Refusal
from pager_live.geometry.formula import Term, constant, spell
from pager_live.geometry.predicates import PREDICATES
from pager_live.plan import terms
from pager_live.plan.dry_run import DryRun, Trial
from pager_live.plan.model import Plan, is_anonymous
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


def described(term: Term, plan: Plan, depth: int = 2) -> str:
    """A term as a geometer would write it. An object with no name is told by how it is made."""
    steps = {step.name: step for step in plan.steps}

    def special(part: Term) -> str | None:
        if part.is_name and is_anonymous(part.head) and part.head in steps:
            step = steps[part.head]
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


def explain(
    plan: Plan,
    spelled: Mapping[str, Term],
    run: DryRun,
    trial: Trial,
    name: str | None,
    certain: bool,
) -> Refusal:
    """Why the dry run broke while `name` was being made."""
    snag = trial.snag
    assert snag is not None
    words_of = {fact.term.substitute(spelled): fact.words for fact in plan.conditions}
    steps = {step.name: step for step in plan.steps}
    if snag.fact is not None:
        words = [words_of.get(snag.fact) or in_words(snag.fact, plan)]
        why = snag.why or f"“{in_words(snag.fact, plan)}” fails"
        if snag.fact.head == "equal" and not snag.why and certain:
            side = min(snag.fact.parts, key=lambda part: constant(part) is not None)
            measured = terms.value(side, trial.figure)
            why = f"the rest makes {described(side, plan)} = {measured:.4g}"
    else:
        broken = run.nodes[snag.index]
        made = {node.name for node in run.nodes}
        about = (fact for fact in words_of if name in terms.parents(fact) <= made)
        words = [words_of[fact] for fact in about if not terms.is_side(fact)]
        if broken.name in steps and broken.name != name:
            words = [steps[broken.name].words or steps[broken.name].says]
        why = snag.why
        if broken.op == "intersect":
            curves = {node.name: node.term for node in run.nodes if is_anonymous(node.name)}
            a, b = (
                described(arg.substitute(curves).substitute(curves), plan) for arg in broken.args
            )
            why = f"it takes a point on both {a} and {b}, and {snag.why}"
    quoted = " and ".join(f"“{part}”" for part in dict.fromkeys(words) if part) or "this"
    blamed = "; ".join(dict.fromkeys(filter(None, words)))
    if certain:
        return Refusal("impossible", f"No figure has {quoted}: {why}.", blamed)
    return Refusal("no_figure_found", f"I found no figure that has {quoted}: {why}.", blamed)
