"""What is logged, held against what the real app does."""

import json
import os
import random
from pathlib import Path

import pytest

from pager_live.api.session import Session
from pager_live.api.settings import Settings
from pager_live.bench.runner import Problem, run_suite
from pager_live.errors import Refusal
from pager_live.executors.profile import Profile
from pager_live.planners.subtasks import SubTasks
from pager_live.screen.moves import Move
from pager_live.training.collecting import Source
from pager_live.training.drills import DRILLED, EACH
from pager_live.training.exercises import Exercise
from pager_live.training.exporting import export_steps
from pager_live.training.referee import Referee
from pager_live.training.reward import Reward, lands
from pager_live.training.rollouts import Rollout, played
from pager_live.training.steps import Turn, files_in, read_turns
from tests.bench.records import TRIANGLE, VIEW, record, subtasks, task, write

CROSSED = [
    task("draw_line", (-4, 1), (4, 1)),
    task("draw_segment", (2, -2), (2, 3)),
    task("parallel_line", (-2, 1), (2, 3)),
]


def turns_in(folder: Path) -> list[Turn]:
    return [turn for file in files_in([folder]) for turn in read_turns(file)]


def test_a_step_has_its_action_read_back_and_reward(few: Path) -> None:
    turns = turns_in(few)[:5]
    assert [turn.action.kind for turn in turns] == ["click"] * 2 + ["paint"] * 3
    assert [turn.read_back.made for turn in turns[1:3]] == [[], ["A = (1, 1)"]]
    assert [turn.read_back.holds for turn in turns] == [None] * 4 + [True]
    assert [turn.reward for turn in turns] == pytest.approx([0.7] * 4 + [1])
    assert turns[2].view == pytest.approx((600, 300, 50)) and turns[2].action.at == (650, 250)


def test_any_clear_spot_of_a_line_is_admissible_and_picks_it(session, tmp_path) -> None:
    def choose(turn: Turn) -> Move | None:
        if turn.subtask.function == "parallel_line" and len(turn.done) == 2:
            return Move(kind="paint", at=(1150, 316))  # far from the reference's (672, 316)
        return turn.reference

    referee = Referee(session, choose, "p", "train", random.Random(0))
    result = played(Exercise(SubTasks(subtasks(*CROSSED), VIEW)), referee, tmp_path / "run")
    picking = referee.turns[-2]
    assert (result.status, result.counts.repairs, picking.reward) == ("verified", 0, 0.7)
    for taken in ((872, 316), (972, 316)):  # by the segment that crosses it, and by a point
        assert picking.earns(Move(kind="paint", at=taken), Reward(distance=0)) == 0.2


@pytest.mark.parametrize("origin", [772 + 366j, 700 + 301j, 650 + 420j, 840 + 333j])
@pytest.mark.sampled(4)
def test_the_geometric_term_is_never_promised_where_the_figure_fails(logged, origin) -> None:
    on_the_line = [task("draw_point", (x, 1)) for x in (-3, 0, 1)]
    turns = turns_in(logged({origin: CROSSED + on_the_line}, noise=2.5))
    ends = [turn for turn in turns if turn.read_back.holds is not None]
    verdicts = {(t.on_course and lands(t.action, t.admissible), t.read_back.holds) for t in ends}
    assert verdicts >= {(True, True), (False, False)} and (True, False) not in verdicts
    assert all(turn.reward <= 0.7 for turn in ends if not turn.read_back.holds)


@pytest.mark.parametrize("number", range(1, len(DRILLED) // EACH + 2))
@pytest.mark.thorough
def test_the_reference_carries_out_every_operation(session, tmp_path, number: int) -> None:
    name = f"drill-train-{number:04}"
    summary = run_suite([Problem(name, name)], tmp_path, session, work=Rollout("train"))
    assert summary["statuses"] == {"verified": 1}
    assert len(turns_in(tmp_path)) == summary["policy_actions"] > 20


@pytest.mark.thorough
def test_collect_resumes_and_datasets_opens_it(session, command, tmp_path) -> None:
    from datasets import load_dataset

    session.solve("Mark the midpoint M of the segment XY.", tmp_path / "mine" / "first")
    first = json.loads(command("collect", "runs", "mine", "--out", "steps", "--json").stdout)
    (file,) = files_in([tmp_path / "steps"])
    changed = file.stat().st_mtime_ns
    again = command("collect", "runs", "mine", "--out", "steps", "--json")
    assert json.loads(again.stdout) == first and first["statuses"] == {"verified": 1}
    assert file.stat().st_mtime_ns == changed

    rows = load_dataset(str(tmp_path / "steps"), split="train", cache_dir=str(tmp_path / "cache"))
    assert len(rows) == first["steps"] and rows[0]["screenshot"].size == (1280, 720)
    assert "midpoint_or_center" in {json.loads(text)["function"] for text in rows["subtask"]}


def test_recorded_steps_need_no_browser(few: Path, tmp_path: Path) -> None:
    (tmp_path / "screen.png").write_bytes(turns_in(few)[0].screenshot)
    row = record("a", TRIANGLE)
    row["steps"] = [step | {"screenshot": "screen.png"} for step in row["steps"]]
    problems = Source("page", str(write(tmp_path / "train.jsonl", row))).problems(0, None)

    nowhere = Session(Settings(browser=tmp_path / "no browser"))
    run_suite(problems, tmp_path / "steps", nowhere, work=Rollout("train"))
    turns = turns_in(tmp_path / "steps")
    assert len(turns) == len(row["steps"]) and turns[2].view == pytest.approx((772, 366, 50), 1e-4)
    assert all(turn.read_back is None and lands(turn.action, turn.admissible) for turn in turns)


def test_the_export_has_a_picture_for_each_slot(few: Path, tmp_path: Path) -> None:
    out, profile = tmp_path / "trl" / "steps.jsonl", Profile(coordinates="thousand")
    assert export_steps([few], out, profile) == 15
    row = json.loads(out.read_text("utf-8").splitlines()[2])
    asked, said = row["messages"]
    assert [part["type"] for part in asked["content"]] == ["text", "image"]
    assert (out.parent / row["images"][0]).read_bytes() == turns_in(few)[2].screenshot
    assert json.loads(said["content"][0]["text"]) == {"action": "paint", "x": 508, "y": 347}
    with pytest.raises(Refusal, match="--overwrite"):
        export_steps([few], out, profile)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["generated", "training"], "The splits are"),
        (["runs", os.curdir], "no verified run"),
        (["--temperature", "1"], "--temperature is for"),
        (["--weights", os.curdir], "--weights is for"),
    ],
)
@pytest.mark.sampled(2)
def test_bad_input_is_refused(command, arguments: list[str], says: str) -> None:
    done = command("collect", *arguments, "--out", "steps")
    assert done.returncode == 2 and says in done.stderr


def test_a_test_file_is_marked_as_that(tmp_path: Path) -> None:
    assert Source("page", "data/Test-00000.parquet").part == "test"
    rows = record("a", split="test"), record("b", split="train")
    (problem,) = Source("page", str(write(tmp_path / "all.jsonl", *rows))).problems(0, None)
    assert problem.id == "b"
