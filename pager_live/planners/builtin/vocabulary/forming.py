"""Points and lines that form a polygon or an angle."""

from pager_live.planners.builtin import figures, naming
from pager_live.planners.builtin.clause_rules import is_compared
from pager_live.planners.builtin.frames import NOUNS, relation
from pager_live.planners.builtin.reader import Reader
from pager_live.planners.builtin.sketch import Thing
from pager_live.planners.builtin.syntax import Mod, Phrase
from pager_live.planners.builtin.vocabulary import triangles
from pager_live.planners.builtin.vocabulary.directions import slants
from pager_live.planners.builtin.vocabulary.relations import described
from pager_live.planners.builtin.vocabulary.special import SPECIAL


@relation("thing", "named/as:thing*")
def named(reader: Reader, things: list[Thing], mod: Mod) -> None:
    args = mod.args
    shape = NOUNS.get(args[0].noun)
    if shape and shape.kind == "polygon" and things[0].kind != "polygon":
        return forms(reader, things, mod)
    if (
        not any(arg.mods or arg.adjectives for arg in args)
        and all(arg.names for arg in args)
        and args[0].noun not in SPECIAL
    ):
        reader.history.append(
            naming.christen(reader, things, [name for arg in args for name in arg.names])
        )
        return None
    reader.identify([Phrase(mod.span, names=tuple(map(naming.name_of, things)))], args)
    return None


@relation("point straight", "enclose/form:polygon")
def forms(reader: Reader, things: list[Thing], mod: Mod) -> None:
    corners = things if things[0].kind == "point" else triangles.enclosed(reader, things)
    shape = figures.polygon(reader.sketch, corners)
    plain = [
        arg._replace(
            adjectives=tuple(w for w in arg.adjectives if w not in ("larger", "smaller", "new"))
        )
        for arg in mod.args
    ]
    reader.identify([Phrase(mod.span, names=(naming.name_of(shape),))], plain)
    reader.asked[-1].append(shape)


@relation("point straight", "make:polygon,angle,number", under="to/with/from:straight at:point")
def makes(reader: Reader, things: list[Thing], mod: Mod) -> None:
    if is_compared(mod.args[0]):  # ray OC makes ∠AOC = 50°
        return described(reader, things, mod)
    is_angle = mod.args[0].noun in ("angle", "number")
    return (slants if is_angle else forms)(reader, things, mod)
