"""Nouns for parallels and perpendiculars."""

from pager_live.planners.builtin.ellipsis import start_left_out
from pager_live.planners.builtin.figures import (
    curves_through,
    joining,
    kind_class,
    points_on,
    put_on,
    said,
)
from pager_live.planners.builtin.frames import noun
from pager_live.planners.builtin.sketch import Sketch, Thing, term
from pager_live.planners.builtin.use import Use
from pager_live.planners.builtin.vocabulary.triangles import opposite_side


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
    if through and points[1:] and not found:  # each stands on the line that its point is on
        own = [curves_through(use.sketch, [point], {"straight"}) for point in points]
        found = [lines[0] for lines in own] if all(own) else []
    if found or through:
        return found or through[:1]
    mentioned = [
        t.root for group in use.reader.history[::-1] for t in group if kind_class(t) == "straight"
    ]
    apart = [t for t in mentioned if not any(point in points_on(use.sketch, t) for point in points)]
    shapes = [t for t in use.sketch.things if len(t.part("vertex")) == 3 and t.shown]
    if points and not apart and shapes and all(p in shapes[-1].part("vertex") for p in points):
        use.sketch.note(f"“{use.sketch.words}” was drawn to the opposite side")
        return [opposite_side(use.sketch, point, shapes[-1]) for point in points]
    return apart[:1] or use.owners("straight", "", make="line")


def _run_alike(sketch: Sketch, straights: list[Thing]) -> bool:
    """`the parallel to the bases` is one line, since they are parallel to each other."""
    if len(straights) != 2:
        return False
    pair = {term(straight) for straight in straights}
    ends = [end for straight in straights for end in straight.part("end")]
    are_bases = all("base" in straight.nouns for straight in straights) and any(
        "trapezium" in t.nouns and all(c in ends for c in t.part("vertex")) for t in sketch.things
    )
    return are_bases or any({*fact} == pair for fact in sketch.facts("parallel"))


@noun("parallel", "straight", "to/of:straight,vector through/from/at:point")
def parallel(use: Use) -> list[Thing]:
    points = [point for group in _through(use) for point in group]
    if use.count > 1 and not points and not any(mod.role == "to" for mod in use.mods):
        use.adjectives.append("parallel")
        return [use.sketch.free("line") for _ in range(use.count)]
    found = []
    points = points or (start_left_out(use, False) if use.count == 1 else [])
    others = _reference(use, points, "to of parallel", False)
    if use.count == 1 and not points[1:] and _run_alike(use.sketch, others):
        others = others[:1]
        use.placing = [thing for thing in use.placing if thing in (*points, *others)]
    for point, other in _paired(use, points, others):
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


def shared_foot(use: Use, role: str) -> list[Thing]:
    """In `the perpendicular to the radius at A`, both are at A."""
    bases = [arg for mod in use.mods if mod.role == role for arg in mod.args]
    places = [arg for base in bases for mod in base.mods if mod.role == "at" for arg in mod.args]
    is_placed = use.count != 1 or any(mod.role != role for mod in use.mods)
    return [] if is_placed else use.reader.every(places, "point")


@noun("perpendicular", "straight", "to/on/of:straight,vector through/from/at:point")
def perpendicular(use: Use) -> list[Thing]:
    sketch = use.sketch
    starts, through, feet = _through(use)
    named, roles = use.points(), [mod.role for mod in use.mods]
    if named and not (starts or through or feet):
        starts = [points[0] for points in named]
    if not (starts or through or feet):
        feet = shared_foot(use, "to")
    if not (starts or through or feet):
        starts = start_left_out(use, use.reader.is_dropping)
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
            if point and not ends and (use.mentions("length") or "long" in roles):
                ends = [point, sketch.free("point")]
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
