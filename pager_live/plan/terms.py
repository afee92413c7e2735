"""The meaning of a term in a figure: its kind, its value, and how well a fact holds."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any, NamedTuple

from pager_live.geometry.crossings import whole
from pager_live.geometry.formula import FUNCTIONS, Term, names_in, number
from pager_live.geometry.kinds import Signature, kind_of
from pager_live.geometry.measures import MEASURES
from pager_live.geometry.predicates import PREDICATES, TOLERANCE
from pager_live.geometry.shapes import Shape, Straight, Undefined
from pager_live.plan import compounds  # noqa: F401  (registers every operation)
from pager_live.plan.operation import OPERATIONS

Figure = Mapping[str, Shape]
AXES: dict[str, Shape] = {"xAxis": Straight(0j, 1 + 0j), "yAxis": Straight(0j, 1j)}
_VIEWS: dict[str, tuple[str, Any]] = {"whole": ("line", whole), "anchor": ("point", lambda s: s.a)}
VERBATIM = ("equation", "given", "text")
"""The operations whose input is taken as it is written."""


def parents(term: Term) -> frozenset[str]:
    """The objects that a term refers to; x and y in an equation are none."""
    return names_in(term) - {"x", "y"}


def kind(term: Term, kinds: Mapping[str, str]) -> str:
    """Raises ValueError for an unknown name or an input of the wrong type."""
    if term.is_number:
        return "number"
    if term.is_name:
        if term.head not in kinds:
            raise ValueError(f"no step makes “{term.head}”")
        return kinds[term.head]
    if term.head in FUNCTIONS:
        check_inputs(term, Signature.read("x:number..."), kinds)
        return "number"
    if term.head in MEASURES:
        check_inputs(term, MEASURES[term.head].signature, kinds)
        return "number"
    if term.head in _VIEWS:
        check_inputs(term, Signature.read("l:straight"), kinds)
        return _VIEWS[term.head][0]
    if term.head not in OPERATIONS:
        raise ValueError(f"“{term.head}” is no operation, measure or function")
    operation = OPERATIONS[term.head]
    check_inputs(term, operation.signature, kinds)
    if operation.makes == "curve":
        try:
            return kind_of(value(term, {}))
        except Undefined as error:
            raise ValueError(f"“{term.parts[0]}”: {error.why}") from error
    return kind(term.parts[0], kinds) if operation.makes == "same" else operation.makes


def check_inputs(term: Term, signature: Signature, kinds: Mapping[str, str]) -> None:
    if not signature.fits(len(term.parts)):
        raise ValueError(f"{term.head} takes {signature}, and was given {len(term.parts)} inputs")
    if term.head in VERBATIM:
        return
    for index, part in enumerate(term.parts):
        if not signature.accepts(index, found := kind(part, kinds)):
            wanted = signature.wants(index).replace("carrier", "straight").replace("|", " or ")
            raise ValueError(f"{term.head} needs a {wanted} where it has “{part}”, a {found}")


def value(term: Term, figure: Figure) -> Any:
    """The value of a term; the first, where an operation has several. Raises Undefined."""
    if term.args is None:
        found = figure.get(term.head)
        return number(term) if found is None else found
    if term.head in VERBATIM:
        return next(values(term, figure))
    return _apply(term.head, [value(part, figure) for part in term.args])[0]


def values(term: Term, figure: Figure) -> Iterator[Any]:
    """The values of a term on all branches that exist."""
    if term.args is None:
        yield value(term, figure)
    elif term.head in ("equation", "given"):
        yield from _apply(term.head, [term.parts[0]])
    else:
        for args in product(*(list(values(part, figure)) for part in term.args)):
            try:
                yield from _apply(term.head, list(args), every=True)
            except Undefined:
                continue


def inputs(op: str, args: tuple[Term, ...], figure: Figure) -> list[Any]:
    """What an operation's model is called with."""
    if op in VERBATIM:
        return [args[0].head if op == "text" else args[0]]
    return [value(arg, figure) for arg in args]


def _apply(head: str, args: list[Any], every: bool = False) -> list[Any]:
    if head in MEASURES:
        return [MEASURES[head].value(*args)]
    if head in FUNCTIONS:
        try:
            return [FUNCTIONS[head](*args)]
        except (ValueError, ArithmeticError) as error:
            raise Undefined("a formula has no value") from error
    if head in _VIEWS:
        return [_VIEWS[head][1](*args)]
    operation = OPERATIONS[head]
    if operation.body is not None:
        bound = dict(zip(operation.signature.names, args, strict=True))
        return list(values(operation.body, bound)) if every else [value(operation.body, bound)]
    if operation.placed:
        raise Undefined("a free object has no value of its own")
    return operation.values(args)


class Reading(NamedTuple):
    """`amount` is an equality's residual or a side condition's margin, free of scale."""

    amount: float
    raw: float
    is_side: bool

    @property
    def holds(self) -> bool:
        return self.amount > 100 * TOLERANCE if self.is_side else self.amount <= TOLERANCE


def read(fact: Term, figure: Figure, size: float) -> Reading:
    """How well a fact holds in a figure of this size. Raises Undefined."""
    predicate = PREDICATES[fact.head]
    raw = predicate.value(*(value(part, figure) for part in fact.parts))
    return Reading(raw / size if predicate.is_length else raw, raw, predicate.is_side)


def is_side(fact: Term) -> bool:
    return PREDICATES[fact.head].is_side


def makes_sense(term: Term, figure: Figure) -> bool:
    """Lines that cross have no spacing. The measure gives one, for the solver to pass through."""
    pairs = (part.parts for part in term.walk() if part.head == "spacing" and part.args)
    return all(holds(Term("parallel", pair), figure, 1) for pair in pairs)


def holds(fact: Term, figure: Figure, size: float) -> bool:
    try:
        return read(fact, figure, size).holds
    except Undefined:
        return False
