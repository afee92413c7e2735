"""GeoGebra as the agent may use it: acted on by mouse and keyboard, and read through its API."""

import base64
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from pager_live.geogebra.ggb_file import GgbFile, unusable
from pager_live.geogebra.lettering import Lettering, read_lettering
from pager_live.geogebra.page import BrowserFault, Page
from pager_live.geogebra.reading import Rereader, read_scene
from pager_live.geogebra.scene import Scene
from pager_live.geogebra.sheet import blank_sheet
from pager_live.geometry.shapes import Box
from pager_live.screen.actions import Action, Click, Condition, Drag, Paint, Scroll
from pager_live.screen.view import View

DOUBLE_CLICK_SECONDS = 0.4
"""Two canvas clicks on one spot within this time switch the app to its Move tool."""
DOUBLE_CLICK_PIXELS = 8
WAIT_MILLISECONDS = 4000
OPEN_MILLISECONDS = 30_000
Rect = Sequence[float]


@dataclass(frozen=True)
class State:
    scene: Scene
    view: View
    mode: int
    renames: list[tuple[str, str]]
    """Those since the last reading, in order."""
    touched: bool = False
    """Whether anything was selected since the last reading."""
    covered: bool = False
    """Whether a dialog or a menu is open."""
    pressed: bool = False
    """Whether a mouse button is down."""
    xml: str = ""
    """What the scene was read from."""


@dataclass(frozen=True)
class Echo:
    """The labels that were selected, and made, since the last echo or reading."""

    selected: list[str]
    added: list[str]
    drew: bool = False
    """Whether anything but a point was made."""


class App:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.sheets = 0
        self._reader = Rereader()
        self._categories: dict[int, Rect] = {}
        self._last: tuple[tuple[Page, int], State] | None = None
        self._last_paint: tuple[list[tuple[int, int]], float] = [], 0.0

    def new_sheet(
        self,
        view: View,
        axes: bool,
        scene: GgbFile | None = None,
        backdrop: bool = False,
        construction: str = "",
    ) -> None:
        """An empty construction or a user's, in this view and with the app's own settings.

        A browser that has died is started again, since nothing in it is needed any more.
        """
        self.sheets += 1
        if construction:
            scene = (scene or GgbFile.blank(view, axes)).holding(construction)
        try:
            self._load(view, axes, scene, backdrop)
        except BrowserFault:
            self.restart()
            self._load(view, axes, scene, backdrop)

    def restart(self) -> None:
        self.page = self.page.again()

    def _load(self, view: View, axes: bool, scene: GgbFile | None, backdrop: bool) -> None:
        if scene is None:
            files = blank_sheet(view, axes, backdrop).items()
            archive = [{"fileName": name, "fileContent": text} for name, text in files]
            if not self.page.ask("load", archive, OPEN_MILLISECONDS):
                raise BrowserFault("browser_failed", "GeoGebra did not open an empty sheet.")
            return
        self._open(scene, view, axes, backdrop)
        if scene.is_old:  # the app ignores our views in such a file, until it has converted it
            converted = scene.replaced(self.ggb())
            self._load(view, axes, None, False)  # an algebra view that a file opens loses settings
            self._open(converted, view, axes, backdrop)

    def _open(self, scene: GgbFile, view: View, axes: bool, backdrop: bool) -> None:
        data = base64.b64encode(scene.dressed(view, axes, backdrop)).decode()
        if not self.page.ask("open", data, OPEN_MILLISECONDS):
            raise unusable(scene.path, "is broken: GeoGebra could not open it")

    def read(self) -> State:
        return self._known or self._note(self.page.ask("read"))

    @property
    def _known(self) -> State | None:
        """Where no person can reach the app, it is not asked twice in a row."""
        if self._last and self._last[0] == (self.page, self.page.calls) and not self.page.headed:
            return replace(self._last[1], renames=[], touched=False)
        return None

    def _note(self, state: dict[str, Any]) -> State:
        renames = [(old, new) for old, new in state["renames"]]
        signs = state["touched"], state["covered"], state["pressed"], state["xml"]
        scene = self._reader.read(state["xml"])
        now = State(scene, _view(state["view"]), state["mode"], renames, *signs)
        self._last = (self.page, self.page.calls), now
        return now

    def view(self) -> View:
        return _view(self.page.ask("view"))

    def mode(self) -> int:
        """The tool in hand."""
        return known.mode if (known := self._known) else int(self.page.ask("mode"))

    def category(self, mode: int, anew: bool = False) -> Rect:
        """The toolbar's button for a tool. Every sheet has the same toolbar."""
        if anew or mode not in self._categories:
            self._categories = dict(self.page.ask("categories"))
        return self._categories[mode]

    def echo(self) -> Echo:
        echo, state = self.page.ask("echo")
        if state:
            self._note(state)
        return Echo(**echo)

    def peek(self) -> Scene:
        """The scene alone. Unlike `read`, it leaves the renames to be heard of later."""
        return self._reader.read(self.page.ask("construction"))

    def everything(self) -> str:
        """It differs after any change to an object, a style, the view or the axes."""
        return str([self.page.ask(part) for part in ("construction", "view", "backdrop")])

    def perform(self, action: Action) -> bool:
        """False if what the action awaits did not come."""
        if isinstance(action, Drag) or (isinstance(action, Paint) and action.button == "left"):
            spots, when = self._last_paint
            if any(math.dist(action.at, spot) < DOUBLE_CLICK_PIXELS for spot in spots):
                time.sleep(max(0.0, when + DOUBLE_CLICK_SECONDS - time.monotonic()))
        self.page.send(action)
        if isinstance(action, Paint | Drag):
            ends = [action.at, action.to] if isinstance(action, Drag) else [action.at]
            self._last_paint = ends, time.monotonic()
        return action.awaits is None or self.awaits(action.awaits)

    def settle(self, action: Action) -> None:
        """Waits until the action's target is where the agent, which looked first, found it."""
        if isinstance(action, Click | Scroll):
            self.page.ask("rows", WAIT_MILLISECONDS)
        self.awaits("still")

    def awaits(self, condition: Condition | Literal["released"]) -> bool:
        return bool(self.page.ask("wait", condition, WAIT_MILLISECONDS))

    def dragged(self, rounds: list[dict[str, complex]]) -> list[Scene]:
        """The scene after each round of nudges to free points. The figure is left as it was."""
        moves = [[[label, by.real, by.imag] for label, by in nudges.items()] for nudges in rounds]
        return [read_scene(xml) for xml in self.page.ask("dragged", moves)]

    def lettering(self, view: View) -> list[Lettering]:
        return read_lettering(self.page.ask("svg"), view.canvas.low)

    def ggb(self) -> bytes:
        return base64.b64decode(self.page.ask("ggb"))

    def png(self, scale: int = 2) -> bytes:
        return base64.b64decode(self.page.ask("png", scale))

    def close(self) -> None:
        self.page.close()


def _view(view: dict[str, float]) -> View:
    low = complex(view["left"], view["top"])
    x_scale, y_scale = 1 / view["invXscale"], 1 / view["invYscale"]
    origin = low + complex(-view["xMin"] * x_scale, view["height"] + view["yMin"] * y_scale)
    return View(Box(low, low + complex(view["width"], view["height"])), origin, x_scale, y_scale)
