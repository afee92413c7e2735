"""The things that many words need, made once each, and what the facts say lies on what."""

from itertools import combinations

from pager_live.geometry.formula import Term
from pager_live.geometry.shapes import Shape, Undefined
from pager_live.plan import terms
from pager_live.planners.builtin.sketch import Sketch, Thing, of, term
from pager_live.planners.builtin.syntax import Misread

STRAIGHTS = {"line", "segment", "ray"}
CLASSES = {**dict.fromkeys(STRAIGHTS, "straight"), "sector": "arc", "graph": "conic"}


def kind_class(thing: Thing) -> str:
    """The kind in the frames' coarser terms."""
    return CLASSES.get(thing.root.kind, thing.root.kind)


def _two(ends: tuple[Thing, ...], made: str) -> tuple[Thing, Thing]:
    """A line may have no ends, and a name too many letters."""
    if len(ends) != 2:
        raise Misread(f"a {made} needs two points")
    return ends[0], ends[1]


def joining(sketch: Sketch, op: str, *ends: Thing, shown: bool = True) -> Thing:
    """The segment, line, ray or vector from one point to another."""
    a, b = _two(ends, op)
    if a == b:
        raise Misread(f"a {op} needs two different points, and has {a} twice")
    thing = sketch.make(op, a, b)
    thing.parts.setdefault("end", [a, b])
    for part in (thing, a, b) if shown else ():
        sketch.show(part)
    return thing


def polygon(sketch: Sketch, corners: list[Thing], shown: bool = True) -> Thing:
    if len(corners) < 3 or any(a == b for a, b in combinations(corners, 2)):
        raise Misread("a polygon needs three or more different corners")
    thing = sketch.make("polygon", *corners)
    if "vertex" not in thing.parts:
        thing.parts["vertex"] = corners
        (sketch.say if len(corners) == 3 else sketch.prefer)("convex", *corners)
    if shown:
        sketch.show(thing)
        sides(sketch, thing)
    return thing


def sides(sketch: Sketch, shape: Thing) -> list[Thing]:
    corners = shape.part("vertex")
    found = [
        joining(sketch, "segment", a, b)
        for a, b in zip(corners, corners[1:] + corners[:1], strict=True)
    ]
    for side in found:
        side.nouns.add("side")
    return found


def midpoint(sketch: Sketch, *ends: Thing) -> Thing:
    a, b = _two(ends, "midpoint")
    for middle, *pair in sketch.facts("midpoint"):
        if {*pair} == {term(a), term(b)} and middle.is_name:
            return sketch.by_id[middle.head]
    point = sketch.free("point", "MNL")
    sketch.say("midpoint", point, a, b)
    return point


def middle_ends(sketch: Sketch, straight: Thing) -> list[Thing]:
    """Those of its ends that are midpoints, as a median's foot is."""
    middles = [fact[0] for fact in sketch.facts("midpoint")]
    return [end for end in straight.part("end") if term(end) in middles]


def centre(sketch: Sketch, shape: Thing) -> Thing:
    shape = shape.root
    if "centre" not in shape.parts:
        corners = shape.part("vertex")
        if shape.kind == "segment" or shape.op == "semicircle":
            point = midpoint(sketch, *shape.part("end"))
        elif len(shape.part("focus")) == 2:
            point = midpoint(sketch, *shape.part("focus"))
        elif (
            shape.kind == "polygon"
            and len(corners) % 2 == 0
            and shape.nouns & {"parallelogram", "regular"}
        ):
            point = midpoint(sketch, corners[0], corners[len(corners) // 2])
        elif shape.kind == "polygon" and "regular" in shape.nouns:
            point = sketch.free("point")
            for corner in corners[1:3]:
                sketch.say("equal", of("dist", point, corners[0]), of("dist", point, corner))
        elif shape.kind in ("circle", "arc", "conic"):
            point = sketch.free("point")
            sketch.say("centre", point, shape)
        else:
            raise Misread(f"{shape} has no one centre; name the centroid, circumcentre or incentre")
        point.root.letters = "I" if "incircle" in shape.nouns else "OPQ"
        shape.parts["centre"] = [point]
    return shape.part("centre")[0]


def whole(straight: Thing) -> Term:
    """Its full line, for a straight; any other curve as it is."""
    straight = straight.root
    if straight.kind not in ("segment", "ray", "vector"):
        return term(straight)
    return of("line", *straight.part("end"))


def put_on(sketch: Sketch, point: Thing, curve: Thing, loosely: bool = False) -> None:
    """A point that is only `loosely` on a segment may be on its extension if it has to."""
    curve = curve.root
    if point in curve.part("end") + curve.part("vertex"):
        return
    if flank := curve.part("avoids") or curve.part("holds"):
        sketch.say("on", point, curve.part("circle")[0])
        side = "same_side" if curve.part("holds") else "opposite_sides"
        if point != flank[0]:
            sketch.say(side, point, flank[0], of("line", *curve.part("end")))
        return
    extended = "extension" in curve.nouns
    if curve.kind in ("segment", "ray") and (loosely or extended):
        sketch.say("on", point, whole(curve))
        if extended:
            (sketch.prefer if loosely else sketch.say)("between", *curve.part("end"), point)
        else:
            (sketch.say if curve.kind == "ray" else sketch.prefer)("on", point, curve)
    else:
        sketch.say("on", point, curve)
    if corner := curve.part("angle"):  # a bisector runs into its angle
        sketch.prefer("same_side", point, corner[2], of("line", corner[0], corner[1]))


def points_on(sketch: Sketch, curve: Thing) -> list[Thing]:
    """The points that the words so far have put on a curve or on its whole line."""
    found = curve.part("end") + curve.part("vertex")
    both_ways = (
        (curve.part("end"), curve.part("end")[::-1]) if kind_class(curve) == "straight" else ()
    )
    spellings = {term(curve), *(of(op, *ends) for op in STRAIGHTS for ends in both_ways)}
    spellings |= {
        term(t) for t in sketch.things if t.op in STRAIGHTS and t.part("end") in both_ways
    }
    spellings |= {term(t) for t in sketch.things if curve in t.part("circle")}
    for point, on in sketch.facts("on"):
        if on in spellings and point.is_name:
            found.append(sketch.by_id[point.head])
    ends = {term(end) for end in curve.part("end")} if kind_class(curve) == "straight" else set()
    found += [
        sketch.by_id[m.head]
        for m, *pair in sketch.facts("midpoint")
        if {*pair} == ends and m.is_name
    ]
    found += curve.part("angle")[1:2]
    if curve.root.op == "circumcircle":
        found += [sketch.by_id[arg.head].root for arg in curve.root.args]
    return [point for index, point in enumerate(found) if point not in found[:index]]


def curves_through(sketch: Sketch, points: list[Thing], classes: set[str]) -> list[Thing]:
    """The latest first."""
    curves = [
        thing for thing in sketch.things[::-1] if kind_class(thing) in classes and thing.shown
    ]
    return [c for c in curves if all(point in points_on(sketch, c) for point in points)]


def distinct(sketch: Sketch, things: list[Thing]) -> None:
    for a, b in combinations(things, 2):
        if a != b:
            sketch.say("distinct", a, b)


def fixed_shape(sketch: Sketch, thing: Thing) -> Shape | None:
    """The shape of a thing that coordinates or an equation fix."""
    thing = thing.root
    if thing.id in terms.AXES:
        return terms.AXES[thing.id]
    if thing.op not in ("equation", "point_at"):
        return None
    try:
        shape: Shape = terms.value(Term(thing.op, thing.args), {})
    except Undefined:
        return None
    return shape


def size(sketch: Sketch, thing: Thing) -> Term:
    """What it means for a thing to equal a number."""
    thing = thing.root
    if thing.kind == "angle":
        return sketch.current(Term("angle", thing.args))
    if thing.kind == "arc":
        return degrees_of(sketch, thing)
    ends = thing.part("end") or thing.part("stretch")
    if ends and thing.kind in (*STRAIGHTS, "vector"):
        return of("dist", *ends)
    raise Misread(f"a {thing.kind} has no one size; say which of its measures is meant")


def said(thing: Thing, ends: list[Thing]) -> Thing:
    """Keeps the order in which the ends were last named: BC produced is not CB produced."""
    thing.root.parts["said"] = ends
    return thing


def degrees_of(sketch: Sketch, arc: Thing) -> Term:
    """The angle of an arc, by the angles between its points where they tell it."""
    a, b = arc.part("end")
    if flank := arc.part("avoids") or arc.part("holds"):
        twice = of("*", 2, of("angle", a, flank[0], b))
        return of("-", 360, twice) if arc.part("holds") else twice
    if not arc.part("circle") or "via" in arc.nouns:
        return of("sweep", arc)
    inner = of("angle", a, centre(sketch, arc), b)
    if "major" not in arc.nouns and "minor" not in arc.nouns:
        arc.nouns.add("minor")
        sketch.note(f"the arc {arc} was read as the minor arc")
    return of("-", 360, inner) if "major" in arc.nouns else inner
