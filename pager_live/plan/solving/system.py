"""The conditions as one system of equations in the places of the free objects."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares

from pager_live.geometry.formula import Term, call, constant
from pager_live.geometry.shapes import Shape, Undefined, extent
from pager_live.plan import terms
from pager_live.plan.builder import Builder
from pager_live.plan.conditions import Conditions
from pager_live.plan.dry_run import LEAST_MARGIN, Choices, DryRun, Node
from pager_live.plan.model import is_anonymous
from pager_live.plan.operation import OPERATIONS
from pager_live.plan.solving.residuals import residuals
from pager_live.plan.solving.unspoken import unspoken

Vector = NDArray[np.float64]
ROOMY, TIGHT, BARE = 0.12, 1.5 * LEAST_MARGIN, 1e-4
"""The margins that a descent asks of side conditions and between points: at first, in a figure
that can be drawn, and in one that merely exists.
"""


class Solution(NamedTuple):
    places: Vector
    branches: dict[str, int]
    figure: dict[str, Shape]


class Descent(NamedTuple):
    places: Vector
    branches: dict[str, int]
    miss: float = math.inf
    solution: Solution | None = None


@dataclass
class Effort:
    """Evaluations of facts that are left. A count, not a time, so that a seed fixes the result."""

    left: int


class System:
    def __init__(self, given: Conditions, facts: Sequence[Term], effort: Effort) -> None:
        self.effort, built = effort, Builder(frozenset(given.steps))
        for name, step in given.steps.items():
            free = name in given.plan.solved and terms.kind(Term(step.op, step.args), built.kinds)
            built.add(call(FREE[free]) if free else Term(step.op, step.args), name)
        self.nodes = list(built.nodes.values())
        self.facts = list(dict.fromkeys([*facts, *built.ensured, *unspoken(given, facts, built)]))
        self.fixed = {n: s.branch for n, s in given.steps.items() if s.branch is not None}
        run = DryRun(self.nodes, [], Choices())
        self.field = run.field
        self.lengths = [v for f in facts for v in _given_length(f)]
        spoken = {name for fact in self.facts for name in terms.parents(fact)}
        self.points = [
            name
            for name, step in given.steps.items()
            if built.kinds[name] == "point" and name not in given.plan.existing
            if name in spoken or not is_anonymous(name)
        ]
        needed = run.behind([*spoken, *self.points, *(n.name for n in self.nodes if _may_fail(n))])
        self._needed = [node for node in self.nodes if node.name in needed]
        self._circles = [n.name for n in self._needed if built.kinds[n.name] == "circle"]
        self.placed = [node.name for node in self.nodes if OPERATIONS[node.op].placed]
        self._equalities = [residuals(f) for f in self.facts if not terms.is_side(f)]
        self._sides = [f for f in self.facts if terms.is_side(f) and f.head != "apart"]
        named = np.array([not is_anonymous(name) for name in self.points], dtype=bool)
        self._pairs = np.nonzero(np.triu(np.outer(named, named), 1))

    def figure(
        self, places: Vector, branches: dict[str, int], nodes: Sequence[Node] | None = None
    ) -> dict[str, Shape]:
        """Raises Undefined."""
        at = dict(zip(self.placed, places.view(complex).tolist(), strict=True))
        figure = dict(terms.AXES)
        for node in self.nodes if nodes is None else nodes:
            operation, args = OPERATIONS[node.op], terms.inputs(node.op, node.args, figure)
            made = operation.values(args, at.get(node.name))
            figure[node.name] = made[branches[node.name] % len(made) if operation.branches else 0]
        return figure

    def misses(self, places: Vector, branches: dict[str, int], margin: float = 0) -> Vector:
        """Of the equalities; with a margin, of all that must keep it too. Raises Undefined."""
        self.effort.left -= len(self.facts) + 3
        figure = self.figure(np.ascontiguousarray(places), branches, self._needed)
        points = np.array([figure[name] for name in self.points], dtype=complex)
        size = 3 * float(points.std()) if len(points) > 1 else abs(self.field.size) / 4
        found = [value for read in self._equalities for value in read(figure, size or 1)]
        if not margin:
            return np.array(found)
        room = [terms.read(fact, figure, size or 1).amount for fact in self._sides]
        radii = [terms.value(call("radius", name), figure) / (size or 1) for name in self._circles]
        # A vast circle far away nearly touches any lines, so size counts against it.
        room += [min(radius, 1 - 4 * margin * radius) for radius in radii]
        gaps = np.abs(points[self._pairs[0]] - points[self._pairs[1]]) / (size or 1)
        lacks = np.clip(margin - np.concatenate([room, gaps]), 0, 10)
        return np.concatenate([found, lacks * (0.3 if margin == ROOMY else 1), [0]])

    def descents(self, count: int, rng: random.Random) -> Iterator[Descent]:
        """From random starts, while the effort lasts."""
        for _ in range(count):
            if self.effort.left <= 0:
                return
            reach = rng.choice(self.lengths) if self.lengths else abs(self.field.size) / 4
            spots = [
                self.field.centre + complex(rng.gauss(), rng.gauss()) * reach * 0.6
                for _ in self.placed
            ]
            branches = {node.name: rng.randrange(12) for node in self.nodes} | self.fixed
            yield self.descend(np.array(spots, dtype=complex).view(float), branches, ROOMY)

    def solutions(self, count: int, rng: random.Random) -> Iterator[Solution]:
        return (descent.solution for descent in self.descents(count, rng) if descent.solution)

    def beside(self, solution: Solution, rng: random.Random) -> Solution | None:
        """A solution near this one."""
        size = extent(solution.figure[name] for name in self.points)
        for share in (0.02, 0.002):
            shaken = solution.places + [rng.gauss() * size * share for _ in solution.places]
            if found := self.descend(shaken, solution.branches, TIGHT).solution:
                return found
        return None

    def descend(self, places: Vector, branches: dict[str, int], margin: float) -> Descent:
        try:
            if margin == ROOMY:
                places = self._fit(places, branches, ROOMY, 1e-3)
            places = self._fit(places, branches, last := min(margin, TIGHT), 1e-4)
            miss = float(np.linalg.norm(self.misses(places, branches, last)))
            figure = self.figure(places, branches)
        except Undefined:
            return Descent(places, branches)
        size = extent(figure[name] for name in self.points)
        holds = miss < 1e-3 and all(terms.holds(fact, figure, size) for fact in self.facts)
        return Descent(
            places, branches, miss, Solution(places, branches, figure) if holds else None
        )

    def _fit(self, start: Vector, branches: dict[str, int], margin: float, gain: float) -> Vector:
        """It ends when a step gains less than this share."""
        count = len(self.misses(start, branches, margin))

        def misses(places: Vector) -> Vector:
            try:
                return np.nan_to_num(self.misses(places, branches, margin), nan=9, posinf=9)
            except Undefined:
                return np.full(count, 9.0)

        if not len(start):
            return start
        ends = {"ftol": gain, "xtol": 1e-15, "gtol": None, "max_nfev": 40}
        with np.errstate(all="ignore"):
            return np.ascontiguousarray(least_squares(misses, start, **ends).x)


FREE = {"point": "point", "line": "any_line", "circle": "any_circle"}


def _may_fail(node: Node) -> bool:
    return OPERATIONS[node.op].branches


def _given_length(fact: Term) -> Iterator[float]:
    powers = {"dist": 1, "radius": 1, "height": 1, "perimeter": 1, "area": 0.5}
    value = constant(fact.parts[1]) if fact.head == "equal" else None
    if value and fact.parts[0].head in powers:
        yield abs(value) ** powers[fact.parts[0].head]
