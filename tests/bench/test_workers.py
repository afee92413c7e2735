"""`bench` as a command, with workers that die, hang and are resumed."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import time

import psutil
import pytest
from PIL import Image

from tests.bench.records import record, write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
POLICY = """
import os, pathlib, signal, time
from pager_live.bench.generated.screen import scripted
from pager_live.screen.view import CANVAS, View

class Moody:
    def act(self, seen):
        print("chatter")
        mood = pathlib.Path(os.environ["MOODS"], seen.question)
        if mood.exists() and seen.question == "hangs":
            time.sleep(600)
        if mood.exists():
            if seen.question == "dies once":
                mood.unlink()
            os.kill(os.getpid(), signal.SIGKILL)
        return scripted(seen.subtask, View(CANVAS, 772 + 366j, 50, 50))[len(seen.done)]
"""
MOODS = ["dies once", "dies", "hangs", "calm"]


def statuses(out) -> list[tuple[str, str]]:
    lines = (out / "results.jsonl").read_bytes().split(b"\n")[:-1] if out.exists() else []
    return [
        (row["id"], (row["reason"] or {}).get("code", "verified")) for row in map(json.loads, lines)
    ]


def until(condition) -> None:
    end = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.05)


@pytest.fixture
def moody(tmp_path):
    """The arguments of a batch with no browser, whose policy does as each question says."""
    Image.new("L", (8, 8)).save(tmp_path / "s.png")
    steps = [step | {"screenshot": "s.png"} for step in record()["steps"]]
    write(tmp_path / "d.jsonl", *(record(mood, question=mood, steps=steps) for mood in MOODS))
    (tmp_path / "moody.py").write_text(POLICY)
    policy = f"{tmp_path / 'moody.py'}:Moody"
    return "bench", "page", "d.jsonl", "--teacher-forced", "--executor", policy, "--out", "out"


@pytest.mark.thorough
def test_a_crash_or_a_hang_costs_its_own_problem_until_the_command_is_repeated(
    tmp_path, moody, command
):
    for mood in MOODS[:3]:
        (tmp_path / mood).touch()
    done = command(*moody, "--workers", 2, "--time-limit", 10, "--json", MOODS=tmp_path)
    codes = "verified", "worker_lost", "time_limit", "verified"
    assert (done.returncode, statuses(tmp_path / "out")) == (0, [*zip(MOODS, codes, strict=True)])
    summary = json.loads(done.stdout)
    assert summary["metrics"]["step"]["problems"] == 2
    assert "2 of 4 problems ended in an error" in summary["warnings"][0]

    again = command(*moody, MOODS=tmp_path / "none")
    assert "2 of 4 problems are already done" in again.stderr
    assert statuses(tmp_path / "out") == [(mood, "verified") for mood in MOODS]


@pytest.mark.thorough
def test_a_killed_browser_and_a_killed_command_lose_nothing(tmp_path, command):
    write(tmp_path / "d.jsonl", *map(record, "abcde"), {"id": "bad"})
    arguments, out = (
        ["bench", "page", "d.jsonl", "--reference-plan", "--out", "out"],
        tmp_path / "out",
    )
    program = shutil.which("pager-live", path=sysconfig.get_path("scripts"))
    first = psutil.Popen([program, *arguments], cwd=tmp_path, stderr=subprocess.DEVNULL)
    try:
        until(lambda: (out / "results.jsonl").exists() and statuses(out))
        family = first.children(recursive=True)
        next(p for p in family if "--remote-debugging-pipe" in " ".join(p.cmdline())).kill()
        until(lambda: len(statuses(out)) >= 3)
        family += first.children(recursive=True)
    finally:
        first.kill()
    assert 3 <= len(statuses(out)) < 6
    until(lambda: not any(map(is_alive, family)))
    assert command(*arguments).returncode == 0
    assert statuses(out) == [*((name, "verified") for name in "abcde"), ("bad", "bad_input")]
    assert not (out / ".scratch").exists()


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.thorough
def test_a_ray_cluster_needs_none_of_our_files_and_outlives_a_worker(
    tmp_path, moody, command, monkeypatch
):
    """The node's working folder is not the command's, so it cannot find s.png by its name."""
    from ray.cluster_utils import Cluster

    monkeypatch.setenv("MOODS", os.fspath(tmp_path))
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    (tmp_path / "dies once").touch()
    cluster = Cluster(
        initialize_head=True, head_node_args={"num_cpus": 2, "include_dashboard": False}
    )
    try:
        done = command(*moody, "--ray", cluster.address)
    finally:
        cluster.shutdown()
    assert statuses(tmp_path / "out") == [(mood, "verified") for mood in MOODS], done.stderr
    assert (tmp_path / "out" / "runs" / "0004-calm" / "marks.html").is_file()
