"""Going on with another layout, on the same canvas."""

from pager_live.agent.loop import Agent
from pager_live.geometry.formula import Term
from pager_live.geometry.predicates import same
from pager_live.plan.layout import Layout
from pager_live.plan.terms import AXES, parents


def change_course(agent: Agent, layout: Layout) -> None:
    """Keeps the objects that the new layout has too, and removes the others."""
    board, kept = agent.board, _shared(agent, layout)
    spare = {label for name, label in board.labels.items() if name not in kept}
    board.labels = {name: label for name, label in board.labels.items() if name in kept}
    board.labels |= {n: board.became.get(was, was) for n, was in layout.plan.existing.items()}
    agent.course.start(layout)
    agent.tidy.remove(sorted(spare - {*board.labels.values()}))
    board.lost.clear()
    agent.journal.attempts.clear()
    agent.trust()


def _shared(agent: Agent, layout: Layout) -> set[str]:
    """The steps that are made the same way in both, and lie in the same place."""
    built, near = agent.board.figure(), 1e-6 * agent.board.size
    made = {step.name: Term(step.op, step.args) for step in agent.verified.steps}
    kept = {*AXES, *agent.course.plan.existing}
    for step in layout.plan.steps:
        term = Term(step.op, step.args)
        is_alike = made.get(step.name) == term and parents(term) <= kept and step.name in built
        if is_alike and same(built[step.name], layout.figure[step.name]) <= near:
            kept.add(step.name)
    return kept
