"""Rollouts in the real app, made once."""

from collections.abc import Callable
from pathlib import Path

import pytest

from pager_live.api.options import Options
from pager_live.bench.runner import Problem, run_suite
from pager_live.planners.subtasks import SubTasks
from pager_live.screen.view import CANVAS, View
from pager_live.training.rollouts import Rollout
from tests.bench.records import subtasks, task


@pytest.fixture(scope="session")
def logged(session, tmp_path_factory) -> Callable[..., Path]:
    """Logs each problem's sub-tasks with its origin at its own pixel."""

    def log(problems: dict[complex, list[dict]], split: str = "train", noise: float = 0) -> Path:
        out = tmp_path_factory.mktemp("steps")
        given = [
            Problem(f"p{k}", SubTasks(subtasks(*tasks), View(CANVAS, origin, 50, 50)))
            for k, (origin, tasks) in enumerate(problems.items())
        ]
        run_suite(given, out, session, options=Options(noise=noise), work=Rollout(split))
        return out

    return log


@pytest.fixture(scope="session")
def few(logged) -> Path:
    points = [task("draw_point", (1, 1), (-2, 1.5), (3, -1))]
    return logged({600 + 300j: points, 811 + 402j: points, 934 + 237j: points})
