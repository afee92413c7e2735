"""What gives a thing its size: `= 5`, `3 cm wide`, `8 apart`."""

from itertools import pairwise

from pager_live.geometry.formula import Term, as_term, constant
from pager_live.plan.linear import combine
from pager_live.planners.builtin import figures
from pager_live.planners.builtin.frames import COMPARISONS, relation
from pager_live.planners.builtin.reader import Reader, is_quantity
from pager_live.planners.builtin.sketch import Thing, of
from pager_live.planners.builtin.syntax import Misread, Mod
from pager_live.planners.builtin.vocabulary import angles
from pager_live.planners.builtin.vocabulary.quantities import (
    arc_length,
    compare,
    compare_as,
    extent,
    gap,
)


@relation(
    "straight angle vector",
    "equal/less/greater/unequal:number,straight,angle,vector amount:number long",
)
def sized(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch = reader.sketch
    role = mod.role if mod.role in COMPARISONS else "equal"
    if not mod.args and not mod.amount:
        for a, b in pairwise(things):
            sketch.say("equal", figures.size(sketch, a), figures.size(sketch, b))
        return
    if (
        things[0].kind == "line"
        and not things[0].part("end")
        and role == "equal"
        and mod.args
        and not is_quantity(mod.args[0])
    ):
        sketch.merge(things[0], reader.one(mod.args, "straight"))
        return
    if things[0].kind != "angle" or role != "equal":
        compare_as(reader, [figures.size(sketch, thing) for thing in things], mod)
        return
    for thing, value in reader.pairs(things, reader.numbers(mod.args)):
        set_angle(reader, thing, value)


@relation("straight angle arc", "ratio:number")
@relation("straight angle", "exceed:number,straight,angle", under="by:number")
def measured_against(reader: Reader, things: list[Thing], mod: Mod) -> None:
    compare_as(reader, [figures.size(reader.sketch, thing) for thing in things], mod)


@relation("arc", "equal/less/greater:number,arc,angle")
def arc_sized(reader: Reader, things: list[Thing], mod: Mod) -> None:
    """In degrees, unless it is given a unit of length."""
    sketch, amounts = reader.sketch, mod.args[0].values
    if amounts and (amounts[0].unit == "length" or "pi" in str(amounts[0].term)):
        return compare_as(reader, [arc_length(sketch, arc) for arc in things], mod)
    for arc in things if amounts and (constant(amounts[0].term) or 0) > 180 else ():
        reader.qualify([arc], "major")
    return compare_as(reader, [figures.size(sketch, arc) for arc in things], mod)


def set_angle(reader: Reader, mark: Thing, value: Term) -> None:
    sketch, degrees = reader.sketch, constant(value)
    is_reflex = degrees is not None and 180 < degrees < 360
    inner = combine("-", as_term(360), value) if is_reflex else value
    compare(sketch, [figures.size(sketch, mark)], "equal", [inner])
    for sector in (t for t in sketch.things if is_reflex and t.kind == "sector"):
        if {*sketch.current(Term("", sector.args)).parts} == {
            *sketch.current(Term("", mark.args)).parts
        }:
            mark.parts["arc"] = [sector]
    for arc in mark.part("arc"):
        sketch.say("equal", of("sweep", arc), value)
    if is_reflex and not mark.part("arc"):  # GeoGebra's mark is set to show the inner angle
        a, vertex, b = (sketch.by_id[arg.head] for arg in mark.args)
        sketch.say("anticlockwise", vertex, b, a)
        arc = sketch.show(sketch.make("arc", vertex, sketch.make("dilate", a, vertex, 0.15), b))
        sketch.say("equal", of("sweep", arc), value)
        reader.asked[-1].append(arc)
    mark.root.shown = mark.root.shown or degrees is not None
    mark.root.shown = mark.root.shown and not is_reflex
    mark.root.nouns |= {"unmarked"} if is_reflex else set()


@relation("arc", "amount/subtend/make:number,angle", under="at:point")
def subtends(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch, (said,) = reader.sketch, mod.args
    number = (
        said
        if said.noun == "number"
        else next((a for m in said.mods for a in m.args if a.noun == "number"), said)
    )
    if not number.values or (mod.role == "amount" and number.values[0].unit == "length"):
        raise Misread("an arc is given by the angle at its centre")
    for arc in things:
        middle = figures.centre(sketch, arc)
        with reader.describing([arc]):
            for at in (under for under in (*mod.mods, *said.mods) if under.role == "at"):
                sketch.merge(middle, reader.one(at.args, "point"))
        a, b = arc.part("end")
        mark = angles.angle_thing(sketch, a, middle, b)
        mark.parts["arc"] = [arc]
        set_angle(reader, mark, number.values[0].term)


@relation("polygon", "amount:number")
def dimensions(reader: Reader, things: list[Thing], mod: Mod) -> None:
    """`a 3 4 5 triangle`, `a 30 60 90 triangle`, `a rectangle 7 by 3`, `a 4 cm square`"""
    sketch, amounts = reader.sketch, mod.args[0].values
    said = [amount.term for amount in amounts]
    for shape in things:
        corners = shape.part("vertex")
        if len(said) == len(corners) == 3 and (
            amounts[-1].unit == "degrees"
            or (not amounts[-1].unit and sum(constant(v) or 0 for v in said) == 180)
        ):
            for corner, value in zip(corners, said, strict=True):
                set_angle(reader, angles.angle_at(reader, corner, [shape]), value)
        elif len(said) == (
            1 if "regular" in shape.nouns else 2 if "parallelogram" in shape.nouns else len(corners)
        ):
            sides = figures.sides(sketch, shape)[: len(said)]
            compare(sketch, [figures.size(sketch, side) for side in sides], "equal", said)
        else:
            raise Misread(f"I cannot tell which measures of {shape} these numbers are")


@relation("polygon circle conic", "long wide high radius diameter")
def reaches(reader: Reader, things: list[Thing], mod: Mod) -> None:
    assert mod.amount is not None
    way = {"long": "length", "high": "height"}.get(mod.role, "width")
    if mod.role in ("radius", "diameter") and things[0].kind != "circle":
        raise Misread(f"only a circle has a {mod.role}")
    measures = [
        of("radius", t) if mod.role == "radius" else extent(reader.sketch, t, way) for t in things
    ]
    compare(reader.sketch, measures, "equal", reader.numbers([mod.amount]))


@relation("point straight circle", "apart")
def apart(reader: Reader, things: list[Thing], mod: Mod) -> None:
    if len(things) != 2 or mod.amount is None:
        raise Misread("it takes two objects to be a distance apart")
    if any(amount.unit == "degrees" for amount in mod.amount.values):
        raise Misread("name the angle, as in “∠AOB = 60°”")
    if things[0].kind == "circle":
        reader.sketch.note(
            f"“{reader.text[slice(*mod.span)]}” was read as the distance between the centres"
        )
    compare(reader.sketch, [gap(reader.sketch, *things)], "equal", reader.numbers([mod.amount]))


@relation("point straight", "distant:point*,straight", under="on:curve")
def distant(reader: Reader, things: list[Thing], mod: Mod) -> None:
    """`4 cm from A`, `a third of the way from A to B`"""
    assert mod.amount is not None
    said = mod.amount
    if said.noun == "distance":
        said = (
            said._replace(noun="number")
            if said.values
            else next(a for m in said.mods for a in m.args)
        )
    if said.noun != "number":
        raise Misread("it does not say the way to where")
    origins, lengths = reader.every(mod.args, "point,straight"), reader.numbers([said])
    in_turn = mod.args[0].each and len(things) == len(origins)
    for thing, other in reader.pairs(things, origins, in_turn):
        own = [lengths[things.index(thing)]] if len(lengths) == len(things) else lengths
        compare(reader.sketch, [gap(reader.sketch, thing, other)], "equal", own)
    for under in mod.mods:
        reader.relate(things, under)


@relation("straight", "subtend:angle,number", under="at:point")
def seen_under(reader: Reader, things: list[Thing], mod: Mod) -> None:
    """`AB subtends an angle of 60° at the centre`"""
    (said,), sketch = mod.args, reader.sketch
    mods = (*mod.mods, *said.mods)
    places = [arg for under in mods if under.role == "at" for arg in under.args]
    sizes = (
        [said] if said.values else [a for m in mods if m.role in ("of", "amount") for a in m.args]
    )
    if any(under.role not in ("at", "of", "amount") for under in mods) or said.names:
        raise Misread("it takes an angle's size, and the point where it is subtended")
    size = as_term(90) if said.adjectives == ("right",) else sizes[0].values[0].term
    vertex = reader.one(places, "point")
    for a, b in (thing.part("end") for thing in things):
        set_angle(reader, angles.angle_thing(sketch, a, vertex, b), size)
