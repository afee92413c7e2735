"""What the parser makes of a sentence: clauses, noun phrases, and the modifiers that
hang on them.
"""

from __future__ import annotations

from typing import NamedTuple

from pager_live.geometry.formula import Term, names_in

Span = tuple[int, int]
UNKNOWN = "?"
"""Starts the name of an unknown such as x, so that it is never taken for an object's."""


class Misread(Exception):
    """A reading of a sentence makes no sense. Another reading of it still may."""

    def __init__(self, why: str, span: Span | None = None) -> None:
        super().__init__(why)
        self.why, self.span = why, span


class Name(NamedTuple):
    """Whatever picks an object out by itself: ABC, m, P(1, 2), (1, 2), y = 2x, or quoted words."""

    points: tuple[str, ...] = ()
    label: str = ""
    """Set for a single letter, as it was written."""
    at: tuple[Term, Term] | None = None
    equation: Term | None = None
    quote: str | None = None
    opens: bool = False
    """Whether a verb or a sign such as ∥ follows, so that it hardly ends a list."""
    closes: bool = False
    """Whether `respectively` follows, so that it does end one."""

    @property
    def kind(self) -> str:
        if self.equation or not (self.points or self.at or self.quote is not None):
            return "curve"
        if self.quote is not None:
            return "text"
        if self.label and self.label[0].islower() and not self.at:
            return "any"
        return {0: "point", 1: "point", 2: "straight"}.get(len(self.points), "polygon")

    def __str__(self) -> str:
        return self.label or "".join(self.points) or str(self.equation or self.quote or "")


class Amount(NamedTuple):
    term: Term
    unit: str = ""
    """`degrees`, `length`, or empty."""
    spoken: bool = False
    """Whether it is a bare word such as `two`, which counts things more often than it measures."""
    times: bool = False
    """Whether it is a word such as `twice` or `half`, which is seldom a size by itself."""


class Styled(NamedTuple):
    """Words of style that follow what they describe: `in red`, `as a dotted line`."""

    span: Span
    words: tuple[str, ...]


class Phrase(NamedTuple):
    """A noun phrase. Arithmetic has its sign for a noun, and its operands as `parts`."""

    span: Span
    noun: str = ""
    det: str = ""
    count: int = 0  # type: ignore[assignment]
    plural: bool = False
    adjectives: tuple[str, ...] = ()
    names: tuple[Name, ...] = ()
    values: tuple[Amount, ...] = ()
    mods: tuple[Mod, ...] = ()
    parts: tuple[Phrase, ...] = ()
    each: bool = False
    """Whether it says `each`, so that `a circle about each corner` is several circles."""
    styles: tuple[Styled, ...] = ()

    @property
    def size(self) -> int:
        """How many things it says that it stands for; 0 if it is plural and does not say."""
        listed = len(self.values) if self.noun == "number" else 0
        return len(self.names) or self.count or listed or (0 if self.plural else 1)

    def having(self, *mods: Mod) -> Phrase:
        return self._replace(mods=self.mods + mods)


class Mod(NamedTuple):
    """A modifier: `through A`, `cutting AB at D`, `clockwise`, `such that ...`."""

    span: Span
    role: str
    args: tuple[Phrase, ...] = ()
    mods: tuple[Mod, ...] = ()
    clauses: tuple[Clause, ...] = ()
    amount: Phrase | None = None
    """The measure before it, as in `4 cm from A`."""
    both: bool = False
    """Whether it says `both`, and so cannot be said of one thing."""


class Clause(NamedTuple):
    """A command has a verb. A statement has the verb `is` or `says`, and its subjects
    as objects.
    """

    span: Span
    verb: str
    objects: tuple[Phrase, ...] = ()
    mods: tuple[Mod, ...] = ()
    complements: tuple[Phrase, ...] = ()
    fronted: tuple[Mod, ...] = ()
    before: tuple[Clause, ...] = ()
    """The commands that share its verb, as in `join A to M and B to N`."""
    styles: tuple[Styled, ...] = ()
    """Those of what it produces."""


class Impossible(Misread):
    """The words are understood, and no figure can be as they say."""


class Ambiguous(Misread):
    """The words fit several objects of the scene, and nothing in the request prefers one."""


def names_under(tree: object) -> list[Name]:
    """Every name in a clause, a phrase or a modifier."""
    if isinstance(tree, Name):
        return [tree]
    return [name for part in tree for name in names_under(part)] if isinstance(tree, tuple) else []


def measured_ends(tree: object, start: str) -> list[str]:
    """The far ends of the segments from `start` that are given lengths: B in `with AB = 3`."""
    if isinstance(tree, Phrase | Clause) and any(mod.role == "equal" for mod in tree.mods):
        pairs = [name.points for name in names_under(tree) if len(name.points) == 2]
        found = [end for pair in pairs if start in pair for end in pair if end != start]
    else:
        parts = tree if isinstance(tree, tuple) else ()
        found = [end for part in parts for end in measured_ends(part, start)]
    return [*dict.fromkeys(found)]


def unknowns_under(tree: object) -> set[str]:
    """The letters of the unknowns in a phrase."""
    if isinstance(tree, Amount):
        return {name[1:] for name in names_in(tree.term) if name.startswith(UNKNOWN)}
    return {x for part in tree for x in unknowns_under(part)} if isinstance(tree, tuple) else set()
