"""The figure at its last verified step, which outlives the browser."""

from dataclasses import dataclass, replace
from typing import Self

from pager_live.agent.board import Board
from pager_live.geogebra.ggb_file import GgbFile
from pager_live.plan.course import Course
from pager_live.plan.layout import Layout
from pager_live.runs.trajectory import Sheet
from pager_live.screen.view import View


@dataclass(frozen=True)
class Checkpoint:
    """It costs no call of the browser, as the agent has read the construction anyway."""

    board: Board
    layout: Layout
    sheet: Sheet
    scene: GgbFile | None

    def at(self, board: Board, layout: Layout, view: View) -> Self:
        place = {"origin": (view.origin.real, view.origin.imag), "pixels_per_unit": view.x_scale}
        built = board.state.xml if board.scene.items else ""
        sheet = self.sheet.model_copy(update=place | {"construction": built})
        return replace(self, board=board.copy(), layout=layout, sheet=sheet)

    def restore(self, board: Board, course: Course) -> Sheet:
        sheet = self.sheet
        board.app.restart()
        board.app.new_sheet(sheet.view, sheet.axes, self.scene, sheet.backdrop, sheet.construction)
        board.become(self.board)
        board.read()
        course.start(self.layout)
        return sheet

    @property
    def ggb(self) -> bytes | None:
        """None before the first step."""
        sheet = self.sheet
        file = self.scene or GgbFile.blank(sheet.view, sheet.axes)
        return file.holding(sheet.construction).packed if sheet.construction else None
