"""Guards against lost words: every modifier is read, and bears on what it modifies."""

import re

from pager_live.geometry.formula import names_in
from pager_live.planners.builtin.sketch import Sketch, Thing
from pager_live.planners.builtin.syntax import Misread, Mod, Phrase, Span, names_under

_FROM = re.compile(r" from (?!\S+ to )")
_UPON = ("parallel", "perpendicular", "perpendicular_bisector")


def check_read(tree: object, read: set[Span]) -> None:
    """`read` are the spans of the phrases that were given a meaning. A plain name may be used
    without that, except in a modifier that is two deep: the `AB` of `meets it at D with AB`.
    """
    for mod in tree.mods if isinstance(tree, Mod) else ():
        for inner in mod.mods:
            if names_under(inner.args) and not read & _spans(inner.args):
                raise Misread("I cannot tell what this belongs to", inner.span)
    if isinstance(tree, Mod) and tree.amount and not read & _spans(tree.amount):
        raise Misread("I cannot tell what this measures", tree.amount.span)
    for phrase in tree.args if isinstance(tree, Mod) else ():
        if names_under(phrase.mods) and not read & _spans(phrase):
            raise Misread("I cannot tell what this belongs to", phrase.span)
    for clause in tree.clauses if isinstance(tree, Mod) and tree.role != "where" else ():
        if clause.span not in read:
            raise Misread("say this in a sentence of its own", clause.span)
    for part in tree if isinstance(tree, tuple) else ():
        check_read(part, read)


def check_distance(phrase: Phrase, text: str) -> None:
    """In `parallel to BC 2 cm from it`, the length is that of no segment."""
    for mod in phrase.mods if phrase.noun in ("", "segment", "line") else ():
        if mod.role == "amount" and _FROM.match(text, mod.span[1]):
            raise Misread("I cannot tell what is this far", mod.span)


def check_length(sketch: Sketch, phrase: Phrase) -> None:
    """In `a parallel to AB 3 cm long`, the length is hardly that of an AB which is there."""
    for base in (arg for mod in phrase.mods if phrase.noun in _UPON for arg in mod.args):
        ends = [sketch.named(letter) for name in base.names for letter in name.points]
        lengths = [m for m in base.mods if m.role == "long" or "length" in (a.noun for a in m.args)]
        if lengths and ends and all(ends):
            raise Misread("I cannot tell what is this long", lengths[0].span)


def _spans(tree: object) -> set[Span]:
    own = {tree.span} if isinstance(tree, Phrase) else set()
    return own.union(*map(_spans, tree)) if isinstance(tree, tuple) else own


def check(sketch: Sketch, made: list[Thing], taken: list[Thing]) -> None:
    """What a noun took from its modifiers must be tied to what it made."""
    own = {name for thing in made for name in _kin(sketch, thing)}
    facts = [names_in(sketch.current(stated.fact)) for stated in sketch.stated]
    near = own.union(*(names for names in facts if names & own))
    for thing in taken:
        if not near & _kin(sketch, thing):
            raise Misread(f"I cannot tell what {thing} has to do with {made[0]}")


def _kin(sketch: Sketch, thing: Thing) -> set[str]:
    """A thing, its parts, and all that they are made from."""
    things = [thing.root, *(part for name in thing.root.parts for part in thing.part(name))]
    return {kin.root.id for each in things for kin in (each, *sketch.ancestors(each))}
