"""Words that a hurried writer leaves out, and that the sentence before supplies."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pager_live.planners.builtin.figures import kind_class
from pager_live.planners.builtin.frames import kinds_of
from pager_live.planners.builtin.sketch import Sketch, Thing
from pager_live.planners.builtin.syntax import Misread, Phrase

if TYPE_CHECKING:
    from pager_live.planners.builtin.use import Use

_PRESUPPOSED = {"first": 1, "original": 1, "third": 3} | dict.fromkeys(
    ("second", "other", "smaller", "larger", "new"), 2
)
"""How many things of its kind there are, if an adjective picks one of them."""


def lacks_the(sketch: Sketch, phrase: Phrase) -> bool:
    """`first line hits the axis` speaks of a line that is there."""
    needed = max((_PRESUPPOSED.get(word, 0) for word in phrase.adjectives), default=0)
    if phrase.det or phrase.names:
        return False
    if phrase.noun == "arc" and {"minor", "major"} & {*phrase.adjectives} and not phrase.mods:
        return any(thing.kind == "circle" for thing in sketch.things)
    if not needed or (phrase.plural and not phrase.count):
        return False
    peers = [t for t in sketch.things if t.shown and kind_class(t) in kinds_of(phrase)]
    return len(peers) >= needed


def start_left_out(use: Use, is_needed: bool) -> list[Thing]:
    """After `mark P`, `drop a perpendicular to AB` starts at P.

    Where the words themselves need no start, only a phrase with no article is taken to lack one.
    """
    reader, phrase = use.reader, use.phrase
    if not use.asked or use.names or reader.host or not (is_needed or not phrase.det):
        return []
    latest = next((said.named or said.asked for said in reader.said[::-1]), [])
    points = [thing.root for thing in latest if thing.kind == "point"]
    has_points = any(thing.kind == "point" and thing.shown for thing in use.sketch.things)
    if is_needed and (points[1:] or (reader.is_dropping and has_points and not points)):
        raise Misread("it does not say from which point")
    if len(points) != 1 or points[0] in use.taken:
        return []
    words, sketch = use.sketch.words, use.sketch
    reader.postponed.append(lambda: sketch.note(f"“{words}” was drawn from {points[0]}"))
    return points
