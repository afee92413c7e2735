"""Curves that meet or touch, and the points where they do."""

from itertools import combinations, product

from pager_live.geometry.crossings import crossings
from pager_live.geometry.shapes import CURVES, Undefined
from pager_live.planners.builtin import figures, naming
from pager_live.planners.builtin.discourse import Mention
from pager_live.planners.builtin.figures import kind_class, points_on, put_on, whole
from pager_live.planners.builtin.frames import kinds_of, relation
from pager_live.planners.builtin.reader import Reader
from pager_live.planners.builtin.sketch import Sketch, Thing, of, term
from pager_live.planners.builtin.syntax import Clause, Misread, Mod, Phrase, names_under
from pager_live.planners.builtin.use import Use, extension
from pager_live.planners.builtin.vocabulary.relations import under
from pager_live.planners.builtin.vocabulary.triangles import opposite_side

_CONCURRENT = {"median", "altitude", "angle_bisector", "perpendicular_bisector"}


def _groups(reader: Reader, subjects: list[Thing], objects: list[Thing]) -> list[list[Thing]]:
    """The sets of curves that have points in common."""
    for shape, line in product(subjects, objects):
        if line.part("end") and all(end in shape.part("vertex") for end in line.part("end")):
            raise Misread(f"{line} is a part of {shape}, and does not cross it")
    if objects:
        return [
            [a, b]
            for a, b in reader.pairs(
                subjects, objects, len(subjects) == len(objects) and reader.respectively
            )
        ]
    if len(subjects) < 2:
        raise Misread(f"it does not say what {subjects[0] if subjects else 'it'} meets")
    if (
        subjects[2:]
        and subjects[0].kind == "circle"
        and all("chord" in t.nouns for t in subjects[1:])
    ):
        return [subjects[1:]]  # a circle with centre O, chords AB and CD cross at E
    return [subjects]


def _most(sketch: Sketch, curves: list[Thing]) -> int:
    """How many points these curves have in common, in general."""
    shapes = [figures.fixed_shape(sketch, curve) for curve in curves]
    if len(shapes) == 2 and isinstance(shapes[0], CURVES) and isinstance(shapes[1], CURVES):
        try:
            return len(crossings(shapes[0], shapes[1]))
        except Undefined:
            return 1
    return (
        1 if sum(kind_class(curve) == "straight" for curve in curves) > 1 or len(curves) > 2 else 2
    )


def _common(sketch: Sketch, curves: list[Thing]) -> list[Thing]:
    return [
        p
        for p in points_on(sketch, curves[0])
        if all(p in points_on(sketch, c) for c in curves[1:])
    ]


def still_open(use: Use) -> list[Thing]:
    """The curves last said to meet, unless a new name is wanted and all their points have one."""
    sketch, curves = use.sketch, use.reader.meeting
    is_new = any(not naming.lookup(use.reader, name) for name in use.names)
    named = [point for point in _common(sketch, curves) if point.label] if curves else []
    return [] if is_new and named and len(named) >= _most(sketch, curves) else curves


def _feet(cevian: Thing, *others: Thing) -> list[Thing]:
    """A median meets its side at its own end."""
    bases = cevian.part("base")
    is_own = bases == [*others] or (
        len(bases) == len(others) == 1
        and "extension" in others[0].nouns
        and others[0].part("end") in (bases[0].part("end"), bases[0].part("end")[::-1])
    )
    return cevian.part("foot") if is_own else []


def put_at_crossing(reader: Reader, point: Thing, curve: Thing) -> None:
    """A meeting may be on an extension, but hardly that of what was just called a segment."""
    put_on(reader.sketch, point, curve, loosely=True)
    if curve in reader.bounded and curve.kind == "segment":
        reader.sketch.expect("on", point, curve)
    elif curve in reader.bounded and "extension" in curve.nouns:
        reader.sketch.expect("between", *curve.part("end"), point)


def meet(
    reader: Reader, subjects: list[Thing], objects: list[Thing], count: int, again: bool = False
) -> list[Thing]:
    """`count` new points where the curves meet; all of them if it is 0."""
    sketch = reader.sketch
    groups = _groups(reader, subjects, objects)
    if not objects and len(subjects) == 3 and count == 3 and _most(sketch, subjects[:2]) == 1:
        groups = [[b, c] for b, c in combinations(subjects, 2)][::-1]
    if len(subjects) == len(objects) == count > 1:
        groups = [[a, b] for a, b in zip(subjects, objects, strict=True)]
    if not objects and len(subjects) - 1 == count > 1 and reader.respectively:
        groups = [[subjects[0], other] for other in subjects[1:]]
    if count > len(groups) and all(kind_class(curve) == "straight" for curve in groups[0]):
        raise Misread("straight lines meet at one point only")
    if count % len(groups):
        raise Misread(f"{count} points cannot be shared among {len(groups)} crossings")
    found: list[Thing] = []
    for curves in groups:
        if any(a == b for a, b in combinations(curves, 2)):
            raise Misread(f"{curves[0]} cannot meet itself")
        known = _common(sketch, curves)
        if count == len(groups) and (feet := _feet(*curves) or _feet(*curves[::-1])):
            for curve in (curve for curve in curves if "extension" in curve.nouns):
                put_at_crossing(reader, feet[0], curve)
            found += feet
            continue
        points = [
            sketch.free("point", "PQXY")
            for _ in range(count // len(groups) or max(_most(sketch, curves) - bool(again), 1))
        ]
        for point in points:
            point.nouns.add("intersection")
            for curve in curves:
                put_at_crossing(reader, point, curve)
            for older in known if again else ():
                sketch.say("distinct", point, older)
        figures.distinct(sketch, points)
        reader.meeting = curves
        found += points
    return found


def crossing_points(use: Use, subjects: list[Thing], objects: list[Thing]) -> list[Thing]:
    again = use.has("other", "second") or use.mod("again") is not None
    count = use.count
    if not use.names and not use.phrase.count and use.phrase.det == "where":
        count = 0
    do_concur = all(curve.nouns & _CONCURRENT for curve in subjects) and not subjects[3:]
    if use.phrase.plural and not count and subjects[2:] and not (objects or do_concur):
        if subjects[3:] or any(kind_class(curve) != "straight" for curve in subjects):
            raise Misread("say of each pair of curves where they meet")
        count = 3  # one for each pair
    refers = not (use.names or again or objects) and len(subjects) > 1
    known = _common(use.sketch, subjects) if refers else []
    if known and len(known) == (count or len(known)) == _most(use.sketch, subjects):
        return known
    _keep_subject(use.reader, subjects, objects)
    return meet(use.reader, subjects, objects, count, again)


def _keep_subject(reader: Reader, subjects: list[Thing], objects: list[Thing]) -> None:
    """After `where g meets h`, `it` is g, though h was mentioned later."""
    if objects and len(subjects) == 1:
        reader.history.append(subjects)


def where(use: Use, clause: Clause) -> list[Thing]:
    """`the point where AB meets CD`"""
    reader, mod = use.reader, clause.mods[0]
    with reader.describing([]):
        objects = [] if clause.objects[0].det != "it" else reader.every(mod.args, "shape")
        if objects:  # `it` is not the thing that it meets, nor a circle of which that is a chord
            ends = objects[0].part("end")
            rims = figures.curves_through(use.sketch, ends, {"circle"}) if ends else []
            reader.history = reader.history_without(objects + rims)
        subjects = reader.every(clause.objects, "shape")
        if mod.args and mod.args[0].adjectives == ("opposite",) and subjects[1:]:
            sides = [_facing(use.sketch, subject) for subject in subjects]
            reader.read.add(mod.args[0].span)
            use.mods += [*mod.mods, *mod.args[0].mods, *clause.mods[1:]]
            return meet(reader, subjects, sides, len(sides))
        objects = objects or reader.every(mod.args, "shape")
    use.mods += [*mod.mods, *clause.mods[1:]]
    if own := _own_sides(use.sketch, subjects, objects, mod):
        return meet(reader, subjects, own, len(own))
    if mod.role == "touch":
        objects = objects or [side for circle in subjects for side in circle.part("touched")]
        objects = (
            objects
            or [
                t for t in use.sketch.things if t.kind == "circle" and subjects[0].kind != "circle"
            ][-1:]
        )
        _keep_subject(reader, subjects, objects)
        return touch(reader, subjects, objects, points=True)
    return crossing_points(use, subjects, objects)


def name_points(reader: Reader, points: list[Thing], at: Mod) -> None:
    """Gives the points the names in `at D and E`, and what else is said of them there."""
    if sum(arg.size for arg in at.args) > 1 and all(arg.names for arg in at.args):
        reader.history.append([point.root for point in points])
    for arg in at.args:
        count = arg.size or len(points)
        own, points = points[:count], points[count:]
        use = Use(reader, arg, {"point"}, asked=True)
        if arg.noun in ("", "point", "one") and arg.det not in ("it", "they", "this", "its"):
            use.has("other", "second")
            found = use.finish(own, fresh=False)
        else:
            found = naming.christen(
                reader, own, [naming.name_of(t) for t in reader.things(arg, "point")]
            )
        reader.asked[-1] += found
        reader.history.append(Mention(found, arg.span[0]))


def count_of(at: Mod | None) -> int:
    return sum(arg.size for arg in at.args) if at else 0


@relation(
    "shape vector",
    "meet/crossed:shape*,nothing",
    under="at/in:point*,number again squarely inside/outside:round,polygon on:point*,curve "
    "at_angle:number,angle extended",
)
def meets(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch = reader.sketch
    if any(arg.det == "it" or arg.noun == "one" for arg in mod.args):
        reader.history = reader.history_without(things)
    at, slant = under(mod, "at", "in", "on"), under(mod, "at_angle")
    if (second := under(mod, "in")) and under(mod, "at") and names_under(second.args):
        raise Misread("it gives two places for one meeting", second.span)
    carrier = under(mod, "on")
    carrier = carrier if carrier and "point" not in kinds_of(carrier.args[0]) else None
    at = under(mod, "at", "in") if carrier else at
    if not at and mod.args and _takes_crossings(reader, mod.args[-1]):
        raise Misread("I cannot tell whether these points are where they meet")
    twice = (
        len(things) == len(mod.args) == 1
        and kind_class(things[0]) == "straight"
        and mod.args[0].det == "it"
        and (count_of(at) > 1 or under(mod, "again"))
    )
    if (
        mod.args
        and mod.args[0].det == "it"
        and len(reader.met) == 1
        and reader.met[0] not in things
    ):
        reader.history.append(reader.met)
    if mod.args and "opposite" in mod.args[0].adjectives and not mod.args[0].mods:
        objects = reader.met = [_facing(sketch, thing) for thing in things]
    else:
        objects = reader.met = _met(
            reader, things, mod, "round,conic,polygon" if twice else "shape"
        )
        objects = _own_sides(sketch, things, objects, mod) or objects
    if under(mod, "extended"):
        objects = [extension(sketch, t) if t.kind == "segment" else t for t in objects]
    if under(mod, "outside", "extended") or (
        at and any(m.role == "outside" for a in at.args for m in a.mods)
    ):
        reader.bounded = []
    if at and at.args[0].noun in ("number", "angle"):
        at, slant = under(at, "at"), at
    if (
        len(things) > 1 and len(objects) == count_of(at) == 1
    ):  # perpendiculars meeting OA at M and OB at N
        bases = [
            t
            for t in things
            if any(
                {*map(str, b.part("end"))} == {*map(str, objects[0].part("end"))}
                for b in t.part("base")
            )
        ]
        parallels = [{*pair} for pair in sketch.facts("parallel")]
        able = [t for t in things if {term(t), term(objects[0])} not in parallels]
        things = bases or (able if len(able) == 1 else [reader.next_of(things)])
    for a, b, *_ in _groups(reader, things, objects):
        if under(mod, "squarely"):
            sketch.say("perpendicular", a, b)
        if slant:
            reader.relate(
                [a],
                Mod(
                    slant.span,
                    "at_angle",
                    slant.args,
                    (Mod(slant.span, "to", (naming.phrase_for(b, slant.span),)),),
                ),
            )
    if (region := under(mod, "inside", "outside") or carrier) and not at:
        reader.relate(meet(reader, things, objects, 1), region)
    if at:
        again = (
            under(mod, "again")
            or under(at, "again")
            or any({"other", "second"} & {*arg.adjectives} for arg in at.args)
        )
        names_first = any(naming.lookup(reader, name) for arg in at.args for name in arg.names)
        points = meet(
            reader,
            things,
            objects,
            count_of(at),
            bool(again) and not (names_first and count_of(at) > 1),
        )
        if len(points) == 4 and len(things) == 1 and _are_concentric(objects):
            points = [points[0], *points[2:], points[1]]  # in the order of the line
        name_points(reader, points, at)
        if region:
            reader.relate(points, region)
        reader.history.append(Mention([point.root for point in points], at.span[0]))
        return
    if len(things) > 2 and not objects and sketch.settled:
        meet(reader, things, [], 1)
    for curves in _groups(reader, things, objects):
        for a, b in combinations(curves, 2):
            if a == b:
                raise Misread(f"{a} cannot meet itself")
            sketch.say("crosses", whole(a), whole(b))
            sketch.prefer("crosses", a, b)
        reader.meeting = curves


def _met(reader: Reader, things: list[Thing], mod: Mod, kinds: str) -> list[Thing]:
    """`that tangent` is never the one that is said to meet it."""
    is_bare = all(a.det in ("the", "this") and not (a.mods or a.adjectives) for a in mod.args)
    aside = [thing for thing in things if is_bare and "described" not in thing.nouns]
    for thing in aside:
        thing.nouns.add("described")
    found = reader.every(mod.args, kinds)
    for thing in aside:
        thing.nouns.discard("described")
    return found


def _takes_crossings(reader: Reader, crossed: Phrase) -> bool:
    """In `meets the tangents at D and E`, new letters bring no new tangents if there are some."""
    if crossed.det != "the" or crossed.names or [mod.role for mod in crossed.mods] != ["at"]:
        return False
    names = names_under(crossed.mods)
    older = [t for t in reader.sketch.things if crossed.noun in t.nouns and t.shown]
    older = [thing for thing in older if int(thing.id[1:]) < reader.known]
    is_cevian = crossed.noun in ("median", "altitude", "height", "bisector", "angle_bisector")
    is_told = is_cevian or len(names) <= len(older)
    return bool(names) and is_told and not any(naming.lookup(reader, n) for n in names)


def _facing(sketch: Sketch, straight: Thing) -> Thing:
    """The side of a triangle that is opposite the corner that a line starts from."""
    corners = (
        p for p in points_on(sketch, straight) for t in sketch.things if p in t.part("vertex")
    )
    return opposite_side(sketch, next(corners))


def _own_sides(sketch: Sketch, lines: list[Thing], sides: list[Thing], mod: Mod) -> list[Thing]:
    """Where `the medians meet the sides`, each meets its own."""
    is_unnamed = [(arg.noun, arg.plural, arg.names) for arg in mod.args] == [("side", True, ())]
    if not (is_unnamed and lines[1:] and all(line.nouns & _CONCURRENT for line in lines)):
        return []
    own = [(line.part("base") or [_facing(sketch, line)])[0] for line in lines]
    if any(side not in sides for side in own):
        raise Misread("say which side each of them meets")
    return own


def _are_concentric(curves: list[Thing]) -> bool:
    centres = [curve.part("centre") for curve in curves]
    return len(centres) == 2 and bool(centres[0]) and centres[0] == centres[1]


def contact(sketch: Sketch, a: Thing, b: Thing) -> Thing:
    if known := _common(sketch, [a, b]):
        return known[0]
    point = sketch.free("point", "TUV")
    for curve in (a, b):
        put_on(sketch, point, curve, loosely=True)
    return point


def touch(
    reader: Reader, subjects: list[Thing], objects: list[Thing], how: str = "", points: bool = False
) -> list[Thing]:
    """Says that curves touch, and gives the points of contact if they are wanted."""
    sketch = reader.sketch
    objects = [
        side for t in objects for side in (figures.sides(sketch, t) if t.kind == "polygon" else [t])
    ]
    if subjects[0].kind == "polygon":
        subjects, objects = objects, figures.sides(sketch, subjects[0])
    pairs = (
        [list(pair) for pair in combinations(subjects, 2)]
        if not objects
        else _groups(reader, subjects, objects)
    )
    if not pairs:
        raise Misread(f"it does not say what {subjects[0]} touches")
    for a, b in pairs:
        if a == b:
            raise Misread(f"{a} cannot touch itself")
        a, b = (b, a) if kind_class(b) == "straight" else (a, b)
        if kind_class(b) == "straight":
            raise Misread(f"two straight lines, {a} and {b}, cannot touch")
        if kind_class(a) == "straight":
            sketch.say("tangent", a, b)
            a.root.nouns.add("tangent")
        elif how:
            sketch.say(how, a, b)
        else:
            sketch.say("tangent", a, b)
            sketch.prefer("touches_outside", a, b)
    for circle in (t for t in subjects if t.kind == "circle" and t.is_free):
        _keep_inside(sketch, circle, objects)
    return [contact(sketch, a, b) for a, b in pairs] if points else []


def _keep_inside(sketch: Sketch, circle: Thing, touched: list[Thing]) -> None:
    """A circle that touches sides or arms does so on them, not on their extensions."""
    for side in (thing for thing in touched if thing.kind == "segment" and len(touched) > 1):
        a, b = side.part("end")
        sketch.prefer("between", a, of("centre", circle), b)
        for corner in (p for other in touched for p in other.part("end") if p not in (a, b)):
            sketch.prefer("same_side", of("centre", circle), corner, side)
            break
