"""What `it`, `this line`, `the first circle` and `the other` refer to."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pager_live.geometry.formula import Term, constant
from pager_live.planners.builtin import naming
from pager_live.planners.builtin.figures import curves_through, kind_class, points_on
from pager_live.planners.builtin.frames import CURVES, NOUNS, kinds_of
from pager_live.planners.builtin.sketch import Sketch, Thing, of, term
from pager_live.planners.builtin.syntax import Misread, Mod

if TYPE_CHECKING:
    from pager_live.planners.builtin.reader import Reader, Use

ORDINALS = {"first": 0, "second": 1, "third": 2, "fourth": 3}
GENERAL = {
    "point",
    "line",
    "segment",
    "ray",
    "vector",
    "circle",
    "arc",
    "sector",
    "polygon",
    "triangle",
    "quadrilateral",
    "angle",
    "curve",
    "conic",
    "shape",
    "one",
    "graph",
}
"""Nouns that fit anything of their kind, however it came about."""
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
_SIDES = {
    "left": ("left_of", 0),
    "right": ("left_of", 1),
    "upper": ("higher", 0),
    "lower": ("higher", 1),
}
_CORNERS = {"triangle": 3, "quadrilateral": 4, "pentagon": 5, "hexagon": 6}


def salient(
    reader: Reader, kinds: set[str], several: bool = False, having: Sequence[Thing] = ()
) -> list[Thing]:
    """The latest mention of these kinds; if any has these points, then such a one."""
    groups = [[t.root for t in group if kind_class(t) in kinds] for group in reader.history[::-1]]
    groups += [
        [thing]
        for thing in reader.sketch.things[::-1]
        if thing.shown and kind_class(thing) in kinds and "described" not in thing.nouns
    ]
    groups = [group for group in groups if group]
    if having:
        owners = [
            [t]
            for g in groups
            for t in g[::-1]
            if all(p in points_on(reader.sketch, t) for p in having)
        ]
        groups = owners or groups
    if several:
        return _latest_several(groups, 0)
    return next((group for group in groups if len(group) == 1), groups[0][-1:] if groups else [])


def _latest_several(groups: list[list[Thing]], count: int) -> list[Thing]:
    """The latest group, or else the latest things of one kind that were mentioned one by one."""
    singles: dict[str, list[Thing]] = {}
    for group in groups:
        if (
            len(group) > 1
            and count in (0, len(group))
            and not any(
                t not in group for kind in {*map(kind_class, group)} for t in singles.get(kind, [])
            )
        ):
            return group
        for thing in group[::-1] if len(group) == 1 or count else ():
            run = singles.setdefault(kind_class(thing), [])
            run += [thing] * (thing not in run)
            if len(run) == (count or 2):
                return sorted(
                    run, key=lambda thing: int(thing.id[1:]) if thing.id[1].isdigit() else 0
                )
    curves = [run[0] for kind, run in singles.items() if kind in CURVES]
    return next(
        (group for group in groups if len(group) > 1 and not count),
        curves[1::-1] if len(curves) > 1 else [],
    )


def _several(reader: Reader, groups: list[list[Thing]], count: int) -> list[Thing]:
    """Of things that were mentioned one by one, those that were asked for go before the others."""
    found = _latest_several(groups, count)
    if len(found) > 1 and found not in groups:
        mentioned = [thing for group in groups for thing in group]
        asked = [[t.root] for made in reader.asked[::-1] for t in made[::-1] if t in mentioned]
        return _latest_several(asked, count) or found
    return found


def earlier(use: Use) -> list[Thing] | None:
    """The things that a phrase refers back to; None if it brings in new ones."""
    reader, phrase = use.reader, use.phrase
    if "own" in use.adjectives:
        use.phrase = phrase = phrase._replace(det="the")
    if phrase.det in ("it", "they", "one of them"):
        return _pronoun(use)
    if use.noun == "one" and not phrase.det and phrase.count < 2 and {*use.adjectives} <= {"any"}:
        asked = (
            reader.asked[-1]
            if use.asked
            else next((made for made in reader.asked[::-1] if made), [])
        )
        pair = next(
            (
                g
                for g in reader.history[::-1]
                if len(g) == 2
                and all(t in asked and kind_class(t) in use.kinds and t.kind != "point" for t in g)
            ),
            None,
        )
        is_new = use.asked and not any(thing in reader.asked[-1] for thing in pair or ()) and reader.verb == "make"
        if pair and not is_new:  # two circles, one with diameter AC and one with diameter CB
            return [reader.next_of(pair)]
    slots = NOUNS[use.noun].slots if use.noun in NOUNS else {}
    defined = any(mod.role in slots for mod in use.mods) or phrase.det in ("its", "their")
    hosted = (
        use.noun in NOUNS
        and use.noun not in ("one", "point")
        and any(kind_class(host) in NOUNS[use.noun].owners for host in reader.host)
    )
    known = [naming.lookup(reader, name) for name in use.names]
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
        and use.noun != "image"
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
    meant = _described(use)
    named_already = meant and use.names and any(thing.label for thing in meant)
    return None if named_already and phrase.det != "this" else meant


def _defines(mod: Mod) -> bool:
    """Whether a modifier tells which thing is meant, as in `the line through A`."""
    role = mod.role
    if role == "with" and all(arg.names and arg.mods and arg.noun in ("", "angle") for arg in mod.args):
        return False  # the arc, with AC = 6
    return role not in ("such", "named", "extended", "again", "order") and not role.startswith(
        "is "
    )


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
        found = salient(reader, kinds)
        if use.names and found and found[0].label:
            unnamed = (
                t.root
                for g in reader.history[::-1]
                for t in g
                if not t.root.label and kind_class(t) in kinds
            )
            found = [next(unnamed, found[0])]
    else:
        groups = [
            [t.root for t in group if kind_class(t) in kinds] for group in reader.history[::-1]
        ]
        count = len(use.names) if len(use.names) > 1 else use.phrase.count
        found = _several(reader, [group for group in groups if group], count)
    if not found:
        raise Misread(f"I cannot tell what “{use.sketch.words}” refers to")
    return found[:1] if det == "one of them" else found


def _is_a(thing: Thing, noun: str) -> bool:
    if noun in _CORNERS:
        return thing.kind == "polygon" and len(thing.part("vertex")) == _CORNERS[noun]
    if noun in ("one", "shape"):
        return thing.kind != "text" and (noun == "one" or thing.kind != "point")
    if noun == "curve":
        return kind_class(thing) in ("conic", "arc")
    if noun == "extension":
        return bool(thing.nouns & {"extension", "prolonged"})
    if noun == "side":
        return "side" in thing.nouns
    if noun == "arc":
        return kind_class(thing) == "arc" or "arc" in thing.nouns
    if noun in ("parabola", "ellipse", "hyperbola") and thing.op == "equation":
        return thing.kind == "conic"
    return (
        noun in thing.nouns
        or noun == thing.kind
        or (noun == "bisector" and any("bisector" in n for n in thing.nouns))
    )


def _could_be(sketch: Sketch, thing: Thing, noun: str) -> bool:
    """A segment that was only joined may be called a chord or a radius later."""
    ends = thing.part("end")
    if noun in ("chord", "diameter"):
        return thing.kind == "segment" and bool(
            curves_through(sketch, ends, {"circle", "arc", "conic"})
        )
    if noun == "radius":
        return thing.kind == "segment" and any(
            end in other.part("centre") for end in ends for other in sketch.things
        )
    if noun == "diagonal":
        return "side" not in thing.nouns and any(
            all(end in t.part("vertex") for end in ends) for t in sketch.things if ends
        )
    return noun in GENERAL or noun in (
        "side",
        "secant",
        "transversal",
        "mirror",
        "intersection",
        "image",
        "vertex",
        "end",
        "foot",
        "contact",
    )


def _described(use: Use) -> list[Thing] | None:
    reader, sketch, phrase = use.reader, use.sketch, use.phrase
    wanted = use.kinds & kinds_of(phrase._replace(names=phrase.names if use.noun == "one" else ()))
    pool = [
        t
        for t in sketch.things
        if t.shown and kind_class(t) in wanted and _is_a(t, use.noun) and "described" not in t.nouns
    ]
    if use.noun in ("line", "curve", "circle") and (
        not pool or (phrase.det == "this" and use.noun == "line")
    ):
        wider = {"line": ("straight",), "curve": ("circle", "straight"), "circle": ("arc",)}[
            use.noun
        ]
        pool = [t for t in sketch.things if t.shown and kind_class(t) in wider]
    if (
        not pool
        and use.noun in NOUNS
        and (phrase.det == "this" or use.noun in ("chord", "radius", "diameter"))
    ):
        pool = [
            t
            for t in sketch.things
            if t.shown and kind_class(t) in wanted and _could_be(sketch, t, use.noun)
        ]
    told = [word for word in use.adjectives if any(word in thing.nouns for thing in pool)]
    pool = [thing for thing in pool if thing.nouns >= {*told}]
    if (
        phrase.det == "this"
        and use.noun in ("chord", "diameter", "radius", "side")
        and not phrase.plural
    ):
        pool += [
            t
            for t in sketch.things
            if t.shown and t.kind == "segment" and t not in pool and _could_be(sketch, t, use.noun)
        ]
    groups = [[t.root for t in group if t in pool] for group in reader.history[::-1]]
    groups = [group for group in groups if group] + [[thing] for thing in pool[::-1]]
    if use.noun == "one" and groups:
        kin = (
            _several(
                reader,
                groups,
                3 if "third" in use.adjectives else 0 if use.adjectives else phrase.count,
            )
            or groups[0]
        )
        pool = kin if len(kin) > 1 else [thing for thing in pool if thing.kind == kin[0].kind]
        groups = [group for group in groups if group[0] in pool]
    pool.sort(key=lambda thing: int(thing.id[1:]))
    adjectives = [word for word in use.adjectives if word not in told]
    chosen = _chosen(use, pool, groups, adjectives) if pool else None
    if chosen:
        selecting = (
            *ORDINALS,
            "other",
            "smaller",
            "larger",
            "new",
            "same",
            "original",
            "own",
            "any",
            "some",
            "image",
            *told,
        )
        use.adjectives = [word for word in use.adjectives if word not in selecting]
    return chosen


def _chosen(
    use: Use, pool: list[Thing], groups: list[list[Thing]], adjectives: list[str]
) -> list[Thing] | None:
    phrase = use.phrase
    if "original" in adjectives:
        sources = [
            t
            for t in pool
            if not t.part("source")
            and any(t in other.part("source") for other in use.sketch.things)
        ]
        return (sources or pool)[: phrase.count or (None if phrase.plural and sources else 1)]
    if ordinal := next((word for word in adjectives if word in ORDINALS), None):
        start = ORDINALS[ordinal]
        return pool[start : start + (phrase.count or 1)] or None
    if "own" in adjectives:
        point = salient(use.reader, {"point"})
        return [thing for thing in pool if point and point[0] in points_on(use.sketch, thing)][:1]
    if side := next((word for word in adjectives if word in _SIDES), None):
        return _by_side(use, next((group for group in groups if len(group) == 2), []), side)
    if "smaller" in adjectives or "larger" in adjectives:
        return _by_size(use, pool, "smaller" in adjectives)
    if "other" in adjectives:
        latest = next((group for group in groups if len(group) < len(pool)), pool)
        rest = [thing for thing in pool if thing not in latest]
        rest = (
            [thing for thing in pool if not thing.label]
            if use.names and use.noun != "one"
            else rest
        )
        return rest if len(rest) == (phrase.count or 1) or (rest and phrase.plural) else None
    if "new" in adjectives or "image" in adjectives:
        return (
            pool[-(phrase.count or 1) :]
            if not phrase.plural or phrase.count
            else _latest_several(groups, 0)
        )
    if not {"any", "same", "some"} >= {*adjectives}:
        return None
    if "any" in adjectives and not phrase.plural:
        return next((group[:1] for group in groups if len(group) > 1), None)
    count = len(use.names) or phrase.count
    if phrase.plural and count != 1:
        return (
            pool
            if len(pool) == count or (not count and phrase.det == "the" and use.noun != "point")
            else _several(use.reader, groups, count)
        ) or None
    found = next(group for group in groups if len(group) == 1)
    if len(pool) > 1 and phrase.det == "the" and use.noun in GENERAL:
        use.sketch.note(f"“{use.sketch.words}” was read as the one last mentioned")
    return found


def _by_side(use: Use, pair: list[Thing], side: str) -> list[Thing] | None:
    """`the left one` of two points. Which is which is settled by the first such phrase."""
    if not pair or pair[0].kind != "point" or use.noun not in ("one", "point", "intersection"):
        return None
    predicate, index = _SIDES[side]
    use.sketch.say(predicate, *pair)
    use.has(side)
    return [pair[index]]


def _by_size(use: Use, pool: list[Thing], smaller: bool) -> list[Thing] | None:
    if len(pool) < 2:
        return None
    sketch = use.sketch
    sizes = [_known_size(sketch, thing) for thing in pool]
    if None not in sizes:
        ranked = sorted(zip(sizes, pool, strict=True), key=lambda pair: pair[0] or 0)
        return [ranked[0 if smaller else -1][1]]
    if len(pool) > 2 or pool[0].kind not in ("circle", "polygon"):
        return None
    small, large = pool if "smaller" in pool[0].nouns or "larger" in pool[1].nouns else pool[::-1]
    small.nouns.add("smaller")
    large.nouns.add("larger")
    measure = "radius" if small.kind == "circle" else "area"
    sketch.say("less", of(measure, small), of(measure, large))
    return [small if smaller else large]


def _known_size(sketch: Sketch, thing: Thing) -> float | None:
    if thing.part("source") and (
        factor := next((n for n in thing.nouns if n.startswith("×")), None)
    ):
        return (_known_size(sketch, thing.part("source")[0]) or 1) * float(factor[1:])
    for left, right in sketch.facts("equal"):
        if left == of("radius", thing):
            return constant(right)
    return 1.0 if any(thing in other.part("source") for other in sketch.things) else None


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
