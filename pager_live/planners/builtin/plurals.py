"""Whose parts a bare plural means, such as `the midpoints` or `the diagonals`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pager_live.planners.builtin import salience
from pager_live.planners.builtin.discourse import Mention
from pager_live.planners.builtin.figures import kind_class, points_on, sides
from pager_live.planners.builtin.sketch import Thing
from pager_live.planners.builtin.syntax import Misread

if TYPE_CHECKING:
    from pager_live.planners.builtin.use import Use

_ONE_EACH = {
    **dict.fromkeys(("circumcircle", "incircle", "nine_point_circle"), "polygon"),
    **dict.fromkeys(("centroid", "circumcentre", "incentre", "orthocentre"), "polygon"),
    **dict.fromkeys(("midpoint", "perpendicular_bisector"), "segment"),
    **dict.fromkeys(("bisector", "angle_bisector"), "angle"),
}
"""Parts, and the kind of thing that has just one."""
_WHOLES = {"radius": {"circle"}, "diameter": {"circle"}, "end": {"straight"}}


def _is_bare(use: Use) -> bool:
    phrase = use.phrase
    return phrase.det == "the" and not (
        phrase.size or phrase.mods or phrase.adjectives or use.reader.host
    )


def owners(use: Use, kinds: set[str]) -> list[Thing]:
    """Several owners, or none if the plural can be the parts of one."""
    if not _is_bare(use):
        return []
    if use.noun == "tangent" and _just_drawn(use, {"circle"}):
        raise Misread("say to which circle, or ask for the common tangents")
    wholes = _WHOLES.get(use.noun, {"polygon", "angle", "conic", "arc"})
    return _just_drawn(use, kinds & wholes) or _having_one_each(use)


def _just_drawn(use: Use, kinds: set[str]) -> list[Thing]:
    """After two squares, or a square and a kite, `the diagonals` are those of both."""
    made = [thing.root for thing in use.reader.latest if kind_class(thing) in kinds]
    is_one_phrase = any(isinstance(g, Mention) and g == made for g in use.reader.history[-2:])
    are_alike = len({(thing.kind, len(thing.part("vertex"))) for thing in made}) == 1
    is_list = are_alike and made in use.reader.history[-3:]
    return made if made[1:] and (is_one_phrase or is_list) else []


def _having_one_each(use: Use) -> list[Thing]:
    """Those of the last sentence that drew any, if it drew several; or else all that were drawn."""
    kind = _ONE_EACH.get(use.noun)
    drawn = [own for made in use.reader.asked if (own := [t.root for t in made if t.kind == kind])]
    if not drawn:
        return []
    found = drawn[-1] if drawn[-1][1:] else [thing for made in drawn for thing in made]
    if kind != "polygon" and (shapes := salience.salient(use.reader, {"polygon"})):
        # After a triangle and its medians, “the midpoints” are still those of its sides.
        outline = [p for side in sides(use.sketch, shapes[0]) for p in points_on(use.sketch, side)]
        is_apart = not any(end in outline for thing in found for end in thing.part("end"))
        if not (kind == "segment" and is_apart and found == use.reader.latest):
            return []
    return found if found[1:] else []


def check_several(use: Use, found: list[Thing]) -> None:
    """If one owner's part is all that a plural gave, another owner was meant too."""
    if not _is_bare(use) or found[1:] or len(use.wholes) != 1:
        return
    if sum(t.shown and t.kind == use.wholes[0].kind for t in use.sketch.things) > 1:
        raise Misread("it speaks of several, and does not say of what")
