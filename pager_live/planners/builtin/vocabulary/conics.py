"""Nouns for conics and loci."""

from pager_live.planners.builtin import figures
from pager_live.planners.builtin.figures import kind_class
from pager_live.planners.builtin.frames import noun
from pager_live.planners.builtin.sketch import Thing, of
from pager_live.planners.builtin.syntax import Misread, Mod
from pager_live.planners.builtin.use import Use
from pager_live.planners.builtin.vocabulary import lines


@noun("ellipse hyperbola parabola", "conic")
def conic(use: Use) -> list[Thing]:
    sketch, found = use.sketch, []
    if (use.names and use.names[0].equation) or any(mod.role == "equation" for mod in use.mods):
        return lines.curve(use)
    for _ in range(use.count or 2):
        foci = [sketch.free("point", "FG") for _ in range(1 if use.noun == "parabola" else 2)]
        last = sketch.free("line" if use.noun == "parabola" else "point")
        found.append(made := sketch.make(use.noun, *foci, last))
        made.parts = {"focus": foci, "directrix" if use.noun == "parabola" else "spare": [last]}
    return found


@noun("conic", "conic")
def five_point_conic(use: Use) -> list[Thing]:
    if use.names and use.names[0].equation:
        return lines.curve(use)
    spare = [use.sketch.free("point") for _ in range(5)]
    made = use.sketch.make("conic", *spare)
    made.parts["spare"] = spare
    return [made]


@noun("locus", "curve", "of:point")
def locus(use: Use) -> list[Thing]:
    sketch = use.sketch
    of_mod = use.mod("of")
    mods = [mod for arg in (of_mod.args if of_mod else ()) for mod in arg.mods]
    if len(mods) != 1 or mods[0].role not in ("equidistant", "distant"):
        raise Misread(
            "I know the locus of points equidistant from two objects, or at a distance from one"
        )
    mod: Mod = mods[0]
    things = sorted(
        use.reader.every(mod.args, "point,straight"), key=lambda thing: thing.kind != "point"
    )
    kinds = [kind_class(thing) for thing in things]
    if mod.amount and len(things) == 1:
        gap = use.reader.number([mod.amount])
        if kinds == ["point"]:
            return [sketch.make("circle_of_radius", things[0], gap)]
        if things[0].kind != "line":
            raise Misread("I know the locus at a distance from a point or from a whole line")
        found = [sketch.free("line") for _ in range(2)]
        for made in found:
            sketch.say("parallel", made, things[0])
            sketch.say("equal", of("spacing", made, things[0]), gap)
        figures.distinct(sketch, found)
        return found
    if len(things) != 2:
        raise Misread("a locus of equidistant points needs two objects")
    if kinds[0] == "point":
        return [
            sketch.make("perpendicular_bisector" if kinds[1] == "point" else "parabola", *things)
        ]
    return [sketch.make("lines_bisector", *things) for _ in range(2)]
