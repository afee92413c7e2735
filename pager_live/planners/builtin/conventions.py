"""What a textbook leaves to its picture, and means all the same."""

from itertools import combinations, pairwise, permutations, product

from pager_live.geometry.formula import Term, names_in
from pager_live.planners.builtin.figures import STRAIGHTS, curves_through, points_on
from pager_live.planners.builtin.sketch import Sketch, Thing, of, term


def apply(sketch: Sketch) -> None:
    _touch_within(sketch)
    _cross_between(sketch)
    _run_alike(sketch)
    _onto_circle(sketch)
    if sketch.is_posed:
        _prefer_crossing(sketch)
        _end_cevians(sketch)
        _end_tangents(sketch)


def naming(sketch: Sketch, point: Thing) -> list[Term]:
    """The conditions that speak of a point, or of a stroke that ends at it."""
    facts = tuple(s.fact for s in sketch.stated if s.role in ("condition", "goal"))
    return [f for f in sketch.spelled_out(Term("", facts)).parts if point.id in names_in(f)]


def _given(sketch: Sketch) -> list[Thing]:
    """Without what only a claim speaks of, since a claim may not shape the figure."""
    return [thing for thing in sketch.things if "claimed" not in thing.nouns]


def is_corner(sketch: Sketch, point: Thing) -> bool:
    return any(point in thing.part("vertex") for thing in _given(sketch))


def _touch_within(sketch: Sketch) -> None:
    """A circle that lies inside another and touches it is not strictly inside."""
    touching = [{*pair} for head in ("tangent", "touches_inside") for pair in sketch.facts(head)]
    for stated in [s for s in sketch.stated if s.fact.head == "within" and s.role == "condition"]:
        inner, outer = sketch.current(stated.fact).parts
        if {inner, outer} in touching:
            wishes = (of("touches_outside", inner, outer), of("touches_outside", outer, inner))
            sketch.stated = [
                s
                for s in sketch.stated
                if s.role != "preference" or sketch.current(s.fact) not in wishes
            ]
            for told in sketch.stated:
                if told.fact.head == "tangent" and {*sketch.current(told.fact).parts} == {
                    inner,
                    outer,
                }:
                    told.fact = of("touches_inside", inner, outer)
            stated.fact = of("less", of("radius", inner), of("radius", outer))


def _only_names(sketch: Sketch, end: Thing, stroke: Thing) -> bool:
    """Whether an end is there only to give its line a name, and angles their arms."""
    if end.op != "point" or is_corner(sketch, end):
        return False
    own = {term(point) for point in stroke.part("end")}
    for fact in naming(sketch, end):
        carriers = [p for p in fact.walk() if p.head in STRAIGHTS and term(end) in p.parts]
        if fact.head == "equal":
            if any(p.head != "angle" and term(end) in p.parts for p in fact.walk()):
                return False
        elif fact.head == "bisects":
            if any(term(end) in line.parts for line in carriers):
                return False
        elif fact.head != "distinct" and (
            term(end) in fact.parts or any({*p.parts} != own for p in carriers)
        ):
            return False
    return True


def _named_lines(sketch: Sketch) -> list[Thing]:
    found: dict[frozenset[str], Thing] = {}
    for stroke in (t for t in _given(sketch) if t.op in ("line", "segment") and t.shown):
        if stroke.part("end") and all(
            _only_names(sketch, end, stroke) for end in stroke.part("end")
        ):
            found.setdefault(frozenset(end.id for end in stroke.part("end")), stroke)
    return list(found.values())


def _cross_between(sketch: Sketch) -> None:
    """Where `lines AB and CD meet at O`, O is between A and B, and between C and D."""
    for line in _named_lines(sketch):
        start, stop, *inner = points_on(sketch, line)
        sketch.words = line.words
        for point in inner:
            sketch.expect("between", start, point, stop)
        crossings = [p for p in inner if len(curves_through(sketch, [p], {"straight"})) > 1]
        is_ordered = any(
            p.id in names_in(s.fact)
            for p in inner
            for s in sketch.stated
            if s.role == "condition" and s.fact.head == "between"
        )
        for first, second in pairwise(sorted(crossings, key=lambda p: int(p.id[1:]))):
            if not is_ordered:
                sketch.prefer("between", start, first, second)
        if inner and sketch.is_posed and line.op == "line":
            sketch.note(f"{', '.join(map(str, inner))} was taken to lie between {start} and {stop}")


def _prefer_crossing(sketch: Sketch) -> None:
    """A line that brings in both its letters has its crossings between them, if it can."""
    lines = (thing for thing in _given(sketch) if thing.op == "line" and thing.part("end"))
    for line in (line for line in lines if line not in _named_lines(sketch)):
        start, stop, *inner = points_on(sketch, line)
        ages = [int(line.id[1:]) - int(end.id[1:]) for end in (start, stop)]
        is_first = line.shown and max(ages) <= 5 and all(end.op == "point" for end in (start, stop))
        if is_first and not (is_corner(sketch, start) or is_corner(sketch, stop)):
            sketch.words = line.words
            for point in (point for point in inner if "intersection" in point.nouns):
                sketch.prefer("between", start, point, stop)
                sketch.note(f"{point} was taken to lie between {start} and {stop}, if it can")


def _run_alike(sketch: Sketch) -> None:
    """The parallels AB and CD run the same way, as they are written."""
    parallels = [
        [{*side.parts} for side in sketch.spelled_out(Term("", fact)).parts]
        for fact in sketch.facts("parallel")
    ]
    for first, second in combinations(_named_lines(sketch), 2):
        (a, b), (c, d) = (line.part("said") or line.part("end") for line in (first, second))
        ends = [{term(a), term(b)}, {term(c), term(d)}]
        if ends in parallels or ends[::-1] in parallels:
            sketch.words = f"{first.words}, {second.words}"
            sketch.prefer("convex", a, b, d, c)
            if sketch.is_posed:
                sketch.note(f"{a}{b} and {c}{d} were taken to run the same way, if they can")


def _end_cevians(sketch: Sketch) -> None:
    """In triangle ABC, `AD ⊥ BC` and `AD bisects ∠A` end on BC if nothing else places D."""
    triangles = [t.part("vertex") for t in _given(sketch) if len(t.part("vertex")) == 3]
    for stroke in (t for t in _given(sketch) if t.kind == "segment" and not t.part("foot")):
        halved = stroke.part("halves")
        bases = [halved[::2]] if halved else [base.part("end") for base in stroke.part("base")]
        for (start, end), base in product(permutations(stroke.part("end")), bases):
            in_triangle = any(all(p in t for p in (*base, *halved)) for t in triangles)
            is_loose = end.is_free and len(base) == 2 and start not in base and end not in base
            placing = [f for f in naming(sketch, end) if f.head not in ("equal", "convex")]
            is_later = int(end.id[1:]) > max(int(p.id[1:]) for p in (start, *base))
            if in_triangle and is_loose and is_later and len(placing) == 1:
                sketch.words = stroke.words
                sketch.expect("on", end, of("line", *base))
                sketch.note(f"{end} was taken to lie on {base[0]}{base[1]}")


def _end_tangents(sketch: Sketch) -> None:
    """`PT is tangent to the circle` touches it at T, if no point of contact is named."""
    for line, curve in (pair for pair in sketch.facts("tangent") if all(p.is_name for p in pair)):
        stroke, circle = sketch.by_id[line.head], sketch.by_id[curve.head]
        touching = [p for p in points_on(sketch, stroke) if p in points_on(sketch, circle)]
        if stroke.kind == "segment" and not touching and "side" not in stroke.nouns:
            ends = stroke.part("said") or stroke.part("end")
            loose = [end for end in ends if end.is_free and len(naming(sketch, end)) == 1]
            if len(loose) == 1:
                sketch.words = stroke.words
                sketch.expect("on", loose[0], circle)
                sketch.note(f"{loose[0]} was taken to be the point of contact")


def _onto_circle(sketch: Sketch) -> None:
    """`In circle O, ∠AOB = 40°` has A and B on the circle, if only angles speak of them."""
    circles = [thing for thing in _given(sketch) if thing.kind == "circle" and thing.shown]
    if len(circles) != 1:
        return
    own = {term(point) for point in circles[0].part("centre") + points_on(sketch, circles[0])}
    for point in (t for t in sketch.things if t.op == "point" and t.label and term(t) not in own):
        facts = naming(sketch, point)
        uses = [p for fact in facts for p in fact.walk() if term(point) in p.parts]
        is_tied = all(p.head == "angle" and ({*p.parts} & own or len(own) == 1) for p in uses)
        if uses and is_tied and not is_corner(sketch, point):
            sketch.words = point.words
            sketch.prefer("on", point, circles[0])
            sketch.note(f"{point} was taken to lie on the circle, if it can")
