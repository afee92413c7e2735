"""Reflections, rotations, translations, dilations and inversions, as verbs and as nouns."""

import re
from collections.abc import Callable

from pager_live.geometry.formula import Term, as_term, call, constant
from pager_live.plan.linear import combine, negated
from pager_live.planners.builtin import figures, salience
from pager_live.planners.builtin.figures import joining, kind_class
from pager_live.planners.builtin.frames import NOUNS, noun, verb
from pager_live.planners.builtin.reader import Reader
from pager_live.planners.builtin.sketch import Sketch, Thing
from pager_live.planners.builtin.syntax import Clause, Misread, Phrase
from pager_live.planners.builtin.use import Use, classes
from pager_live.planners.builtin.vocabulary.changes import moves_a_point
from pager_live.planners.builtin.vocabulary.folding import turned
from pager_live.planners.builtin.vocabulary.images import How, image

MOVED = "point,straight,round,conic,polygon,vector,angle"
_RESULT = "named/to/into/as/onto:thing*"
SLOTS = {
    "reflection": "in/across/about/on/through/at/by/from/with:straight*,point,circle "
    "mirror:straight centre/pivot:point",
    "rotation": "about/at/centred/on/from:point by/through/amount/of:number*,angle clockwise "
    "anticlockwise same_way again with:thing centre/pivot:point angle:angle",
    "translation": "by/on/through/with:vector,number from/to:point right left up down same_way "
    "again vector:vector",
    "dilation": "from/about/at/centred/across/in:point by/amount/ratio/to:number larger "
    "same_way again with:thing centre/pivot:point factor:number",
    "inversion": "in/across/about/through/on:circle",
    "projection": "on/to:straight squarely",
}
_ALIKE = ({"about", "centred", "at"}, {"by", "through", "amount"}, {"clockwise", "anticlockwise"})
_WHOLE = re.compile(r"(?i)\bthe (?:whole |entire |complete )?(?:figure|diagram|construction)$")
_SHRINKING = re.compile(r"(?i)\b(?:shr[iu]nk|reduc|scaled? (?:\w+ ){0,2}down)")
_TURNS = {"half_turn": 180, "quarter_turn": 90}


def _number(use: Use, roles: str, *nouns: str) -> list[Term]:
    """`by 2`, `by a factor of 2`, `with ratio 2`, `through an angle of 60°`."""
    found, use.values = use.values, []
    said = use.attribute(*nouns)
    if mod := next(
        (
            m
            for m in use.mods
            if m.role in roles.split()
            and m.args
            and m.args[0].noun in (*nouns, "number", ":", *_TURNS)
        ),
        None,
    ):
        use.mods.remove(mod)
        said = mod.args[0]
    if said is None:
        return found
    if said.noun in _TURNS:
        use.mods += said.mods
        return [as_term(_TURNS[said.noun])]
    if said.noun == ":" or (said.names and said.noun == "angle"):
        return use.reader.numbers([said])
    inner = Use(use.reader, said, classes("number"), asked=False)
    if "right" in inner.adjectives:
        inner.values = [as_term(90)]
    equal = inner.mod("equal")
    use.mods += inner.mods
    return found + inner.values + (use.reader.numbers(equal.args) if equal else [])


def _centre(use: Use, roles: str) -> Thing:
    reader = use.reader
    found = use.take(roles, "point")
    if not found and (said := use.attribute("centre", "pivot")) is not None:
        given = [arg for mod in said.mods if mod.role in ("at", "equal") for arg in mod.args]
        found = reader.every(given or [said._replace(noun="point", det="")], "point")
    if len(found) > 1:
        raise Misread(f"a {use.noun} has one centre")
    if found:
        return found[0]
    if any(thing.op == "point_at" for thing in use.sketch.things):
        use.sketch.note(f"the {use.noun} has no centre in the request, so it is the origin")
        return use.sketch.make("point_at", 0, 0, letters="O")
    made = use.sketch.show(use.sketch.free("point", "O"))
    use.sketch.given.append((made, f"the centre of the {use.noun}"))
    return made


def _hows(use: Use, kind: str) -> list[How]:
    sketch = use.sketch
    if kind in ("reflection", "inversion", "projection"):
        roles = "in across about on through at by from with" + " to" * (kind == "projection")
        kinds = {"reflection": "straight,point,circle", "inversion": "circle"}.get(kind, "straight")
        said = use.attribute("mirror", "centre")
        use.mod("squarely")
        naming_it = {mod.role for mod in use.mods} & {*roles.split()}
        for word in ("with", "through", "at", "from") if kind == "reflection" else ("with",):
            if {word} < naming_it:
                raise Misread(f"“{word}” does not name the mirror here, since another word does")
        mirrors = use.take(roles, kinds) or (
            use.reader.things(said._replace(noun=""), kinds) if said else []
        )
        used = [
            use.sketch.by_id[t.args[1].head]
            for t in use.sketch.things
            if t.op == "invert" and kind == "inversion"
        ]
        mirrors = (
            mirrors or used[-1:] or use.owners("circle" if kind == "inversion" else "straight", "")
        )
        for mirror in mirrors:
            if "side" in mirror.nouns and not any(mirror in g for g in use.reader.history):
                raise Misread("it does not say in which line")
        ops = {
            "point": "reflect_in_point",
            "circle": "invert",
            "straight": "foot" if kind == "projection" else "reflect",
        }
        return [(ops[kind_class(mirror)], [mirror]) for mirror in mirrors]
    if kind == "translation":
        return [("translate", [_vector(use)])]
    if kind == "dilation":
        factors = _number(use, "by amount ratio to of", "factor", "ratio")
        if (times := use.mod("larger")) and times.amount:
            factors = use.reader.numbers([times.amount])
        if not factors or 0 in map(constant, factors):
            raise Misread("a dilation needs a scale factor other than 0")
        if _SHRINKING.search(sketch.words) and any(abs(constant(k) or 0) > 1 for k in factors):
            factors = [call("/", 1, factor) for factor in factors]
            sketch.note("to shrink by a factor was read as dividing by it")
        middle = _centre(use, "from about at centred across in")
        return [("dilate", [middle, factor]) for factor in factors]
    angles = (
        [as_term(_TURNS[kind])] if kind in _TURNS else _number(use, "by through amount of", "angle")
    )
    if not angles and not any(mod.role in ("to", "into", "named", "on") for mod in use.mods):
        raise Misread("a rotation needs its angle")
    if not angles:
        sense = use.mod("clockwise anticlockwise")
        return [(sense.role if sense else "turn", [_centre(use, "about at centred from")])]
    clockwise = use.mod("clockwise") is not None
    if (
        not clockwise
        and use.mod("anticlockwise") is None
        and any(constant(a) != 180 for a in angles)
    ):
        sketch.note("a rotation with no direction given is anticlockwise")
    middle = _centre(use, "about at centred on from")
    return [("rotate", [middle, negated(angle) if clockwise else angle]) for angle in angles]


def _vector(use: Use) -> Thing:
    sketch = use.sketch
    steps = {"right": as_term(0), "up": as_term(0)}
    moved = False
    while mod := use.mod("right left up down"):
        if mod.amount is None:
            raise Misread("it does not say how far")
        way, sign = (
            ("right" if mod.role in ("right", "left") else "up"),
            "+-"[mod.role in ("left", "down")],
        )
        steps[way], moved = combine(sign, steps[way], use.reader.number([mod.amount])), True
    if moved:
        return sketch.make(
            "vector", sketch.make("point_at", 0, 0), sketch.make("point_at", *steps.values())
        )
    if found := use.take("by on through with of", "vector"):
        if found[1:]:
            raise Misread("a translation has one vector")
        return found[0]
    ends = use.take("from", "point") + use.take("to", "point")
    if len(ends) != 2:
        raise Misread("a translation needs its vector")
    return joining(sketch, "vector", *ends)


def _images(use: Use, kind: str, sources: Callable[[list[How]], list[Thing]]) -> list[Thing]:
    again = [use.mod("same_way"), use.mod("again")]
    if any(again):  # what is not said is as it was the last time
        told = {mod.role for mod in use.mods}
        for group in _ALIKE:
            use.mods += [mod for mod in use.reader.moves if mod.role in group and not told & group]
    use.reader.moves = [mod for mod in use.mods if any(mod.role in group for group in _ALIKE)]
    hows = use.reader.hows if any(again) and not told - {"named", "to"} else _hows(use, kind)
    if hows is use.reader.hows:
        use.mods = [mod for mod in use.mods if mod not in use.reader.moves]
    use.reader.hows = hows
    things = sources(hows)
    pairs = use.reader.pairs(things, hows, use.reader.respectively and len(things) == len(hows))
    found = [
        turned(use.sketch, thing, how[1][0], how[0])
        if how[0] in ("turn", "clockwise", "anticlockwise")
        else image(use.sketch, thing, how, use.reader.postponed)
        for thing, how in pairs
    ]
    for thing in found:
        thing.nouns.add(kind)
    use.mods = [
        mod._replace(role="named") if mod.role in ("to", "into", "on") else mod for mod in use.mods
    ]
    return found


def _sources(reader: Reader, phrases: tuple[Phrase, ...], hows: list[How]) -> list[Thing]:
    """What is transformed. `it` is not the mirror or the centre."""
    tools = [arg for _, args in hows for arg in args if isinstance(arg, Thing)]
    if any(p.det in ("it", "they") for p in phrases):
        reader.history = reader.history_without(tools)
    return reader.every(phrases, MOVED)


def _check_whole(sketch: Sketch, things: list[Thing]) -> None:
    """`the figure` is read as one shape, so it must have no other strokes."""
    own = [*things, *(s for t in things if t.kind == "polygon" for s in figures.sides(sketch, t))]
    strokes = (t for t in sketch.things if t.shown and t.kind in ("segment", "circle", "polygon"))
    if any(thing not in own for thing in strokes):
        raise Misread("name each object that is to be moved")


def _transform(reader: Reader, clause: Clause) -> None:
    if clause.verb == "translation" and moves_a_point(reader, clause):
        return
    phrase = Phrase(clause.span, clause.verb, mods=(*clause.fronted, *clause.mods))
    scene = [
        mod
        for mod in clause.fronted
        if mod.role in ("in", "for")
        and mod.args[0].noun in NOUNS
        and NOUNS[mod.args[0].noun].kind == "polygon"
    ]
    for mod in scene:
        reader.every(mod.args, "polygon")
    use = Use(
        reader,
        phrase._replace(mods=tuple(m for m in phrase.mods if m not in scene)),
        classes(MOVED),
        asked=True,
    )
    things = (
        reader.every(clause.objects, MOVED)
        if not any(p.det in ("it", "they") for p in clause.objects)
        else None
    )
    mentioned = list(reader.history)
    if not any("opposite" in arg.adjectives for mod in use.mods for arg in mod.args):
        reader.history = reader.history_without(things or [])

    def sources(hows: list[How]) -> list[Thing]:
        reader.history = mentioned
        if things and _WHOLE.search(reader.text[slice(*clause.objects[0].span)]):
            tools = [arg for _, args in hows for arg in args if isinstance(arg, Thing)]
            _check_whole(reader.sketch, things + tools)
        return things or _sources(reader, clause.objects, hows)

    found = _images(use, clause.verb, sources)
    for thing in found:
        reader.sketch.show(thing)
    mirrors = [args[0] for op, args in reader.hows if op == "reflect"]
    reader.history += [[mirror] for mirror in mirrors if isinstance(mirror, Thing)]
    reader.history.append(found)
    found = use.finish(found, fresh=False)
    reader.asked[-1] += found
    reader.history.append(found)


for _kind, _slots in SLOTS.items():
    verb(_kind, f"{_slots} {_RESULT}")(_transform)


def transformed(use: Use) -> list[Thing]:
    """`the reflection of P in m`, `the image of P under a rotation about O`"""
    kind = use.noun
    if by := next(
        (
            m
            for m in use.mods
            if m.role in ("under", "by", "in", "after")
            and m.args
            and m.args[0].noun in (*SLOTS, *_TURNS)
        ),
        None,
    ):
        use.mods.remove(by)
        inner = Use(use.reader, by.args[0], use.kinds, asked=False)
        kind, use.mods, use.values = inner.noun, use.mods + inner.mods, inner.values
    source = use.mod("of to", MOVED)
    if kind == "image" and not any(
        mod.role in SLOTS["reflection"].split(":")[0].split("/") for mod in use.mods
    ):
        owners = (
            use.reader.every(source.args, MOVED)
            if source
            else salience.salient(use.reader, classes(MOVED))
        )
        found = [t for owner in owners for t in use.sketch.things if t.part("source") == [owner]]
        if not found and all(owner.part("source") for owner in owners):  # they are the images
            found = owners if use.names else [owner.part("source")[0] for owner in owners]
        if not found:
            raise Misread("it does not say the image under what")
        return found
    hosts = use.reader.host

    def sources(hows: list[How]) -> list[Thing]:
        if source:
            return _sources(use.reader, source.args, hows)
        return hosts or _sources(
            use.reader,
            (Phrase(use.phrase.span, det="they" if use.phrase.det == "their" else "it"),),
            hows,
        )

    return _images(use, "reflection" if kind == "image" else kind, sources)


for _kind, _slots in {
    **SLOTS,
    "half_turn": SLOTS["rotation"],
    "quarter_turn": SLOTS["rotation"],
    "image": f"{SLOTS['reflection']} under/by:thing",
}.items():
    noun(_kind, "any", f"of/to:{MOVED.replace(',', '*,')}* {_slots}")(transformed)


@noun("pivot", "point")
def pivot(use: Use) -> list[Thing]:
    """`the centre of enlargement`"""
    centres = [arg for _, args in use.reader.hows for arg in args if isinstance(arg, Thing)]
    if use.names or not centres or centres[0].kind != "point":
        return use.reader.things(Phrase(use.phrase.span, "point", names=tuple(use.names)), "point")
    return centres[:1]
