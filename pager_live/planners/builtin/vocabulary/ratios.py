"""Points that divide a segment."""

from pager_live.geometry.formula import Term, as_term, call, constant
from pager_live.plan.linear import combine
from pager_live.planners.builtin import figures
from pager_live.planners.builtin.frames import relation
from pager_live.planners.builtin.reader import Reader
from pager_live.planners.builtin.sketch import Sketch, Thing, of
from pager_live.planners.builtin.syntax import Misread, Mod
from pager_live.planners.builtin.vocabulary.placing import lies_on
from pager_live.planners.builtin.vocabulary.relations import others, under


@relation("point", "halfway:point2,straight")
def halfway(reader: Reader, things: list[Thing], mod: Mod) -> None:
    ends = [
        end
        for thing in others(reader, things, mod, "point,straight")
        for end in thing.part("end") or [thing]
    ]
    if len(ends) != 2:
        raise Misread("halfway is between two points")
    for point in things:
        reader.sketch.merge(figures.midpoint(reader.sketch, *ends), point)


@relation("point", "way:point,straight", under="to:point")
def part_way(reader: Reader, things: list[Thing], mod: Mod) -> None:
    """`a third of the way from A to B`"""
    assert mod.amount is not None
    sketch = reader.sketch
    ends = [
        end
        for t in others(reader, things, mod, "point,straight")
        for end in t.part("said") or t.part("end") or [t]
    ]
    if to := under(mod, "to"):
        ends.append(reader.one(to.args, "point"))
    if len(ends) == 1:
        carriers = figures.curves_through(sketch, [things[0], ends[0]], {"straight"})
        ends += [end for carrier in carriers[:1] for end in carrier.part("end") if end != ends[0]]
    if len(ends) != 2:
        raise Misread("it does not say the way from where to where")
    share = reader.number(mod.amount.parts[:1])
    for point in things:
        divide(sketch, point, ends, share, combine("-", as_term(1), share))


def divide(
    sketch: Sketch, point: Thing, ends: list[Thing], m: Term, n: Term, externally: bool = False
) -> None:
    a, b = ends
    sketch.say("on", point, of("line" if externally else "segment", a, b))
    sketch.say("equal", call("/", of("dist", a, point), of("dist", point, b)), call("/", m, n))
    if externally:
        sketch.say(
            "between",
            *((a, b, point) if (constant(m) or 0) > (constant(n) or 0) else (point, a, b)),
        )


@relation(
    "point",
    "divide/trisect/bisect:straight",
    under="ratio:number from:point internally externally into:number halves",
)
def divides(reader: Reader, things: list[Thing], mod: Mod) -> None:
    (straight,) = others(reader, things, mod, "straight")
    if mod.role == "divide" and all(
        sub.role == "internally" for sub in mod.mods
    ):  # its ratio follows
        return lies_on(reader, things, mod._replace(mods=()))
    shares = [as_term(1)] * (3 if mod.role == "trisect" else 2)
    if mod.role == "divide" and not under(mod, "halves"):
        shares = shares_of(reader, mod.mods)
    return cut(reader, straight, things, shares, mod.mods)


def shares_of(reader: Reader, mods: tuple[Mod, ...]) -> list[Term]:
    for mod in mods:
        if mod.role == "ratio" and mod.args[0].noun == ":":
            said = mod.args[0]
            if said.mods:  # in the ratio AP : PB = 1 : 2
                reader.numbers([said])
                said = said.mods[0].args[0]
            return [reader.number([part]) for part in said.parts]
        parts = mod.args[0] if mod.role in ("into", "in") else None
        count = parts and (parts.count or 2 * (parts.noun == "half"))
        if (
            parts
            and count
            and not parts.mods
            and parts.noun in ("part", "half", "segment", "length")
        ):
            return [as_term(1)] * count
    raise Misread("it does not say in what ratio, or into how many parts")


def cut(
    reader: Reader, straight: Thing, points: list[Thing], shares: list[Term], mods: tuple[Mod, ...]
) -> None:
    ends = straight.part("said") or straight.part("end")
    if len(ends) != 2 or len(points) != len(shares) - 1 or len(shares) > 50:
        raise Misread(f"{len(points)} points cannot cut {straight} into {len(shares)} parts")
    if (start := next((mod for mod in mods if mod.role == "from"), None)) and reader.one(
        start.args, "point"
    ) == ends[1]:
        ends = ends[::-1]
    externally = any(mod.role == "externally" for mod in mods)
    for index, point in enumerate(points):
        before, after = (_total(part) for part in (shares[: index + 1], shares[index + 1 :]))
        if before == after and not externally:
            reader.sketch.merge(figures.midpoint(reader.sketch, *ends), point)
        else:
            divide(reader.sketch, point, ends, before, after, externally)


def _total(shares: list[Term]) -> Term:
    return shares[0] if len(shares) == 1 else combine("+", _total(shares[:-1]), shares[-1])
