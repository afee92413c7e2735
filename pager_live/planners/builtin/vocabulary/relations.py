"""Modifiers that anything takes: `with`, `such that`, `called`."""

import re
from functools import partial

from pager_live.geometry.formula import Term
from pager_live.planners.builtin import naming
from pager_live.planners.builtin.clause_rules import is_compared
from pager_live.planners.builtin.definite import check_host
from pager_live.planners.builtin.figures import curves_through, kind_class, points_on, put_on
from pager_live.planners.builtin.frames import CURVES, relation
from pager_live.planners.builtin.lists import check_apart, inheriting
from pager_live.planners.builtin.reader import Reader
from pager_live.planners.builtin.sketch import Sketch, Thing, of, term
from pager_live.planners.builtin.syntax import Misread, Mod, Phrase

_PLACED = re.compile(r" (?:on|in|inside|outside) ")
"""What follows a point and would have told where it is, were it read as a part of it."""


def under(mod: Mod, *roles: str) -> Mod | None:
    return next((sub for sub in mod.mods if sub.role in roles), None)


def others(reader: Reader, things: list[Thing], mod: Mod, kinds: str) -> list[Thing]:
    """A modifier's arguments. `it` there is never the thing that is being described."""
    history = reader.history
    if any(arg.det in ("it", "they") or arg.noun == "one" for arg in mod.args):
        reader.history = [group for group in history if not any(thing in things for thing in group)]
        for thing in things:
            thing.nouns.add("described")
    kept = len(reader.history)
    with reader.describing([]):
        found = reader.every(mod.args, kinds)
    reader.history = history + reader.history[kept:] if reader.history is not history else history
    for thing in things:
        thing.nouns.discard("described")
    return found


@relation("thing text", "with:thing* such whose")
def described(reader: Reader, things: list[Thing], mod: Mod) -> None:
    sketch = reader.sketch
    check_host(reader, things, mod)
    reader.history += [things] * bool(things)
    check_apart(sketch, mod.args)
    if mod.role == "of" and any(arg.det in ("it", "they") for arg in mod.args):
        raise Misread("I cannot tell what this belongs to", mod.span)
    known = len(sketch.by_id)
    with reader.describing(things):
        for clause in mod.clauses:
            reader.clause(clause)
        for arg in sorted(inheriting(mod.args), key=lambda arg: arg.noun != "centre"):
            if (
                arg.names
                and arg.names[0].equation
                and not arg.noun
                and things
                and things[0].kind == "point"
            ):
                satisfies(reader, things, mod._replace(args=(arg,)))
                for inner in arg.mods:
                    reader.relate(things, inner)
            elif things and _is_equation(reader, arg):
                reader.relate(things, Mod(arg.span, "equation", (arg,)))
                for inner in arg.mods:
                    reader.relate(things, inner)
            elif arg.noun in ("", "point") and not arg.mods and not arg.adjectives and things:
                loose = reader.things(arg, "point,straight")
                for thing, point in reader.pairs(things, loose, False):
                    if point.kind != "point" or thing.kind == "point":
                        raise Misread(f"I cannot tell how {point} belongs to {thing}")
                    if point not in thing.part("vertex"):
                        if thing.kind == "polygon" and _PLACED.match(reader.text, arg.span[1]):
                            raise Misread(f"I cannot tell where {point} is on {thing}")
                        put_on(sketch, point, thing)
            else:
                reader.mention(arg)
    if things and things[0].kind != "point":
        new = [t for t in [*sketch.by_id.values()][known:] if t.kind == "point" and t.label]
        words = sketch.words
        reader.postponed.append(lambda: _place_strays(reader, things, new, words))


def _place_strays(reader: Reader, things: list[Thing], points: list[Thing], words: str) -> None:
    """In `a ray from A with AB = 4`, B is on the ray. A point of which no more is ever said than
    such a length would else float beside what it was meant to describe.
    """
    sketch = reader.sketch
    sketch.words = words
    for point in points:
        facts = [sketch.current(stated.fact) for stated in sketch.stated]
        facts = [fact for fact in facts if term(point) in fact.walk()]
        users = [t for t in sketch.things if term(point) in sketch.current(Term("", t.args)).parts]
        is_stray = point.is_free and [fact.head for fact in facts] == ["equal"]
        is_stray = is_stray and all(user.kind == "segment" for user in users)
        if not (is_stray and users) or any(point in group for group in reader.history):
            continue
        line, ends = things[0].root, users[0].part("end")
        is_open = not things[1:] and (line.op == "any_line" or line.kind == "ray")
        if not (is_open and any(end in points_on(sketch, line) for end in ends)):
            if users[1:]:
                continue
            raise Misread(f"I cannot tell where {point} is in “{words}”; name it with its shape")
        put_on(sketch, point, line)
        sketch.note(f"{point} was taken to lie on {line.label or f'the {line.kind}'}")


def _is_equation(reader: Reader, phrase: Phrase) -> bool:
    """`has equation y = 2x` speaks of no second curve."""
    is_given = phrase.noun == "curve" and any(name.equation for name in phrase.names)
    return is_given and "equation" in reader.text[slice(*phrase.span)].lower()


@relation("curve", "equation:curve")
def has_equation(reader: Reader, things: list[Thing], mod: Mod) -> None:
    naming.christen(reader, things, [name for arg in mod.args for name in arg.names])


@relation("thing", "near:thing")
def near(reader: Reader, things: list[Thing], mod: Mod) -> None:
    """All that is drawn is in view together, so `next to` asks for no more of a shape."""
    found = others(reader, things, mod, "thing")
    is_curve = all(kind_class(thing) in CURVES for thing in things)
    if is_curve and reader.text.startswith("by", mod.span[0]) and found[0].kind == "point":
        reader.relate(things, mod._replace(role="through"))  # the line by A and B
    for point in (thing for thing in things if thing.kind == "point"):
        words = reader.sketch.words
        reader.postponed.append(partial(_keep_near, reader.sketch, point, found, words))


def _keep_near(sketch: Sketch, point: Thing, targets: list[Thing], words: str) -> None:
    """`near B` is nearer to B than to the other end, or to the other corners. Else it is said."""
    sketch.words, point, target = words, point.root, targets[0].root
    carriers = [t for t in curves_through(sketch, [point], {"straight"}) if t.part("end")]
    wholes = [t.part("end") for t in carriers] or [t.part("vertex") for t in sketch.things]
    rivals = next((own for own in wholes if target in own and point not in own), [])
    if targets[1:] or not rivals:
        return sketch.note(f"no distance was set for “{words}”")
    for rival in (rival for rival in rivals if rival != target):
        sketch.say("less", of("dist", point, target), of("dist", point, rival))
    return None


@relation("shape", "share:thing*")
def shares(reader: Reader, things: list[Thing], mod: Mod) -> None:
    """Read as `with`, which must then have given them all the same part."""
    sketch = reader.sketch

    def has(shape: Thing, part: Thing) -> bool:
        own = points_on(sketch, shape) + [p for name in shape.parts for p in shape.part(name)]
        return all(point in own for point in part.part("end") or [part] * (part.kind == "point"))

    for arg in inheriting(mod.args):
        described(reader, things, mod._replace(args=(arg,)))
        parts = reader.meant.get(arg, [])
        shapes = [t for t in sketch.things if t not in parts and all(has(t, p) for p in parts)]
        is_one_each = 0 < arg.size < len({part.root.id for part in parts})
        is_alone = len(shapes) < 2 and not arg.names
        if is_one_each or is_alone or any(thing not in shapes for thing in things):
            raise Misread("name what is shared, as in “triangles ABC and ABD”", arg.span)


@relation("point polygon straight angle", "equation:curve,number,angle")
def satisfies(reader: Reader, things: list[Thing], mod: Mod) -> None:
    """`with x = 1`, `satisfies PA = PB`"""
    if all(map(is_compared, mod.args)):
        described(reader, things, mod)
        return
    if things[0].kind != "point":
        has_equation(reader, things, mod)
        return
    for point, name in reader.pairs(things, [name for arg in mod.args for name in arg.names]):
        if name.equation is None:
            raise Misread("an equation is needed here")
        reader.sketch.say("on", point, reader.sketch.make("equation", name.equation))
