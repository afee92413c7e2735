"""The Settings panel: the only place for ticks, captions and the radius of an angle's arc."""

from collections.abc import Sequence
from dataclasses import dataclass

from pager_live.geogebra.app import Rect
from pager_live.geogebra.controls import Controls, Miss
from pager_live.geogebra.scene import Scene
from pager_live.screen.actions import Drag, Key, Type

PANEL = ".PropertiesViewW"
WIDE = 480
"""Any narrower hides controls. Each sheet sets it wider, and each opening takes 8 px off."""
RADII = 10, 100


@dataclass
class Settings:
    """It shows whatever is selected, so it stays open from one object to the next."""

    controls: Controls

    def decorate(self, labels: Sequence[str], scene: Scene, decoration: int) -> None:
        self._show(labels, scene, "Style")
        self.controls.click(self._field("Decoration:", "button"), "Decoration", awaits="palette")
        self.controls.click(self.controls.boxes(".SelectionTable td")[decoration], "palette entry")

    def resize(self, labels: Sequence[str], scene: Scene, radius: int) -> None:
        self._show(labels, scene, "Style")
        share = (radius - RADII[0]) / (RADII[1] - RADII[0])
        self.controls.slide(self._field("Size", "input"), share, "Size")

    def caption(self, label: str, scene: Scene, text: str) -> None:
        """The app then shows the caption in place of the name."""
        self._show([label], scene, "Basic")
        self.controls.click(self._field("Caption", "input"), "Caption")
        self.controls.do(Key(key="ControlOrMeta+a"))
        self.controls.do(Type(text=text, target="Caption"))
        self.controls.do(Key(key="Enter", target="Caption"))

    def close(self) -> None:
        """And the style bar that it was opened from, which covers some of the canvas."""
        self.controls.dismiss()
        if self.controls.boxes(".TitleBarPanel button.IconButton"):
            self.controls.click(self.controls.boxes(".toggleStyleBar")[-1], "style bar")

    def _show(self, labels: Sequence[str], scene: Scene, tab: str) -> None:
        controls = self.controls
        controls.select(labels, scene)
        if not controls.boxes(PANEL):
            self._open()
        if not controls.boxes(f"{PANEL} .gwt-TabBarItem-selected", tab):
            controls.press(f"{PANEL} .gwt-TabBarItem", f"{tab} tab", tab)

    def _open(self) -> None:
        controls = self.controls
        gear = '.TitleBarPanel button[class="IconButton"]:not([title])'
        if not controls.boxes(gear):
            controls.click(controls.boxes(".toggleStyleBar")[-1], "style bar")
        controls.press(gear, "Settings", awaits="panel")
        left, top, right, bottom = map(round, controls.boxes(PANEL)[0])
        if right - left < WIDE:
            y = (top + bottom) // 2
            controls.do(Drag(at=(left - 4, y), to=(right - WIDE - 40, y), target="Settings' edge"))

    def _field(self, title: str, selector: str) -> Rect:
        box: Rect | None = self.controls.app.page.ask("field", title, selector)
        if box is None:
            raise Miss(f"Settings has no {title.rstrip(':')}")
        return box
