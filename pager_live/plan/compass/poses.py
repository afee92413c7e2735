"""A figure in several poses: as it was laid out, and with its free points nudged.

What holds in every pose is taken to hold by construction, and not by an accident of the layout.
"""

import cmath
import random
from collections.abc import Mapping

from pager_live.geometry.formula import Term
from pager_live.geometry.predicates import same
from pager_live.geometry.shapes import Circle, Shape
from pager_live.plan import terms
from pager_live.plan.layout import Layout
from pager_live.plan.operation import OPERATIONS

POSES = 4
Poses = tuple[Shape, ...]
"""One object in each pose. The first is the one that is drawn."""
FIXED = ("given", "point_at", "equation")
"""Operations whose objects are the same in every pose."""


def nudges(reach: float, key: str) -> list[complex]:
    rng = random.Random(key)
    turns = (rng.uniform(0, cmath.tau) for _ in range(POSES - 1))
    return [0j, *(cmath.rect(reach * rng.uniform(0.5, 1), turn) for turn in turns)]


def evaluated(op: str, args: tuple[Term, ...], known: Mapping[str, Poses]) -> list[list[Shape]]:
    """The branches of an operation that is not placed, in each pose. Raises Undefined."""
    inputs = (terms.inputs(op, args, pose) for pose in figures(op, args, known))
    return list(map(OPERATIONS[op].values, inputs))


def figures(op: str, args: tuple[Term, ...], known: Mapping[str, Poses]) -> list[dict[str, Shape]]:
    names = terms.parents(Term(op, args))
    return [{name: known[name][pose] for name in names} for pose in range(POSES)]


def followed(branches: list[list[Shape]], branch: int) -> Poses:
    """One branch through the poses. Crossings are renumbered when one slips off a segment."""
    drawn = branches[0]
    return tuple(
        some[branch] if len(some) == len(drawn) else min(some, key=lambda s: same(s, drawn[branch]))
        for some in branches
    )


def placed(
    op: str, args: tuple[Term, ...], at: complex, shifts: list[complex], known: Mapping[str, Poses]
) -> Poses:
    return tuple(
        OPERATIONS[op].values(terms.inputs(op, args, pose), at + shift)[0]
        for shift, pose in zip(shifts, figures(op, args, known), strict=True)
    )


def posed(layout: Layout, reach: float, seed: int) -> dict[str, Poses]:
    """Raises Undefined if the figure does not survive a nudge of this reach."""
    known: dict[str, Poses] = {name: (axis,) * POSES for name, axis in terms.AXES.items()}
    for step in layout.plan.steps:
        shifts = nudges(reach, f"{seed} {step.name}")
        if step.op in ("given", "equation", "text"):
            known[step.name] = (layout.figure[step.name],) * POSES
        elif step.op == "segment_of_length":  # in GeoGebra its end is free to swing
            circles = evaluated("circle_of_radius", step.args, known)
            ends = evaluated(step.op, step.args, known)
            known[step.name] = tuple(
                _swung(circle, end, shift)
                for (circle,), (end,), shift in zip(circles, ends, shifts, strict=True)
            )
        elif OPERATIONS[step.op].placed:
            known[step.name] = placed(step.op, step.args, complex(*step.at or ()), shifts, known)
        else:
            known[step.name] = followed(evaluated(step.op, step.args, known), step.branch or 0)
    return known


def _swung(circle: Shape, end: Shape, shift: complex) -> Shape:
    assert isinstance(circle, Circle) and isinstance(end, complex)
    return circle.nearest(end + shift)
