"""Nouns for polygons."""

from pager_live.plan.operations.polygons import MOST_CORNERS
from pager_live.planners.builtin import figures, naming, salience
from pager_live.planners.builtin.definite import CONTRASTS
from pager_live.planners.builtin.frames import CORNERS, noun
from pager_live.planners.builtin.sketch import Sketch, Thing, of, term
from pager_live.planners.builtin.syntax import Clause, Impossible, Misread, Mod, Phrase, names_under
from pager_live.planners.builtin.use import Use
from pager_live.planners.builtin.vocabulary.special import SPECIAL, make_special
from pager_live.planners.builtin.vocabulary.triangles import (
    closed_triangles,
    closing_side,
    enclosed,
    opposite_side,
    triangles,
)

_INEXACT = ("less", "greater", "unequal")


@noun(
    " ".join([*CORNERS, "polygon", "shape"]),
    "polygon",
    "on/outside:straight through/from/on/join/made_by:point* made_by:straight* amount:number",
)
def polygon(use: Use) -> list[Thing]:
    sketch, reader = use.sketch, use.reader
    count = _corner_count(use)
    bases = use.take("on", "straight")
    is_pronoun = any(m.role == "outside" and m.args and m.args[0].det == "it" for m in use.mods)
    if outer := [] if is_pronoun else use.take("outside", "straight"):
        bases = outer
        use.mods.append(Mod(use.phrase.span, "externally"))
    known, stated = len(sketch.by_id), len(sketch.stated)
    listed = use.points()
    if not listed and (said := use.attribute("vertex")) is not None:
        given = [arg for mod in said.mods if mod.role in ("at", "equal") for arg in mod.args]
        if said.names or given:
            listed = [reader.every(given or [said._replace(noun="point", det="")], "point")]
        else:
            use.mods.append(use.phrase.mods[0]._replace(role="with", args=(said,), mods=()))
    if (
        not listed
        and not use.names
        and (
            through := use.take("through from on join made_by with", "point")
            if _lists_points(use)
            else []
        )
    ):
        listed = [through]
    if not listed and (makers := use.take("made_by", "straight,point")):
        listed = [makers if makers[0].kind == "point" else enclosed(reader, makers)]
    loose = [thing for thing in sketch.things if thing.shown]
    if (
        not listed
        and not use.mods
        and not use.values
        and len(loose) == count
        and all(thing.kind == "point" for thing in loose)
    ):
        listed = [loose]  # plot A, B and C, and make a triangle
    if not listed and use.phrase.det in ("the", "this") and not use.mods and sketch.things:
        listed = [_implied_corners(use, count)]
    if (
        not listed
        and not bases
        and use.count == 1
        and count
        and (letters := _letters_used(use, count))
    ):
        corners = [naming.point(reader, letter) for letter in letters]
        listed = [corners + [sketch.free("point") for _ in range(count - len(corners))]]
    if not listed and count is None:
        raise Misread("it does not say how many sides the polygon has")
    listed = listed or [[] for _ in range(len(bases) or use.count or 2)]
    found = []
    for index, corners in enumerate(listed):
        base = bases[index % len(bases)].part("end") if bases else []
        if (
            len(corners) == (count or 0) - 1 == 3
            and use.noun == "parallelogram"
            and int(corners[-1].id[1:]) < known
        ) or not corners:
            corners = corners or base
            corners = corners + [sketch.free("point") for _ in range((count or 0) - len(corners))]
        if bases and not any(all(end in corners for end in b.part("end")) for b in bases):
            raise Misread(f"{bases[0]} is no side of this {use.noun}")
        if count not in (None, len(corners)):
            raise Misread(f"a {use.noun} has {count} corners, not {len(corners)}")
        found.append(shape := figures.polygon(sketch, corners))
        shape.parts["said"] = corners
        _prefer_outwards(sketch, shape, known)
        bound = [
            c
            for c in corners
            if (int(c.id[1:]) < known and not c.is_free)
            or any(term(c) in sketch.current(s.fact).walk() for s in sketch.stated[:stated])
        ]
        if len(bound) == len(corners) and int(shape.id[1:]) >= known:
            shape.nouns.add("late")  # its corners are placed already, so its shape is only checked
        if use.noun in SPECIAL:
            make_special(reader, shape, use.noun)
    return found


def _letters_used(use: Use, count: int) -> list[str]:
    """`a triangle with AB = 5 and a right angle at C` has the corners A, B and C."""
    letters = set()
    for mod in (mod for mod in use.mods if mod.role in ("with", "such", "whose")):
        for arg in (*mod.args, *(subject for clause in mod.clauses for subject in clause.objects)):
            if arg.noun == "angle" or (
                arg.noun in ("", "side", "leg", "base", "hypotenuse")
                and arg.names
                and len(arg.names[0].points) == 2
            ):
                letters |= {
                    letter for name in names_under((arg, mod.clauses)) for letter in name.points
                }
    return (
        sorted(letters)
        if len(letters) == count or (count == 3 and len(letters) < 3) or len(letters) == 1
        else []
    )


def _lists_points(use: Use) -> bool:
    args = [
        arg
        for mod in use.mods
        if mod.role in ("through", "from", "on", "join", "made_by", "with")
        for arg in mod.args
    ]
    return (
        bool(args)
        and all(
            arg.noun in ("", "point", "midpoint", "centre", "intersection", "foot")
            and not any(m.role != "of" for m in arg.mods)
            for arg in args
        )
        and (sum(arg.size for arg in args) > 2 or any(arg.plural and arg.noun for arg in args))
    )


def _corner_count(use: Use) -> int | None:
    count: float | None = CORNERS.get(use.noun)
    if sided := next((word for word in use.adjectives if word.endswith(" sided")), None):
        use.has(sided)
        count = float(sided.split()[0])
    for mod in use.mods if count is None else ():
        for arg in mod.args:
            if arg.noun in ("side", "vertex") and arg.count and not arg.names:
                count = arg.count
                rest = arg._replace(count=0)
                use.attribute(arg.noun)
                use.mods += (
                    [mod._replace(args=(rest,))] if arg.mods or arg.values or arg.adjectives else []
                )
    if count is None and "regular" in use.adjectives and (angle := _exterior_angle(use)):
        count = 360 / angle
        if abs(count - round(count)) > 1e-9 or count < 3:
            raise Impossible(f"a regular polygon with such angles would have {count:.4g} sides")
    if count is not None and (count != round(count) or not 3 <= count <= MOST_CORNERS):
        raise Impossible(
            f"a polygon has a whole number of sides, and I draw from 3 to {MOST_CORNERS}"
        )
    return None if count is None else round(count)


def _exterior_angle(use: Use) -> float | None:
    """As `interior angles of 108°` or the like gives it. Words that give it outright are taken."""
    for index, mod in enumerate(use.mods):
        parts: list[Phrase | Clause] = [*mod.args, *mod.clauses]
        for said in parts:
            phrase = said if isinstance(said, Phrase) else said.objects[0].having(*said.mods)
            told = [arg for m in phrase.mods if m.role not in _INEXACT for arg in m.args]
            told += () if isinstance(said, Phrase) else said.complements
            values = [value for part in (phrase, *told) for value in part.values]
            if phrase.noun != "angle" or not values:
                continue
            size = use.constant(values[0].term)
            if "external" not in phrase.adjectives:
                return 180 - size or -1.0
            use.reader.read.add(said.span)
            args = tuple(arg for arg in mod.args if arg is not said)
            clauses = tuple(clause for clause in mod.clauses if clause is not said)
            rest = mod._replace(args=args, clauses=clauses)
            use.mods[index : index + 1] = [rest] if args or clauses else []
            return size or -1.0
    return None


def _implied_corners(use: Use, count: int | None) -> list[Thing]:
    """`the triangle`, where none has been named: that of the points or lines so far."""
    sketch = use.sketch
    points = [thing for thing in sketch.things if thing.kind == "point" and thing.shown]
    shapes = [thing.part("vertex") for thing in sketch.things if thing.kind == "polygon"]
    spent = shapes if CONTRASTS & {*use.adjectives} else []

    def is_open(corners: list[Thing]) -> bool:
        return not any(all(corner in shape for corner in corners) for shape in spent)

    unclear = Misread(f"I cannot tell which {use.noun} is meant")
    if count == 3 and (closed := [*filter(is_open, closed_triangles(sketch, []))]):
        if closed[1:] and closing_side(sketch, closed[-1]) == closing_side(sketch, closed[-2]):
            raise unclear
        return closed[-1]
    if len(points) == count and is_open(points) and (use.asked or not shapes):
        return points
    latest = salience.salient(use.reader, {"point"}, several=True)
    if len(latest) == (count or len(latest)) and len(latest) > 2 and is_open(latest):
        return latest
    if use.asked or use.phrase.det == "this" or shapes:
        raise unclear
    return []


def _prefer_outwards(sketch: Sketch, shape: Thing, known: int) -> None:
    """A polygon that is built on a side of another goes on the outside of it."""
    corners = shape.part("vertex")
    new = [corner for corner in corners if int(corner.id[1:]) >= known]
    old = [corner for corner in corners if corner not in new]
    for other in sketch.things if len(old) == 2 and new else ():
        rest = [corner for corner in other.part("vertex") if corner not in old]
        if (
            other != shape
            and other.kind == "polygon"
            and len(rest) == len(other.part("vertex")) - 2
        ):
            shape.parts["against"] = [*old, rest[0], new[0]]
            sketch.prefer("opposite_sides", new[0], rest[0], of("line", *old))
            return


@noun("medial_triangle orthic_triangle", "polygon", "of/in:polygon")
def inner_triangle(use: Use) -> list[Thing]:
    sketch, found = use.sketch, []
    for shape in triangles(use):
        corners = shape.part("vertex")
        bases = [opposite_side(sketch, corner, shape) for corner in corners]
        if use.noun == "medial_triangle":
            points = [figures.midpoint(sketch, *base.part("end")) for base in bases]
        else:
            points = [
                sketch.make("foot", corner, base)
                for corner, base in zip(corners, bases, strict=True)
            ]
        found.append(figures.polygon(sketch, points))
    return found
