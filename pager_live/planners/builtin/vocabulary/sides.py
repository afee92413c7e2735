"""Nouns for the sides of polygons and the arms of angles."""

from math import inf, isclose

from pager_live.planners.builtin import figures, salience
from pager_live.planners.builtin.figures import joining, points_on
from pager_live.planners.builtin.frames import noun
from pager_live.planners.builtin.sketch import Sketch, Thing, of, term
from pager_live.planners.builtin.syntax import Misread
from pager_live.planners.builtin.use import Use
from pager_live.planners.builtin.vocabulary import other_sides
from pager_live.planners.builtin.vocabulary.special import (
    apex_of,
    has_equal_sides,
    length_of,
    make_special,
    right_corners,
    stated_values,
)
from pager_live.planners.builtin.vocabulary.triangles import opposite_side


@noun("side base leg hypotenuse", "straight", "of:polygon opposite:point,straight,angle")
def side(use: Use) -> list[Thing]:
    sketch = use.sketch
    named = use.points()
    hosts = [thing for thing in use.reader.host if thing.kind == "polygon"]
    if any(len(ends) != 2 for ends in named):
        raise Misread(f"a {use.noun} is named by its two ends")
    if named:
        found = [joining(sketch, "segment", *ends) for ends in named]
        for made, ends in zip(found, named, strict=True):
            made.parts["said"] = ends
        shapes = (
            use.take("of", "polygon")
            or hosts
            or [t for t in sketch.things[::-1] if all(p in t.part("vertex") for p in named[0])][:1]
            or _unlettered(use)
        )
        if any(m.role == "equal" and m.args and m.args[0].names for m in use.mods):
            use.has("equal")  # the equal sides AB = AC
        for shape in (t for t in shapes if t not in hosts and use.noun == "side"):
            if any("side" not in made.nouns and _crosses(shape, made) for made in found):
                raise Misread(f"this is a diagonal of {shape}, and no side")
        for shape in shapes:
            _adopt(use, shape, named)
        return found
    if "opposite" in use.adjectives and not use.mods:
        use.has("opposite")
        groups = salience.corner_groups(use.reader)
        if use.phrase.plural:
            groups = [salience.salient(use.reader, {"point"}, several=True)]
        if not groups or (groups[0][1:] and not use.phrase.plural):
            raise Misread("it does not say what it is opposite")
        return [opposite_side(sketch, corner) for corner in groups[0]]
    if facing := use.take("opposite", "point,angle"):
        use.take("of", "polygon")
        return [
            opposite_side(sketch, t if t.kind == "point" else sketch.by_id[t.args[1].head])
            for t in facing
        ]
    if (
        use.phrase.det in ("the", "its")
        and not use.phrase.plural
        and use.noun == "side"
        and not use.adjectives
        and not hosts
    ):
        raise Misread("it does not say which side")
    if (
        use.noun == "side"
        and not hosts
        and not use.mods
        and not salience.salient(use.reader, {"polygon"})
    ):
        return arm(use)
    is_bare = "other" in use.adjectives and use.phrase.det == "the" and not (hosts or use.mods)
    owners = use.owners("polygon", make="triangle")
    owners = [other_sides.owner(use, shape) for shape in owners] if is_bare else owners
    found = [made for shape in owners for made in sides_meant(use, shape)]
    namesakes = [point for name in use.names if (point := sketch.named(name.label.upper()))]
    if namesakes and len(found) == 3 and len(namesakes) == len(use.names):
        return [opposite_side(sketch, corner) for corner in namesakes]  # side a faces A
    if use.has("third"):
        return [
            min(
                found,
                key=lambda made: (
                    len(points_on(sketch, made)),
                    any(made in group for group in use.reader.history),
                ),
            )
        ]
    if use.has("other"):
        found = other_sides.among(use, found)
    return found if use.phrase.plural else found[:1]


def _unlettered(use: Use) -> list[Thing]:
    """In `a triangle with apex V and base UW`, the base is that of the triangle just asked for."""
    shapes = [t for t in use.reader.asked[-1] if t.kind == "polygon" and use.phrase.det != "a"]
    return [t for t in shapes if sum(not corner.label for corner in t.part("vertex")) > 1][-1:]


def _crosses(shape: Thing, segment: Thing) -> bool:
    corners = shape.part("vertex")
    places = [corners.index(end) for end in segment.part("end") if end in corners]
    return len(places) == 2 and 1 < abs(places[0] - places[1]) < len(corners) - 1


def sides_meant(use: Use, shape: Thing) -> list[Thing]:
    sides, corners = figures.sides(use.sketch, shape), shape.part("vertex")
    is_parallel = len(corners) == 4 and use.has("parallel")
    if use.has("equal") and "regular" not in shape.nouns:
        return _equal_sides(use, shape)
    word = "base" if is_parallel else use.noun
    if len(corners) == 4 and word == "base" and use.phrase.plural:
        _need_parallels(use.sketch, shape)
    if len(corners) == 4 and word == "base" and {"larger", "smaller"} & {*use.adjectives}:
        return _ranked_base(use, shape)
    if len(corners) == 3 and word != "side":
        _imply_shape(use, shape)
    is_right = "right" in shape.nouns or any(
        k.head == "angle" and v == 90 for k, v in stated_values(use.sketch)[0].items()
    )
    if word == "side" and is_right and len(corners) == 3 and use.has("larger"):
        shape.nouns.add("right")
        word = "hypotenuse"
    elif word == "side" and (extreme := [w for w in ("larger", "smaller") if use.has(w)]):
        ranked = sorted(sides, key=lambda side: _length(use.sketch, side))
        first, second = (ranked[::-1] if extreme == ["larger"] else ranked)[:2]
        is_tied = isclose(_length(use.sketch, first), _length(use.sketch, second))
        if is_tied and len(corners) == 3 and use.phrase.det != "a":
            raise Misread("two of the sides are equally long; name the one")
        return [first]
    if word == "base" and shape.nouns & {"right", "isosceles"} == {"right"} and len(corners) == 3:
        raise Misread("say whether the base is a leg or the hypotenuse")
    if word == "side" or (word == "base" and not shape.nouns & {"isosceles", "trapezium"}):
        return sides
    k = corners.index(apex_of(use.sketch, shape))
    if len(corners) == 3:
        return [sides[k - 1], sides[k]] if word == "leg" else [sides[k - 2]]
    return [sides[k - 3], sides[k - 1]] if word == "leg" else [sides[k], sides[k - 2]]


def some_sides(use: Use, shape: Thing, sides: list[Thing]) -> list[Thing]:
    """`two sides of 5 cm` are two that may be equal, and have no length yet."""
    if shape.nouns & {"regular", "rhombus"}:
        return sides
    if "isosceles" in shape.nouns:
        return _equal_sides(use, shape)
    free = [made for made in sides if length_of(use.sketch, made) is None]
    if "parallelogram" in shape.nouns:
        free = [made for k in (0, 1) for made in sides[k::2] if all(s in free for s in sides[k::2])]
    if "right" in shape.nouns or "kite" in shape.nouns or len(free) < use.phrase.count:
        raise Misread("it does not say which sides")
    return free[: use.phrase.count]


def _ranked_base(use: Use, shape: Thing) -> list[Thing]:
    """The first base is the longer, unless their lengths say otherwise."""
    sketch, sides = use.sketch, figures.sides(use.sketch, shape)
    _need_parallels(sketch, shape)
    k = shape.part("vertex").index(apex_of(sketch, shape))
    long, short = sides[k], sides[k - 2]
    if (length_of(sketch, long) or inf) < (length_of(sketch, short) or 0):
        long, short = short, long
    sketch.say("less", figures.size(sketch, short), figures.size(sketch, long))
    return [short if use.has("smaller") or not use.has("larger") else long]


def _equal_sides(use: Use, shape: Thing) -> list[Thing]:
    """Two of them, unless it must mean all. They are equal, whatever the shape was called."""
    sketch, sides = use.sketch, figures.sides(use.sketch, shape)
    phrase = use.phrase
    is_bare = phrase.plural and not (phrase.det or phrase.count or phrase.values or phrase.mods)
    is_pair = bool(shape.nouns & {"trapezium", "isosceles", "right"})
    is_pair = is_pair or (len(sides) == 3 and not (is_bare and use.noun == "side"))
    if use.phrase.count == len(sides) or not (is_pair or use.phrase.count or "kite" in shape.nouns):
        if shape not in use.reader.host and "rhombus" not in shape.nouns:
            raise Misread("it does not say which sides are equal")
        if "rhombus" not in shape.nouns:
            make_special(use.reader, shape, "equilateral")
        return sides
    if not is_pair:
        raise Misread("it does not say which sides are equal")
    if "isosceles" not in shape.nouns:
        if sketch.is_asking or has_equal_sides(sketch, shape):
            shape.nouns.add("isosceles")
        else:
            make_special(use.reader, shape, "isosceles")
    k = shape.part("vertex").index(apex_of(sketch, shape))
    return [sides[k - 1], sides[k]] if len(sides) == 3 else [sides[k - 3], sides[k - 1]]


def _need_parallels(sketch: Sketch, shape: Thing) -> None:
    if shape.nouns & {"trapezium", "parallelogram"}:
        return
    sides = {term(side) for side in figures.sides(sketch, shape)}
    if not any({*fact} <= sides for fact in sketch.facts("parallel")):
        raise Misread("it does not say which sides are parallel")
    shape.nouns.add("trapezium")


def _imply_shape(use: Use, shape: Thing) -> None:
    """A triangle with a hypotenuse is right-angled. So is one with legs, unless they are equal."""
    reader, sketch, words = use.reader, use.sketch, use.sketch.words
    is_leg = use.noun == "leg"
    if "right" in shape.nouns or (use.noun != "hypotenuse" and "isosceles" in shape.nouns):
        return
    if use.noun != "base" and (right := right_corners(sketch, shape)):
        shape.nouns.add("right")
        apex_of(sketch, shape, right[0])
    elif use.noun != "hypotenuse" and has_equal_sides(sketch, shape):
        shape.nouns |= set() if "regular" in shape.nouns else {"isosceles"}
    elif use.noun != "base":
        if sketch.is_asking or sketch.settled:
            raise Misread(f"{shape} has not been said to be right-angled")
        shape.nouns.add("right")

        def settle() -> None:
            if not (right_corners(sketch, shape) or (is_leg and has_equal_sides(sketch, shape))):
                sketch.words = words
                make_special(reader, shape, "right")
                sketch.note(f"“{words}” was read as saying that the triangle is right-angled")

        reader.postponed.append(settle)


def _length(sketch: Sketch, side: Thing) -> float:
    if (length := length_of(sketch, side)) is None:
        raise Misread(f"the length of {side} is not given")
    return length


def _adopt(use: Use, shape: Thing, named: list[list[Thing]]) -> None:
    """`with side PQ` lends its ends to a polygon that has no names yet, and marks the special
    corner.
    """
    corners = shape.part("vertex")
    if not any(end in corners for end in named[0]):
        own = sides_meant(use, shape)[0].part("end")
        if any(corner.label for corner in own):
            use.sketch.say("equal", of("dist", *own), of("dist", *named[0]))
        else:
            for corner, end in zip(own, named[0], strict=True):
                use.sketch.merge(corner, end)
        return
    if all(c.label for c in corners) and any(end not in corners for end in named[0]):
        raise Misread(f"{''.join(map(str, named[0]))} is no {use.noun} of {shape}")
    is_pair = len(named) == 2 and (use.noun == "leg" or "equal" in use.adjectives)
    if len(corners) == 3 and use.noun in ("hypotenuse", "leg") and shape in use.reader.host:
        _imply_shape(use, shape)
    if len(corners) == 4 and use.noun == "base" and named[1:]:
        is_told = shape.nouns & {"trapezium", "parallelogram"} or use.sketch.settled
        use.adjectives += [] if is_told else ["parallel"]
    if is_pair and "kite" in shape.nouns and (shared := [c for c in named[0] if c in named[1]]):
        apex_of(use.sketch, shape, shared[0])
    elif len(corners) == 3 and use.noun in ("base", "hypotenuse"):
        apex_of(use.sketch, shape, next(c for c in corners if c not in named[0]))
    elif len(corners) == 3 and is_pair:
        apex_of(use.sketch, shape, next(c for c in named[0] if c in named[1]))
    elif use.noun == "base" and "trapezium" in shape.nouns:
        apex_of(
            use.sketch,
            shape,
            next(c for k, c in enumerate(corners) if c in named[0] and corners[k - 3] in named[0]),
        )


def _lend_arms(sketch: Sketch, mark: Thing, first: list[Thing], second: list[Thing]) -> None:
    """`with arms OA and OB` gives its points to an angle that has no names yet."""
    shared = [end for end in first if end in second]
    if len(shared) != 1:
        raise Misread("the arms of an angle start at one point")
    a, b = (end for end in first + second if end not in shared)
    own, given = [sketch.by_id[arg.head].root for arg in mark.args], [a, shared[0], b]
    given = given[::-1] if own[0] == b or own[2] == a else given
    for corner, point in zip(own, given, strict=True):
        if not corner.label:
            sketch.merge(corner, point)


@noun("arm", "straight", "of:angle")
def arm(use: Use) -> list[Thing]:
    sketch = use.sketch
    if named := use.points():
        marks = use.reader.host or use.reader.asked[-1][-1:]
        for mark in (t for t in marks if t.kind == "angle" and len(named) == 2):
            _lend_arms(sketch, mark, *named)
        return [joining(sketch, "segment", *ends) for ends in named]
    drawn = [thing for thing in sketch.things if "arm" in thing.nouns and thing.kind == "ray"]
    if drawn and use.phrase.det == "the" and (len(drawn) > 1 or not use.phrase.plural):
        use.has("new", "other", "second")
        return drawn[-2:] if use.phrase.plural else drawn[-1:]
    corners = [[sketch.by_id[arg.head] for arg in angle.args] for angle in use.owners("angle")]
    arms = [joining(sketch, "segment", vertex, end) for a, vertex, b in corners for end in (a, b)]
    return (
        arms if use.phrase.plural else arms[-1:] if use.has("new", "other", "second") else arms[:1]
    )
