"""The view that the figure is left in."""

from dataclasses import dataclass

from pager_live.agent.board import Board
from pager_live.executors.camera import Camera
from pager_live.geometry.shapes import Box
from pager_live.plan.course import Course
from pager_live.plan.layout import looks_of


@dataclass
class Framing:
    board: Board
    camera: Camera
    course: Course
    is_guided: bool
    keeps_axes: bool

    def go_home(self) -> None:
        if self.camera.away:
            self.camera.go_home()
            self.board.read()

    def show_all(self) -> None:
        if not self.camera.home.shows(frame := self._extent):
            self.camera.show(frame)
            self.board.read()

    def present(self) -> None:
        """A policy needed the axes, and room for the origin. The finished figure may not."""
        if self.is_guided and not self.keeps_axes:
            self.camera.controls.show_axes(False)
        if self.is_guided and not (self.course.layout.stages or self.board.found.items):
            self.camera.fill(self._extent)
            self.board.read()

    @property
    def _extent(self) -> Box:
        return looks_of(self.course.plan, self.course.nodes, False).frame(self.course.figure)
