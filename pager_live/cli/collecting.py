"""The command that logs rollouts."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pager_live.cli import display
from pager_live.cli.options import (
    Browser,
    Bundle,
    Executor,
    ExecutorModel,
    ExecutorUrl,
    Fields,
    Json,
    Limit,
    ModelTimeout,
    Noise,
    Overwrite,
    ProfileName,
    RayAddress,
    Seed,
    TimeLimit,
    Weights,
    Workers,
    server_at,
    settings_for,
)
from pager_live.models.server import TIMEOUT_SECONDS


class Suite(StrEnum):
    practice = "practice"
    generated = "generated"
    runs = "runs"
    page = "page"


def collect(
    out: Annotated[Path, Option(help="The folder for the steps. An earlier one is resumed.")],
    suite: Annotated[
        Suite, Argument(help="practice is generated, with a drill between each two problems.")
    ] = Suite.practice,
    path: Annotated[
        str, Argument(help="A split; for runs, a folder of your runs; for page, the records.")
    ] = "train",
    limit: Limit = None,
    skip: Annotated[int, Option(min=0, help="Leave out the first N problems.")] = 0,
    executor: Executor = "geometric",
    weights: Weights = None,
    noise: Noise = 0.0,
    temperature: Annotated[float, Option(min=0, max=10, help="Sample a policy's actions.")] = 0.0,
    split: Annotated[str | None, Option(help="Of page's records; by default train.")] = None,
    field: Fields = None,
    workers: Workers = None,
    ray: RayAddress = None,
    time_limit: TimeLimit = 900,
    executor_url: ExecutorUrl = None,
    executor_model: ExecutorModel = None,
    model_timeout: ModelTimeout = TIMEOUT_SECONDS,
    profile: ProfileName = None,
    seed: Seed = 0,
    overwrite: Overwrite = False,
    as_json: Json = False,
    browser: Browser = None,
    geogebra: Bundle = None,
) -> None:
    """Log an executor's rollouts as training data. The same command resumes."""
    from pager_live.api.options import Options
    from pager_live.bench.batch import Workforce
    from pager_live.training import collecting

    acting = server_at(executor_url, executor_model, model_timeout, "executor")
    settings = settings_for(browser, geogebra, False, None, acting, profile, weights)
    source = collecting.Source(suite.value, path, split, field or ())
    with display.progress("reading the problems"):
        problems = source.problems(skip, limit)
    with display.batch_progress("collecting", len(problems)) as (done, resumed):
        collected = collecting.collect(
            source,
            problems,
            out,
            Workforce(settings, workers, time_limit, ray),
            Options(noise=noise, executor=executor),
            temperature,
            seed,
            overwrite,
            done,
            resumed,
        )
    if as_json:
        print(collected.model_dump_json(indent=2))
    else:
        statuses = ", ".join(f"{count} {name}" for name, count in collected.statuses.items())
        display.out.print(f"{collected.steps} steps of {collected.problems} problems ({statuses})")
        display.out.print(str(out))
