"""The MCP server: a canvas as an assistant's tools."""

import asyncio
import json
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

from mcp.server.mcpserver import Context, Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, ContentBlock, TextContent, ToolAnnotations
from platformdirs import user_data_path
from pydantic import Field

from pager_live.api.canvas import Canvas
from pager_live.api.glimpses import Glimpse
from pager_live.api.handing import Form
from pager_live.errors import Stop
from pager_live.plan.model import Plan
from pager_live.planners.model.brief import reference, render
from pager_live.runs.folder import new_folder, writing
from pager_live.runs.result import Result
from pager_live.serve.answers import in_words, listing

TIME_LIMIT = 600.0
CALLERS = "the goals are the caller's: check that they say what was asked"
NO_GOALS = "The plan has no goals. Give every fact that the problem states, so that it is checked."
INLINE = ("svg", "tikz", "steps")
ADDS = ToolAnnotations(destructive_hint=False, open_world_hint=False)
READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
Words = Annotated[str, Field(description="The request in plain English.")]


def own_folder() -> Path:
    """A client starts its servers in a folder of its own choice, which may be read-only."""
    with writing(parent := user_data_path("pager-live") / "runs"):
        parent.mkdir(parents=True, exist_ok=True)
        return new_folder(parent)


def server_for(canvas: Canvas) -> MCPServer:
    server = MCPServer(
        "pager-live",
        instructions=render("mcp/server"),
        version=version("pager-live"),
        log_level="WARNING",
    )
    turn = asyncio.Lock()  # or one call's status could come with the next one's picture

    async def answer(result: Result | None, exported: str = "") -> CallToolResult:
        """The picture is always of the canvas as it is now."""
        now = await asyncio.to_thread(canvas.look)
        objects = await asyncio.to_thread(canvas.objects)
        told = result or now
        parts = [exported, in_words(told) if told else "", listing(objects)]
        content: list[ContentBlock] = [
            TextContent(type="text", text="\n\n".join(filter(None, parts)))
        ]
        if objects and now and (figure := now.path("figure")):
            content.append(Image(figure).to_image_content())
        return CallToolResult(content=content, is_error=bool(result and result.reason))

    async def build(request: str | Plan, new: bool, context: Context) -> CallToolResult:
        loop, done = asyncio.get_running_loop(), 0

        def watch(now: Glimpse) -> None:
            nonlocal done
            if now.done > done:  # progress may only rise
                report = context.report_progress(done := now.done, now.total, now.says)
                with suppress(RuntimeError):  # the client has gone
                    asyncio.run_coroutine_threadsafe(report, loop)

        async with turn:
            job = canvas.start(request, new=new, time_limit=TIME_LIMIT, watch=watch)
            return await answer(await job)

    @server.tool(description=render("mcp/construct"), annotations=ADDS)
    async def construct(request: Words, context: Context) -> CallToolResult:
        return await build(request, True, context)

    @server.tool(description=render("mcp/follow_up"), annotations=ADDS)
    async def follow_up(request: Words, context: Context) -> CallToolResult:
        return await build(request, False, context)

    @server.tool(description=reference("mcp/construct_from_plan"), annotations=ADDS)
    async def construct_from_plan(
        plan: Plan,
        context: Context,
        follow_up: Annotated[bool, Field(description="Add to the present figure.")] = False,
    ) -> CallToolResult:
        if not (plan.goals or (plan.edits and not plan.steps)):
            raise ToolError(NO_GOALS)
        plan = plan.model_copy(update={"readings": [*plan.readings, CALLERS]})
        return await build(plan, not follow_up, context)

    @server.tool(annotations=READS)
    async def read_scene() -> CallToolResult:
        """The figure as it is now: its picture, its checked goals, and its objects by name."""
        async with turn:
            return await answer(None)

    @server.tool(annotations=ADDS)
    async def export(
        to: Form,
        black_and_white: bool = False,
        scale: Annotated[str | None, Field(description="Of one unit in print: 1cm.")] = None,
    ) -> CallToolResult:
        """Writes the figure to a file, and gives its path, and the text of svg, tikz and steps.

        ggb and html can be dragged. video is an MP4 of the whole construction, and takes minutes.
        """
        async with turn:
            try:
                path = await asyncio.to_thread(
                    canvas.export, to, coloured=not black_and_white, scale=scale
                )
            except Stop as stop:
                raise ToolError(stop.message) from stop
            text = f"\n\n{path.read_text('utf-8')}" if to in INLINE else ""
            return await answer(None, f"Saved as {path.resolve()}{text}")

    @server.resource("pager-live://schemas/plan", mime_type="application/schema+json")
    def plan_schema() -> str:
        """The JSON Schema of the plan that construct_from_plan takes."""
        return json.dumps(Plan.model_json_schema())

    return server
