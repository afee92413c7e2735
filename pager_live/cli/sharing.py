"""The commands that share one canvas with someone: `shell`, `ui` and `mcp`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from pager_live.cli import display
from pager_live.cli.options import (
    Browser,
    Bundle,
    Executor,
    Headed,
    Model,
    ModelTimeout,
    ModelUrl,
    Planner,
    Prove,
    Scene,
    Seed,
    Tools,
    ToolSet,
    Weights,
    server_at,
)
from pager_live.models.server import TIMEOUT_SECONDS

if TYPE_CHECKING:
    from pager_live.api.canvas import Canvas

Out = Annotated[
    Path | None,
    Option(help="Where each request gets its run folder. By default, a new one under runs/."),
]


def _canvas(context: typer.Context, **changes: Any) -> "Canvas":
    """With those of the command's options that a Canvas takes."""
    from pager_live.api.canvas import Canvas
    from pager_live.api.choices import Choices

    given = context.params | changes
    server_at(given["model_url"], given["model"], given["model_timeout"])
    choices = {name: given[name] for name in given.keys() & Choices.__optional_keys__}
    return Canvas(given["out"], say=display.warn, **choices)


def shell(
    context: typer.Context,
    scene: Scene = None,
    out: Out = None,
    headed: Headed = False,
    as_json: Annotated[bool, Option("--json", help="Print a line of JSON for each line.")] = False,
    planner: Planner = "auto",
    model_url: ModelUrl = None,
    model: Model = None,
    model_timeout: ModelTimeout = TIMEOUT_SECONDS,
    executor: Executor = "geometric",
    weights: Weights = None,
    tools: Tools = ToolSet.all,
    prove: Prove = False,
    seed: Seed = 0,
    browser: Browser = None,
    geogebra: Bundle = None,
) -> None:
    """Build a figure request by request, at a prompt or from a pipe."""
    from pager_live.cli.shell import Shell

    with _canvas(context) as canvas:
        code = Shell(canvas, as_json).run(scene)
    raise typer.Exit(code)


def ui(
    context: typer.Context,
    port: Annotated[
        int, Option(min=0, max=65535, envvar="PAGER_LIVE_PORT", help="By default, a free one.")
    ] = 0,
    opens: Annotated[bool, Option("--open/--no-open", help="Open it in your browser.")] = True,
    out: Out = None,
    planner: Planner = "auto",
    model_url: ModelUrl = None,
    model: Model = None,
    model_timeout: ModelTimeout = TIMEOUT_SECONDS,
    executor: Executor = "geometric",
    weights: Weights = None,
    tools: Tools = ToolSet.all,
    prove: Prove = False,
    seed: Seed = 0,
    browser: Browser = None,
    geogebra: Bundle = None,
) -> None:
    """Serve a page on this computer, where you type, watch, drag and download."""
    from pager_live.geogebra import bundle
    from pager_live.serve.web import listening, serve

    with listening(port) as socket:
        files = bundle.ensure(geogebra, display.err.print)
        with _canvas(context) as canvas:
            address = "http://{}:{}/".format(*socket.getsockname())
            display.out.print(address)
            display.err.print("Open that address in a browser. Ctrl+C ends it.")
            serve(canvas, files, socket, address if opens else None)


def mcp(
    context: typer.Context,
    out: Annotated[
        Path | None, Option(help="Where the run folders go. By default, in your user data folder.")
    ] = None,
    headed: Headed = False,
    planner: Planner = "auto",
    model_url: ModelUrl = None,
    model: Model = None,
    model_timeout: ModelTimeout = TIMEOUT_SECONDS,
    tools: Tools = ToolSet.all,
    prove: Prove = False,
    seed: Seed = 0,
    browser: Browser = None,
    geogebra: Bundle = None,
) -> None:
    """Serve an assistant over stdio, by the Model Context Protocol."""
    from pager_live.serve.assistant import own_folder, server_for

    with _canvas(context, out=out or own_folder()) as canvas:
        server_for(canvas).run()
