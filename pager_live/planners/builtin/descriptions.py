"""Which earlier thing `the first circle` or `the smaller one` is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pager_live.planners.builtin.figures import curves_through, kind_class, middle_ends, points_on
from pager_live.planners.builtin.frames import NOUNS, kinds_of
from pager_live.planners.builtin.ranking import by_size, of_size
from pager_live.planners.builtin.salience import latest_several, salient, several_of, unrivalled
from pager_live.planners.builtin.sketch import Sketch, Thing
from pager_live.planners.builtin.syntax import Misread, Phrase

if TYPE_CHECKING:
    from pager_live.planners.builtin.reader import Reader
    from pager_live.planners.builtin.use import Use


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
_SIDES = {
    "left": ("left_of", 0),
    "right": ("left_of", 1),
    "upper": ("higher", 0),
    "lower": ("higher", 1),
}
_CORNERS = {"triangle": 3, "quadrilateral": 4, "pentagon": 5, "hexagon": 6}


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
    if noun == "diameter":
        return (
            any(
                t.op == "semicircle" and all(end in t.part("end") for end in ends)
                for t in sketch.things
            )
            and thing.kind == "segment"
        )
    if noun == "chord":
        return thing.kind == "segment" and bool(
            curves_through(sketch, ends, {"circle", "arc", "conic"})
        )
    if noun == "radius":
        return thing.kind == "segment" and any(
            end in other.part("centre") for end in ends for other in sketch.things
        )
    if noun == "ray":
        return thing.kind != "segment"
    if noun in _CORNERS:
        return _is_a(thing, noun)
    if noun == "median":
        return thing.kind == "segment" and bool(middle_ends(sketch, thing))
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


def ranked(reader: Reader, phrase: Phrase) -> list[Thing]:
    """`with A the higher` orders A and the point that was named with it."""
    if phrase.noun != "one" or len(phrase.names) != 1 or len(phrase.adjectives) != 1:
        return []
    letters = phrase.names[0].points
    point = reader.sketch.named(letters[0]) if len(letters) == 1 else None
    if point is None or phrase.mods or phrase.adjectives[0] not in _SIDES:
        return []
    pair = next((g for g in reader.history[::-1] if len(g) == 2 and point in g), None)
    if pair is None:
        raise Misread(f"I cannot tell what {letters[0]} is compared with")
    predicate, flipped = _SIDES[phrase.adjectives[0]]
    other = pair[1] if pair[0] == point else pair[0]
    reader.sketch.say(predicate, *((other, point) if flipped else (point, other)))
    return [point]


def described_earlier(use: Use) -> list[Thing] | None:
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
        pool = [thing for thing in pool if "described" not in thing.nouns]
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
    pool = of_size(use, pool)
    groups = [[t.root for t in group if t in pool] for group in reader.history[::-1]]
    groups = [group for group in groups if group] + [[thing] for thing in pool[::-1]]
    if use.noun == "one" and groups:
        kin = (
            several_of(
                reader,
                groups,
                3 if "third" in use.adjectives else 0 if use.adjectives else phrase.count,
            )
            or groups[0]
        )
        is_ranked = kin[0].kind == "circle" and {"smaller", "larger"} & {*use.adjectives}
        if is_ranked and kin not in ([t for t in made if t in pool] for made in reader.asked):
            kin = kin[:1]  # two that were merely spoken of are not all that there is to compare
        pool = kin if len(kin) > 1 else [thing for thing in pool if thing.kind == kin[0].kind]
        if not any("side" in t.nouns and t in group for group in reader.history for t in pool):
            pool = [thing for thing in pool if "side" not in thing.nouns]  # nobody spoke of them
        groups = [group for group in groups if group[0] in pool]
    if use.noun == "one" and "second" in use.adjectives and reader.numbered[1:]:
        pool = [thing for thing in reader.numbered if kind_class(thing) in wanted] or pool
    pool.sort(key=lambda thing: int(thing.id[1:]))
    if "first" in use.adjectives:
        reader.numbered = pool
    adjectives = [word for word in use.adjectives if word not in told]
    chosen = _chosen(use, pool, groups, adjectives) if pool else None
    if chosen:
        if not {"smaller", "larger"} & {*adjectives}:
            unrivalled(reader, chosen, [pool])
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
        return by_size(use, pool, "smaller" in adjectives)
    if "other" in adjectives:
        latest = next((group for group in groups if len(group) < len(pool)), pool)
        if use.noun == "diagonal" and pool[1:] and latest not in use.reader.history:
            points = salient(use.reader, {"point"})  # through A, parallel to the other diagonal
            latest = [thing for thing in pool if any(p in thing.part("end") for p in points)]
        rest = [thing for thing in pool if thing not in latest]
        rest = (
            [thing for thing in pool if not thing.label]
            if use.names and use.noun != "one"
            else rest
        )
        wanted = phrase.count or (len(rest) if phrase.plural else 1)
        return rest if rest and len(rest) == wanted else None
    if "image" in adjectives and not any(map(_is_image, pool)):
        return None
    if "new" in adjectives or "image" in adjectives:
        if pool[0].kind == "point" and (images := new_images(use)):
            return images
        shapes = [t for t in use.sketch.things if t.shown and t.kind == "polygon"]
        if pool == shapes[:1] != shapes:
            raise Misread(f"I cannot tell which {use.noun} is new; name it by its points")
        asked = [t for t in pool if any(t in things for things in use.reader.asked)]
        if 1 < phrase.count <= len(asked):  # `the last two lines` skips one that was only mentioned
            return asked[-phrase.count :]
        return (
            pool[-(phrase.count or 1) :]
            if not phrase.plural or phrase.count
            else latest_several(groups, 0)
        )
    if not {"any", "same", "some"} >= {*adjectives}:
        return None
    if "any" in adjectives and not phrase.plural:
        return next((group[:1] for group in groups if len(group) > 1), None)
    count = len(use.names) or phrase.count
    called = [thing for thing in pool if use.noun in thing.nouns]
    if phrase.det == "the" and len(called) == count > 1:  # “both lines”, and not their bisectors
        return called
    if phrase.plural and count != 1:
        return (
            pool
            if len(pool) == count or (not count and phrase.det == "the" and use.noun != "point")
            else several_of(use.reader, groups, count)
        ) or None
    found = next(group for group in groups if len(group) == 1)
    if phrase.det == "this" and len(groups[0]) > 1 and found not in use.reader.history:
        raise Misread(f"I cannot tell which {use.noun.replace('_', ' ')} is meant")
    if len(pool) > 1 and phrase.det == "the" and use.noun in GENERAL:
        use.sketch.note(f"“{use.sketch.words}” was read as the one last mentioned")
    return found


def new_images(use: Use) -> list[Thing]:
    """`the new corner` of a shape just moved. One that stays where it was is not new."""
    latest = use.reader.latest
    if len(latest) != 1 or not latest[0].part("source") or "new" not in use.adjectives:
        return []
    corners = latest[0].part("said") or latest[0].part("vertex")
    moved = [corner for corner in corners if not corner.part("about")]
    count = len(use.names) or use.phrase.count or (len(moved) if use.phrase.plural else 1)
    if corners and count not in (len(moved), len(corners)):
        raise Misread(f"it speaks of {count}, and {len(moved)} points are new")
    return moved if count == len(moved) else corners


def _is_image(thing: Thing) -> bool:
    """A scene does not tell, so any of its objects may be one."""
    points = thing.part("vertex") + thing.part("end") + thing.part("centre")
    return bool(thing.stands_for) or any("image" in point.nouns for point in points)


def _by_side(use: Use, pair: list[Thing], side: str) -> list[Thing] | None:
    """`the left one` of two points. Which is which is settled by the first such phrase."""
    if not pair or pair[0].kind != "point" or use.noun not in ("one", "point", "intersection"):
        return None
    predicate, index = _SIDES[side]
    use.sketch.say(predicate, *pair)
    use.has(side)
    return [pair[index]]
