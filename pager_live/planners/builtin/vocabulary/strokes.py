"""Verbs that divide and extend."""

from pager_live.geometry.formula import Term, as_term, constant
from pager_live.planners.builtin import figures, naming, salience
from pager_live.planners.builtin.figures import joining, kind_class
from pager_live.planners.builtin.frames import kinds_of, verb
from pager_live.planners.builtin.reader import Reader
from pager_live.planners.builtin.sketch import Sketch, Thing, of
from pager_live.planners.builtin.syntax import (
    Clause,
    Misread,
    Mod,
    Phrase,
    names_under,
)
from pager_live.planners.builtin.use import Use, extension
from pager_live.planners.builtin.vocabulary import bisectors, meeting, quantities, ratios
from pager_live.planners.builtin.vocabulary.verbs import scene_set


@verb(
    "bisect trisect divide",
    "at/named:point* with/by:straight,point* ratio:number into/in:number,thing from:point "
    "internally externally halves squarely",
)
def divide(reader: Reader, clause: Clause) -> None:
    sketch, mods = reader.sketch, scene_set(reader, clause)
    things = reader.every(clause.objects, "straight,angle")
    at = [
        arg
        for mod in mods
        if mod.role in ("at", "named")
        or (mod.role in ("with", "by") and "point" in kinds_of(mod.args[0]))
        for arg in mod.args
    ]
    by = next((m for m in mods if m.role in ("with", "by") and m.args[0] not in at), None)
    if (
        clause.verb == "divide"
        and at
        and {mod.role for mod in mods} <= {"at", "such", "internally"}
    ):
        points = reader.every(at, "point", asked=True)
        reader.relate(points, Mod(clause.span, "on", clause.objects))
        for mod in (mod for mod in mods if mod.role == "such"):
            reader.relate(points, mod)
        return
    if clause.verb != "divide" or any(mod.role == "halves" for mod in mods):
        shares = [as_term(1)] * (3 if clause.verb == "trisect" else 2)
    else:
        shares = ratios.shares_of(
            reader,
            tuple(
                m._replace(args=(m.args[0]._replace(noun="part"),))
                if m.role == "into" and m.args[0].noun == "angle"
                else m
                for m in mods
            ),
        )
    if things[0].kind == "angle":
        if at or any(
            mod.role
            not in ("ratio", "into", "in", "halves", "with", "by", "such", "internally", "")
            for mod in mods
        ):
            raise Misread("an angle is divided by rays, not at a point")
        if shares != [as_term(1)] * 2:
            found = _rays(reader, things, shares, by)
        elif by:
            found = reader.every(by.args, "straight", asked=True)
            reader.relate(found, Mod(clause.span, "bisect", clause.objects))
        else:
            found = [bisectors.bisector_of(sketch, angle) for angle in things]
    elif shares != [as_term(1)] * 2 and (by or any(mod.role == "squarely" for mod in mods)):
        raise Misread("divide it at points, and then draw the lines through them")
    elif by:
        found = reader.every(by.args, "straight", asked=True)
        reader.relate(
            found,
            Mod(
                clause.span,
                "bisect",
                tuple(naming.phrase_for(t, clause.span) for t in things),
                tuple(m for m in mods if m.role in ("squarely", "at")),
            ),
        )
    elif any(mod.role == "squarely" for mod in mods):
        found = [sketch.make("perpendicular_bisector", *thing.part("end")) for thing in things]
    else:
        found = []
        for straight in things:
            points = [
                sketch.free("point", "MN" if len(shares) == 2 else "PQRS") for _ in shares[1:]
            ]
            ratios.cut(reader, straight, points, shares, tuple(mods))
            found += points
        found = naming.christen(reader, found, [name for arg in at for name in arg.names])
        for point in found:
            point.nouns.add("midpoint" if len(shares) == 2 else "point")
        if (
            not at and len(shares) == 2 and clause.verb == "bisect"
        ):  # to bisect a segment is to draw its bisector
            found = [
                sketch.make("perpendicular_bisector", *thing.part("end")) for thing in things
            ] + found
            found[0].nouns.add("perpendicular_bisector")
    for mod in (mod for mod in mods if mod.role == "such"):
        reader.relate(found, mod)
    found = [sketch.show(thing) for thing in found]
    reader.asked[-1] += found
    for kind in dict.fromkeys(map(kind_class, found)):
        reader.history.append([thing for thing in found if kind_class(thing) == kind])


def _rays(reader: Reader, angles: list[Thing], shares: list[Term], by: Mod | None) -> list[Thing]:
    """The straights that divide angles: those that `by` names, or else new rays."""
    sketch = reader.sketch
    cuts = [(angle, index) for angle in angles for index in range(1, len(shares))]
    args = by.args if by else ()
    named = reader.every(args, "straight", asked=True) if names_under(args) else []
    if not named and any(
        arg.mods or arg.adjectives or arg.noun not in ("ray", "line", "segment") for arg in args
    ):
        raise Misread("name the rays that divide it, as in “with BD and BE”")
    if (count := len(named) or sum(arg.size for arg in args)) not in (0, len(cuts)):
        raise Misread(f"it takes {len(cuts)} rays to divide it so, not {count}")
    total, found = sum(constant(share) or 0 for share in shares), []
    for place, (angle, index) in enumerate(cuts):
        a, vertex, b = (sketch.by_id[arg.head] for arg in angle.args)
        tip = _tip(sketch, named[place], vertex) if named else sketch.free("point")
        part = sum(constant(share) or 0 for share in shares[:index])
        sketch.say(
            "equal",
            of("*", total, of("angle", a, vertex, tip)),
            of("*", part, of("angle", a, vertex, b)),
        )
        sketch.say("same_side", tip, b, of("line", vertex, a))
        found.append(named[place] if named else joining(sketch, "ray", vertex, tip, shown=False))
    return found


def _tip(sketch: Sketch, straight: Thing, vertex: Thing) -> Thing:
    """The point that gives the direction of a straight from an angle's vertex."""
    ends = straight.part("end")
    if straight.is_free:
        tip = sketch.free("point")
        figures.put_on(sketch, vertex, straight)
        figures.put_on(sketch, tip, straight)
        return tip
    if vertex not in (ends[:1] if straight.kind == "ray" else ends):
        raise Misread(f"{straight} does not start at the vertex {vertex}")
    return ends[1] if ends[0] == vertex else ends[0]


def _with_length(
    objects: tuple[Phrase, ...], mods: tuple[Mod, ...]
) -> tuple[tuple[Phrase, ...], tuple[Mod, ...]]:
    """`Extend BC 2 cm` and `extend BC 2 cm beyond C` extend it by that much."""
    last = objects[-1]
    if last.mods and last.mods[-1].role == "amount":
        objects, mods = (*objects[:-1], last._replace(mods=last.mods[:-1])), (last.mods[-1], *mods)
    lengths = [Mod(mod.span, "by", (mod.amount,)) for mod in mods if mod.amount]
    mods = tuple(mod._replace(role="by") if mod.role == "amount" else mod for mod in mods)
    return objects, (*mods, *lengths)


@verb(
    "extend",
    "beyond/through/from:point* to/named:point* by:number,straight meet:shape*,nothing both_ways",
)
def extend(reader: Reader, clause: Clause) -> None:
    sketch = reader.sketch
    mods = tuple(
        mod._replace(role="to") if mod.role == "named" else mod for mod in scene_set(reader, clause)
    )
    objects, mods = _with_length(clause.objects or (Phrase(clause.span, det="it"),), mods)
    use = Use(reader, Phrase(clause.span, "segment", mods=mods), set(), asked=True)
    things = reader.every(objects, "straight")
    past, both = use.take("beyond through from", "point"), use.mod("both_ways")
    if not past and [phrase.noun for phrase in clause.objects] == ["median"]:
        past = [end for thing in things for end in figures.middle_ends(sketch, thing)]
    rays = [
        extension(sketch, t, past[k % len(past)] if past else None) for k, t in enumerate(things)
    ]
    meets, to, by = use.mod("meet"), use.mod("to named"), use.mod("by")
    if meets and by:
        raise Misread("say how far it is extended, or else what it meets")
    if meets:
        history, reader.history = reader.history, reader.history_without(things)
        kept = len(reader.history)
        under = tuple(mod for mod in use.mods if mod in meets.mods)
        use.mods = [mod for mod in use.mods if mod not in under]
        if not meets.args and len(rays) == 1:  # until the two meet
            rays = [*salience.salient(reader, {"straight", "circle"}), *rays]
        if to and not under:
            under = (to._replace(role="at"),)
        if not any(mod.role in ("at", "in") for mod in under):
            reader.asked[-1] += map(
                sketch.show,
                meeting.meet(
                    reader, rays, reader.every(meets.args, "shape"), len(rays) if meets.args else 1
                ),
            )
        else:
            is_round = any(kinds_of(arg) <= {"circle", "arc"} for arg in meets.args)
            reader.bounded = rays if past or is_round else []
            reader.relate(rays, meets._replace(mods=under))
        found, reader.history = rays, history + reader.history[kept:]
    elif to or by:
        found = (
            reader.every(to.args, "point", asked=True)
            if to
            else [sketch.show(sketch.free("point")) for _ in rays]
        )
        if both:
            rays = [
                extension(sketch, things[0], end)
                for end in things[0].part("said") or things[0].part("end")
            ]
        for ray, point in reader.pairs(rays, found):
            figures.put_on(sketch, point, ray)
            if ray.kind == "line" and ray.part("end"):
                sketch.say("between", *ray.part("said"), point)
            if by:
                length = (
                    of("dist", *ray.part("end"))
                    if by.args[0].det == "its"
                    else reader.number(by.args)
                )
                quantities.compare(
                    sketch, [of("dist", ray.part("end")[1], point)], "equal", [length]
                )
        reader.history.append(found)
    else:
        found = (
            [joining(sketch, "line", *t.part("end")) for t in things]
            if both
            else [sketch.show(ray) for ray in rays]
        )
        for ray in rays:
            ray.nouns.discard("extension")
            ray.nouns.add("prolonged")
        reader.asked[-1] += found
        reader.history.append(found)
    for mod in use.mods:
        reader.relate(found, mod)
