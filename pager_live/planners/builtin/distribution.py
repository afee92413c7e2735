"""`two tangents from each point` are two for every one of the points."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pager_live.planners.builtin import naming
from pager_live.planners.builtin.discourse import Mention
from pager_live.planners.builtin.sketch import Thing
from pager_live.planners.builtin.syntax import Ambiguous, Mod, Name, Phrase

if TYPE_CHECKING:
    from pager_live.planners.builtin.reader import Reader

_PLACING = ("on", "in", "at", "from", "to", "through", "of", "centred", "about")
"""One circle may touch each side, but a point on each side is three."""


def ranging(phrase: Phrase) -> tuple[Mod, Phrase] | None:
    """The `each` that a phrase is said of. `the midpoint of each side` is read all at once."""
    found = [
        (mod, arg)
        for mod in phrase.mods
        for arg in mod.args
        if arg.each and (mod.role in _PLACING or _roles(arg))
    ]
    is_counted = phrase.size if phrase.det != "the" else phrase.count
    is_pair = phrase.noun == "tangent" and phrase.plural and phrase.det == "the"
    is_shared = phrase.names or "common" in phrase.adjectives
    return found[0] if len(found) == 1 and (is_counted or is_pair) and not is_shared else None


def for_each(reader: Reader, phrase: Phrase, kinds: str, mod: Mod, each: Phrase) -> list[Thing]:
    roles = _roles(each)
    bare = each._replace(mods=tuple(under for under in each.mods if under not in roles))
    members, meeting = reader.things(bare, "thing"), reader.meeting
    parts = (arg for other in phrase.mods if other.role == "with" for arg in other.args)
    if any(part.det == "a" and not (part.mods or part.values) for part in parts):
        raise Ambiguous("I cannot tell what is meant for each", each.span)  # with a vertex on each
    found: list[Thing] = []
    for member in members:
        one = _phrase_for(member, each).having(*roles)
        own = mod._replace(args=tuple(one if arg == each else arg for arg in mod.args))
        mods = tuple(own if other == mod else other for other in phrase.mods)
        reader.history.append([member])
        reader.meant = {said: meant for said, meant in reader.meant.items() if not _leans(said)}
        found += reader.things(phrase._replace(mods=mods), kinds, asked=True)
    reader.history.append(Mention(found, phrase.span[0]))
    reader.meeting = meeting  # not those of the last member alone
    return found


def _roles(phrase: Phrase) -> tuple[Mod, ...]:
    """`as diameter`"""
    return tuple(mod for mod in phrase.mods if mod.role == "as")


def _phrase_for(member: Thing, each: Phrase) -> Phrase:
    """An angle, and a segment that is given a role, are known by their points."""
    if member.kind == "angle":
        return Phrase(each.span, "angle", names=(Name(tuple(arg.head for arg in member.args)),))
    if member.kind == "segment" and _roles(each):
        return Phrase(each.span, names=(Name(tuple(end.id for end in member.part("end"))),))
    return naming.phrase_for(member, each.span)


def _leans(tree: object) -> bool:
    """Whether words such as `the opposite side` mean something else for each member."""
    if isinstance(tree, Phrase) and (tree.det in ("it", "its") or "opposite" in tree.adjectives):
        return True
    return isinstance(tree, tuple) and any(map(_leans, tree))
