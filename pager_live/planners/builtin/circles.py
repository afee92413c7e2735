"""Nouns for circles, their parts and tangents, and the conics."""

from pager_live.geometry.formula import as_term
from pager_live.planners.builtin import figures, lines, meeting, naming, reference
from pager_live.planners.builtin.figures import (
    curves_through,
    joining,
    kind_class,
    points_on,
    put_on,
)
from pager_live.planners.builtin.frames import noun
from pager_live.planners.builtin.points import excentric
from pager_live.planners.builtin.polygons import inscribe_circle, triangles
from pager_live.planners.builtin.reader import Use
from pager_live.planners.builtin.sketch import Thing, of
from pager_live.planners.builtin.syntax import Misread, Mod, Name, Phrase

ROUND = "round,conic"


@noun("circle circle_about", "circle", "escribed:straight,point")
def circle(use: Use) -> list[Thing]:
    sketch = use.sketch
    if use.has("inscribed") or (
        use.has("larger") and any(m.role in ("inscribed", "inside") for m in use.mods)
    ):
        use.mods = [
            mod._replace(role="in") if mod.role in ("inscribed", "inside") else mod
            for mod in use.mods
        ]
        return incircle(use)
    if any(mod.role == "escribed" for mod in use.mods):
        return excircle(use)
    if use.has("circumscribed"):
        return circumcircle(use)
    if use.names and all(name.equation for name in use.names):
        return lines.curve(use)
    centred = any(mod.role in ("centred", "about") for mod in use.mods) or use.mentions("centre")
    if use.names and not centred and all(_names_centre(use, name) for name in use.names):
        found = []
        for name in use.names:
            middle = naming.christen(
                use.reader, [naming.point(use.reader, name.points[0])], [name]
            )[0]
            older = [
                t for t in sketch.things if t.kind == "circle" and t.part("centre") == [middle]
            ]
            found.append(older[-1] if older and use.phrase.det != "a" else sketch.free("circle"))
            sketch.merge(figures.centre(sketch, found[-1]), middle)
        use.names = []
        return found
    if (
        use.phrase.det == "the"
        and use.asked
        and not use.mods
        and not use.names
        and len(sketch.things) > 0
    ):
        raise Misread("it does not say which circle")
    return [sketch.free("circle") for _ in range(use.count or 2)]


def _names_centre(use: Use, name: Name) -> bool:
    """Circle O is named by its centre, and circle C or k by a name of its own."""
    if len(name.points) != 1 or not name.label:
        return False
    known = use.sketch.named(name.points[0])
    if name.label.islower():
        return name.label == "o" and use.reader.lower_case
    return (
        known.kind == "point"
        if known
        else name.label[0] not in "CKSW" or use.noun == "circle_about" or bool(name.at)
    )


@noun("unit_circle", "circle")
def unit_circle(use: Use) -> list[Thing]:
    return [use.sketch.make("circle_of_radius", use.sketch.make("point_at", 0, 0, letters="O"), 1)]


@noun("rim", "circle", "of:round")
def rim(use: Use) -> list[Thing]:
    return use.owners("round")


@noun("circumcircle", "circle", "of/for/about/to/in:polygon")
def circumcircle(use: Use) -> list[Thing]:
    found = []
    shapes = use.take("of for about to in", "polygon") or [
        t for t in use.reader.host if t.kind == "polygon"
    ]
    for shape in (
        shapes
        or reference.salient(use.reader, {"polygon"}, use.phrase.det == "their")
        or triangles(use)
    ):
        corners = shape.part("vertex")
        older = curves_through(use.sketch, corners[:3], {"circle"})
        found.append(made := older[0] if older else use.sketch.make("circumcircle", *corners[:3]))
        made.nouns |= {"circumscribed", "larger"}
        for corner in corners[3:]:
            use.sketch.say("on", corner, made)
            use.sketch.say("concyclic", *corners[:3], corner)
    return found


@noun("incircle", "circle", "of/for/in/to:polygon")
def incircle(use: Use) -> list[Thing]:
    shapes = use.take("of for in to", "polygon") or [
        t for t in use.reader.host if t.kind == "polygon"
    ]
    shapes = (
        shapes
        or reference.salient(use.reader, {"polygon"}, use.phrase.det == "their")
        or triangles(use)
    )
    return [inscribe_circle(use.reader, shape) for shape in shapes]


@noun("excircle", "circle", "of/for/in:polygon opposite:point touch/escribed/on/to:straight")
def excircle(use: Use) -> list[Thing]:
    return [use.sketch.make("excircle", *corners) for corners in excentric(use)]


@noun("nine_point_circle", "circle", "of/for/in:polygon")
def nine_point_circle(use: Use) -> list[Thing]:
    return [use.sketch.make(use.noun, *shape.part("vertex")) for shape in triangles(use)]


def _ends(use: Use) -> list[list[Thing]]:
    """The points that name or bound each arc or chord; new ones where none are given."""
    if named := use.points():
        return named
    if pair := use.take("join between", "point") or (
        use.take("from", "point") + use.take("to", "point")
    ):
        return [pair + [use.sketch.free("point") for _ in range(2 - len(pair))]]
    return [[use.sketch.free("point"), use.sketch.free("point")] for _ in range(use.count or 2)]


@noun("chord", "straight", "of/in/on/to/for:round,conic from/to:point join/between:point2")
def chord(use: Use) -> list[Thing]:
    sketch = use.sketch
    if use.has("common"):
        use.phrase = use.phrase._replace(det="their")
        circles = use.owners("circle", "of")
        known = [p for p in points_on(sketch, circles[0]) if p in points_on(sketch, circles[-1])]
        ends = known if len(known) == 2 else meeting.meet(use.reader, circles, [], 2)
        return [joining(sketch, "segment", *ends)]
    arcs = (
        []
        if use.names or use.phrase.det == "a"
        else use.take("of", "arc") or reference.salient(use.reader, {"arc", "circle"})
    )
    if arcs and arcs[0].kind != "circle" and not use.mods:
        return [joining(sketch, "segment", *arc.part("end")) for arc in arcs]
    if use.phrase.det in ("the", "its") and not (use.names or use.mods or use.values):
        raise Misread("it does not say which chord")
    known = [p for name in use.names for letter in name.points if (p := sketch.named(letter))]
    (owner,) = use.owners(ROUND, "of in on to for", known[:1], make="circle")[-1:]
    found = []
    for ends in _ends(use):
        for end in ends[:: len(ends) - 1]:
            put_on(sketch, end, owner)
        found.append(joining(sketch, "segment", ends[0], ends[-1]))
    return found


@noun("diameter", "straight", "of/in/on/to/for:round from/through:point")
def diameter(use: Use) -> list[Thing]:
    sketch, found = use.sketch, []
    owners = use.owners("round", "of in on to for", make="circle")
    starts = use.take("from through", "point")
    if any(owner.op == "semicircle" for owner in owners):
        return [joining(sketch, "segment", *owner.part("end")) for owner in owners]
    use.phrase = use.phrase._replace(count=use.phrase.count or len(owners) * (len(owners) > 1))
    for owner, ends in use.reader.pairs(owners, _ends(use)):
        middle = figures.centre(sketch, owner)
        for point in starts[:1] if not ends[0].label else ():
            sketch.merge(ends[0], point)
        for between in ends[1:-1]:
            sketch.merge(middle, between)
        for end in ends[:: len(ends) - 1]:
            put_on(sketch, end, owner)
        sketch.merge(figures.midpoint(sketch, ends[0], ends[-1]), middle)
        found.append(joining(sketch, "segment", ends[0], ends[-1]))
    return found


@noun("radius", "straight", "of/in/for:round to/through/at:point from:point")
def radius(use: Use) -> list[Thing]:
    sketch, found = use.sketch, []
    rims, named = use.take("to through at", "point"), use.points()
    hosted = [thing for thing in use.reader.host if kind_class(thing) in ("circle", "arc")]
    centres = [
        t
        for ends in named
        for t in sketch.things
        if t.part("centre") and t.part("centre")[0] in ends and kind_class(t) in ("circle", "arc")
    ]
    about = [next((t for t in centres[::-1] if t.part("centre")[0] in ends and ends[-1] in points_on(sketch, t)
            ),
            None,
        )
        or next((t for t in centres[::-1] if t.part("centre")[0] in ends), None)
        for ends in named
    ]
    rounds = [next(iter(curves_through(sketch, [rim], {"circle", "arc"})), None) for rim in rims]
    each = [owner for owner in about or rounds if owner] if all(about or rounds) else []
    owners = (
        use.take("of in for", "round")
        or hosted
        or each
        or use.owners("round", "", rims, make="circle")
    )
    use.take("from", "point")
    for owner, ends in use.reader.pairs(
        owners,
        named or [[rim] for rim in rims] or [[sketch.free("point")] for _ in range(use.count or 2)],
    ):
        middle = figures.centre(sketch, owner)
        if len(ends) == 2 and middle not in ends and middle.shown:
            sketch.say(
                "equal", of("radius", owner), of("dist", *ends)
            )  # a length to set the compasses to
            found.append(joining(sketch, "segment", *ends))
            continue
        if len(ends) == 2 and middle not in ends:
            middle = sketch.merge(middle, ends[0])
        (rim_point,) = [end for end in ends if end != middle]
        put_on(sketch, rim_point, owner)
        found.append(joining(sketch, "segment", middle, rim_point))
    return found


@noun("secant", "straight", "to/of/for:round,conic from/through:point")
def secant(use: Use) -> list[Thing]:
    sketch, found = use.sketch, []
    starts, named = use.take("from through", "point"), use.points()
    (owner,) = use.owners(ROUND, "to of for", make="circle")[-1:]
    for points in named or [[] for _ in range(use.count or 2)]:
        found.append(made := sketch.free("line"))
        sketch.say("crosses", made, owner)
        for point in starts + points:
            sketch.say("on", point, made)
        for point in (point for point in points[-2:] if point not in starts):
            put_on(sketch, point, owner)
        if len(points) == 3:
            sketch.say("between", *points)
        use.reader.meeting = [made, owner]
    return found


_TANGENT = "to/of/for:round,conic from/through/at:point between:circle2"


@noun("tangent", "straight", _TANGENT)
def tangent(use: Use) -> list[Thing]:
    sketch = use.sketch
    curves = use.take("to of for between", ROUND)
    starts, contacts, named = (
        use.take("from through", "point"),
        use.take("at", "point"),
        use.points(),
    )
    sides = [word for word in ("external", "internal") if use.has(word)]
    if use.has("intersecting"):
        sides = ["internal"]
    is_common = (
        use.has("common")
        or (bool(sides) and not starts)
        or (len(curves) == 2 and not starts and not contacts)
    )
    if is_common and len(curves) < 2:
        use.phrase = use.phrase._replace(det="their")
        curves = use.owners("circle", "", make="circle")
        curves = (
            curves if len(curves) == 2 else [t for t in sketch.things if t.kind == "circle"][-2:]
        )
    for mod in (mod for mod in use.mods if mod.role == "touch" and mod.args and not curves):
        curves = use.reader.every(mod.args, ROUND)
    curves = curves or (
        curves_through(sketch, contacts[:1], {"circle", "arc", "conic"})[:1] if contacts else []
    )
    curves = curves or use.owners(ROUND, "", make="circle")
    if is_common:
        return _common_tangents(use, curves, sides, named, contacts)
    if named and not starts and not contacts:
        for points in named:
            touching = [p for p in points if p in points_on(sketch, curves[0])] or [points[1]]
            contacts += touching[:1]
    elif named and not contacts:
        contacts = [next(p for p in points[::-1] if p not in starts) for points in named]
    count = max(
        use.count,
        len(contacts),
        len(named),
        len(curves),
        len(starts) * (2 if use.phrase.plural and not use.count else 1),
    )
    count = count or 2
    found = [sketch.free("line") for _ in range(count)]
    for index, made in enumerate(found):
        curve = curves[index % len(curves)]
        sketch.say("tangent", made, curve)
        own = contacts[index % len(contacts) :][:1] if contacts else []
        for point in own:
            put_on(sketch, point, curve)
        for point in (
            own + (starts[index * len(starts) // count :][:1]) + (named[index] if named else [])
        ):
            sketch.say("on", point, made)
    figures.distinct(sketch, found)
    return found


def _common_tangents(
    use: Use,
    circles: list[Thing],
    sides: list[str],
    named: list[list[Thing]],
    contacts: list[Thing],
) -> list[Thing]:
    sketch = use.sketch
    if len(circles) != 2:
        raise Misread("a common tangent needs two circles")
    kinds = [side for side in sides or ["external", "internal"] for _ in range(2)]
    count = len(named) or use.count or len(kinds)
    if len(sides) == 2 and count == 2:
        kinds = sides
    centres = [of("centre", circle) for circle in circles]
    found = [sketch.free("line") for _ in range(count)]
    for index, made in enumerate(found):
        for circle_touched, point in zip(
            circles, named[index] if named else [None, None], strict=False
        ):
            sketch.say("tangent", made, circle_touched)
            for curve in (made, circle_touched) if point else ():
                sketch.say("on", point or "", curve)
        for point in contacts:
            for curve in (made, *circles):
                sketch.say("on", point, curve)
        if not contacts and index < len(kinds):
            say = sketch.say if sides or count == 4 else sketch.prefer
            say("same_side" if kinds[index] == "external" else "opposite_sides", *centres, made)
    sketch.prefer("separate", *circles)
    figures.distinct(sketch, found)
    return found


@noun("tangent_segment", "straight", _TANGENT)
def tangent_segment(use: Use) -> list[Thing]:
    sketch, found = use.sketch, []
    for line in tangent(use):
        (curve,) = [sketch.by_id[b.head] for a, b in sketch.facts("tangent") if a.head == line.id][
            :1
        ]
        touch = meeting.contact(sketch, line, curve)
        start = next((point for point in points_on(sketch, line) if point != touch), None)
        if start is None:
            sketch.say("on", start := sketch.free("point"), line)
        found.append(joining(sketch, "segment", start, touch))
        sketch.say("tangent", found[-1], curve)
    return found


@noun("semicircle", "arc", "on/across/above/between:straight,point2 from/to:point join:point2")
def semicircle(use: Use) -> list[Thing]:
    sketch = use.sketch
    bases = []
    for mod in [mod for mod in use.mods if mod.role in ("on", "across")]:
        if all(arg.noun == "diameter" and not arg.names for arg in mod.args):
            use.mods[use.mods.index(mod)] = mod._replace(role="with")
        else:
            use.mods.remove(mod)
            plain = [
                a._replace(
                    noun="" if a.noun == "diameter" else a.noun,
                    mods=tuple(m for m in a.mods if m.role != "as"),
                )
                for a in mod.args
            ]
            bases += use.reader.every(plain, "straight")
    found = []
    for ends in [base.part("end") for base in bases] or _ends(use):
        found.append(made := sketch.make("semicircle", ends[0], ends[-1]))
        made.parts["end"] = [sketch.show(ends[0]), sketch.show(ends[-1])]
        made.nouns.add("arc")
        for point in ends[1:-1]:
            put_on(sketch, point, made)
    return found


@noun(
    "arc sector quadrant quarter_arc",
    "arc",
    "of/on/in:round from/to/through:point join/between:point2 centred/about:point amount:number",
)
def arc(use: Use) -> list[Thing]:
    sketch, reader = use.sketch, use.reader
    is_sector = use.noun in ("sector", "quadrant")
    if use.noun == "arc" and _is_compass_stroke(use):
        sketch.note(f"“{sketch.words}” is drawn as a whole circle")
        return [sketch.free("circle") for _ in range(use.count or 2)]
    if use.phrase.det == "its" or (
        reader.host and reader.host[0].kind == "sector" and not is_sector
    ):
        return use.owners("arc")
    owners, middles = use.take("of on in", "round"), use.take("centred about at", "point")
    if (said := use.attribute("centre")) is not None:
        middles = reader.things(_as_point(said), "point")
    found = []
    for ends in _ends(use):
        via = use.take("through", "point")
        middle = middles[0] if middles else None
        if len(ends) == 3:
            about = [
                p for p in ends if p == middle or "centre" in p.nouns or p.label == "O"
            ] or ends[1:2] * is_sector
            middle, via = (about[0], via) if about else (middle, via + ends[1:2])
            ends = [p for p in ends if p not in (about[:1] or ends[1:2])]
        circles = owners or (
            curves_through(sketch, ends, {"circle", "arc"})[:1] if not middle else []
        )
        if via and not (middle or circles or is_sector or use.mentions("radius")):
            made = sketch.make("arc_through", ends[0], via[0], ends[1])
        else:
            made = _about(use, middle, circles, ends, is_sector)
        made.parts["end"] = [sketch.show(end) for end in ends]
        made.nouns |= {"unseen"} if circles and not is_sector else set()
        for point in via:
            put_on(sketch, point, made)
        if use.noun in ("quadrant", "quarter_arc"):
            use.values = [as_term(90)]
        found.append(made)
    return found


def _about(
    use: Use, middle: Thing | None, circles: list[Thing], ends: list[Thing], is_sector: bool
) -> Thing:
    sketch = use.sketch
    middle = middle or sketch.free("point", "O")
    for owner in circles:
        middle = sketch.merge(figures.centre(sketch, owner), middle)
        for end in ends:
            put_on(sketch, end, owner)
    sketch.say("equal", *(of("dist", middle, end) for end in ends))
    made = sketch.make("sector_between" if is_sector else "arc_between", middle, *ends)
    made.parts["centre"] = [middle]
    sketch.prefer("less", of("sweep", made), 181)
    for end in ends if is_sector else ():
        joining(sketch, "segment", middle, end)
    return made


def _is_compass_stroke(use: Use) -> bool:
    """An arc with a centre and no ends is the stroke of a pair of compasses."""
    roles = {mod.role for mod in use.mods}
    bounded = (
        use.names
        or use.values
        or use.mentions("angle", "end")
        or roles & {"from", "to", "join", "between", "subtend"}
    )
    return not bounded and (use.mentions("centre") or bool(roles & {"meet", "centred", "about"}))


def _as_point(phrase: Phrase) -> Phrase:
    """The point in `centre O`, `centre at O` or `O as centre`."""
    if phrase.noun == "centre" and not phrase.names:
        given = [
            arg for mod in phrase.mods if mod.role in ("at", "equal", "of") for arg in mod.args
        ]
        if len(given) == 1:
            return given[0]
    return phrase._replace(noun="point", det="") if phrase.noun == "centre" else phrase


@noun("ellipse hyperbola parabola", "conic")
def conic(use: Use) -> list[Thing]:
    sketch, found = use.sketch, []
    if (use.names and use.names[0].equation) or any(mod.role == "equation" for mod in use.mods):
        return lines.curve(use)
    for _ in range(use.count or 2):
        foci = [sketch.free("point", "FG") for _ in range(1 if use.noun == "parabola" else 2)]
        last = sketch.free("line" if use.noun == "parabola" else "point")
        found.append(made := sketch.make(use.noun, *foci, last))
        made.parts = {"focus": foci, "directrix" if use.noun == "parabola" else "spare": [last]}
    return found


@noun("conic", "conic")
def five_point_conic(use: Use) -> list[Thing]:
    if use.names and use.names[0].equation:
        return lines.curve(use)
    spare = [use.sketch.free("point") for _ in range(5)]
    made = use.sketch.make("conic", *spare)
    made.parts["spare"] = spare
    return [made]


@noun("locus", "curve", "of:point")
def locus(use: Use) -> list[Thing]:
    sketch = use.sketch
    of_mod = use.mod("of")
    mods = [mod for arg in (of_mod.args if of_mod else ()) for mod in arg.mods]
    if len(mods) != 1 or mods[0].role not in ("equidistant", "distant"):
        raise Misread(
            "I know the locus of points equidistant from two objects, or at a distance from one"
        )
    mod: Mod = mods[0]
    things = sorted(
        use.reader.every(mod.args, "point,straight"), key=lambda thing: thing.kind != "point"
    )
    kinds = [kind_class(thing) for thing in things]
    if mod.amount and len(things) == 1:
        gap = use.reader.number([mod.amount])
        if kinds == ["point"]:
            return [sketch.make("circle_of_radius", things[0], gap)]
        found = [sketch.free("line") for _ in range(2)]
        for made in found:
            sketch.say("parallel", made, things[0])
            sketch.say("equal", of("spacing", made, things[0]), gap)
        figures.distinct(sketch, found)
        return found
    if len(things) != 2:
        raise Misread("a locus of equidistant points needs two objects")
    if kinds[0] == "point":
        return [
            sketch.make("perpendicular_bisector" if kinds[1] == "point" else "parabola", *things)
        ]
    return [sketch.make("lines_bisector", *things) for _ in range(2)]
