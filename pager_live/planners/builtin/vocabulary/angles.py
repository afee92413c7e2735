"""Nouns for angles."""

from collections.abc import Sequence

from pager_live.geometry.formula import Term
from pager_live.planners.builtin import definite, figures, naming, plurals, salience
from pager_live.planners.builtin.figures import joining, kind_class, points_on
from pager_live.planners.builtin.frames import noun
from pager_live.planners.builtin.reader import Reader
from pager_live.planners.builtin.sketch import Sketch, Thing, of
from pager_live.planners.builtin.syntax import Misread, measured_ends
from pager_live.planners.builtin.use import Use
from pager_live.planners.builtin.vocabulary.special import (
    apex_of,
    has_equal_sides,
    right_corners,
    stated_angles,
)
from pager_live.planners.builtin.vocabulary.triangles import adopt_corner


def angle_thing(sketch: Sketch, a: Thing, vertex: Thing, b: Thing) -> Thing:
    if a == b:
        raise Misread("an angle needs two different arms")
    for end in (a, b):
        joining(sketch, "segment", vertex, end)
    older = (
        t
        for t in sketch.things
        if t.kind == "angle" and sketch.current(Term("", t.args)) == of("", b, vertex, a)
    )
    return next(older, None) or sketch.make("angle_mark", a, vertex, b)


def _new_angle(use: Use, vertex: Thing, along: Thing | None = None) -> Thing:
    """`an angle at A` stands on the segment from A, if there is one. In `with AB = 3 and AC = 4`,
    these are its arms.
    """
    sketch = use.sketch
    arms = [
        end
        for t in sketch.things
        if t.shown and vertex in t.part("end")
        for end in t.part("end")
        if end != vertex and end.shown
    ]
    arms = [along] if along else arms
    told = [naming.point(use.reader, end) for end in measured_ends(use.phrase.mods, vertex.label)]
    if told[1:] and not along:
        arms = told
    elif told and (along or told[0] not in arms):
        arms = arms[:1] + [end for end in told if end not in arms[:1]]
    else:
        arms = told or arms[:1]
    if arms[2:]:
        raise Misread(f"I cannot tell which angle at {vertex} is meant; name it by three letters")
    if arms[1:]:
        sketch.note(f"the angle at {vertex} was read as {arms[0]}{vertex}{arms[1]}")
        return angle_thing(sketch, arms[0], vertex, arms[1])
    tip = sketch.free("point")
    if arms:
        older = [
            t
            for t in sketch.things
            if t.kind == "angle" and t.part("tip") and sketch.by_id[t.args[1].head] == arms[0]
        ]
        for other in older:
            sketch.prefer("same_side", tip, other.part("tip")[0], of("line", vertex, arms[0]))
        sketch.show(ray := joining(sketch, "ray", vertex, tip, shown=False))
        ray.nouns |= {"arm", "ray"}
        ray.parts["spare"] = [tip]
    made = (
        sketch.make("angle_mark", arms[0], vertex, tip)
        if arms
        else angle_thing(sketch, tip, vertex, sketch.free("point"))
    )
    made.parts["tip"] = [tip]
    return made


def _exterior(sketch: Sketch, interior: Thing) -> Thing:
    a, vertex, b = (sketch.by_id[arg.head] for arg in interior.args)
    beyond = sketch.make("dilate", a, vertex, -0.4)
    sketch.show(joining(sketch, "segment", vertex, beyond, shown=False))
    made = sketch.make("angle_mark", beyond, vertex, b)
    made.parts["interior"] = [interior]
    return made


def _arms(sketch: Sketch, vertex: Thing) -> list[Thing]:
    """A point on each arm that leaves the vertex: one where it ends a stroke, two where it is
    within one.
    """
    lines: list[list[Thing]] = []
    for stroke in (t for t in sketch.things if kind_class(t) == "straight"):
        on_it = points_on(sketch, stroke)
        if vertex in on_it and (stroke.shown or "extension" in stroke.nouns):
            points = [p for p in on_it if p != vertex]
            for line in [line for line in lines if any(p in line for p in points)]:
                lines.remove(line)
                points = line + [p for p in points if p not in line]
            lines += [points] * bool(points)
    strict = [sketch.current(s.fact) for s in sketch.stated if s.role != "claim"]
    ends = []
    for line in lines:
        pairs = [(a, b) for a in line for b in line if a != b]
        within = (
            [a, b]
            for a, b in pairs
            if of("between", a, vertex, b) in strict
            or of("midpoint", vertex, a, b) in strict
            or any(
                t.kind == "segment"
                and t.part("end") == [a, b]
                and "side" in t.nouns
                and of("on", vertex, t) in strict
                for t in sketch.things
            )
        )
        ends += next(within, line[:1])
    return ends


def _inscribed(sketch: Sketch, vertex: Thing, arms: list[Thing]) -> list[Thing]:
    """Of three points on a circle, the angle at one is that to the other two."""
    for circle in figures.curves_through(sketch, [vertex], {"circle"}):
        rest = [point for point in points_on(sketch, circle) if point != vertex]
        if len(rest) == 2 and all(arm in rest for arm in arms):
            return rest
    return []


def angle_at(reader: Reader, vertex: Thing, shapes: Sequence[Thing] = ()) -> Thing:
    """`angle A` is that of the polygon with this corner, or else that of the strokes from it."""
    sketch = reader.sketch
    mentioned = [t.root for group in reader.history[::-1] for t in group] + sketch.things[::-1]
    for shape in [*shapes, *reader.host, *mentioned]:
        if vertex in (corners := shape.part("vertex")):
            k = corners.index(vertex)
            return angle_thing(sketch, corners[k - 1], vertex, corners[(k + 1) % len(corners)])
        if shape.kind == "angle" and sketch.by_id[shape.args[1].head] == vertex:
            return shape
    ends = _arms(sketch, vertex)
    if not ends and adopt_corner(sketch, vertex):
        return angle_at(reader, vertex.root)
    if len(ends) < 2 and (inscribed := _inscribed(sketch, vertex, ends)):
        ends = inscribed
        sketch.note(f"the angle at {vertex} was read as {ends[0]}{vertex}{ends[1]}")
    if len(ends) != 2 and len(sketch.things) > 1:
        raise Misread(f"I cannot tell which angle at {vertex} is meant; name it by three letters")
    a, b = ends + [sketch.free("point") for _ in range(2 - len(ends))]
    return angle_thing(sketch, a, vertex, b)


@noun(
    "angle",
    "angle",
    "at:point of/in:polygon,arc between/made_by:straight2 on/to/with:straight from:point "
    "opposite:straight",
)
def angle(use: Use) -> list[Thing]:
    sketch, reader = use.sketch, use.reader
    shapes = use.take("of in", "polygon")
    use.has("internal")
    if named := use.points():
        if any(len(points) != 3 for points in named):
            raise Misread("an angle is named by one letter or by three")
        if any(vertex != named[0][1] for vertex in use.take("at", "point")):
            raise Misread("an angle's vertex is its middle letter")
        _standing_on(use)
        for arc in (
            t for t in reader.host if kind_class(t) == "arc" and t.part("centre") == named[0][1:2]
        ):
            for end, point in zip(arc.part("end"), named[0][::2], strict=True):
                if not end.label:
                    sketch.merge(end, point)
        return [angle_thing(sketch, *points) for points in named]
    vertices = use.take("at", "point")
    if (said := use.attribute("vertex")) is not None:
        vertices = reader.every(
            [arg for mod in said.mods for arg in mod.args] or [said._replace(noun="point", det="")],
            "point",
        )
    if use.names and all(len(name.points) == 1 for name in use.names):
        vertices, use.names = [naming.point(reader, name.points[0]) for name in use.names], []
    if arms := use.take("between made_by", "straight"):
        return [_between(use, arms)]
    owners = [t for t in (*shapes, *reader.host) if t.kind == "polygon"]
    is_corner = any(v in t.part("vertex") for v in vertices for t in owners)
    is_corner = is_corner or any(not c.label for t in owners for c in t.part("vertex"))
    if not is_corner and (base := _standing_on(use)):
        if vertices[1:] or base[1:] or (owners and not vertices):
            raise Misread("say of each angle where it is, as in “angle ABC”")
        vertex = vertices[0] if vertices else base[0].part("end")[0]
        figures.put_on(sketch, vertex, base[0])
        along = next((p for p in points_on(sketch, base[0]) if p != vertex), None)
        if along is None:
            figures.put_on(sketch, along := sketch.free("point"), base[0])
        return [_new_angle(use, vertex, along)]
    if not vertices and "external" in use.adjectives and shapes and "regular" in shapes[0].nouns:
        vertices = shapes[0].part("vertex")[:1]
    if vertices and use.has("external"):
        return [_exterior(sketch, angle_at(reader, vertex, shapes)) for vertex in vertices]
    if vertices:
        use.has("base", "apex")
        is_new = (
            use.phrase.det == "a"
            and not reader.host
            and not shapes
            and not any(v in t.part("vertex") for v in vertices for t in sketch.things)
        )
        if (
            use.phrase.det == "the"
            and any(mod.role == "such" for mod in use.mods)
            and len(sketch.things) == 1
        ):
            raise Misread("name the angle by three letters")
        return [
            _new_angle(use, vertex) if is_new else angle_at(reader, vertex, shapes)
            for vertex in vertices
        ]
    for arc in use.take("of", "arc") or [t for t in reader.host if kind_class(t) == "arc"]:
        a, b = arc.part("end")
        made = angle_thing(sketch, a, figures.centre(sketch, arc), b)
        made.parts["arc"] = [arc]
        return [made]
    is_definite = use.phrase.det in ("the", "its", "their", "is") or "any" in use.adjectives
    shapes = shapes or [t for t in reader.host if t.kind == "polygon"]
    shapes = shapes or plurals.owners(use, {"polygon"})
    shapes = shapes or (
        salience.salient(reader, {"polygon"}, use.phrase.det == "their")
        or salience.salient(reader, {"polygon"})
        if is_definite or (use.adjectives and {*use.adjectives} <= {"apex", "base"})
        else []
    )
    is_told = use.phrase.plural or use.adjectives or all("regular" in t.nouns for t in shapes)
    if sketch.is_asking and not (shapes and is_told):
        raise Misread("it does not say which angle")
    if not shapes:
        straights = [t for t in sketch.things if t.shown and kind_class(t) == "straight"]
        is_bare = use.phrase.det == "the" and not use.phrase.plural
        if straights and "adjacent" in use.adjectives:
            raise Misread("it does not say which angles")
        if is_bare and _are_arms(straights):
            return [_between(use, straights)]
        if use.phrase.det == "the" and (straights or (sketch.things and use.asked)):
            raise Misread("it does not say which angle")
        return [
            angle_thing(sketch, *(sketch.free("point") for _ in range(3)))
            for _ in range(use.count or 2)
        ]
    return [
        angle_at(reader, corner, [shape])
        for shape in shapes
        for corner in _corners_meant(use, shape)
    ]


def _standing_on(use: Use) -> list[Thing]:
    """The line in `an angle of 50° with AB`, which is not `with its arms` or `with AB = 3`."""
    args = [arg for mod in use.mods if mod.role == "with" for arg in mod.args]
    describes = any(arg.names and arg.mods for arg in args) or use.mentions(
        "arm", "bisector", "angle_bisector", "side", "hypotenuse", "leg"
    )
    return use.take("on to" if describes else "on to with", "straight")


def _are_arms(straights: list[Thing]) -> bool:
    """Whether these are two rays or segments from one point, and so make one angle."""
    ends = [t.part("end")[: {"segment": 2, "ray": 1}.get(t.kind, 0)] for t in straights]
    return len(ends) == 2 and any(end in ends[1] for end in ends[0])


def _corners_meant(use: Use, shape: Thing) -> list[Thing]:
    corners = shape.part("vertex")
    if len(corners) == 3 and "regular" not in shape.nouns and has_equal_sides(use.sketch, shape):
        shape.nouns |= {"isosceles"} if {"apex", "base", "equal"} & {*use.adjectives} else set()
    if use.phrase.det == "the" and {"acute", "obtuse"} & {*use.adjectives}:
        sizes = zip(corners, stated_angles(use.sketch, shape), strict=True)
        wide = [(corner, size) for corner, size in sizes if size and size >= 90]
        if "acute" in use.adjectives:
            corners = [corner for corner in corners if all(corner != own for own, _ in wide)]
        else:
            corners = [corner for corner, size in wide if size > 90] or corners
    if use.has("apex") or ("right" in use.adjectives and "right" in shape.nouns):
        return [apex_of(use.sketch, shape)]
    is_sole = use.phrase.det == "the" and not (use.phrase.plural or use.reader.host)
    if is_sole and "right" in use.adjectives and not use.phrase.mods:
        if len(right := right_corners(use.sketch, shape)) != 1:
            raise Misread("it does not say which angle is the right angle")
        return right
    is_pair = "equal" in use.adjectives and "isosceles" in shape.nouns and len(corners) == 3
    if use.has("base") or is_pair:
        special = apex_of(use.sketch, shape)
        corners = [c for c in corners if c != special] if len(corners) == 3 else corners[:2]
    elif "right" in shape.nouns and "right" not in use.adjectives and not use.phrase.plural:
        corners = [corner for corner in corners if corner not in shape.part("special")]
    sized = [thing.args[1] for thing in use.sketch.things if thing.kind == "angle" and thing.shown]
    if is_other := use.has("other", "third"):
        sized += [t.args[1] for group in use.reader.history for t in group if t.kind == "angle"]
    if is_other or not use.phrase.plural:
        corners = [
            c for c in corners if Term(c.id) not in map(use.sketch.current, sized)
        ] or corners
    if is_sole and corners[1:] and "regular" not in shape.nouns:
        definite.note_choice(use, "the one at", corners[0])
    return corners[: len(use.values) if len(use.values) > 1 else use.count or None]


def _between(use: Use, arms: list[Thing]) -> Thing:
    sketch = use.sketch
    if len(arms) != 2:
        raise Misread("an angle lies between two lines")
    shared = [p for p in points_on(sketch, arms[0]) if p in points_on(sketch, arms[1])]
    vertex = shared[0] if shared else sketch.free("point")
    ends = []
    for line in arms:
        if not shared:
            figures.put_on(sketch, vertex, line, loosely=True)
        ends.append(
            next((p for p in points_on(sketch, line) if p != vertex), None) or sketch.free("point")
        )
        if ends[-1] not in points_on(sketch, line):
            figures.put_on(sketch, ends[-1], line)
    return sketch.make("angle_mark", ends[0], sketch.show(vertex), ends[1])
