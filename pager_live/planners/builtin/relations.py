"""What prepositions and relating verbs say of the things that they are attached to."""

from itertools import combinations, pairwise

from pager_live.geometry.formula import Term, as_term, call, constant
from pager_live.plan.linear import combine
from pager_live.planners.builtin import figures, naming, polygons, quantities, reference
from pager_live.planners.builtin.figures import joining, kind_class, points_on, put_on, whole
from pager_live.planners.builtin.frames import NOUNS, relation
from pager_live.planners.builtin.reader import ANYTHING, Reader, extension, inheriting
from pager_live.planners.builtin.sketch import Sketch, Thing, of
from pager_live.planners.builtin.syntax import Misread, Mod, Phrase


def under(mod: Mod, *roles: str) -> Mod | None:
    return next((sub for sub in mod.mods if sub.role in roles), None)


def others(reader: Reader, things: list[Thing], mod: Mod, kinds: str) -> list[Thing]:
    """A modifier's arguments. `it` there is never the thing that is being described."""
    history = reader.history
    if any(arg.det in ("it", "they") or arg.noun == "one" for arg in mod.args):
        reader.history = [group for group in history if not any(thing in things for thing in group)]
        for thing in things:
            thing.nouns.add("described")
    kept = len(reader.history)
    with reader.describing([]):
        found = reader.every(mod.args, kinds)
    reader.history = history + reader.history[kept:] if reader.history is not history else history
    for thing in things:
        thing.nouns.discard("described")
    return found


@relation("thing text", "with:thing* such whose")
def described(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch = reader.sketch
    reader.history += [things] * bool(things)
    with reader.describing(things):
        for clause in mod.clauses:
            reader.clause(clause)
        for arg in sorted(inheriting(mod.args), key=lambda arg: arg.noun != "centre"):
            if (
                arg.names
                and arg.names[0].equation
                and not arg.noun
                and things
                and things[0].kind == "point"
            ):
                satisfies(reader, things, mod._replace(args=(arg,)))
                for inner in arg.mods:
                    reader.relate(things, inner)
            elif arg.noun in ("", "point") and not arg.mods and not arg.adjectives and things:
                loose = reader.things(arg, "point,straight")
                for thing, point in reader.pairs(things, loose, False):
                    if point.kind != "point" or thing.kind == "point":
                        raise Misread(f"I cannot tell how {point} belongs to {thing}")
                    if point not in thing.part("vertex"):
                        put_on(sketch, point, thing)
            else:
                reader.mention(arg)


@relation("point", "on:curve,polygon", under="beyond:point")
def lies_on(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch = reader.sketch
    curves = others(reader, things, mod, "curve,polygon")
    if beyond := under(mod, "beyond"):
        curves = [extension(sketch, curve, reader.one(beyond.args, "point")) for curve in curves]
    both = (
        len(things) > 1
        and len(curves) > 1
        and len(things) != len(curves)
        and any(arg.count == 2 for arg in mod.args)
    )
    for point, curve in reader.pairs(things, curves, not both):
        put_on(sketch, point, curve)
        for end in curve.part("end") if point.is_free and point not in curve.part("end") else ():
            sketch.say("distinct", point, end)
    if mod.amount:
        start = (curves[0].part("said") or curves[0].part("end"))[0]
        quantities.compare(
            sketch, [of("dist", start, t) for t in things], "equal", reader.numbers([mod.amount])
        )


def _along(sketch: Sketch, point: Thing, ends: list[Thing], share: Term) -> None:
    divide(sketch, point, ends, share, combine("-", as_term(1), share))


@relation("point", "halfway:point2,straight")
def halfway(reader: Reader, things: list[Thing], mod: Mod) -> None:
    ends = [
        end
        for thing in others(reader, things, mod, "point,straight")
        for end in thing.part("end") or [thing]
    ]
    if len(ends) != 2:
        raise Misread("halfway is between two points")
    reader.sketch.merge(figures.midpoint(reader.sketch, *ends), things[0])


@relation("point", "way:point,straight", under="to:point")
def part_way(reader: Reader, things: list[Thing], mod: Mod) -> None:
    """`a third of the way from A to B`"""
    assert mod.amount is not None
    sketch = reader.sketch
    ends = [
        end
        for t in others(reader, things, mod, "point,straight")
        for end in t.part("said") or t.part("end") or [t]
    ]
    if to := under(mod, "to"):
        ends.append(reader.one(to.args, "point"))
    if len(ends) == 1:
        carriers = figures.curves_through(sketch, [things[0], ends[0]], {"straight"})
        ends += [end for carrier in carriers[:1] for end in carrier.part("end") if end != ends[0]]
    if len(ends) != 2:
        raise Misread("it does not say the way from where to where")
    _along(sketch, things[0], ends, reader.number(mod.amount.parts[:1]))


def divide(
    sketch: Sketch, point: Thing, ends: list[Thing], m: Term, n: Term, externally: bool = False
) -> None:
    a, b = ends
    sketch.say("on", point, of("line" if externally else "segment", a, b))
    sketch.say("equal", call("/", of("dist", a, point), of("dist", point, b)), call("/", m, n))
    if externally:
        sketch.say(
            "between",
            *((a, b, point) if (constant(m) or 0) > (constant(n) or 0) else (point, a, b)),
        )


@relation(
    "point",
    "divide/trisect/bisect:straight",
    under="ratio:number from:point internally externally into:number halves",
)
def divides(reader: Reader, things: list[Thing], mod: Mod) -> None:
    (straight,) = others(reader, things, mod, "straight")
    if mod.role == "divide" and all(
        sub.role == "internally" for sub in mod.mods
    ):  # its ratio follows
        return lies_on(reader, things, mod._replace(mods=()))
    shares = [as_term(1)] * (3 if mod.role == "trisect" else 2)
    if mod.role == "divide" and not under(mod, "halves"):
        shares = shares_of(reader, mod.mods)
    return cut(reader, straight, things, shares, mod.mods)


def shares_of(reader: Reader, mods: tuple[Mod, ...]) -> list[Term]:
    for mod in mods:
        if mod.role == "ratio" and mod.args[0].noun == ":":
            return [reader.number([part]) for part in mod.args[0].parts]
        if (
            mod.role in ("into", "in")
            and mod.args[0].noun in ("part", "half", "segment", "length")
            and not mod.args[0].mods
        ):
            if count := mod.args[0].count or 2 * (mod.args[0].noun == "half"):
                return [as_term(1)] * count
    raise Misread("it does not say in what ratio, or into how many parts")


def cut(
    reader: Reader, straight: Thing, points: list[Thing], shares: list[Term], mods: tuple[Mod, ...]
) -> None:
    ends = straight.part("said") or straight.part("end")
    if len(ends) != 2 or len(points) != len(shares) - 1 or len(shares) > 50:
        raise Misread(f"{len(points)} points cannot cut {straight} into {len(shares)} parts")
    if (start := next((mod for mod in mods if mod.role == "from"), None)) and reader.one(
        start.args, "point"
    ) == ends[1]:
        ends = ends[::-1]
    for index, point in enumerate(points):
        before, after = (_total(part) for part in (shares[: index + 1], shares[index + 1 :]))
        if before == after:
            reader.sketch.merge(figures.midpoint(reader.sketch, *ends), point)
        else:
            divide(
                reader.sketch,
                point,
                ends,
                before,
                after,
                any(mod.role == "externally" for mod in mods),
            )


def _total(shares: list[Term]) -> Term:
    return shares[0] if len(shares) == 1 else combine("+", _total(shares[:-1]), shares[-1])


@relation("point", "off/not_on:curve*")
def off(reader: Reader, things: list[Thing], mod: Mod) -> None:
    for point, curve in reader.pairs(things, others(reader, things, mod, "curve"), False):
        reader.sketch.say("off", point, curve)


@relation("point", "in/inside/outside:round,polygon,conic,angle internally externally")
def within(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch = reader.sketch
    word = "outside" if mod.role in ("outside", "externally") else "inside"
    regions = others(reader, things, mod, "round,polygon,conic,angle") or reference.salient(
        reader, {"circle", "polygon"}
    )
    if not regions:
        raise Misread(f"it does not say {word} what")
    for point, region in reader.pairs(things, regions, False):
        if region.kind != "angle":
            sketch.say(word, point, region)
        elif word == "inside":
            a, vertex, b = region.args
            sketch.say("same_side", point, a, of("line", vertex, b))
            sketch.say("same_side", point, b, of("line", vertex, a))
        else:
            raise Misread("I do not read “outside an angle”")


@relation("point", "at/equal:point,number", under="from:point,straight")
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


@relation("point", "equation/at_x:curve")
def satisfies(reader: Reader, things: list[Thing], mod: Mod) -> None:
    """`with x = 1`"""
    for point, name in reader.pairs(things, [name for arg in mod.args for name in arg.names]):
        if name.equation is None:
            raise Misread("an equation is needed here")
        reader.sketch.say("on", point, reader.sketch.make("equation", name.equation))


@relation("curve", "equation:curve")
def has_equation(reader: Reader, things: list[Thing], mod: Mod) -> None:
    naming.christen(reader, things, [name for arg in mod.args for name in arg.names])


@relation("point", "between:point2")
def between(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch, ends = reader.sketch, others(reader, things, mod, "point")
    if len(ends) != 2:
        raise Misread("between takes two points")
    for point in things:
        if not figures.curves_through(sketch, [point, *ends], {"circle", "arc", "conic"}):
            sketch.say("on", point, of("line", *ends))
        sketch.say("between", ends[0], point, ends[1])


@relation("point", "beyond:point")
def beyond(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch, (end,) = reader.sketch, others(reader, things, mod, "point")
    carriers = [
        t
        for t in figures.curves_through(sketch, [things[0], end], {"straight"})
        if end in t.part("end")
    ]
    if not carriers:
        raise Misread(f"it does not say on which line {things[0]} is beyond {end}")
    sketch.say("between", next(p for p in carriers[0].part("end") if p != end), end, things[0])
    if mod.amount:
        quantities.compare(
            sketch, [of("dist", end, things[0])], "equal", reader.numbers([mod.amount])
        )


@relation("point", "order")
def in_order(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch = reader.sketch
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


@relation("point", "nearer/farther:point,nothing", under="than:point")
def nearer(reader: Reader, things: list[Thing], mod: Mod) -> None:
    """`A nearer to P` tells two points of one meeting apart; `P nearer to A than to B`, two places."""
    sketch, (point,) = reader.sketch, things[:1]
    targets = others(reader, things, mod, "point") if mod.args else reader.measured_from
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
        rivals = [(rival, targets[0]) if rival in twins else (point, rival)]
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
    pair = of("dist", point, targets[0]), of("dist", *rivals[0])
    return sketch.say("less", *(pair if mod.role == "nearer" else pair[::-1]))


@relation("point", "aligned/not_aligned:point2")
def aligned(reader: Reader, things: list[Thing], mod: Mod) -> None:
    line = of("line", *others(reader, things, mod, "point"))
    for point in things:
        reader.sketch.say("on" if mod.role == "aligned" else "off", point, line)


@relation("circle", "on:straight")
def on_diameter(reader: Reader, things: list[Thing], mod: Mod) -> None:
    for circle, across in reader.pairs(things, others(reader, things, mod, "straight")):
        ends = across.part("end")
        reader.sketch.merge(figures.midpoint(reader.sketch, *ends), figures.centre(reader.sketch, circle))
        for end in ends:
            reader.sketch.say("on", end, circle)


@relation("point", "other:point*")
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
            sketch.merge(point, polygons.opposite_corner(sketch, shapes[0], facing))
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
    found = thing.part("base") or reference.salient(reader, {"straight"})
    if not found:
        raise Misread("it does not say of which line")
    return found[0]


@relation(
    "point polygon arc circle angle straight",
    "same_side/other_side:straight,nothing away:point,polygon",
    under="as/from/to:point,polygon,arc",
)
def side_of(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch, word = reader.sketch, "same_side" if mod.role == "same_side" else "opposite_sides"
    rival = mod if mod.role == "away" else under(mod, "as", "from", "to")
    line = (
        others(reader, things, mod, "straight")[0]
        if mod.args and mod.role != "away"
        else _base_of(reader, things[0])
    )
    group = things + (reader.every(rival.args, "point,polygon,arc") if rival else [])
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
    for a, b in pairwise(_witness(sketch, thing, line) for thing in group):
        sketch.say(word, a, b, whole(line))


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


@relation("polygon circle straight", "inside/outside:round,polygon,nothing")
def contained(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch = reader.sketch
    if not mod.args:
        reader.qualify(
            things, "separate" if mod.role == "outside" and len(things) > 1 else mod.role
        )
    for thing, region in reader.pairs(things, others(reader, things, mod, "round,polygon"), False):
        if thing.kind == region.kind == "circle":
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
        else:
            raise Misread(f"I cannot put {thing} {mod.role} {region}")


@relation("curve vector", "through/join/from/to/between:point* through:shape")
def through(reader: Reader, things: list[Thing], mod: Mod) -> None:
    if mod.mods:  # it goes through the line at Y
        return reader.relate(things, mod._replace(role="meet"))
    sketch, points = reader.sketch, others(reader, things, mod, "point")
    in_turn = len(things) == len(points) > 1 and (kind_class(things[0]) == "straight")
    for curve, point in reader.pairs(things, points, in_turn):
        if mod.role != "through" and kind_class(curve) == "circle":
            raise Misread(f"“{reader.text[slice(*mod.span)]}” cannot be said of a circle")
        spare = [p for p in curve.part("spare") if not p.shown and p.is_free]
        ends = curve.part("end") if curve.kind != "line" and not spare else []
        if mod.role in ("from", "to") and ends and point not in ends:
            end = ends[mod.role == "to"]
            if end.label:
                raise Misread(f"{curve} ends at {end}, not at {point}")
            sketch.merge(end, point)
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


@relation("curve", "not_through:point*")
def not_through(reader: Reader, things: list[Thing], mod: Mod) -> None:
    for curve, point in reader.pairs(things, others(reader, things, mod, "point"), False):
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
            (t, polygons.opposite_side(sketch, corner))
            for t, corner in zip(things, corners, strict=True)
        ]
    elif mod.args:
        pairs = reader.pairs(things, others(reader, things, mod, "straight,vector"))
    else:
        pairs = list(pairwise(things)) if mod.role == "parallel" else list(combinations(things, 2))
    if not pairs:
        raise Misread(f"it does not say {mod.role} to what")
    for a, b in pairs:
        if mod.role not in ("parallel", "perpendicular"):
            sketch.say("crosses", whole(a), whole(b))
            continue
        sketch.say(mod.role, a, b)
        if mod.role == "perpendicular":
            a.root.parts.setdefault("base", [b])
            a.root.nouns.add("perpendicular")
            reader.meeting = [a, b]
        else:
            a.root.nouns.add("parallel")
            b.root.nouns |= {"parallel"} if not mod.args else set()
            sketch.say("distinct", whole(a), whole(b))
            if a.kind == b.kind == "segment":
                reader.history.append([a, b])
    if foot := under(mod, "at"):
        for (a, b), point in zip(pairs, reader.every(foot.args, "point"), strict=False):
            put_on(sketch, point, a, loosely=True)
            put_on(sketch, point, b, loosely=True)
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
    value = number.values[0].term if number else as_term(90) if "right" in arg.adjectives else None
    base = next((m for m in mods if m.role in ("to", "with", "from")), None)
    if (
        value is None
        or (base is None and len(things) != 2)
        or any(m.role not in ("to", "with", "from", "of", "amount", "at") for m in mods)
    ):
        raise Misread("an angle between lines needs its size and both lines")
    for a, b in (
        reader.pairs(things, others(reader, things, base, "straight"))
        if base
        else [(things[0], things[1])]
    ):
        for point in (p for m in mods if m.role == "at" for p in reader.every(m.args, "point")):
            put_on(sketch, point, a)
            put_on(sketch, point, b)
        shared = [p for p in a.part("end") if p in b.part("end")]
        if shared:
            ends = [next(p for p in t.part("end") if p != shared[0]) for t in (a, b)]
            quantities.set_angle(
                reader, sketch.make("angle_mark", ends[0], shared[0], ends[1]), value
            )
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


@relation("round conic polygon", "centred/about/at:point")
def centred(reader: Reader, things: list[Thing], mod: Mod) -> None:
    for shape, point in reader.pairs(things, others(reader, things, mod, "point")):
        reader.sketch.merge(figures.centre(reader.sketch, shape), point).nouns.add("centre")


@relation("circle", "concentric:round,nothing")
def concentric(reader: Reader, things: list[Thing], mod: Mod) -> None:
    group = others(reader, things, mod, "round") + things
    if len(group) < 2:
        group = [t for t in reader.sketch.things if t.kind == "circle" and t not in things][
            -1:
        ] + things
    for a, b in pairwise(group):
        reader.sketch.merge(figures.centre(reader.sketch, b), figures.centre(reader.sketch, a))
    figures.distinct(reader.sketch, group)


@relation(
    "polygon circle", "inscribed/in:round,polygon circumscribed/around:round,polygon"
)
def inscribed(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch = reader.sketch
    for thing, other in reader.pairs(
        things, others(reader, things, mod, "polygon" if things[0].kind == "circle" else "round")
    ):
        inner, outer = (thing, other) if mod.role in ("inscribed", "in", "on") else (other, thing)
        if inner.kind == "circle" and outer.kind == "polygon":
            _incircle(reader, inner, outer)
        elif inner.kind == "polygon" and outer.kind != "polygon":
            _circumcircle(sketch, inner, outer)
        else:
            raise Misread("I inscribe a polygon in a circle, and a circle in a polygon")


def _incircle(reader: Reader, circle: Thing, shape: Thing) -> None:
    sketch = reader.sketch
    untouched = circle.is_free and not any(
        Term(circle.id) in s.fact.walk() for s in sketch.stated if s.fact.head != "centre"
    )
    if untouched and not any(circle in g for g in reader.history[:-1]):
        sketch.merge(circle, polygons.inscribe_circle(reader, shape))
        return
    circle.parts["touched"] = figures.sides(sketch, shape)
    for side in circle.part("touched"):
        sketch.say("tangent", side, circle)
    sketch.say("inside", of("centre", circle), shape)


def _circumcircle(sketch: Sketch, shape: Thing, circle: Thing) -> None:
    corners = shape.part("vertex")
    circle.nouns |= {"circumscribed", "circumcircle"}
    if (
        circle.op == "semicircle"
        and len(corners) == 3
        and not any(end in corners for end in circle.part("end"))
    ):
        for corner, end in zip(corners, circle.part("end"), strict=False):
            sketch.merge(corner, end)
    for corner in corners:
        put_on(sketch, corner, circle)
    if "regular" in shape.nouns and circle.kind == "circle":
        middle = figures.centre(sketch, circle)
        sketch.say(
            "equal",
            of("angle", corners[0], middle, corners[1]),
            combine("/", as_term(360), as_term(len(corners))),
        )
        shape.parts.setdefault("centre", [middle])
    elif "rectangle" in shape.nouns and circle.kind == "circle":
        sketch.say("midpoint", figures.centre(sketch, circle), corners[0], corners[2])


relation("polygon", "on:circle")(inscribed)


@relation("circle", "about:polygon,point")
def about(reader: Reader, things: list[Thing], mod: Mod) -> None:
    known = naming.lookup(reader, mod.args[0].names[0]) if mod.args[0].names else None
    noun = NOUNS.get(mod.args[0].noun)
    if mod.args[0].det == "it":
        known = next(
            (
                t.root
                for g in reader.history[::-1]
                for t in g
                if t not in things and t.root.kind in ("point", "polygon")
            ),
            None,
        )
    is_shape = (
        known.kind == "polygon"
        if known
        else noun.kind == "polygon"
        if noun
        else len(mod.args[0].names[0].points) > 2
        if mod.args[0].names
        else False
    )
    (inscribed if is_shape else centred)(
        reader, things, mod._replace(role="circumscribed" if is_shape else "centred")
    )


@relation("polygon", "about:point,round")
def polygon_about(reader: Reader, things: list[Thing], mod: Mod) -> None:
    is_point = (
        bool(mod.args[0].names)
        and mod.args[0].noun in ("", "point")
        and mod.args[0].names[0].kind == "point"
    )
    (centred if is_point else inscribed)(
        reader, things, mod._replace(role="centred" if is_point else "circumscribed")
    )


@relation("thing", "named/as:thing*")
def named(reader: Reader, things: list[Thing], mod: Mod) -> None:
    args = mod.args
    shape = NOUNS.get(args[0].noun)
    if shape and shape.kind == "polygon" and things[0].kind != "polygon":
        return forms(reader, things, mod)
    if (
        not any(arg.mods or arg.adjectives for arg in args)
        and all(arg.names for arg in args)
        and args[0].noun
        not in ("rectangle", "square", "rhombus", "parallelogram", "kite", "trapezium")
    ):
        reader.history.append(
            naming.christen(reader, things, [name for arg in args for name in arg.names])
        )
        return None
    reader.identify([Phrase(mod.span, names=tuple(map(naming.name_of, things)))], args)
    return None


@relation("point straight", "enclose/form:polygon")
def forms(reader: Reader, things: list[Thing], mod: Mod) -> None:
    corners = things if things[0].kind == "point" else polygons.enclosed(reader, things)
    shape = figures.polygon(reader.sketch, corners)
    plain = [
        arg._replace(
            adjectives=tuple(w for w in arg.adjectives if w not in ("larger", "smaller", "new"))
        )
        for arg in mod.args
    ]
    reader.identify([Phrase(mod.span, names=(naming.name_of(shape),))], plain)
    reader.asked[-1].append(shape)


@relation("point straight", "make:polygon,angle,number")
def makes(reader: Reader, things: list[Thing], mod: Mod) -> None:
    is_angle = mod.args[0].noun in ("angle", "number")
    (slants if is_angle else forms)(reader, things, mod)


@relation("point", "complete:polygon about:circle")
def completes(reader: Reader, things: list[Thing], mod: Mod) -> None:
    """`D, which completes the parallelogram ABCD`; `four points round a circle`"""
    if mod.role == "about":
        return lies_on(reader, things, mod)
    (shape,) = reader.every(mod.args, "polygon", asked=True)
    if not all(point in shape.part("vertex") for point in things):
        raise Misread(f"{things[0]} is not a corner of {shape}")
    return None


@relation("thing", "near:thing")
def near(reader: Reader, things: list[Thing], mod: Mod) -> None:
    """All that is drawn is in view together, so `next to` asks for no more."""
    others(reader, things, mod, "thing")


@relation("shape", "share:thing*")
def shares(reader: Reader, things: list[Thing], mod: Mod) -> None:
    with reader.describing(things):
        reader.every(mod.args, ANYTHING)
