"""What the compiler knows when it looks for a way to make one more object."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from pager_live.geometry.formula import Term
from pager_live.plan import terms
from pager_live.plan.builder import Builder


class Way(NamedTuple):
    """One way to make an object."""

    term: Term
    freedom: int = 0
    partial: bool = False
    """Whether it covers only some of the cases that the facts allow."""


@dataclass(frozen=True)
class Knowledge:
    built: Builder
    figure: terms.Figure
    """One valid position of all that is built."""
    facts: list[Term]
    """The equalities, with segments, lines and polygons spelled out by their points."""

    def knows(self, term: Term) -> bool:
        return all(name in self.built.kinds for name in terms.parents(term))

    def about(self, name: str) -> list[Term]:
        """The facts in which `name` is the only object not built yet."""
        return [f for f in self.facts if terms.parents(f) - self.built.kinds.keys() == {name}]

    def shapes(self, term: Term) -> list[Any]:
        return list(terms.values(term, self.figure))


def other(pair: tuple[Term, ...], one: Term) -> Term | None:
    """The second of a pair that holds `one` exactly once."""
    rest = [term for term in pair if term != one]
    return rest[0] if len(pair) == 2 and len(rest) == 1 else None
