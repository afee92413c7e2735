"""Turning nested terms and compounds into steps of one tool each, without making anything twice."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import count

from pager_live.geometry.formula import Term, call, constant
from pager_live.plan import terms
from pager_live.plan.dry_run import Node
from pager_live.plan.operation import OPERATIONS

THROUGH_TWO_POINTS = ("line", "segment", "ray")
ABOUT_CENTRE = ("circle", "arc", "sector", "arc_between", "sector_between")
"""The operations whose inputs begin with a centre and a point of the rim."""
HANDLE = call("handle", 1)
"""A new free point that is the same one wherever it stands in a term, as `point()` is not."""
MAPPED_WHOLE = ("point", "line", "circle", "conic")
MAPS = ("reflect", "reflect_in_point", "rotate", "translate", "dilate")


def canonical(term: Term) -> Term:
    operation = OPERATIONS.get(term.head)
    if operation and operation.symmetric and term.args:
        return Term(term.head, tuple(sorted(term.args, key=str)))
    return term


@dataclass
class Builder:
    taken: frozenset[str]
    """Names that scaffolding must not take."""
    nodes: dict[str, Node] = field(default_factory=dict)
    kinds: dict[str, str] = field(default_factory=lambda: dict.fromkeys(terms.AXES, "line"))
    made: dict[Term, str] = field(default_factory=dict)
    ensured: list[Term] = field(default_factory=list)
    """What the compounds ensure, and their branches must therefore meet."""

    def copy(self) -> Builder:
        return replace(
            self,
            nodes=dict(self.nodes),
            kinds=dict(self.kinds),
            made=dict(self.made),
            ensured=list(self.ensured),
        )

    def definition(self, term: Term) -> Term:
        """The call that made a name; any other term as it is."""
        return self.nodes[term.head].term if term.is_name and term.head in self.nodes else term

    def kind(self, term: Term) -> str:
        return terms.kind(term, self.kinds)

    def add(
        self, term: Term, name: str | None = None, once: dict[Term, Term] | None = None
    ) -> Term:
        """Makes `term`, and gives its name. Within one term, equal parts are one object."""
        once = {} if once is None else once
        if term.args is None:
            return term
        if term in once and name is None and term.args:
            return once[term]
        if term == HANDLE:
            once[term] = self.add(call("point"))
        elif term.head in ("whole", "anchor"):
            view = self._whole if term.head == "whole" else self._anchor
            once[term] = self.add(view(self.add(term.args[0], once=once)), name, once)
        elif term.head in OPERATIONS:
            once[term] = self._operation(term, name, once)
        else:
            return Term(term.head, tuple(self.add(part, once=once) for part in term.args))
        return once[term]

    def _operation(self, term: Term, name: str | None, once: dict[Term, Term]) -> Term:
        operation = OPERATIONS[term.head]
        if operation.body is not None:
            made = self.add(operation.body.substitute(operation.bind(term.parts)), name, once)
            if not any(
                part.head in _CHOSEN or part == HANDLE for arg in term.parts for part in arg.walk()
            ):
                self.ensured += operation.ensured(made.head, term.parts) if name else []
            return made
        args = term.parts
        if term.head not in terms.VERBATIM:
            wanted = map(operation.signature.wants, range(len(args)))
            args = tuple(
                self._carrier(arg, once) if "carrier" in wants else self.add(arg, once=once)
                for arg, wants in zip(args, wanted, strict=True)
            )
        if term.head in MAPS and (mapped := self._by_points(Term(term.head, args))):
            made = self.add(mapped, name, once)
            self.ensured.append(call("same", made, Term(term.head, args)))
            return made
        key = canonical(Term(term.head, args))
        if name is None and key in self.made:
            return Term(self.made[key])
        name = name or next(
            new
            for k in count(len(self.kinds))
            if (new := f"_{k}") not in self.taken | {*self.kinds}
        )
        self.nodes[name] = Node(name, term.head, args)
        self.kinds[name] = self.kind(key)
        if self._is_single(key):
            self.made.setdefault(key, name)
        if key.head in (*ABOUT_CENTRE, "compass", "circle_of_radius"):
            self.made.setdefault(call("centre", name), key.parts[0].head)
        return Term(name)

    def _by_points(self, mapping: Term) -> Term | None:
        """GeoGebra maps a polygon, segment or arc by mapping its points, and so do we."""
        source, *how = mapping.parts
        made = self.definition(source)
        if self.kind(source) in MAPPED_WHOLE:
            return None
        points, op = made.parts, made.head
        if op == "regular_polygon":
            corners = range(3, round(constant(points[2]) or 3) + 1)
            points, op = (*points[:2], *(call("corner", source, k) for k in corners)), "polygon"
        # A centre stays.
        images = [p if p == how[0] else call(mapping.head, p, *how) for p in points]
        if mapping.head == "reflect" and op in ("arc", "sector"):  # it runs the other way round
            centre, start, towards = images
            end = call("intersect", call("ray", centre, towards), call("circle", centre, start))
            images = [centre, end, start]
        return call(op, *images)

    def _is_single(self, term: Term) -> bool:
        operation = OPERATIONS[term.head]
        if term.head == "intersect":
            return all(self.kind(part) in THROUGH_TWO_POINTS for part in term.parts)
        return not (operation.placed or operation.branches)

    def _carrier(self, term: Term, once: dict[Term, Term]) -> Term:
        """A straight that exists already serves as well as its whole line."""
        if term.head == "whole" and term.args:
            return self._carrier(term.args[0], once)
        if term.head in THROUGH_TWO_POINTS and term.args:
            a, b = (self.add(end, once=once) for end in term.args)
            for op in ("line", "segment", "ray"):
                for ends in ((a, b), (b, a)):
                    if known := self.made.get(canonical(Term(op, ends))):
                        return Term(known)
        return self.add(term, once=once)

    def _whole(self, straight: Term) -> Term:
        if self.kind(straight) == "line":
            return straight
        made = self.definition(straight)
        if made.head in THROUGH_TWO_POINTS:
            return Term("line", made.args)
        return call("parallel", call("point_on", straight), straight)

    def _anchor(self, straight: Term) -> Term:
        made = self.definition(straight)
        if made.head in (*THROUGH_TWO_POINTS, "parallel", "perpendicular", "tangent"):
            return made.parts[0]
        return call("point_on", straight)


_CHOSEN = {name for name, op in OPERATIONS.items() if op.placed or op.branches}
"""Operations whose value depends on a choice, so that a fact cannot repeat them."""
