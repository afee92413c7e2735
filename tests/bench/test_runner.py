"""What keeps a suite's results whole. None of it needs a browser."""

import json
import re
from dataclasses import replace

import pytest

from pager_live.api.options import Options
from pager_live.api.planning import plan_of
from pager_live.api.session import Session
from pager_live.bench.ledger import Ledger
from pager_live.bench.requests import read_requests
from pager_live.bench.runner import Problem, run_suite
from pager_live.bench.summary import summarise
from pager_live.errors import Fault, Refusal


def test_an_id_that_stands_twice_is_refused_before_anything_is_written(tmp_path):
    with pytest.raises(Refusal, match="“a” stands twice"):
        run_suite([Problem("a", ""), Problem("a", "")], tmp_path / "out", Session())
    assert not (tmp_path / "out").exists()


def test_earlier_results_are_replaced_only_when_asked(tmp_path):
    run_suite([Problem("old", "Draw a frobnicator.")], tmp_path, Session())
    with pytest.raises(Refusal, match="--overwrite"):
        run_suite([Problem("new", "")], tmp_path, Session())
    assert json.loads((tmp_path / "results.jsonl").read_bytes())["id"] == "old"
    run_suite([Problem("new", "")], tmp_path, Session(), overwrite=True)
    assert json.loads((tmp_path / "results.jsonl").read_bytes())["id"] == "new"


def test_a_bug_on_one_problem_costs_only_its_own_row(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "pager_live.api.choosing.read_request", lambda text, _: 1 / 0 if text else plan_of(text)
    )
    rows = []
    run_suite([Problem("a", "bug"), Problem("b", "")], tmp_path, Session(), done=rows.append)
    assert [row.status for row in rows] == ["error", "refused"]
    assert "ZeroDivisionError" in rows[0].reason.message


def test_an_output_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Fault, match="out cannot be written"):
        run_suite([], tmp_path / "file" / "out", Session())


def test_a_missing_suite_is_named(tmp_path):
    with pytest.raises(Refusal, match=r"none\.jsonl cannot be read"):
        read_requests(tmp_path / "none.jsonl")


def unknown(*names: str) -> list[Problem]:
    """Problems that are refused as not understood, which stands."""
    return [Problem(name, f"Draw a frobnicator {name}.") for name in names]


def solved(problems, out, **more) -> list[str]:
    rows = []
    run_suite(problems, out, Session(), done=rows.append, **more)
    return [row.id for row in rows]


def test_a_batch_goes_on_after_a_line_that_was_cut_short(tmp_path):
    solved(unknown("a", "b"), tmp_path)
    results = tmp_path / "results.jsonl"
    results.write_bytes(results.read_bytes()[:-20])
    assert solved(unknown("a", "b", "c"), tmp_path) == ["b", "c"]
    assert [row.id for row in Ledger(tmp_path).rows()] == ["a", "b", "c"]


def test_a_corrected_record_is_read_again(tmp_path):
    solved([*unknown("a"), Problem("line-2", Refusal("bad_input", "Broken."))], tmp_path)
    assert solved(unknown("a", "b"), tmp_path) == ["b"]
    assert sorted(run.name for run in (tmp_path / "runs").iterdir()) == ["0001-a", "0002-b"]


@pytest.mark.parametrize(
    ("problems", "more", "cause"),
    [
        (unknown("a"), {"seed": 1}, "other settings: seed 0, not 1"),
        (unknown("a"), {"options": Options(noise=2.0)}, "noise 0.0, not 2.0"),
        (unknown("a"), {"described": {"model": "m"}}, 'model null, not "m"'),
        ([Problem("a", "Draw another.")], {}, "“a”, which was another problem"),
        (unknown("b"), {}, "“a”, which is not among"),
    ],
)
def test_a_folder_of_another_batch_is_refused_and_left_alone(tmp_path, problems, more, cause):
    solved(unknown("a"), tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    with pytest.raises(Refusal, match=cause):
        solved(problems, tmp_path, **more)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


def test_two_commands_do_not_share_a_folder(tmp_path):
    with Ledger(tmp_path).locked(), pytest.raises(Refusal, match="Another command"):
        solved(unknown("a"), tmp_path)


def test_the_page_links_to_each_run_and_keeps_text_as_text(tmp_path):
    problems = [replace(p, difficulty="<i>", skills=("<b>",)) for p in unknown("<u>", "b")]
    summary = run_suite(problems, tmp_path, Session())
    assert summary["by_skill"]["<b>"]["verified"]["problems"] == 2
    page = (tmp_path / "index.html").read_text(encoding="utf-8")
    links = re.findall(r'href="(runs/.*?)"', page)
    assert [(tmp_path / link).is_file() for link in links] == [True, True]
    assert "<svg" in page
    assert not re.search("<[ibu]>", page)


def test_a_folder_with_no_settings_is_scored_again_but_not_resumed(tmp_path):
    row = {"id": "a", "status": "verified", "run": "runs/0001-a", "reason": None, "seconds": 1}
    (tmp_path / "results.jsonl").write_text(json.dumps(row | {"counts": {"repairs": 2}}) + "\n")
    (tmp_path / "summary.json").write_text(json.dumps({"seed": 3, "options": {"noise": 1}}))
    summary = summarise(Ledger(tmp_path))
    assert (summary.repairs, summary.seed, summary.metrics["verified"].mean) == (2, 3, 1)
    with pytest.raises(Refusal, match="--overwrite"):
        solved(unknown("a"), tmp_path)


def test_a_strangers_page_is_not_written_over(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(Refusal, match="would be written over"):
        solved(unknown("a"), tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"


def test_the_score_of_an_unfinished_batch_says_so(tmp_path):
    with pytest.raises(ZeroDivisionError):
        run_suite(unknown("a", "b"), tmp_path, Session(), done=lambda _: 1 / 0)
    assert "Only 1 of 2 problems" in summarise(Ledger(tmp_path)).warnings[0]
