"""What curves pass through, and how lines run."""

from itertools import combinations, pairwise

from pager_live.geometry.formula import as_term, call, constant
from pager_live.plan.linear import combine
from pager_live.planners.builtin import figures
from pager_live.planners.builtin.figures import kind_class, points_on, put_on, whole
from pager_live.planners.builtin.frames import kinds_of, relation
from pager_live.planners.builtin.reader import Reader
from pager_live.planners.builtin.sketch import Thing, of
from pager_live.planners.builtin.syntax import Misread, Mod
from pager_live.planners.builtin.vocabulary import meeting, sizes, triangles
from pager_live.planners.builtin.vocabulary.relations import others, under


@relation("curve vector", "through/join/from/to/between:point* through:shape between:straight2")
def through(reader: Reader, things: list[Thing], mod: Mod) -> None:
    if mod.role == "between" and "point" not in kinds_of(mod.args[0]):
        return _between_arms(reader, things, mod)
    if mod.mods:  # it goes through the line at Y
        return reader.relate(things, mod._replace(role="meet"))
    sketch, points = reader.sketch, others(reader, things, mod, "point")
    if mod.role == "between" and len(points) != 2:
        raise Misread("between takes two points")
    if things[1:] and points[2:] and len(things) != len(points) and things[0].kind == "line":
        raise Misread("say through which points each line passes")
    in_turn = len(things) == len(points) > 1 and (
        kind_class(things[0]) == "straight" or mod.args[0].each
    )
    for curve, point in reader.pairs(things, points, in_turn):
        if mod.role != "through" and kind_class(curve) == "circle":
            raise Misread(f"“{reader.text[slice(*mod.span)]}” cannot be said of a circle")
        if mod.role == "through" and curve.kind == "segment" and point in curve.part("end"):
            raise Misread(f"it goes without saying that {curve} passes through {point}")
        if curve.kind == "circle" and point in curve.part("centre"):
            raise Misread("a circle does not pass through its own centre; name the points")
        spare = [p for p in curve.part("spare") if not p.shown and p.is_free]
        ends = curve.part("end") if curve.kind != "line" and not spare else []
        if mod.role in ("from", "to") and ends and point not in ends:
            end = ends[mod.role == "to"]
            if end.label:
                raise Misread(f"{curve} ends at {end}, not at {point}")
            sketch.merge(end, point)
        elif mod.role == "through" and curve.kind == "segment" and reader.sketch.settled:
            put_on(sketch, point, curve, loosely=True)
        elif (
            spare
            and point not in curve.part("end") + curve.part("focus")
            and curve not in sketch.ancestors(point)
        ):
            sketch.merge(spare[0], point)
        else:
            put_on(
                sketch,
                point,
                curve,
                loosely=curve.kind != "segment" or point in points_on(sketch, curve),
            )
    if mod.role == "through":
        reader.history += [points] * (len(points) > 1)
    return None


def _between_arms(reader: Reader, things: list[Thing], mod: Mod) -> None:
    """`OC between OA and OB`"""
    (vertex, a), (other, b) = (
        arm.part("said") or arm.part("end") for arm in others(reader, things, mod, "straight")
    )
    for ends in (ray.part("end") for ray in things):
        if vertex != other or vertex not in ends:
            raise Misread("only a ray from their vertex lies between two arms")
        (tip,) = (end for end in ends if end != vertex)
        reader.sketch.say("same_side", tip, a, of("line", vertex, b))
        reader.sketch.say("same_side", tip, b, of("line", vertex, a))


@relation("straight", "extended", under="beyond/to:point")
def produced(reader: Reader, things: list[Thing], mod: Mod) -> None:
    """A phrase reads this itself, since it then stands for the extension."""
    raise Misread("I cannot tell what is extended")


@relation("straight", "on:straight")
def along(reader: Reader, things: list[Thing], mod: Mod) -> None:
    for part, carrier in reader.pairs(things, others(reader, things, mod, "straight")):
        if part.kind != "segment" or part == carrier or part.part("base"):
            raise Misread(f"{part} cannot lie on {carrier}")
        for end in part.part("end"):
            put_on(reader.sketch, end, carrier)


@relation("straight", "equidistant:point*")
def equally_far(reader: Reader, things: list[Thing], mod: Mod) -> None:
    points = others(reader, things, mod, "point")
    gaps = [of("height", point, line) for line in things for point in points]
    if len(gaps) < 2:
        raise Misread("it does not say as far as what")
    for a, b in pairwise(gaps):
        reader.sketch.say("equal", a, b)


@relation("straight", "nearer/farther:point", under="than:point")
def nearer_of_two(reader: Reader, things: list[Thing], mod: Mod) -> None:
    """`the common tangent nearer to M` is nearer to M than to the point named with it."""
    (point,), than = others(reader, things, mod, "point"), under(mod, "than")
    pairs = (g for g in reader.history[::-1] if len(g) == 2 and point in g)
    (rival,) = reader.every(than.args, "point") if than else [p for p in next(pairs) if p != point]
    for line in things:
        gaps = [of("height", place, line) for place in (point, rival)]
        reader.sketch.say("less", *gaps[:: 1 if mod.role == "nearer" else -1])


@relation("curve", "not_through:point*")
def not_through(reader: Reader, things: list[Thing], mod: Mod) -> None:
    for curve, point in reader.pairs(things, others(reader, things, mod, "point"), False):
        if curve.kind == "arc":
            raise Misread(f"I cannot tell which arc avoids {point}")
        if point in curve.part("end"):
            raise Misread(f"{point} is an end of {curve}")
        reader.sketch.say("off", point, curve)


@relation(
    "straight vector",
    "parallel/perpendicular/nonparallel/not_parallel:straight,vector,nothing",
    under="at:point",
)
def directed(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch = reader.sketch
    if mod.args and "opposite" in mod.args[0].adjectives and not mod.args[0].mods:
        corners = [
            next(
                (
                    p
                    for p in points_on(sketch, t)
                    if any(p in s.part("vertex") for s in sketch.things)
                ),
                t,
            )
            for t in things
        ]
        pairs = [
            (t, triangles.opposite_side(sketch, corner))
            for t, corner in zip(things, corners, strict=True)
        ]
    elif mod.args:
        pairs = reader.pairs(things, others(reader, things, mod, "straight,vector"))
    else:
        pairs = list(pairwise(things)) if mod.role == "parallel" else list(combinations(things, 2))
    if not pairs:
        raise Misread(f"it does not say {mod.role} to what")
    for a, b in pairs:
        if a == b:
            raise Misread(f"{a} is compared with itself")
        if mod.role not in ("parallel", "perpendicular"):
            sketch.say("crosses", whole(a), whole(b))
            continue
        sketch.say(mod.role, a, b)
        if mod.role == "perpendicular":
            a.root.parts.setdefault("base", [b])
            a.root.nouns.add("perpendicular")
            reader.meeting = things if mod.args and things[1:] else [a, b]
        else:
            a.root.nouns.add("parallel")
            b.root.nouns |= {"parallel"} if not mod.args else set()
            sketch.say("distinct", whole(a), whole(b))
            if a.kind == b.kind == "segment":
                reader.history.append([a, b])
    if foot := under(mod, "at"):
        feet = reader.every(foot.args, "point")
        if len(feet) != len(pairs):
            raise Misread("each pair of lines meets at one point")
        for (a, b), point in zip(pairs, feet, strict=True):
            for line in (a, b):
                meeting.put_at_crossing(reader, point, line)
            a.root.parts.setdefault("foot", [point])


@relation("arc", "clockwise anticlockwise")
def running(reader: Reader, things: list[Thing], mod: Mod) -> None:
    for arc in things:
        start, end = arc.part("end")[:: -1 if mod.role == "clockwise" else 1]
        middle = figures.centre(reader.sketch, arc)
        reader.sketch.say("on", of("rotate", start, middle, 1), arc)
        reader.sketch.say("equal", of("sweep", arc), of("turn", start, middle, end))


@relation("straight", "at:point,number,angle", under="to/with/from:straight")
def stands_at(reader: Reader, things: list[Thing], mod: Mod) -> None:
    """`at B, a line perpendicular to AB`: it passes through B, and so does what it stands on."""
    if mod.args[0].noun in ("number", "angle"):
        return slants(reader, things, mod)
    for line, point in reader.pairs(things, others(reader, things, mod, "point")):
        touched = [
            reader.sketch.by_id[b.head]
            for a, b in reader.sketch.facts("tangent")
            if a.head == line.id
        ]
        for curve in (line, *line.part("base"), *touched):
            put_on(reader.sketch, point, curve, loosely=True)
    return None


@relation("straight", "at_angle/make:number,angle", under="to/with/from:straight at:point")
def slants(reader: Reader, things: list[Thing], mod: Mod) -> None:
    """`at 30° to AB`, `making an angle of 30° with AB`"""
    sketch, arg = reader.sketch, mod.args[0]
    mods = [*mod.mods, *arg.mods]
    number = (
        arg if arg.values else next((a for m in mods for a in m.args if a.noun == "number"), None)
    )
    sizes_said = [amount.term for amount in number.values] if number else []
    values = sizes_said or [as_term(90)] * ("right" in arg.adjectives)
    base = next((m for m in mods if m.role in ("to", "with", "from")), None)
    if (
        len(values) not in (1, len(things))
        or (base is None and len(things) != 2)
        or any(m.role not in ("to", "with", "from", "of", "amount", "at") for m in mods)
    ):
        raise Misread("an angle between lines needs its size and both lines")
    is_to_axis = base and all(
        p.noun == "xaxis" and "negative" not in p.adjectives for p in base.args
    )
    for a, b in (
        reader.pairs(things, others(reader, things, base, "straight"))
        if base
        else [(things[0], things[1])]
    ):
        for point in (p for m in mods if m.role == "at" for p in reader.every(m.args, "point")):
            put_on(sketch, point, a)
            put_on(sketch, point, b)
        value = values[things.index(a) % len(values)]
        shared = [p for p in a.part("end") if p in b.part("end")]
        if shared:
            ends = [next(p for p in t.part("end") if p != shared[0]) for t in (a, b)]
            sizes.set_angle(reader, sketch.make("angle_mark", ends[0], shared[0], ends[1]), value)
        elif is_to_axis and not things[1:] and constant(value) not in (None, 90):
            sketch.say("equal", of("slope", a), call("tan", call("/", call("*", value, "pi"), 180)))
        else:
            acute = value if (constant(value) or 0) <= 90 else combine("-", as_term(180), value)
            sketch.say("equal", of("inclination", a, b), acute)


@relation("straight", "bisect:straight,angle,nothing", under="at:point squarely")
def bisects(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch = reader.sketch
    targets = others(reader, things, mod, "straight,angle")
    for line, target in (
        reader.pairs(things, targets) if targets else list(zip(things, things[::-1], strict=True))
    ):
        if target.kind == "angle":
            a, vertex, b = (sketch.by_id[arg.head] for arg in target.args)
            put_on(sketch, vertex, line)
            sketch.say("bisects", line, a, vertex, b)
            for end in (
                end for end in line.part("end") if vertex in line.part("end") and end != vertex
            ):
                sketch.prefer("same_side", end, b, of("line", vertex, a))
            line.nouns.add("angle_bisector")
            line.parts["halves"] = [a, vertex, b]
            place = under(mod, "at")
            if place and reader.one(place.args, "point") not in points_on(sketch, line):
                raise Misread("say what the bisector meets there", place.span)
            continue
        if len(target.part("end")) != 2 or target == line:
            raise Misread(f"{target} has no ends, and cannot be bisected")
        middle = figures.midpoint(sketch, *target.part("end"))
        put_on(sketch, middle, line, loosely=True)
        if not targets:
            sketch.merge(middle, figures.midpoint(sketch, *line.part("end")))
        if under(mod, "squarely"):
            sketch.say("perpendicular", line, target)
        if place := under(mod, "at"):
            sketch.merge(middle, reader.one(place.args, "point"))
