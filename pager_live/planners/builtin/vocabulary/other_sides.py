"""Which sides `the other sides` are."""

from pager_live.planners.builtin import figures, salience
from pager_live.planners.builtin.figures import points_on
from pager_live.planners.builtin.sketch import Thing
from pager_live.planners.builtin.syntax import Misread
from pager_live.planners.builtin.use import Use
from pager_live.planners.builtin.vocabulary.special import length_of


def owner(use: Use, shape: Thing) -> Thing:
    """After a square on a triangle's side, `the other sides` are the triangle's."""
    sketch = use.sketch
    latest = salience.salient(use.reader, {"straight"})
    is_shared = latest and latest[0] in figures.sides(sketch, shape)
    shapes = (t for t in sketch.things if t.kind == "polygon" and t.shown and is_shared)
    return next((t for t in shapes if latest[0] in figures.sides(sketch, t)), shape)


def among(use: Use, sides: list[Thing]) -> list[Thing]:
    """Not those just spoken of; or else those clear of the last point, or with no length yet."""
    sketch, latest = use.sketch, _spoken_of(use, sides)
    points = salience.salient(use.reader, {"point"})
    clear = [made for made in sides if points and points[0] not in points_on(sketch, made)]
    found = [made for made in sides if made not in latest]
    found = clear if len(found) > len(clear) == use.phrase.count else found
    unsized = [made for made in found if length_of(sketch, made) is None]
    found = unsized if len(unsized) == (use.phrase.count or 1) else found
    if len(found) == len(sides):
        raise Misread("I cannot tell which sides are the others")
    return found


def _spoken_of(use: Use, sides: list[Thing]) -> list[Thing]:
    """The sides last mentioned, by themselves or by their two ends."""
    if len(sides) == 4 and use.phrase.count == 2:
        return salience.salient(use.reader, {"straight"}, several=True)
    for group in use.reader.history[::-1]:
        said = [own.root for thing in group for own in (thing, *thing.part("base"))]
        found = [s for s in sides if s in said or all(end in said for end in s.part("end"))]
        if 0 < len(found) < len(sides):
            return found
    return []


def to_measure(use: Use, shape: Thing, sides: list[Thing]) -> list[Thing]:
    """Those that have had no length and no mention. A parallelogram's go in pairs."""
    mentioned = [thing.root for group in use.reader.history for thing in group]
    told = [s for s in sides if s in mentioned or length_of(use.sketch, s) is not None]
    is_paired = "parallelogram" in shape.nouns and len(sides) == 4
    told += [sides[sides.index(made) - 2] for made in told if is_paired]
    rest = [made for made in sides if made not in told]
    rest = rest[:1] if is_paired and not use.phrase.plural else rest
    if not (told and rest) or use.phrase.size not in (0, len(rest)):
        raise Misread("I cannot tell which sides are the others")
    return rest
