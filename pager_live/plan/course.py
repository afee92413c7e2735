"""The layout while it is being built: the rest of the figure, from where points really went."""

import random
from dataclasses import replace

from pager_live.geometry.formula import Term
from pager_live.geometry.shapes import Caption, Shape, Undefined, extent
from pager_live.plan import terms
from pager_live.plan.dry_run import LEAST_MARGIN, Choices, DryRun, Node
from pager_live.plan.finishing import extensions
from pager_live.plan.layout import Layout, hints_of, looks_of
from pager_live.plan.model import Plan, Step
from pager_live.plan.operation import OPERATIONS
from pager_live.plan.search import BROKEN, Search
from pager_live.plan.steady import nearby
from pager_live.screen.moves import PRECISION
from pager_live.screen.view import View

MOVABLE = ("point", "point_on", "segment_of_length")
"""The steps whose point may be dragged."""
AS_FOUND = ("segment_of_length", "corner", "given")
"""The steps whose value their inputs do not settle."""
EFFORT = 160
TEXT_REACH = 20
"""The app ties a text to a point that it is put this near to, in pixels."""


class Course:
    followed: tuple[str, ...] = MOVABLE
    """The operations after which it has to be resumed."""

    def __init__(self, layout: Layout, view: View, seed: int = 0) -> None:
        self.view, self._rng = view, random.Random(seed)
        self.start(layout)

    def start(self, layout: Layout) -> None:
        self.layout = layout
        self._facts = self._lasting()
        self._cost = self._search({}).attempt(hints_of(self.plan))[0]

    @property
    def plan(self) -> Plan:
        return self.layout.plan

    @property
    def figure(self) -> dict[str, Shape]:
        return self.layout.figure

    @property
    def nodes(self) -> list[Node]:
        return [Node(step.name, step.op, step.args) for step in self.plan.steps]

    def resume(self, built: terms.Figure, choosy: bool = False) -> bool:
        """Lays out the rest around what is built. False, and no change, if it has no figure.

        If `choosy`, a figure that is much harder to click than the present one counts as none.
        """
        search, start = self._search(built), hints_of(self.plan)
        cost, trial = best = search.attempt(start.copy())
        if cost > 1.2 * self._cost + 2:
            cost, trial = best = search.climb(best, EFFORT, self._cost + 1)
        if trial.snag and not choosy:
            cost, trial = search.attempt(search.feasible(start, 4 * EFFORT).choices)
            cost, trial = search.climb((cost, trial), EFFORT, self._cost + 1)
        if cost >= (2 * self._cost + 8 if choosy and self._cost < BROKEN else BROKEN):
            return False
        steps = [_placed(step, trial.choices) for step in self.plan.steps]
        plan = self.plan.model_copy(update={"steps": steps})
        self.layout, self._cost = replace(self.layout, plan=plan, figure=trial.figure), cost
        return True

    def follow(self, built: terms.Figure) -> None:
        """Updates the expected shapes that still exist, for what is built. It chooses nothing."""
        run = self._search(built).dry_run
        trial = DryRun(run.nodes, [], run.fixed).run(hints_of(self.plan), self._rng)
        self.layout = replace(self.layout, figure=self.figure | trial.figure)

    def extend_strokes(self) -> bool:
        """Adds the strokes that reach points which have come to lie beyond a segment's end."""
        strokes = list(extensions(self.plan, self.figure))
        drawn = {s.name: terms.value(Term(s.op, s.args), self.figure) for s in strokes}
        plan = self.plan.model_copy(update={"steps": self.plan.steps + strokes})
        self.layout = replace(self.layout, plan=plan, figure=self.figure | drawn)
        return bool(strokes)

    def _search(self, built: terms.Figure) -> Search:
        fixed = Choices()
        for step in self.plan.steps:
            operation, shape = OPERATIONS[step.op], built.get(step.name)
            if shape is None:
                if step.branch is not None and step.name not in self.layout.open_branches:
                    fixed.branch[step.name] = step.branch
            elif step.op in AS_FOUND:
                fixed.known[step.name] = shape
            elif operation.placed and isinstance(shape, complex):
                fixed.at[step.name] = shape
            elif operation.branches:
                fixed.near[step.name] = shape
            if step.op == "text" and step.at:
                fixed.at[step.name] = complex(*step.at)
        looks = looks_of(self.plan, self.nodes, may_turn=False)
        looks.view = self.view
        return Search(DryRun(self.nodes, self._facts, fixed), self._rng, looks)

    def _lasting(self) -> list[Term]:
        """The conditions that a position can keep. The others are left to the final check."""
        figures = self.figure, nearby(self.nodes, hints_of(self.plan), self._rng) or self.figure
        size = extent(self.figure.values())

        def lasts(fact: Term) -> bool:
            try:
                readings = [terms.read(fact, figure, size) for figure in figures]
            except Undefined:
                return False
            return all(r.amount >= LEAST_MARGIN if r.is_side else r.holds for r in readings)

        facts = (fact.term for fact in self.plan.conditions + self.plan.selectors)
        return list(filter(lasts, facts))


class Pinned(Course):
    """A course whose positions were given. Nothing is laid out again, and nothing is added."""

    followed = (*MOVABLE, "text")

    def resume(self, built: terms.Figure, choosy: bool = False) -> bool:
        for step in self.plan.steps:
            match built.get(step.name) if step.at else None:
                case complex() as z if self._off(z, step) > PRECISION:
                    return False
                case Caption(at=z):
                    if self._off(z, step) > (TEXT_REACH if z in built.values() else PRECISION):
                        return False
        self.follow(built)
        return True

    def extend_strokes(self) -> bool:
        return False

    def _off(self, z: complex, step: Step) -> float:
        return abs(z - complex(*step.at or ())) * self.view.x_scale


def _placed(step: Step, choices: Choices) -> Step:
    at = choices.at.get(step.name) if OPERATIONS[step.op].placed else None
    changes = {"at": step.at if at is None else (at.real, at.imag)}
    return step.model_copy(update=changes | {"branch": choices.branch.get(step.name)})
