"""Nouns for angles."""

from collections.abc import Sequence

from pager_live.geometry.formula import Term
from pager_live.planners.builtin import figures, naming, salience
from pager_live.planners.builtin.figures import joining, kind_class, points_on
from pager_live.planners.builtin.frames import noun
from pager_live.planners.builtin.reader import Reader
from pager_live.planners.builtin.sketch import Sketch, Thing, of
from pager_live.planners.builtin.syntax import Misread
from pager_live.planners.builtin.use import Use
from pager_live.planners.builtin.vocabulary.special import apex_of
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


def _new_angle(sketch: Sketch, vertex: Thing, along: Thing | None = None) -> Thing:
    """`an angle at A` stands on the segment from A, if there is one."""
    arms = [
        end
        for t in sketch.things
        if t.shown and vertex in t.part("end")
        for end in t.part("end")
        if end != vertex and end.shown
    ]
    arms, tip = [along] if along else arms, sketch.free("point")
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
    if base := _standing_on(use):
        vertex = vertices[0] if vertices else base[0].part("end")[0]
        figures.put_on(sketch, vertex, base[0])
        along = next((p for p in points_on(sketch, base[0]) if p != vertex), None)
        if along is None:
            figures.put_on(sketch, along := sketch.free("point"), base[0])
        return [_new_angle(sketch, vertex, along)]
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
            _new_angle(sketch, vertex) if is_new else angle_at(reader, vertex, shapes)
            for vertex in vertices
        ]
    for arc in use.take("of", "arc") or [t for t in reader.host if kind_class(t) == "arc"]:
        a, b = arc.part("end")
        made = angle_thing(sketch, a, figures.centre(sketch, arc), b)
        made.parts["arc"] = [arc]
        return [made]
    definite = use.phrase.det in ("the", "its", "their", "is") or "any" in use.adjectives
    shapes = shapes or [t for t in reader.host if t.kind == "polygon"]
    shapes = shapes or (
        salience.salient(reader, {"polygon"})
        if definite or (use.adjectives and {*use.adjectives} <= {"apex", "base"})
        else []
    )
    is_told = use.phrase.plural or use.adjectives or all("regular" in t.nouns for t in shapes)
    if sketch.is_asking and not (shapes and is_told):
        raise Misread("it does not say which angle")
    if not shapes:
        if use.phrase.det == "the" and sketch.things and use.asked:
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
    """The line in `an angle of 50° with AB`, which is not `with its arms`."""
    return (
        []
        if use.mentions("arm", "bisector", "angle_bisector", "side")
        and not any(m.role == "on" for m in use.mods)
        else use.take("on to with", "straight")
    )


def _corners_meant(use: Use, shape: Thing) -> list[Thing]:
    corners = shape.part("vertex")
    if use.has("apex") or ("right" in use.adjectives and "right" in shape.nouns):
        return [apex_of(use.sketch, shape)]
    if use.has("base"):
        special = apex_of(use.sketch, shape)
        corners = [c for c in corners if c != special] if len(corners) == 3 else corners[:2]
    elif "right" in shape.nouns and "right" not in use.adjectives and not use.phrase.plural:
        corners = [corner for corner in corners if corner not in shape.part("special")]
    sized = [thing.args[1] for thing in use.sketch.things if thing.kind == "angle" and thing.shown]
    if use.has("other", "third") or not use.phrase.plural:
        corners = [
            c for c in corners if Term(c.id) not in map(use.sketch.current, sized)
        ] or corners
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
