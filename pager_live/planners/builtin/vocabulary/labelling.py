"""Which names are shown. An object that shows none still has one."""

from pager_live.planners.builtin import naming
from pager_live.planners.builtin.frames import verb
from pager_live.planners.builtin.reader import ANYTHING, Reader
from pager_live.planners.builtin.sketch import Sketch, Thing
from pager_live.planners.builtin.syntax import Clause, Misread, Phrase
from pager_live.planners.builtin.text.styling import THROUGHOUT
from pager_live.planners.builtin.vocabulary.qualities import EVERY_KIND, quality
from pager_live.planners.builtin.vocabulary.verbs import scene_set


def _letters(thing: Thing) -> list[Thing]:
    """The points whose labels are what a reader knows it by."""
    return thing.part("vertex") or ([] if thing.root.label else thing.part("end"))


def _since(sketch: Sketch, known: int) -> list[Thing]:
    return [thing for thing in [*sketch.by_id.values()][known:] if not thing.merged]


@quality("unlabelled", EVERY_KIND)
def unlabelled(reader: Reader, things: list[Thing], word: str) -> None:
    """A new shape on old points leaves those their labels."""
    reader.styled.add(word)
    new = _since(reader.sketch, reader.known)
    for thing in things:
        if "side" in thing.nouns and not thing.label:
            raise Misread(f"{thing} shows no name; say which points are to show none")
        is_drawn = thing in new and reader.verb != "unlabel"
        own = [point for point in _letters(thing) if point in new or not is_drawn]
        for part in (thing, *own, *(point for point in thing.part("centre") if point in new)):
            part.labelled = False
        thing.nouns.add(word)
        if is_drawn and thing.kind != "point":
            _unname_parts(reader, thing)


def _unname_parts(reader: Reader, shape: Thing) -> None:
    """The points that a circle or a line is drawn by may be made after it, and lettered last."""
    known = reader.known

    def settle() -> None:
        new = _since(reader.sketch, known)
        for point in (p for name in shape.root.parts for p in shape.part(name)):
            if point in new and not point.label and point.labelled is None:
                point.labelled = False

    reader.postponed.append(settle)


@quality(THROUGHOUT, EVERY_KIND)
def throughout(reader: Reader, things: list[Thing], word: str) -> None:
    """Said of the first figure, it holds for all that is added to it."""
    sketch = reader.sketch
    new = _since(sketch, reader.known)
    if any(thing.shown and thing not in new for thing in sketch.things):
        sketch.note(f"“{sketch.words}” hides no other labels")
        for thing in (thing for thing in new if thing.kind != "angle"):
            thing.labelled = False
    else:
        sketch.unlabelled.add("any")


@verb("unlabel no_labels", "except:thing*")
def unlabel(reader: Reader, clause: Clause) -> None:
    sketch, mods = reader.sketch, scene_set(reader, clause)
    if any(mod.role not in ("except", "") for mod in mods):
        raise Misread("I cannot tell whose labels are meant")
    for phrase in clause.objects:
        if _is_all(phrase, "point"):
            _hide_all(reader, "point")
        elif _is_all(phrase, "vertex"):
            shapes = [thing for thing in sketch.things if thing.shown and thing.part("vertex")]
            reader.qualify([p for shape in shapes for p in shape.part("vertex")], "unlabelled")
            reader.history.append(shapes)
        elif phrase.noun == "shape" and not (phrase.names or phrase.mods or phrase.adjectives):
            _hide_all(reader, "any")
        elif any(name.label and not naming.lookup(reader, name) for name in phrase.names):
            raise Misread("the figure has nothing of that name", phrase.span)
        else:
            reader.qualify(reader.things(phrase, ANYTHING), "unlabelled")
    if not clause.objects:
        _hide_all(reader, "any")
    _keep(reader.every([arg for mod in mods for arg in mod.args], ANYTHING))


@verb("label_only")
def label_only(reader: Reader, clause: Clause) -> None:
    if scene_set(reader, clause) or not clause.objects:
        raise Misread("I cannot tell whose labels are meant")
    kept = reader.every(clause.objects, ANYTHING)
    _hide_all(reader, "any")
    _keep(kept)


def _is_all(phrase: Phrase, noun: str) -> bool:
    is_bare = not (phrase.names or phrase.mods or phrase.adjectives or phrase.count)
    is_general = phrase.det in ("the", "a", "") if phrase.plural else phrase.det == "a"
    return phrase.noun == noun and is_bare and is_general


def _hide_all(reader: Reader, kind: str) -> None:
    """Also of what later sentences bring in."""
    reader.sketch.unlabelled.add(kind)
    things = [thing for thing in reader.sketch.things if thing.shown]
    for thing in (thing for thing in things if thing.labelled and kind in ("any", thing.kind)):
        thing.labelled = None


def _keep(things: list[Thing]) -> None:
    for thing in things:
        for part in (thing, *_letters(thing)):
            part.labelled = True
