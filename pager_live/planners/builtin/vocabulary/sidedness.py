"""Which side of a line or a boundary a thing is on."""

from functools import partial
from itertools import pairwise, product

from pager_live.geometry.formula import Term, call
from pager_live.planners.builtin import figures, salience
from pager_live.planners.builtin.figures import joining, points_on, put_on, whole
from pager_live.planners.builtin.frames import relation
from pager_live.planners.builtin.reader import Reader
from pager_live.planners.builtin.sketch import Sketch, Stated, Thing, of
from pager_live.planners.builtin.syntax import Misread, Mod
from pager_live.planners.builtin.vocabulary.relations import others, under
from pager_live.planners.builtin.vocabulary.triangles import opposite_side


def _witness(sketch: Sketch, thing: Thing, line: Thing) -> Term:
    """A point that shows which side of a line a thing is on."""
    if thing.kind == "point":
        return Term(thing.root.id)
    if thing.kind == "arc":
        middle = sketch.free("point")
        sketch.say("on", middle, thing)
        sketch.say("equal", *(of("dist", middle, end) for end in thing.part("end")))
        return Term(middle.id)
    off_it = [
        p for p in thing.part("vertex") or thing.part("end") if p not in points_on(sketch, line)
    ]
    if thing.kind == "angle":
        off_it = [
            p for arg in thing.args if (p := sketch.by_id[arg.head]) not in points_on(sketch, line)
        ]
    if not off_it and thing.kind != "circle":
        raise Misread(f"I cannot tell which side {thing} is on")
    return Term(off_it[0].id) if off_it else of("centre", thing)


def _base_of(reader: Reader, thing: Thing) -> Thing:
    if ends := thing.part("against")[:2] or (
        thing.part("end") if thing.kind == "arc" else thing.part("vertex")[:2]
    ):
        return joining(reader.sketch, "segment", *ends, shown=False)
    found = thing.part("base") or salience.salient(reader, {"straight"})
    if not found:
        raise Misread("it does not say of which line")
    return found[0]


@relation(
    "point polygon arc circle angle straight",
    "same_side/other_side:straight,point,nothing away:point,polygon",
    under="as/from/to:point*,polygon,arc",
)
def side_of(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch, word = reader.sketch, "same_side" if mod.role == "same_side" else "opposite_sides"
    rival = mod if mod.role == "away" else under(mod, "as", "from", "to")
    line = (
        others(reader, things, mod, "straight,point")[0]
        if mod.args and mod.role != "away"
        else _base_of(reader, things[0])
    )
    is_unsaid = "side" in line.nouns and not any(line in group for group in reader.history)
    if mod.role == "away" and things[0].kind == "point" and is_unsaid:
        if any(point in shape.part("vertex") for point in things for shape in sketch.things):
            raise Misread("it does not say of which line")
        side = opposite_side(sketch, reader.one(mod.args, "point"))  # P on the side opposite A
        for point in things:
            put_on(sketch, point, side)
        return None
    is_loose = not (mod.args or rival or things[0].part("against"))
    if is_loose and things[0].kind == "polygon" and int(line.id[1:]) > int(things[0].id[1:]):
        raise Misread("it does not say the side of what")  # that line is a side of its own
    group = things + (reader.every(rival.args, "point,polygon,arc") if rival else [])
    if line.kind == "point":
        return _about_point(sketch, group, word, line)
    if len(group) < 2:
        group = [
            t
            for t in sketch.things
            if t.kind == things[0].kind
            and t.shown
            and t not in group
            and t not in points_on(sketch, line)
        ][-1:] + group
    if len(group) < 2:
        raise Misread("it does not say the side of what")
    witnesses = [_witness(sketch, thing, line) for thing in group]
    own, rest = witnesses[: len(things)], witnesses[len(things) :]
    for a, b in product(own, rest) if rival else pairwise(witnesses):
        sketch.say(word, a, b, whole(line))
    return None


def _about_point(sketch: Sketch, group: list[Thing], word: str, point: Thing) -> None:
    """Two parallel chords on opposite sides of the centre, or two points on a line through it."""
    first, second = group
    if first.kind == second.kind == "point":
        way = of("perpendicular", point, of("line", first, second))
        sketch.say(word, first, second, way)
    else:
        sketch.say(word, first.part("end")[0], second.part("end")[0], of("parallel", point, first))


@relation("point polygon arc circle angle", "above/below/left/right:point,straight,nothing")
def direction(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch = reader.sketch
    if mod.amount:
        raise Misread("give the coordinates of the point, or translate another")
    for thing in things:
        (base,) = others(reader, things, mod, "point,straight") or [_base_of(reader, thing)]
        if mod.role in ("left", "right") and base.kind == thing.kind == "point":
            sketch.say("left_of", *((thing, base) if mod.role == "left" else (base, thing)))
        elif mod.role in ("above", "below") and base.kind == thing.kind == "point":
            sketch.say("higher", *((thing, base) if mod.role == "above" else (base, thing)))
        elif mod.role in ("above", "below") and base.kind != "point":
            if (
                thing.kind == "polygon"
                and base.part("end")
                and not any(c.label for c in thing.part("vertex"))
                and not thing.part("against")
                and not any(p in thing.part("vertex") for p in base.part("end"))
            ):
                for corner, end in zip(thing.part("vertex"), base.part("end"), strict=False):
                    sketch.merge(corner, end)
            sketch.say(mod.role, _witness(sketch, thing, base), whole(base))
        else:
            raise Misread(f"I cannot place {thing} that way")


@relation("polygon", "externally internally")
def outwards(reader: Reader, things: list[Thing], mod: Mod) -> None:
    for shape in things:
        if not shape.part("against"):
            raise Misread(f"{shape} is not built on a side of another polygon")
        a, b, old, new = shape.part("against")
        reader.sketch.say(
            "opposite_sides" if mod.role == "externally" else "same_side",
            new,
            old,
            of("line", a, b),
        )


@relation("polygon circle straight", "inside/outside:round,polygon,angle,nothing")
def contained(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch = reader.sketch
    if not mod.args:
        reader.qualify(
            things, "separate" if mod.role == "outside" and len(things) > 1 else mod.role
        )
    for thing, region in reader.pairs(
        things, others(reader, things, mod, "round,polygon,angle"), False
    ):
        if thing == region:
            raise Misread(f"{thing} is not {mod.role} itself")
        if region.kind == "angle":
            vertex = sketch.by_id[region.args[1].head]
            reader.relate([end for end in thing.part("end") if end != vertex], mod)
        elif thing.kind == region.kind == "circle":
            sketch.say("within" if mod.role == "inside" else "separate", thing, region)
        elif thing.kind == "circle" and mod.role == "inside" and region.kind == "polygon":
            sketch.say("inside", of("centre", thing), region)
            for side in figures.sides(sketch, region):
                sketch.say(
                    "less",
                    call("*", 0.98, of("radius", thing)),
                    of("height", of("centre", thing), side),
                )
        elif thing.part("against"):
            outwards(
                reader,
                [thing],
                mod._replace(role="externally" if mod.role == "outside" else "internally"),
            )
        elif corners := [
            p
            for p in thing.part("vertex") or thing.part("end")
            if p not in points_on(sketch, region)
        ]:
            for corner in corners:
                sketch.say(mod.role, corner, region)
                reader.postponed.append(partial(_spare, sketch, sketch.stated[-1], corner, region))
        else:
            raise Misread(f"I cannot put {thing} {mod.role} {region}")


def _spare(sketch: Sketch, stated: Stated, corner: Thing, region: Thing) -> None:
    """A hexagon inside a circle may yet be said to have its corners on it."""
    if corner.root in points_on(sketch, region.root):
        sketch.stated.remove(stated)
