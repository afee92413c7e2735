"""The commands that show a run again: `replay` and `export`."""

import json
from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from pager_live.cli import display
from pager_live.cli.options import (
    Browser,
    Bundle,
    Gif,
    Headed,
    Json,
    Pace,
    Record,
    Scale,
    Style,
    Styles,
)
from pager_live.errors import EXIT_CODES

Run = Annotated[Path, Argument(metavar="RUN", help="A run folder, as `solve` leaves it.")]


class Formats(StrEnum):
    svg = "svg"
    png = "png"
    pdf = "pdf"
    tikz = "tikz"
    html = "html"
    steps = "steps"


def replay(
    run: Run,
    record: Record = False,
    pace: Pace = 1.0,
    gif: Gif = False,
    headed: Headed = False,
    as_json: Json = False,
    browser: Browser = None,
    geogebra: Bundle = None,
) -> None:
    """Play a run's clicks again, with no planner, and say whether the figure is the same."""
    from pager_live.api.options import Options
    from pager_live.api.session import Session
    from pager_live.api.settings import Settings
    from pager_live.show.saved import SavedRun

    saved = SavedRun.at(run)
    names = (f"demo-{number}" if number > 1 else "demo" for number in count(1))
    video = saved.folder / f"{next(n for n in names if not any(saved.folder.glob(f'{n}.*')))}.mp4"
    settings = Settings(browser, geogebra, headed, display.err.print)
    with Session(settings) as session, display.watching() as watch:
        played = session.replay(saved, video, Options(record=record, pace=pace, gif=gif), watch)
    if as_json:
        print(played.model_dump_json(indent=2))
    else:
        display.show_replay(played, saved.result)
    raise typer.Exit(EXIT_CODES[played.status])


def export(
    run: Run,
    to: Annotated[
        list[Formats] | None, Option(help="May be repeated. By default, what --out ends in.")
    ] = None,
    out: Annotated[
        Path | None, Option(help="A file or a folder. By default, RUN/exports/.")
    ] = None,
    style: Style = Styles.colour,
    scale: Scale = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace what --out names.")] = False,
    as_json: Json = False,
    browser: Browser = None,
) -> None:
    """Save a verified figure as SVG, PNG, PDF, TikZ, a draggable page, or numbered steps."""
    from pager_live.api.exporting import export_run
    from pager_live.api.session import Session
    from pager_live.api.settings import Settings
    from pager_live.show.exports import Export, scale_of
    from pager_live.show.saved import SavedRun

    saved, length = SavedRun.at(run), scale_of(scale) if scale else None
    with Session(Settings(browser, say=display.err.print)).press() as press:
        made = Export(saved, press, style != Styles.bw, length, display.warn)
        files = export_run(made, [form.value for form in to or ()], out, overwrite)
    paths = {form: str(path) for form, path in files.items()}
    result = json.dumps({"version": 1, "status": "verified", "files": paths}, indent=2)
    print(result if as_json else "\n".join(paths.values()))
