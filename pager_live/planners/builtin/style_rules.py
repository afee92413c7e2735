"""The meaning and cost of each rule for words of style.

A style that follows a phrase is said of the whole of it: `the altitude from A in red` has no red A.
"""

from pager_live.planners.builtin.clause_rules import Built, Predicate, is_compared
from pager_live.planners.builtin.frames import SIGNS
from pager_live.planners.builtin.syntax import Clause, Mod, Phrase, Span, Styled

_OF_OBJECTS = ("make", "name", "write", "restyle", "colour", "shade", "shade_inside")
"""Verbs whose styles are their objects'. Those of the others belong to what they produce."""
_NAMING = ("centre", "vertex", "end", "focus", "radius", "diameter", "side", "length")


def styled(span: Span, head: Phrase, *rest: tuple[str, ...] | str) -> Built[Phrase]:
    if head.noun in ("number", *SIGNS) or _ends_in_part(head.mods):
        return None
    style = Styled(span, tuple(rest[-1]))
    return 0.1 * len(rest), head._replace(span=span, styles=(*head.styles, style))


def command_styled(span: Span, clause: Clause, *rest: tuple[str, ...] | str) -> Built[Clause]:
    style = Styled(span, tuple(rest[-1]))
    if clause.verb not in _OF_OBJECTS:
        return 0.2, clause._replace(span=span, styles=(*clause.styles, style))
    if not clause.objects or _ends_in_part(clause.mods or clause.objects[-1].mods):
        return None
    *others, last = clause.objects
    last = last._replace(styles=(*last.styles, style))
    return 0.4, clause._replace(span=span, objects=(*others, last))


def style_first(span: Span, words: tuple[str, ...], *rest: Clause | str) -> Built[Clause]:
    """`In red, draw the medians`"""
    clause, style = rest[-1], Styled(span, words)
    assert isinstance(clause, Clause)
    if clause.verb not in _OF_OBJECTS or not clause.objects:
        return command_styled(span, clause, words)
    objects = tuple(p._replace(styles=(*p.styles, style)) for p in clause.objects)
    return 0.3, clause._replace(span=span, objects=objects)


def style_between(
    span: Span, verb: str, words: tuple[str, ...], objects: tuple[Phrase, ...]
) -> Built[Clause]:
    """`Shade in blue the triangle ABD`"""
    return style_first(span, words, Clause(span, verb, objects))


def predicate_styled(span: Span, _: str, words: tuple[str, ...]) -> Built[Predicate]:
    return 0, Predicate(tuple(Mod(span, f"is {word}") for word in words))


def is_misplaced(tree: object) -> bool:
    """Whether a style stands on a phrase that only helps to say which thing is meant."""
    if isinstance(tree, Clause) and tree.verb not in (*_OF_OBJECTS, "mention"):
        is_made = tree.verb in ("inscribe", "circumscribe")
        return not is_made and any(phrase.styles for phrase in tree.objects)
    for mod in tree if isinstance(tree, tuple) else ():
        for arg in mod.args if isinstance(mod, Mod) else ():
            if arg.styles and (mod.role != "with" or _is_attribute(arg)):
                return True
    return False


def _ends_in_part(mods: tuple[Mod, ...]) -> bool:
    """In `a square with its diagonals dashed`, the style is the diagonals'."""
    last = mods[-1].args[-1:] if mods and mods[-1].role == "with" else ()
    return any(not (part.styles or _is_attribute(part)) for part in last)


def _is_attribute(phrase: Phrase) -> bool:
    """`with centre O` and `with AB = 5`, but not `with its centre` or `with the diagonals`."""
    sized = phrase.values or any(arg.noun == "number" for mod in phrase.mods for arg in mod.args)
    names = phrase.noun in _NAMING and (phrase.det in ("", "a") or "same" in phrase.adjectives)
    shapes = phrase.noun == "angle" and phrase.det == "a"
    stands_for = not phrase.noun and any(mod.role == "as" for mod in phrase.mods)
    return bool(sized or names or shapes or stands_for or is_compared(phrase))
