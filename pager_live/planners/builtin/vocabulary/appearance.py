"""Colours, dashes and shading."""

from itertools import pairwise

from pager_live.planners.builtin import figures, styles
from pager_live.planners.builtin.frames import verb
from pager_live.planners.builtin.reader import ANYTHING, Reader
from pager_live.planners.builtin.sketch import Thing
from pager_live.planners.builtin.syntax import Clause, Misread, Phrase, Span
from pager_live.planners.builtin.text.styling import COLOURS, STROKE
from pager_live.planners.builtin.vocabulary.qualities import EVERY_KIND, quality
from pager_live.planners.builtin.vocabulary.verbs import scene_set

_STROKES = "straight circle arc conic polygon vector angle"
_PLACES = ("inside", "outside", "between", "above", "below", "left", "right", "off", "beyond")
_WHOLE = "I shade a whole polygon, circle, ellipse, sector, semicircle, circular segment or angle"


def _drawn(reader: Reader, things: list[Thing], word: str) -> list[Thing]:
    """What has a style is shown, even an arc or an angle that was only spoken of."""
    for thing in things:
        is_vague = thing.part("avoids") or thing.part("holds") or "extension" in thing.nouns
        if not thing.op or (is_vague and not thing.shown):
            raise Misread(f"it is not drawn as an object of its own, so it cannot be {word}")
        reader.sketch.show(thing).nouns.add(word)
    words = reader.sketch.words

    def check() -> None:
        """GeoGebra would mark the inner side of a reflex angle."""
        if any(not thing.root.shown or "unmarked" in thing.root.nouns for thing in things):
            raise Misread(f"it is not drawn, so it cannot be {word}", _span_of(reader, words))

    reader.styled.add(word)
    reader.postponed.append(check)
    return things


def _span_of(reader: Reader, words: str) -> Span:
    start = reader.text.find(words)
    return start, start + len(words)


def _outline(reader: Reader, shape: Thing, word: str) -> None:
    """A side may be drawn before its polygon, and then has a style of its own."""
    sketch = reader.sketch

    def settle() -> None:
        style = shape.root.style
        others = [t for t in sketch.things if t.kind == "polygon" and t.shown and t != shape]
        solid = [t.part("vertex") for t in others if not t.style.is_broken]
        for side in figures.sides(sketch, shape):
            if word in COLOURS and not style.shaded:
                side.style.colour = side.style.colour or style.colour
            elif word not in COLOURS and not side.style.is_broken and not _is_shared(side, solid):
                side.style.dashed, side.style.dotted = style.dashed, style.dotted

    if shape.kind == "polygon" and shape.part("vertex"):
        reader.postponed.append(settle)


def _is_shared(side: Thing, polygons: list[list[Thing]]) -> bool:
    ends = side.part("end")
    pairs = (list(pair) for corners in polygons for pair in pairwise([*corners, *corners[:1]]))
    return any(pair in (ends, ends[::-1]) for pair in pairs)


@quality(" ".join(COLOURS), EVERY_KIND)
def coloured(reader: Reader, things: list[Thing], word: str) -> None:
    for thing in things:
        if reader.coloured.setdefault(thing.id, word) != word:
            raise Misread(f"{thing} can have one colour only")
        thing.nouns -= {*COLOURS}
    for thing in _drawn(reader, things, word):
        thing.style.colour = next(colour for colour in COLOURS if colour == word)
        _outline(reader, thing, word)


@quality("dashed dotted", _STROKES)
def broken(reader: Reader, things: list[Thing], word: str) -> None:
    for thing in _drawn(reader, things, word):
        thing.style.dashed, thing.style.dotted = word == "dashed", word == "dotted"
        _outline(reader, thing, word)


@quality(STROKE, _STROKES)
def stroke(reader: Reader, things: list[Thing], word: str) -> None:
    """It only rules out points."""


@quality("shaded", EVERY_KIND)
def shaded(reader: Reader, things: list[Thing], word: str) -> None:
    for thing in things:
        is_closed = thing.op == "semicircle" or "circular_segment" in thing.nouns
        if not (is_closed or thing.kind in ("polygon", "circle", "sector", "conic", "angle")):
            raise Misread(f"{thing} has no inside. {_WHOLE}")
    for thing in _drawn(reader, things, word):
        thing.style.shaded = True


@quality("pale", EVERY_KIND)
def pale(reader: Reader, things: list[Thing], word: str) -> None:
    """All shading is pale, and no stroke is."""
    words = reader.sketch.words

    def check() -> None:
        if not all(thing.root.style.shaded for thing in things):
            raise Misread("only shading can be pale", _span_of(reader, words))

    reader.styled.add(word)
    reader.postponed.append(check)


@quality("unmixed patterned", EVERY_KIND)
def unavailable(reader: Reader, things: list[Thing], word: str) -> None:
    if word == "patterned":
        raise Misread("I shade evenly, with no pattern")
    raise Misread(f"the colours that I have are {', '.join(COLOURS)}")


@verb("restyle colour shade shade_inside", "passes")
def restyle(reader: Reader, clause: Clause) -> None:
    mods = scene_set(reader, clause)
    objects = [p.having(*mods) for p in styles.shared(reader, clause.objects, by_all=True)]
    if not objects:
        raise Misread("it does not say what")
    if clause.verb == "shade_inside" and (objects[1:] or objects[0].size != 1):
        raise Misread(_WHOLE)
    found: list[Thing] = []
    for phrase in objects:
        fills = clause.verb.startswith("shade") or (clause.verb == "colour" and not phrase.styles)
        things = _regions(reader, phrase) if fills else _meant(reader, phrase, ANYTHING)
        areas = [t for t in things if clause.verb == "colour" and t.kind in ("polygon", "sector")]
        if fills or areas:
            reader.qualify(things if fills else areas, "shaded")
        found += things
    reader.history += [found] * (len(objects) > 1)


def _meant(reader: Reader, phrase: Phrase, kinds: str) -> list[Thing]:
    """`the altitude` is the one that is there, and `an altitude` a new one."""
    known = len(reader.sketch.by_id)
    is_new = phrase.det == "a" or not (phrase.det or phrase.names)
    found = reader.things(phrase, kinds, asked=is_new)
    reader.asked[-1] += [t for t in found if not is_new and t.id in [*reader.sketch.by_id][known:]]
    return found


def _regions(reader: Reader, phrase: Phrase) -> list[Thing]:
    """`the circle outside the square` is a part of the circle, and no condition on it."""
    words = reader.text[slice(*phrase.span)].lower().split()
    is_part = phrase.det != "a" and any(m.role.removeprefix("not ") in _PLACES for m in phrase.mods)
    if (
        is_part
        or phrase.noun in ("locus", "rim", "part", "half", "intersection")
        or "ring" in words
    ):
        raise Misread(_WHOLE, phrase.span)
    if phrase.noun == "segment" and {"minor", "major", "circular"} & {*phrase.adjectives}:
        return _circular_segments(reader, phrase)
    if phrase.noun == "shape" and not any(t.kind == "polygon" for t in reader.sketch.things):
        phrase = phrase._replace(noun="one")
    return _meant(reader, phrase, ANYTHING if phrase.noun else "polygon,round,conic,angle")


def _circular_segments(reader: Reader, phrase: Phrase) -> list[Thing]:
    """GeoGebra fills an arc as far as its chord."""
    names = phrase.names
    if len(names) != 1 or len(names[0].points) != 2:
        raise Misread("name a segment by its chord, as in “the minor segment AB”", phrase.span)
    ends = [reader.sketch.named(letter) for letter in names[0].points]
    known = [end for end in ends if end]
    if len(known) < 2 or not figures.curves_through(reader.sketch, known, {"circle"}):
        raise Misread(f"{names[0]} is no chord of a circle", phrase.span)
    is_told = {"minor", "major"} & {*phrase.adjectives}
    if not is_told:
        reader.sketch.note(f"the segment on {names[0]} was read as the minor one")
    adjectives = tuple(word for word in phrase.adjectives if word != "circular")
    arc = phrase._replace(noun="arc", adjectives=adjectives + ("minor",) * (not is_told))
    found = _meant(reader, arc, "arc")
    for thing in found:
        thing.nouns.add("circular_segment")
        figures.joining(reader.sketch, "segment", *thing.part("end"))
    return found
