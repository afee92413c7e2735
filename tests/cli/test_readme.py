"""Every command of the README, as it stands there."""

import os
import re
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from pager_live.runs.result import Result

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="./run is a bash script")
ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"(?s)```sh\n(.*?)```", README)
COMMANDS = [shlex.split(line, comments=True) for block in BLOCKS for line in block.splitlines()]
TEST, INSTALL = ["./run", "test"], ["uv", "tool", "install", "."]
SHIPPED = """
from importlib.util import find_spec
from pager_live.executors.learned.saved import SHIPPED, Saved
from pager_live.training.recipe import Recipe
assert not find_spec("torch") and Saved.at(SHIPPED).digest and Recipe.named("smolvlm")
from pager_live.geogebra.sheet import ASSETS
from pager_live.planners.model.brief import reference
from pager_live.runs.result import Result
from pager_live.show.report import report
assert (ASSETS / "bridge.js").is_file() and "site-packages" in str(ASSETS)
assert "midpoint(" in reference() and b"<style>" in report(Result(status="verified"))
"""


def run(command: list, folder: Path, **variables: object) -> str:
    env = os.environ | {name: str(value) for name, value in variables.items()}
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, f"{command}: {done.stdout}{done.stderr}"
    return done.stdout


def test_the_commands_work_one_after_another(tmp_path: Path) -> None:
    """To save time, the video is at its fastest, and the worksheet has its first problem only."""
    (tmp_path / "run").symlink_to(ROOT / "run")
    (tmp_path / "examples").mkdir()
    problems = (ROOT / "examples" / "problems.txt").read_text(encoding="utf-8")
    (tmp_path / "examples" / "problems.txt").write_text(problems.partition("\n2. ")[0], "utf-8")
    commands = [command for command in COMMANDS if command not in (TEST, INSTALL)]
    printed = "".join(run(command, tmp_path, PAGER_LIVE_PACE=8) for command in commands)

    made = {path.name for line in printed.splitlines() if (path := tmp_path / line).is_file()}
    assert made >= {"report.html", "demo.mp4", "figure.pdf", "figure.tex", "pupils.pdf", "key.pdf"}
    assert "\nDAG\n" in printed
    results = [
        Result.model_validate_json(p.read_bytes()) for p in tmp_path.glob("runs/*/result.json")
    ]
    assert [result.status for result in results] == ["verified"] * 2


def test_the_test_command_is_what_runs_these_tests() -> None:
    assert TEST in COMMANDS
    assert '/run" test' in (ROOT / ".ci" / "run").read_text(encoding="utf-8")


def test_the_install_brings_the_command_and_all_its_files(tmp_path: Path) -> None:
    assert INSTALL in COMMANDS
    run(
        [Path(sysconfig.get_path("scripts"), INSTALL[0]), *INSTALL[1:]],
        ROOT,
        UV_TOOL_DIR=tmp_path / "tools",
        UV_TOOL_BIN_DIR=tmp_path / "bin",
        UV_PYTHON=sys.executable,
        UV_CONSTRAINT="constraints.txt",
    )
    assert "midpoint" in run([tmp_path / "bin" / "pager-live", "plan", "bisect AB"], tmp_path)
    run([tmp_path / "tools" / "pager-live" / "bin" / "python", "-c", SHIPPED], tmp_path)
    for command in (["solve", "bisect AB", "--executor", "pixel"], ["train", "score", "steps"]):
        done = subprocess.run(
            [tmp_path / "bin" / "pager-live", *command], cwd=tmp_path, capture_output=True
        )
        assert done.returncode == 3 and b'pip install ".[train]"' in done.stderr


def test_its_links_lead_somewhere() -> None:
    links = re.findall(r'(?:\]\(|src=")([\w./-]+)[#")]', README)
    assert len(links) > 10
    assert [link for link in links if not (ROOT / link).exists()] == []
