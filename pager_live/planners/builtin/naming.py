"""Names: finding what one stands for, and giving one to a thing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pager_live.plan.dag import RESERVED
from pager_live.planners.builtin import figures
from pager_live.planners.builtin.sketch import Thing
from pager_live.planners.builtin.syntax import Misread, Name, Phrase, Span

if TYPE_CHECKING:
    from pager_live.planners.builtin.reader import Reader
    from pager_live.planners.builtin.use import Use


CIRCLE_LETTERS = "ckωΩγΓ"


def lookup(reader: Reader, name: Name) -> Thing | None:
    """The thing that a single letter names already."""
    if len(name.points) > 1 or not name.label:
        return None
    found = reader.sketch.named(name.label)
    return found or (reader.sketch.named(name.points[0]) if name.points else None)


def point(reader: Reader, letter: str) -> Thing:
    found = reader.sketch.named(letter)
    if found is None:
        found = reader.sketch.free("point")
        found.label = letter
    if found.kind != "point":
        raise Misread(f"{letter} is a {found.kind}, not a point")
    return reader.sketch.show(found)


def noun_for(use: Use, name: Name) -> str:
    """The noun that a bare name goes without."""
    kinds = use.kinds
    if known := lookup(use.reader, name):
        return known.kind
    if name.quote is not None:
        return "text"
    if name.equation:
        return "curve"
    if len(name.points) > 2:
        return "angle" if "polygon" not in kinds and "angle" in kinds else "polygon"
    if len(name.points) == 2:
        return "vector" if "straight" not in kinds and "vector" in kinds else "segment"
    if "point" in kinds and (name.points or name.at):
        return "point"
    if "vector" in kinds and ("straight" not in kinds or name.at):
        return "vector"
    if "circle" in kinds and ("straight" not in kinds or name.label[:1] in CIRCLE_LETTERS):
        return "circle"
    return "line" if "straight" in kinds else "point"


def name_of(thing: Thing) -> Name:
    """A name that picks this thing out, though it may have none of its own."""
    thing = thing.root
    corners = thing.part("said") or thing.part("end") or thing.part("vertex")
    if thing.kind in ("segment", "polygon") and not thing.label:
        return Name(tuple(corner.id for corner in corners))
    return Name((thing.id,) if thing.kind == "point" else (), thing.id)


def is_apposed(reader: Reader, made: list[Thing], phrase: Phrase) -> bool:
    """In `the midpoints of the legs, M and N`, the letters are no further points."""
    if phrase != Phrase(phrase.span, names=phrase.names) or len(made) != len(phrase.names):
        return False
    are_new = all(n.label.isupper() and not (n.at or lookup(reader, n)) for n in phrase.names)
    are_nameless = all(thing.kind == "point" and not thing.root.label for thing in made)
    return are_new and are_nameless and reader.text[: phrase.span[0]].endswith(", ")


def christen(reader: Reader, things: list[Thing], names: list[Name]) -> list[Thing]:
    things = [thing.root for thing in things]
    if not names:
        return things
    if (
        len(things) == 1
        and len(names) > 1
        and things[0].kind in ("polygon", "segment")
        and all(len(n.points) == 1 for n in names)
    ):
        christen(reader, things[0].part("vertex") or things[0].part("end"), names)
        return [things[0].root]
    if len(names) == 1 and len(names[0].points) == len(things) > 1 and things[0].kind == "point":
        names = [Name((letter,), letter) for letter in names[0].points]
    if len(names) == 1 and things[0].kind == "point" and all("centre" in t.nouns for t in things):
        names = names * len(things)  # concentric circles with centre O
    if len(names) != len(things):
        raise Misread(f"there are {len(names)} names for {len(things)} objects")
    return [_christen(reader, thing.root, name) for thing, name in zip(things, names, strict=True)]


def _christen(reader: Reader, thing: Thing, name: Name) -> Thing:
    sketch = reader.sketch
    if name.quote is not None:
        raise Misread("quoted words are no name for an object; ask for a text")
    if name.equation:
        thing = sketch.merge(sketch.make("equation", name.equation), thing)
    if name.at and thing.kind == "point":
        thing = sketch.merge(sketch.make("point_at", *name.at), thing)
    elif name.at:
        raise Misread(f"coordinates do not name a {thing.kind}")
    if len(name.points) > 1:
        return _by_points(reader, thing, list(name.points))
    if not name.label:
        return thing
    label = name.points[0] if thing.kind == "point" and name.points else name.label
    if label in RESERVED:
        raise Misread(f"GeoGebra keeps the name {label} for itself; choose another")
    if known := sketch.named(label):
        return sketch.merge(thing, known)
    if thing.kind == "segment" and label.isupper():  # the midpoint of the longer one as M
        raise Misread(f"{label} would name a segment, and a capital letter names a point")
    if thing.label:
        if thing.kind != "point" or not thing.part("source"):
            raise Misread(f"{thing} has a name already, and cannot be {label} too")
        raise Misread(f"{label} is the same point as {thing}")
    thing.label = label
    return thing


def _by_points(reader: Reader, thing: Thing, letters: list[str]) -> Thing:
    own = thing.part("said") or thing.part("vertex") or thing.part("end")
    if thing.kind == "angle":
        own = [reader.sketch.by_id[arg.head].root for arg in thing.args]
    if thing.kind in ("line", "circle") and (not own or all(end.label for end in own)):
        for letter in letters:
            figures.put_on(reader.sketch, point(reader, letter), thing)
        return thing
    if len(own) != len(letters):
        raise Misread(f"{''.join(letters)} cannot name a {thing.kind} with {len(own)} points")
    known = [reader.sketch.named(letter) for letter in letters]
    turns = [own[k:] + own[:k] for k in range(len(own))]
    own = max(
        turns + [turn[::-1] for turn in turns],
        key=lambda turn: sum(a == b for a, b in zip(turn, known, strict=True)),
    )
    christen(reader, own, [Name((letter,), letter) for letter in letters])
    return thing.root


def phrase_for(thing: Thing, span: Span) -> Phrase:
    """A phrase that stands for exactly this thing."""
    return Phrase(
        span, names=(Name((thing.root.id,) if thing.kind == "point" else (), thing.root.id),)
    )
