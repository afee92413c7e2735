"""The reference actions of a sub-task, from where the blank sheet has its controls."""

from pager_live.geometry.shapes import Box
from pager_live.plan.subtasks import FUNCTIONS, LABEL, SubTask
from pager_live.screen.actions import pixel
from pager_live.screen.moves import Move
from pager_live.screen.view import View

INPUT_BAR, EDITOR, OK = (51, 688, 1231, 712), (450, 308, 840, 418), (736, 468, 832, 504)
LISTS = {
    1: (200, {1: 0, 19: 4}),
    2: (247, {2: 0, 15: 1, 18: 3}),
    3: (211, {4: 0, 3: 1, 8: 2, 9: 3, 13: 4}),
    4: (168, {16: 0}),
    5: (276, {10: 0, 24: 4, 21: 7}),
    6: (212, {56: 1, 57: 2}),
    9: (127, {17: 1}),
}
"""For each category: its list's width, which the fonts change a little, and its tools' rows."""


def scripted(subtask: SubTask, view: View) -> list[Move]:
    """None for a function that the paper does not have."""
    if subtask.function not in FUNCTIONS:
        return []
    typing = Move(kind="type", text=subtask.args.text or "")
    if (mode := subtask.tool.mode) is None:
        return [_click(INPUT_BAR), typing]
    category, (width, rows) = next(entry for entry in LISTS.items() if mode in entry[1][1])
    left, top = 6 + 45 * category, 65 + 42 * rows[mode]
    moves = [_click((left, 7, left + 40, 47)), _click((left, top, left + width, top + 42))]
    moves += [Move(kind="paint", at=pixel(view.pixel(z))) for z in subtask.paints]
    return moves + [_click(EDITOR), typing, _click(OK)] * (subtask.function == LABEL)


def opening_click(subtask: SubTask) -> Move | None:
    return next(iter(scripted(subtask, View.graduated(Box(0j, 0j)))), None)


def _click(box: tuple[int, int, int, int]) -> Move:
    return Move(kind="click", at=((box[0] + box[2]) // 2, (box[1] + box[3]) // 2), box=box)
