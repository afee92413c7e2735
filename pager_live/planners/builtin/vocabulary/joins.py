"""The verb that joins points."""

from pager_live.planners.builtin import figures, naming
from pager_live.planners.builtin.figures import joining, points_on, whole
from pager_live.planners.builtin.frames import verb
from pager_live.planners.builtin.reader import Reader
from pager_live.planners.builtin.sketch import Sketch, Thing, term
from pager_live.planners.builtin.syntax import (
    Clause,
    Misread,
    Mod,
    Phrase,
    names_under,
)
from pager_live.planners.builtin.use import Use
from pager_live.planners.builtin.vocabulary import relations
from pager_live.planners.builtin.vocabulary.verbs import scene_set


@verb("join", "to/with:point* into/named/make/enclose:polygon,straight by/with:straight order")
def join(reader: Reader, clause: Clause) -> None:
    sketch = reader.sketch
    use = Use(
        reader,
        Phrase(clause.span, "segment", mods=tuple(scene_set(reader, clause))),
        set(),
        asked=True,
    )
    by = next(
        (
            m
            for m in use.mods
            if m.role in ("by", "with")
            and m.args[0].noun in ("line", "segment", "ray", "vector", "chord")
            and not m.args[0].mods
        ),
        None,
    )
    use.mods = [mod for mod in use.mods if mod != by]
    op = by.args[0].noun if by and by.args[0].noun in ("ray", "vector") else "segment"
    pairs: list[tuple[Thing, Thing]] = []
    found: list[Thing] = []
    points: list[Thing] = []
    for phrase in clause.objects or [Phrase(clause.span, det="it")]:
        to = next((mod for mod in phrase.mods if mod.role in ("to", "with")), None)
        plain = phrase._replace(mods=tuple(mod for mod in phrase.mods if mod != to))
        for thing in reader.things(
            plain, "point" if phrase.det in ("it", "they") or to else "point,straight,polygon"
        ):
            (points if thing.kind == "point" else found).append(thing)
        if to:
            pairs += _to(reader, points, to)
            points = []
    named = names_under((clause.objects, clause.mods))
    older = [thing for thing in sketch.things if thing.shown]
    closing = [
        arg for mod in clause.mods if mod.role in ("into", "named", "make") for arg in mod.args
    ]
    if (
        points
        and closing
        and closing[0].names
        and {p.label for p in points} <= {*closing[0].names[0].points}
    ):
        points = [naming.point(reader, letter) for letter in closing[0].names[0].points]
    if any(mod.role in ("to", "with") for mod in use.mods):
        while to := use.mod("to with"):
            pairs += _to(reader, points, to)
    elif len(points) == 2:
        pairs.append((points[0], points[1]))
    elif len(points) > 2:
        found.append(figures.polygon(sketch, points if named else _round(sketch, points)))
    elif points:
        raise Misread(f"it does not say what to join {points[0]} to")
    found += [figures.said(joining(sketch, op, a, b), [a, b]) for a, b in pairs]
    is_told = names_under(clause.mods) or names_under(tuple(p.mods for p in clause.objects))
    is_several = pairs[1:] or (points[2:] and not named)
    if is_several and not is_told and all(thing in older for thing in found):
        raise Misread("all that I take it to mean is joined already; name the points")
    is_topic = pairs[1:] or clause.before or any(p.det in ("it", "this") for p in clause.objects)
    reader.spokes = pairs if is_topic and all(a == pairs[0][0] for a, _ in pairs) else []
    use.mod("order")
    use.mods = [
        mod._replace(role="named") if mod.role in ("into", "make", "enclose") else mod
        for mod in use.mods
    ]
    use.names += by.args[0].names if by else ()
    found = use.finish(found, fresh=False)
    reader.asked[-1] += found
    reader.history.append(found)


def _round(sketch: Sketch, points: list[Thing]) -> list[Thing]:
    """The ends of two crossing segments alternate round their polygon."""
    pairs = [[*pair] for pair in zip(points[::2], points[1::2], strict=False)]
    strokes = [
        t
        for pair in pairs
        for t in sketch.things
        if t.shown and t.kind == "segment" and t.part("end") in (pair, pair[::-1])
    ]
    if len(strokes) * 2 != len(points) or all("side" in stroke.nouns for stroke in strokes):
        return points
    if strokes[2:]:
        raise Misread("I cannot tell in which order to join them; name the polygon")
    are_across = all(stroke.nouns & {"diameter", "diagonal"} for stroke in strokes)
    return points[::2] + points[1::2] if are_across or _cross(sketch, *strokes) else points


def _cross(sketch: Sketch, a: Thing, b: Thing) -> bool:
    facts = [{*fact} for word in ("crosses", "perpendicular") for fact in sketch.facts(word)]
    middles = [p for p in points_on(sketch, a) if p in points_on(sketch, b)]
    return bool(middles) or {term(a), term(b)} in facts or {whole(a), whole(b)} in facts


def _to(reader: Reader, points: list[Thing], mod: Mod) -> list[tuple[Thing, Thing]]:
    each = any(
        any(word in str(arg) for word in ("'its'", "'opposite'", "'other_side'"))
        for arg in mod.args
    )
    if (
        each and len(points) > 1
    ):  # each vertex to its image, or to the midpoint of the opposite side
        pairs = []
        for point in points:
            reader.history.append([point])
            reader.meant.clear()
            pairs.append((point, reader.one(mod.args, "point")))
        if pairs[0][1] == pairs[1][1]:
            raise Misread("I cannot tell which point goes with which")
        return pairs
    targets = relations.others(reader, points, mod, "point")
    if not points:
        raise Misread("it does not say what to join")
    return reader.pairs(points, targets, len(points) == len(targets) and reader.respectively)
