"""Giving objects the colours, dashes and shading of their steps, and reading them back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pager_live.agent.board import Board
from pager_live.geogebra.controls import PALETTE, Controls
from pager_live.geogebra.scene import Item
from pager_live.plan.model import Step

DASHED, DOTTED = 1, 3
"""The places of the dashed and dotted lines in the style bar's palette."""
OPACITY = 0.25
"""Labels stay readable on it, also where two shaded shapes overlap."""
Until = Callable[[str, Callable[[], list[str]], Callable[[list[str], int], None]], None]


@dataclass
class Styling:
    board: Board
    controls: Controls
    until: Until
    """Mends what reads back wrong, and raises a Failure if it stays so."""

    def strokes(self, steps: Sequence[Step]) -> None:
        """A polygon's style resets its sides', so polygons come first."""
        polygons = [step for step, item in self._built(steps) if item.type == "polygon"]
        for group in (polygons, [step for step in steps if step not in polygons]):
            for colour in dict.fromkeys(filter(None, map(_colour_of, group))):
                self._colour([step for step in group if _colour_of(step) == colour], colour)
            curves = [step for step, item in self._built(group) if item.type != "point"]
            for line in (DASHED, DOTTED):
                self._dash([step for step in curves if _line_of(step) == line], line)

    def shade(self, steps: Sequence[Step]) -> None:
        def wrong() -> list[str]:
            shaded = (item for step, item in self._built(steps) if step.style.shaded)
            return [item.label for item in shaded if abs(item.fill - OPACITY) > 0.06]

        def fill(labels: list[str], _: int) -> None:
            # The slider shares its popup with the colours, which shows one for the whole selection.
            items = self.board.scene.items
            alike = [label for label in labels if items[label].colour == items[labels[0]].colour]
            self.controls.fill(alike, self.board.scene, OPACITY)

        self.until("shade", wrong, fill)

    def _built(self, steps: Sequence[Step]) -> list[tuple[Step, Item]]:
        """A person may delete an object at any moment."""
        return [(s, self.board.item(s.name)) for s in steps if s.name in self.board.labels]

    def _wrong(self, steps: Sequence[Step], is_right: Callable[[Item], bool]) -> list[str]:
        return [*dict.fromkeys(item.label for _, item in self._built(steps) if not is_right(item))]

    def _dash(self, steps: list[Step], line: int) -> None:
        self.until(
            "dash",
            lambda: self._wrong(steps, lambda i: i.dashed and i.dotted == (line == DOTTED)),
            lambda labels, _: self.controls.restyle(
                labels, self.board.scene, "Set line style", line
            ),
        )

    def _colour(self, steps: list[Step], colour: str) -> None:
        def paint(labels: list[str], _: int) -> None:
            # The style bar has one colour button for texts, and another for all else.
            scene = self.board.scene
            texts = [label for label in labels if scene.items[label].type == "text"]
            self.controls.restyle(texts or labels, scene, "Set color", list(PALETTE).index(colour))

        self.until(
            "colour", lambda: self._wrong(steps, lambda item: item.colour == PALETTE[colour]), paint
        )


def _colour_of(step: Step) -> str | None:
    return "grey" if step.style.faint else step.style.colour


def _line_of(step: Step) -> int | None:
    style = step.style
    return DOTTED if style.dotted or style.faint else DASHED if style.dashed else None
