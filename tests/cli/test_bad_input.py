"""Each way of going wrong names its cause and has the contract's exit code.

The `command` fixture sees to it that there is no traceback.
"""

import json
import sys

import pytest

from pager_live.api import choosing
from pager_live.cli.main import main

CIRCLE = "draw a circle"
STATUS = {2: "refused", 3: "error"}
CASES = {
    "empty text": (["solve", " "], 2, "bad_input", "request is empty"),
    "broken plan": (["solve", "--plan", "broken.json"], 2, "bad_input", "broken.json is not a"),
    "missing plan": (["solve", "--plan", "none.json"], 2, "bad_input", "none.json cannot be read"),
    "text and plan": (["solve", CIRCLE, "--plan", "broken.json"], 2, "bad_input", "not both"),
    "unknown words": (["plan", "draw a frobnicator"], 2, "not_understood", "frobnicator"),
    "earlier run": (["solve", CIRCLE, "--out", "earlier"], 2, "bad_input", "--overwrite"),
    "wrong option": (["solve", CIRCLE, "--colour"], 2, "bad_input", "--colour"),
    "missing browser": (
        ["solve", CIRCLE, "--browser", "nowhere"],
        3,
        "browser_missing",
        "no browser at nowhere",
    ),
    "unwritable folder": (
        ["solve", CIRCLE, "--out", "broken.json/run"],
        3,
        "disk",
        "run cannot be written",
    ),
}
each_case = pytest.mark.parametrize(
    ("arguments", "exit_code", "code", "cause"), CASES.values(), ids=list(CASES)
)


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "broken.json").write_text('{"steps": [')
    (tmp_path / "earlier").mkdir()
    (tmp_path / "earlier" / "result.json").write_text("{}")


@each_case
@pytest.mark.sampled(3)
def test_the_cause_is_on_stderr(command, arguments, exit_code, code, cause):
    done = command(*arguments, TERM="dumb")
    assert (done.returncode, done.stdout) == (exit_code, "")
    assert cause in done.stderr


@each_case
@pytest.mark.sampled(2)
def test_with_json_stdout_is_a_result(command, arguments, exit_code, code, cause):
    done = command(*arguments, "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["status"]) == (exit_code, STATUS[exit_code])
    assert result["reason"]["code"] == code
    assert cause in result["reason"]["message"]


@pytest.mark.parametrize("language", [[], ["--jgex"]])
def test_bytes_of_another_encoding_are_refused(command, language):
    done = command("solve", 'add the text "caf\udce9"', "--json", *language)
    result = json.loads(done.stdout)
    assert (done.returncode, result["request"]) == (2, 'add the text "caf?"')
    assert "not UTF-8" in result["reason"]["message"]


def test_a_program_that_is_no_browser_is_an_error(command):
    done = command("solve", CIRCLE, "--json", PAGER_LIVE_BROWSER=sys.executable)
    assert done.returncode == 3
    assert json.loads(done.stdout)["reason"]["code"] == "browser_failed"


def test_a_bug_is_an_error_and_not_a_failed_figure(monkeypatch, capsys):
    monkeypatch.delenv("PAGER_LIVE_DEBUG", raising=False)
    monkeypatch.setattr(choosing, "read_request", lambda *_: 1 / 0)
    monkeypatch.setattr(sys, "argv", ["pager-live", "plan", CIRCLE, "--json"])
    with pytest.raises(SystemExit) as ended:
        main()
    assert ended.value.code == 3
    assert "ZeroDivisionError" in json.loads(capsys.readouterr().out)["reason"]["message"]
