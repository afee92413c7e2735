"""The end of a video: a free point is dragged by mouse, in a loop along which the figure holds."""

import cmath
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import networkx as nx

from pager_live.agent.board import Board
from pager_live.agent.goals import Poses, checked
from pager_live.geogebra.controls import MOVE, Controls
from pager_live.geogebra.scene import Scene
from pager_live.plan import dag
from pager_live.plan.course import MOVABLE
from pager_live.plan.model import Plan
from pager_live.plan.telling import printed
from pager_live.screen.actions import Pixel, pixel
from pager_live.show.video.reel import Reel

REACHES = 130, 80, 45, 24
"""The widths, in pixels, of the loops that are tried."""
MOST_POINTS = 4
TRIALS, SHOTS, CHECK_EVERY = 8, 80, 4


@dataclass(frozen=True)
class Finale:
    name: str
    shots: list[tuple[Pixel, Path]]
    held: bool
    """Whether the point followed the mouse, and all held wherever it was checked."""


def finale(reel: Reel, plan: Plan, labels: Mapping[str, str]) -> Finale | None:
    """None if no point that is shown can be dragged. The figure has been saved before."""
    board = Board(reel.app(), labels)
    plan = plan.model_copy(update={"steps": [step for step in plan.steps if step.name in labels]})
    if not (found := next(_loops(board, plan), None)):
        return None
    (name, reach), app, view = found, board.app, board.state.view
    label = labels[name]
    start, shots, scenes = view.pixel(board.scene.point(label)), [], []
    if board.state.mode != MOVE:
        Controls(app).choose(MOVE)
    with app.page.holding(pixel(start)) as move:
        for k in range(1, SHOTS + 1):
            eased = (1 - math.cos(math.pi * k / SHOTS)) / 2
            move(at := pixel(start + _around(reach, eased)))
            shots.append((at, reel.shoot()))
            scenes += [app.peek()] if k % CHECK_EVERY == 0 else []
    held = _holds(scenes, board, plan) and _moves(scenes, board, label, reach)
    return Finale(printed(label), shots, held)


def _around(reach: complex, share: float) -> complex:
    """An ellipse that starts at 0, and is at `reach` halfway round."""
    turn = math.tau * share
    return reach * complex((1 - math.cos(turn)) / 2, 0.3 * math.sin(turn))


def _loops(board: Board, plan: Plan) -> Iterator[tuple[str, complex]]:
    """The widest first, and of those the ones whose point moves the most objects."""
    graph, view = dag.dag(plan), board.state.view
    free = [
        step.name
        for step in plan.steps
        if step.op in (*MOVABLE, "given") and step.name in board.labels
        if (item := board.item(step.name)).type == "point" and item.visible
        if item.command in ("", "Point")
    ]
    free.sort(key=lambda name: (not _reshapes(name, plan), -len(nx.descendants(graph, name))))
    for width in REACHES:
        for name in free[:MOST_POINTS]:
            label = board.labels[name]
            for reach in (cmath.rect(width, 0.4 + k * math.pi / 2) for k in range(4)):
                offsets = (_around(reach, k / TRIALS) for k in range(1, TRIALS))
                nudges = [{label: view.point(view.origin + offset)} for offset in offsets]
                scenes = board.app.dragged(nudges)
                if _holds(scenes, board, plan) and _moves(scenes, board, label, reach):
                    yield name, reach


def _reshapes(name: str, plan: Plan) -> bool:
    """The start of a segment of a given length takes the whole figure along, which shows little."""
    return all(step.op != "segment_of_length" or step.inputs[0] != name for step in plan.steps)


def _moves(scenes: list[Scene], board: Board, label: str, reach: complex) -> bool:
    way = max(abs(scene.point(label) - board.scene.point(label)) for scene in scenes)
    return way * board.state.view.x_scale > abs(reach) / 2


def _holds(scenes: list[Scene], board: Board, plan: Plan) -> bool:
    """Side conditions too, which the drag test of a run leaves out."""
    view, facts = board.state.view, plan.conditions + plan.goals + plan.claims
    shown = [step.name for step in plan.steps if not (step.style.hidden or step.style.faint)]
    for figure in map(board.figure, scenes):
        if any(step.name not in figure for step in plan.steps):
            return False
        points = [z for name in shown if isinstance(z := figure[name], complex)]
        if not all(view.pixel(z) in view.canvas.grown(-12) for z in points):
            return False
        if not all(checked(fact, plan, Poses(figure, [], board.size)).holds for fact in facts):
            return False
    return True
