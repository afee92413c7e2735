"""The commands that train a policy, score it, and export its data."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer

from pager_live.cli import display
from pager_live.cli.options import (
    Browser,
    Bundle,
    Json,
    Overwrite,
    ProfileName,
    RayAddress,
    TimeLimit,
    Workers,
    profile_named,
    settings_for,
)
from pager_live.errors import Refusal

if TYPE_CHECKING:
    from pager_live.training.evaluation import Scores
    from pager_live.training.trainer import Report

app = Typer(help="Train a policy that sees only the screen.", no_args_is_help=True)
Data = Annotated[list[Path], Argument(help="Folders that `collect` made.", show_default=False)]
Out = Annotated[Path, Option(help="The folder for the policy. An earlier one is resumed.")]
RecipeName = Annotated[
    str | None,
    Option(
        "--recipe",
        metavar="NAME",
        help="pixel, smolvlm, qwen3-vl-8b or F.toml. By default that of --weights, or pixel.",
    ),
]
Start = Annotated[Path | None, Option(metavar="DIR", help="A trained policy to go on from.")]
Updates = Annotated[int | None, Option(min=1, help="In place of the recipe's epochs.")]
Seed = Annotated[int, Option(min=0, max=2**32, help="Fixes the first weights, and every draw.")]
LINES = 20
"""Where there is no terminal for a bar, so many lines tell of the progress."""


def _ready() -> None:
    from pager_live.executors.learned.saved import need_extra

    need_extra("train", ("torch", "safetensors", "accelerate", "matplotlib"))


@contextmanager
def _reporting() -> "Iterator[Report]":
    with display.progress("preparing the steps", timed=True) as update:

        def report(point: dict[str, float], total: int) -> None:
            number = int(point["update"])
            said = ", ".join(f"{k} {v:.4g}" for k, v in point.items() if k != "update")
            update(completed=number, total=total, description=said)
            if not display.err.is_terminal and not number % max(total // LINES, 1):
                display.err.print(f"update {number} of {total}: {said}")

        yield report


def _tuning(method: Literal["sft", "rl"], says: str) -> None:
    @app.command(method, help=f"{says} The same command resumes.")
    def tune(
        data: Data,
        out: Out,
        recipe: RecipeName = None,
        weights: Start = None,
        updates: Updates = None,
        seed: Seed = 0,
        overwrite: Overwrite = False,
    ) -> None:
        _ready()
        from pager_live.executors.learned.saved import Saved
        from pager_live.training.tuning import Tuning, recipe_for

        start = Saved.at(weights) if weights else None
        tuning = Tuning(method, recipe_for(recipe, start), start, seed, updates)
        with _reporting() as report:
            display.out.print(str(tuning.run(data, out, overwrite, report).folder))


_tuning("sft", "Tune a policy on the reference actions of logged steps.")
_tuning("rl", "Improve the policy in --weights by offline RL on logged steps.")


@app.command()
def loop(
    out: Annotated[Path, Option(help="The folder for all of it. An earlier one is resumed.")],
    rounds: Annotated[int, Option(min=0, help="Of RL, after the supervised start.")] = 3,
    problems: Annotated[int, Option(min=1, help="To collect in each round.")] = 100,
    validation: Annotated[int, Option(min=1, help="Problems to choose by.")] = 40,
    recipe: RecipeName = None,
    weights: Start = None,
    updates: Updates = None,
    seed: Seed = 0,
    workers: Workers = None,
    ray: RayAddress = None,
    time_limit: TimeLimit = 900,
    browser: Browser = None,
    geogebra: Bundle = None,
) -> None:
    """Collect, train and evaluate in rounds, and keep what is better. The same command resumes."""
    _ready()
    from pager_live.bench.batch import Workforce
    from pager_live.executors.learned.saved import Saved
    from pager_live.training.rounds import Rounds
    from pager_live.training.tuning import recipe_for

    start = Saved.at(weights) if weights else None
    settings = settings_for(browser, geogebra, False, None, None, None)
    workforce = Workforce(settings, workers, time_limit, ray)
    chosen, progress = recipe_for(recipe, start), partial(display.progress, timed=True)
    work = Rounds(chosen, start, out, workforce, progress, problems, validation, seed, updates)
    for done in work.run(rounds):
        verdict = "kept" if done.kept else "not kept"
        display.err.print(f"round {done.number}, {verdict}: {_told(done.validation)}")
    display.out.print(str(out / "best"))


@app.command()
def score(
    data: Data,
    weights: Annotated[
        Path | None, Option(metavar="DIR", help="By default, the shipped pixel policy.")
    ] = None,
    recipe: Annotated[
        str | None, Option(metavar="NAME", help="Score this recipe's policy, untrained.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Score a policy on logged steps, teacher-forced and with no browser."""
    _ready()
    from pager_live.executors.learned.saved import SHIPPED, Saved, untrained
    from pager_live.training.evaluation import scores_on
    from pager_live.training.recipe import Recipe
    from pager_live.training.steps import files_in

    if weights and recipe:
        raise Refusal("bad_input", "Give --weights or --recipe, not both.")
    with display.progress("scoring", len(files_in(data)), timed=True) as update:
        learner = (
            untrained(Recipe.named(recipe).policy)
            if recipe
            else Saved.at(weights or SHIPPED).learner()
        )
        scores = scores_on(data, learner, lambda: update(advance=1))
    print(scores.model_dump_json(indent=2) if as_json else _told(scores))


@app.command()
def export(
    data: Data,
    out: Annotated[
        Path, Option(metavar="F.jsonl", help="Its pictures go into F-images beside it.")
    ],
    profile: ProfileName = None,
    overwrite: Overwrite = False,
) -> None:
    """Write logged steps as messages and images, for TRL."""
    from pager_live.training.exporting import export_steps

    with display.progress("exporting"):
        count = export_steps(data, out, profile_named(profile), overwrite)
    display.out.print(f"{count} steps\n{out}")


def _told(scores: "Scores") -> str:
    shares = (f"{n} {getattr(scores, n):.2%}" for n in ("valid", "action", "param", "step", "task"))
    failed = f"{scores.failed_subtasks} of {scores.subtasks} sub-tasks failed"
    return f"{', '.join(shares)}, reward {scores.reward:.3f}; {failed}"
