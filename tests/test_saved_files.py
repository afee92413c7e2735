"""A file as Notepad saves it, in a folder with spaces and accents, reads as a clean one does."""

import json
from pathlib import Path

import pytest

from pager_live.bench.jgex import read_programs
from pager_live.bench.page.files import lines_at
from pager_live.bench.requests import read_requests
from pager_live.plan import dag

RECORDS = [{"id": "é", "text": "Draw ∠ABC"}, {"id": "2", "text": "Draw a circle"}]
LINES = "\n".join(json.dumps(record, ensure_ascii=False) for record in RECORDS)


def records(path: Path) -> list[object]:
    return [line.fields for line in lines_at(str(path), "test")]


FILES = {
    "requests.jsonl": (read_requests, LINES),
    "programs.txt": (read_programs, "first\na b = segment\nsecond\na b c = triangle"),
    "plan.json": (lambda path: dag.load(path).steps, '{"steps": [\n{"name": "Ω", "op": "point"}]}'),
    "records.jsonl": (records, LINES),
    "records.json": (records, json.dumps(RECORDS, indent=1)),
    "records.csv": (records, "id,text\né,Draw ∠ABC\n2,Draw a circle"),
}


@pytest.mark.parametrize("name", FILES)
def test_it_reads_the_same(name: str, tmp_path: Path) -> None:
    read, text = FILES[name]
    (clean := tmp_path / name).write_bytes(text.encode())
    (saved := tmp_path / "Mes leçons" / f"année 2 {name}").parent.mkdir()
    saved.write_bytes(f"\n{text}\n".replace("\n", "\r\n\r\n").encode("utf-8-sig"))
    assert read(saved) == read(clean) != []
