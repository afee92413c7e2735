"""`bench requests`, run once as a user would on an untidy file."""

import json
import shutil
import subprocess
import sys
import sysconfig

import pytest

from pager_live.geogebra import browsers

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the browser is a shell script")
LINES = [
    '{"id": 1, "text": "Draw segment AB and its midpoint M.", "checks": ["for the scorer"]}',
    "",
    '{"id": "cut", "text": ',
    '{"id": "no-text"}',
    '{"id": "unknown", "text": "Draw a frobnicator."}',
    '{"id": "../x", "text": "Draw triangle ABC."}',
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bench")
    (folder / "requests.jsonl").write_bytes("\r\n".join(LINES).encode("utf-8-sig"))
    browser = folder / "browser"
    browser.write_text(
        f'#!/bin/sh\necho launched >>"{folder}/launches"\nexec "{browsers.ensure()}" "$@"\n'
    )
    browser.chmod(0o755)
    return folder


@pytest.fixture(scope="module")
def done(folder):
    program = shutil.which("pager-live", path=sysconfig.get_path("scripts"))
    arguments = ["bench", "requests", "requests.jsonl", "--out", "out", "--browser", "./browser"]
    return subprocess.run(
        [program, *arguments, "--json"],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


@pytest.fixture(scope="module")
def rows(folder, done):
    assert done.returncode == 0, done.stderr
    lines = (folder / "out" / "results.jsonl").read_bytes().splitlines()
    return [json.loads(line) for line in lines]


def test_every_problem_gets_a_row(rows):
    assert [(row["id"], row["status"]) for row in rows] == [
        ("1", "verified"),
        ("line-3", "refused"),
        ("no-text", "refused"),
        ("unknown", "refused"),
        ("../x", "verified"),
    ]


def test_a_bad_row_is_told_by_its_line(rows, done):
    assert rows[2]["reason"]["code"] == "bad_input"
    assert "Line 4 needs an id and a text" in rows[2]["reason"]["message"]
    assert rows[2]["reason"]["message"] in done.stderr


def test_every_run_folder_is_inside_the_output_folder(folder, rows):
    runs = [(folder / "out" / row["run"]).resolve() for row in rows]
    assert sorted((folder / "out" / "runs").resolve().iterdir()) == runs
    statuses = [json.loads((run / "result.json").read_bytes())["status"] for run in runs]
    assert statuses == [row["status"] for row in rows]


@pytest.mark.usefixtures("rows")
def test_one_browser_serves_all_problems(folder):
    assert (folder / "launches").read_text().split() == ["launched"]


def test_the_summary_totals_the_rows(folder, rows, done):
    summary = json.loads((folder / "out" / "summary.json").read_bytes())
    assert json.loads(done.stdout) == summary
    assert (summary["problems"], summary["statuses"]) == (5, {"verified": 2, "refused": 3})
    for total in ("canvas_clicks", "algebra_picks", "repairs", "disturbances"):
        assert summary[total] == sum(row["counts"][total] for row in rows)
    assert summary["canvas_clicks"] >= 5
