"""The things that a request speaks of and the facts that it states."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Literal, NamedTuple

from pager_live import limits
from pager_live.geometry.formula import Term, as_term, names_in
from pager_live.plan import terms
from pager_live.plan.builder import canonical
from pager_live.plan.model import Style
from pager_live.plan.operation import OPERATIONS
from pager_live.planners.builtin.syntax import Misread

FREE = {"point": "point", "line": "any_line", "circle": "any_circle"}
PLAIN = ("segment", "line", "ray", "vector", "polygon")
"""Operations that only join points. Facts name the points, so that the stroke itself can go."""


@dataclass(eq=False)
class Thing:
    """Two things that turn out to be one are merged, and then compare as equal."""

    id: str
    kind: str
    op: str
    args: tuple[Term, ...]
    words: str
    order: float
    label: str = ""
    shown: bool = False
    nouns: set[str] = field(default_factory=set)
    parts: dict[str, list[Thing]] = field(default_factory=dict)
    letters: str = ""
    """The names that would suit it, should it get none."""
    style: Style = field(default_factory=Style)
    labelled: bool | None = None
    """Whether it shows its name, if the request says so of this very thing."""
    at: tuple[float, float] | None = None
    merged: Thing | None = None
    stands_for: str = ""
    """The label of the scene's object that it is."""

    @property
    def root(self) -> Thing:
        return self.merged.root if self.merged else self

    @property
    def is_free(self) -> bool:
        return self.root.op in FREE.values()

    def part(self, name: str) -> list[Thing]:
        return [thing.root for thing in self.root.parts.get(name, [])]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Thing) and self.root is other.root

    def __str__(self) -> str:
        ends = "".join(end.label for end in self.part("end") or self.part("vertex"))
        return self.root.label or ends or f"the {self.kind}"


Arg = Thing | Term | str | float


def term(arg: Arg) -> Term:
    return Term(arg.root.id) if isinstance(arg, Thing) else as_term(arg)


def of(head: str, *args: Arg) -> Term:
    return Term(head, tuple(map(term, args)))


@dataclass
class Stated:
    fact: Term
    words: str
    role: str
    """`condition`, `implied` for one that is no goal, `preference`, `expected`, `claim`, `goal` for
    what a step ensures, or `known` of the scene.
    """


@dataclass
class Asked:
    measure: Term
    says: str
    words: str
    dimension: tuple[int, int]
    """The powers of length and of angle."""
    ratio: bool
    unit: str = ""
    """The unit of length that the answer is wanted in."""


class Change(NamedTuple):
    action: Literal["move", "delete", "hide", "rename", "label"]
    thing: Thing
    words: str
    to: tuple[Term, Term] | None = None


class Sketch:
    def __init__(self) -> None:
        self.by_id: dict[str, Thing] = {}
        self.stated: list[Stated] = []
        self.readings: list[str] = []
        self.given: list[tuple[Thing, str]] = []
        self.sizes: dict[str, float] = {}
        """The areas of the scene's circles and polygons, by their things' ids."""
        self.reserved: set[str] = set()
        """The names that the scene has."""
        self.nameless: set[str] = set()
        """The scene's labels for the objects that have no name of the user's."""
        self.changes: list[Change] = []
        self.words = ""
        """The words being read, which every new thing and fact keeps."""
        self.questions: list[Asked] = []
        self.is_asking = False
        self.unlabelled: set[str] = set()
        """The kinds of thing that show no name; `any` stands for all."""
        self.settled: set[str] = set()
        """While a claim is read, the things from before it, which it may not redefine."""
        self._clock = count()
        self.axes = {name: self.add("line", "", (), name) for name in terms.AXES}

    @property
    def things(self) -> list[Thing]:
        return [thing for thing in self.by_id.values() if not thing.merged and thing.op]

    @property
    def is_posed(self) -> bool:
        """Whether the request is a problem, with something to find or to prove."""
        return bool(self.questions) or any(stated.role == "claim" for stated in self.stated)

    def add(self, kind: str, op: str, args: tuple[Term, ...], name: str = "") -> Thing:
        if len(self.by_id) > 2 * limits.STEPS:  # some are only spoken of, and become no step
            raise limits.exceeded("A figure", f"{limits.STEPS} steps")
        thing = Thing(name or f"_{len(self.by_id)}", kind, op, args, self.words, next(self._clock))
        self.by_id[thing.id] = thing
        return thing

    def free(self, kind: str, letters: str = "") -> Thing:
        thing = self.add(kind, FREE[kind], ())
        thing.letters = letters
        return thing

    def make(self, op: str, *args: Arg, letters: str = "") -> Thing:
        """A thing that one operation defines. What that ensures becomes a goal."""
        made, operation = of(op, *args), OPERATIONS[op]
        if twin := next((thing for thing in self.things if self._is(thing, made)), None):
            return twin
        try:
            kind = terms.kind(made, {name: thing.kind for name, thing in self.by_id.items()})
        except ValueError as error:
            raise Misread(str(error)) from error
        thing = self.add(kind, op, made.parts)
        thing.letters = letters
        if op not in PLAIN:
            ensured = operation.ensured(thing.id, made.parts)
            if operation.makes in ("same", "curve"):
                ensured = [of("same", thing, made)]
            self.stated += [Stated(fact, self.words, "goal") for fact in ensured]
        return thing

    def _is(self, thing: Thing, made: Term) -> bool:
        if thing.op != made.head or OPERATIONS[made.head].placed or made.head == "semicircle":
            return False
        own, other = self.current(Term(thing.op, thing.args)), self.current(made)
        if made.head == "polygon" and len(own.parts) == len(other.parts):
            rounds = [own.parts[k:] + own.parts[:k] for k in range(len(own.parts))]
            return other.parts in rounds or other.parts[::-1] in rounds
        return canonical(own) == canonical(other) and not OPERATIONS[made.head].branches

    def current(self, formula: Term) -> Term:
        """The term, with each merged thing replaced by what it became."""
        return formula.substitute(
            {n: term(self.by_id[n]) for n in names_in(formula) if n in self.by_id}
        )

    def say(self, predicate: str, *args: Arg) -> None:
        self.stated.append(Stated(of(predicate, *args), self.words, "condition"))

    def prefer(self, predicate: str, *args: Arg) -> None:
        self.stated.append(Stated(of(predicate, *args), self.words, "preference"))

    @contextmanager
    def asking(self) -> Iterator[None]:
        self.is_asking = True
        yield
        self.is_asking = False

    def expect(self, predicate: str, *args: Arg) -> None:
        """What the words of a problem mean strictly, and those of a drawing only if it can be."""
        self.stated.append(Stated(of(predicate, *args), self.words, "expected"))

    def facts(self, predicate: str) -> Iterator[tuple[Term, ...]]:
        for stated in list(self.stated):
            if stated.fact.head == predicate and stated.role not in (
                "preference",
                "expected",
                "claim",
            ):
                yield self.current(stated.fact).parts

    def note(self, reading: str) -> None:
        self.readings += [reading] * (reading not in self.readings)

    def show(self, thing: Thing) -> Thing:
        thing.root.shown = True
        return thing.root

    def release(self, thing: Thing) -> None:
        """Its name is free for another thing."""
        self.reserved.discard(thing.label)
        thing.label = ""

    def move_last(self, thing: Thing) -> None:
        """What a thing is said to pass through or touch is best made before it."""
        thing.root.order = next(self._clock)

    def named(self, label: str) -> Thing | None:
        if label in self.by_id:
            return self.by_id[label].root
        return next((thing for thing in self.things if thing.label == label), None)

    def ancestors(self, thing: Thing) -> list[Thing]:
        parents = [
            self.by_id[n].root for arg in thing.root.args for n in names_in(arg) if n in self.by_id
        ]
        return parents + [older for parent in parents for older in self.ancestors(parent)]

    def merge(self, new: Thing, old: Thing) -> Thing:
        new, old = new.root, old.root
        if new is old:
            return old
        if new.kind != old.kind and not (
            new.is_free and new.kind == "line" and old.kind in ("segment", "ray")
        ):
            raise Misread(f"{old} is a {old.kind}, not a {new.kind}")
        if new.id in self.settled or old.id in self.settled:
            new, old = (old, new) if new.id in self.settled else (new, old)
            is_twin = not new.is_free and self._is(old, Term(new.op, new.args))
            if new.id in self.settled or not (new.is_free or is_twin):
                self.say("same", new, old)
                return old
        if new.label and old.label:
            raise Misread(f"{new} and {old} would be one object with two names")
        keep, lose = (new, old) if old.is_free and not new.is_free else (old, new)
        twins = not lose.is_free and self._is(keep, Term(lose.op, lose.args))
        keep, lose = (lose, keep) if lose.stands_for else (keep, lose)
        if lose.stands_for or lose in self.ancestors(keep) or not (lose.is_free or twins):
            self.say("same", lose, keep)
            return old
        lose.merged = keep
        keep.label, keep.shown = keep.label or lose.label, keep.shown or lose.shown
        keep.order = min(keep.order, lose.order) if keep.is_free else keep.order
        keep.nouns |= lose.nouns - {"claimed"}
        keep.style = lose.style.model_copy(update=keep.style.model_dump(exclude_defaults=True))
        keep.labelled = lose.labelled if keep.labelled is None else keep.labelled
        keep.letters = keep.letters or lose.letters
        for name, parts in lose.parts.items():
            if name == "centre" and name in keep.parts:
                self.merge(parts[0], keep.parts[name][0])
            keep.parts.setdefault(name, parts)
        self._merge_twins()
        return keep.root

    def _merge_twins(self) -> None:
        defined = [thing for thing in self.things if not thing.is_free]
        for index, thing in enumerate(defined):
            for older in () if thing.stands_for else defined[:index]:
                if (
                    thing.id not in self.settled
                    and not (thing.label and older.label)
                    and self._is(older, Term(thing.op, thing.args))
                ):
                    self.merge(thing, older)
                    return

    def plain_terms(self) -> dict[str, Term]:
        plain = (thing for thing in self.things if thing.op in PLAIN and not thing.label)
        return {thing.id: self.current(Term(thing.op, thing.args)) for thing in plain}

    def spelled_out(self, formula: Term) -> Term:
        """The term, with each stroke and polygon given by its points."""
        return self.current(formula).substitute(self.plain_terms())

    def final(self, formula: Term) -> Term:
        """The term as the plan has it, once every point has its name."""
        names = {thing.id: Term(thing.label) for thing in self.things if thing.label}
        return self.spelled_out(formula).substitute(names)
