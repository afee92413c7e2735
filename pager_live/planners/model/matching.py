"""Finding a reading's objects in a model's figure, so that its facts can be checked there.

The two were written apart, and share only the request's names. The rest is found by search.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field

from pager_live.errors import Refusal
from pager_live.geometry.formula import Term, call
from pager_live.geometry.kinds import STRAIGHT, kind_of
from pager_live.geometry.predicates import same
from pager_live.geometry.shapes import Caption, Polygon, Shape, Straight, Undefined, extent, gap
from pager_live.plan import dag, terms
from pager_live.plan.dry_run import Node
from pager_live.plan.explain import described, in_words
from pager_live.plan.layout import Layout, hints_of
from pager_live.plan.model import Fact, Plan, Step
from pager_live.plan.operation import OPERATIONS
from pager_live.plan.steady import nearby
from pager_live.planners.model.reading import Reading

CLOSE = 1e-6
EFFORT = 50_000
"""Candidates tried."""
FREE = ("point", "any_line", "any_circle")
Names = dict[str, Term]


@dataclass
class Match:
    names: Names = field(default_factory=dict)
    """What each object of the reading is in the plan."""
    undrawn: list[Step] = field(default_factory=list)
    """Strokes and marks that only serve a problem, and that the plan lacks."""

    def fact(self, fact: Fact) -> Fact:
        return Fact.of(fact.term.substitute(self.names), fact.words)


def match(reading: Reading, plan: Plan, layout: Layout) -> Match:
    """Raises a Refusal that says what the figure lacks."""
    search = _Search(reading, plan, layout)
    if found := search.extend(Match()):
        return found
    raise search.fault


class _Search:
    def __init__(self, reading: Reading, plan: Plan, layout: Layout) -> None:
        self.reading, self.kinds = reading, reading.kinds
        self.figure, self.size = layout.figure, extent(layout.figure.values())
        nodes = [Node(step.name, step.op, step.args) for step in layout.plan.steps]
        self.nudged = nearby(nodes, hints_of(layout.plan), random.Random(0)) or self.figure
        self.own = {step.name: step for step in plan.steps if step.name in self.figure}
        self.drawn = [step for step in layout.plan.steps if not step.style.hidden]
        self.steps = _ordered(reading)
        self.depth, self.spent = -1.0, 0
        self.fault = Refusal("goal_not_met", "The figure is not the one that is asked for.")

    def extend(self, state: Match) -> Match | None:
        if len(state.names) == len(self.steps):
            return state
        step = self.steps[len(state.names)]
        for term, undrawn in self._options(step, state.names):
            self.spent += 1
            longer = Match(state.names | {step.name: term}, state.undrawn + undrawn)
            if self.spent < EFFORT and self._meets(step, longer) and (found := self.extend(longer)):
                return found
        what = described(Term(step.op, step.args), self.reading.plan)
        if step.op in FREE:
            what = f"a {self.kinds[step.name]} of its own"
        what += f", named {step.name}" * self.reading.fixes(step.name)
        style = self._style(step)
        what += "".join(f", {word}" for word in style) + ", hidden" * step.style.hidden
        self._blame(len(state.names), f"The figure does not have {what}", step.words)
        return None

    def _blame(self, depth: float, message: str, words: str) -> None:
        """The fault to report is the one that came latest in the search."""
        if depth > self.depth:
            source = f" (from “{words}”)" if words else ""
            self.depth, self.fault = depth, Refusal("goal_not_met", f"{message}{source}.", words)

    def _meets(self, step: Step, state: Match) -> bool:
        for rank, fact in enumerate(self.reading.facts):
            names = terms.parents(fact.term) - terms.AXES.keys()
            if step.name not in names or not names <= state.names.keys():
                continue
            term = fact.term.substitute(state.names)
            figures: dict[str, terms.Figure] = {"in the figure": self.figure}
            figures |= {} if terms.is_side(term) else {"once points are dragged": self.nudged}
            for when, figure in figures.items():
                if not terms.holds(term, figure, self.size):
                    says = f"“{in_words(fact.term, self.reading.plan)}” does not hold {when}"
                    self._blame(len(state.names) - 1 / (2 + rank), says, fact.words)
                    return False
        return True

    def _options(self, step: Step, names: Names) -> Iterator[tuple[Term, list[Step]]]:
        made = Term(step.op, step.args)
        made = made if step.op in terms.VERBATIM else made.substitute(names)
        if step.name in self.reading.plan.existing:
            yield from [(Term(step.name), [])] * (step.name in self.figure)
            return
        found = [c for c in self._candidates(step) if self._is(c, step, made, names)]
        if step.style.hidden and self.kinds[step.name] == "circle":  # only a request hides one
            shown = [c for c in found if not self.own[c.head].style.hidden]
            if shown and step.op not in FREE:
                return
            found = [candidate for candidate in found if candidate not in shown]
        yield from ((candidate, []) for candidate in found)
        operation = OPERATIONS[step.op]
        if found or self.reading.fixes(step.name) or step.op in FREE or operation.placed:
            return
        values = list(terms.values(made, self.figure))
        if len(values) != 1 or operation.branches:
            return
        if step.style.hidden or self._is_drawn(values[0], step):
            yield made, []
        elif self.reading.is_incidental(step) and not isinstance(values[0], complex):
            yield made, [step.model_copy(update={"inputs": [*map(str, made.parts)]})]

    def _candidates(self, step: Step) -> Iterator[Term]:
        kind, fixed = self.kinds[step.name], self.reading.fixes(step.name)
        for own in sorted(self.own.values(), key=lambda own: own.name != step.name):
            if fixed and (own.name, own.style.hidden) != (step.name, step.style.hidden):
                continue
            if not (step.style.hidden or self._shows(own, step)):
                continue
            found, loose = kind_of(self.figure[own.name]), step.style.hidden and not fixed
            if found == kind:
                yield Term(own.name)
            elif kind == "point" and found in ("circle", "arc", "sector") and loose:
                yield call("centre", own.name)
            elif step.op == "any_line" and found in STRAIGHT and (loose or self.reading.is_posed):
                yield call("whole", own.name)

    def _is(self, candidate: Term, step: Step, made: Term, names: Names) -> bool:
        shape = terms.value(candidate, self.figure)
        operation = OPERATIONS[step.op]
        if step.op in FREE or operation.branches or operation.placed:  # two alike are two objects
            alike = (s for s in self.steps if (s.op, s.inputs) == (step.op, step.inputs))
            others = (s.name for s in alike if s.name in names and not s.style.hidden)
            taken = (terms.value(names[name], self.figure) for name in others)
            exempt = step.style.hidden or step.op == "text" or self.reading.fixes(step.name)
            if not exempt and any(self._same(shape, other) for other in taken):
                return False
        if step.op in FREE:
            return True
        if step.op == "text":
            return isinstance(shape, Caption) and shape.text == step.inputs[0]
        return all(
            terms.holds(call("on", candidate, *made.parts), figure, self.size)
            if step.op == "point_on"
            else any(
                self._same(terms.value(candidate, figure), v) for v in terms.values(made, figure)
            )
            for figure in (self.figure, self.nudged)
        )

    def _same(self, first: Shape, second: Shape) -> bool:
        try:
            return same(first, second) < CLOSE * self.size
        except Undefined:
            return False

    def _style(self, step: Step) -> list[str]:
        """Shading and hidden labels are not looked for: they are given to whatever is found."""
        asked = self.reading.style(step)
        return [
            *filter(None, [asked.colour]),
            *["dashed"] * asked.dashed,
            *["dotted"] * asked.dotted,
        ]

    def _shows(self, own: Step, step: Step) -> bool:
        style = own.style
        has = {style.colour or "black", "dashed" * style.dashed, "dotted" * style.dotted}
        return not own.style.hidden and has >= {*self._style(step)}

    def _is_drawn(self, shape: Shape, step: Step) -> bool:
        """Whether a segment or a polygon lies along strokes of the figure."""
        if kind_of(shape) not in ("segment", "polygon"):
            return False
        shown = (self.figure[own.name] for own in self.drawn if self._shows(own, step))
        strokes = [stroke for stroke in shown if isinstance(stroke, Straight | Polygon)]
        if not (self.reading.is_posed or self.reading.has_lines or self.reading.by == "tracer"):
            strokes = [stroke for stroke in strokes if kind_of(stroke) not in ("line", "ray")]
        sides = shape.sides if isinstance(shape, Polygon) else [shape]
        return all(
            any(gap(side.a + (side.b - side.a) * k / 40, s) < CLOSE * self.size for s in strokes)
            for side in sides
            if isinstance(side, Straight)
            for k in range(41)
        )


def _ordered(reading: Reading) -> list[Step]:
    """What needs no search comes as early as it can, and so rules out wrong choices soon."""
    steps = {step.name: step for step in reading.plan.steps}
    graph, order = dag.dag(reading.plan), dag.order(reading.plan)
    done: dict[str, Step] = {}
    while len(done) < len(steps):
        ready = [
            n for n in order if n not in done and all(p in done for p in graph.predecessors(n))
        ]
        name = min(ready, key=lambda n: (not reading.fixes(n), steps[n].op in FREE))
        done[name] = steps[name]
    return [*done.values()]
