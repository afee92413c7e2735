"""The commands that run, score and compare batches."""

import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from pager_live.cli import display, tables
from pager_live.cli.options import (
    Browser,
    Bundle,
    Disturb,
    Executor,
    ExecutorModel,
    ExecutorUrl,
    Fields,
    FromConditions,
    Headed,
    Json,
    JudgeModel,
    JudgeUrl,
    Limit,
    Model,
    ModelTimeout,
    ModelUrl,
    Noise,
    OpenLoop,
    Overwrite,
    Pace,
    Planner,
    ProfileName,
    Prove,
    RayAddress,
    Record,
    Seed,
    TimeLimit,
    Tools,
    ToolSet,
    Weights,
    Workers,
    server_at,
    settings_for,
)
from pager_live.errors import Refusal
from pager_live.models.server import TIMEOUT_SECONDS, Server

if TYPE_CHECKING:
    from pager_live.bench.ledger import Ledger
    from pager_live.bench.summary import Summary

Batch = Annotated[Path, Argument(help="A folder that `bench` made.")]


class Suite(StrEnum):
    requests = "requests"
    jgex = "jgex"
    geobuild = "geobuild"
    pictures = "pictures"
    page = "page"
    generated = "generated"


def bench(
    suite: Suite,
    path: Annotated[
        str,
        Argument(help="A file. For page, also a folder or a Hugging Face name; else a split."),
    ],
    out: Annotated[Path, Option(help="The folder for the results. An earlier one is resumed.")],
    limit: Limit = None,
    workers: Workers = None,
    ray: RayAddress = None,
    time_limit: TimeLimit = 900,
    reference_plan: Annotated[
        bool, Option("--reference-plan", help="Carry out each record's own sub-tasks.")
    ] = False,
    teacher_forced: Annotated[
        bool, Option("--teacher-forced", help="Ask for each action from the reference's state.")
    ] = False,
    split: Annotated[str | None, Option(help="Of a folder or data set; by default test.")] = None,
    field: Fields = None,
    noise: Noise = 0.0,
    disturb: Disturb = 0.0,
    open_loop: OpenLoop = False,
    from_conditions: FromConditions = False,
    planner: Planner = "auto",
    model_url: ModelUrl = None,
    model: Model = None,
    model_timeout: ModelTimeout = TIMEOUT_SECONDS,
    executor: Executor = "geometric",
    executor_url: ExecutorUrl = None,
    executor_model: ExecutorModel = None,
    profile: ProfileName = None,
    weights: Weights = None,
    judge_url: JudgeUrl = None,
    judge_model: JudgeModel = None,
    tools: Tools = ToolSet.all,
    prove: Prove = False,
    record: Record = False,
    pace: Pace = 1.0,
    seed: Seed = 0,
    headed: Headed = False,
    overwrite: Overwrite = False,
    as_json: Json = False,
    browser: Browser = None,
    geogebra: Bundle = None,
) -> None:
    """Solve every problem of a suite, and score the runs. The same command resumes."""
    from pager_live.api.options import Options
    from pager_live.bench.batch import SCORED, Source, Workforce, described
    from pager_live.bench.ledger import Ledger
    from pager_live.bench.page.suite import Mode
    from pager_live.bench.runner import run_suite
    from pager_live.bench.summary import Summary

    if reference_plan and teacher_forced:
        raise Refusal("bad_input", "Give --reference-plan or --teacher-forced, not both.")
    mode: Mode = "reference-plan" if reference_plan else "end-to-end"
    mode = "teacher-forced" if teacher_forced else mode
    source = Source(suite.value, path, mode, from_conditions, split, field or [])
    if planner == "auto" and model_url:  # in an outage the grammar would answer for the model
        planner = "model"
    options = Options(
        tools.value, prove, noise, disturb, open_loop, planner, record, pace, executor=executor
    )
    server = server_at(model_url, model, model_timeout)
    acting = server_at(executor_url, executor_model, model_timeout, "executor", server)
    judge = server_at(judge_url, judge_model, model_timeout, "judge", server)
    settings = settings_for(browser, geogebra, headed, server, acting, profile, weights)
    said = described(source, options, settings)
    with display.progress("reading the problems"):
        problems = source.problems(limit)
    with display.batch_progress("solving", len(problems)) as (done, resumed):
        saved = run_suite(
            problems,
            out,
            Workforce(settings, workers, time_limit, ray),
            seed=seed,
            overwrite=overwrite,
            options=options,
            done=done,
            described=said,
            resumed=resumed,
        )
    summary = _scored(Ledger(out), judge) if judge and suite in SCORED else Summary(**saved)
    tables.show_summary(summary, out, display.err)
    if as_json or not display.out.is_terminal:
        print(json.dumps(summary.model_dump(mode="json"), indent=2 if as_json else None))


def score(
    folder: Batch,
    judge_url: JudgeUrl = None,
    judge_model: JudgeModel = None,
    model_timeout: ModelTimeout = TIMEOUT_SECONDS,
    as_json: Json = False,
) -> None:
    """Score a batch's saved runs again. With a judge, add Final and Overall."""
    from pager_live.bench.ledger import Ledger

    ledger = Ledger.at(folder)
    summary = _scored(ledger, server_at(judge_url, judge_model, model_timeout, "judge"))
    if as_json:
        print(summary.model_dump_json(indent=2))
    else:
        tables.show_summary(summary, ledger.out, display.out)


def _scored(ledger: "Ledger", judge: Server | None) -> "Summary":
    """What was judged before a fault is scored all the same."""
    from pager_live.bench.scoring.judging import judge_all
    from pager_live.bench.summary import summarise

    with ledger.locked():
        try:
            if judge:
                folders = [ledger.out / row.run for row in ledger.rows()]
                with display.progress("judging", len(folders), timed=True) as update:
                    unread = judge_all(folders, judge, lambda: update(advance=1))
                if unread:
                    display.warn(f"{len(unread)} of the judge's replies had no scores: {unread[0]}")
        finally:
            summary = summarise(ledger)
    return summary


def compare(first: Batch, second: Batch, as_json: Json = False) -> None:
    """Set two batches side by side, on the problems that both have."""
    from pager_live.bench import comparison
    from pager_live.bench.ledger import Ledger

    compared = comparison.compare(Ledger.at(first), Ledger.at(second))
    if as_json:
        print(compared.model_dump_json(indent=2))
    else:
        tables.show_comparison(compared, first, second)


def generate(
    split: Annotated[str, Argument(help="train, validation or test.")],
    out: Annotated[Path, Option(help="The folder for SPLIT.jsonl and its pictures.")],
    limit: Limit = None,
    screenshots: Annotated[
        bool, Option("--screenshots", help="Play each problem, and keep every step's screen.")
    ] = False,
    overwrite: Overwrite = False,
    browser: Browser = None,
    geogebra: Bundle = None,
) -> None:
    """Write a split of the generated suite, in the form that `bench page` reads."""
    from pager_live.api.session import Session
    from pager_live.api.settings import Settings
    from pager_live.bench.generated.problems import SIZES
    from pager_live.bench.generated.writing import write_split

    with (
        Session(Settings(browser, geogebra, say=display.err.print)) as session,
        display.progress("writing", limit or SIZES.get(split), timed=True) as update,
    ):
        camera = session if screenshots else None
        path = write_split(split, out, limit, camera, overwrite, lambda: update(advance=1))
    display.out.print(str(path))
