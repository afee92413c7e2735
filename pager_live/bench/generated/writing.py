"""A split as files that `bench page` reads."""

import json
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

from pager_live.api.session import Session
from pager_live.bench.generated.problems import rows_of, step_row
from pager_live.bench.page.files import Line
from pager_live.bench.page.forced import demonstrated
from pager_live.bench.page.layout import Names
from pager_live.bench.page.records import records_of
from pager_live.errors import Refusal
from pager_live.planners.subtasks import SubTasks
from pager_live.runs.folder import drafting, writing


def write_split(
    split: str,
    out: Path,
    limit: int | None = None,
    session: Session | None = None,
    overwrite: bool = False,
    done: Callable[[], None] = lambda: None,
) -> Path:
    """With a session, every step gets its screenshot. Raises a Refusal or a Fault."""
    if (target := out / f"{split}.jsonl").exists() and not overwrite:
        raise Refusal("bad_input", f"{target} exists. Name another folder, or add --overwrite.")

    def kept(name: str, png: bytes) -> str:
        with writing(path := out / "images" / f"{name}.png"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(png)
        return path.relative_to(out).as_posix()

    lines = []
    for row in islice(rows_of(split, kept), limit):
        if session:
            row["steps"] = _photographed(row, session, kept)
        lines.append(json.dumps(row, ensure_ascii=False) + "\n")
        done()
    with drafting(target) as draft:
        draft.write_text("".join(lines), encoding="utf-8")
    return target


def _photographed(
    row: dict[str, Any], session: Session, kept: Callable[[str, bytes], str]
) -> list[dict[str, Any]]:
    (record,) = records_of([Line((Path(),), row["id"], row)], Names(), None)
    assert record.view is not None
    shown, shots = demonstrated(session.app, SubTasks((*record.tasks,)), record.view)
    steps = [step_row(index, move) for index, each in enumerate(shown) for move in each.moves]
    return [
        step | {"screenshot": kept(f"{record.id}/{number:03}", shot)}
        for number, (step, shot) in enumerate(zip(steps, shots, strict=True))
    ]
