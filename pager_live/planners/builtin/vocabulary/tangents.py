"""Nouns for tangents and secants."""

from pager_live.planners.builtin import figures
from pager_live.planners.builtin.ellipsis import start_left_out
from pager_live.planners.builtin.figures import curves_through, joining, points_on, put_on
from pager_live.planners.builtin.frames import noun
from pager_live.planners.builtin.sketch import Thing, of
from pager_live.planners.builtin.syntax import Ambiguous, Misread
from pager_live.planners.builtin.use import Use
from pager_live.planners.builtin.vocabulary import meeting
from pager_live.planners.builtin.vocabulary.circles import ROUND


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


def _same_start(use: Use, curve: Thing) -> list[Thing]:
    """`the other tangent` comes from the point that the first came from."""
    is_placed = any(mod.role not in ("touch", "meet") for mod in use.mods)
    if use.phrase.det != "the" or is_placed or not {"other", "second"} & {*use.adjectives}:
        return []
    sketch = use.sketch
    first = [thing for thing in sketch.things if thing.shown and "tangent" in thing.nouns][-1:]
    starts = [p for t in first for p in points_on(sketch, t) if p not in points_on(sketch, curve)]
    if len(starts) != 1:
        raise Ambiguous("say from which point this tangent is drawn")
    return starts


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
    if contacts and not curves:
        own_curves = [curves_through(sketch, [p], {"circle", "arc", "conic"})[:1] for p in contacts]
        is_mixed = all(own_curves) and own_curves.count(own_curves[0]) < len(contacts)
        curves = [curve for (curve,) in own_curves] if is_mixed else own_curves[0]
    curves = curves or use.owners(ROUND, "", make="circle")
    if is_common:
        return _common_tangents(use, curves, sides, named, contacts)
    if not (named or starts or contacts):
        starts = start_left_out(use, False) or _same_start(use, curves[0])
    if named and not starts and not contacts:
        for points in named:
            touching = [p for p in points if p in points_on(sketch, curves[0])] or [points[1]]
            contacts += touching[:1]
    elif named and not contacts:
        contacts = [next(p for p in points[1::-1] if p not in starts) for points in named]
    count = max(
        use.count,
        len(contacts),
        len(named),
        len(curves),
        len(starts) * (2 if use.phrase.plural and not use.count else 1),
    )
    count = 2 if count == 1 and use.phrase.plural and not (contacts or named) else count or 2
    found = [sketch.free("line") for _ in range(count)]
    drawn = [t for t in sketch.things if t.kind == "segment" and "tangent" in t.nouns]
    for index, made in enumerate(found):
        curve = curves[index % len(curves)]
        sketch.say("tangent", made, curve)
        for first in drawn if {"other", "second"} & {*use.adjectives} else ():
            sketch.say("distinct", made, figures.whole(first))
        own = contacts[index % len(contacts) :][:1] if contacts else []
        for point in own:
            put_on(sketch, point, curve)
        for point in (
            own + (starts[index * len(starts) // count :][:1]) + (named[index] if named else [])
        ):
            sketch.say("on", point, made)
    for points, contact in zip(named, contacts, strict=False):
        if len(points) == 2 and contact not in points:
            sketch.expect("between", points[0], contact, points[1])
    for points in (points for points in named if len(points) == 3):
        sketch.say("between", *points)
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
