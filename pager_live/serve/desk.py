"""What the local page may ask of its canvas."""

import asyncio
import base64
import json
import os
import time
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import Base64Bytes, BaseModel, Field, ValidationError
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response, StreamingResponse

from pager_live import limits
from pager_live.api.canvas import Canvas
from pager_live.api.glimpses import Glimpse
from pager_live.api.jobs import Job
from pager_live.errors import Refusal, faults_in
from pager_live.runs.folder import writing
from pager_live.runs.result import Result
from pager_live.show.saved import SavedRun

FRAME_SECONDS = 0.2
"""A screenshot costs the agent time, so there is at most one in so long."""
LARGEST_UPLOAD = max(limits.PICTURE_BYTES, limits.GGB_BYTES)


class Upload(BaseModel):
    name: str = Field(pattern=r"^[^/\\:\x00]{0,150}[^/\\:\x00.]$")
    data: Base64Bytes


class Asked(BaseModel):
    text: str = ""
    new: bool = False
    file: Upload | None = None


class Desk:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self._told: list[dict[str, Any]] = []
        """The conversation, for a page that is loaded again."""
        self._jobs: set[Job[Result]] = set()
        self._tasks: set[asyncio.Task[Result]] = set()

    async def state(self, _: Request) -> Response:
        figure = await asyncio.to_thread(self._figure)
        return JSONResponse({"told": self._told, "figure": figure})

    async def ask(self, request: Request) -> Response:
        """A line of JSON for each click, then the end. The work goes on if the page goes away."""
        try:
            asked = Asked.model_validate_json(await _body(request))
        except ValidationError as error:
            raise Refusal("bad_input", f"That cannot be read: {faults_in(error)}.") from error
        loop, lines = asyncio.get_running_loop(), asyncio.Queue[str | None]()
        watch = _filming(lambda line: loop.call_soon_threadsafe(lines.put_nowait, line))
        self._tasks.add(task := asyncio.create_task(self._answer(asked, watch)))
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: lines.put_nowait(None))

        async def stream() -> AsyncIterator[str]:
            while line := await lines.get():
                yield line
            ending = task.result().model_dump(include={"status", "reason"})
            yield json.dumps({"result": ending}) + "\n"

        return StreamingResponse(stream(), media_type="application/x-ndjson")

    async def _answer(self, asked: Asked, watch: Callable[[Glimpse], None]) -> Result:
        with TemporaryDirectory(prefix="pager-live-") as folder:
            scene = image = None
            if upload := asked.file:
                with writing(file := Path(folder, upload.name)):
                    file.write_bytes(upload.data)
                scene, image = (file, None) if file.suffix.lower() == ".ggb" else (None, file)
            job = self.canvas.start(
                asked.text, new=asked.new, scene=scene, image=image, watch=watch
            )
            self._jobs.add(job)
            result = await job
            self._jobs.discard(job)
        if result.reason:  # the user knows the file by its own name
            result.reason.message = result.reason.message.replace(folder + os.sep, "")
        self._tell(result, text=asked.text, file=upload and upload.name)
        return result

    async def stop(self, _: Request) -> Response:
        for job in [*self._jobs]:
            job.cancel()
        return Response(status_code=204)

    async def drag(self, request: Request) -> Response:
        """The body is the figure as the page's own GeoGebra has it."""
        now = await asyncio.to_thread(self.canvas.look)
        if not now or now.folder != request.query_params.get("of"):
            raise Refusal("bad_input", "Another tab has changed the figure, so this drag is lost.")
        with TemporaryDirectory(prefix="pager-live-") as folder:
            with writing(file := Path(folder, "dragged.ggb")):
                file.write_bytes(await _body(request))
            result = await asyncio.to_thread(self.canvas.update, file)
        if self._told and self._told[-1].get("dragged"):
            self._told.pop()
        self._tell(result, dragged=True)
        return JSONResponse({"told": self._told, "id": result.folder or now.folder})

    async def download(self, request: Request) -> Response:
        form, coloured = request.path_params["form"], "bw" not in request.query_params
        if form == "report":
            now = await asyncio.to_thread(self.canvas.look)
            if not (path := now and now.path("report")):
                raise Refusal("bad_input", "The canvas is empty. Ask for a figure first.")
            return FileResponse(path, filename=path.name)
        path = await asyncio.to_thread(self.canvas.export, form, coloured=coloured)
        return FileResponse(path, filename=f"figure{path.suffix}")

    def _tell(self, result: Result, **more: object) -> None:
        self._told.append(result.model_dump(mode="json") | more)

    def _figure(self) -> dict[str, Any] | None:
        """Its file is dressed as for the agent, so that no script in it can run."""
        now = self.canvas.look()
        if not (now and now.folder and (run := SavedRun(Path(now.folder))).ggb.scene.items):
            return None
        file, frame, picture = run.ggb, run.figure.frame, now.path("figure")
        return {
            "id": now.folder,
            "file": _encoded(file.dressed(file.view, file.axes)),
            "picture": picture and _encoded(picture.read_bytes()),
            "frame": [frame.centre.real, frame.centre.imag, frame.size.real, frame.size.imag],
        }


def _filming(send: Callable[[str], object]) -> Callable[[Glimpse], None]:
    last = 0.0

    def watch(now: Glimpse) -> None:
        nonlocal last
        screen = None
        if time.monotonic() - last > FRAME_SECONDS:
            screen, last = _encoded(now.screenshot()), time.monotonic()
        seen = {"says": now.says, "done": now.done, "total": now.total, "at": now.at}
        send(json.dumps(seen | {"screen": screen}) + "\n")

    return watch


async def _body(request: Request) -> bytes:
    if int(request.headers.get("content-length", 0)) > LARGEST_UPLOAD * 4 / 3:
        raise limits.exceeded("A file", limits.megabytes(LARGEST_UPLOAD))
    return await request.body()


def _encoded(data: bytes) -> str:
    return base64.b64encode(data).decode()
