"""The executor that lets a policy choose every action, and gives it nothing but the screen."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from pager_live.executors.aiming import Sight
from pager_live.executors.camera import NOTCH, Camera
from pager_live.executors.policy import Observation, Policy, Unparsed
from pager_live.executors.task import Task
from pager_live.geogebra.app import State
from pager_live.geogebra.controls import Controls, Miss
from pager_live.geometry.shapes import CURVES, Box, Caption, Polygon
from pager_live.plan.layout import Layout
from pager_live.plan.operation import OPERATIONS
from pager_live.plan.subtasks import FUNCTIONS, INPUT, LABEL, SubTask
from pager_live.screen.actions import Action, Click, Condition, Key, Paint, Type, pixel
from pager_live.screen.moves import Move
from pager_live.screen.view import WINDOW, View

NAMES = {op: function for function, op in FUNCTIONS.items()} | {
    "point_at": INPUT,
    "point_on": "draw_point",
    "centre": "midpoint_or_center",
    "common_tangent": "tangents",
    "arc_between": "arc",
    "sector_between": "circular_sector",
}
ASKED = (*sorted({NAMES.get(name, name) for name, op in OPERATIONS.items() if op.is_made}),)
"""The functions that a policy may be asked for."""
MENUS = Box(1000 + 0j, 1280 + 100j), Box(1230 + 678j, 1280 + 720j)
"""Undo, the main menu and the style bar; and the input bar's help."""
SCREEN = Box(-1 - 1j, complex(*WINDOW))
"""A click beyond the screen is made just off its edge, where it does nothing."""


@dataclass(frozen=True)
class Guide:
    """A policy, and the problem as it is shown to it."""

    policy: Policy
    question: str
    picture: bytes | None

    @property
    def landmarks(self) -> list[complex]:
        """What has to be in view, besides the places to paint."""
        return [0j] if getattr(self.policy, "needs_origin", False) else []

    def view_of(self, layout: Layout) -> View:
        """It has every point that may be clicked, but for far-flung scaffolding."""
        frame, points = layout.frame, [z for z in layout.figure.values() if isinstance(z, complex)]
        near = [z for z in points if z in frame.grown(abs(frame.size))]
        return View.graduated(Box.around([frame.low, frame.high, *near, *self.landmarks]))


@dataclass
class Guided:
    guide: Guide
    controls: Controls
    camera: Camera
    unparsed: Callable[[], None]
    canvas_clicks: int = 0
    moves: list[Move] = field(default_factory=list)
    acting: bool = False
    """Whether what the controls do now is the policy's choice."""
    wandered: bool = False
    """Whether it has been in a menu or a panel, where the app's own settings can be changed."""

    def carry_out(self, task: Task, state: State, attempt: int) -> None:
        subtask = subtask_of(task, Sight(state.scene, state.view, axes=True), attempt)
        self.controls.show_axes(True)  # a figure that was finished may need mending
        box = Box.around([*subtask.places, *self.guide.landmarks] or [0j])
        view = state.view if state.view.shows(box) else state.view.showing(box)
        if attempt >= 2:  # what was misread twice may be read at another zoom
            view = view.closer(box.centre, NOTCH ** -min(attempt, 3))
        if subtask.places and view != state.view:
            self.camera.go_to(view)
        self.play(subtask, self.camera.view)

    def play(self, subtask: SubTask, view: View) -> None:
        """The policy gets as many turns as the sub-task has actions, and is not told the view."""
        guide, app, start = self.guide, self.controls.app, len(self.moves)
        for _ in range(subtask.length):
            app.awaits("still")
            done, earlier = tuple(self.moves[start:]), tuple(self.moves[:start])
            shown = guide.question, guide.picture, app.page.screenshot()
            try:
                move = guide.policy.act(Observation(*shown, subtask, done, earlier))
            except Unparsed:
                self.unparsed()
                continue
            if move is None:
                return
            self.moves.append(move)
            self.canvas_clicks += move.kind == "paint"
            self.acting = True
            with suppress(Miss):  # the dialog that it should have opened did not come
                for action in self._actions(move, _opens(subtask, len(done))):
                    self.controls.do(action)
            self.acting = False
            is_open = subtask.args.text is None and app.page.ask("covered")
            self.wandered |= is_open or any(complex(*move.at or ()) in box for box in MENUS)

    def _actions(self, move: Move, awaits: Condition | None) -> list[Action]:
        if move.kind != "type" and move.at:
            at = pixel(SCREEN.clamped(complex(*move.at)))
            return [Paint(at=at, awaits=awaits) if move.kind == "paint" else Click(at=at)]
        typing = Type(text=move.text or "")
        if not self.controls.app.page.ask("inField"):
            return [typing]  # in the text editor, Enter would only begin a new line
        return [Key(key="ControlOrMeta+a"), typing, Key(key="Enter")]


def _opens(subtask: SubTask, done: int) -> Condition | None:
    """A dialog opens a moment after the last pick, and the next screenshot has to show it."""
    if subtask.args.text is None or subtask.tool.mode is None or done != 1 + len(subtask.paints):
        return None
    return "editor" if subtask.function == LABEL else "dialog"


def subtask_of(task: Task, sight: Sight, attempt: int = 0) -> SubTask:
    """A step by positions. Raises Miss if one of its objects is not on the canvas."""
    z = task.expected
    if task.tool.mode is None:
        return SubTask.at(INPUT, [], task.typed)
    if isinstance(z, Caption) and task.op == "text":
        return SubTask.at(LABEL, [z.at], task.typed)
    by_curves = task.op == "intersect" and attempt % 2  # where a third curve spoils the crossing
    if isinstance(z, complex) and task.op in ("point", "point_on", "intersect") and not by_curves:
        if attempt and task.op != "intersect":  # something may lie in the way of the planned place
            spots = sight.near(z, next(iter(task.picks), None))
            z = sight.view.point(spots[attempt % len(spots)].pixel)
        return SubTask.at("draw_point", [z])
    picks = task.picks[: len(task.picks) - task.tool.closes]
    picks = picks[::-1] if task.op in ("perpendicular", "parallel") else picks
    places = [_place(label, sight, attempt) for label in picks]
    return SubTask.at(NAMES.get(task.op, task.op), places, task.typed or None)


def _place(label: str, sight: Sight, attempt: int) -> complex:
    if isinstance(shape := sight.shapes.get(label), complex):
        return shape
    if not (spots := sight.spots(label)):
        raise Miss(f"{label} is not on the canvas")
    clear = [spot for spot in spots if spot.room >= 0] or spots
    z = sight.view.point(clear[attempt % len(clear)].pixel)
    return shape.nearest(z) if isinstance(shape, CURVES) and not isinstance(shape, Polygon) else z
