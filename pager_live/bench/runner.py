"""Running a suite's problems one after another, each into a run folder of its own."""

import json
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from pager_live.api.options import Options
from pager_live.api.planning import Request
from pager_live.api.session import Session
from pager_live.errors import Refusal, Status, Stop
from pager_live.runs.folder import RunFolder, writing
from pager_live.runs.result import Counts, PictureFrame, Reason, Result
from pager_live.show.report import wound_up


@dataclass(frozen=True)
class Problem:
    id: str
    request: Request | Refusal
    scene: Path | None = None
    image: Path | None = None


class Row(BaseModel):
    """A line of results.jsonl."""

    version: Literal[1] = 1
    id: str
    status: Status
    run: str
    reason: Reason | None
    counts: Counts
    seconds: float
    picture_frame: PictureFrame | None = None


def run_suite(
    problems: list[Problem],
    out: Path,
    session: Session,
    *,
    seed: int = 0,
    overwrite: bool = False,
    options: Options | None = None,
    done: Callable[[Row], None] = lambda _: None,
) -> dict[str, object]:
    """Writes each row as it is finished, and gives the summary."""
    if twice := [name for name, count in Counter(p.id for p in problems).items() if count > 1]:
        raise Refusal(
            "bad_input", f"Each problem needs an id of its own, and “{twice[0]}” stands twice."
        )
    results = out / "results.jsonl"
    if results.exists() and not overwrite:
        raise Refusal(
            "bad_input", f"{out} holds earlier results. Name another folder, or add --overwrite."
        )
    with writing(out):
        out.mkdir(parents=True, exist_ok=True)
        results.write_text("", encoding="utf-8")
    rows = []
    for number, problem in enumerate(problems, 1):
        run = f"runs/{number:04}-{re.sub(r'[^A-Za-z0-9_-]+', '_', problem.id)[:60]}"
        if isinstance(problem.request, Refusal):
            result = _stopped(problem.request, RunFolder(out / run, overwrite))
        else:
            result = session.solve(
                problem.request,
                out / run,
                scene=problem.scene,
                image=problem.image,
                seed=seed,
                overwrite=overwrite,
                options=options,
            )
        rows.append(
            row := Row(
                id=problem.id,
                run=run,
                **result.model_dump(include=Row.model_fields.keys() - {"version"}),
            )
        )
        with writing(results), results.open("a", encoding="utf-8") as file:
            file.write(row.model_dump_json() + "\n")
        done(row)
    summary = _summary(rows) | {"seed": seed, "options": asdict(options or Options())}
    with writing(out / "summary.json"):
        (out / "summary.json").write_text(json.dumps(summary, indent=2) + "\n", encoding="utf-8")
    return summary


def _stopped(stop: Stop, folder: RunFolder) -> Result:
    result = Result(status=stop.status, folder=str(folder.path)).stopped(stop)
    wound_up(folder, result)
    return result


def _summary(rows: list[Row]) -> dict[str, object]:
    totals = {name: sum(getattr(row.counts, name) for row in rows) for name in Counts.model_fields}
    statuses = Counter(row.status for row in rows)
    seconds = round(sum(row.seconds for row in rows), 1)
    return {
        "version": 1,
        "problems": len(rows),
        "statuses": dict(statuses),
        **totals,
        "seconds": seconds,
    }
