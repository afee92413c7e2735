"""What a problem asks of its finished figure: claims to check, and questions to answer."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import filterfalse

from pager_live.agent.answers import answer
from pager_live.agent.goals import Poses, checked
from pager_live.errors import Failure
from pager_live.geometry.formula import Term, constant
from pager_live.geometry.shapes import Undefined, extent
from pager_live.plan import terms
from pager_live.plan.explain import described
from pager_live.plan.model import Fact, Plan
from pager_live.runs.result import Result

Solutions = Callable[[terms.Figure, int], tuple[list[terms.Figure], list[terms.Figure]]]
"""From the drawn figure and a seed to others that meet the conditions: near it, and anywhere."""


def conclude(
    written: Plan, built: Plan, poses: Poses, result: Result, solutions: Solutions | None = None
) -> Failure | None:
    """Fills in the result's claims and answers. `written` is the plan before it was compiled.

    A drag shows nothing of a figure whose shape is fixed, and little of an inequality. Those claims
    must also hold in the other solutions of the conditions.
    """
    strict = bool(built.solved) or not _changes_shape(poses)
    doubtful = [claim for claim in written.claims if strict or terms.is_side(claim.term)]
    near = poses.dragged
    far: list[terms.Figure] = []
    if written.questions or doubtful:
        from pager_live.plan.solving.others import others

        beside, far = (solutions or partial(others, written))(poses.drawn, result.seed)
        if built.solved and not beside:
            return Failure("goal_not_met", "I could not compare the figure with other solutions.")
        near = near + beside
    result.claims = [checked(claim, built, poses) for claim in written.claims]
    result.answers = [answer(q, built, poses.drawn, near, far) for q in written.questions]
    for claim, goal in zip(written.claims, result.claims, strict=True):
        trials = [("in the figure", [poses.drawn]), ("once the points are dragged", poses.dragged)]
        trials += [("in another figure that meets the conditions", near + far)] * (
            claim in doubtful
        )
        for where, figures in trials:
            if against := _counterexample(claim, figures):
                goal.holds = False
                message = (
                    f"The claim “{goal.says}” is false {where}: {_measured(claim, built, against)}."
                )
                return Failure("claim_false", message, claim.words)
    return None


def _changes_shape(poses: Poses) -> bool:
    def shape(figure: terms.Figure) -> list[float]:
        points = [z for name in poses.drawn if isinstance(z := figure.get(name), complex)]
        lengths = [abs(a - b) for a in points for b in points]
        return [length / (max(lengths) or 1) for length in lengths]

    drawn = shape(poses.drawn)
    pairs = (pair for figure in poses.dragged for pair in zip(drawn, shape(figure), strict=False))
    return any(abs(was - now) > 1e-7 for was, now in pairs)


def _counterexample(claim: Fact, figures: Sequence[terms.Figure]) -> terms.Figure | None:
    def holds(figure: terms.Figure) -> bool:
        size = extent(figure.values())
        return terms.holds(claim.term, figure, size) and terms.makes_sense(claim.term, figure)

    return next(filterfalse(holds, figures), None)


def _measured(claim: Fact, plan: Plan, figure: terms.Figure) -> str:
    with suppress(Undefined):
        parts = claim.term.parts
        if claim.predicate in ("equal", "less", "unequal"):
            measures = [part for part in parts if constant(part) is None]
            return " and ".join(
                f"{described(m, plan)} = {terms.value(m, figure):.6g}" for m in measures
            )
        if claim.predicate in ("parallel", "perpendicular"):
            return f"they meet at {terms.value(Term('inclination', parts), figure):.6g}°"
        return f"it misses by {abs(terms.read(claim.term, figure, 1).raw):.3g}"
    return "one of its objects does not exist"
