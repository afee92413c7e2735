"""`the` and `it` point at something that is there. These keep them from pointing elsewhere."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from pager_live.planners.builtin import figures
from pager_live.planners.builtin.figures import kind_class
from pager_live.planners.builtin.frames import ATTRIBUTES, CORNERS
from pager_live.planners.builtin.sketch import Sketch, Thing
from pager_live.planners.builtin.syntax import Ambiguous, Misread, Mod, Phrase

if TYPE_CHECKING:
    from pager_live.planners.builtin.reader import Reader
    from pager_live.planners.builtin.use import Use

CONTRASTS = {"second", "third", "fourth", "other", "new", "image", "smaller", "larger"}
"""Adjectives that set a thing apart from another of its kind."""
_PICKING = {"first", "second", "other", "smaller", "larger"}
_FURTHER = {"second", "third", "fourth", "other"}
_PLAIN = ("triangle", "quadrilateral", "pentagon", "hexagon")
_ONE_OF_MANY = ("radius", "diameter", "diagonal", "median", "altitude", "excircle")
_TELLING = re.compile(r" (?:at|from|opposite) ")
"""What follows a phrase and would have told which one it is, were it read as a part of it."""
_PLACED = ("radius", "diameter", "tangent", "parallel", "perpendicular", "semicircle")


def image_of_whole(use: Use) -> list[Thing] | None:
    """`the image triangle`, where only its corners have been transformed."""
    sketch, count = use.sketch, CORNERS.get(use.noun, 2 * (use.noun == "segment"))
    if "image" not in use.adjectives or not count or use.phrase.plural:
        return None
    found = []
    for whole in sketch.things:
        corners = whole.part("vertex") or whole.part("end") * (whole.kind == "segment")
        if len(corners) != count or not whole.shown:
            continue
        if "image" in whole.nouns:
            return None
        images = [t for c in corners for t in sketch.things if t.part("source") == [c]]
        if [image.part("source")[0] for image in images] == corners:
            found.append((whole, images))
    if len(found) != 1:
        raise Misread(f"I cannot tell which {use.noun} is meant; name it by its points")
    ((whole, images),) = found
    use.has("image", "new")
    made = _spanned(sketch, images)
    made.parts |= {"source": [whole], "said": images}
    made.nouns.add("image")
    return [made]


def just_closed(use: Use) -> list[Thing] | None:
    """`the resulting triangle`, or `that triangle`, after segments that close one."""
    sides = use.reader.latest
    is_meant = use.adjectives == ["new"] or (use.phrase.det == "this" and not use.adjectives)
    if use.noun not in _PLAIN or use.names or not is_meant or not sides[1:]:
        return None
    if any(side.kind != "segment" for side in sides):
        return None
    edges = [side.part("end") for side in sides]
    corners = edges.pop(0)
    for _ in range(2):  # the chain grows at either end
        while edge := next((edge for edge in edges if corners[-1] in edge), None):
            edges.remove(edge)
            corners.append(edge[edge[0] == corners[-1]])
        corners = corners[::-1]
    if corners[0] == corners[-1]:
        corners.pop()
    elif not figures.curves_through(use.sketch, [corners[0], corners[-1]], {"straight"}):
        return None
    if edges or len(corners) != CORNERS[use.noun]:
        return None
    use.has("new")
    return [figures.polygon(use.sketch, corners)]


def only_join(use: Use) -> list[Thing] | None:
    """`the segment`, where two points are all that there is."""
    points = [thing for thing in use.sketch.things if thing.shown]
    is_bare = use.asked and not (use.names or use.mods or use.adjectives or use.phrase.plural)
    if use.noun in ("segment", "line") and is_bare and [t.kind for t in points] == ["point"] * 2:
        return [figures.joining(use.sketch, use.noun, *points)]
    return None


def _spanned(sketch: Sketch, points: list[Thing]) -> Thing:
    if points[2:]:
        return figures.polygon(sketch, points)
    return figures.joining(sketch, "segment", *points)


def has_rival(use: Use, meant: Thing) -> bool:
    """Whether enough points for another such shape have just been made, and not yet joined."""
    size = len(meant.part("vertex") or meant.part("end"))
    points = [t.root for t in use.reader.latest if t.kind == "point" and _is_later(t, meant)]
    spans = (t.part("vertex") or t.part("end") for t in use.sketch.things if t.shown)
    is_joined = any(len(own) == size and all(p in own for p in points) for own in spans)
    return meant.kind in ("polygon", "segment") and len(points) == size and not is_joined


def _is_later(thing: Thing, other: Thing) -> bool:
    return int(thing.root.id[1:]) > int(other.root.id[1:])


def check_adds(use: Use, meant: list[Thing]) -> None:
    """`Draw the triangle` may ask for what has been described, if nothing else could be meant."""
    if not (use.asked and use.reader.verb == "make" and use.phrase.det == "the") or use.mods:
        return
    is_side = use.noun == "line" and "side" in meant[0].nouns
    if not use.phrase.plural and (is_side or has_rival(use, meant[0])):
        raise Misread(f"I cannot tell which {use.noun} is meant; name it by its points")


def measures(mod: Mod) -> bool:
    """`the other of radius 5`"""
    sized = (arg.noun in ATTRIBUTES and (arg.values or arg.mods) for arg in mod.args)
    return mod.role == "of" and all(sized)


def check_further(phrase: Phrase, found: list[Thing], older: list[Thing]) -> None:
    """`Draw the other two medians` asks for two that are not there yet."""
    is_told = (
        phrase.names or phrase.styles or any(m.role != "of" or measures(m) for m in phrase.mods)
    )
    strokes = [thing for thing in found if thing.kind != "point" and phrase.noun != "side"]
    is_vague = phrase.noun == "one" and phrase.det == "the" and not phrase.mods
    is_old = _FURTHER & {*phrase.adjectives} and any(thing in older for thing in strokes)
    if strokes and not is_told and (is_vague or is_old):
        raise Misread("I cannot tell what is still to be drawn; name it", phrase.span)


def check_count(phrase: Phrase, found: list[Thing]) -> None:
    """`both new angles` are two, and `each` is said of several."""
    if phrase.count not in (0, len(found)) or (phrase.each and not found[1:]):
        raise Misread(f"it speaks of {phrase.count or 'several'}, and I find {len(found)}")


def check_told(use: Use, found: list[Thing], known: int) -> None:
    """`the midpoint of the median` draws no median of its own choice."""
    phrase = use.phrase
    is_bare = not (phrase.names or phrase.mods or phrase.values or phrase.adjectives)
    if use.asked and phrase.det == "the" and is_bare and not use.reader.host:
        _check_placed(use, known)
    is_new = all(thing.kind == "circle" and int(thing.root.id[1:]) >= known for thing in found)
    if is_new and not use.asked and phrase.det == "the" and _PICKING & {*phrase.adjectives}:
        older = [t for t in use.sketch.things if t.kind == "circle" and t not in found]
        if older[1:]:  # in “tangent to the smaller circle at C”, no circle is centred at C
            raise Misread("I cannot tell which circle is meant")
    if use.asked or use.reader.host or phrase.det != "the" or phrase.plural or not is_bare:
        return
    is_special = any(
        t.op == "semicircle" or t.nouns & {"isosceles", "equilateral"} for t in use.wholes
    )
    is_any = use.noun in _ONE_OF_MANY and not is_special
    sides = (whole for whole in use.wholes if "side" in whole.nouns)
    is_any = is_any or any(all(side not in group for group in use.reader.history) for side in sides)
    if is_any and any(int(thing.root.id[1:]) >= known for thing in found):
        raise Misread(f"I cannot tell which {use.noun.replace('_', ' ')} is meant")


def _check_placed(use: Use, known: int) -> None:
    """After a line and a point, `the perpendicular` is not just any one."""
    things = use.sketch.things
    is_loose = any(t.is_free and t.kind != "circle" and int(t.id[1:]) >= known for t in things)
    held = [p for t in things for p in t.part("centre") + t.part("vertex")]
    points = [t for t in things if t.kind == "point" and t.shown and int(t.id[1:]) < known]
    if use.noun in _PLACED and is_loose and any(point not in held for point in points):
        raise Misread(f"it does not say which {use.noun}; name a point of it")


def check_pointed(use: Use, found: list[Thing], known: int) -> None:
    """`that tangent` is no new one, whatever follows it."""
    if use.phrase.det != "this" or use.phrase.names:
        return
    older = [t for t in use.sketch.things if t.shown and int(t.id[1:]) < known]
    is_new = any(thing.kind != "point" and thing not in older for thing in found)
    corners = [corner for thing in found for corner in thing.part("vertex")]
    is_made_up = use.noun in _ONE_OF_MANY or any(corner not in older for corner in corners)
    if is_new and any(is_made_up or use.noun in thing.nouns for thing in older):
        raise Misread(f"I cannot tell which {use.noun.replace('_', ' ')} is meant")


def note_choice(use: Use, reading: str, *things: Thing) -> None:
    """Says which of several a phrase was taken for, if what tells them apart has names."""
    sketch, words = use.sketch, use.sketch.words
    if _TELLING.match(use.reader.text, use.phrase.span[1]):
        raise Misread(f"I cannot tell which {use.noun.replace('_', ' ')} is meant")

    def note() -> None:
        names = [str(thing) for thing in things]
        if all(name and " " not in name for name in names):
            sketch.note(f"“{words}” was read as {reading} {' and '.join(names)}")
        elif things[0].kind != "point" or any(thing.label for thing in sketch.things):
            sketch.note(f"“{words}” does not say which, so one was chosen")

    use.reader.postponed.append(note)


def note_owner(use: Use, owner: Thing) -> None:
    """`the midpoint` after two segments, of which neither was mentioned by itself."""
    if use.phrase.det != "the" or use.phrase.plural or [owner] in use.reader.history:
        return
    peers = [t for t in use.sketch.things if t.shown and t.kind == owner.kind]
    if peers[1:]:
        note_choice(use, "that of", owner)


def check_host(reader: Reader, hosts: list[Thing], mod: Mod) -> None:
    """In `a square with its circumcircle, with P on it`, the circle is as near to `it`."""
    if len(hosts) != 1 or not _has_it(mod):
        return
    host, things = hosts[0].root, reader.sketch.things
    for thing in things[things.index(host) + 1 :]:
        is_curve = thing.kind in ("line", "ray", "circle", "conic", "polygon")
        if is_curve and thing.shown and [thing] in reader.history:
            raise Ambiguous(f"it could mean {host} or {thing}; name the one", mod.span)


def _has_it(tree: object) -> bool:
    """Whether `it` is what something is on or in."""
    if isinstance(tree, Mod) and tree.role in ("on", "in", "inside", "outside"):
        return any(arg.det == "it" for arg in tree.args)
    return isinstance(tree, tuple) and any(map(_has_it, tree))


def check_skipped(reader: Reader, meant: Thing, kinds: set[str]) -> None:
    """`it` does not reach past the curves just asked for, if it could be meant for one of them."""
    latest = reader.latest
    for group in reader.history[::-1]:
        if meant in group:
            return
        skipped = [t for t in group if kind_class(t) in kinds - {"point"} and t in latest]
        is_alike = any(kind_class(thing) == kind_class(meant) for thing in skipped)
        if skipped[1:] and (is_alike or getattr(group, "singular", False)):
            raise Misread(f"it could mean {meant}, or one of the {len(skipped)} just drawn")
