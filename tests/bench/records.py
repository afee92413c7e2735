"""Small records, and stand-ins for a model that acts."""

import json
import re

from pager_live.bench.generated.problems import step_row
from pager_live.bench.generated.screen import scripted
from pager_live.plan.subtasks import SubTask
from pager_live.screen.view import CANVAS, View
from tests.models.mock import text_in

VIEW = View(CANVAS, 772 + 366j, 50, 50)


def task(function: str, *points: tuple[float, float], **args: object) -> dict:
    return {"function": function, "args": args or {"points": [[*point] for point in points]}}


def subtasks(*tasks: dict) -> tuple[SubTask, ...]:
    return tuple(map(SubTask.model_validate, tasks))


TRIANGLE = [
    task("draw_polygon", (0, 0), (4, 0), (1, 3)),
    task("midpoint_or_center", (0, 0), (4, 0)),
]


def record(name: str = "a", tasks: list[dict] = TRIANGLE, **more: object) -> dict:
    shown = [scripted(subtask, VIEW) for subtask in subtasks(*tasks)]
    steps = [step_row(index, move) for index, moves in enumerate(shown) for move in moves]
    return {"id": name, "question": "Draw it.", "tasks": tasks, "steps": steps} | more


def write(path, *rows: dict):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def actor(span=(1280, 720), spoil=lambda move: None):
    """A model that knows the view, and answers in this span. `spoil` may reply in its place."""

    def reply(messages: list[dict]) -> str:
        told, done = re.search(
            r"(?s)Sub-task: (.*)\nIts actions so far:(.*)", text_in(messages)
        ).groups()
        move = scripted(SubTask.model_validate_json(told), VIEW)[done.count('"action"')]
        said = {"text": move.text}
        if move.at:
            said = {"x": move.at[0] * span[0] / 1280, "y": move.at[1] * span[1] / 720}
        return spoil(move) or json.dumps({"action": move.kind, **said})

    return reply
