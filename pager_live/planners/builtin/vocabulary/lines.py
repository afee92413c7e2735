"""Nouns for lines, segments, rays and vectors."""

from itertools import combinations

from pager_live.geometry.conics import features
from pager_live.geometry.formula import as_term, call
from pager_live.geometry.shapes import Conic, dot
from pager_live.planners.builtin import definite, figures, salience
from pager_live.planners.builtin.ellipsis import start_left_out
from pager_live.planners.builtin.figures import joining, kind_class, said
from pager_live.planners.builtin.frames import NOUNS, noun
from pager_live.planners.builtin.sketch import Thing, of
from pager_live.planners.builtin.stock_nouns import conic_noun
from pager_live.planners.builtin.syntax import Misread, Name
from pager_live.planners.builtin.use import Use, extension
from pager_live.planners.builtin.vocabulary.perpendiculars import perpendicular, shared_foot

_AS_NOUN = ("parallel", "perpendicular", "tangent")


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
        found = curve(use)
        if any(made.kind != "line" for made in found):
            raise Misread("this equation gives no line")
        return found
    if use.noun == "mirror" and use.phrase.det == "the" and not use.names:
        return salience.salient(use.reader, {"straight"})
    roles = [mod.role for mod in use.mods]
    if ("amount" in roles or use.values) and use.mentions("slope", "yintercept", "root"):
        raise Misread("I cannot tell what this number is; give the line's equation")
    if not use.names and (
        "join" in roles
        or "between" in roles
        or {"from", "to"} <= {*roles}
        or (roles == ["to"] and start_left_out(use, True))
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
    if found := _by_points(use, "segment" if is_measured else "line"):
        return found
    found = [use.sketch.free("line") for _ in range(use.count or 2)]
    for foot in shared_foot(use, "perpendicular"):
        figures.put_on(use.sketch, foot, found[0])
    return found


def _loose(use: Use, op: str) -> list[Thing]:
    """Straights whose ends are given by `from A to B`, or else are new points."""
    sketch = use.sketch
    pair = use.take("join between", "point")
    starts, stops = use.take("from", "point"), use.take("to", "point")
    if stops and not (starts or pair):
        starts = start_left_out(use, True)
    if op != "segment":
        stops += use.take("through", "point")
    if pair[3:] and use.phrase.plural and any(mod.role == "between" for mod in use.phrase.mods):
        ends = [*combinations(pair, 2)]
    elif len(pair) > 2 and use.phrase.plural:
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
    is_dropped = use.count == 1 or any(m.role == "from" for m in use.mods)
    if is_dropped and use.has("perpendicular"):
        return perpendicular(use)
    if use.has("tangent"):
        return tangent_segment(use)
    if not use.phrase.noun and use.names and not use.asked:  # AB may be a line that was drawn
        named = [[use.sketch.named(letter) for letter in name.points] for name in use.names]
        lines = [
            t
            for ends in named
            for t in use.sketch.things
            if t.shown
            and (
                (t.op == "line" and t.part("end") in (ends, ends[::-1]))
                or (t.op == "ray" and t.part("end") == ends)
            )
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
    for own, given in ((start, use.take("from", "point")), (tip, use.take("to", "point"))):
        for point in given:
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
    found = use.take("of", "curve") or _by_equation(use)
    for made in found if use.noun in ("circle", "ellipse", "parabola", "hyperbola") else ():
        shape = figures.fixed_shape(use.sketch, made)
        called = conic_noun(shape) if isinstance(shape, Conic) else made.kind
        if called not in (use.noun, "graph"):
            raise Misread(f"this equation gives no {use.noun}")
    if use.noun == "conic" and any(made.kind == "line" for made in found):
        raise Misread("this equation gives no conic")
    return found


def _by_equation(use: Use) -> list[Thing]:
    if mod := use.mod("equation"):
        return use.reader.every(mod.args, "curve")
    if not use.names or not all(name.equation for name in use.names):
        raise Misread("a curve needs its equation, or a name such as circle or parabola")
    found = [use.sketch.make("equation", name.equation) for name in use.names if name.equation]
    use.names = [Name(label=name.label) for name in use.names]
    return found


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
        for made in (made for made in found if "side" in made.nouns):
            shapes = [t for t in use.sketch.things if t.part("vertex")[3:]]
            shapes = [t for t in shapes if all(p in t.part("vertex") for p in made.part("end"))]
            if shapes and all(made in figures.sides(use.sketch, t) for t in shapes):
                raise Misread(f"{made} is a side of {shapes[0]}, and no diagonal")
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
        if pairs[1:] and use.count == 1 and use.phrase.det in ("the", "its"):
            definite.note_choice(use, "the diagonal", found[-1])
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
    crossed = crossed or salience.salient(use.reader, {"straight"}, several=True)
    found = line(use)
    for made in found:
        for other in crossed:
            use.sketch.say("crosses", made, figures.whole(other))
    use.reader.meeting = crossed[:1] + found[:1]
    use.reader.history += [crossed] * bool(crossed)
    return found


@noun("centres_line", "straight", "of:circle2")
def centres_line(use: Use) -> list[Thing]:
    use.phrase = use.phrase._replace(det="their")
    return [
        joining(
            use.sketch, "line", *(figures.centre(use.sketch, c) for c in use.owners("circle")[:2])
        )
    ]


def _vertex_and_focus(use: Use, thing: Thing) -> list[complex]:
    """Of a parabola whose place is fixed. Else none."""
    shape = figures.fixed_shape(use.sketch, thing)
    vertices, foci = features(shape) if isinstance(shape, Conic) else ([], [])
    return vertices + foci if len(foci) == 1 else []


@noun("directrix", "straight", "of:conic")
def directrix(use: Use) -> list[Thing]:
    sketch = use.sketch
    conic = use.owner("conic")
    if found := _vertex_and_focus(use, conic):
        vertex, focus = found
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
    shape = use.owner("conic,polygon")
    if found := _vertex_and_focus(use, shape):
        ends = (sketch.make("point_at", round(z.real, 11), round(z.imag, 11)) for z in found)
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
