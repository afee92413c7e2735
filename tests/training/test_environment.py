import json
import random
from collections.abc import Iterator

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from pager_live.errors import Refusal
from pager_live.training.environment import Construction
from pager_live.training.exercises import exercise

AXIS_GREY = 90


@pytest.fixture(scope="module")
def env() -> Iterator[Construction]:
    with gym.make("pager_live.training.environment:PagerLive-v0") as made:
        yield made.unwrapped


def has_axes(seen: dict) -> bool:
    grey = seen["screenshot"][60:670, 270:, 0] == AXIS_GREY
    return any((grey.mean(way) > 0.5).any() for way in (0, 1))  # a tool list may cover one


def test_it_passes_the_checker(env: Construction) -> None:
    check_env(env, skip_render_check=True, skip_close_check=True)


def test_a_seed_fixes_the_problem_and_the_canvas(env: Construction) -> None:
    first, second = (env.reset(seed=7)[0] for _ in range(2))
    for seen in (first, second):
        seen["screenshot"] = seen["screenshot"][110:670, 280:]
    assert all(np.array_equal(first[name], second[name]) for name in first)


@pytest.mark.thorough
def test_the_reference_ends_verified_and_the_axes_go(env: Construction) -> None:
    seen, _ = env.reset(seed=1, options={"problem": "train-0005"})
    assert seen.keys() == {"question", "picture", "screenshot", "subtask", "done", "earlier"}
    assert json.loads(seen["subtask"]).keys() == {"function", "args"}
    rewards, over = [], False
    while not over:
        assert has_axes(seen) or env.reference()["kind"] != 1  # a dialog dims them
        seen, reward, over, _, info = env.step(env.reference())
        rewards.append(reward)
    assert info == {"holds": True, "status": "verified"} and not has_axes(seen)
    assert min(rewards) > 0.5 and max(rewards) == pytest.approx(1)
    with pytest.raises(gym.error.ResetNeeded):
        env.step(env.action_space.sample())


@pytest.mark.thorough
def test_paints_that_miss_end_it_failed(env: Construction) -> None:
    env.reset(seed=1, options={"problem": "train-0005"})
    verdicts, over = [], False
    while not over:
        action = env.reference()
        action["at"] += 8 * (action["kind"] == 1)
        _, reward, over, _, info = env.step(action)
        assert reward == pytest.approx(0.2 if action["kind"] == 1 else 0.7)
        verdicts.append(info["holds"])
    assert info["status"] == "failed" and [v for v in verdicts if v is not None] == [False] * 4


@pytest.mark.thorough
def test_the_view_and_the_toolbar_differ_between_episodes(env: Construction) -> None:
    first, second = (env.reset(seed=k, options={"problem": "train-0005"})[0] for k in (1, 2))
    assert first["subtask"] == second["subtask"]
    for rows in (slice(0, 50), slice(100, 600)):
        assert not np.array_equal(first["screenshot"][rows], second["screenshot"][rows])


def test_a_problem_of_another_split_is_refused(env: Construction) -> None:
    with pytest.raises(Refusal, match="test-0001"):
        env.reset(options={"problem": "test-0001"})


def test_every_text_is_in_its_space(env: Construction) -> None:
    space = env.observation_space["question"]
    for name in env.problems[:60]:
        request = exercise(name, random.Random(0)).request
        assert (request.plan.request if "drill" in name else request.question) in space
