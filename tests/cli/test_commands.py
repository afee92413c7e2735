"""The commands, as a user runs them."""

import json
import re
import zipfile

import pytest

TANGENT = "construct the tangent from P to circle c"


def test_solve_leaves_a_run_folder_and_prints_its_result_alone(command, tmp_path):
    done = command("solve", TANGENT, "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["status"]) == (0, "verified")
    assert {goal["holds"] for goal in result["goals"]} == {True}
    assert len(result["assumed"]) == 2

    (run,) = (tmp_path / "runs").iterdir()
    assert {file.name for file in run.iterdir()} == set(result["files"].values())
    assert json.loads((run / "result.json").read_bytes()) == result
    assert json.loads((run / "plan.json").read_bytes())["request"] == TANGENT
    assert (run / "figure.png").read_bytes().startswith(b"\x89PNG")
    entries = map(json.loads, (run / "trajectory.jsonl").read_bytes().splitlines())
    assert sum(entry["entry"] == "action" for entry in entries) == result["counts"]["actions"] > 0
    with zipfile.ZipFile(run / "construction.ggb") as ggb:
        xml = ggb.read("geogebra.xml").decode()
    assert re.search(r'<command name="Tangent">\s*<input a0="P" a1="c"/>', xml)


def test_plan_prints_the_steps_and_the_dag(command, tmp_path):
    done = command("plan", *TANGENT.split())
    steps, graph = done.stdout.split("\nDAG\n")
    assert done.returncode == 0
    assert re.search(r"tangent to c through P +P, c", steps)
    edges = dict(re.findall(r"(\S+) -> (.+)", graph))
    assert edges["P"] == edges["c"]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.thorough
def test_a_printed_plan_is_solved(command, tmp_path):
    plan = command("plan", "Draw segment AB and its midpoint M.", "--json").stdout
    (tmp_path / "saved.json").write_text(plan, encoding="utf-8")
    done = command("solve", "--plan", "saved.json", "--out", "run")
    assert done.returncode == 0
    assert done.stdout.startswith("verified")
    assert "construction.ggb" in done.stdout
    with zipfile.ZipFile(tmp_path / "run" / "construction.ggb") as ggb:
        assert '<element type="point" label="M">' in ggb.read("geogebra.xml").decode()


@pytest.mark.parametrize("arguments", [["--help"], ["plan", TANGENT]], ids=["help", "plan"])
def test_neither_playwright_nor_torch_is_loaded_without_need(command, arguments):
    done = command(*arguments, PYTHONPROFILEIMPORTTIME=1)
    imported = set(re.findall(r"\| +(\w+)\S*$", done.stderr, re.MULTILINE))
    assert done.returncode == 0
    assert "typer" in imported
    assert not imported & {"playwright", "torch"}


@pytest.mark.thorough
def test_doctor_tries_a_construction_when_nothing_is_missing(command):
    done = command("doctor")
    assert done.returncode == 0
    assert re.findall(r"^ok +(\w+):", done.stdout, re.MULTILINE) == [
        "browser",
        "GeoGebra",
        "construction",
    ]


def test_doctor_says_what_is_missing_and_fetches_nothing(command, tmp_path):
    done = command(
        "doctor", "--browser", "nowhere", PAGER_LIVE_CACHE="cache", PAGER_LIVE_GEOGEBRA=""
    )
    assert done.returncode == 3
    assert "missing browser: none at nowhere" in done.stdout
    assert "missing GeoGebra: not in the cache. Run `pager-live setup`" in done.stdout
    assert list(tmp_path.iterdir()) == []
