"""Curves that touch or miss each other."""

from pager_live.planners.builtin.discourse import Mention
from pager_live.planners.builtin.figures import kind_class
from pager_live.planners.builtin.frames import relation
from pager_live.planners.builtin.reader import Reader
from pager_live.planners.builtin.sketch import Thing, term
from pager_live.planners.builtin.syntax import Misread, Mod
from pager_live.planners.builtin.vocabulary.meeting import count_of, name_points, touch
from pager_live.planners.builtin.vocabulary.relations import under


@relation("shape", "touch:shape*,nothing", under="at/in:point* externally internally")
def touches(reader: Reader, things: list[Thing], mod: Mod) -> None:
    if any(arg.det in ("it", "they") for arg in mod.args):
        reader.history = [group for group in reader.history if not any(t in things for t in group)]
    kinds = "round,conic" if kind_class(things[0]) == "straight" else "shape"
    objects, at = reader.every(mod.args, kinds), under(mod, "at", "in")
    if not objects and kinds != "shape":
        curves = [t for t in reader.sketch.things if kind_class(t) in ("circle", "arc", "conic")]
        touched = [*reader.sketch.facts("tangent")]
        objects = ([c for c in curves if (term(things[0]), term(c)) in touched] or curves)[-1:]
    how = (
        "touches_outside"
        if under(mod, "externally")
        else "touches_inside"
        if under(mod, "internally")
        else ""
    )
    points = touch(reader, things, objects, how, points=at is not None)
    if at:
        if count_of(at) not in (0, len(points)):
            raise Misread(f"there are {len(points)} points of contact, and {count_of(at)} names")
        name_points(reader, points, at)
        reader.history.append(Mention([point.root for point in points], at.span[0]))


@relation("straight circle", "miss/not_meet/not_touch:circle*,point*,straight*")
def misses(reader: Reader, things: list[Thing], mod: Mod) -> None:
    for thing, other in reader.pairs(
        things, reader.every(mod.args, "circle,point,straight"), False
    ):
        if kind_class(other) == "straight":
            _clear_of(reader, thing, other)
            continue
        if other.kind == "point":
            reader.sketch.say("off", other, thing)
            continue
        reader.sketch.say("separate" if thing.kind == "circle" else "misses", thing, other)


def _clear_of(reader: Reader, line: Thing, other: Thing) -> None:
    if line.kind == "circle":
        reader.sketch.say("misses", other, line)
    elif line.kind == other.kind == "line":
        reader.sketch.say("parallel", line, other)
    elif (line.kind, other.kind) == ("line", "segment"):
        reader.sketch.say("same_side", *other.part("end"), line)
    else:
        raise Misread(f"say on which side of {other} it stays")
