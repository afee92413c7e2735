"""Nouns for circles, and their chords, diameters and radii."""

from pager_live.planners.builtin import figures, naming, plurals, salience
from pager_live.planners.builtin.figures import (
    curves_through,
    joining,
    kind_class,
    points_on,
    put_on,
)
from pager_live.planners.builtin.frames import kinds_of, noun
from pager_live.planners.builtin.sketch import Thing, of
from pager_live.planners.builtin.syntax import Misread, Name
from pager_live.planners.builtin.use import Use
from pager_live.planners.builtin.vocabulary import lines, meeting
from pager_live.planners.builtin.vocabulary.corners import excentric
from pager_live.planners.builtin.vocabulary.triangles import inscribe_circle, triangles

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
    if use.phrase.det == "its" and not use.names:  # a cyclic quadrilateral and its circle
        return circumcircle(use)
    if any(mod.role == "escribed" for mod in use.mods):
        return excircle(use)
    if use.has("circumscribed"):
        return circumcircle(use)
    if use.names and all(name.equation for name in use.names):
        return lines.curve(use)
    if use.names and all(len(name.points) == 3 for name in use.names) and not use.asked:
        return [_through(use, corners) for corners in use.points()]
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
    bases = [arg for mod in use.mods if mod.role == "on" for arg in mod.args]
    each = sum(arg.size for arg in bases if "point" not in kinds_of(arg))  # on AB and CD
    return [sketch.free("circle") for _ in range(max(use.count or 2, each))]


def _through(use: Use, points: list[Thing]) -> Thing:
    older = curves_through(use.sketch, points, {"circle"})
    return older[0] if older else use.sketch.make("circumcircle", *points)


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
    for shape in _polygons(use, "of for about to in"):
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
    return [inscribe_circle(use.reader, shape) for shape in _polygons(use, "of for in to")]


def _polygons(use: Use, roles: str) -> list[Thing]:
    return (
        use.take(roles, "polygon")
        or [t for t in use.reader.host if t.kind == "polygon"]
        or plurals.owners(use, {"polygon"})
        or salience.salient(use.reader, {"polygon"}, use.phrase.det == "their")
        or triangles(use)
    )


@noun("excircle", "circle", "of/for/in:polygon opposite:point touch/escribed/on/to:straight")
def excircle(use: Use) -> list[Thing]:
    return [use.sketch.make("excircle", *corners) for corners in excentric(use)]


@noun("nine_point_circle", "circle", "of/for/in:polygon")
def nine_point_circle(use: Use) -> list[Thing]:
    return [use.sketch.make(use.noun, *shape.part("vertex")) for shape in triangles(use)]


def ends_of(use: Use) -> list[list[Thing]]:
    """The points that name or bound each arc or chord; new ones where none are given."""
    if named := use.points():
        return named
    if pair := use.take("join between", "point") or (
        use.take("from", "point") + use.take("to", "point")
    ):
        if pair[2:]:
            raise Misread(f"say which two points each {use.noun} joins")
        stops = pair[1:] or [use.sketch.free("point") for _ in range(use.count or 2)]
        figures.distinct(use.sketch, stops)
        return [[pair[0], stop] for stop in stops]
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
        else use.take("of", "arc") or salience.salient(use.reader, {"arc", "circle"})
    )
    if arcs and arcs[0].kind != "circle" and not use.mods:
        return [joining(sketch, "segment", *arc.part("end")) for arc in arcs]
    if use.phrase.det in ("the", "its") and not (use.names or use.mods or use.values):
        raise Misread("it does not say which chord")
    known = [p for name in use.names for letter in name.points if (p := sketch.named(letter))]
    plain = not use.mods and not use.reader.host
    (owner,) = use.owners(ROUND, "of in on to for", known[:1], make="circle")[-1:]
    found = []
    for ends in ends_of(use):
        if plain and all(end in known for end in ends):
            owner = next(iter(figures.curves_through(sketch, ends, {"circle"})), owner)
        for end in ends[:: len(ends) - 1]:
            put_on(sketch, end, owner)
        found.append(joining(sketch, "segment", ends[0], ends[-1]))
        for point in ends[1:-1]:
            put_on(sketch, point, found[-1])
    return found


@noun("diameter", "straight", "of/in/on/to/for:round from/through:point")
def diameter(use: Use) -> list[Thing]:
    sketch, found = use.sketch, []
    owners = use.owners("round", "of in on to for", make="circle")
    starts = use.take("from through", "point")
    if any(owner.op == "semicircle" for owner in owners):
        return [joining(sketch, "segment", *owner.part("end")) for owner in owners]
    use.phrase = use.phrase._replace(count=use.phrase.count or len(owners) * (len(owners) > 1))
    for owner, ends in use.reader.pairs(owners, ends_of(use)):
        middle = figures.centre(sketch, owner)
        passed = [] if not ends[0].label else [point for point in starts if point not in ends]
        for point in starts[:1] if not ends[0].label else ():
            sketch.merge(ends[0], point)
        for between in ends[1:-1]:
            sketch.merge(middle, between)
        for end in ends[:: len(ends) - 1]:
            put_on(sketch, end, owner)
        sketch.merge(figures.midpoint(sketch, ends[0], ends[-1]), middle)
        found.append(joining(sketch, "segment", ends[0], ends[-1]))
        for point in passed:
            put_on(sketch, point, found[-1])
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
    about = [
        next(
            (
                t
                for t in centres[::-1]
                if t.part("centre")[0] in ends and ends[-1] in points_on(sketch, t)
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
    if use.phrase.det == "the" and use.phrase.plural and not (rims or named or owners[1:]):
        marked = [point for point in points_on(sketch, owners[0]) if point.shown]
        rims = marked if len(marked) == (use.phrase.count or max(len(marked), 2)) else []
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
