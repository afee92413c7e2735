"""Which side is given the length, in `a rectangle with a short side of 3`."""

from pager_live.planners.builtin import figures
from pager_live.planners.builtin.reader import is_sized
from pager_live.planners.builtin.sketch import Thing
from pager_live.planners.builtin.syntax import Ambiguous
from pager_live.planners.builtin.use import Use
from pager_live.planners.builtin.vocabulary.sides import sides_meant
from pager_live.planners.builtin.vocabulary.special import length_of, stated_angles


def measured(use: Use, shapes: list[Thing], count: int) -> list[Thing]:
    """Empty, unless the phrase gives `count` lengths to sides that only their rank tells apart."""
    sketch, words = use.sketch, {"smaller", "larger"} & {*use.adjectives}
    if use.noun != "side" or len(words) != 1 or len(shapes) != 1 or not is_sized(use.phrase):
        return []
    (shape,), is_short = shapes, words == {"smaller"}
    sides = figures.sides(sketch, shape)
    if all(length_of(sketch, side) for side in sides):
        return []
    if len(sides) == 3 and "right" in shape.nouns:
        use.has(*words)
        use.noun = "leg" if is_short else "hypotenuse"
        pair = sides_meant(use, shape)
        if not is_short or use.phrase.plural or "isosceles" in shape.nouns:
            return pair if use.phrase.plural else pair[:1]
    elif "parallelogram" in shape.nouns and not shape.nouns & {"regular", "rhombus"} and count == 1:
        pair = sides[1::-1] if is_short else sides[:2]
    else:
        raise Ambiguous("name the side by its ends", use.phrase.span)
    use.has(*words)
    side, other = sorted(pair, key=lambda side: length_of(sketch, side) is not None)
    sizes = figures.size(sketch, side), figures.size(sketch, other)
    sketch.say("less", *sizes[:: 1 if is_short else -1])
    if len(sides) == 3:
        use.reader.postponed.append(lambda: _check_angles(use, shape, side))
    return [side]


def _check_angles(use: Use, shape: Thing, short: Thing) -> None:
    """A leg was chosen before all the angles were known, so a clash is not the request's."""
    for corner, size in zip(shape.part("vertex"), stated_angles(use.sketch, shape), strict=True):
        if size and (size < 45) == (corner in short.part("end")):
            raise Ambiguous("name the side by its ends", use.phrase.span)
