"""What may modify what. Nouns, relations and verbs declare their frames where they are defined.

A frame is written `of:straight,point2 through:point*`: a role, then the kinds that it takes. A
digit says how many of them one object needs, and a star allows any number.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from pager_live.planners.builtin.syntax import Mod, Phrase

F = TypeVar("F", bound=Callable[..., Any])
Frame = dict[str, dict[str, int]]
ANY_NUMBER = 99
CURVES = {"straight", "circle", "arc", "conic"}
COMPARISONS = ("equal", "less", "greater", "unequal")
LIKENESS = {"same", "equal", "distinct", "unequal"}
_WIDER = {
    "curve": CURVES,
    "round": {"circle", "arc"},
    "shape": CURVES | {"polygon"},
    "thing": CURVES | {"polygon", "point", "vector", "angle"},
}
CORNERS = {
    "triangle": 3,
    **dict.fromkeys(
        ("quadrilateral", "square", "rectangle", "rhombus", "parallelogram", "trapezium", "kite"), 4
    ),
    **{"pentagon": 5, "hexagon": 6, "heptagon": 7, "octagon": 8, "nonagon": 9, "decagon": 10},
    **{"hendecagon": 11, "dodecagon": 12},
}
_OF_POLYGONS = ("base", "leg", "hypotenuse", "side", "diagonal", "height")
TRIGONOMETRY = ("sin", "cos", "tan")
SIGNS = ("+", "-", "*", "/", ":", "^", "sqrt", *TRIGONOMETRY)


@cache
def frame(text: str) -> Frame:
    roles: Frame = {}
    for slot in text.split():
        names, _, kinds = slot.partition(":")
        for role in names.replace("not_", "not ").split("/"):
            takes = roles.setdefault(role, {})
            for kind in filter(None, kinds.split(",")):
                stem = kind.rstrip("*0123456789")
                count = ANY_NUMBER if kind.endswith("*") else int(kind[len(stem) :] or 1)
                takes.update(dict.fromkeys(_WIDER.get(stem, {stem}), count))
    return roles


@dataclass
class Noun:
    kind: str
    slots: Frame
    make: Callable[..., Any] | None = None
    """Gives the things that a phrase with this noun stands for."""
    measure: Callable[..., Any] | None = None
    """Gives its values, if it can be a quantity."""
    owners: frozenset[str] = frozenset()
    """The kinds that it can be a part or a measure of."""


NOUNS: dict[str, Noun] = {}
RELATIONS: dict[tuple[str, str], Callable[..., Any]] = {}
KINDS: dict[str, Frame] = {}
"""The modifiers that anything of a kind takes."""
UNDER: dict[str, Frame] = {}
"""The modifiers that a modifier takes: `at D` under `cutting AB`."""
_READS: dict[Callable[..., Any], set[str]] = {}
VERBS: dict[str, tuple[Frame, Callable[..., Any]]] = {}
ATTRIBUTES = {
    "centre",
    "radius",
    "diameter",
    "side",
    "length",
    "focus",
    "directrix",
    "angle",
    "factor",
    "vertex",
    "base",
    "height",
    "width",
    "hypotenuse",
    "leg",
    "slope",
    "ratio",
    "area",
    "perimeter",
    "end",
    "diagonal",
    "major_axis",
    "minor_axis",
    "semi_major",
    "semi_minor",
    "vector",
    "mirror",
    "foot",
    "pivot",
}
"""Nouns that may follow what they describe with no `with`: circle centre O radius 3."""


def _declare(names: str, kind: str, slots: str, part: str) -> Callable[[F], F]:
    def register(function: F) -> F:
        for name in names.split():
            entry = NOUNS.setdefault(name, Noun(kind, {}))
            entry.kind = kind if part == "make" else entry.kind
            for role, takes in frame(slots).items():
                entry.slots[role] = entry.slots.get(role, {}) | takes
            entry.owners = frozenset(entry.slots.get("of", ()))
            setattr(entry, part, function)
        return function

    return register


def noun(names: str, kind: str, slots: str = "") -> Callable[[F], F]:
    return _declare(names, kind, slots, "make")


def quantity(names: str, slots: str = "") -> Callable[[F], F]:
    return _declare(names, "number", slots, "measure")


def relation(kinds: str, slots: str, under: str = "") -> Callable[[F], F]:
    def register(function: F) -> F:
        for role, takes in frame(slots).items():
            UNDER[role] = UNDER.get(role, {}) | frame(under)
            _READS.setdefault(function, set()).update(frame(under))
            for kind in (k for name in kinds.split() for k in _WIDER.get(name, {name})):
                RELATIONS[kind, role] = function
                KINDS.setdefault(kind, {})[role] = takes
        return function

    return register


def borrowed(function: Callable[..., Any], mod: Mod) -> list[Mod]:
    """The modifiers under this one that only another relation with its role would read."""
    others = UNDER.get(mod.role, {}).keys() - _READS[function]
    return [under for under in mod.mods if under.role in others]


def verb(names: str, slots: str = "") -> Callable[[F], F]:
    def register(function: F) -> F:
        VERBS.update(dict.fromkeys(names.split(), (frame(slots), function)))
        return function

    return register


def kinds_of(phrase: Phrase) -> set[str]:
    """The kinds that a phrase could stand for, as far as its own words tell."""
    if phrase.noun == "number" or phrase.noun in SIGNS:
        return {"number"}
    entry = NOUNS.get(phrase.noun)
    if entry and entry.measure and entry.make and not phrase.names:
        return {"number"} if phrase.values and entry.kind != "angle" else {entry.kind, "number"}
    if entry and entry.kind != "any":
        return _WIDER.get(entry.kind, {entry.kind})
    kind = phrase.names[0].kind if phrase.names else "any"
    if phrase.names and phrase.names[0].at and kind == "point":
        return {"point", "vector"}
    if kind == "straight":
        return {"straight", "vector"}
    if kind == "polygon" and len(phrase.names[0].points) == 3:
        return {"polygon", "angle"}
    if kind == "curve" and not phrase.names[0].equation:
        return CURVES | {"vector", "polygon"}
    return _WIDER["thing"] if kind == "any" else _WIDER.get(kind, {kind})


def takes(accepted: dict[str, int], mod: Mod, several: bool) -> float | None:
    """The cost of a modifier's arguments in a slot; None if they do not fit."""
    if not mod.args:
        return 0.0 if not accepted or "nothing" in accepted or mod.clauses else None
    shared = [kinds_of(arg) & accepted.keys() for arg in mod.args]
    if not all(shared):
        return None
    wanted = max(accepted[kind] for kind in shared[0])
    given = sum(arg.size or wanted for arg in mod.args)
    if wanted == ANY_NUMBER or several:
        return 0.0
    return 1.2 if given > wanted else 0.8 if given < wanted and len(shared[0]) == 1 else 0.0


def fit(head: Phrase, mod: Mod) -> float | None:
    """The cost of hanging a modifier on a phrase; None if it cannot hang there."""
    if not mod.role:
        return 0.0
    kinds, entry, several = kinds_of(head), NOUNS.get(head.noun), head.size != 1
    several = several or "common" in head.adjectives
    if head.noun == "number" or (mod.both and not several) or _passes_over(head, mod):
        return None
    is_headless = head.noun == "one" and head.adjectives == ("right",) and not head.mods
    if is_headless and mod.args and mod.span == mod.args[0].span:
        return None  # “a right angle at B” is no right one with an angle
    filled = sum(other.role == mod.role for other in head.mods)
    if mod.role == "such":
        return 0.4
    sized = (entry and (entry.measure or entry.kind == "straight")) or (
        not entry and "straight" in kinds
    )
    combines = head.noun in ("sum", "difference", "product", "ratio") and not filled
    if mod.role == "of" and combines and sum(arg.size or 2 for arg in mod.args) > 1:
        return takes(frame("x:number*,straight*,angle*")["x"], mod, True)
    if mod.role in ("of", "amount") and mod.args and mod.args[0].noun == "number":
        turns = entry and ("amount" in entry.slots or entry.kind == "arc" or head.noun == "square")
        return -0.3 if (sized or turns) and not head.values and not filled else None
    if mod.role in ("named", "as") and mod.args and kinds != {"number"}:
        told = kinds_of(mod.args[0])
        if mod.role == "as" and any(map(_has_number, mod.args[1:])):
            return None  # in “A as centre and radius 4”, A is no radius
        if mod.role == "as" and mod.args[0].noun in NOUNS:
            return -0.5 if told & kinds else None
        renames = bool(head.names) and (not head.noun or bool(head.names[0].label))
        lettered = mod.args[0].names and mod.args[0].names[0].label and "point" in told
        return (
            0.0 if told & kinds else 1.0 if lettered or "polygon" in told else 2.0
        ) + 0.9 * renames
    if mod.role == "where":
        point = "point" in kinds and head.noun in ("", "point", "one", "intersection")
        return -0.7 if point else 0.0 if head.noun in ("tangent", "perpendicular") else None
    if mod.role == "latest":
        return 0.0 if head.det in ("the", "this") else None
    if mod.role == "make" and "point" in kinds and mod.args and mod.args[0].noun == "angle":
        return None  # in “a line through P making an angle”, the line makes it
    if mod.role in ("equidistant", "through") and head.noun in ("xaxis", "yaxis"):
        return None
    if mod.role == "whose":
        return 0.0 if kinds != {"number"} else None
    if (
        mod.role in ("on", "at", "about")
        and mod.args
        and all(any(m.role == "as" for m in arg.mods) for arg in mod.args)
    ):
        return _described(head, kinds, mod._replace(role="with"))
    before = head.mods[-1].args[-1:] if head.mods else ()
    is_cut = any(arg == Phrase(arg.span, "base") for arg in before)
    if is_cut and mod.args and mod.args[0].noun == "angle" and mod.span == mod.args[0].span:
        return None  # “with base angles of 50°” is no base and angles
    if mod.role in ("with", "of") and (cost := _described(head, kinds, mod)) is not None:
        return cost
    is_bare = mod.role == "with" and mod.args and mod.span == mod.args[0].span
    if is_bare and mod.args[0].noun == "angle" and not kinds & {"polygon", "arc"}:
        return None
    if is_bare and mod.args[0].noun in _OF_POLYGONS and kinds == {"point"}:
        return None  # in “with apex V, base UW”, the base is the triangle's
    costs: list[float | None] = []
    if (
        head.names
        and not head.noun
        and mod.role in ("to", "from")
        and kinds == {"straight", "vector"}
    ):
        return None
    if mod.role == "distant" and "point" not in kinds and head.noun not in ("line", "parallel"):
        return None
    if (
        mod.role == "through"
        and mod.args
        and not mod.mods
        and "point" not in kinds_of(mod.args[0])
        and head.noun not in ("reflection", "inversion", "image")
    ):
        return None
    on_graph = (
        mod.role == "at"
        and mod.args
        and kinds_of(mod.args[0]) & CURVES
        and "point" not in kinds_of(mod.args[0])
    )
    if on_graph and not (mod.args[0].names and mod.args[0].names[0].equation):
        return None
    leaning = {"parallel", "perpendicular", "tangent"} & {*head.adjectives}
    if (
        head.noun in ("line", "segment")
        and mod.role in ("to", "on")
        and mod.args
        and not leaning
        and (mod.role == "on" or "point" not in kinds_of(mod.args[0]))
    ):
        return None
    if head.noun == "point" and mod.role == "to" and "nearer" not in head.adjectives:
        return None
    if (
        entry
        and mod.role in entry.slots
        and (cost := takes(entry.slots[mod.role], mod, several)) is not None
    ):
        costs.append(cost + (0.5 if filled else -0.7))
    role = mod.role.removeprefix("not ")
    if role in (*COMPARISONS, "exceed", "ratio") and (
        kinds == {"number"} or (entry and entry.measure)
    ):
        costs += [takes(frame("x:number,straight,angle")["x"], mod, several)]
    for kind in kinds:
        if (accepted := KINDS.get(kind, {}).get(mod.role)) is not None:
            cost = takes(accepted, mod, several)
            costs += [] if cost is None else [cost + 0.4 * filled + 0.15 * (len(kinds) > 2)]
    if not head.noun and head.names and mod.role == "of" and mod.args:
        costs.append(1.6)  # "the midpoint M of AB and N of AC"
    return min((cost for cost in costs if cost is not None), default=None)


def _passes_over(head: Phrase, mod: Mod) -> bool:
    """In `a line with foot T, and a circle through A`, it is the circle that is through A."""
    listed = head.mods[-1].args[1:] if head.mods and head.mods[-1].role == "with" else ()
    if listed and listed[-1].noun == "point" and not listed[-1].mods and mod.role == "on":
        return mod.span > head.span
    if not listed or listed[-1].det != "a" or listed[-1].noun in ATTRIBUTES:
        return False
    is_placing = mod.role in ("through", "touch", "meet", "about", "centred")
    return is_placing and mod.span > head.span and fit(listed[-1], mod) is not None


def _has_number(phrase: Phrase) -> bool:
    return bool(phrase.values) or any(arg.values for mod in phrase.mods for arg in mod.args)


def _described(head: Phrase, kinds: set[str], mod: Mod) -> float | None:
    """`with radius 3`, `of side 4`, `with its diagonals`."""
    if kinds == {"number"} or (kinds == {"point"} and mod.role == "of"):
        return None
    total = 0.0
    for arg in mod.args:
        noun = next((m.args[0].noun for m in arg.mods if m.role == "as" and m.args), arg.noun)
        entry = NOUNS.get(noun)
        own = NOUNS.get(head.noun)
        owned = bool(entry and entry.owners & kinds) or bool(own and noun in own.slots)
        if mod.role == "of" and not (
            owned
            and noun in ATTRIBUTES
            and (arg.values or arg.mods or noun == "centre" or LIKENESS & {*arg.adjectives})
        ):
            return None
        if mod.role == "of" and own and "of" in own.slots and not arg.values and arg.names:
            return None
        bare = mod.span == arg.span
        if bare and not owned:
            return None
        states = any(m.role in (*COMPARISONS, "parallel", "perpendicular") for m in arg.mods)
        total += (
            -0.3
            if owned and noun in ATTRIBUTES
            else 0
            if owned
            else 0.3
            if states
            else 1.1 + 0.9 * (not arg.mods)
        )
    return total + (0.3 if kinds == {"point"} or not head.noun else 0)


def fit_under(above: Mod, mod: Mod) -> float | None:
    if (
        above.role == "through"
        and mod.role == "at"
        and above.args
        and "point" not in kinds_of(above.args[0])
    ):
        return -0.8
    accepted = UNDER.get(above.role.removeprefix("not "), {}).get(mod.role)
    if accepted is None or any(other.role == mod.role for other in above.mods):
        return None
    cost = takes(accepted, mod, True)
    return None if cost is None else cost - 0.8
