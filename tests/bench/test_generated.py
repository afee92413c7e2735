"""The project's own problems."""

import json
from itertools import combinations

import pytest

from pager_live.bench.batch import Source
from pager_live.bench.generated.problems import SIZES, drafted
from pager_live.bench.generated.screen import scripted
from pager_live.bench.generated.writing import write_split
from pager_live.plan.subtasks import FUNCTIONS
from pager_live.planners.subtasks import SubTasks, read_subtasks


@pytest.fixture(scope="module")
def drafts():
    return {split: [drafted(split, n)[0] for n in range(1, 61)] for split in ("test", "train")}


def test_every_function_is_used_and_a_problem_has_about_eleven_subtasks(drafts):
    tasks = [task for draft in drafts["test"] for task in draft.tasks]
    assert {task.function for task in tasks} == FUNCTIONS.keys()
    assert 10 <= len(tasks) / len(drafts["test"]) <= 12
    assert SIZES["test"] == 463


def test_no_figure_is_in_two_splits_even_if_it_is_moved_or_turned(drafts):
    def openings(split: str) -> set[tuple[float, ...]]:
        firsts = ([*draft.plane.points.values()][:3] for draft in drafts[split])
        return {(*sorted(round(abs(a - b), 6) for a, b in combinations(p, 2)),) for p in firsts}

    assert len(openings("test")) == 60
    assert not openings("test") & openings("train")


def test_the_subtasks_alone_give_the_figure_that_was_meant(drafts):
    for draft in drafts["test"]:
        layout = read_subtasks(SubTasks((*draft.tasks,), draft.view))
        assert (layout.plan.steps, layout.plan.assumed) == ([*draft.plane.steps.values()], [])
        assert all(len(scripted(task, draft.view)) == task.length for task in draft.tasks)


def test_written_to_disk_it_is_the_same_suite(tmp_path, monkeypatch):
    monkeypatch.setenv("PAGER_LIVE_CACHE", str(tmp_path / "cache"))
    path = write_split("test", tmp_path / "suite", 3)
    read, made = (
        [problem.digest() for problem in Source(*source).problems(3)]
        for source in (("page", str(path)), ("generated", "test"))
    )
    assert read == made
    assert "not PAGE Bench" in json.loads(path.read_bytes().splitlines()[0])["description"]
