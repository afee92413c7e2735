"""Trains the pixel policy three times over, with its controls and ablations, and scores them all.

    OMP_NUM_THREADS=1 python benchmarks/training.py OUT PLOT.svg

Every stage resumes. OUT/seed-0/rl is made as the shipped policy was. No stage but the last
reads the test split.
"""

import io
import json
import subprocess
import sys
from pathlib import Path
from statistics import fmean, stdev

from matplotlib.figure import Figure
from PIL import Image

from pager_live.executors.learned.saved import Saved
from pager_live.screen.view import WINDOW
from pager_live.training.data import Steps
from pager_live.training.evaluation import Scores, evaluate
from pager_live.training.recipe import Recipe
from pager_live.training.reward import Reward
from pager_live.training.steps import files_in, read_turns, write_turns
from pager_live.training.tuning import Tuning

SEEDS = (0, 1, 2)
RECIPE = Recipe.named("pixel")
REWARDS = {"rl": Reward(), "no-distance": Reward(distance=0), "no-geometric": Reward(geometric=0)}
NAMES = {
    "sft": "SFT",
    "longer": "SFT, continued for as long as RL",
    "rl": "RL",
    "no-distance": "RL, no distance term",
    "no-geometric": "RL, no geometric term",
    "blank": "SFT, blank screenshots",
}
Image.new("RGB", WINDOW, "white").save(WHITE := io.BytesIO(), "PNG")


def collected(folder: Path, *arguments: object) -> Path:
    if not (folder / "summary.json").exists():
        command = [sys.executable, "-m", "pager_live", "collect", "--workers", 2, "--out", folder]
        subprocess.run([*map(str, [*command, *arguments])], check=True)
    return folder


def blanked(data: Path, out: Path) -> Path:
    for file in files_in([data]):
        if not (target := out / file.relative_to(data)).exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            white = {"screenshot": WHITE.getvalue(), "picture": None}
            write_turns([turn.model_copy(update=white) for turn in read_turns(file)], target)
    return out


def last_point(policy: Saved) -> dict[str, float]:
    return json.loads((policy.folder / "curves.jsonl").read_text().splitlines()[-1])


def dearness(out: Path, data: list[Path]) -> float:
    """How many supervised updates take the time of one of RL. Both are timed once, back to back."""
    start = Saved.at(out / "seed-0" / "sft")
    rl, sft = (
        last_point(Tuning(method, RECIPE, start, 0, updates).run(data, out / f"pace-{method}"))
        for method, updates in (("rl", 30), ("sft", 150))
    )
    return (rl["seconds"] / rl["update"]) / (sft["seconds"] / sft["update"])


def trained(out: Path, seed: int) -> dict[str, Saved]:
    """All seeds share the rollouts of the first one's supervised policy."""
    folder, practice = out / f"seed-{seed}", collected(out / "practice", "--limit", 300)
    made = {"sft": (sft := Tuning("sft", RECIPE, seed=seed).run([practice], folder / "sft"))}
    sampling = "--executor", "pixel", "--weights", out / "seed-0" / "sft", "--temperature", 1
    data = [practice, collected(out / "rollouts", "--skip", 300, "--limit", 120, *sampling)]
    for name, reward in REWARDS.items():
        recipe = RECIPE.model_copy(update={"reward": reward})
        made[name] = Tuning("rl", recipe, sft, seed).run(data, folder / name)
    updates = round(last_point(made["rl"])["update"] * dearness(out, data))
    made["longer"] = Tuning("sft", RECIPE, sft, seed, updates).run(data, folder / "longer")
    blank = blanked(practice, out / "blank")
    return made | {"blank": Tuning("sft", RECIPE, seed=seed).run([blank], folder / "blank")}


def scored(policy: Saved, test: Path, blank: bool) -> Scores:
    if not (path := policy.folder / "test.json").exists():
        learner = policy.learner().eval()
        rollouts = Steps([test], "pixel", learner.prepare).rollouts()
        if blank:
            white = {"screenshot": learner.prepare(WHITE.getvalue())}
            rollouts = ([turn.model_copy(update=white) for turn in turns] for turns in rollouts)
        path.write_text(evaluate(learner, rollouts).model_dump_json())
    return Scores.model_validate_json(path.read_text())


def spread(values: list[float], digits: int = 1) -> str:
    return f"{fmean(values):.{digits}f} ± {stdev(values):.{digits}f}"


def plot(scores: dict[str, list[Scores]], path: Path) -> None:
    figure = Figure(figsize=(9, 2.9), layout="constrained")
    failed, reward = figure.subplots(1, 2, sharey=True)
    for row, runs in enumerate(scores.values()):
        for axes, name in ((failed, "failed_subtasks"), (reward, "reward")):
            values = [getattr(run, name) for run in runs]
            axes.barh(row, fmean(values), color="#9ecae1")
            axes.plot(values, [row] * len(runs), "o", color="#08306b", markersize=4, clip_on=False)
    failed.set_yticks(range(len(NAMES)), [*NAMES.values()])
    failed.invert_yaxis()
    failed.set(xscale="symlog", xlabel=f"failed sub-tasks, of {scores['sft'][0].subtasks}")
    reward.set(xlabel="mean reward", xlim=(0.6, 1))
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main(out: Path, picture: Path) -> None:
    policies = [trained(out, seed) for seed in SEEDS]
    test = collected(out / "test", "generated", "test")
    scores = {n: [scored(each[n], test, n == "blank") for each in policies] for n in NAMES}
    print("| policy | Step | Task | failed sub-tasks | removed | reward | updates |")
    for name, runs in scores.items():
        pairs = zip(runs, scores["sft"], strict=True)
        removed = [100 - 100 * run.failed_subtasks / was.failed_subtasks for run, was in pairs]
        cells = (
            NAMES[name],
            spread([100 * run.step for run in runs], 2),
            spread([100 * run.task for run in runs], 2),
            ", ".join(str(run.failed_subtasks) for run in runs),
            "" if name in ("sft", "blank") else f"{spread(removed, 0)}%",
            spread([run.reward for run in runs], 4),
            str(last_point(policies[0][name])["update"]),
        )
        print(f"| {' | '.join(cells)} |")
    plot(scores, picture)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
