"""What a pronoun or a name refers back to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pager_live.geometry.formula import Term
from pager_live.planners.builtin import definite, figures, naming
from pager_live.planners.builtin.descriptions import GENERAL, described_earlier
from pager_live.planners.builtin.ellipsis import lacks_the
from pager_live.planners.builtin.figures import curves_through, kind_class, points_on
from pager_live.planners.builtin.frames import COMPARISONS, CORNERS, NOUNS, kinds_of
from pager_live.planners.builtin.salience import salient, several_of
from pager_live.planners.builtin.sketch import Sketch, Thing, of, term
from pager_live.planners.builtin.syntax import Misread, Mod

if TYPE_CHECKING:
    from pager_live.planners.builtin.reader import Reader
    from pager_live.planners.builtin.use import Use

PARTS = {
    "pivot",
    "centre",
    "vertex",
    "side",
    "end",
    "focus",
    "origin",
    "xaxis",
    "yaxis",
    "axis",
    "arm",
    "base",
    "hypotenuse",
    "leg",
    "apex",
    "rim",
    "contact",
    "directrix",
    "start",
    "tip",
}
"""Nouns that are found through their owner, not by having been mentioned."""


def earlier(use: Use) -> list[Thing] | None:
    """The things that a phrase refers back to; None if it brings in new ones."""
    reader, phrase = use.reader, use.phrase
    if "own" in use.adjectives or (not use.asked and lacks_the(use.sketch, phrase)):
        use.phrase = phrase = phrase._replace(det="the")
    if phrase.det in ("it", "they", "one of them"):
        return _pronoun(use)
    if use.noun == "text" and use.names and reader.verb != "name" and phrase.det != "a":
        return _texts(use)
    if use.noun == "one" and not phrase.det and phrase.count < 2 and {*use.adjectives} <= {"any"}:
        asked = reader.latest
        pair = next(
            (
                g
                for g in reader.history[::-1]
                if len(g) == 2
                and all(t in asked and kind_class(t) in use.kinds and t.kind != "point" for t in g)
            ),
            None,
        )
        is_new = (
            use.asked
            and not any(thing in reader.asked[-1] for thing in pair or ())
            and reader.verb == "make"
        )
        if pair and not is_new:  # two circles, one with diameter AC and one with diameter CB
            return [reader.next_of(pair)]
    slots = NOUNS[use.noun].slots if use.noun in NOUNS else {}
    telling = [mod for mod in use.mods if use.noun != "one" or not definite.measures(mod)]
    defined = any(mod.role in slots and _defines(mod) for mod in telling)
    defined = defined or phrase.det in ("its", "their")
    hosted = (
        use.noun in NOUNS
        and use.noun not in ("one", "point")
        and any(kind_class(host) in NOUNS[use.noun].owners for host in reader.host)
    )
    known = [naming.lookup(reader, name) for name in use.names]
    is_another = phrase.det == "a" and "other" in use.adjectives
    if is_another and any(thing and thing.kind != "point" for thing in known):
        raise Misread("the name is taken, and cannot be that of another object")
    if (
        use.names
        and all(known)
        and not any(mod.role == "where" for mod in use.mods)
        and (
            use.noun in GENERAL
            or not phrase.noun
            or not (defined or hosted or phrase.det in ("a", "is"))
        )
    ):
        found = [thing for thing in known if thing]
        if not defined and all(kind_class(thing) in kinds_of(phrase) for thing in found):
            return found
    if (
        use.names
        and all(len(name.points) == 2 for name in use.names)
        and not defined
        and not hosted
    ):
        return _straights(use)
    if any(mod.role == "where" for mod in use.mods) or (
        hosted and use.noun in ("focus", "directrix", "centre")
    ):
        return None
    elided = (
        not phrase.det
        and not use.names
        and not use.asked
        and not use.adjectives
        and not phrase.plural
    )
    refers = phrase.det in ("the", "this", "is") or elided or (use.noun == "one" and not phrase.det)
    if (
        not refers
        or (hosted and phrase.det != "this")
        or (use.noun in PARTS and phrase.det != "this")
    ):
        return None
    if defined or (
        phrase.det != "this"
        and (use.noun != "one" or not use.adjectives)
        and any(map(_defines, use.mods))
    ):
        return None
    if (
        use.names
        and (any(known) or any(len(n.points) > 1 or n.at or n.equation for n in use.names))
        and use.noun not in ("image", "one")
        and not (reader.verb == "name" and not any(known))
    ):
        return None
    if (
        use.asked
        and phrase.det == "the"
        and use.noun not in GENERAL
        and use.noun in NOUNS
        and NOUNS[use.noun].owners
        and not use.adjectives
        and use.noun != "image"
        and not use.names
    ):
        return None
    if use.names and use.noun == "line" and phrase.det == "the" and reader.verb != "name":
        lines = (thing for thing in use.sketch.things if thing.kind == "line" and thing.shown)
        if all(line.label for line in lines):  # “the line l” is no new name for a triangle's side
            return None
    if (
        whole := definite.image_of_whole(use)
        or definite.just_closed(use)
        or definite.only_join(use)
    ):
        return whole
    meant = described_earlier(use)
    if meant and "new" in phrase.adjectives and definite.has_rival(use, meant[0]):
        use.adjectives.append("new")
        return None
    if meant:
        definite.check_adds(use, meant)
    if meant and use.noun == "diagonal" and phrase.plural and len(meant) == 1:
        return None
    named_already = meant and use.names and any(thing.label for thing in meant)
    return None if named_already and phrase.det != "this" else meant


def _defines(mod: Mod) -> bool:
    """Whether a modifier tells which thing is meant, as in `the line through A`."""
    role = mod.role
    if role == "with" and all(
        arg.names and any(m.role in COMPARISONS for m in arg.mods) and arg.noun in ("", "angle")
        for arg in mod.args
    ):
        return False  # the arc, with AC = 6
    return role not in ("such", "named", "extended", "again", "order") and not role.startswith(
        "is "
    )


def _texts(use: Use) -> list[Thing] | None:
    """`the text "b"` is the one with these words, and never another that came before it."""
    written = {t.args[0].head: t for t in use.sketch.things if t.op == "text"}
    found = [written.get(n.quote or "") or naming.lookup(use.reader, n) for n in use.names]
    if not all(thing and thing.kind == "text" for thing in found):
        return None
    use.names = []
    return [thing for thing in found if thing]


def _straights(use: Use) -> list[Thing] | None:
    """`AB` is the line, ray or tangent through A and B, if one has been called so."""
    found = []
    for name in use.names:
        points = [use.sketch.named(letter) for letter in name.points]
        curves = (
            curves_through(use.sketch, [p for p in points if p], {"straight"})
            if all(points)
            else []
        )
        if use.phrase.noun in ("", "line", "segment", "ray", "vector") or use.phrase.det in (
            "a",
            "is",
        ):
            return None
        found += [curve for curve in curves if use.noun in curve.nouns and curve.kind == "line"][:1]
    if len(found) < len(use.names):
        return None
    use.names = []
    return found


def _pronoun(use: Use) -> list[Thing]:
    reader, det = use.reader, use.phrase.det
    kinds = use.kinds & kinds_of(use.phrase)
    if (
        use.names
        and all(len(name.points) == 1 and name.label.isupper() for name in use.names)
        and det != "it"
    ):
        kinds = kinds & {"point"} or kinds
    if det == "it":
        is_written = [thing.kind for group in reader.history[-1:] for thing in group] == ["text"]
        kinds |= use.kinds & {"text"} if is_written and not use.names else set()
        found = salient(reader, kinds)
        if use.names and found and found[0].label:
            unnamed = (
                t.root
                for g in reader.history[::-1]
                for t in g
                if not t.root.label and kind_class(t) in kinds
            )
            found = [next(unnamed, found[0])]
        if found:
            definite.check_skipped(reader, found[0], kinds)
        if reader.last and reader.last.verb == "join":  # after “join D to B and C”, it is D
            found = [hub for hub, end in reader.spokes if end in found][:1] or found
    else:
        groups = [
            [t.root for t in group if kind_class(t) in kinds] for group in reader.history[::-1]
        ]
        count = len(use.names) if len(use.names) > 1 else use.phrase.count
        found = several_of(reader, [group for group in groups if group], count)
    if not found:
        raise Misread(f"I cannot tell what “{use.sketch.words}” refers to")
    return found[:1] if det == "one of them" else found


def absorbed(sketch: Sketch, thing: Thing, known: int, stated: int) -> Thing:
    """`the line through A and B` is an earlier line, if all that is said of it holds of that."""
    if not thing.is_free or int(thing.id[1:]) < known:
        return thing
    earlier_facts = {sketch.current(s.fact) for s in sketch.stated[:stated]}
    own = [sketch.current(s.fact) for s in sketch.stated[stated:] if s.role == "condition"]
    own = [fact for fact in own if term(thing) in fact.walk()]
    for older in sketch.things[::-1]:
        if own and older.kind == thing.kind and older.shown and int(older.id[1:]) < known:
            on_it = {of("on", point, older) for point in points_on(sketch, older)}
            facts = {fact.substitute({thing.id: Term(older.id)}) for fact in own}
            if facts <= earlier_facts | on_it:
                return sketch.merge(thing, older)
    return thing


def introduce_owners(reader: Reader, tree: object) -> None:
    """In `the bisectors of ∠B and ∠C of triangle ABC`, the triangle is there before its parts."""
    if isinstance(tree, Mod) and tree.role == "of":
        for arg in (arg for arg in tree.args if arg.noun in CORNERS and len(arg.names) == 1):
            letters = arg.names[0].points
            is_new = not any(map(reader.sketch.named, letters))
            if is_new and len({*letters}) == len(letters) == CORNERS[arg.noun]:
                with reader.reading(arg.span):
                    corners = [naming.point(reader, letter) for letter in letters]
                    figures.polygon(reader.sketch, corners)
    for part in tree if isinstance(tree, tuple) else ():
        introduce_owners(reader, part)
