"""The executor that computes where to click from the objects' present positions."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pager_live.executors.aiming import Sight, Spot
from pager_live.executors.task import Task
from pager_live.geogebra.app import State
from pager_live.geogebra.controls import POINT, Controls, Miss
from pager_live.geometry.shapes import Caption
from pager_live.plan.terms import AXES
from pager_live.screen.actions import Condition, Paint, pixel
from pager_live.screen.view import CANVAS

CANVAS_ATTEMPTS = 2
"""After this many misses, a step's inputs are picked from the algebra view."""


@dataclass
class Geometric:
    controls: Controls
    axes: bool
    canvas_clicks: int = 0
    algebra_picks: int = 0

    def carry_out(self, task: Task, state: State, attempt: int) -> None:
        if task.tool.mode is None:
            self.controls.enter(task.typed)
            return
        if state.mode != task.tool.mode or attempt:
            self.controls.choose(task.tool.mode)
        sight = Sight(state.scene, state.view, self.axes)
        if isinstance(task.expected, Caption) and task.op == "text":
            self._paint(sight.near(task.expected.at, None)[0], "the text's place", "editor")
            self.controls.write(task.typed)
        elif task.op in ("point", "point_on"):
            self._place(task, sight, state, attempt)
        elif not (task.op == "intersect" and not attempt and self._at_crossing(task, sight)):
            for index, label in enumerate(task.picks):
                opens = bool(task.typed) and index == len(task.picks) - 1
                self.pick(label, state, attempt, "dialog" if opens else None)
            if task.typed:
                self.controls.answer(task.typed)

    def pick(self, label: str, state: State, attempt: int, awaits: Condition | None = None) -> None:
        """Picks an object for the present tool: on the canvas, unless it cannot be hit there."""
        spots = Sight(state.scene, state.view, self.axes).spots(label)
        clear = [spot for spot in spots if spot.room >= 0]
        if label in AXES or (clear and attempt < CANVAS_ATTEMPTS):  # an axis has no row
            clear = clear or spots
            self._paint(clear[attempt * 3 % len(clear)], label, awaits)
        else:
            self.algebra_picks += 1
            self.controls.row(label, state.scene, "gutter", awaits=awaits)

    def rename(self, label: str, name: str, state: State, attempt: int) -> None:
        """By the object's menu, which only the canvas offers."""
        sight = Sight(state.scene, state.view, self.axes)
        spots = sight.spots(label)
        if not isinstance(sight.shapes.get(label), complex):
            # Over a filled shape a curve's menu is that of several objects, and has no Rename.
            spots = sorted((sight.unfilled(s, label) for s in spots), key=lambda s: s.room < 0)
        clear = [spot for spot in spots if spot.room >= 0] or spots[:1]
        if not clear or clear[0].pixel not in CANVAS:
            raise Miss(f"{label} is out of view")
        spot = clear[attempt % len(clear)]
        with self.cleared(spot, state):
            if spot.blockers and not (now := self.controls.app.peek()).items[label].visible:
                self.controls.toggle([label], now)  # a side, hidden with its polygon
            self.controls.do(
                Paint(at=pixel(spot.pixel), button="right", target=label, awaits="menu")
            )
            title = self.controls.app.page.ask("title")
            if not re.search(rf"\s{re.escape(re.sub('[_{}]', '', label))}(?![\w'])", title):
                raise Miss(f"the menu of {title} opened, not that of {label}")
            self.controls.press(".gwt-MenuItem", "Rename", "Rename", awaits="dialog")
            self.controls.answer(name)

    @contextmanager
    def cleared(self, spot: Spot, state: State) -> Iterator[None]:
        """Hides for a moment what is in the way of a click that has to be on the canvas."""
        blockers = sorted(spot.blockers - AXES.keys())
        if not blockers:
            yield
            return
        self.controls.toggle(blockers, state.scene)
        try:
            yield
        finally:
            self.controls.dismiss()
            scene = self.controls.app.peek()
            hidden = [n for n in blockers if n in scene.items and not scene.items[n].visible]
            self.controls.toggle(hidden, scene)

    def _place(self, task: Task, sight: Sight, state: State, attempt: int) -> None:
        assert isinstance(task.expected, complex)
        spots = sight.near(task.expected, task.picks[0] if task.picks else None)
        spot = spots[attempt % len(spots)]
        with self.cleared(spot, state):
            if spot.blockers:
                self.controls.choose(POINT)
            self._paint(spot, task.picks[0] if task.picks else "an empty spot")

    def _at_crossing(self, task: Task, sight: Sight) -> bool:
        """One click on a clear crossing gives that point alone; two picks give every crossing."""
        assert isinstance(task.expected, complex)
        spot = sight.spot(sight.view.pixel(task.expected), set(task.picks))
        if spot.room < 1 or not sight.shapes.keys() >= set(task.picks):
            return False
        self._paint(spot, " and ".join(task.picks))
        return True

    def _paint(self, spot: Spot, target: str, awaits: Condition | None = None) -> None:
        if spot.pixel not in CANVAS:
            raise Miss(f"{target} is out of view")
        self.canvas_clicks += 1
        self.controls.do(Paint(at=pixel(spot.pixel), target=target, awaits=awaits))
