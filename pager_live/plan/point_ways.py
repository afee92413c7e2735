"""The ways to make an unknown point: outright, at the crossing of two loci, on one, or free."""

from collections.abc import Iterator
from itertools import combinations, product

from pager_live.geometry.crossings import crossings, whole
from pager_live.geometry.formula import Term, as_term, call, constant
from pager_live.geometry.predicates import same
from pager_live.geometry.shapes import Circle, Conic, Graph, Straight, Undefined, gap
from pager_live.plan.knowledge import Knowledge, Way, other
from pager_live.plan.loci import centre_loci, locus, steered

Cases = list[Term]
"""A locus, as the curves that together make it up."""
CLOSE = 1e-7


def point_ways(name: str, known: Knowledge) -> list[Way]:
    x = Term(name)
    facts = known.about(name)
    if outright := [term for fact in facts for term in _outright(x, fact, known)]:
        return [Way(outright[0])]
    if corners := [way for fact in known.facts for way in _regular_corner(x, fact, known)]:
        return corners[:1]
    loci = [_cases(found, known) for fact in facts if (found := locus(x, fact, known))]
    for fact in known.facts:
        if fact.head == "centre" and fact.parts[0] == x and not known.knows(fact.parts[1]):
            loci += centre_loci(fact.parts[1].head, known)
    led = [] if loci else [Way(term, 1) for fact in facts if (term := steered(x, fact, known))]
    return led[:1] + place(loci, known)


def _outright(x: Term, fact: Term, known: Knowledge) -> Iterator[Term]:
    parts = fact.parts
    if fact.head == "same" and (twin := other(parts, x)) and twin.args and known.knows(twin):
        yield twin
    elif fact.head == "centre" and parts[0] == x and known.knows(parts[1]):
        yield call("centre", parts[1])
    elif fact.head == "midpoint" and parts[0] == x and x not in parts[1:]:
        yield call("midpoint", *parts[1:])
    elif fact.head == "midpoint" and parts[0] != x and (end := other(parts[1:], x)):
        yield call("reflect_in_point", end, parts[0])


def _regular_corner(x: Term, fact: Term, known: Knowledge) -> Iterator[Way]:
    if fact.head != "regular" or x not in fact.parts:
        return
    corners, n = fact.parts, len(fact.parts)
    own, built = corners.index(x), [k for k in range(n) if known.knows(corners[k])]
    for k in built:
        made = known.built.definition(corners[k])
        if made.head == "corner":  # the polygon exists already, and x is one more of its corners
            side = known.built.definition(made.parts[0]).parts
            if side[0] in corners and corners[(corners.index(side[0]) + 1) % n] == side[1]:
                yield Way(call("corner", made.parts[0], (own - corners.index(side[0])) % n + 1))
    for k in built:
        if (k + 1) % n in built:
            polygon = call("regular_polygon", corners[k], corners[(k + 1) % n], n)
            yield Way(call("corner", polygon, (own - k) % n + 1))
    if len(built) >= 2:
        first, second = built[:2]
        reach, far = (own - first) % n, (second - first) % n
        chords = (call("sin", call("/", call("*", k, "pi"), n)) for k in (reach, far))
        turn = call("/", 180 * abs(reach - far), n)
        turned = call("angle_of_size", corners[second], corners[first], turn)
        yield Way(call("dilate", turned, corners[first], call("/", *chords)))


def _cases(curve: Term, known: Knowledge) -> Cases:
    made = known.built.definition(curve)
    if made.head != "polygon":
        return [curve]
    return [
        call("segment", *ends)
        for ends in zip(made.parts, made.parts[1:] + made.parts[:1], strict=True)
    ]


def place(loci: list[Cases], known: Knowledge) -> list[Way]:
    """The ways to put a point on all of these loci, the plainest first."""
    distinct: list[Cases] = []
    for cases in sorted(loci, key=lambda cases: _awkwardness(cases[0], known)):
        if not any(_alike(cases[0], seen[0], known) for seen in distinct):
            distinct.append(cases)
    if not distinct:
        return [Way(call("point"), 2)]
    if len(distinct) == 1:
        return [Way(call("point_on", curve), 1, len(distinct[0]) > 1) for curve in distinct[0]]
    return [
        way._replace(partial=way.partial or len(first) * len(second) > 1)
        for first, second in list(combinations(distinct, 2))[:3]
        for pair in product(first, second)
        for way in crossing_ways(*pair, known)
    ]


def _awkwardness(curve: Term, known: Knowledge) -> tuple[int, bool]:
    """How many new objects it takes; a bounded locus goes before its whole line."""
    new = sum(part.args is not None and constant(part) is None for part in curve.walk())
    new += curve.head == "circle_on_diameter"  # its centre
    simple = known.built.kind(curve) in ("line", "ray", "segment")
    return (0 if curve.head == "segment" else 2 * new + (new and not simple)), curve.head == "line"


def _alike(first: Term, second: Term, known: Knowledge) -> bool:
    pairs = product(known.shapes(first), known.shapes(second))
    return any(same(whole(a), whole(b)) < CLOSE for a, b in pairs)


def crossing_ways(first: Term, second: Term, known: Knowledge) -> Iterator[Way]:
    """The ways to make a crossing of two curves, the steadiest first."""
    if not isinstance(next(iter(known.shapes(first)), None), Straight):
        first, second = second, first
    plain = call("intersect", first, second)
    firsts, seconds = known.shapes(first), known.shapes(second)
    if not firsts or not seconds:
        yield Way(plain)
        return
    a, b = firsts[0], seconds[0]
    if second.head == "apollonius_circle" and all(
        isinstance(a, Straight) and abs(a.level(*known.shapes(end))) < CLOSE
        for end in second.parts[:2]
    ):
        yield from (Way(call("divide", *second.parts, as_term(n)), partial=True) for n in (1, -1))
    elif all(_touch(*pair) for pair in product(firsts, seconds)):
        yield Way(_contact(first, second, known))
    elif isinstance(b, Circle) and isinstance(a, Straight | Circle):
        if any(_touch(*pair) for pair in product(firsts, seconds)):
            yield Way(_contact(first, second, known), partial=True)
        common = _common_point(firsts, seconds, known)
        if common and not (_defines(common, first, known) and _defines(common, second, known)):
            # GeoGebra lets a second crossing jump onto a first that it does not know to be one.
            middle = call("centre", second)
            axis = call("perpendicular", middle, first)
            if isinstance(a, Circle):
                axis = call("line", call("centre", first), middle)
            through = isinstance(a, Straight) and abs(a.level(b.centre)) < CLOSE
            twin = (
                call("reflect_in_point", common, middle)
                if through
                else call("reflect", common, axis)
            )
            yield Way(twin, partial=True)
        yield Way(plain)
    elif _is_foot(first, second, known) or _is_foot(second, first, known):
        # On the side's whole line, it stays when it is dragged past an end.
        wholes = (call("line", *c.parts) if c.head == "segment" else c for c in (first, second))
        yield Way(call("intersect", *wholes))
    else:
        yield Way(plain)


def _is_foot(side: Term, across: Term, known: Knowledge) -> bool:
    heads = side.head, across.head
    return heads == ("segment", "perpendicular") and _alike(across.parts[1], side, known)


def _touch(a: object, b: object) -> bool:
    if not (isinstance(a, Straight | Circle) and isinstance(b, Circle)):
        return False
    try:
        return len(crossings(whole(a), whole(b))) == 1
    except Undefined:
        return False


def _contact(first: Term, second: Term, known: Knowledge) -> Term:
    """Rounding loses a crossing of curves that only touch, so it is made as a steep one."""
    made = known.built.definition(first)
    if made.head == "tangent" and made.parts[1] == second:  # GeoGebra knows this point exactly
        return call("intersect", first, second)
    if known.built.kind(first) in ("circle", "arc", "sector"):
        centres = call("line", call("centre", first), call("centre", second))
        return call("intersect", centres, second)
    return call("intersect", call("perpendicular", call("centre", second), first), first)


def _common_point(
    firsts: list[Straight | Circle], seconds: list[Circle | Conic | Graph], known: Knowledge
) -> Term | None:
    for name, z in known.figure.items():
        if isinstance(z, complex) and all(gap(z, whole(s)) < CLOSE for s in firsts + seconds):
            return Term(name)
    return None


def _defines(point: Term, curve: Term, known: Knowledge) -> bool:
    """Whether GeoGebra knows that the point is on the curve."""
    curve = Term(known.built.made.get(curve, curve.head)) if curve in known.built.made else curve
    own, made = known.built.definition(point), known.built.definition(curve)
    if own.head in ("point_on", "intersect") and curve in own.parts:
        return True
    on_it = {"line": made.parts, "ray": made.parts, "segment": made.parts, "circle": made.parts[1:]}
    return point in (on_it | {"circumcircle": made.parts}).get(made.head, ())
