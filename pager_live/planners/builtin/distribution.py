"""`two tangents from each point` are two for every one of the points."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pager_live.planners.builtin import definite, naming
from pager_live.planners.builtin.discourse import Mention
from pager_live.planners.builtin.sketch import Thing
from pager_live.planners.builtin.syntax import Mod, Name, Phrase

if TYPE_CHECKING:
    from pager_live.planners.builtin.reader import Reader


def ranging(phrase: Phrase) -> tuple[Mod, Phrase] | None:
    """The `each` that a phrase is said of. `the midpoints of each side` are read all at once."""
    found = [(mod, arg) for mod in phrase.mods for arg in mod.args if arg.each]
    is_counted = phrase.size or (phrase.noun == "tangent" and phrase.det == "the")
    return found[0] if len(found) == 1 and is_counted and not phrase.names else None


def for_each(reader: Reader, phrase: Phrase, kinds: str, mod: Mod, each: Phrase) -> list[Thing]:
    roles = tuple(under for under in each.mods if under.role == "as")
    bare = each._replace(mods=tuple(under for under in each.mods if under not in roles))
    members, meeting = reader.things(bare, "thing"), reader.meeting
    definite.check_count(bare, members)
    found: list[Thing] = []
    for member in members:
        one = naming.phrase_for(member, each.span)
        if roles and member.kind == "segment":  # as in “on AB as diameter”
            one = Phrase(each.span, names=(Name(tuple(end.id for end in member.part("end"))),))
        one = one.having(*roles)
        own = mod._replace(args=tuple(one if arg == each else arg for arg in mod.args))
        mods = tuple(own if other == mod else other for other in phrase.mods)
        reader.history.append([member])
        reader.meant = {said: meant for said, meant in reader.meant.items() if not _leans(said)}
        found += reader.things(phrase._replace(mods=mods), kinds, asked=True)
    reader.history.append(Mention(found, phrase.span[0]))
    reader.meeting = meeting  # not those of the last member alone
    return found


def _leans(tree: object) -> bool:
    """Whether words such as `the opposite side` mean something else for each member."""
    if isinstance(tree, Phrase) and (tree.det in ("it", "its") or "opposite" in tree.adjectives):
        return True
    return isinstance(tree, tuple) and any(map(_leans, tree))
