"""Commands and statements."""

import re

from pager_live.planners.builtin import salience, styles
from pager_live.planners.builtin.clause_rules import sets_scene
from pager_live.planners.builtin.ellipsis import lacks_the
from pager_live.planners.builtin.frames import KINDS, NOUNS, fit, kinds_of, verb
from pager_live.planners.builtin.lists import check_apart
from pager_live.planners.builtin.reader import ANYTHING, Reader, is_quantity
from pager_live.planners.builtin.sketch import Thing
from pager_live.planners.builtin.syntax import Clause, Misread, Mod, Phrase, names_under
from pager_live.planners.builtin.vocabulary import meeting, quantities

_LABELLING = re.compile(r"(?i:label |\w+ the labels? )|(?i:show) [A-Z]\b")
"""Commands that show a name even where the labels are hidden."""


def scene_set(reader: Reader, clause: Clause, own: str = "") -> list[Mod]:
    """Reads `In triangle ABC,` and the like, and gives the modifiers that are left."""
    left = []
    for said in clause.fronted:
        is_place = said.role == "in" and all(kinds_of(arg) == {"point"} for arg in said.args)
        mod = said._replace(role="at") if is_place else said  # in G, draw the tangent
        target = clause.complements or clause.objects
        belongs = mod.role == "with" and any((fit(phrase, mod) or 0) < 0 for phrase in target)
        if mod.role in own.split() or belongs or not sets_scene(mod):
            left.append(mod)
            if mod.role in ("from", "through", "at") and all(
                "point" in kinds_of(arg) for arg in mod.args
            ):
                reader.every(mod.args, "point")  # words that come first are read first
        elif mod.role == "such":
            reader.relate([], mod)
        else:
            reader.every(mod.args, ANYTHING)
    return [*left, *clause.mods]


def _all_of(reader: Reader, phrases: tuple[Phrase, ...], mods: list[Mod]) -> list[Thing]:
    """Modifiers of a whole list go to each phrase that has a slot for them, and else to all at
    once.
    """
    if len(phrases) == 1:
        return reader.mention(phrases[0].having(*mods))
    check_apart(reader.sketch, phrases)
    own = [
        m for m in mods if all(p.noun in NOUNS and m.role in NOUNS[p.noun].slots for p in phrases)
    ]
    found = reader.every([phrase.having(*own) for phrase in phrases], ANYTHING, asked=True)
    for mod in (mod for mod in mods if mod not in own):
        reader.relate(found, mod)
    return found


@verb("make name mention write centre", "passes")
def make(reader: Reader, clause: Clause) -> None:
    mods = scene_set(reader, clause)
    if not clause.objects:
        raise Misread("it does not say what")
    objects = styles.shared(reader, clause.objects, by_all=False)
    mods = [mod for mod in mods if not _starts(mod, objects)]
    if clause.verb == "name":
        mods = [mod._replace(role="named") if mod.role in ("by", "as") else mod for mod in mods]
    if clause.verb == "write" or (clause.verb == "name" and any(m.role == "with" for m in mods)):
        return (
            measure(reader, clause)
            if not all("text" in kinds_of(p) for p in objects)
            else _draw(reader, objects, mods)
        )
    _draw(reader, objects, mods)
    if _LABELLING.match(reader.text[slice(*clause.span)]):
        for thing in reader.history[-1] if reader.history else ():
            for part in (thing.root, *thing.part("vertex")):
                part.labelled = True
    return None


verb("name", "passes by:thing*")(make)


def _starts(mod: Mod, objects: tuple[Phrase, ...]) -> bool:
    """`Through D draw DE` says no more than `draw DE`."""
    letters = [name.points for name in names_under(mod.args)]
    return (
        mod.role in ("through", "from", "at")
        and mod.span < objects[0].span
        and len(letters) == len(mod.args) == 1
        and all(not p.noun and p.names for p in objects)
        and all(letters[0][0] in name.points for p in objects for name in p.names)
    )


def _draw(reader: Reader, objects: tuple[Phrase, ...], mods: list[Mod]) -> None:
    if whole_figure := [
        p
        for p in objects
        if p.noun == "shape"
        and p.det in ("the", "this")
        and not p.mods
        and not p.adjectives
        and not p.names
    ]:
        objects = tuple(
            p for p in objects if p not in whole_figure
        )  # "draw the figure" asks for no more
    announces = (
        not reader.sketch.things
        and not mods
        and all(p.det == "it" and not p.names for p in objects)
    )
    if objects and not announces:  # "could you draw this?" before anything is described
        _all_of(reader, objects, mods)


@verb("says")
def says(reader: Reader, clause: Clause) -> None:
    mods = [mod for mod in scene_set(reader, clause) if not _starts(mod, clause.objects)]
    told = {word for thing in reader.sketch.things for word in thing.nouns}
    plain = [
        p._replace(det="the")
        if lacks_the(reader.sketch, p)
        or (
            not (p.det or p.names or p.mods or p.count)
            and any(p.noun and p.noun in word for word in told)
        )
        else p
        for p in clause.objects
    ]
    clause = clause._replace(
        objects=tuple(plain)
    )  # “bisectors meet at J” is said of those just drawn
    if clause.objects[1:] and all(map(is_quantity, clause.objects)):
        measures = reader.numbers(clause.objects)
        for mod in mods:
            quantities.compare_as(reader, measures, mod)
        return
    definite = all(p.det in ("the", "this", "it", "they", "its", "their") for p in clause.objects)
    if len(clause.objects) == 1 and (
        not definite or is_quantity(clause.objects[0]) or _fills_slot(clause.objects[0], mods)
    ):
        reader.mention(clause.objects[0].having(*mods))
        return
    kinds = _subject_kinds(mods)
    found = reader.every(clause.objects, kinds, asked=not definite)
    for mod in mods:
        if (
            mod.role == mods[0].role
            and _is_nth(mod.args)
            and _is_nth(clause.objects)
            and not _is_nth(mods[0].args)
        ):
            # the first crosses the axis at B, and the second at C
            found, mod = reader.every(mod.args, kinds), mod._replace(args=mods[0].args)
        reader.relate(found, mod)
    reader.history.append(found)


def _is_nth(phrases: tuple[Phrase, ...]) -> bool:
    return len(phrases) == 1 and bool(
        {"first", "second", "third", "other"} & {*phrases[0].adjectives}
    )


def _fills_slot(subject: Phrase, mods: list[Mod]) -> bool:
    entry = NOUNS.get(subject.noun)
    measured = (
        entry
        and entry.measure
        and not subject.names
        and mods[0].role in ("equal", "long", "less", "greater")
    )
    return bool(measured or (subject.noun == "angle" and mods[0].role == "at"))


def _subject_kinds(mods: list[Mod]) -> str:
    kinds = [kind for kind, roles in KINDS.items() if mods[0].role in roles]
    return ",".join(kinds) or ANYTHING


@verb("continues")
def continues(reader: Reader, clause: Clause) -> None:
    """Modifiers on their own, as after a colon, describe what was last asked for."""
    made = reader.latest
    if made and made[-1].part("source") and any(m.args and m.role != "named" for m in clause.mods):
        raise Misread("give each transformation its own verb, and say what it moves")
    for mod in clause.mods:
        if mod.role in ("in", "for") and mod.args and (not made or mod.args[0].names):
            reader.every(mod.args, ANYTHING)
        else:
            reader.relate(made[-1:] if mod.args else made, mod)


@verb("is")
def be(reader: Reader, clause: Clause) -> None:
    mods, complements = scene_set(reader, clause), clause.complements
    if all(is_quantity(phrase) or kinds_of(phrase) == {"number"} for phrase in complements) or any(
        is_quantity(subject) and not complements[0].noun for subject in clause.objects
    ):
        for subject in clause.objects:
            reader.mention(subject.having(Mod(clause.span, "equal", complements), *mods))
    else:
        found = reader.identify(clause.objects, (*complements[:-1], complements[-1].having(*mods)))
        if found[0].nouns & {"diameter", "radius"}:  # AB is a diameter of a circle, and C is on it
            reader.history.append(salience.salient(reader, {"circle", "arc"}))


@verb("measure", "passes from/to:point,straight")
def measure(reader: Reader, clause: Clause) -> None:
    mods = scene_set(reader, clause)
    for phrase in clause.objects:
        phrase = phrase.having(*mods)
        phrase = phrase._replace(
            mods=tuple(
                m
                for m in phrase.mods
                if not (m.role == "with" and m.args[0].noun in ("length", "size"))
            )
        )
        if phrase.det == "it" and {"from", "to"} <= {mod.role for mod in phrase.mods}:
            phrase = phrase._replace(det="the", noun="distance")
        with reader.reading(phrase.span):
            for value in reader.numbers([phrase]):
                reader.asked[-1].append(quantities.write_out(reader.sketch, value))


@verb("inscribe circumscribe", "passes in/inside/into/about/to/on:round,polygon")
def inscribe(reader: Reader, clause: Clause) -> None:
    role = f"{clause.verb}d"
    mods = scene_set(reader, clause, own="in")
    objects = clause.objects
    within = ("in", "inside", "into", "about", "to", "on")
    mods = [
        mod._replace(role=role)
        if mod.role in within and mod.args and kinds_of(mod.args[0]) & {"circle", "polygon", "arc"}
        else mod
        for mod in mods
    ]
    objects = tuple(
        p._replace(
            mods=tuple(
                m._replace(role=role)
                if m.role in ("in", "inside", "about")
                and kinds_of(m.args[0]) & {"circle", "polygon", "arc"}
                else m
                for m in p.mods
            )
        )
        for p in objects
    )
    if not any(mod.role == role for mod in [*mods, *objects[0].mods]):
        mods.append(Mod(clause.span, role, (Phrase(clause.span, det="it"),)))
    if objects[0].noun == "one":  # circumscribe another about it
        last = next(
            (
                t.root
                for g in reader.history[::-1]
                for t in g
                if t.root.kind in ("circle", "polygon")
            ),
            None,
        )
        objects = (objects[0]._replace(noun=last.kind if last else "one"),)
    _all_of(reader, objects, mods)


@verb("intersect", "with:shape at/named:point*")
def intersect(reader: Reader, clause: Clause) -> None:
    mods = scene_set(reader, clause)
    partners = tuple(arg for mod in mods if mod.role == "with" for arg in mod.args)
    at = tuple(mod._replace(role="at") for mod in mods if mod.role in ("at", "named"))
    things = reader.every(clause.objects, "shape")
    if at:
        reader.relate(things, Mod(clause.span, "meet", partners, at))
    else:
        points = meeting.meet(reader, things, reader.every(partners, "shape"), 0)
        reader.asked[-1] += map(reader.sketch.show, points)
        reader.history.append(points)
