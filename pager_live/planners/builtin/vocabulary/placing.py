"""What prepositions say of where a point is."""

from itertools import pairwise

from pager_live.planners.builtin import figures, naming, salience
from pager_live.planners.builtin.figures import points_on, put_on, whole
from pager_live.planners.builtin.frames import CURVES, kinds_of, relation
from pager_live.planners.builtin.reader import Reader
from pager_live.planners.builtin.sketch import Sketch, Thing, of, term
from pager_live.planners.builtin.syntax import Misread, Mod, Phrase
from pager_live.planners.builtin.use import extension
from pager_live.planners.builtin.vocabulary import quantities, triangles
from pager_live.planners.builtin.vocabulary.relations import others, satisfies, under


@relation("point", "on:curve,polygon", under="beyond:point")
def lies_on(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch = reader.sketch
    if len(things) > 2 and len(mod.args) == 1 and _is_some(mod.args[0]):
        mod = mod._replace(args=(mod.args[0]._replace(det="a", adjectives=(), count=0),))
    curves = others(reader, things, mod, "curve,polygon")
    is_line = bool(sketch.settled) and not any(arg.noun for arg in mod.args)
    if beyond := under(mod, "beyond"):
        curves = [extension(sketch, curve, reader.one(beyond.args, "point")) for curve in curves]
    both = (
        len(things) > 1
        and len(curves) > 1
        and len(things) != len(curves)
        and any(arg.count == 2 for arg in mod.args)
    )
    for point, curve in reader.pairs(things, curves, not both):
        put_on(sketch, point, curve, loosely=is_line)
        for end in curve.part("end") if point.is_free and point not in curve.part("end") else ():
            sketch.say("distinct", point, end)
    if mod.amount:
        start = (curves[0].part("said") or curves[0].part("end"))[0]
        quantities.compare(
            sketch, [of("dist", start, t) for t in things], "equal", reader.numbers([mod.amount])
        )


def _is_some(phrase: Phrase) -> bool:
    """`on one circle` and `on the same line` say that there is such a one."""
    told = phrase.adjectives in (("any",), ("same",), ("common",))
    return told and phrase.noun in ("line", "circle") and not phrase.names


@relation("point", "off/not_on:curve*")
def off(reader: Reader, things: list[Thing], mod: Mod) -> None:
    for point, curve in reader.pairs(things, others(reader, things, mod, "curve"), False):
        reader.sketch.say("off", point, curve)


@relation(
    "point", "in/inside/outside:round,polygon,conic,angle inside:straight internally externally"
)
def within(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch = reader.sketch
    if mod.args and all(kinds_of(arg) <= {"straight", "vector", "number"} for arg in mod.args):
        lies_on(reader, things, mod)
        return
    word = "outside" if mod.role in ("outside", "externally") else "inside"
    regions = others(reader, things, mod, "round,polygon,conic,angle") or salience.salient(
        reader, {"circle", "polygon"}
    )
    if not regions:
        raise Misread(f"it does not say {word} what")
    if mod.args and mod.args[0].det == "it":
        regions = [_whole_of(sketch, region) for region in regions]
    for point, region in reader.pairs(things, regions, False):
        if region.kind != "angle":
            sketch.say(word, point, region)
        elif word == "inside":
            a, vertex, b = region.args
            if term(point) in map(sketch.current, region.args):
                raise Misread(f"{point} is on an arm of the angle, and not inside it")
            sketch.say("same_side", point, a, of("line", vertex, b))
            sketch.say("same_side", point, b, of("line", vertex, a))
        else:
            raise Misread("I do not read “outside an angle”")


def _whole_of(sketch: Sketch, region: Thing) -> Thing:
    """After `a triangle with angle A = 50°`, `inside it` is inside the triangle."""
    if region.kind != "angle":
        return region
    points = {*map(sketch.current, region.args)}
    wholes = [t for t in sketch.things if t.shown and points <= {*map(term, t.part("vertex"))}]
    return next((t for t in wholes[::-1] if t.kind == "polygon"), region)
    return None


@relation("point", "at/equal:point,number at:conic", under="from:point,straight")
def at(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch, arg = reader.sketch, mod.args[0]
    if arg.noun == "distance" and (
        source := under(mod, "from") or next((m for m in arg.mods if m.role == "from"), None)
    ):
        amount = arg._replace(mods=tuple(m for m in arg.mods if m.role != "from"))
        return reader.relate(things, Mod(mod.span, "distant", source.args, amount=amount))
    if mod.mods:
        raise Misread(f"I cannot account for “{reader.text[slice(*mod.mods[0].span)]}” here")
    if arg.names and arg.names[0].equation:
        return satisfies(reader, things, mod)
    places = others(reader, things, mod, "point") if len(things) == 1 or arg.size != 0 else []
    for point, place in reader.pairs(
        things,
        places or reader.identify([naming.phrase_for(t, mod.span) for t in things], mod.args),
    ):
        sketch.merge(place, point)
    return None


@relation("point", "between:point2,straight2")
def between(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch, ends = reader.sketch, others(reader, things, mod, "point,straight")
    if len(ends) != 2 or (ends[0].kind == "point") != (ends[1].kind == "point"):
        raise Misread("between takes two points or two lines")
    if ends[0].kind != "point":
        for point, (line, other) in ((p, pair) for p in things for pair in (ends, ends[::-1])):
            beyond = [p for p in points_on(sketch, other) if p not in points_on(sketch, line)]
            sketch.say(
                "same_side", point, beyond[0] if beyond else of("anchor", other), whole(line)
            )
        return
    if any(point in ends for point in things):
        raise Misread("a point is not between itself and another")
    for point in things:
        if not figures.curves_through(sketch, [point, *ends], {"circle", "arc", "conic"}):
            sketch.say("on", point, of("line", *ends))
        sketch.say("between", ends[0], point, ends[1])


@relation("point", "beyond:point")
def beyond(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch, (end,) = reader.sketch, others(reader, things, mod, "point")
    for point in things:
        through = figures.curves_through(sketch, [point, end], {"straight"})
        starts = [p for t in through if end in t.part("end") for p in t.part("end") if p != end]
        if not starts:
            raise Misread(f"it does not say on which line {point} is beyond {end}")
        sketch.say("between", starts[0], end, point)
    if mod.amount:
        gaps = [of("dist", end, point) for point in things]
        quantities.compare(sketch, gaps, "equal", reader.numbers([mod.amount]))


@relation("point", "order in_order:point*")
def in_order(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch, things = reader.sketch, reader.every(mod.args, "point") or things
    carriers = [figures.curves_through(sketch, [point], CURVES) for point in things]
    is_placed = all(
        own or point.part("source") for point, own in zip(things, carriers, strict=True)
    )
    is_lined = (term(things[-1]), of("line", *things[:2])) in sketch.facts("on")
    if is_placed and not (mod.args or is_lined or figures.curves_through(sketch, things, CURVES)):
        return  # the midpoints P, Q and R of AB, BC and CA, in that order
    if len(things) > 3 and figures.curves_through(sketch, things, {"circle", "arc", "conic"}):
        sketch.say("convex", *things)
    elif not figures.curves_through(sketch, things, {"circle", "arc", "conic"}):
        for a, b, c in zip(things, things[1:], things[2:], strict=False):
            sketch.say("between", a, b, c)


@relation("point", "equidistant:point*,straight*")
def equidistant(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch = reader.sketch
    for point in things:
        found = others(reader, things, mod, "point,straight")
        for a, b in pairwise(quantities.gap(sketch, point, thing) for thing in found):
            sketch.say("equal", a, b)
        for shape in (
            t
            for t in sketch.things
            if t.kind == "polygon" and all(s in figures.sides(sketch, t) for s in found)
        ):
            sketch.prefer("inside", point, shape)


@relation("point", "nearer/farther:point,straight,nothing", under="than:point")
def nearer(reader: Reader, things: list[Thing], mod: Mod) -> None:
    """`A nearer to P` tells two points of one meeting apart; `P nearer to A than to B`,
    two places.
    """
    if things[1:] and not under(mod, "than"):
        raise Misread(f"it does not say which of them is {mod.role}")
    for point in things:
        _nearer(reader, point, things, mod)


def _nearer(reader: Reader, point: Thing, things: list[Thing], mod: Mod) -> None:
    sketch = reader.sketch
    targets = others(reader, things, mod, "point,straight") if mod.args else reader.measured_from
    if not targets:
        raise Misread("it does not say nearer to what")
    reader.measured_from = targets
    twins = next(
        (g for g in reader.history[::-1] if len(g) == 2 and point in g and g[0].kind == "point"), []
    )
    rivals = [(twin, targets[0]) for twin in twins if twin != point and twin != targets[0]]
    for carrier in (
        figures.curves_through(sketch, [point, targets[0]], {"straight"}) if not rivals else ()
    ):
        rivals += [
            (point, end)
            for end in carrier.part("end")
            if end != targets[0] and targets[0] in carrier.part("end")
        ]
    if than := under(mod, "than"):
        rival = reader.one(than.args, "point")
        is_twin = rival in twins or targets[0].kind != "point"
        rivals = [(rival, targets[0]) if is_twin else (point, rival)]
    carriers = figures.curves_through(sketch, [point], {"straight", "circle"})
    if (
        not rivals and len(carriers) == 1 and mod.role == "nearer"
    ):  # the point of a curve nearest to another
        axis = (
            of("ray", figures.centre(sketch, carriers[0]), targets[0])
            if carriers[0].kind == "circle"
            else of("perpendicular", targets[0], carriers[0])
        )
        return sketch.say("on", point, axis)
    if not rivals:
        raise Misread("it does not say nearer than what")
    pair = quantities.gap(sketch, point, targets[0]), quantities.gap(sketch, *rivals[0])
    return sketch.say("less", *(pair if mod.role == "nearer" else pair[::-1]))


@relation("point", "aligned/not_aligned:point2,straight")
def aligned(reader: Reader, things: list[Thing], mod: Mod) -> None:
    found = others(reader, things, mod, "point,straight")
    first, second = (end for thing in found for end in thing.part("end") or [thing])
    line = of("line", first, second)
    for point in things:
        reader.sketch.say("on" if mod.role == "aligned" else "off", point, line)


@relation("point", "other/unequal/not_lands:point*")
def other_than(reader: Reader, things: list[Thing], mod: Mod) -> None:
    for point, rival in reader.pairs(things, others(reader, things, mod, "point"), False):
        reader.sketch.say("distinct", point, rival)


@relation("point", "antipodal/opposite:point,straight")
def opposite(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch = reader.sketch
    for point, facing in reader.pairs(things, others(reader, things, mod, "point,straight")):
        circles = (
            figures.curves_through(sketch, [facing], {"circle"}) if facing.kind == "point" else []
        )
        shapes = [t for t in sketch.things[::-1] if point in t.part("vertex")]
        if shapes and mod.role == "opposite":
            sketch.merge(point, triangles.opposite_corner(sketch, shapes[0], facing))
        elif circles:
            circle = next((c for c in circles if point in points_on(sketch, c)), circles[0])
            sketch.say("on", point, circle)
            sketch.say("midpoint", figures.centre(sketch, circle), facing, point)
        else:
            raise Misread(f"I cannot tell what is opposite {facing}")


@relation("point", "quadrant1 quadrant2 quadrant3 quadrant4")
def quadrant(reader: Reader, things: list[Thing], mod: Mod) -> None:
    signs = {"1": (1, 1), "2": (-1, 1), "3": (-1, -1), "4": (1, -1)}[mod.role[-1]]
    for point in things:
        for measure, sign in zip(("abscissa", "ordinate"), signs, strict=True):
            reader.sketch.say("less", *(0, of(measure, point))[::sign])


@relation("point", "complete:polygon about:circle")
def completes(reader: Reader, things: list[Thing], mod: Mod) -> None:
    """`D, which completes the parallelogram ABCD`; `four points round a circle`"""
    if mod.role == "about":
        return lies_on(reader, things, mod)
    (shape,) = reader.every(mod.args, "polygon", asked=True)
    if not all(point in shape.part("vertex") for point in things):
        raise Misread(f"{things[0]} is not a corner of {shape}")
    return None
