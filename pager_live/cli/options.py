"""Options that several commands share. Each also comes from a PAGER_LIVE_* variable."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import BadParameter, Option

from pager_live.api.options import EXECUTORS, PLANNERS
from pager_live.cli import display
from pager_live.errors import Refusal
from pager_live.models.server import Role, Server

if TYPE_CHECKING:
    from pager_live.api.settings import Settings
    from pager_live.executors.profile import Profile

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


def _one_of(names: tuple[str, ...], variable: str, says: str) -> Any:
    def check(name: str) -> str:
        if name not in names and ":" not in name:
            raise BadParameter(f"“{name}” is none of {', '.join(names)}, and no module:Name.")
        return name

    listed = f"{', '.join(names)}, or a plug-in's module:Name. {says}"
    return Option(metavar="NAME", envvar=variable, callback=check, help=listed)


Planner = Annotated[
    str, _one_of(PLANNERS, "PAGER_LIVE_PLANNER", "auto is the model if a server answers.")
]
Executor = Annotated[
    str, _one_of(EXECUTORS, "PAGER_LIVE_EXECUTOR", "pixel and vlm see only the screen.")
]
ExecutorUrl = Annotated[
    str | None,
    Option(metavar="URL", envvar="PAGER_LIVE_EXECUTOR_URL", help="By default, --model-url."),
]
ExecutorModel = Annotated[
    str | None,
    Option(metavar="NAME", envvar="PAGER_LIVE_EXECUTOR_MODEL", help="The model that acts."),
]
ProfileName = Annotated[
    str | None,
    Option(
        metavar="NAME",
        envvar="PAGER_LIVE_PROFILE",
        help="vlm's prompt and parser: pixels, unit, thousand, qwen3-vl, qwen2.5-vl, F.toml, "
        "or the folder of an adapter.",
    ),
]
Weights = Annotated[
    Path | None,
    Option(
        metavar="DIR",
        envvar="PAGER_LIVE_WEIGHTS",
        help="A folder that `train` made. pixel has its own; vlm then runs in this process.",
    ),
]
JudgeUrl = Annotated[
    str | None,
    Option(metavar="URL", envvar="PAGER_LIVE_JUDGE_URL", help="A server that judges the figures."),
]
JudgeModel = Annotated[
    str | None,
    Option(metavar="NAME", envvar="PAGER_LIVE_JUDGE_MODEL", help="The model that judges."),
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
Limit = Annotated[int | None, Option(min=1, help="Only the first N problems.")]
Workers = Annotated[
    int | None,
    Option(min=1, envvar="PAGER_LIVE_WORKERS", help="Browsers at once: 1, or Ray's CPUs."),
]
RayAddress = Annotated[str | None, Option(metavar="ADDRESS", help="Run on a Ray cluster.")]
TimeLimit = Annotated[float, Option(metavar="S", min=1, help="For one problem.")]
Fields = Annotated[
    list[str] | None, Option(metavar="OURS=THEIRS", help="The records' name for a field.")
]


class Styles(StrEnum):
    colour = "colour"
    color = "color"
    bw = "bw"


Style = Annotated[Styles, Option(envvar="PAGER_LIVE_STYLE", help="`bw` is black and white.")]
Scale = Annotated[
    str | None,
    Option(metavar="LENGTH", help="True scale: the printed length of one unit, such as 1cm."),
]


def server_at(
    url: str | None,
    model: str | None,
    timeout: float,
    role: Role = "model",
    planners: Server | None = None,
) -> Server | None:
    """A model that is named without a server is one of the planner's server."""
    server = Server(url or "", model, timeout, role)
    if url or not model:
        return server if url else None
    if planners is None:
        message = f"{server.model_flag} needs a server. Name it with {server.url_flag}."
        raise Refusal("bad_input", message)
    return replace(planners, model=model)


def profile_named(name: str | None) -> "Profile":
    """An adapter's folder gives the one that it was trained with."""
    from pager_live.executors.learned.saved import Saved, VlmDesign
    from pager_live.executors.profile import PROFILES, Profile

    is_folder = name and name not in PROFILES and Path(name).is_dir()
    if name and is_folder and isinstance(design := Saved.at(Path(name)).design, VlmDesign):
        return design.profile
    return Profile.named(name or "pixels")


def settings_for(
    browser: Path | None,
    geogebra: Path | None,
    headed: bool,
    server: Server | None,
    executor_server: Server | None,
    profile: str | None,
    weights: Path | None = None,
) -> "Settings":
    from pager_live.api.settings import Settings

    chosen = profile_named(profile)
    say = display.err.print
    return Settings(browser, geogebra, headed, say, server, executor_server, chosen, weights)
