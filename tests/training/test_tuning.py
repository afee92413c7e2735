"""Tiny policies, trained for seconds on rollouts from the real app."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from statistics import pvariance

import pytest
import torch
from safetensors.torch import load_file

from pager_live.errors import Refusal
from pager_live.executors.learned.saved import Saved, untrained
from pager_live.training import trainer
from pager_live.training.checkpoints import publish
from pager_live.training.data import Steps
from pager_live.training.evaluation import scores_on
from pager_live.training.recipe import RECIPES, Recipe
from pager_live.training.reward import Reward
from pager_live.training.rl import Reinforced
from pager_live.training.rounds import Rounds
from pager_live.training.tuning import Tuning
from tests.bench.records import task

TINY = """
policy = { executor = "pixel", width = 8 }
sft = { rate = 1e-2, batch = 8, updates = 100 }
rl = { rate = 5e-3, batch = 4, pool = 2, updates = 30 }
"""


@pytest.fixture(scope="module", autouse=True)
def _one_thread() -> None:
    torch.set_num_threads(1)  # the other core runs other tests


@pytest.fixture(scope="module")
def tiny(tmp_path_factory) -> Path:
    (path := tmp_path_factory.mktemp("recipe") / "tiny.toml").write_text(TINY)
    return path


@pytest.fixture(scope="module")
def recipe(tiny: Path) -> Recipe:
    return Recipe.named(str(tiny))


@pytest.fixture(scope="module")
def unseen(logged) -> Path:
    return logged({723 + 345j: [task("draw_point", (2, 2), (-4, -1))]}, "validation")


@pytest.fixture(scope="module")
def tuned(few: Path, recipe: Recipe, tmp_path_factory) -> Saved:
    return Tuning("sft", recipe).run([few], tmp_path_factory.mktemp("sft"))


@pytest.fixture(scope="module")
def unsteady(tuned: Saved, tmp_path_factory) -> Saved:
    """It reads the axes, and then paints anywhere within 4 px."""
    learner, folder = tuned.learner(), tmp_path_factory.mktemp("unsteady")
    with torch.no_grad():
        learner.loupe.ask.weight.zero_()
        learner.loupe.ask.bias.zero_()[0] = -5
    publish(learner, folder)
    return Saved.at(folder)


def curve(policy: Saved, name: str) -> list[float]:
    lines = (policy.folder / "curves.jsonl").read_text().splitlines()
    return [json.loads(line)[name] for line in lines]


def test_it_learns_to_read_a_view_that_it_has_not_seen(tuned, recipe, unseen) -> None:
    assert scores_on([unseen], untrained(recipe.policy)).step < 0.3
    assert scores_on([unseen], tuned.learner()).task == 1
    assert (tuned.folder / "curves.png").stat().st_size > 5000


def test_training_leaves_the_callers_arithmetic_as_it_was(tuned) -> None:
    assert sys.float_info.min / 2 > 0


def test_rl_raises_the_reward(few, recipe, unsteady, tmp_path) -> None:
    better = Tuning("rl", recipe, unsteady).run([few], tmp_path / "rl")
    rewards, kl = curve(better, "reward"), curve(better, "kl")
    assert sum(rewards[-10:]) / 10 > rewards[0] + 0.1
    assert kl[0] == 0 < kl[-1]


def test_rl_keeps_the_states_whose_rewards_vary_most(few, recipe, unsteady) -> None:
    learner = unsteady.learner()
    turns = next(Steps([few], "pixel", learner.prepare).rollouts())

    def spreads(batch: int) -> list[float]:
        rl = Reinforced(learner, {}, recipe.rl.model_copy(update={"batch": batch}), Reward())
        groups, _ = rl.examples(turns, torch.Generator().manual_seed(0))
        assert {len(group.candidates) for group in groups} == {8}
        return sorted(pvariance(group.rewards) for group in groups)

    every = spreads(len(turns))
    assert spreads(2) == every[-2:] and every[0] < every[-2]


def test_the_kl_term_holds_it_near_the_supervised_policy(few, recipe, unsteady, tmp_path):
    def drift(kl: float) -> float:
        held = recipe.model_copy(update={"rl": recipe.rl.model_copy(update={"kl": kl})})
        policy = Tuning("rl", held, unsteady, updates=15).run([few], tmp_path / str(kl))
        return sum(curve(policy, "kl")[-5:])

    assert drift(10) < drift(0) / 3


@pytest.mark.parametrize("method", ["sft", "rl"])
def test_a_broken_off_training_ends_with_the_same_weights(
    few, recipe, unsteady, tmp_path, monkeypatch, method
) -> None:
    def break_off(point: dict, _: int) -> None:
        if point["update"] == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(trainer, "CHECKPOINT_SECONDS", -1)
    tuning, heard = Tuning(method, recipe, unsteady, updates=4), []
    with pytest.raises(KeyboardInterrupt):
        tuning.run([few], tmp_path / "broken", report=break_off)
    monkeypatch.undo()
    resumed = tuning.run([few], tmp_path / "broken", report=lambda p, _: heard.append(p["update"]))
    assert heard == [3, 4] and curve(resumed, "update") == [1, 2, 3, 4]
    assert resumed.digest == tuning.run([few], tmp_path / "whole").digest != unsteady.digest
    with pytest.raises(Refusal, match="seed 0, not 1"):
        replace(tuning, seed=1).run([few], tmp_path / "broken")


def test_held_out_steps_are_refused(unseen, recipe, tmp_path) -> None:
    with pytest.raises(Refusal, match="validation split"):
        Tuning("sft", recipe).run([unseen], tmp_path)


def test_bad_input_names_its_cause(few, recipe, tuned, tmp_path) -> None:
    for tuning, data, out, says in (
        (Tuning("rl", recipe), few, tmp_path, "--weights"),
        (Tuning("sft", recipe), tmp_path, tmp_path / "out", "holds no steps"),
        (Tuning("rl", recipe, tuned), few, tuned.folder, "another --out"),
    ):
        with pytest.raises(Refusal, match=says):
            tuning.run([data], out, overwrite=True)
    (tmp_path / "policy.json").write_bytes((tuned.folder / "policy.json").read_bytes())
    (tmp_path / "model.safetensors").write_bytes(tuned.weights.read_bytes()[:999])
    with pytest.raises(Refusal, match="damaged"):
        Saved.at(tmp_path).learner()


@pytest.mark.parametrize("name", RECIPES)
def test_the_shipped_recipes_draw_eight_candidates(name: str) -> None:
    assert Recipe.named(name).rl.candidates == 8


@pytest.mark.thorough
def test_two_processes_make_the_update_of_a_doubled_batch(few, tiny, recipe, tmp_path) -> None:
    launch = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node", "2"]
    launch += ["--master-addr", "127.0.0.1", "-m", "pager_live"]
    train = ["train", "sft", few, "--recipe", tiny, "--updates", "3", "--out", tmp_path / "two"]
    subprocess.run([*launch, *train], check=True, env=os.environ | {"ACCELERATE_USE_CPU": "1"})
    doubled = recipe.model_copy(update={"sft": recipe.sft.model_copy(update={"batch": 16})})
    alone = Tuning("sft", doubled, updates=3).run([few], tmp_path / "one")
    shared = load_file(Saved.at(tmp_path / "two").weights)
    assert torch.allclose(shared["kind.weight"], load_file(alone.weights)["kind.weight"], atol=1e-4)


@pytest.mark.thorough
def test_the_loop_keeps_only_what_is_better(command, tiny, tmp_path) -> None:
    arguments = ["--problems", 2, "--validation", 1, "--rounds", 2, "--recipe", tiny]
    assert command("train", "loop", "--out", "loop", *arguments).stdout.strip() == "loop/best"
    written = (tmp_path / "loop" / "rounds.json").read_text()
    best = (-1, -1), ""
    for done in json.loads(written)["rounds"]:
        score = done["validation"]["task"], done["validation"]["reward"]
        assert done["kept"] == (score > best[0])
        best = max(best, (score, done["policy"]), key=lambda entry: entry[0])
    assert Saved.at(tmp_path / "loop" / "best").digest == best[1]
    command("train", "loop", "--out", "loop", *arguments)
    assert (tmp_path / "loop" / "rounds.json").read_text() == written
    assert command("train", "loop", "--out", "loop", *arguments, "--rounds", 0).returncode == 0
    assert Saved.at(tmp_path / "loop" / "best").digest == best[1]


def test_the_loop_leaves_a_folder_that_is_not_its_own(recipe, tuned, tmp_path) -> None:
    (tmp_path / "best").mkdir()
    for start, out, says in ((None, tmp_path, "best exists"), (tuned, tuned.folder, "--weights")):
        with pytest.raises(Refusal, match=says):
            next(Rounds(recipe, start, out, None, None, 1, 1).run(0))
