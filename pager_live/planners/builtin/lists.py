"""Phrases in a list, which leave out what they share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from pager_live.planners.builtin.frames import kinds_of
from pager_live.planners.builtin.sketch import Sketch
from pager_live.planners.builtin.syntax import Clause, Misread, Name, Phrase, names_under


def _is_placed_letter(phrase: Phrase) -> bool:
    return not phrase.noun and len(phrase.names) == 1 and [m.role for m in phrase.mods] == ["on"]


def _gathered(phrases: Sequence[Phrase]) -> Sequence[Phrase]:
    """`feet M on OA and N on OB` are the `feet M and N on OA and OB`."""
    for index, first in enumerate(phrases[:-1]):
        group = phrases[index:]
        is_unnamed = first.plural and not first.names and kinds_of(first) == {"point"}
        if is_unnamed and group[2:] and all(_is_placed_letter(p) for p in group[1:]):
            raise Misread("I cannot tell whether the letters name these points or others")
        if (
            first.plural
            and len(first.names) == len(first.mods) == 1
            and all(
                not p.noun and [m.role for m in p.mods] == [first.mods[0].role] for p in group[1:]
            )
        ):
            args = tuple(arg for phrase in group for arg in phrase.mods[0].args)
            names = tuple(name for phrase in group for name in phrase.names)
            mod = first.mods[0]._replace(args=args)
            return [*phrases[:index], first._replace(names=names, mods=(mod,))]
    return phrases


def inheriting(phrases: Sequence[Phrase]) -> Iterator[Phrase]:
    """In `the midpoint M of AB and N of AC`, N takes the noun of M."""
    noun, det, listing = "", "", False
    before: Phrase | None = None
    for phrase in _gathered(phrases):
        is_equation = any(name.equation for name in phrase.names)
        if listing and is_equation and not phrase.noun:  # the lines y = x and y = 2x
            phrase = phrase._replace(noun=noun)
        else:
            listing = is_equation and phrase.plural
        if det == "this" and phrase.noun and not phrase.det and not phrase.names:
            phrase = phrase._replace(det=det)
        det = phrase.det
        if not phrase.noun and any(mod.role == "of" for mod in phrase.mods):
            phrase = phrase._replace(noun=noun)
        noun, before = phrase.noun, _placed_alike(before, phrase)
        yield before


def _placed_alike(before: Phrase | None, phrase: Phrase) -> Phrase:
    """In `A on it with x-coordinate 1 and B with x-coordinate 3`, B is on it too."""
    if not (before and before.mods and before.mods[0].role == "on" and _has_coordinate(before)):
        return phrase
    is_alike = [mod.role for mod in phrase.mods] == ["with"] and _has_coordinate(phrase)
    return phrase._replace(mods=(before.mods[0], *phrase.mods)) if is_alike else phrase


def _has_coordinate(phrase: Phrase) -> bool:
    return [arg.noun for arg in phrase.mods[-1].args] in (["abscissa"], ["ordinate"])


def check_apart(sketch: Sketch, items: Sequence[Phrase | Clause]) -> None:
    """Of a list of things to draw, none may be the rest of the modifier before it.

    In `a semicircle on AB and CD`, CD goes with AB. In `the midpoint M of AB and CM`, CM is drawn.
    """
    for before, phrase in pairwise(items):
        for head, last in _last_arguments(before, before.span[1]):
            if isinstance(phrase, Phrase) and _continues(sketch, head, last, phrase):
                raise Misread(
                    f"I cannot tell whether {phrase.names[0]} goes with {last.names[-1]}; "
                    "give each a sentence of its own",
                    (before.span[0], phrase.span[1]),
                )


def _last_arguments(head: Phrase | Clause, end: int) -> Iterator[tuple[Phrase | Clause, Phrase]]:
    """The named argument that ends at this place, after what its modifier describes."""
    for phrase in head.objects if isinstance(head, Clause) else ():
        yield from _last_arguments(phrase, end)
    for mod in (each for outer in head.mods for each in (outer, *outer.mods)):
        for clause in mod.clauses:
            yield from _last_arguments(clause, end)
        for arg in mod.args if mod.role != "named" else ():
            if arg.names and not arg.mods and arg.span[1] == end:
                yield head, arg
            yield from _last_arguments(arg, end)


def _continues(sketch: Sketch, before: Phrase | Clause, last: Phrase, phrase: Phrase) -> bool:
    is_bare = not phrase.adjectives and all(mod.role == "such" for mod in phrase.mods)
    if not (phrase.names and is_bare and phrase.det in ("", "the")):
        return False
    name = phrase.names[0]
    if name.equation or not kinds_of(last) & kinds_of(phrase):
        return False
    if _is_drawn(sketch, name, phrase.noun):
        return True
    if phrase.noun not in ("", last.noun) or name.kind != last.names[-1].kind:
        return False
    heads = before.objects if isinstance(before, Clause) else (before,)
    is_named = any(head.names for head in heads)
    if name.kind == "point":  # `circle c about O(0, 0), P(5, 0)` is one circle, and a point
        return not (is_named and name.at)
    others = {p for other in names_under(before) if other not in last.names for p in other.points}
    return not is_named and not others & {*name.points}


def _is_drawn(sketch: Sketch, name: Name, noun: str) -> bool:
    """Whether drawing it would add nothing."""
    if len(name.points) < 2:
        known = sketch.named(name.label) if name.label and not name.at else None
        return bool(known and known.shown and noun != "angle")
    kinds = [noun] if noun in ("line", "ray", "vector", "angle", "arc") else ["segment", "polygon"]
    return any(
        {point.label for point in thing.part("vertex") or thing.part("end")} == {*name.points}
        for thing in sketch.things
        if thing.shown and thing.kind in kinds
    )
