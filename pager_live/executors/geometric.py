"""The executor that computes where to click from the objects' present positions."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import cycle, islice

from pager_live.executors.aiming import AMPLE, Sight, Spot, vantage
from pager_live.executors.camera import Camera
from pager_live.executors.task import Task
from pager_live.geogebra.app import Echo, State
from pager_live.geogebra.controls import MOVE, POINT, Controls, Miss
from pager_live.geogebra.scene import Scene
from pager_live.geometry.shapes import Caption
from pager_live.plan.terms import AXES
from pager_live.screen.actions import Condition, Paint, pixel
from pager_live.screen.view import MARGIN, View

CANVAS_ATTEMPTS = 6
"""After this many misses, a step's inputs are picked from the algebra view."""
CLICKS = 10
"""After this many clicks that pick nothing, an object is picked from the algebra view."""


@dataclass
class Geometric:
    controls: Controls
    camera: Camera
    axes: bool
    listens: bool = True
    """Whether it hears what each click picked. If not, it clicks once and goes on."""
    missed: Callable[[str], None] = lambda _: None
    """Hears of a click that picked nothing, and is made again."""
    thrifty: bool = True
    """Whether a tool that is in hand is used without being chosen again."""
    exact: bool = False
    """Whether a point's place is given, so that it cannot give way to its neighbours."""
    canvas_clicks: int = 0
    algebra_picks: int = 0
    strays: list[str] = field(default_factory=list)
    """The points that such clicks made during the last task."""
    _view: View | None = None
    _seen: Sight | None = None

    def carry_out(self, task: Task, state: State, attempt: int) -> None:
        self.strays, self._view = [], state.view
        if task.tool.mode is None:
            self.controls.enter(task.typed)
            return
        if state.mode != task.tool.mode or attempt or not self.thrifty:
            self.controls.choose(task.tool.mode, confirm=attempt > 0)
        if isinstance(task.expected, Caption) and task.op == "text":
            at = task.expected.at
            spot = self._facing(at, state.scene).near(at, None, self.exact)[0]
            self.canvas_clicks += 1
            self.controls.do(
                Paint(at=pixel(spot.pixel), target="the text's place", awaits="editor")
            )
            self.controls.write(task.typed)
        elif task.op in ("point", "point_on"):
            self._place(task, state.scene, attempt)
        else:
            self._pick_all(task, state.scene, attempt)

    def _pick_all(self, task: Task, scene: Scene, attempt: int) -> None:
        picked = self._at_crossing(task, scene) if task.op == "intersect" and not attempt else []
        for index, label in enumerate(task.picks):
            last = index == len(task.picks) - 1
            if label not in picked:
                self._pick(label, scene, attempt, "dialog" if last and task.typed else None)
        if task.typed:
            self.controls.answer(task.typed)

    def _pick(self, label: str, scene: Scene, attempt: int, awaits: Condition | None) -> None:
        """Picks an object for the present tool: on the canvas, unless it cannot be hit there."""
        on_canvas = attempt < CANVAS_ATTEMPTS or label in AXES  # an axis has no row
        spots = self._aim(label, scene, AMPLE - 2 if attempt else 0) if on_canvas else []
        if not spots and (label in AXES or not self.listens):
            spots = self._sight(scene).spots(label)[:1]
        for spot in islice(cycle(spots), attempt, attempt + CLICKS):
            echo = self._paint(spot, label, awaits)
            if not self.listens or _picked(label, echo):
                return
            self.strays += echo.added
            self.missed(f"a click missed {label}")
        self.algebra_picks += 1
        self.controls.row(label, self.controls.app.peek(), "gutter", awaits=awaits)
        _picked(label, self.controls.app.echo())

    def _aim(self, label: str, scene: Scene, room: float) -> list[Spot]:
        """The best spots of an object, after any zoom or pan that it takes to have some."""
        sight = self._sight(scene)
        if (better := vantage(label, sight, self.camera.home, room)) is None:
            return []
        if better is not sight:
            self._view = self.camera.go_to(better.view)
            self.controls.app.echo()  # a pan reports the earlier picks again
            sight = self._sight(scene)
        spots = [spot for spot in sight.spots(label) if spot.room >= 0]
        return [spot for spot in spots if spot.room >= spots[0].room - 4]

    def rename(self, label: str, name: str, state: State, attempt: int) -> None:
        """By the object's menu, which only the canvas offers."""
        self._view, shape = state.view, state.scene.items[label].shape
        if isinstance(shape, complex):
            sight = self._facing(shape, state.scene)
            spots = sight.spots(label)
        else:
            if state.mode != MOVE:  # a right click with the radius tool would draw another circle
                self.controls.choose(MOVE)
            self._aim(label, state.scene, 0)
            sight = self._sight(state.scene)
            # Over a filled shape a curve's menu is that of several objects, and has no Rename.
            spots = [sight.unfilled(spot, label) for spot in sight.spots(label)]
            spots.sort(key=lambda spot: spot.room < 0)
        clear = [spot for spot in spots if spot.room >= 0] or spots[:1]
        if not clear or clear[0].pixel not in sight.open:
            raise Miss(f"{label} is out of view")
        spot = clear[attempt % len(clear)]
        with self.cleared(spot, state.scene):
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
    def cleared(self, spot: Spot, scene: Scene) -> Iterator[None]:
        """Hides for a moment what is in the way of a click that has to be on the canvas."""
        blockers = sorted(spot.blockers - AXES.keys())
        if not blockers:
            yield
            return
        self.controls.toggle(blockers, scene)
        try:
            yield
        finally:
            self.controls.dismiss()
            scene = self.controls.app.peek()
            hidden = [n for n in blockers if n in scene.items and not scene.items[n].visible]
            self.controls.toggle(hidden, scene)

    def _place(self, task: Task, scene: Scene, attempt: int) -> None:
        z, on = task.expected, task.picks[0] if task.picks else None
        assert isinstance(z, complex)
        sight = self._facing(z, scene)
        for factor in (2, 4, 8) if sight.near(z, on, self.exact)[0].room < 0 else ():
            closer = sight.view.closer(z, factor)
            if sight.within(closer).near(z, on, self.exact)[0].room >= 0:
                self._view = self.camera.go_to(closer)
                break
        spots = self._sight(scene).near(z, on, self.exact)
        spot = spots[attempt % len(spots)]
        if not self.listens:
            self._paint(spot, on or "an empty spot")
            return
        with self.cleared(spot, scene):
            if spot.blockers:
                self.controls.choose(POINT)
            self._paint(spot, on or "an empty spot")

    def _at_crossing(self, task: Task, scene: Scene) -> list[str]:
        """One click on a clear crossing gives that point alone; two picks give every crossing.

        Gives the curves that it picked.
        """
        assert isinstance(task.expected, complex)
        sight = self._sight(scene)
        spot = sight.spot(sight.view.pixel(task.expected), set(task.picks))
        if spot.room < 1 or not sight.shapes.keys() >= set(task.picks):
            return []
        echo = self._paint(spot, " and ".join(task.picks))
        if not self.listens or echo.added:
            return list(task.picks)
        if others := [label for label in echo.selected if label not in task.picks]:
            raise Miss(f"a click meant for a crossing picked {others[0]}")
        self.missed(f"a click missed the crossing of {' and '.join(task.picks)}")
        return echo.selected

    def _sight(self, scene: Scene) -> Sight:
        assert self._view is not None
        if not (self._seen and self._seen.scene is scene and self._seen.view == self._view):
            self._seen = Sight(scene, self._view, self.axes)
        return self._seen

    def _facing(self, z: complex, scene: Scene) -> Sight:
        """Pans, if z is out of view or under the style bar."""
        sight = self._sight(scene)
        if not sight.reaches(sight.view.pixel(z), MARGIN / 6):
            self._view = self.camera.go_to(sight.view.closer(z, 1))
        return self._sight(scene)

    def _paint(self, spot: Spot, target: str, awaits: Condition | None = None) -> Echo:
        if spot.pixel not in self.camera.home.canvas:
            raise Miss(f"{target} is out of view")
        self.canvas_clicks += 1
        action = Paint(at=pixel(spot.pixel), target=target, awaits=awaits)
        if self.listens:
            return self.controls.paint(action)
        self.controls.do(action)
        return Echo([], [])


def _picked(label: str, echo: Echo) -> bool:
    """Raises Miss if another object was. Some tools finish without selecting their last pick."""
    if not echo.selected or echo.selected[0] == label:
        return bool(echo.selected) or echo.drew
    what = "made the stray point" if echo.selected[0] in echo.added else f"meant for {label} picked"
    raise Miss(f"a click {what} {echo.selected[0]}")
