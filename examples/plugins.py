"""An executor and a planner that plug in by import path.

    pager-live bench generated test --reference-plan --open-loop --limit 5 --out runs/axes \\
        --executor examples/plugins.py:AxesReader
    pager-live solve "join (0, 0), (4, 1) and (1, 3)" --planner examples/plugins.py:DotToDot
"""

import io
import re

import numpy as np
from PIL import Image

from pager_live.api.plugins import Move, Observation, Refusal, SubTask

TOOLS = {  # the category's place in the toolbar, and the tool's in its list
    "draw_point": (1, 0),
    "midpoint_or_center": (1, 4),
    "draw_line": (2, 0),
    "draw_segment": (2, 1),
    "draw_polygon": (4, 0),
    "draw_circle_center_point": (5, 0),
}
LEFT, TOP = 270, 100
"""From here on, the screen is canvas."""


class AxesReader:
    """Knows a few tools, and takes the grid's squares for units, which is not always so."""

    def act(self, seen: Observation) -> Move | None:
        if not (seen.earlier or seen.done):
            self.read_axes(seen.screenshot)
        if seen.subtask.function not in TOOLS:
            return None
        category, row = TOOLS[seen.subtask.function]
        x = 26 + 45 * category
        moves = [Move(kind="click", at=(x, 27)), Move(kind="click", at=(x + 50, 86 + 42 * row))]
        for z in seen.subtask.paints:
            at = self.x + z.real * self.scale, self.y - z.imag * self.scale
            moves.append(Move(kind="paint", at=at))
        return moves[len(seen.done)]

    def read_axes(self, screenshot: bytes) -> None:
        grey = np.asarray(Image.open(io.BytesIO(screenshot)).convert("L"))[TOP:670, LEFT:1270]
        columns, rows = np.median(grey, axis=0), np.median(grey, axis=1)
        self.x, self.y = LEFT + int(columns.argmin()), TOP + int(rows.argmin())
        self.scale = float(np.median(np.diff(np.flatnonzero(columns < 240))))


class DotToDot:
    """Joins the coordinates that the question has."""

    def plan(self, question: str, picture: bytes | None) -> list[SubTask]:
        points = re.findall(r"\((-?[\d.]+), ?(-?[\d.]+)\)", question)
        if len(points) < 3:
            raise Refusal("not_understood", "I need the coordinates of three points.")
        return [SubTask.model_validate({"function": "draw_polygon", "args": {"points": points}})]
