"""Nouns for lines, segments, rays and vectors."""

from itertools import combinations

from pager_live.geometry.conics import features
from pager_live.geometry.formula import as_term, call
from pager_live.geometry.shapes import Conic, dot
from pager_live.planners.builtin import figures, reference
from pager_live.planners.builtin.figures import (
    curves_through,
    joining,
    kind_class,
    points_on,
    put_on,
)
from pager_live.planners.builtin.frames import NOUNS, noun
from pager_live.planners.builtin.polygons import angle_at, opposite_side, triangles
from pager_live.planners.builtin.reader import Use, extension
from pager_live.planners.builtin.sketch import Sketch, Thing, of
from pager_live.planners.builtin.syntax import Misread, Name

_AS_NOUN = ("parallel", "perpendicular", "tangent")


def said(thing: Thing, ends: list[Thing]) -> Thing:
    """Keeps the order in which the ends were last named: BC produced is not CB produced."""
    thing.root.parts["said"] = ends
    return thing


def _by_points(use: Use, op: str) -> list[Thing]:
    found = []
    for points in use.points():
        found.append(said(joining(use.sketch, op, points[0], points[-1]), [points[0], points[-1]]))
        for before, point, after in zip(points, points[1:], points[2:], strict=False):
            use.sketch.say("on", point, of("line", points[0], points[-1]))
            use.sketch.say("between", before, point, after)
    return found


def _spoken_as(use: Use) -> list[Thing] | None:
    """`a parallel line to AB` is `a parallel to AB`."""
    several = use.count != 1 and not any(
        mod.role in ("to", "from", "through", "at") for mod in use.mods
    )
    for word in _AS_NOUN:
        if word in use.adjectives and not (several and word != "tangent"):
            use.has(word)
            found: list[Thing] = NOUNS[word].make(use)  # type: ignore[misc]
            use.noun = word
            return found
    return None


@noun("line mirror", "straight", "to:straight,round")
def line(use: Use) -> list[Thing]:
    if (found := _spoken_as(use)) is not None:
        return found
    if use.phrase.det == "its" and not use.names:  # not on its line
        whole = joining(use.sketch, "line", *use.owners("straight")[0].part("end"), shown=False)
        whole.nouns.add("unseen")
        return [whole]
    if use.names and all(name.equation for name in use.names):
        return curve(use)
    if use.noun == "mirror" and use.phrase.det == "the" and not use.names:
        return reference.salient(use.reader, {"straight"})
    roles = [mod.role for mod in use.mods]
    if not use.names and (
        "join" in roles
        or "between" in roles
        or {"from", "to"} <= {*roles}
        or any(m.role == "long" or m.role == "amount" for m in use.mods)
        or use.values
        or use.mentions("length", "end")
    ):
        return segment(use)
    is_measured = (
        use.values
        or use.mentions("length")
        or any(
            m.role in ("long", "amount") or (m.role == "equal" and m.args[0].noun == "number")
            for m in use.mods
        )
    )
    return _by_points(use, "segment" if is_measured else "line") or [
        use.sketch.free("line") for _ in range(use.count or 2)
    ]


def _loose(use: Use, op: str) -> list[Thing]:
    """Straights whose ends are given by `from A to B`, or else are new points."""
    sketch = use.sketch
    pair = use.take("join between", "point")
    starts, stops = use.take("from", "point"), use.take("to", "point")
    if op != "segment":
        stops += use.take("through", "point")
    if len(pair) > 2 and use.phrase.plural:
        ends = list(zip(pair, pair[1:] + pair[:1], strict=True))
    elif (pair and len(pair) + len(stops) == 2) or (pair and stops):
        ends = use.reader.pairs(pair[:1], pair[1:]) if not stops else use.reader.pairs(pair, stops)
    elif pair:
        raise Misread(f"a {op} joins two points")
    else:
        count = max(len(starts), len(stops), use.count or 2 * (not starts and not stops))
        starts = starts * (count if len(starts) == 1 else 1) or [
            sketch.free("point") for _ in range(count)
        ]
        stops = stops * (count if len(stops) == 1 else 1) or [
            sketch.free("point") for _ in range(count)
        ]
        ends = use.reader.pairs(starts, stops)
    found = [joining(sketch, op, a, b, shown=op != "ray") for a, b in ends]
    for thing in found:
        sketch.show(thing.part("end")[0])
        if not thing.part("end")[1].shown:
            thing.parts["spare"] = thing.part("end")[1:]
    return found


@noun("segment", "straight", "from/to:point join/between:point2 to/on:straight")
def segment(use: Use) -> list[Thing]:
    if (
        use.has("perpendicular")
        if use.count == 1 or any(m.role == "from" for m in use.mods)
        else False
    ):
        return perpendicular(use)
    if use.has("tangent"):
        return tangent_segment(use)
    if (
        not use.phrase.noun and use.names and not use.asked
    ):  # AB may be a line that was drawn as such
        named = [[use.sketch.named(letter) for letter in name.points] for name in use.names]
        lines = [
            t
            for ends in named
            for t in use.sketch.things
            if t.op == "line" and t.shown and t.part("end") in (ends, ends[::-1])
        ]
        if len(lines) == len(use.names):
            use.names = []
            return lines
    return _by_points(use, "segment") or _loose(use, "segment")


@noun("ray", "straight", "from/to/through:point")
def ray(use: Use) -> list[Thing]:
    return _by_points(use, "ray") or _loose(use, "ray")


@noun("vector", "vector", "from/to:point join/between:point2")
def vector(use: Use) -> list[Thing]:
    sketch = use.sketch
    if use.names and all(name.at for name in use.names):
        found = []
        for name in use.names:
            assert name.at is not None
            ends = [sketch.make("point_at", *place) for place in ((0, 0), name.at)]
            if tail := use.take("from at", "point"):
                ends = [
                    tail[0],
                    sketch.show(sketch.make("translate", tail[0], sketch.make("vector", *ends))),
                ]
            found.append(joining(sketch, "vector", *ends, shown=False))
            found[-1].nouns |= set() if name.label else {"unseen"}
        use.names = [Name(label=name.label) for name in use.names if name.label]
        return found
    if (
        "straight" in use.kinds
        and use.asked
        and use.names
        and use.reader.text[: use.phrase.span[0]].endswith("ray ")
    ):
        return ray(use)
    return _by_points(use, "vector") or _loose(use, "vector")


@noun("position_vector", "vector", "of:point")
def position_vector(use: Use) -> list[Thing]:
    start = use.sketch.make("point_at", 0, 0, letters="O")
    return [joining(use.sketch, "vector", start, tip) for tip in use.owners("point")]


@noun("resultant", "vector", "of:vector2 from/to:point")
def resultant(use: Use) -> list[Thing]:
    use.phrase = use.phrase._replace(det="their")
    first, *rest = use.owners("vector", "of")
    start, tip = first.part("end")
    for more in rest:
        tip = (
            more.part("end")[1]
            if more.part("end")[0] == tip
            else use.sketch.make("translate", tip, more)
        )
    for own, said in ((start, use.take("from", "point")), (tip, use.take("to", "point"))):
        for point in said:
            use.sketch.merge(own, point)
    return [joining(use.sketch, "vector", start, tip)]


@noun("xaxis yaxis axis", "straight")
def axis(use: Use) -> list[Thing]:
    if use.noun == "axis" and not use.phrase.plural:
        raise Misread("say the x-axis or the y-axis")
    for sign in (
        sign
        for word, sign in (("positive", 1), ("negative", -1))
        if use.noun != "axis" and use.has(word)
    ):
        ends = (
            use.sketch.make("point_at", *xy)
            for xy in ((0, 0), (sign, 0) if use.noun == "xaxis" else (0, sign))
        )
        half = joining(use.sketch, "ray", *ends, shown=False)
        half.nouns.add("unseen")
        return [half]
    return [line for name, line in use.sketch.axes.items() if use.noun in ("axis", name.lower())]


@noun("curve", "curve", "of:curve")
def curve(use: Use) -> list[Thing]:
    if owners := use.take("of", "curve"):
        return owners
    if mod := use.mod("equation"):
        return use.reader.every(mod.args, "curve")
    if not use.names or not all(name.equation for name in use.names):
        raise Misread("a curve needs its equation, or a name such as circle or parabola")
    found = [use.sketch.make("equation", name.equation) for name in use.names if name.equation]
    use.names = [Name(label=name.label) for name in use.names]
    return found


def _through(use: Use) -> tuple[list[Thing], list[Thing], list[Thing]]:
    return use.take("from", "point"), use.take("through", "point"), use.take("at", "point")


def _paired(use: Use, points: list[Thing], others: list[Thing]) -> list[tuple[Thing | None, Thing]]:
    if not points:
        return [
            (None, other)
            for other in others
            for _ in range((use.count or 2) if len(others) == 1 else 1)
        ]
    return list(use.reader.pairs(points, others))


def _reference(use: Use, points: list[Thing], roles: str, on_it: bool) -> list[Thing]:
    """What a parallel or perpendicular is drawn to: as is said, or else the likeliest straight."""
    mod = next(
        (
            m
            for m in use.mods
            if m.role in roles.split() and m.args and "opposite" in m.args[0].adjectives
        ),
        None,
    )
    if mod and points:
        use.mods.remove(mod)
        return [opposite_side(use.sketch, point) for point in points]
    found = use.take(roles, "straight,vector")
    through = curves_through(use.sketch, points[:1], {"straight"}) if on_it else []
    if found or through:
        return found or through[:1]
    mentioned = [
        t.root for group in use.reader.history[::-1] for t in group if kind_class(t) == "straight"
    ]
    apart = [t for t in mentioned if not any(point in points_on(use.sketch, t) for point in points)]
    return apart[:1] or use.owners("straight", "", make="line")


@noun("parallel", "straight", "to/of:straight,vector through/from/at:point")
def parallel(use: Use) -> list[Thing]:
    points = [point for group in _through(use) for point in group]
    if use.count > 1 and not points and not any(mod.role == "to" for mod in use.mods):
        use.adjectives.append("parallel")
        return [use.sketch.free("line") for _ in range(use.count)]
    found = []
    for point, other in _paired(use, points, _reference(use, points, "to of parallel", False)):
        found.append(made := use.sketch.free("line"))
        use.sketch.say("parallel", made, other)
        if point:
            use.sketch.say("on", point, made)
    return found


def dropped(sketch: Sketch, point: Thing, base: Thing) -> Thing:
    """The segment from a point to its foot."""
    for thing in sketch.things:
        if thing.part("base") == [base] and thing.part("foot") and point in thing.part("end"):
            return thing
    foot = sketch.free("point", "DEFH")
    made = joining(sketch, "segment", point, foot)
    put_on(sketch, foot, base, loosely=True)
    sketch.say("perpendicular", made, base)
    made.parts |= {"base": [base], "foot": [foot]}
    return said(made, [point, foot])


@noun("perpendicular", "straight", "to/on/of:straight,vector through/from/at:point")
def perpendicular(use: Use) -> list[Thing]:
    sketch = use.sketch
    starts, through, feet = _through(use)
    named = use.points()
    if named and not (starts or through or feet):
        starts = [points[0] for points in named]
    bases = _reference(use, feet or starts or through, "to on of perpendicular", bool(feet))
    found = []
    for index, (point, base) in enumerate(_paired(use, starts or through or feet, bases)):
        is_line = use.noun == "line" and not named
        if starts and point and point not in points_on(sketch, base) and not is_line:
            made = dropped(sketch, point, base)
            for foot in feet[index : index + 1]:
                sketch.merge(made.part("foot")[0], foot)
            for end in (
                end for points in named[index : index + 1] for end in points if end != point
            ):
                sketch.merge(made.part("foot")[0], end)
        else:
            ends = named[index] if len(named) > index and use.noun != "line" else []
            made = (
                joining(sketch, "segment", *ends)
                if len(ends) == 2 and point in ends
                else sketch.free("line")
            )
            made.parts["base"] = [base]
            sketch.say("perpendicular", made, base)
            for on_it in (
                [point] * bool(point)
                + feet[index : index + 1]
                + [p for ps in named[index : index + 1] for p in ps]
            ):
                put_on(sketch, on_it or base, made)
            for foot in feet[index : index + 1] or feet[:1]:
                put_on(sketch, foot, base, loosely=foot in points_on(sketch, base))
        found.append(made)
    return found


@noun(
    "perpendicular_bisector",
    "straight",
    "of/to/for/on:straight,point2,polygon between:point2 in:polygon",
)
def perpendicular_bisector(use: Use) -> list[Thing]:
    sketch = use.sketch
    wants_points = all(
        arg.det not in ("it", "they") and arg.noun != "one" for mod in use.mods for arg in mod.args
    )
    if wants_points and (ends := use.take("of between for", "point")):
        pairs = [ends]
    else:
        if use.phrase.plural and not use.mods and not reference.salient(use.reader, {"polygon"}):
            use.phrase = use.phrase._replace(det="their")
        owners = use.owners(
            "straight,polygon" if use.phrase.plural else "straight",
            "of to for on in",
            make="segment",
        )
        sides = [
            side
            for t in owners
            for side in (figures.sides(sketch, t) if t.kind == "polygon" else [t])
        ]
        pairs = [side.part("end") for side in sides]
    if any(len(pair) != 2 for pair in pairs):
        raise Misread("a perpendicular bisector needs a segment with two ends")
    found = [sketch.make("perpendicular_bisector", *pair) for pair in pairs]
    for made, pair in zip(found, pairs, strict=True):
        made.parts["base"] = [joining(sketch, "segment", *pair, shown=False)]
    return found


def bisector_of(sketch: Sketch, angle: Thing, external: bool = False) -> Thing:
    if interior := angle.part("interior"):
        return bisector_of(sketch, interior[0], external=True)
    corner = [sketch.by_id[arg.head].root for arg in angle.root.args]
    made = sketch.make("external_bisector" if external else "angle_bisector", *corner)
    made.nouns |= {"angle_bisector", "external" if external else "internal"}
    made.parts |= {} if external else {"angle": corner}
    return made


@noun(
    "bisector angle_bisector",
    "straight",
    "of/for/to:angle,straight,polygon,point at/from/through:point in:polygon between:straight2",
)
def bisector(use: Use) -> list[Thing]:
    sketch = use.sketch
    senses = [word == "external" for word in ("internal", "external") if use.has(word)] or [False]
    shapes = use.take("in", "polygon")
    named = use.points()
    angles = (
        use.take("of for to", "angle")
        if not all(
            len(n.points) == 3 and use.phrase.plural and not a.noun
            for m in use.mods
            for a in m.args
            for n in a.names[:1]
            if m.role == "of"
        )
        or any(a.noun == "angle" for m in use.mods for a in m.args)
        else []
    )
    shapes += use.take("of for", "polygon")
    if not angles and (straights := use.take("of between", "straight")):
        if use.noun == "bisector" and (
            len(straights) == 1
            or (use.phrase.plural and all(s.kind == "segment" for s in straights))
        ):
            sketch.note(f"“{sketch.words}” was read as the perpendicular bisector")
            return [sketch.make("perpendicular_bisector", *side.part("end")) for side in straights]
        found = [sketch.make("lines_bisector", *straights) for _ in range(use.count or 2)]
        figures.distinct(sketch, found)
        return found
    corners = use.take("at from through of", "point") or [points[0] for points in named]
    angles = angles or [angle_at(use.reader, corner, shapes) for corner in corners]
    if not angles:
        owners = shapes or (
            reference.salient(use.reader, {"straight"}, several=True)
            if use.phrase.det == "their"
            else []
        )
        owners = owners or use.owners(
            "angle,polygon" if use.phrase.plural else "angle", make="angle"
        )
        if kind_class(owners[0]) == "straight":
            return [sketch.make("lines_bisector", *owners) for _ in range(use.count or 2)]
        angles = [
            a
            for t in owners
            for a in (
                [angle_at(use.reader, c, [t]) for c in t.part("vertex")]
                if t.kind == "polygon"
                else [t]
            )
        ]
    found = [bisector_of(sketch, angle, external) for angle in angles for external in senses]
    for made, points in zip(found, named, strict=False):
        put_on(sketch, points[1], made)
        if corner := made.part("angle"):
            if any(
                all(p in t.part("vertex") for p in corner)
                for t in sketch.things
                if t.kind == "polygon"
            ):
                sketch.prefer("on", points[1], of("segment", corner[0], corner[2]))
    return found


@noun(
    "altitude height median", "straight", "from/through/at:point to/on:straight of/in/for:polygon"
)
def cevian(use: Use) -> list[Thing]:
    sketch = use.sketch
    named = use.points()
    corners = use.take("from through at", "point") or [points[0] for points in named]
    shapes = use.take("of in for", "polygon")
    use.reader.history += [shapes] * bool(shapes)
    for shape in shapes or reference.salient(use.reader, {"polygon"}, having=corners):
        if len(corners) == 1 and corners[0] in shape.part("vertex"):
            shape.parts.setdefault("hint", corners)
    bases = (
        use.take("to on", "straight")
        if not any("opposite" in a.adjectives for m in use.mods for a in m.args)
        else (use.mod("to on") and []) or []
    )
    if corners and bases:
        pairs = use.reader.pairs(corners, bases)
    else:
        (shape,) = (
            shapes or triangles(use, corners + [p for base in bases for p in base.part("end")])
        )[:1]
        all_corners = shape.part("vertex")
        corners = corners or [c for base in bases for c in all_corners if c not in base.part("end")]
        corners = corners or (
            all_corners[: use.count or 3]
            if use.phrase.plural
            else shape.part("special") or all_corners[-1:]
        )
        pairs = [(corner, opposite_side(sketch, corner, shape)) for corner in corners]
    found = []
    for corner, base in pairs:
        if use.noun == "median":
            middle = figures.midpoint(sketch, *base.part("end"))
            found.append(said(joining(sketch, "segment", corner, middle), [corner, middle]))
            found[-1].parts |= {"base": [base], "foot": [middle]}
        else:
            found.append(dropped(sketch, corner, base))
            found[-1].nouns |= {"altitude", "height"}
    for made, points in zip(found, named, strict=False):
        sketch.merge(
            made.part("foot")[0], next(p for p in points[::-1] if p != made.part("end")[0])
        )
    return found


@noun("midsegment", "straight", "of/in:polygon parallel:straight")
def midsegment(use: Use) -> list[Thing]:
    sketch = use.sketch
    (shape,) = use.owners("polygon", make="triangle")
    sides, bases = figures.sides(sketch, shape), use.take("parallel", "straight")
    if len(sides) == 4:
        legs = [sides[1::2] if shape.part("special") != shape.part("vertex")[1:2] else sides[::2]]
    else:
        legs = [
            [side for side in sides if side != base] for base in bases or sides[: use.count or 3]
        ]
    return [
        joining(sketch, "segment", *(figures.midpoint(sketch, *leg.part("end")) for leg in pair))
        for pair in legs
    ]


@noun("diagonal", "straight", "of/in:polygon from/through:point")
def diagonal(use: Use) -> list[Thing]:
    starts = use.take("from through", "point")
    if use.names and all(len(name.points) == 2 for name in use.names):
        found = _by_points(use, "segment")
        owners = use.take("of in", "polygon") or [t for t in use.reader.host if t.kind == "polygon"]
        for shape in (t for t in owners if len(found) == 1 and len(t.part("vertex")) == 4):
            if not any(end in shape.part("vertex") for end in found[0].part("end")):
                for corner, end in zip(
                    shape.part("vertex")[::2], found[0].part("end"), strict=True
                ):
                    use.sketch.merge(corner, end)
        return found
    found = []
    for shape in use.owners("polygon", having=starts):
        corners = shape.part("vertex")
        pairs = [
            (a, b)
            for (i, a), (k, b) in combinations(enumerate(corners), 2)
            if 1 < k - i < len(corners) - 1
        ]
        pairs = [pair for pair in pairs if not starts or any(start in pair for start in starts)]
        if use.has("other", "second"):
            pairs = [
                pair
                for pair in pairs
                if not joining(use.sketch, "segment", *pair, shown=False).shown
            ]
        found += [joining(use.sketch, "segment", *pair) for pair in pairs[: use.count or None]]
    if not found:
        raise Misread("a triangle has no diagonals")
    return found


@noun("extension", "straight", "of:straight beyond/through:point")
def extension_of(use: Use) -> list[Thing]:
    beyond = use.take("beyond through", "point")
    return [
        extension(use.sketch, owner, beyond[0] if beyond else None)
        for owner in use.owners("straight")
    ]


@noun("transversal", "straight", "to/of/across:straight*")
def transversal(use: Use) -> list[Thing]:
    crossed = use.take("to of across", "straight") or [
        t for t in use.reader.host if kind_class(t) == "straight"
    ]
    crossed = crossed or reference.salient(use.reader, {"straight"}, several=True)
    found = line(use)
    for made in found:
        for other in crossed:
            use.sketch.say("crosses", made, figures.whole(other))
    use.reader.meeting = crossed[:1] + found[:1]
    use.reader.history += [crossed] * bool(crossed)
    return found


@noun("euler_line", "straight", "of/in:polygon")
def euler_line(use: Use) -> list[Thing]:
    sketch = use.sketch
    centres = (("circumcentre", "O"), ("orthocentre", "H"))
    return [
        joining(
            sketch,
            "line",
            *(sketch.make(op, *t.part("vertex"), letters=letter) for op, letter in centres),
        )
        for t in triangles(use)
    ]


@noun("centres_line", "straight", "of:circle2")
def centres_line(use: Use) -> list[Thing]:
    use.phrase = use.phrase._replace(det="their")
    return [
        joining(
            use.sketch, "line", *(figures.centre(use.sketch, c) for c in use.owners("circle")[:2])
        )
    ]


@noun("directrix", "straight", "of:conic")
def directrix(use: Use) -> list[Thing]:
    sketch = use.sketch
    (conic,) = use.owners("conic")
    shape = figures.fixed_shape(sketch, conic)
    if isinstance(shape, Conic) and len((found := features(shape))[1]) == 1:
        (vertex,), (focus,) = found
        way = (focus - vertex) / abs(focus - vertex)
        a, b, c = (
            as_term(round(v, 11) + 0) for v in (way.real, way.imag, dot(way, 2 * vertex - focus))
        )
        return [
            sketch.make("equation", call("=", call("+", call("*", a, "x"), call("*", b, "y")), c))
        ]
    if not conic.part("directrix"):
        raise Misread("I know the directrix of a parabola only")
    if use.names and len(use.names[0].points) == 2:
        (made,) = _by_points(use, "line")
        return [sketch.merge(conic.part("directrix")[0], made)]
    return conic.part("directrix")


@noun("symmetry_axis", "straight", "of:conic,polygon")
def symmetry_axis(use: Use) -> list[Thing]:
    sketch = use.sketch
    (shape,) = use.owners("conic,polygon")
    fixed = figures.fixed_shape(sketch, shape)
    if isinstance(fixed, Conic) and len((found := features(fixed))[1]) == 1:
        ends = (sketch.make("point_at", round(z.real, 11), round(z.imag, 11)) for (z,) in found)
        return [joining(sketch, "line", *ends, shown=False)]
    if shape.op == "parabola":
        return [sketch.make("perpendicular", *shape.part("focus"), *shape.part("directrix"))]
    if "isosceles" in shape.nouns and len(shape.part("vertex")) == 3:
        base = use.reader.things(
            use.phrase._replace(noun="base", det="the", mods=(), names=()), "straight"
        )
        return [sketch.make("perpendicular_bisector", *base[0].part("end"))]
    raise Misread("I know the axis of symmetry of a parabola and of an isosceles triangle only")


@noun("asymptote", "straight", "of:conic")
def asymptote(use: Use) -> list[Thing]:
    raise Misread("GeoGebra has no tool for asymptotes; give their equations instead")


def tangent_segment(use: Use) -> list[Thing]:
    found: list[Thing] = NOUNS["tangent_segment"].make(use)  # type: ignore[misc]
    return found
