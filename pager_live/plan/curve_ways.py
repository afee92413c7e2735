"""The ways to make an unknown line or circle from what it passes through and touches."""

from collections.abc import Callable

from pager_live.geometry.formula import Term, call
from pager_live.plan.builder import HANDLE
from pager_live.plan.knowledge import Knowledge, Way, other
from pager_live.plan.linear import isolate
from pager_live.plan.loci import centre_loci, circle_about, contacts, slanted, sloping
from pager_live.plan.point_ways import CLOSE, place

Through = Callable[[Term], Term]
"""A direction, as the line that has it through a given point."""


def line_ways(name: str, known: Knowledge) -> list[Way]:
    it = Term(name)
    points: list[Term] = []
    touched: list[Term] = []
    directions: list[Through] = []
    for fact in known.about(name):
        partner = other(fact.parts, it)
        if fact.head == "on" and partner:
            points.append(partner)
        elif fact.head in ("parallel", "perpendicular") and partner:
            directions.append(_like(fact.head, partner))
        elif fact.head == "tangent" and partner:
            touched.append(partner)
        elif fact.head == "bisects" and fact.parts[0] == it:
            return [Way(call("angle_bisector", *fact.parts[1:]))]
        elif fact.head == "same" and partner and partner.args:
            return [Way(partner)]
        elif fact.head == "equal" and (solved := isolate(fact, name)) and len(solved[0]) == 1:
            (measure,), value = solved
            partner = other(measure.parts, it)
            if measure.head == "spacing" and partner:
                return [Way(call("parallel_at", partner, value))]
            if measure.head == "height" and partner:
                touched.append(circle_about(partner, value))
            elif measure.head in ("inclination", "slope"):
                directions.append(_turned(partner, value))
    return _line_from(_apart(points, known), directions, touched)


def _like(op: str, reference: Term) -> Through:
    return lambda point: call(op, point, reference)


def _turned(reference: Term | None, value: Term) -> Through:
    return lambda point: slanted(point, reference, value) if reference else sloping(point, value)


def _apart(points: list[Term], known: Knowledge) -> list[Term]:
    kept: list[Term] = []
    for point in points:
        if all(abs(known.shapes(point)[0] - known.shapes(seen)[0]) > CLOSE for seen in kept):
            kept.append(point)
    return kept


def _line_from(points: list[Term], directions: list[Through], touched: list[Term]) -> list[Way]:
    if points and directions:
        return [Way(directions[0](points[0]))]
    if points and touched:
        return [Way(call("tangent", points[0], touched[0]))]
    if len(points) >= 2:
        return [Way(call("line", *points[:2]))]
    if len(touched) >= 2:
        return [Way(call("common_tangent", *touched[:2]))]
    if touched and directions:
        middle = call("centre", touched[0])
        across = call("perpendicular", middle, directions[0](middle))
        return [Way(call("tangent", call("intersect", across, touched[0]), touched[0]))]
    if touched:
        return [Way(call("tangent", call("point_on", touched[0]), touched[0]), 1)]
    if directions:
        return [Way(directions[0](HANDLE), 1)]
    return [Way(call("line", points[0], call("point")), 1) if points else Way(call("any_line"), 2)]


def circle_ways(name: str, known: Knowledge) -> list[Way]:
    it = Term(name)
    for fact in known.about(name):
        if fact.head == "same" and (twin := other(fact.parts, it)) and twin.args:
            return [Way(twin)]
    points, lines, circles, radius = contacts(name, known)
    points = _apart(points, known)
    centres = [f.parts[0] for f in known.facts if f.head == "centre" and f.parts[1] == it]
    built = [centre for centre in centres if known.knows(centre)]
    if not built and len(points) >= 3:
        return [Way(call("circumcircle", *points[:3]))]
    if centres and not built:
        return []  # its centre is an object of its own, and comes first

    def about(way: Way) -> Way:
        centre = HANDLE if way.term == call("point") else way.term
        if radius:
            return way._replace(term=circle_about(centre, radius))
        if points:
            return way._replace(term=call("circle", centre, points[0]))
        if lines:
            return way._replace(term=call("circle_touching", centre, lines[0]))
        if circles:
            axis = call("line", centre, call("centre", circles[0][1]))
            return way._replace(term=call("circle", centre, call("intersect", axis, circles[0][1])))
        return Way(call("circle", centre, call("point")), way.freedom + 1, way.partial)

    if built:
        return [about(Way(built[0]))]
    return [about(way) for way in place(list(centre_loci(name, known)), known)]
