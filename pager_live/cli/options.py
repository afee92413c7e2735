"""Options that several commands share. Each also comes from a PAGER_LIVE_* variable."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from pager_live.errors import Refusal
from pager_live.models.server import Server

Browser = Annotated[
    Path | None, Option(envvar="PAGER_LIVE_BROWSER", help="A Chromium, Chrome or Edge to use.")
]
Bundle = Annotated[
    Path | None,
    Option(
        envvar="PAGER_LIVE_GEOGEBRA", help="A folder or archive with GeoGebra's Math Apps Bundle."
    ),
]
Headed = Annotated[bool, Option("--headed", envvar="PAGER_LIVE_HEADED", help="Show the browser.")]
Seed = Annotated[int, Option(envvar="PAGER_LIVE_SEED", help="Fixes where free points are put.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace an earlier run in --out.")]
Json = Annotated[bool, Option("--json", help="Print JSON alone on stdout.")]
PlanFile = Annotated[Path | None, Option("--plan", help="A saved plan, in place of the text.")]
Scene = Annotated[
    Path | None, Option(metavar="F.ggb", help="A GeoGebra file to build on. It is never written.")
]
Image = Annotated[
    Path | None,
    Option(metavar="F", help="A picture to redraw. With a text, it gives the layout."),
]
ModelUrl = Annotated[
    str | None,
    Option(
        metavar="URL",
        envvar="PAGER_LIVE_MODEL_URL",
        help="An OpenAI-compatible server. Its key, if any, is read from PAGER_LIVE_API_KEY.",
    ),
]
Model = Annotated[
    str | None,
    Option(metavar="NAME", envvar="PAGER_LIVE_MODEL", help="By default, the server's first."),
]
ModelTimeout = Annotated[
    float,
    Option(metavar="S", min=0.1, envvar="PAGER_LIVE_MODEL_TIMEOUT", help="Seconds for one reply."),
]
IsJgex = Annotated[
    bool, Option("--jgex", help="The text is a program in AlphaGeometry's construction language.")
]


class ToolSet(StrEnum):
    all = "all"
    compass = "compass"


class Planners(StrEnum):
    auto = "auto"
    builtin = "builtin"
    model = "model"


Planner = Annotated[
    Planners,
    Option(envvar="PAGER_LIVE_PLANNER", help="`auto` is the model if a server is set and answers."),
]
Tools = Annotated[
    ToolSet,
    Option(envvar="PAGER_LIVE_TOOLS", help="With `compass`, only compass and straightedge."),
]
Prove = Annotated[
    bool, Option("--prove", envvar="PAGER_LIVE_PROVE", help="Try to prove each goal by algebra.")
]
Noise = Annotated[
    float,
    Option(metavar="PX", min=0, max=100, help="Gaussian error on each axis of every canvas click."),
]
Disturb = Annotated[
    float,
    Option(metavar="RATE", min=0, max=1, help="The chance that a person interferes before a step."),
]
OpenLoop = Annotated[
    bool, Option("--open-loop", help="Read nothing back and repair nothing; only judge the end.")
]
FromConditions = Annotated[
    bool,
    Option("--from-conditions", help="Plan geobuild from its conditions, not from its text."),
]
Record = Annotated[
    bool, Option("--record", envvar="PAGER_LIVE_RECORD", help="Make demo.mp4, and its subtitles.")
]
Pace = Annotated[
    float,
    Option(min=0.25, max=8, envvar="PAGER_LIVE_PACE", help="A video's speed. 1 suits a classroom."),
]
Gif = Annotated[bool, Option("--gif", help="Record, and make demo.gif too.")]


class Styles(StrEnum):
    colour = "colour"
    color = "color"
    bw = "bw"


Style = Annotated[Styles, Option(envvar="PAGER_LIVE_STYLE", help="`bw` is black and white.")]
Scale = Annotated[
    str | None,
    Option(metavar="LENGTH", help="True scale: the printed length of one unit, such as 1cm."),
]


def server_at(url: str | None, model: str | None, timeout: float) -> Server | None:
    if model and not url:
        raise Refusal("bad_input", "--model needs a server. Name it with --model-url.")
    return Server(url, model, timeout) if url else None
