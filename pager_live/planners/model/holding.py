"""A model's steps as a Plan whose goals are all from readings that did not see those steps."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from pager_live.errors import Refusal
from pager_live.geometry.formula import Term, call
from pager_live.geometry.shapes import extent
from pager_live.plan import dag, terms
from pager_live.plan.builder import canonical
from pager_live.plan.explain import in_words
from pager_live.plan.layout import Layout, lay_out
from pager_live.plan.model import Fact, Plan, is_anonymous
from pager_live.plan.operation import OPERATIONS
from pager_live.planners.model.generality import check_general
from pager_live.planners.model.matching import Match, match
from pager_live.planners.model.reading import Reading, essence
from pager_live.planners.model.styles import carry_styles, without_unasked

Figures = list[terms.Figure]


@dataclass(frozen=True)
class Held:
    plan: Plan
    posed: tuple[Reading, Match] | None
    """The reading that its claims and questions are from."""

    def solutions(self, drawn: terms.Figure, seed: int) -> tuple[Figures, Figures]:
        """The near and far solutions of that reading, in the plan's names. What the steps assume
        on top of it cannot then make a claim true, or an answer fixed.
        """
        from pager_live.plan.solving.others import others

        assert self.posed is not None
        reading, found = self.posed
        own = {name: terms.value(term, drawn) for name, term in found.names.items()}
        bare = {n: t.parts[0] if t.head == "whole" else t for n, t in found.names.items()}
        names = {term.head: name for name, term in reversed(bare.items()) if term.is_name}

        def renamed(figures: Figures) -> Figures:
            return [{**drawn, **{new: f[old] for new, old in names.items()}} for f in figures]

        near, far = others(reading.plan, terms.AXES | own, seed)
        return renamed(near), renamed(far)


def held_to(readings: Sequence[Reading], plan: Plan, seed: int) -> Held:
    """The first reading is the most trusted. Raises a Refusal with the first fault."""
    kinds, posed = dag.check(plan), None
    plan = plan.model_copy(
        update={"steps": [without_unasked(step, readings) for step in plan.steps]}
    )
    arranged = plan.model_copy(update={"conditions": plan.conditions + _sides(readings, kinds)})
    layout = lay_out(arranged, seed)
    held = arranged.model_copy(deep=True)
    for reading in readings:
        found = match(reading, arranged, layout)
        check_general(reading, found, layout)
        posed = posed or ((reading, found) if reading.is_posed else None)
        _adopt(held, reading, found)
        if reading is readings[0] or reading.by == "grammar":
            carry_styles(held, reading, found)
    named = (s.name for s in plan.steps if kinds[s.name] == "point" and not s.style.hidden)
    held.lettered = [
        name
        for name in named
        if not (is_anonymous(name) or name in plan.existing)
        if not any(r.fixes(name) and name in dag.dag(r.plan) for r in readings)
    ]
    held.conditions, held.goals = _once(held.conditions), _once(held.goals)
    held, layout = _laid_out(held, arranged, layout, seed)
    for goal in layout.plan.goals:
        if not terms.holds(goal.term, layout.figure, extent(layout.figure.values())):
            says = in_words(goal.term, layout.plan)
            raise Refusal("goal_not_met", f"“{says}” does not hold in the figure.", goal.words)
    return Held(held, posed)


def _laid_out(held: Plan, own: Plan, alone: Layout, seed: int) -> tuple[Plan, Layout]:
    """A reading's equalities hold by the steps already, yet the compiler may fail to see it.

    They are then only checked, since a numeric solution would pin points that the steps leave free.
    """
    with suppress(Refusal):
        layout = lay_out(held, seed)
        if alone.plan.solved or not layout.plan.solved:
            return held, layout
    kept = [fact for fact in held.conditions if fact in own.conditions or terms.is_side(fact.term)]
    goals = _once(held.goals + held.conditions)
    held = held.model_copy(update={"conditions": kept, "goals": goals})
    return held, lay_out(held, seed)


def _sides(readings: Sequence[Reading], kinds: dict[str, str]) -> list[Fact]:
    """Side conditions on the request's own points. They arrange a figure, and cannot mend one."""
    return [
        fact
        for reading in readings
        for fact in reading.plan.conditions
        if terms.is_side(fact.term)
        if all(
            reading.is_fixed_point(n) and kinds.get(n) == "point" for n in terms.parents(fact.term)
        )
    ]


def _adopt(held: Plan, reading: Reading, found: Match) -> None:
    """The reading's conditions already hold. As the plan's own, they get their textbook marks, and
    bind every other layout and solution too.
    """
    held.conditions += map(found.fact, reading.plan.conditions)
    wishes = (wish for wish in reading.plan.preferences if terms.is_side(wish.term))
    held.preferences += map(found.fact, wishes)
    held.goals += map(found.fact, reading.plan.goals + _definitions(reading, found))
    made = {canonical(Term(step.op, step.args)) for step in held.steps if not step.style.hidden}
    names = (name for k in count(1) if (name := f"_{k}") not in dag.dag(held))
    for step in found.undrawn:
        if canonical(Term(step.op, step.args)) not in made:
            held.steps.append(step.model_copy(update={"name": next(names)}))
    if not (held.claims or held.questions):
        held.claims = [*map(found.fact, reading.plan.claims)]
        held.questions = [
            question.model_copy(update={"measure": str(question.term.substitute(found.names))})
            for question in reading.plan.questions
        ]


def _definitions(reading: Reading, found: Match) -> list[Fact]:
    """What a reading says by a step, such as `incircle`, and not by a fact."""
    facts = []
    for step in reading.plan.steps:
        operation, made = OPERATIONS[step.op], Term(step.op, step.args)
        plain = operation.makes in ("segment", "polygon", "angle", "text")
        if plain or step.name in reading.plan.existing or not found.names[step.name].is_name:
            continue
        ensured = operation.ensured(step.name, step.args)
        if step.args and not (ensured or operation.branches):
            ensured = [call("same", step.name, made)]
        facts += [Fact.of(fact, step.words) for fact in ensured]
    return facts


def _once(facts: list[Fact]) -> list[Fact]:
    firsts: dict[object, Fact] = {}
    for fact in facts:
        firsts.setdefault(essence(fact.term), fact)
    return [*firsts.values()]
