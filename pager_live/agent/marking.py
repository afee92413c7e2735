"""Putting the textbook marks on a finished figure. One that cannot be made is left out."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from pager_live.agent.board import Board
from pager_live.executors.camera import Camera
from pager_live.executors.geometric import CANVAS_ATTEMPTS
from pager_live.executors.task import Executor, Task
from pager_live.geogebra.controls import PALETTE, Miss
from pager_live.geogebra.scene import Item, Scene
from pager_live.geometry.shapes import AngleMark, Shape, Straight, gap
from pager_live.plan.marks.model import ARC, MOST_CLASSES, Corner, Crossing, Marks, Side
from pager_live.plan.operation import OPERATIONS

ATTEMPTS = 0, 1, CANVAS_ATTEMPTS
"""The last picks from the algebra view, where no click can miss."""
ARROWS = TICKED_ARC = 3
"""In the app's lists of decorations, the place before one arrowhead, and that of one tick."""


@dataclass(frozen=True)
class Dress:
    """What the object that bears a mark is to look like."""

    decoration: int = 0
    text: str = ""
    radius: int | None = None
    colour: str | None = None


class Marking:
    """Each mark is borne by a segment or an angle, which depends on the figure's own points."""

    def __init__(
        self, board: Board, executor: Executor, camera: Camera, undo: Callable[[Scene], None]
    ) -> None:
        self.board, self.executor, self.camera, self._undo = board, executor, camera, undo

    def bearers(self, marks: Marks) -> dict[str, Dress]:
        """Finds or makes an object for each mark, and gives their labels."""
        found: dict[str, Dress] = {}
        for label, dress in self._bearers(marks):
            if label is not None:
                found[label] = dress
        if self.camera.away:
            self.camera.go_home()
            self.board.read()
        return found

    def _bearers(self, marks: Marks) -> Iterator[tuple[str | None, Dress]]:
        for side in marks.sides:
            after = ARROWS if side.arrows else 0
            decoration = self._unused("segment", after, side.arrows or side.ticks)
            if decoration or side.text:
                label = self._side(side)
                colour = label and self._colour_under(label)
                yield label, Dress(decoration, side.text, colour=colour)
        for corner in marks.corners:
            decoration = self._unused("angle", TICKED_ARC - 1, corner.ticks)
            if corner.ticks and not (decoration or corner.text or corner.step):
                continue
            radius = None if corner.radius == ARC else corner.radius
            yield self._corner(corner), Dress(decoration, corner.text, radius)
        for crossing in marks.crossings:
            yield self._crossing(crossing), Dress()

    def _unused(self, kind: str, after: int, count: int) -> int:
        """The scene's own ticks would say that its objects equal ours. 0 if no others are left."""
        items = self.board.found.items.values()
        used = {item.decoration for item in items if item.type == kind and item.visible}
        free = [n for n in range(after + 1, after + MOST_CLASSES + 1) if n not in used]
        return free[count - 1] if 0 < count <= len(free) else 0

    def _picks(self, names: tuple[str, ...]) -> tuple[str, ...]:
        """A person may delete a point at any moment."""
        labels = self.board.labels
        return tuple(labels[name] for name in names) if labels.keys() >= set(names) else ()

    def _side(self, side: Side) -> str | None:
        ends = self._picks(side.ends)

        def fits(item: Item) -> bool:
            same_way = item.ends == ends or (not side.arrows and item.ends == ends[::-1])
            return item.type == "segment" and same_way

        if not ends:
            return None
        a, b = map(self.board.scene.point, ends)
        return self._get("segment", ends, Straight(a, b, "segment"), fits)

    def _colour_under(self, label: str) -> str | None:
        """A segment that is laid over a stroke takes the stroke's colour."""
        board = self.board
        own, close = board.scene.items[label].shape, 1e-7 * board.size
        if label in board.labels.values() or not isinstance(own, Straight):
            return None
        under = {
            item.colour
            for item in board.scene.items.values()
            if item.visible and not item.dashed and isinstance(item.shape, Straight)
            if gap(own.a, item.shape) + gap(own.b, item.shape) < close
        }
        return next((n for n, rgb in PALETTE.items() if rgb in under - {PALETTE["black"]}), None)

    def _corner(self, corner: Corner) -> str | None:
        if corner.step:
            return self.board.labels.get(corner.step)
        if not (picks := self._picks(corner.points)):
            return None

        def fits(item: Item) -> bool:
            return _is_angle(item) and item.inputs in (picks, picks[::-1])

        return self._get("angle_mark", picks, AngleMark(*map(self.board.scene.point, picks)), fits)

    def _crossing(self, crossing: Crossing) -> str | None:
        size = self.board.size
        strokes = [
            (label, item.shape)
            for label, item in self.board.scene.items.items()
            if item.visible and isinstance(item.shape, Straight) and item.type != "vector"
        ]
        picks: list[str] = []
        for way in crossing.ways:
            beside = [crossing.at + way * size * share for share in (-0.01, 0.01)]
            picks += [n for n, s in strokes if all(gap(z, s) < 1e-7 * size for z in beside)][:1]
        if len(picks) < 2:
            return None
        return self._get(
            "angle_mark",
            tuple(picks),
            90.0,
            lambda item: _is_angle(item) and item.parents == set(picks),
        )

    def _get(
        self, op: str, picks: tuple[str, ...], expected: Shape, fits: Callable[[Item], bool]
    ) -> str | None:
        """By ancestry, so a figure that is tidied a second time gets no second mark."""
        board, tool = self.board, OPERATIONS[op].tool
        assert tool is not None
        own = [item for label, item in board.scene.items.items() if label not in board.foreign]
        steps = set(board.labels.values())
        spare = [item for item in own if item.visible or item.label not in steps]
        if found := max(filter(fits, spare), key=lambda item: item.visible, default=None):
            return found.label
        for attempt in ATTEMPTS:
            before = board.scene
            with suppress(Miss):
                self.executor.carry_out(Task(op, tool, picks, "", expected), board.state, attempt)
                new = [item for n, item in board.read().items.items() if n not in before.items]
                if len(new) == 1 and fits(new[0]):
                    return new[0].label
            self._undo(before)
        return None


def _is_angle(item: Item) -> bool:
    return item.command == "Angle" and item.never_reflex
