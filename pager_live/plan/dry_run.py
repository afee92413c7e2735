"""Running steps numerically, for one choice of free positions and branches."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pager_live.geometry.formula import Term, constant
from pager_live.geometry.predicates import same
from pager_live.geometry.shapes import Box, Caption, Circle, Shape, Undefined
from pager_live.plan import terms
from pager_live.plan.model import is_anonymous
from pager_live.plan.operation import OPERATIONS

LEAST_MARGIN = 0.004
GOOD_MARGIN = 0.12


class Node(NamedTuple):
    """A step of one tool, whose inputs are names and formulas."""

    name: str
    op: str
    args: tuple[Term, ...]

    @property
    def term(self) -> Term:
        return Term(self.op, self.args)

    @property
    def parents(self) -> frozenset[str]:
        return terms.parents(self.term)


@dataclass
class Choices:
    at: dict[str, complex] = field(default_factory=dict)
    branch: dict[str, int] = field(default_factory=dict)
    near: dict[str, Shape] = field(default_factory=dict)
    """Where they are fixed, these choose the branch that is most like them."""

    known: dict[str, Shape] = field(default_factory=dict)
    """Where they are fixed, these stand in for what the step's model would give."""

    def copy(self) -> Choices:
        return Choices(dict(self.at), dict(self.branch), dict(self.near), dict(self.known))


class Snag(NamedTuple):
    """Where a dry run broke: at a node that does not exist, or at a fact that does not hold."""

    index: int  # type: ignore[assignment]
    fact: Term | None
    why: str
    miss: float | None
    effort: float
    """From 0 to 1: how far the figure is from mending it."""


@dataclass
class Trial:
    figure: dict[str, Shape]
    choices: Choices
    snag: Snag | None = None
    strain: float = 0.0
    """Grows as side conditions come close to failing, and as points coincide."""


class DryRun:
    """Steps in order, with each fact due at the step that makes it decidable."""

    def __init__(self, nodes: Sequence[Node], facts: Iterable[Term], fixed: Choices) -> None:
        self.nodes, self.fixed = nodes, fixed
        place = {node.name: index for index, node in enumerate(nodes)}
        self.due: list[list[Term]] = [[] for _ in nodes]
        for fact in facts:
            self.due[max((place.get(n, 0) for n in terms.parents(fact)), default=0)].append(fact)
        self.ancestors: dict[str, frozenset[str]] = {}
        for node in nodes:
            self.ancestors[node.name] = self.behind(node.parents) | {node.name}
        self.field = _field(nodes, fixed)
        self.twins = [
            [other.name for other in nodes[:index] if other[1:] == node[1:]]
            if OPERATIONS[node.op].branches
            else []
            for index, node in enumerate(nodes)
        ]

    def behind(self, names: Iterable[str]) -> frozenset[str]:
        """These objects and all that they depend on."""
        return frozenset().union(*(self.ancestors.get(name, ()) for name in names))

    def blamed(self, snag: Snag) -> frozenset[str]:
        return self.behind(terms.parents(snag.fact) if snag.fact else [self.nodes[snag.index].name])

    def run(self, choices: Choices, rng: random.Random) -> Trial:
        """What `choices` leaves open is drawn at random. A branch that breaks a fact is changed."""
        trial = Trial(dict(terms.AXES), choices)
        points: list[complex] = []
        named: list[complex] = []
        size = 0.0
        for index, node in enumerate(self.nodes):
            try:
                branches = self._branches(node, trial, rng)
            except Undefined as error:
                trial.snag = Snag(index, None, error.why, error.miss, _squash(error.miss))
                return trial
            best, is_named = None, not is_anonymous(node.name)
            for branch, shape in branches:
                trial.figure[node.name] = shape
                grown = max(size, _reach(shape, points))
                snag, strain = self._check(index, trial.figure, grown or 1.0)
                repeats = any(shape == trial.figure[twin] for twin in self.twins[index])
                if repeats or (
                    is_named
                    and isinstance(shape, complex)
                    and any(abs(shape - z) < 1e-7 for z in named)
                ):
                    strain += 0.5
                    rank = 1 + snag.effort if snag else 0.5
                else:
                    rank = 1 + snag.effort if snag else 0
                if best is None or rank < best[0]:
                    best = rank, branch, shape, snag, strain, grown
                if not rank:
                    break
            assert best is not None
            _, branch, trial.figure[node.name], trial.snag, strain, size = best
            if OPERATIONS[node.op].branches:
                choices.branch[node.name] = branch
            if trial.snag:
                return trial
            trial.strain += strain
            if isinstance(made := trial.figure[node.name], complex):
                points.append(made)
                named += [made] * is_named
        return trial

    def _branches(self, node: Node, trial: Trial, rng: random.Random) -> list[tuple[int, Any]]:
        operation, choices, name = OPERATIONS[node.op], trial.choices, node.name
        if name in self.fixed.known:
            return [(0, self.fixed.known[name])]
        args = terms.inputs(node.op, node.args, trial.figure)
        if operation.placed:
            at = self.fixed.at.get(name, choices.at.get(name))
            (shape,) = operation.values(args, self._anywhere(node, args, rng) if at is None else at)
            choices.at[name] = shape.at if isinstance(shape, Caption) else shape
            return [(0, shape)]
        made = operation.values(args)
        if not operation.branches:
            return [(0, made[0])]
        if (near := self.fixed.near.get(name)) is not None:
            return [min(enumerate(made), key=lambda branch: same(branch[1], near))]
        if (fixed := self.fixed.branch.get(name)) is not None:
            if fixed >= len(made):
                raise Undefined(f"it has no branch {fixed}")
            return [(fixed, made[fixed])]
        first = choices.branch[name] if name in choices.branch else rng.randrange(len(made))
        return [((first + k) % len(made), made[(first + k) % len(made)]) for k in range(len(made))]

    def _anywhere(self, node: Node, args: list[Any], rng: random.Random) -> complex:
        if node.op == "point_on":
            near = Box(*[args[0].nearest(self.field.centre)] * 2).grown(self.field.size.real / 2)
            spots: list[complex] = args[0].trace(near, 12)
            if spots:
                return rng.choice(spots) + complex(rng.gauss(), rng.gauss()) * abs(near.size) / 200
        low, size = self.field.low, self.field.size
        return low + complex(rng.random() * size.real, rng.random() * size.imag)

    def _check(self, index: int, figure: terms.Figure, size: float) -> tuple[Snag | None, float]:
        strain = 0.0
        for rank, fact in enumerate(self.due[index]):
            left = len(self.due[index]) - rank - 1
            try:
                reading = terms.read(fact, figure, size)
            except Undefined as error:
                effort = (left + _squash(error.miss)) / len(self.due[index])
                return Snag(index, fact, error.why, error.miss, effort), 0
            if not reading.holds or (reading.is_side and reading.amount < LEAST_MARGIN):
                off = LEAST_MARGIN - reading.amount if reading.is_side else reading.amount
                effort = (left + _squash(off)) / len(self.due[index])
                return Snag(index, fact, "", reading.raw, effort), 0
            if reading.is_side:
                strain += max(0.0, 1 - reading.amount / GOOD_MARGIN) ** 2
        return None, strain


def _squash(miss: float | None) -> float:
    return 1.0 if miss is None or not math.isfinite(miss) else abs(miss) / (1 + abs(miss))


def _reach(shape: Shape, points: list[complex]) -> float:
    if isinstance(shape, Circle):
        return 0.0 if points else shape.radius
    return abs(shape - points[0]) if isinstance(shape, complex) and points else 0.0


def _field(nodes: Sequence[Node], fixed: Choices) -> Box:
    """Where free points are first tried: around the given coordinates, at the given lengths."""
    places, lengths = list(fixed.at.values()), []
    for node in nodes:
        numbers = [constant(arg) for arg in node.args]
        if node.op == "point_at":
            places.append(complex(numbers[0] or 0, numbers[1] or 0))
        elif node.op == "given" and node.args[0].head in ("as_point", "as_circle"):
            x, y, *radius = (constant(number) or 0 for number in node.args[0].parts)
            places.append(complex(x, y))
            lengths += radius
        elif node.op == "equation":
            places += [-3 - 3j, 3 + 3j]
        elif node.op in ("circle_of_radius", "segment_of_length") and numbers[1]:
            lengths.append(abs(numbers[1]))
    box = Box.around(places or [0j])
    reach = max([*lengths, abs(box.size) / 2]) or 5.0
    return Box(box.centre, box.centre).grown(1.2 * reach)
