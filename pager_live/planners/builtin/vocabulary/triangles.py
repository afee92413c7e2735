"""Finding the triangle that is meant, and its opposite corners and sides."""

from collections.abc import Sequence
from itertools import combinations, permutations

from pager_live.geometry.formula import Term
from pager_live.planners.builtin import figures, plurals, salience
from pager_live.planners.builtin.figures import joining, points_on
from pager_live.planners.builtin.reader import Reader
from pager_live.planners.builtin.sketch import Sketch, Thing, of
from pager_live.planners.builtin.syntax import Misread
from pager_live.planners.builtin.use import Use


def closed_triangles(sketch: Sketch, having: Sequence[Thing]) -> list[list[Thing]]:
    edges = [t.part("end") for t in sketch.things if t.kind == "segment" and t.shown]
    points = [t for t in sketch.things if t.kind == "point" and any(t in edge for edge in edges)]

    def ages(three: Sequence[Thing]) -> list[int]:
        return [k for k, edge in enumerate(edges) if all(end in three for end in edge)]

    closed = [three for three in combinations(points, 3) if len(ages(three)) == 3]
    return [
        list(three)
        for three in sorted(closed, key=lambda t: sum(ages(t)))
        if all(p in three for p in having)
    ]


def closing_side(sketch: Sketch, corners: list[Thing]) -> Thing:
    """The side of a closed triangle that was drawn last."""
    segments = (t for t in sketch.things[::-1] if t.kind == "segment" and t.shown)
    return next(t for t in segments if all(end in corners for end in t.part("end")))


def enclosed(reader: Reader, straights: list[Thing]) -> list[Thing]:
    """The corners of the polygon that these lines or segments form."""
    sketch = reader.sketch
    ends = [
        end for straight in straights if straight.kind == "segment" for end in straight.part("end")
    ]
    if ends:
        corners = [end for index, end in enumerate(ends) if end not in ends[:index]]
        edges = [straight.part("end") for straight in straights]
        for order in permutations(corners) if len(corners) <= 6 else ():
            sides = [[a, b] for a, b in zip(order, order[1:] + order[:1], strict=True)]
            if all(edge in sides or edge[::-1] in sides for edge in edges):
                return list(order)
        raise Misread("these segments do not close")
    corners = []
    for index in range(len(straights)):
        corners.append(corner := sketch.free("point"))
        for line in (
            straights[(index + 1) % len(straights)],
            straights[(index + 2) % len(straights)],
        ):
            figures.put_on(sketch, corner, line, loosely=True)
    return corners


def triangles(use: Use, having: Sequence[Thing] = (), lacking: Sequence[Thing] = ()) -> list[Thing]:
    """The triangles that a centre, an altitude or the like belongs to."""
    sketch = use.sketch
    found = use.take("of in for", "polygon") or [t for t in use.reader.host if t.kind == "polygon"]
    if not found and use.phrase.det == "their" and use.phrase.plural:
        found = salience.salient(use.reader, {"polygon"}, several=True)
    if not (found or having):
        found = plurals.owners(use, {"polygon"})
    if not found:
        for point in having:
            adopt_corner(sketch, point)
        mentioned = [t.root for group in use.reader.history[::-1] for t in group] + sketch.things[
            ::-1
        ]
        found = [
            t
            for t in mentioned
            if len(t.part("vertex")) == 3
            and all(p in t.part("vertex") for p in having)
            and not any(p in t.part("vertex") for p in lacking)
        ][:1]
    if not found and (closed := closed_triangles(sketch, having)):
        found = [figures.polygon(sketch, closed[-1])]
    if not found:
        loose = [t for t in sketch.things if t.kind == "point" and t.shown]
        corners = (
            loose
            if len(loose) == 3
            else [*having, *(sketch.free("point") for _ in range(3 - len(having)))]
        )
        found = [figures.polygon(sketch, corners)]
        sketch.given.append((found[0], "the triangle"))
    if any(len(shape.part("vertex")) != 3 for shape in found):
        raise Misread(f"{found[0]} is not a triangle")
    use.wholes = found
    return found


def opposite_corner(sketch: Sketch, shape: Thing, facing: Thing) -> Thing:
    corners = shape.part("vertex")
    if facing in corners and len(corners) % 2 == 0:
        return corners[corners.index(facing) - len(corners) // 2]
    lines = (
        [facing]
        if facing.kind != "point"
        else figures.curves_through(sketch, [facing], {"straight"})
    )
    for line in lines:
        if len(rest := [c for c in corners if c not in points_on(sketch, line)]) == 1:
            return rest[0]
    raise Misread(f"no corner of {shape} is opposite {facing}")


def opposite_side(sketch: Sketch, corner: Thing, shape: Thing | None = None) -> Thing:
    shapes = [shape] if shape else [t for t in sketch.things[::-1] if corner in t.part("vertex")]
    rest = [c for c in shapes[0].part("vertex") if c != corner] if shapes else []
    if len(rest) != 2:
        raise Misread(f"{corner} is not a corner of a triangle")
    return joining(sketch, "segment", *rest)


def inscribe_circle(reader: Reader, shape: Thing) -> Thing:
    sketch, corners = reader.sketch, shape.part("vertex")
    sides = figures.sides(sketch, shape)
    if len(corners) == 3:
        circle = sketch.make("incircle", *corners)
        circle.parts["centre"] = [sketch.make("incentre", *corners, letters="I")]
    else:
        circle = sketch.free("circle")
        for side in sides:
            sketch.say("tangent", side, circle)
        sketch.say("inside", of("centre", circle), shape)
    circle.parts["touched"] = sides
    circle.nouns |= {"incircle", "inscribed", "smaller"}
    return circle


def adopt_corner(sketch: Sketch, point: Thing) -> bool:
    """A new letter that is used as a corner names one of a polygon that has no letters."""
    unused = point.is_free and not any(
        Term(point.id) in sketch.current(s.fact).walk() for s in sketch.stated
    )
    blank = [
        c
        for t in sketch.things[::-1]
        if t.kind == "polygon"
        for c in t.part("vertex")
        if not c.label
    ]
    if unused and blank:
        sketch.merge(point, blank[0])
    return unused and bool(blank)
