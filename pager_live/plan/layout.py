"""From any valid plan to one that can be clicked: steps of one tool each, placed and in order."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace

from pager_live.errors import Refusal
from pager_live.geometry.formula import Term
from pager_live.geometry.shapes import Box, Caption, Shape, extent
from pager_live.plan import dag, terms
from pager_live.plan.builder import MAPPED_WHOLE, MAPS
from pager_live.plan.compiler import Compiler
from pager_live.plan.conditions import Conditions
from pager_live.plan.dry_run import Choices, DryRun, Node, Trial
from pager_live.plan.finishing import finished
from pager_live.plan.looks import Looks
from pager_live.plan.model import Plan
from pager_live.plan.operation import OPERATIONS
from pager_live.plan.search import Search
from pager_live.plan.steady import Found, is_explicit, steadied
from pager_live.plan.subtasks import Stage
from pager_live.screen.view import View

EFFORT = 1400
"""Dry runs spent on making a figure look good."""
LARGE = 120
"""The cost of one grows with the square of the steps, so beyond these there are fewer."""


@dataclass(frozen=True)
class Layout:
    plan: Plan
    figure: dict[str, Shape]
    frame: Box
    axes: bool
    """Whether coordinates matter, so that the axes are shown."""
    open_branches: frozenset[str] = frozenset()
    """The steps whose branch the layout chose, and may choose again."""
    stages: tuple[Stage, ...] = ()
    """The sub-tasks that it was read from, if it was. Its positions are then fixed."""
    view: View | None = None
    """The view to begin in, with axes that are there to be read and not to be clicked."""


def lay_out(plan: Plan, seed: int = 0) -> Layout:
    """Raises a Refusal for a plan that is not valid, or whose conditions cannot be met."""
    dag.check(plan)
    rng, hints = random.Random(seed), hints_of(plan)
    if ready := _as_written(plan, rng):
        return ready
    found = _compiled(plan, hints, rng) if hints.at or hints.near else None
    if found is None or len(found.plan.selectors) < len(plan.selectors):
        found, hints = _without_hints(plan, found, hints, rng)
    plan, nodes, facts = found.plan, found.nodes, found.facts
    looks = looks_of(plan, nodes, may_turn=not hints.at)
    effort = round(EFFORT * min(1, LARGE / len(nodes)) ** 2)
    trial = Search(DryRun(nodes, facts, hints), rng, looks).best(found.trial.choices, effort)
    turn = looks.upright(trial.figure)
    turned = Choices({name: z * turn for name, z in trial.choices.at.items()}, trial.choices.branch)
    upright = DryRun(nodes, facts, hints).run(turned.copy(), rng)
    trial = trial if upright.snag else upright
    return laid_out_at(found, trial, hints, rng)


def laid_out_at(found: Found, trial: Trial, hints: Choices, rng: random.Random) -> Layout:
    """The compiled steps, finished in one of their positions. Raises a Refusal."""
    plan, nodes = found.plan, found.nodes
    _place_texts(trial, looks_of(plan, nodes, may_turn=False).frame(trial.figure), hints)
    ready = _as_written(finished(plan, nodes, trial, found.extra), rng)
    if ready is None:
        raise Refusal("no_figure_found", "I found no position in which the figure can be drawn.")
    chosen = trial.choices.branch.keys() - hints.branch.keys() - hints.near.keys()
    return replace(ready, open_branches=frozenset(chosen))


def hints_of(plan: Plan) -> Choices:
    """A position places a free point, and chooses the branch of any other."""
    places = {step.name: complex(*step.at) for step in plan.steps if step.at}
    free = {step.name for step in plan.steps if OPERATIONS[step.op].placed}
    branches = {step.name: step.branch for step in plan.steps if step.branch is not None}
    return Choices(
        {name: z for name, z in places.items() if name in free},
        branches,
        {name: z for name, z in places.items() if name not in free | branches.keys()},
    )


def _compiled(plan: Plan, hints: Choices, rng: random.Random) -> Found | None:
    if is_explicit(plan) and (found := steadied(plan, hints, rng)):
        return found
    if (compiled := Compiler(Conditions(plan), hints, rng).compile()) is None:
        return None
    nodes, extra = [*compiled.built.nodes.values()], [*compiled.built.ensured, *compiled.adopted]
    return Found(plan.model_copy(update={"selectors": []}), nodes, extra, compiled.trial)


def figure_for(
    plan: Plan,
    hints: Choices,
    rng: random.Random,
    rank: Callable[[terms.Figure], float] | None = None,
) -> Found:
    """Raises a Refusal."""
    found, given = _compiled(plan, hints, rng), Conditions(plan)
    if found and (is_explicit(plan) or {*given.wishes} <= {*found.extra}):
        return found
    from pager_live.plan.solving.contradiction import refusal
    from pager_live.plan.solving.working_back import worked_back

    better = worked_back(given, rng, bettering=found is not None, rank=rank)
    if found := better or found:
        return found
    raise refusal(given, rng)


def _without_hints(
    plan: Plan, hinted: Found | None, hints: Choices, rng: random.Random
) -> tuple[Found, Choices]:
    """Positions are given up, and that is said, where the figure needs others."""
    unhinted = replace(hints, at={}, near={})
    found = figure_for(plan, unhinted, rng)
    if hinted and not found.plan.selectors:
        return hinted, hints
    if hints.at and plan.selectors:
        note = "the given positions were not kept: with them the figure cannot be drawn as stated"
        found.plan.readings = [*found.plan.readings, note]
    return found, unhinted


def _as_written(plan: Plan, rng: random.Random) -> Layout | None:
    """The layout of a plan that needs no change: all is placed, and its conditions hold."""
    steps = {step.name: step for step in plan.steps}
    nodes = [Node(name, steps[name].op, steps[name].args) for name in dag.order(plan)]
    for node in nodes:
        operation, step = OPERATIONS[node.op], steps[node.name]
        nested = any(
            part.head in (*OPERATIONS, "whole", "anchor") and part.parts
            for arg in node.args
            for part in arg.walk()
        )
        if operation.body or nested or (operation.placed and not step.at):
            return None
        if operation.branches and step.branch is None:
            return None
    kinds = dag.check(plan)
    if any(n.op in MAPS and kinds[n.args[0].head] not in MAPPED_WHOLE for n in nodes):
        return None
    trial = DryRun(nodes, [], hints_of(plan)).run(Choices(), rng)
    size = extent(trial.figure.values())
    if trial.snag or not all(terms.holds(f.term, trial.figure, size) for f in plan.conditions):
        return None
    looks = looks_of(plan, nodes, may_turn=False)
    frame = looks.frame(trial.figure)
    for name in looks.shown:
        if steps[name].op == "text" and isinstance(caption := trial.figure[name], Caption):
            frame = Box.around([frame.low, frame.high, caption.at])
    ordered = plan.model_copy(update={"steps": [steps[node.name] for node in nodes]})
    return Layout(ordered, trial.figure, frame, looks.axes)


def looks_of(plan: Plan, nodes: list[Node], may_turn: bool) -> Looks:
    shown = {step.name for step in plan.steps if not (step.style.hidden or step.style.faint)}
    words = {part.head for node in nodes for part in Term(node.op, node.args).walk()}
    bound = bool(words & {"point_at", "equation", *terms.AXES})
    said = {part.head for fact in plan.conditions + plan.preferences for part in fact.term.walk()}
    bound = bound or bool(said & {"abscissa", "ordinate", "slope", *terms.AXES})
    level = bool((words | said) & {"segment_of_length", "above", "below", "left_of", "higher"})
    return Looks(nodes, shown, bound, may_turn and not (bound or level or plan.existing))


def _place_texts(trial: Trial, frame: Box, hints: Choices) -> None:
    """A text with no position of its own goes above the figure."""
    texts = [
        n for n in trial.choices.at if isinstance(trial.figure[n], Caption) and n not in hints.at
    ]
    line = max(frame.size.imag, frame.size.real * 0.55, 1) * 0.09
    for row, name in enumerate(reversed(texts)):
        trial.choices.at[name] = complex(frame.low.real, frame.high.imag + line * (row + 1.2))
