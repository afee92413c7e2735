"""Lengths, angles, areas and ratios: set, compared, or written on the figure."""

from itertools import combinations, pairwise

from pager_live.geometry.formula import Term, call, constant
from pager_live.planners.builtin import figures, idle_words, salience
from pager_live.planners.builtin.figures import joining
from pager_live.planners.builtin.frames import (
    COMPARISONS,
    LIKENESS,
    NOUNS,
    SIGNS,
    TRIGONOMETRY,
    quantity,
)
from pager_live.planners.builtin.reader import MEASURING, Reader, is_sized
from pager_live.planners.builtin.sketch import Sketch, Thing, of
from pager_live.planners.builtin.syntax import Impossible, Misread, Mod, Phrase
from pager_live.planners.builtin.use import Use, classes
from pager_live.planners.builtin.vocabulary import (
    angles,
    other_sides,
    perpendiculars,
    ranked_sides,
    special,
)
from pager_live.planners.builtin.vocabulary.sides import sides_meant, some_sides

_LENGTHS = ("dist", "radius", "area", "perimeter", "spacing")


def values(reader: Reader, phrase: Phrase) -> list[Term]:
    """The numbers or measures that a phrase stands for. What it says of them is stated too."""
    with reader.reading(phrase.span):
        if phrase.noun == "number":
            found = [amount.term for amount in phrase.values]
            for mod in phrase.mods:
                compare(reader.sketch, found, mod.role, reader.numbers(mod.args))
            return found
        entry = NOUNS.get(phrase.noun)
        if phrase.noun not in SIGNS and not (
            entry
            and entry.measure
            and (not entry.make or not phrase.names)
            and entry.kind != "angle"
        ):
            return _sizes(reader, phrase)
        use = Use(reader, phrase, classes("number"), asked=False)
        if phrase.noun in SIGNS:
            found = _arithmetic(reader, phrase)
        else:
            assert entry and entry.measure
            found = entry.measure(use)
        if use.has("same", "equal") and not use.values and not use.mods:
            _as_before(use, found)
        for pair in combinations(found, 2) if found[1:] and use.has("distinct", "unequal") else ():
            reader.sketch.say("unequal", *pair)
        use.has("any")
        if use.names and all(len(name.points) == 2 for name in use.names):
            use.values = [
                of("dist", *joining(use.sketch, "segment", *ends).part("end"))
                for ends in use.points()
            ]
        if use.adjectives or use.names:
            raise Misread(f"I cannot account for “{[*use.adjectives, *use.names][0]}” here")
        if "degrees" in use.units and any(measure.head in _LENGTHS for measure in found):
            raise Misread("a length is not measured in degrees")
        if use.values and reader.sketch.is_asking:
            raise Misread("a question cannot also give a value")
        if use.values:
            compare(reader.sketch, found, "equal", use.values)
        for mod in use.mods:
            if mod.role == "such":
                reader.relate([], mod)
            elif mod.role in (*COMPARISONS, "long", "exceed", "ratio"):
                compare_as(reader, found, mod)
            else:
                raise Misread(f"I cannot account for “{reader.text[slice(*mod.span)]}” here")
        return found


def _sizes(reader: Reader, phrase: Phrase) -> list[Term]:
    """The lengths of straights, and the degrees of angles and arcs."""
    sketch = reader.sketch
    if phrase.noun == "tangent" and not phrase.names:
        phrase = phrase._replace(noun="tangent_segment")
    between = next((mod for mod in phrase.mods if mod.role in ("between", "made_by")), None)
    if phrase.noun == "angle" and between and sketch.is_asking and len(phrase.mods) == 1:
        first, second = reader.every(between.args, "straight")
        if not any(end in second.part("end") for end in first.part("end")):
            acute = of("inclination", first, second)
            if not {"acute", "obtuse"} >= {*phrase.adjectives}:
                raise Misread("I cannot tell which of the angles between them is meant")
            return [call("-", 180, acute) if "obtuse" in phrase.adjectives else acute]
    things = reader.things(phrase, "straight,angle,vector" + ",arc" * (phrase.noun == "arc"))
    sizes = [figures.size(sketch, thing) for thing in things]
    is_reflex = "reflex" in phrase.adjectives and sketch.is_asking
    return [call("-", 360, size) for size in sizes] if is_reflex else sizes


def compare_as(reader: Reader, found: list[Term], mod: Mod) -> None:
    """`= 5`, `3 cm longer than AB`, `exceeds AB by 3`, `in the ratio 2 : 3`"""
    if mod.role == "ratio":
        shares = mod.args[0].parts if mod.args[0].noun == ":" else ()
        if len(shares) != len(found) or len(found) < 2:
            raise Misread(f"there are {len(shares)} shares for {len(found)} measures")
        quotients = [call("/", a, b) for a, b in pairwise(found)]
        return compare(reader.sketch, quotients, "equal", reader.numbers(mod.args))
    if mod.role == "is equal":
        return compare(reader.sketch, found[:-1], "equal", found[1:])
    if mod.role not in (*COMPARISONS, "exceed", "long", "amount"):
        raise Misread("this cannot be said of a measure", mod.span)
    role = {"exceed": "greater", "long": "equal", "amount": "equal"}.get(mod.role, mod.role)
    said = reader.numbers(mod.args if mod.args or not mod.amount else [mod.amount])
    margins = [arg for under in mod.mods for arg in under.args]
    margins += [mod.amount] if mod.args and mod.amount else []
    if margins:
        sign, margin = "+" if role == "greater" else "-", reader.number(margins)
        role, said = "equal", [call(sign, value, margin) for value in said]
    return compare(reader.sketch, found, role, said)


def _as_before(use: Use, found: list[Term]) -> None:
    """`with the same radius`"""
    older = [t for t in use.sketch.things if t.kind == "circle" and of("radius", t) not in found]
    if len(found) == 1 and (use.noun != "radius" or not older):
        raise Misread("it does not say the same as what")
    shapes = [thing for thing in use.sketch.things if thing.kind == "polygon"]
    if use.phrase.det == "the" and len(use.wholes) == 1 and shapes[1:] and found[1:]:
        raise Misread("say which are equal, as in “DE = AB”")
    measures = found if len(found) > 1 else [*found, of("radius", older[-1])]
    for a, b in pairwise(measures):
        use.sketch.say("equal", a, b)


def _arithmetic(reader: Reader, phrase: Phrase) -> list[Term]:
    first, *rest = [reader.number([part]) for part in phrase.parts]
    if phrase.noun == ":":
        return [call("/", a, b) for a, b in pairwise([first, *rest])]
    if phrase.noun in TRIGONOMETRY:
        return [call(phrase.noun, call("/", call("*", first, "pi"), 180))]
    return [call(phrase.noun, first, *rest)]


def compare(sketch: Sketch, left: list[Term], role: str, right: list[Term]) -> None:
    if len(right) == 1:
        right = right * len(left)
    if len(left) != len(right):
        raise Misread(f"there are {len(right)} values for {len(left)} measures")
    for a, b in zip(left, right, strict=True):
        if constant(a) is not None and constant(b) is None and role == "equal":
            a, b = b, a
        value = constant(b)
        if role == "equal" and value is not None and a.head in ("cos", "tan"):
            a, b = _inverted(a, b, value)
        elif role == "equal" and value is not None:
            if a.head in _LENGTHS and value <= 0:
                raise Impossible(f"a length or an area must be more than 0, not {value:g}")
            if a.head == "angle" and not 0 < value <= 180:
                raise Impossible(
                    f"this angle must be more than 0° and at most 180°, not {value:g}°"
                )
        sketch.say(
            "less" if role == "greater" else role, *((b, a) if role == "greater" else (a, b))
        )


def _inverted(ratio: Term, said: Term, value: float) -> tuple[Term, Term]:
    """A cosine or a tangent gives its angle, which a figure can be built from."""
    if ratio.head == "cos" and abs(value) > 1:
        raise Impossible(f"a cosine lies between -1 and 1, and {value:g} does not")
    degrees = call("/", call("*", call(f"a{ratio.head}", said), 180), "pi")
    obtuse = ratio.head == "tan" and value < 0
    return ratio.parts[0].parts[0].parts[0], call("+", 180, degrees) if obtuse else degrees


def state(reader: Reader, phrase: Phrase) -> list[Term]:
    """A quantity on its own is given a value, or else is to be written on the figure."""
    before = len(reader.sketch.stated)
    found = values(reader, phrase)
    said = is_sized(phrase) or LIKENESS & {*phrase.adjectives}
    if not said and reader.sketch.settled:
        raise Misread("it says nothing of this measure")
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
    if use.noun == "size" and use.values and sketch.is_asking:  # the value of x
        found, use.values = use.values, []
        return found
    for mod in use.mods:
        if mod.role == "of" and all(_is_number(use, arg) for arg in mod.args):
            use.mods.remove(mod)
            return use.reader.numbers(mod.args)
    if use.phrase.plural and not use.mods and not use.reader.host:
        use.phrase = use.phrase._replace(det="their")
    found = []
    for owner in use.owners("straight,angle,vector,polygon,arc", "of on"):
        if "rectangle" in owner.nouns and not use.phrase.plural:
            found.append(extent(sketch, owner, "length"))
        elif owner.kind == "polygon":
            sides = figures.sides(sketch, owner)
            found += [
                figures.size(sketch, side) for side in (sides if use.phrase.plural else sides[:1])
            ]
        elif owner.kind == "arc" and use.noun == "length":
            found.append(arc_length(sketch, owner))
        else:
            found.append(figures.size(sketch, owner))
    return found


def _is_number(use: Use, phrase: Phrase) -> bool:
    """Whether the `size of` a phrase is just what the phrase stands for as a number."""
    if phrase.noun in SIGNS or (phrase.noun in ("angle", "tangent") and use.sketch.is_asking):
        return True
    entry = NOUNS.get(phrase.noun)
    return bool(entry and entry.measure and not phrase.names and phrase.noun != "angle")


def arc_length(sketch: Sketch, arc: Thing) -> Term:
    if not arc.part("circle"):
        return of("perimeter", arc)
    turned = call("/", call("*", figures.degrees_of(sketch, arc), "pi"), 180)
    return call("*", of("radius", *arc.part("circle")), turned)


@quantity("width height", "of:polygon,circle,conic")
def width(use: Use) -> list[Term]:
    if use.noun == "height" and any(mod.role in ("on", "to", "from") for mod in use.mods):
        return stroke(use)
    return [extent(use.sketch, owner, use.noun) for owner in use.owners("polygon,circle,conic")]


def extent(sketch: Sketch, thing: Thing, way: str) -> Term:
    corners = thing.part("vertex")
    if thing.kind == "circle":
        return call("*", 2, of("radius", thing))
    if thing.op == "ellipse":
        return call("*", 2, _half_axis(sketch, thing, way != "height"))
    if thing.nouns & {"rectangle", "square"}:
        long_first = any(left == of("dist", *corners[:2]) for left, _ in sketch.facts("equal"))
        is_second = way == "height" or (way == "width" and long_first)
        if way != "height" and f"{way} first" not in thing.nouns and "high" not in thing.nouns:
            is_second |= bool(thing.nouns & {"length first", "width first"})
        thing.nouns |= {"high"} if way == "height" else set() if is_second else {f"{way} first"}
        return of("dist", *(corners[1:3] if is_second else corners[:2]))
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
    """To state a distance between two straights is to state that they are parallel."""
    a, b = (figures.centre(sketch, t) if t.kind == "circle" else t for t in (a, b))
    a, b = sorted((a, b), key=lambda thing: thing.kind != "point")
    if a.kind != "point" and not sketch.is_asking:
        sketch.say("parallel", a, b)
    return of("dist" if b.kind == "point" else "height" if a.kind == "point" else "spacing", a, b)


@quantity("side base leg hypotenuse", "of:polygon")
def side(use: Use) -> list[Term]:
    found = []
    wanted = max(
        len(use.values), *(len(a.values) for m in use.mods for a in [*m.args, m.amount] if a), 1
    )
    owners = use.owners("polygon", make="triangle")
    are_legs = use.noun == "leg" or "equal" in use.adjectives
    are_others = use.has("other")
    idle_words.rank(use)
    if ranked := ranked_sides.measured(use, owners, wanted):
        return [figures.size(use.sketch, side) for side in ranked]
    for shape in owners:
        sides = sides_meant(use, shape)
        sides = other_sides.to_measure(use, shape, sides) if are_others else sides
        if wanted > 1 and len(owners) == 1:
            sides = sides[:: 2 if "kite" in shape.nouns else 1][:wanted]
        elif 1 < use.phrase.count < len(sides) and not are_others:
            sides = some_sides(use, shape, sides)
        elif not use.phrase.plural or shape.nouns & {"regular", "rhombus"}:
            alike = are_legs and "isosceles" in shape.nouns
            if (
                use.sketch.is_asking
                and sides[1:]
                and not (alike or shape.nouns & {"regular", "rhombus"})
            ):
                raise Misread(f"it does not say which {use.noun}")
            if "any" in use.adjectives:  # one side, beside the hypotenuse
                sides = sorted(sides, key=lambda s: special.length_of(use.sketch, s) is not None)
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
