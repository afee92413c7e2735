"""Runs a seeded sample of JGEX programs under noise and meddling, and plots how many are verified.

    python benchmarks/robustness.py OUT PLOT.svg FILE...

It needs matplotlib. OUT gets the sample and a `bench` folder for each setting. A finished folder is
not run again.
"""

import math
import random
import sys
from pathlib import Path

from matplotlib.figure import Figure

from pager_live.api.options import Options
from pager_live.api.planning import Jgex, layout_of, plan_of
from pager_live.api.session import Session
from pager_live.bench.jgex import read_programs
from pager_live.bench.runner import Problem, Row, run_suite
from pager_live.texts import lines_of

SAMPLE = 60
NOISES = {"closed": (0, 3, 5, 8), "open": (0, 1, 2, 3, 5, 8)}
BANDS = ((1, 14), (15, 19), (20, 24), (25, 99))
"""Numbers of steps."""
LOOPS = {"closed": "#0072b2", "open": "#d55e00"}
SETTINGS = {"disturb-0.1": Options(disturb=0.1)} | {
    f"{loop}-{noise}": Options(noise=noise, open_loop=loop == "open")
    for loop in LOOPS
    for noise in NOISES[loop]
}


def sample(files: list[Path], out: Path) -> list[Problem]:
    problems = random.Random(0).sample([p for file in files for p in read_programs(file)], SAMPLE)
    text = "".join(f"{p.id}\n{p.request.text}\n" for p in problems if isinstance(p.request, Jgex))
    out.mkdir(parents=True, exist_ok=True)
    (out / "sample.txt").write_text(text, encoding="utf-8")
    return problems


def outcomes(name: str, problems: list[Problem], out: Path) -> list[bool]:
    if not (out / name / "summary.json").exists():
        with Session() as session:
            run_suite(problems, out / name, session, overwrite=True, options=SETTINGS[name])
    rows = [Row.model_validate_json(line) for _, line in lines_of(out / name / "results.jsonl")]
    verified = [row.status == "verified" for row in rows]
    print(f"{name}: {sum(verified)} of {len(verified)} verified", flush=True)
    return verified


def wilson(trials: list[bool], z: float = 1.96) -> tuple[float, float, float]:
    """The share of successes, and the ends of its 95% interval, in percent."""
    count, share = len(trials), sum(trials) / len(trials)
    middle = share + z * z / (2 * count)
    reach = z * math.sqrt(share * (1 - share) / count + (z / (2 * count)) ** 2)
    scale = 100 / (1 + z * z / count)
    return 100 * share, (middle - reach) * scale, (middle + reach) * scale


def plot(results: dict[str, list[bool]], steps: list[int], path: Path) -> None:
    figure = Figure(figsize=(9, 3.4), layout="constrained")
    by_noise, by_steps = figure.subplots(1, 2, sharey=True)
    bands = [[i for i, count in enumerate(steps) if low <= count <= high] for low, high in BANDS]
    names = [
        f"{min(steps[i] for i in b)}–{max(steps[i] for i in b)}\n(n = {len(b)})" for b in bands
    ]
    for loop, colour in LOOPS.items():
        share, low, high = zip(*(wilson(results[f"{loop}-{n}"]) for n in NOISES[loop]), strict=True)
        by_noise.plot(NOISES[loop], share, "o-", color=colour, label=f"{loop} loop")
        by_noise.fill_between(NOISES[loop], low, high, color=colour, alpha=0.15, linewidth=0)
    for loop, noise, style in (("closed", 5, "o-"), ("open", 1, "s--"), ("open", 2, "o-")):
        shares = [wilson([results[f"{loop}-{noise}"][i] for i in band])[0] for band in bands]
        by_steps.plot(names, shares, style, color=LOOPS[loop], label=f"{loop} loop, {noise} px")
    by_noise.set(xlabel="click noise (px on each axis)", ylabel="verified (%)", ylim=(-4, 104))
    by_steps.set(xlabel="steps in the plan")
    for axes in (by_noise, by_steps):
        axes.legend(frameon=False)
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, metadata={"Date": None, "Creator": None} if path.suffix == ".svg" else {})


def main(out: Path, picture: Path, *files: Path) -> None:
    problems = sample(list(files), out)
    results = {name: outcomes(name, problems, out) for name in SETTINGS}
    plans = (layout_of(plan_of(problem.request), 0, Options()).plan for problem in problems)
    plot(results, [len(plan.steps) for plan in plans], picture)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
