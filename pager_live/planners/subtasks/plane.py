"""What sub-tasks have drawn so far, and which object a position in it means."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations, count
from string import ascii_uppercase

from pager_live.geometry.crossings import crossings, whole
from pager_live.geometry.formula import Term, as_term, call
from pager_live.geometry.kinds import CLASSES, kind_of
from pager_live.geometry.predicates import same
from pager_live.geometry.shapes import CURVES, Curve, Polygon, Shape, Undefined, gap
from pager_live.plan import terms
from pager_live.plan.model import Fact, Step
from pager_live.plan.operation import OPERATIONS
from pager_live.screen.moves import PRECISION
from pager_live.screen.view import USUAL_SCALE

ON_CURVE = 3.0
"""A position this many pixels from a curve is on it: the app takes such a click for one."""
ROUNDING = 0.0075
"""How far two decimals can move a point."""


@dataclass(frozen=True)
class Stroke:
    """A curve, or a polygon's side, which is `term` and gets a step only when it is used."""

    shape: Curve
    term: Term


@dataclass
class Plane:
    scale: float
    """Pixels to a unit."""
    reserved: Collection[str] = ()
    steps: dict[str, Step] = field(default_factory=dict)
    figure: dict[str, Shape] = field(default_factory=dict)
    goals: list[Fact] = field(default_factory=list)
    readings: list[str] = field(default_factory=list)
    words: str = ""
    """The sub-task that is being read."""

    def copy(self) -> "Plane":
        parts = dict(self.steps), dict(self.figure), [*self.goals], [*self.readings]
        return Plane(self.scale, self.reserved, *parts)

    @property
    def grain(self) -> float:
        """The scale at which things are told apart: a wide view does not make two points one."""
        return max(self.scale, USUAL_SCALE)

    @property
    def points(self) -> dict[str, complex]:
        return {name: z for name, z in self.figure.items() if isinstance(z, complex)}

    def strokes(self) -> Iterator[Stroke]:
        """Oldest first."""
        for name, shape in self.figure.items():
            if isinstance(shape, Polygon) and self.steps[name].op == "polygon":
                ends = self.steps[name].inputs
                for side, a, b in zip(shape.sides, ends, ends[1:] + ends[:1], strict=True):
                    yield Stroke(side, call("segment", a, b))
            elif isinstance(shape, CURVES):
                yield Stroke(shape, Term(name))

    def values(self, op: str, inputs: list[str], at: complex | None = None) -> list[Shape]:
        """One for each branch. Raises Undefined."""
        args = terms.inputs(op, Step(name="_0", op=op, inputs=inputs).args, self.figure)
        return OPERATIONS[op].values(args, at)

    def add(
        self, op: str, inputs: list[str], at: complex | None = None, branch: int = 0, name: str = ""
    ) -> str:
        """A step, with what its operation ensures as goals. Raises Undefined."""
        operation, shape = OPERATIONS[op], self.values(op, inputs, at)[branch]
        name = name or self._name(isinstance(shape, complex))
        self.figure[name] = shape
        self.steps[name] = step = Step(
            name=name,
            op=op,
            inputs=inputs,
            at=None if at is None else (at.real, at.imag),
            branch=branch if operation.branches else None,
            words=self.words,
        )
        facts = operation.ensured(name, step.args)
        if at is not None and isinstance(shape, complex):
            off = call("dist", name, call("point_at", at.real, at.imag))
            facts.append(call("less", off, as_term(round(1.01 * PRECISION / self.scale, 9))))
        if op == "equation":
            facts.append(call("same", name, Term(op, step.args)))
        self.goals += [Fact.of(fact, self.words) for fact in facts]
        return name

    def _name(self, is_point: bool) -> str:
        """Points are lettered as the app letters them."""
        letters = (f"{c}_{k}" if k else c for k in count() for c in ascii_uppercase)
        names = letters if is_point else (f"_{k}" for k in count(1))
        return next(n for n in names if n not in self.steps and n not in self.reserved)

    def point_near(self, z: complex) -> str | None:
        gaps = {name: abs(point - z) for name, point in self.points.items()}
        nearest = min(gaps, key=gaps.__getitem__, default=None)
        return nearest if nearest and gaps[nearest] * self.grain <= PRECISION else None

    def point(self, z: complex) -> str:
        """The point that is there, or a new one: at a crossing, on a curve, or free."""
        if name := self.point_near(z):
            if abs(self.points[name] - z) > ROUNDING:
                self.readings.append(f"{told(z)} was taken for the point {name}")
            return name
        through = self.through(z, "path")
        for pair in combinations(through, 2):
            with suppress(Undefined):
                gaps = [abs(w - z) for w in crossings(pair[0].shape, pair[1].shape)]
                if min(gaps) * self.grain <= ON_CURVE:
                    inputs = [self.named(stroke) for stroke in pair]
                    return self.add("intersect", inputs, branch=gaps.index(min(gaps)))
        if through:
            return self.add("point_on", [self.named(through[0])], z)
        return self.add("point", [], z)

    def through(self, z: complex, kinds: str) -> list[Stroke]:
        """Nearest first. Of those that lie along one another, the oldest stands for all."""
        wanted = {kind for name in kinds.split("|") for kind in CLASSES.get(name, {name})}
        found: list[Stroke] = []
        for stroke in self.strokes():
            if kind_of(stroke.shape) in wanted and gap(z, stroke.shape) * self.grain <= ON_CURVE:
                along = (same(whole(stroke.shape), whole(other.shape)) < 1e-7 for other in found)
                found += [] if any(along) else [stroke]
        return sorted(found, key=lambda stroke: gap(z, stroke.shape))

    def curve(self, z: complex, kinds: str, noun: str) -> str:
        """Raises Undefined if no such curve is there, or if two are."""
        if not (found := self.through(z, kinds)):
            raise Undefined(f"no {noun} passes through {told(z)}")
        if found[1:] and gap(z, found[1].shape) - gap(z, found[0].shape) < ROUNDING:
            raise Undefined(f"more than one {noun} passes through {told(z)}")
        return self.named(found[0])

    def named(self, stroke: Stroke) -> str:
        if stroke.term.is_name:
            return stroke.term.head
        ends = [end.head for end in stroke.term.parts]
        made = (n for n, step in self.steps.items() if (step.op, step.inputs) == ("segment", ends))
        return next(made, None) or self.add("segment", ends)


def told(z: complex) -> str:
    return f"({z.real:g}, {z.imag:g})"
