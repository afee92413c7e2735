"""The shell, from a pipe and at a prompt."""

import io
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from pager_live.cli import shell
from tests.api.conversation import TALK, check_figure
from tests.models.mock import HANG


def test_the_conversation_from_a_file_that_notepad_saved(tmp_path) -> None:
    lines = ["# a lesson", *TALK, "", "help", 'save "my é.ggb"', "save my é.ggb", "save! my é.ggb"]
    done = subprocess.run(
        [sys.executable, "-m", "pager_live", "shell", "--json"],
        input="\r\n".join([*lines, "save x.doc", "quit", "delete A"]).encode("utf-8-sig"),
        cwd=tmp_path,
        capture_output=True,
        timeout=300,
    )
    results = [*map(json.loads, done.stdout.splitlines())]
    saving = ["verified", "refused", "verified", "refused"]
    assert [result["status"] for result in results] == [*TALK.values(), *saving]
    assert "`save!` replaces it" in results[-3]["reason"]["message"]
    assert done.returncode == 2 and b"takes back the last request" in done.stderr
    check_figure(tmp_path / "my é.ggb")


def test_a_slow_model_is_given_the_time_that_is_set(mock, tmp_path) -> None:
    model = ["--model-url", mock.says(steps=HANG, goals=HANG).url, "--model-timeout", "0.3"]
    done = subprocess.run(
        [sys.executable, "-m", "pager_live", "shell", "--json", "--planner", "model", *model],
        input=b"Zeichne einen Kreis",
        cwd=tmp_path,
        capture_output=True,
        timeout=100,
    )
    assert "no answer in 0.3 seconds" in json.loads(done.stdout)["reason"]["message"]


def test_the_prompt_remembers_an_earlier_start(tmp_path, monkeypatch) -> None:
    monkeypatch.setattr(shell, "user_state_path", lambda *_, **__: tmp_path)

    def typed(keys: str) -> list[str]:
        with ThreadPoolExecutor(1) as thread:  # pytest-playwright may have a loop on this one
            return thread.submit(read, keys).result()

    def read(keys: str) -> list[str]:
        with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
            pipe.send_text(keys)
            return [*shell._typed()]

    assert typed("half a thought\x03draw ∠ABC\r\x04") == ["draw ∠ABC"]
    assert typed("\x1b[A\r\x04") == ["draw ∠ABC"]


def test_a_pipe_that_is_not_utf_8_is_refused(monkeypatch) -> None:
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("draw 60°".encode("utf-16"))))
    with pytest.raises(shell.Refusal, match="UTF-8"):
        [*shell._piped()]
