"""A file as Notepad or a spreadsheet saves it reads as a clean one does, or is told why not."""

import json
from pathlib import Path

import pytest

from pager_live.bench.batch import Source
from pager_live.bench.jgex import read_programs
from pager_live.bench.page.files import lines_at
from pager_live.bench.requests import read_requests
from pager_live.errors import Refusal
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


@pytest.mark.parametrize(
    "text",
    [
        'id,question,drawing_difficulty,split\n1,"A, B",easy,test\n  \n,,,\n',
        "id;question;drawing_difficulty;split\n1;A, B;easy;test",
        "sep=;\nid;question;drawing_difficulty;split\n1;A, B;easy;test",
        "id\tquestion\tdrawing_difficulty\tsplit\n1\tA, B\teasy\ttest",
        'ID, Question , Drawing Difficulty, Split\n1, "A, B", easy , Test \n2, C, hard, train',
    ],
)
def test_a_table_of_records(text: str, tmp_path: Path) -> None:
    (path := tmp_path / "records.csv").write_bytes(text.encode())
    (problem,) = Source("page", str(path), split="test").problems(None)
    assert (problem.id, problem.request, problem.difficulty) == ("1", "A, B", "easy")


def test_a_heading_that_the_user_names_keeps_its_spelling(tmp_path: Path) -> None:
    (path := tmp_path / "records.csv").write_bytes(b"ID,Text\n1,Draw AB")
    (problem,) = Source("page", str(path), fields=["question=Text"]).problems(None)
    assert (problem.id, problem.request) == ("1", "Draw AB")


def test_a_request_may_name_its_files_as_windows_does(tmp_path: Path) -> None:
    (path := tmp_path / "a.jsonl").write_bytes(rb'{"id": 1, "text": "", "scene": "my\\a.ggb"}')
    assert read_requests(path)[0].scene == tmp_path / "my" / "a.ggb"


@pytest.mark.parametrize("suite", ["requests", "page"])
def test_a_list_is_no_json_lines(suite: str, tmp_path: Path) -> None:
    (path := tmp_path / "a.jsonl").write_bytes(json.dumps(RECORDS).encode())
    with pytest.raises(Refusal, match=r"(?i)line 1 .*is no JSON object.* one object to a line"):
        raise Source(suite, str(path)).problems(None)[0].request


@pytest.mark.parametrize("suite", ["requests", "pictures", "jgex"])
def test_an_empty_file_is_no_finished_batch(suite: str, tmp_path: Path) -> None:
    (path := tmp_path / "empty").write_bytes(b"\r\n")
    with pytest.raises(Refusal, match="has no problem"):
        Source(suite, str(path)).problems(None)
