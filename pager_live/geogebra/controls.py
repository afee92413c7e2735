"""The app's toolbar, dialogs, menus, style bar and algebra view, worked by mouse and keyboard."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from pager_live.geogebra.app import WAIT_MILLISECONDS, App, Echo, Rect
from pager_live.geogebra.scene import Scene
from pager_live.screen.actions import Action, Click, Condition, Key, Paint, Scroll, Type, pixel
from pager_live.screen.view import CANVAS

MOVE, POINT, DELETE, SHOW_LABEL = 0, 1, 6, 28
PALETTE = {
    "green": (0, 100, 0),
    "blue": (0, 0, 255),
    "purple": (153, 51, 255),
    "pink": (244, 0, 153),
    "red": (204, 0, 0),
    "black": (0, 0, 0),
    "grey": (102, 102, 102),
    "brown": (153, 51, 0),
    "orange": (199, 80, 0),
}
"""The style bar's colours, in its order."""
GUTTER, MARBLE = 8, 29
"""Pixels from a row's left edge. A click on its text would open an editor, and round a point."""
KNOB = 16
"""The width of a slider's knob, whose middle stops short of the slider's ends."""


class Miss(Exception):
    """An action did not do what it was meant to."""


@dataclass
class Controls:
    app: App
    log: Callable[[Action], None] = lambda _: None
    """Hears of each action once the app has answered it."""
    distort: Callable[[Paint], Paint] = field(default=lambda action: action)
    """What becomes of a canvas click on its way to the app."""

    def do(self, action: Action) -> None:
        action = self.distort(action) if isinstance(action, Paint) else action
        answered = self.app.perform(action)
        self.log(action)
        if not answered:
            raise Miss(
                f"the app showed no {action.awaits} after a {action.kind} on {action.target}"
            )

    def paint(self, action: Paint) -> Echo:
        """A click that is listened to. What it awaits is waited for only if it picked something."""
        action = self.distort(action)
        self.app.perform(bare := action.model_copy(update={"awaits": None}))
        echo = self.app.echo()
        answered = not (echo.selected and action.awaits) or self.app.awaits(action.awaits)
        self.log(action if echo.selected else bare)
        if not answered:
            raise Miss(f"the app showed no {action.awaits} after a click on {action.target}")
        return echo

    def boxes(self, selector: str, text: str = "") -> list[Rect]:
        return list(self.app.page.ask("boxes", selector, text))

    def click(self, box: Rect, target: str, awaits: Condition | None = None) -> None:
        left, top, right, bottom = map(round, box)
        at = (left + right) // 2, (top + bottom) // 2
        self.do(Click(at=at, box=(left, top, right, bottom), target=target, awaits=awaits))

    def press(
        self, selector: str, target: str, text: str = "", awaits: Condition | None = None
    ) -> None:
        if not (found := self.boxes(selector, text)):
            raise Miss(f"the app shows no {target}")
        self.click(found[0], target, awaits)

    def choose(self, mode: int, confirm: bool = True) -> None:
        """A click on a category opens its list, unless it only closes another.

        The choice needs no `confirm` where its outcome is checked anyway.
        """
        for attempt in range(3):
            self.click(self.app.category(mode, anew=attempt > 0), "tool category")
            if entries := self.boxes(f'li[mode="{mode}"]'):
                self.click(entries[0], f"tool {mode}")
                if not confirm or self.app.mode() == mode:
                    return
        raise Miss(f"tool {mode} could not be chosen")

    def deselect(self) -> None:
        """Ends on the Move tool. A change of tool is what clears the selection."""
        if self.app.mode() == MOVE:
            self.choose(POINT, confirm=False)
        self.choose(MOVE)

    def answer(self, text: str) -> None:
        """Fills in the open dialog."""
        self.do(Key(key="ControlOrMeta+a"))
        self.do(Type(text=text, target="dialog"))
        self.do(Key(key="Enter", target="dialog", awaits="no dialog"))

    def enter(self, text: str) -> None:
        self.press(".AlgebraInput input", "input bar")
        self.do(Key(key="ControlOrMeta+a"))
        self.do(Type(text=text, target="input bar"))
        self.do(Key(key="Enter", target="input bar"))

    def write(self, text: str) -> None:
        """Fills in the open text editor."""
        self.press(".textEditor", "text editor")
        self.do(Type(text=text, target="text editor"))
        self.press(".dialogContainedButton", "OK", awaits="no dialog")

    def dismiss(self) -> None:
        """Closes dialogs and menus. A refused entry opens one dialog on top of another."""
        for _ in range(4):
            if buttons := self.boxes(".dialogBtnPanel button:first-child"):
                self.click(buttons[-1], "Cancel")
            elif closers := self.boxes(".PropertiesViewW .flatButton, .closeButton"):
                self.click(closers[0], "Close")
            elif self.boxes(".gwt-PopupPanel"):
                self.do(Key(key="Escape"))
            else:
                return

    def row(
        self,
        label: str,
        scene: Scene,
        part: Literal["gutter", "marble"],
        adding: bool = False,
        awaits: Condition | None = None,
    ) -> None:
        """Clicks an object's row in the algebra view, after scrolling to it."""
        for _ in range(4):
            left, top, right, bottom = self._row_box(label, scene)
            y = (top + bottom) / 2
            if CANVAS.low.imag + 12 < y < CANVAS.high.imag - 12:
                at = pixel(complex(left + (GUTTER if part == "gutter" else MARBLE), y))
                box = round(left), round(top), round(right), round(bottom)
                self.do(
                    Click(at=at, box=box, adding=adding, awaits=awaits, target=f"{part} of {label}")
                )
                return
            middle = complex(left + GUTTER, CANVAS.centre.imag)
            self.do(
                Scroll(
                    at=pixel(middle),
                    by=round(y - middle.imag),
                    target="algebra view",
                    awaits="still",
                )
            )
        raise Miss(f"the row of {label} could not be scrolled into view")

    def select(self, labels: Sequence[str], scene: Scene) -> None:
        """Selects just these objects, and makes sure of it before anything is done to them."""
        if self.app.mode() != MOVE or self.app.page.ask("selecting"):
            self.deselect()
        self.app.echo()
        for index, label in enumerate(labels):
            self.row(label, scene, "gutter", adding=index > 0)
        if (selected := {*self.app.echo().selected}) != {*labels}:
            raise Miss(f"the rows of {', '.join(sorted(selected)) or 'nothing'} were selected")

    def toggle(self, labels: Sequence[str], scene: Scene) -> None:
        """Shows or hides objects. With any tool but Move, the click would also pick them."""
        if labels and self.app.mode() != MOVE:
            self.choose(MOVE)
        for label in labels:
            self.row(label, scene, "marble")

    def _row_box(self, label: str, scene: Scene) -> Rect:
        """Most rows begin with their label. Texts and typeset formulas go by their order."""
        rows = self.app.page.ask("rows", WAIT_MILLISECONDS)
        bare: dict[str, list[str]] = defaultdict(list)  # t1 and t_1 read alike
        for name, item in scene.items.items():
            if item.type != "text" or item.parents:
                bare[re.sub(r"[_{}]", "", name)].append(name)
        named: dict[str, Rect] = {}
        rest = []
        for row in rows:
            start = re.match(r"\s*(\S+?)(?:\(x\))?\s*[=:]", row["text"])
            if start and bare[start[1]]:
                named[bare[start[1]].pop(0)] = row["box"]
            else:
                rest.append(row["box"])
        unnamed = [name for name in scene.items if name not in named]
        if label not in named and len(unnamed) != len(rest):
            raise Miss(f"the algebra view has no row for {label}")
        return named.get(label) or rest[unnamed.index(label)]

    def restyle(self, labels: list[str], scene: Scene, button: str, choice: int) -> None:
        """Selects objects, and takes an entry from one of the style bar's palettes."""
        with self._palette(labels, scene, button):
            self.click(self.boxes(".SelectionTable td")[choice], "palette entry")

    def fill(self, labels: list[str], scene: Scene, opacity: float) -> None:
        """Selects objects, and sets the slider that stands under the style bar's colours."""
        with self._palette(labels, scene, "Set color"):
            if not (sliders := self.boxes(".gwt-PopupPanel input[type=range]")):
                raise Miss("the app shows no opacity slider")
            self.slide(sliders[0], opacity, "opacity")

    def slide(self, box: Rect, share: float, target: str) -> None:
        left, top, right, bottom = box
        x = left + KNOB / 2 + share * (right - left - KNOB)
        self.do(Click(at=(round(x), round((top + bottom) / 2)), target=target))

    def show_axes(self, shown: bool) -> None:
        """And the grid. The style bar offers both while nothing is selected."""
        if not (wrong := [n for n, on in self.app.page.ask("backdrop").items() if on != shown]):
            return
        self.deselect()
        toggle, button = self.boxes(".toggleStyleBar")[-1], '.TitleBarPanel button[title$="{}"]'
        if not self.boxes(button.format("axes")):
            self.click(toggle, "style bar")
        if "axes" in wrong:
            self.press(button.format("axes"), "the axes' button")
        if "grid" in wrong:
            self.press(button.format("grid"), "the grid's button", awaits="palette")
            self.click(self.boxes(".SelectionTable td")[shown], "palette entry")
        self.click(toggle, "style bar")

    @contextmanager
    def _palette(self, labels: list[str], scene: Scene, button: str) -> Iterator[None]:
        self.select(labels, scene)
        toggle = self.boxes(".toggleStyleBar")[-1]
        selector = f'.TitleBarPanel button[title^="{button}" i]'
        if not self.boxes(selector):
            self.click(toggle, "style bar")
        self.press(selector, button, awaits="palette")
        yield
        # The colours may stay open after a choice. They ignore Escape, and close with the bar.
        self.click(toggle, "style bar")
