"""The `worksheet` command."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from pager_live.cli import display
from pager_live.cli.options import (
    Browser,
    Bundle,
    Headed,
    Json,
    Model,
    ModelTimeout,
    ModelUrl,
    Overwrite,
    Planner,
    Scale,
    Seed,
    Style,
    Styles,
    Tools,
    ToolSet,
    server_at,
)
from pager_live.errors import EXIT_CODES
from pager_live.models.server import TIMEOUT_SECONDS


class Paper(StrEnum):
    a4 = "a4"
    letter = "letter"


def worksheet(
    file: Annotated[Path, Argument(help="Problems: numbered, in paragraphs, or one to a line.")],
    out: Annotated[
        Path | None, Option(help="The folder for the PDFs. By default, a new one under runs/.")
    ] = None,
    paper: Annotated[Paper, Option(envvar="PAGER_LIVE_PAPER", case_sensitive=False)] = Paper.a4,
    scale: Scale = None,
    style: Style = Styles.colour,
    tools: Tools = ToolSet.all,
    planner: Planner = "auto",
    model_url: ModelUrl = None,
    model: Model = None,
    model_timeout: ModelTimeout = TIMEOUT_SECONDS,
    seed: Seed = 0,
    headed: Headed = False,
    overwrite: Overwrite = False,
    as_json: Json = False,
    browser: Browser = None,
    geogebra: Bundle = None,
) -> None:
    """Make a pupils' copy and a key, as PDFs, from a text file of problems."""
    from pager_live.api.options import Options
    from pager_live.api.session import Session
    from pager_live.api.settings import Settings
    from pager_live.api.worksheet import Outcome, Typesetter, exercises_in
    from pager_live.show.exports import scale_of

    exercises, length = exercises_in(file), scale_of(scale) if scale else None
    server = server_at(model_url, model, model_timeout)
    settings = Settings(browser, geogebra, headed, display.err.print, server)
    options = Options(tools.value, planner=planner)
    total = len(exercises.problems)
    with Session(settings) as session, display.progress("solving", total) as update:

        def done(outcome: Outcome) -> None:
            update(advance=1)
            if outcome.reason:
                display.warn(f"line {outcome.line} is left out: {outcome.reason.message}")
            elif outcome.warning:
                display.warn(f"question {outcome.number}: {outcome.warning}")

        coloured = style != Styles.bw
        setter = Typesetter(session, options, seed, paper.value, length, coloured, overwrite, done)
        made = setter.make(exercises, file.stem.replace("_", " "), out)
    if as_json:
        print(made.model_dump_json(indent=2))
    else:
        printed = sum(outcome.number is not None for outcome in made.problems)
        summary = f"{made.status}: {printed} of {total} problems are on the worksheet"
        display.out.print(summary, style=display.COLOURS[made.status])
        for name in made.files.values():
            display.out.print(str(Path(made.folder, name)))
    raise typer.Exit(EXIT_CODES[made.status])
