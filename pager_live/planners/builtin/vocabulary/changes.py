"""Moving, deleting, hiding and renaming what a scene already has."""

import re

from pager_live.geometry.formula import Term, as_term, constant
from pager_live.plan import terms
from pager_live.plan.dag import RESERVED
from pager_live.plan.operation import OPERATIONS
from pager_live.planners.builtin.frames import verb
from pager_live.planners.builtin.reader import ANYTHING, Reader
from pager_live.planners.builtin.sketch import Change, Stated, Thing
from pager_live.planners.builtin.syntax import Clause, Misread, Mod, Phrase

_MOVING = re.compile(r"(?i)\b(?:mov|drag|shift|slid)")
"""`Translate` and `map` always ask for an image."""
_WAYS = {"right": 1, "left": -1, "up": 1j, "down": -1j}
Place = tuple[Term, Term]


def _existing(reader: Reader, phrases: tuple[Phrase, ...], done: str) -> list[Thing]:
    count = len(reader.sketch.by_id)
    things = reader.every(phrases, ANYTHING)
    is_new = any(thing.shown for thing in [*reader.sketch.by_id.values()][count:])
    if is_new or not things or not all(thing.stands_for for thing in things):
        raise Misread(f"only what the figure had before this request can be {done}")
    return things


@verb("delete hide")
def remove(reader: Reader, clause: Clause) -> None:
    sketch, deleting = reader.sketch, clause.verb == "delete"
    if clause.fronted or clause.mods:
        raise Misread("I take away whole objects only")
    things = _existing(reader, clause.objects, "deleted" if deleting else "hidden")
    for thing in things:
        sketch.changes.append(Change("delete" if deleting else "hide", thing, sketch.words))
        thing.shown = False
        if deleting:
            sketch.release(thing)
    if deleting:
        reader.history = [g for g in reader.history if not any(thing in things for thing in g)]


@verb("rename", "to/as/named:thing*")
def rename(reader: Reader, clause: Clause) -> None:
    sketch = reader.sketch
    things = _existing(reader, clause.objects, "renamed")
    targets = [arg for mod in clause.mods for arg in mod.args]
    names = [name for target in targets for name in target.names]
    is_bare = not any(target.mods or target.adjectives or target.styles for target in targets)
    if clause.fronted or not is_bare or len(names) != len(things):
        raise Misread("say it as in “rename A to P”")
    for thing, name in zip(things, names, strict=True):
        label = name.points[0] if thing.kind == "point" and name.points else name.label
        if not name.label or name.at or name.equation or label in RESERVED:
            raise Misread(f"{name} cannot be its name")
        if label in sketch.reserved or sketch.named(label):
            raise Misread(f"the name {label} is taken")
        sketch.release(thing)
        thing.label = label


def moves_a_point(reader: Reader, clause: Clause) -> bool:
    """Reads `move A to (1, 2)`, if that is what the clause says of one of the scene's points."""
    sketch, mods = reader.sketch, clause.fronted + clause.mods
    is_move = _MOVING.search(reader.text[slice(*clause.span)])
    if not (is_move and any(thing.stands_for for thing in sketch.things)):
        return False
    if not (place := _named_place(mods) or _shifted_place(reader, clause.objects, mods)):
        sketch.note("“move” made an image; to move a point itself, say “move A to (1, 2)”")
        return False
    point, *others = _existing(reader, clause.objects, "moved")
    if others or point.kind != "point":
        raise Misread("I move one point at a time, as in “move A to (1, 2)”")
    if any(change.thing == point for change in sketch.changes):
        raise Misread(f"this request changes {point} already")
    sketch.changes.append(Change("move", sketch.show(point), sketch.words, place))
    facts = OPERATIONS["point_at"].ensured(point.id, place)
    sketch.stated += [Stated(fact, sketch.words, "goal") for fact in facts]
    return True


def _named_place(mods: tuple[Mod, ...]) -> Place | None:
    targets = [arg for mod in mods for arg in mod.args]
    places = [name.at for target in targets for name in target.names if not name.label]
    is_plain = not any([mod.mods for mod in mods] + [target.mods for target in targets])
    is_one = [mod.role for mod in mods] == ["to"] and len(places) == 1
    return places[0] if is_one and is_plain else None


def _shifted_place(
    reader: Reader, phrases: tuple[Phrase, ...], mods: tuple[Mod, ...]
) -> Place | None:
    """`move A 2 up and 1 left`"""
    is_shift = mods and all(m.role in _WAYS and m.amount and not (m.mods or m.args) for m in mods)
    if not is_shift or len(phrases) != 1 or not (phrases[0].names or phrases[0].det == "it"):
        return None
    point, *others = reader.every(phrases, ANYTHING)
    if others or point.kind != "point" or not point.stands_for:
        return None
    to = terms.value(Term(point.op, point.args), {})
    for mod in mods:
        if mod.amount is None or (far := constant(reader.number([mod.amount]))) is None:
            raise Misread("say how far as a number")
        to += far * _WAYS[mod.role]
    return as_term(to.real), as_term(to.imag)
