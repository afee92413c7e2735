"""A sub-task done as the paper's references do it: category, tool, then each position in turn."""

from dataclasses import dataclass

from pager_live.geogebra.controls import Controls
from pager_live.plan.subtasks import LABEL, SubTask
from pager_live.screen.actions import Paint, pixel
from pager_live.screen.view import View


@dataclass
class Literal:
    controls: Controls
    canvas_clicks: int = 0

    def play(self, subtask: SubTask, view: View) -> None:
        """It may raise Miss."""
        text, labels = subtask.args.text or "", subtask.function == LABEL
        if subtask.tool.mode is None:
            self.controls.enter(text)
            return
        self.controls.choose(subtask.tool.mode)
        for z in subtask.paints:
            self.canvas_clicks += 1
            self.controls.do(Paint(at=pixel(view.pixel(z)), awaits="editor" if labels else None))
        if labels:
            self.controls.write(text)
