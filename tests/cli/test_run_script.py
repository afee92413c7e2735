"""./run, in a copy of the checkout, with a Python that only notes what it is asked."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="./run is a bash script")
ROOT = Path(__file__).parents[2]
PYTHON = """#!/bin/sh
case "$*" in
"-m venv"*) mkdir -p "$4/bin"; cp "$0" "$4/bin/python" ;;
"-m pip install"*)
    echo chatter; echo "$*" >>"$NOTES"; [ -z "$OFFLINE" ] || exit 1
    printf '#!/bin/sh\\npwd -P; printf "%%s\\\\n" "$@"; exit 2' >.venv/bin/pager-live
    chmod +x .venv/bin/pager-live ;;
esac
"""


@pytest.fixture
def run(tmp_path):
    for folder in ("bin", "the project"):
        (tmp_path / folder).mkdir()
    for name in ("run", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path / "the project")
    for tool in ("bash", "cat", "chmod", "cksum", "cp", "dirname", "mkdir", "readlink", "tee"):
        (tmp_path / "bin" / tool).symlink_to(shutil.which(tool))
    (tmp_path / "bin" / "python3").write_text(PYTHON)
    (tmp_path / "bin" / "python3").chmod(0o755)
    (tmp_path / "link").symlink_to(Path("the project", "run"))
    env = os.environ | {"PATH": str(tmp_path / "bin"), "NOTES": str(tmp_path / "installs")}
    return lambda *arguments, **variables: subprocess.run(
        ["./link", *arguments], cwd=tmp_path, env=env | variables, capture_output=True, text=True
    )


def test_the_folder_arguments_and_exit_code_are_passed_on(run, tmp_path):
    done = run("solve", "two words")
    assert done.stdout.splitlines() == [str(tmp_path.resolve()), "solve", "two words"]
    assert done.returncode == 2
    assert "chatter" in done.stderr


def test_it_installs_again_only_after_a_change(run, tmp_path):
    run()
    assert run().stderr == ""
    (tmp_path / "the project" / "constraints.txt").write_text("rich==15.0.0\n")
    run()
    installs = (tmp_path / "installs").read_text().splitlines()
    assert ["-c constraints.txt" in install for install in installs] == [True, True]


@pytest.mark.parametrize(
    ("arguments", "needs_torch"),
    [
        (("solve", "--executor", "pixel"), True),
        (("bench", "--executor=vlm", "--weights=adapter"), True),
        (("train", "sft"), True),
        (("solve", "--executor", "vlm", "a train of circles"), False),
        (("collect", "practice", "train"), False),
    ],
)
def test_the_train_extra_comes_only_when_it_is_needed(run, tmp_path, arguments, needs_torch):
    run(*arguments)
    assert (".[train]" in (tmp_path / "installs").read_text()) == needs_torch


def test_a_failed_install_is_an_error_and_is_tried_again(run):
    done = run("solve", "--json", OFFLINE="yes")
    assert (done.returncode, json.loads(done.stdout)["status"]) == (3, "error")
    assert "chatter" in run().stderr


def test_an_old_python_is_named_as_the_cause(run, tmp_path):
    (tmp_path / "bin" / "python3").write_text("#!/bin/sh\nexit 1\n")
    done = run("doctor")
    assert (done.returncode, done.stdout) == (3, "")
    assert "Python 3.11 or later is needed" in done.stderr
