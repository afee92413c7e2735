"""A batch's folder: its settings, and a row for each problem that is finished."""

import json
import os
import re
import shutil
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field, ValidationError

from pager_live.bench.problem import Problem
from pager_live.errors import Refusal, Status, faults_in
from pager_live.runs.folder import drafting, writing
from pager_live.runs.result import Counts, PictureFrame, Reason
from pager_live.texts import mapping_in

RESULTS, SUMMARY, SETTINGS, PAGE = "results.jsonl", "summary.json", "settings.json", "index.html"
ANEW = "Name another folder, or add --overwrite."


class Row(BaseModel):
    """A line of results.jsonl."""

    version: Literal[1] = 1
    id: str
    status: Status
    run: Annotated[str, Field(pattern=r"^runs/[A-Za-z0-9_-]+$")]
    reason: Reason | None
    counts: Counts
    seconds: float
    picture_frame: PictureFrame | None = None
    reads_api: bool = True
    scores: dict[str, float] = {}
    difficulty: str | None = None
    skills: list[str] = []
    digest: str = ""
    """Of the problem, so that a changed one is noticed."""

    @property
    def is_bad_record(self) -> bool:
        return bool(self.reason and self.reason.code == "bad_input" and not self.scores)


def run_of(number: int, problem: Problem) -> str:
    return f"runs/{number:04}-{re.sub(r'[^A-Za-z0-9_-]+', '_', problem.id)[:60]}"


class Ledger:
    def __init__(self, out: Path) -> None:
        self.out = out

    @classmethod
    def at(cls, path: Path) -> "Ledger":
        """A folder that `bench` made, or a file in it. Raises a Refusal."""
        out = path.parent if path.is_file() else path
        if not (out / RESULTS).is_file():
            raise Refusal("bad_input", f"{path} has no {RESULTS}. `bench` makes one.")
        return cls(out)

    @contextmanager
    def locked(self) -> Iterator[None]:
        with writing(self.out):
            self.out.mkdir(parents=True, exist_ok=True)
            try:
                lock = FileLock(self.out / ".lock").acquire(blocking=False)
            except Timeout:
                raise Refusal("bad_input", f"Another command is working in {self.out}.") from None
        with lock:
            yield

    @property
    def settings(self) -> dict[str, Any]:
        """A folder without the file has its seed and options in its summary."""
        if settings := mapping_in(self.out / SETTINGS):
            return settings
        return {k: v for k, v in mapping_in(self.out / SUMMARY).items() if k in ("seed", "options")}

    def rows(self) -> list[Row]:
        """A last line that a crash cut short is left out."""
        if not (path := self.out / RESULTS).exists():
            return []
        rows, lines = [], path.read_bytes().removeprefix(BOM_UTF8).split(b"\n")
        for number, line in enumerate(lines, 1):
            try:
                rows += [Row.model_validate_json(line)] if line.strip() else []
            except ValidationError as error:
                if number < len(lines):
                    message = f"Line {number} of {path} is damaged ({faults_in(error)})."
                    raise Refusal("bad_input", f"{message} Delete the line.") from error
        return rows

    def resume(self, settings: Mapping[str, Any], wanted: Mapping[str, str]) -> list[Row]:
        """Keeps the rows that stand. `wanted` has each run's digest. Raises a Refusal."""
        strays = [path for name in (SETTINGS, SUMMARY, PAGE) if (path := self.out / name).exists()]
        if strays and not (self.out / RESULTS).exists():
            raise Refusal("bad_input", f"{strays[0]} would be written over. {ANEW}")
        kept = [row for row in self.rows() if _stands(row)]
        if kept and not (self.out / SETTINGS).exists():
            raise Refusal("bad_input", f"{self.out} holds results, and no {SETTINGS}. {ANEW}")
        if kept and (changes := differences(self.settings, settings)):
            message = f"{self.out} was made with other settings: {'; '.join(changes)}."
            raise Refusal("bad_input", f"{message} {ANEW}")
        if other := next((row for row in kept if wanted.get(row.run) != row.digest), None):
            how = "was another problem" if other.run in wanted else "is not among these problems"
            raise Refusal("bad_input", f"{self.out} holds “{other.id}”, which {how}. {ANEW}")
        self.restart(settings, kept)
        return kept

    def restart(self, settings: Mapping[str, Any], kept: Sequence[Row] = ()) -> None:
        try:
            dropped = {row.run for row in self.rows()} - {row.run for row in kept}
        except Refusal:
            dropped = set()
        self.rewrite(kept)
        self.write(SETTINGS, json.dumps(settings, indent=2) + "\n")
        with writing(self.out):
            for name in (SUMMARY, PAGE):
                (self.out / name).unlink(missing_ok=True)
        for run in dropped:
            shutil.rmtree(self.out / run, ignore_errors=True)

    def add(self, row: Row, files: Mapping[str, bytes]) -> None:
        """The row comes last, so that a run that has one is whole."""
        shutil.rmtree(folder := self.out / row.run, ignore_errors=True)
        with writing(folder):
            folder.mkdir(parents=True)
            for name, content in files.items():
                (folder / name).write_bytes(content)
        with writing(path := self.out / RESULTS), path.open("ab") as file:
            file.write(row.model_dump_json().encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())

    def rewrite(self, rows: Sequence[Row]) -> None:
        ordered = sorted(rows, key=lambda row: row.run.partition("-")[0].zfill(20))
        self.write(RESULTS, "".join(row.model_dump_json() + "\n" for row in ordered))

    def write(self, name: str, text: str) -> None:
        with drafting(self.out / name) as draft:
            draft.write_bytes(text.encode(errors="replace"))


def _stands(row: Row) -> bool:
    """A bad record may have been corrected, and costs nothing to read again."""
    return row.status != "error" and not row.is_bad_record


def differences(was: Mapping[str, Any], now: Mapping[str, Any]) -> list[str]:
    found: list[str] = []
    for key in [key for key in {**was, **now} if key != "problems"]:  # --limit may be raised
        old, new = was.get(key), now.get(key)
        if isinstance(old, Mapping) and isinstance(new, Mapping):
            found += differences(old, new)
        elif old != new:
            found.append(f"{key} {json.dumps(old)[:60]}, not {json.dumps(new)[:60]}")
    return found


def check_ids(problems: Sequence[Problem]) -> None:
    if twice := [name for name, count in Counter(p.id for p in problems).items() if count > 1]:
        message = f"Each problem needs an id of its own, and “{twice[0]}” stands twice."
        raise Refusal("bad_input", message)
