"""Lengths, angles, areas and ratios: set, compared, or written on the figure."""

from itertools import pairwise

from pager_live.geometry.formula import Term, call, constant
from pager_live.planners.builtin import figures, salience
from pager_live.planners.builtin.figures import joining
from pager_live.planners.builtin.frames import COMPARISONS, NOUNS, SIGNS, quantity
from pager_live.planners.builtin.reader import MEASURING, Reader
from pager_live.planners.builtin.sketch import Sketch, Thing, of
from pager_live.planners.builtin.syntax import Impossible, Misread, Phrase
from pager_live.planners.builtin.use import Use, classes
from pager_live.planners.builtin.vocabulary import angles, perpendiculars, special
from pager_live.planners.builtin.vocabulary.sides import sides_meant


def values(reader: Reader, phrase: Phrase) -> list[Term]:
    """The numbers or measures that a phrase stands for. What it says of them is stated too."""
    with reader.reading(phrase.span):
        if phrase.noun == "number":
            return [amount.term for amount in phrase.values]
        entry = NOUNS.get(phrase.noun)
        if phrase.noun not in SIGNS and not (
            entry
            and entry.measure
            and (not entry.make or not phrase.names)
            and entry.kind != "angle"
        ):
            return [
                figures.size(reader.sketch, t)
                for t in reader.things(phrase, "straight,angle,vector")
            ]
        use = Use(reader, phrase, classes("number"), asked=False)
        if phrase.noun in SIGNS:
            found = _arithmetic(reader, phrase)
        else:
            assert entry and entry.measure
            found = entry.measure(use)
        if use.has("same", "equal") and not use.values and not use.mods:
            _as_before(use, found)
        use.has("any")
        if use.names and all(len(name.points) == 2 for name in use.names):
            use.values = [
                of("dist", *joining(use.sketch, "segment", *ends).part("end"))
                for ends in use.points()
            ]
        if use.adjectives or use.names:
            raise Misread(f"I cannot account for “{[*use.adjectives, *use.names][0]}” here")
        if use.values:
            compare(reader.sketch, found, "equal", use.values)
        for mod in use.mods:
            if mod.role not in (*COMPARISONS, "long", "such"):
                raise Misread(f"I cannot account for “{reader.text[slice(*mod.span)]}” here")
            if mod.role == "such":
                reader.relate([], mod)
            else:
                said = reader.numbers([mod.amount] if mod.amount else mod.args)
                compare(reader.sketch, found, "equal" if mod.role == "long" else mod.role, said)
        return found


def _as_before(use: Use, found: list[Term]) -> None:
    """`with the same radius`"""
    older = [t for t in use.sketch.things if t.kind == "circle" and of("radius", t) not in found]
    if len(found) == 1 and (use.noun != "radius" or not older):
        raise Misread("it does not say the same as what")
    measures = found if len(found) > 1 else [*found, of("radius", older[-1])]
    for a, b in pairwise(measures):
        use.sketch.say("equal", a, b)


def _arithmetic(reader: Reader, phrase: Phrase) -> list[Term]:
    first, *rest = [reader.number([part]) for part in phrase.parts]
    if phrase.noun == ":":
        return [call("/", a, b) for a, b in pairwise([first, *rest])]
    return [call(phrase.noun, first, rest[0])]


def compare(sketch: Sketch, left: list[Term], role: str, right: list[Term]) -> None:
    if len(right) == 1:
        right = right * len(left)
    if len(left) != len(right):
        raise Misread(f"there are {len(right)} values for {len(left)} measures")
    for a, b in zip(left, right, strict=True):
        if constant(a) is not None and constant(b) is None and role == "equal":
            a, b = b, a
        value = constant(b)
        if role == "equal" and value is not None:
            if a.head in ("dist", "radius", "area", "perimeter", "spacing") and value <= 0:
                raise Impossible(f"a length or an area must be more than 0, not {value:g}")
            if a.head == "angle" and not 0 < value <= 180:
                raise Impossible(
                    f"this angle must be more than 0° and at most 180°, not {value:g}°"
                )
        sketch.say(
            "less" if role == "greater" else role, *((b, a) if role == "greater" else (a, b))
        )


def state(reader: Reader, phrase: Phrase) -> list[Term]:
    """A quantity on its own is given a value, or else is to be written on the figure."""
    before = len(reader.sketch.stated)
    found = values(reader, phrase)
    said = phrase.values or "same" in phrase.adjectives or "equal" in phrase.adjectives
    said = said or any(
        m.role in (*COMPARISONS, "long", "amount")
        or (m.role == "of" and m.args[0].noun == "number")
        for m in phrase.mods
    )
    if not said and not (phrase.names and len(reader.sketch.stated) > before and reader.host):
        with reader.reading(phrase.span):
            for measure in found:
                reader.asked[-1].append(write_out(reader.sketch, measure))
    return found


def write_out(sketch: Sketch, measure: Term) -> Thing:
    if measure.head == "height":
        point, line = (sketch.by_id[part.head] for part in measure.parts)
        measure = of("dist", *perpendiculars.dropped(sketch, point, line).part("end"))
    op = {
        "dist": "distance_label",
        "area": "area_label",
        "perimeter": "perimeter_label",
        "angle": "angle_mark",
    }.get(measure.head)
    if op is None:
        raise Misread(
            "I can write a length, a distance, an angle, an area or a perimeter on the figure"
        )
    return sketch.show(sketch.make(op, *measure.parts))


MEASURING.update(values=values, state=state)


@quantity("length size", "of/on:straight,angle,vector,polygon,arc,number")
def length(use: Use) -> list[Term]:
    sketch = use.sketch
    if use.names and (not use.reader.host or use.values or use.mods) and (named := use.points()):
        return [figures.size(sketch, joining(sketch, "segment", *ends)) for ends in named]
    for mod in use.mods:
        if mod.role == "of" and all(
            NOUNS.get(arg.noun, NOUNS["point"]).measure and not arg.names and arg.noun != "angle"
            for arg in mod.args
        ):
            use.mods.remove(mod)
            return use.reader.numbers(mod.args)
    if use.phrase.plural and not use.mods and not use.reader.host:
        use.phrase = use.phrase._replace(det="their")
    found = []
    for owner in use.owners("straight,angle,vector,polygon,arc", "of on"):
        if owner.kind == "polygon":
            sides = figures.sides(sketch, owner)
            found += [
                figures.size(sketch, side) for side in (sides if use.phrase.plural else sides[:1])
            ]
        else:
            found.append(
                of("perimeter", owner) if owner.kind == "arc" else figures.size(sketch, owner)
            )
    return found


@quantity("width height", "of:polygon,circle,conic")
def width(use: Use) -> list[Term]:
    return [extent(use.sketch, owner, use.noun) for owner in use.owners("polygon,circle,conic")]


def extent(sketch: Sketch, thing: Thing, way: str) -> Term:
    corners = thing.part("vertex")
    if thing.kind == "circle":
        return call("*", 2, of("radius", thing))
    if thing.op == "ellipse":
        return call("*", 2, _half_axis(sketch, thing, way != "height"))
    if thing.nouns & {"rectangle", "square"}:
        long_first = any(left == of("dist", *corners[:2]) for left, _ in sketch.facts("equal"))
        return of(
            "dist",
            *(corners[1:3] if way == "height" or (way == "width" and long_first) else corners[:2]),
        )
    if way != "height" or len(corners) not in (3, 4):
        raise Misread(f"I cannot tell what the {way} of {thing} is")
    k = (
        corners.index(special.apex_of(sketch, thing))
        if thing.nouns & {"isosceles", "trapezium"}
        else 2 * (len(corners) == 3)
    )
    top, *base = (
        (corners[k:] + corners[:k])
        if len(corners) == 3
        else (corners[k - 1], corners[k], corners[k - 3])
    )
    return of("height", top, of("line", *base))


@quantity("distance", "between:point2,straight2 from/of:point,straight to:point,straight")
def distance(use: Use) -> list[Term]:
    sketch = use.sketch
    if named := use.points():
        return [figures.size(sketch, joining(sketch, "segment", *ends)) for ends in named]
    things = use.take("between of from to", "point,straight")
    if len(things) < 2:
        hosts = use.reader.host or salience.salient(
            use.reader, {"point", "straight"}, several=not things
        )
        things = hosts + things
    if len(things) != 2:
        raise Misread("a distance is between two objects")
    return [gap(sketch, *things)]


def gap(sketch: Sketch, a: Thing, b: Thing) -> Term:
    a, b = (figures.centre(sketch, t) if t.kind == "circle" else t for t in (a, b))
    a, b = sorted((a, b), key=lambda thing: thing.kind != "point")
    return of("dist" if b.kind == "point" else "height" if a.kind == "point" else "spacing", a, b)


@quantity("radius diameter", "of:round")
def radius(use: Use) -> list[Term]:
    use.has("any")
    if use.phrase.plural and not use.reader.host and not any(mod.role == "of" for mod in use.mods):
        use.phrase = use.phrase._replace(det="their")
    found = []
    for owner in use.owners("round", make="circle"):
        if owner.op == "semicircle":
            across = of("dist", *owner.part("end"))
            found.append(across if use.noun == "diameter" else call("/", across, 2))
            continue
        own = (
            of("radius", owner)
            if owner.kind == "circle"
            else of("dist", figures.centre(use.sketch, owner), owner.part("end")[0])
        )
        found.append(call("*", 2, own) if use.noun == "diameter" else own)
    return found


@quantity("side base leg hypotenuse", "of:polygon")
def side(use: Use) -> list[Term]:
    found = []
    wanted = max(
        len(use.values), *(len(a.values) for m in use.mods for a in [*m.args, m.amount] if a), 1
    )
    owners = use.owners("polygon", make="triangle")
    for shape in owners:
        sides = sides_meant(use, shape)
        if wanted > 1 and len(owners) == 1:
            sides = sides[:: 2 if "kite" in shape.nouns else 1][:wanted]
        elif not use.phrase.plural or shape.nouns & {"regular", "rhombus"}:
            sides = sides[:1]
        found += [figures.size(use.sketch, side) for side in sides]
    return found


@quantity("diagonal chord altitude median", "of:polygon,round")
def stroke(use: Use) -> list[Term]:
    made = NOUNS[use.noun].make
    assert made is not None
    return [figures.size(use.sketch, thing) for thing in made(use)]


@quantity("angle")
def angle(use: Use) -> list[Term]:
    return [figures.size(use.sketch, thing) for thing in angles.angle(use)]


@quantity("area perimeter rim", "of:polygon,round")
def area(use: Use) -> list[Term]:
    if use.phrase.plural and not use.mods and not use.reader.host:
        use.phrase = use.phrase._replace(det="their")
    owners = use.owners("polygon,round")
    if use.noun == "area" and any(owner.kind == "arc" for owner in owners):
        raise Misread("an arc has no area; ask for a sector")
    return [of("area" if use.noun == "area" else "perimeter", owner) for owner in owners]


@quantity("slope", "of:straight")
def slope(use: Use) -> list[Term]:
    return [of("slope", owner) for owner in use.owners("straight")]


@quantity("abscissa ordinate", "of:point")
def coordinate(use: Use) -> list[Term]:
    return [of(use.noun, owner) for owner in use.owners("point")]


@quantity("ratio", "of:number,straight,angle to:number,straight,angle")
def ratio(use: Use) -> list[Term]:
    top, bottom = use.mod("of"), use.mod("to")
    if top is None:
        raise Misread("it does not say the ratio of what")
    found = use.reader.numbers(top.args)
    return [call("/", *found, use.reader.number(bottom.args))] if bottom else found


@quantity("factor way part half")
def bare(use: Use) -> list[Term]:
    raise Misread(f"“{use.sketch.words}” has nothing to apply to here")


@quantity("major_axis minor_axis semi_major semi_minor", "of:conic")
def conic_axis(use: Use) -> list[Term]:
    halves = [_half_axis(use.sketch, owner, "major" in use.noun) for owner in use.owners("conic")]
    return [half if use.noun.startswith("semi") else call("*", 2, half) for half in halves]


def _half_axis(sketch: Sketch, conic: Thing, major: bool) -> Term:
    """The distance from the centre to a vertex, which the conic is then made to pass through."""
    if conic.op not in ("ellipse", "hyperbola") or (conic.op == "hyperbola" and not major):
        raise Misread("I know the axes of an ellipse, and the transverse axis of a hyperbola")
    (near, far), middle = conic.part("focus"), figures.centre(sketch, conic)
    if "tip" not in conic.parts:
        conic.parts["tip"] = conic.parts.pop("spare", []) or [sketch.free("point")]
        (tip,) = conic.part("tip")
        sketch.say("on", tip, of("ray", middle, near))
        sketch.say("between", middle, *((near, tip) if conic.op == "ellipse" else (tip, near)))
        sketch.say("on", tip, conic)
    reach = of("dist", middle, *conic.part("tip"))
    if major:
        return reach
    top = sketch.free("point")
    sketch.say("perpendicular", of("line", middle, top), of("line", middle, *conic.part("tip")))
    sketch.say("equal", of("dist", top, far), reach)
    return of("dist", middle, top)
