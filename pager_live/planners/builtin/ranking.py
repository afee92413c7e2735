"""Which of several things is `the smaller`, `the longest` or `the 50° angle`."""

from __future__ import annotations

from itertools import product
from math import isclose
from typing import TYPE_CHECKING

from pager_live.errors import Refusal
from pager_live.geometry.formula import Term, constant
from pager_live.plan import terms
from pager_live.plan.layout import lay_out
from pager_live.plan.linear import tidy
from pager_live.planners.builtin import figures
from pager_live.planners.builtin.drafting import plan_of
from pager_live.planners.builtin.sketch import Sketch, Thing, of
from pager_live.planners.builtin.syntax import Misread

if TYPE_CHECKING:
    from pager_live.planners.builtin.use import Use


def by_size(use: Use, pool: list[Thing], smaller: bool) -> list[Thing] | None:
    """A rank that no number gives is taken from a figure, and becomes a fact."""
    sketch, kinds = use.sketch, {thing.kind for thing in pool}
    count = (use.phrase.count or 2) if use.phrase.plural else 1
    if len(pool) <= count:
        return None
    sizes = [_known_size(sketch, thing) for thing in pool]
    if None not in sizes and len({bool(thing.stands_for) for thing in pool}) == 1:
        return _extreme(pool, [size or 0 for size in sizes], smaller, count)
    if kinds not in ({"circle"}, {"polygon"}) and (kinds != {"segment"} or pool[2:]):
        return None
    if not pool[2:] and any(thing.nouns & {"smaller", "larger"} for thing in pool):
        is_rising = "smaller" in pool[0].nouns or "larger" in pool[1].nouns
        chosen = [pool[is_rising != smaller]]
    else:
        chosen = _extreme(pool, _drawn_sizes(sketch, pool), smaller, count)
    rest = [thing for thing in pool if thing not in chosen]
    for small, large in product(*((chosen, rest) if smaller else (rest, chosen))):
        sketch.say("less", _measure(sketch, small), _measure(sketch, large))
        if not pool[2:]:
            small.nouns.add("smaller")
            large.nouns.add("larger")
    return chosen


def of_size(use: Use, pool: list[Thing]) -> list[Thing]:
    """A size that tells which thing is meant must have been given to it."""
    if len(use.values) != 1 or not pool or {thing.kind for thing in pool} - {"angle", "segment"}:
        return pool
    given = {tidy(left) for left, right in use.sketch.facts("equal") if right == use.values[0]}
    found = [thing for thing in pool if tidy(figures.size(use.sketch, thing)) in given]
    if not found and not use.asked:
        raise Misread(f"no {use.noun} has been given this size; name the one")
    return found or pool


def _extreme(pool: list[Thing], sizes: list[float], smaller: bool, count: int) -> list[Thing]:
    order = sorted(range(len(pool)), key=sizes.__getitem__, reverse=not smaller)
    if isclose(sizes[order[count - 1]], sizes[order[count]]):
        raise Misread("they are of one size; name the one")
    return [pool[index] for index in sorted(order[:count])]


def _measure(sketch: Sketch, thing: Thing) -> Term:
    if thing.kind == "segment":
        return figures.size(sketch, thing)
    return of("radius" if thing.kind == "circle" else "area", thing)


def _drawn_sizes(sketch: Sketch, pool: list[Thing]) -> list[float]:
    """In a figure of what has been said so far."""
    nameless = [thing for thing in sketch.things if not thing.label]
    try:
        figure = lay_out(plan_of(sketch, "")).figure
        return [terms.value(sketch.final(_measure(sketch, thing)), figure) for thing in pool]
    except Refusal as refusal:
        raise Misread("I found no figure in which to compare their sizes") from refusal
    finally:
        for thing in nameless:  # a plan letters its points, which later words may yet name
            thing.label = ""


def _known_size(sketch: Sketch, thing: Thing) -> float | None:
    if thing.stands_for:
        return sketch.sizes.get(thing.id)
    if thing.part("source") and (
        factor := next((n for n in thing.nouns if n.startswith("×")), None)
    ):
        return (_known_size(sketch, thing.part("source")[0]) or 1) * float(factor[1:])
    for left, right in sketch.facts("equal"):
        if left == of("radius", thing):
            return constant(right)
    return 1.0 if any(thing in other.part("source") for other in sketch.things) else None
