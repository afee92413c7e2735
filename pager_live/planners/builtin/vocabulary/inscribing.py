"""Centres, and shapes that are inscribed or circumscribed."""

from functools import partial
from itertools import pairwise

from pager_live.geometry.formula import Term, as_term
from pager_live.plan.linear import combine
from pager_live.planners.builtin import figures, naming
from pager_live.planners.builtin.figures import put_on
from pager_live.planners.builtin.frames import NOUNS, kinds_of, relation
from pager_live.planners.builtin.reader import Reader
from pager_live.planners.builtin.sketch import Sketch, Thing, of
from pager_live.planners.builtin.syntax import Misread, Mod, Phrase
from pager_live.planners.builtin.vocabulary import triangles
from pager_live.planners.builtin.vocabulary.relations import others


@relation("circle", "on:straight")
def on_diameter(reader: Reader, things: list[Thing], mod: Mod) -> None:
    for circle, across in reader.pairs(things, others(reader, things, mod, "straight")):
        ends = across.part("end")
        reader.sketch.merge(
            figures.midpoint(reader.sketch, *ends), figures.centre(reader.sketch, circle)
        )
        for end in ends:
            reader.sketch.say("on", end, circle)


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
    "polygon circle",
    "inscribed:round,polygon,nothing in:round,polygon circumscribed/around:round,polygon",
)
def inscribed(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch = reader.sketch
    mod = mod if mod.args else mod._replace(args=(Phrase(mod.span, det="it"),))
    has_round = any(thing.kind in ("circle", "arc", "sector") for thing in sketch.things)
    is_in_polygon = kinds_of(mod.args[0]) == {"polygon"} or (
        mod.args[0].det == "it" and not has_round
    )
    is_in_polygon = is_in_polygon and mod.role == "inscribed"
    kinds = "polygon" if things[0].kind == "circle" or is_in_polygon else "round"
    for thing, other in reader.pairs(things, others(reader, things, mod, kinds)):
        inner, outer = (thing, other) if mod.role in ("inscribed", "in", "on") else (other, thing)
        if inner.kind == "circle" and outer.kind == "polygon":
            _incircle(reader, inner, outer)
        elif inner.kind == "polygon" and outer.kind != "polygon":
            _circumcircle(sketch, inner, outer)
        elif inner.kind == "polygon" and inner != outer:
            reader.postponed.append(partial(_check_corners, sketch, inner, outer))
        else:
            raise Misread("I inscribe a polygon in a circle, and a circle in a polygon")


def _check_corners(sketch: Sketch, inner: Thing, outer: Thing) -> None:
    """One polygon fits into another in many ways, so the request has to place each corner."""
    sides = figures.sides(sketch, outer)
    for corner in inner.part("vertex"):
        own = [side for side in sides if corner in figures.points_on(sketch, side)]
        if not own:
            raise Misread(f"it does not say on which side of {outer} each corner of {inner} lies")
        put_on(sketch, corner, own[0])


def _incircle(reader: Reader, circle: Thing, shape: Thing) -> None:
    sketch = reader.sketch
    untouched = circle.is_free and not any(
        Term(circle.id) in s.fact.walk() for s in sketch.stated if s.fact.head != "centre"
    )
    if untouched and not any(circle in g for g in reader.history[:-1]):
        sketch.merge(circle, triangles.inscribe_circle(reader, shape))
        return
    circle.parts["touched"] = figures.sides(sketch, shape)
    sketch.expect("convex", *shape.part("vertex"))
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
    if corners[3:]:
        sketch.say("convex", *corners)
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
