"""The exact value of each step and term, in the present case."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from pager_live.geometry import shapes
from pager_live.geometry.formula import FUNCTIONS, Term, degree
from pager_live.plan import terms
from pager_live.plan.operation import OPERATIONS
from pager_live.proof import conics, freedom, maps, measures, operations  # noqa: F401  (registers)
from pager_live.proof.branches import Branches
from pager_live.proof.crossings import common_tangents
from pager_live.proof.plane import Point, Shape, Straight
from pager_live.proof.quantities import Quantity, as_angle, as_number, calculate, pi
from pager_live.proof.tower import Number
from pager_live.proof.verdict import NoModel

_GLIDING = ("point_on", "anchor", "segment_of_length")
FREE = ("given", "point", *_GLIDING)
MODELLED = {*operations.MODELS, *FREE, "equation", "common_tangent"}


class Construction:
    def __init__(
        self, branches: Branches, figure: terms.Figure, built: Mapping[str, Shape]
    ) -> None:
        self.branches, self.cases, self.figure = branches, branches.cases, figure
        self.built = dict(built)

    def add(self, name: str, step: Term, drawn: Any) -> Shape:
        args: list[Any] = []
        rivals: Sequence[shapes.Shape] = []
        if step.head == "given":
            made: Any = freedom.general(self.cases, name, drawn)
        elif step.head == "point":
            made = freedom.free_point(self.cases, name, drawn)
        elif step.head == "equation":
            made = self._graph(step.parts[0])
        else:
            args = [self.value(part) for part in step.parts]
            made = self._made(name, step, args, drawn)
        options = made if isinstance(made, list) else [made]
        if len(options) > 1:
            rivals = list(terms.values(step, self.figure))
        shape = self.built[name] = self.branches.choose(name, options, drawn, rivals, self.built)
        if step.head in ("point_on", "intersect"):
            self.cases.needs += [partial(path.reaches, shape) for path in args]
        return shape

    def _made(self, name: str, step: Term, args: list[Any], drawn: Any) -> object:
        if step.head == "segment_of_length":  # its end can be dragged round the first point
            args = [operations.circle_of_radius(*args)]
        if step.head in _GLIDING:
            return freedom.point_on(self.cases, name, drawn, *args)
        if step.head == "common_tangent":
            near, far = (drawn.level(terms.value(c, self.figure).centre) for c in step.parts)
            return common_tangents(args[0], args[1], outer=near * far > 0)
        return operations.MODELS[step.head](*args)

    def value(self, term: Term) -> Any:
        if (name := str(term)) in self.built:
            return self.built[name]
        if name in terms.AXES:
            way = Point.fixed(self.cases, *((1, 0) if name == "xAxis" else (0, 1)))
            return Straight(way * 0, way)
        if term.is_number or term.head in FUNCTIONS:
            return self._number(term, {})
        if term.head in measures.MODELS:
            return measures.MODELS[term.head](*map(self.value, term.parts))
        operation = OPERATIONS.get(term.head)
        if operation and operation.body:
            return self.value(operation.body.substitute(operation.bind(term.parts)))
        if term.head not in MODELLED:
            raise NoModel(f"“{term.head}”")
        return self.add(name, term, terms.value(term, self.figure))

    def _number(self, term: Term, variables: Mapping[str, Number]) -> Quantity:
        if term.head in variables:
            return variables[term.head]
        if term.head == "pi":
            return pi(self.cases)
        if term.head == "ℯ":
            raise NoModel("“ℯ”")
        if term.is_number:
            return self.cases.number(Fraction(term.head))
        if term.head in ("sin", "cos", "tan"):
            way = as_angle(self._number(_in_degrees(term.parts[0]), {})).unit(self.cases)
            return way.y / way.x if term.head == "tan" else way.y if term.head == "sin" else way.x
        if term.head in FUNCTIONS:
            return calculate(term.head, *(self._number(part, variables) for part in term.parts))
        measured: Quantity = self.value(term)
        return measured

    def _graph(self, equation: Term) -> Shape:
        difference = Term("-", equation.parts)
        if degree(difference) > 2:
            raise NoModel("a graph that is not a line or a conic")

        def value(z: Point) -> Number:
            return as_number(self._number(difference, {"x": z.x, "y": z.y}))

        return conics.simplest(conics.fitted(self.cases, value))


def _in_degrees(radians: Term) -> Term:
    """A multiple of π, with 180 for π."""
    has_pi = [Term("pi") in part.walk() for part in radians.parts]
    if radians.head == "pi":
        return Term("180")
    match radians.head, has_pi:
        case ("*" | "/", [True, False]) | ("*", [False, True]) | ("neg", [True]):
            parts = zip(radians.parts, has_pi, strict=True)
            return Term(radians.head, tuple(_in_degrees(p) if own else p for p, own in parts))
    raise NoModel("an angle in radians that is no multiple of π")
