"""Carrying words of style to the things that they are said of, with none lost on the way."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pager_live.planners.builtin.figures import joining
from pager_live.planners.builtin.frames import kinds_of
from pager_live.planners.builtin.sketch import Thing, term
from pager_live.planners.builtin.syntax import Clause, Misread, Phrase, Span, Styled
from pager_live.planners.builtin.text.styling import STYLES

if TYPE_CHECKING:
    from pager_live.planners.builtin.reader import Reader


def apply(reader: Reader, things: list[Thing], styles: Sequence[Styled]) -> None:
    for style in styles:
        reader.styled.add(style.span)
        with reader.reading(style.span):
            for word in style.words:
                reader.qualify(things, word)


def apply_to_result(reader: Reader, clause: Clause, made: list[Thing]) -> None:
    """`Join AC in red` colours what is drawn, and the points only if there is nothing else."""
    if not made:
        raise Misread("I cannot tell what is to have this style", clause.span)
    drawn = [thing for thing in made if thing.root.kind != "point"]
    if not drawn and clause.verb == "extend":
        drawn = [_prolongation(reader, point) for point in made]
    apply(reader, drawn or made, clause.styles)


def _prolongation(reader: Reader, point: Thing) -> Thing:
    """The stroke that reaches a point from the end that was extended."""
    sketch = reader.sketch
    ends = [end for _, end, last in sketch.facts("between") if last == term(point) and end.is_name]
    if not ends:
        raise Misread("name the new part, as in “make CD dashed”")
    return joining(sketch, "segment", sketch.by_id[ends[-1].head].root, point.root)


def shared(reader: Reader, phrases: Sequence[Phrase], by_all: bool) -> tuple[Phrase, ...]:
    """The style at the end of a list is also that of the things of the same kind before it."""
    found = list(phrases)
    for index in reversed(range(len(found) - 1)):
        own, following = found[index : index + 2]
        if own.styles or not following.styles or (STYLES & {*own.adjectives} and not by_all):
            continue
        is_alike = kinds_of(own) & kinds_of(following) and following.det not in ("its", "their")
        if by_all or is_alike:
            found[index] = own._replace(styles=following.styles)
        elif not any("unlabelled" in style.words for style in following.styles):
            said, other = (reader.text[slice(*phrase.span)] for phrase in (following, own))
            reader.sketch.note(f"the style of “{said}” was not given to “{other}”")
    return tuple(found)


def is_restyled(reader: Reader, phrase: Phrase) -> bool:
    """`Draw the altitude in red` asks for no second one."""
    is_bare = phrase.det == "the" and not (phrase.plural or phrase.mods or phrase.adjectives)
    drawn = (thing for thing in reader.sketch.things if thing.shown)
    return bool(phrase.styles) and is_bare and any(phrase.noun in thing.nouns for thing in drawn)


def check_known(reader: Reader, phrase: Phrase) -> None:
    """`the shaded triangle` of a problem is shaded only in its picture."""
    for word in STYLES.intersection(phrase.adjectives):
        is_known = any(word in thing.nouns for thing in reader.sketch.things)
        if phrase.det in ("the", "this") and not (is_known or phrase.names):
            raise Misread(f"nothing was said to be {word}")
        if is_known and not phrase.names:
            reader.styled.add(word)


def check_applied(clauses: tuple[Clause, ...], applied: set[Span | str]) -> None:
    for said, span in _styles_under(clauses):
        if said not in applied:
            raise Misread("I cannot tell what is to have this style", span)


def _styles_under(tree: object) -> Iterator[tuple[Span | str, Span]]:
    if isinstance(tree, Styled):
        yield tree.span, tree.span
    elif isinstance(tree, tuple):
        if isinstance(tree, Phrase):
            yield from ((word, tree.span) for word in tree.adjectives if word in STYLES)
        for part in tree:
            yield from _styles_under(part)
