"""The last check: every goal holds in GeoGebra's own figure, as drawn and under dragging."""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

from pager_live.agent.board import Board
from pager_live.errors import Failure
from pager_live.geogebra.scene import Scene
from pager_live.geometry.predicates import same
from pager_live.geometry.shapes import Shape, Undefined
from pager_live.plan import terms
from pager_live.plan.course import MOVABLE
from pager_live.plan.explain import in_words, introduced
from pager_live.plan.model import Fact, Plan
from pager_live.runs.result import Event, Goal

NUDGE_PIXELS = 2.0


class Poses(NamedTuple):
    """The steps' values in GeoGebra: as drawn, and after each nudge of the free points."""

    drawn: terms.Figure
    dragged: list[terms.Figure]
    size: float


def poses_of(plan: Plan, board: Board, scene_too: bool = False) -> Poses:
    """Given positions are not nudged, and those of a scene only if asked."""
    own = [step for step in plan.steps if step.name not in plan.existing]
    free = [board.labels[step.name] for step in own if step.op in MOVABLE]
    theirs = board.foreign if scene_too else board.now(board.loose)
    free += [n for n, item in board.scene.items.items() if n in theirs and item.is_draggable]
    return Poses(board.figure(), [*map(board.figure, nudged(board, free))], board.size)


def nudged(board: Board, free: Sequence[str]) -> list[Scene]:
    reach = NUDGE_PIXELS / board.state.view.x_scale
    rounds = [
        {label: cmath.rect(reach, start + 2.4 * index) for index, label in enumerate(free)}
        for start in ((0.7, 3.1) if free else ())
    ]
    return board.app.dragged(rounds)


def coincidences(plan: Plan, board: Board) -> list[str]:
    """The goals that rest on where a scene's points happen to be."""
    if not plan.existing:
        return []
    poses = poses_of(plan, board, scene_too=True)
    moved = {edit.name for edit in plan.edits if edit.action == "move"}
    facts = [fact for fact in plan.goals + plan.claims if not terms.parents(fact.term) <= moved]
    goals = (checked(fact, plan, poses) for fact in facts)
    return [
        f"“{says}” holds only while the scene's points stay where they are"
        for says in dict.fromkeys(goal.says for goal in goals if not goal.holds)
    ]


def check_goals(plan: Plan, board: Board) -> tuple[list[Goal], Failure | None]:
    """Equalities must survive a nudge of every free point."""
    drawn, dragged, _ = poses = poses_of(plan, board)
    facts = {(fact.predicate, *fact.args): fact for fact in plan.conditions + plan.goals}
    goals = [checked(fact, plan, poses) for fact in facts.values()]
    for goal, fact in zip(goals, facts.values(), strict=True):
        if not goal.holds:
            when = (
                "once the free points are dragged"
                if checked(fact, plan, poses._replace(dragged=[])).holds
                else "in the figure"
            )
            return goals, Failure(
                "goal_not_met", f"“{goal.says}” does not hold {when}.", goal.words
            )
    for step in plan.steps:
        if any(step.name not in figure for figure in (drawn, *dragged)):
            message = f"Dragging the free points loses {introduced(step, plan)}."
            return goals, Failure("goal_not_met", message, step.words)
        shape = drawn[step.name]
        if (
            not step.style.hidden
            and isinstance(shape, complex)
            and shape not in board.state.view.shown
        ):
            return goals, Failure("goal_not_met", f"{step.name} is out of view.", step.words)
    return goals, None


def check_scene(board: Board, events: Sequence[Event]) -> None:
    """Raises Failure if an object of the scene is gone, or if the agent has moved or hidden one.

    A changed slider or check box is never put down to a person: a stray click may have set it.
    """
    meddled = any(event.kind in ("moved", "renamed", "hidden") for event in events)
    tied_to_view: set[str] = set()
    for label, was in board.found.items.items():
        now = board.scene.items.get(board.became.get(label, ""))
        if "Corner" in "".join([was.command, *was.inputs]) or was.parents & tied_to_view:
            tied_to_view.add(label)
        still = now and (label in tied_to_view or _unmoved(was.shape, now.shape, board.size))
        excused = meddled and not (isinstance(was.shape, float) and not was.parents)
        if now is None or not (excused or (still and now.visible >= was.visible)):
            raise Failure("scene_changed", f"The scene's {label} is no longer as it was.")


def _unmoved(was: Shape | None, now: Shape | None, size: float) -> bool:
    return was == now or bool(was is not None and now is not None and same(was, now) < 1e-9 * size)


def checked(fact: Fact, plan: Plan, poses: Poses) -> Goal:
    drawn, dragged, size = poses
    holds, residual = False, None
    figures = [drawn] if terms.is_side(fact.term) else [drawn, *dragged]
    try:
        if all(terms.parents(fact.term) <= figure.keys() for figure in figures):
            readings = [terms.read(fact.term, figure, size) for figure in figures]
            holds = all(reading.holds for reading in readings)
            holds = holds and all(terms.makes_sense(fact.term, figure) for figure in figures)
            worst = max(max(0.0, -r.amount) if r.is_side else r.amount for r in readings)
            residual = worst if math.isfinite(worst) else None
    except Undefined:
        pass
    return Goal(says=in_words(fact.term, plan), holds=holds, residual=residual, **fact.model_dump())
