"""The local page's server. It listens on the loopback address, and answers its own page alone."""

import mimetypes
import socket
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pager_live.api.canvas import Canvas
from pager_live.errors import Fault, Stop
from pager_live.serve.desk import Desk

LOOPBACK = "127.0.0.1"
PAGE = Path(__file__).with_name("page")
OWN = "default-src 'self'; img-src 'self' data:; frame-ancestors 'self'; form-action 'none'"
APPLET = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'self'"
"""GeoGebra writes its own scripts and styles into the frame. Neither policy lets a call out."""


def listening(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        message = (
            f"Port {port} cannot be used ({error.strerror}). Name another, or leave out --port."
        )
        raise Fault("port_taken", message) from error


def serve(canvas: Canvas, bundle: Path, listener: socket.socket, opens: str | None) -> None:
    """Until Ctrl+C."""
    config = uvicorn.Config(app_for(canvas, bundle), log_level="error", timeout_graceful_shutdown=1)
    if opens:
        webbrowser.open(opens)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def app_for(canvas: Canvas, bundle: Path) -> Starlette:
    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        yield
        canvas.close()  # or the server would wait for a video that is being made

    desk = Desk(canvas)
    mimetypes.add_type("text/javascript", ".js")  # the registry of Windows may say otherwise
    routes = [
        Route("/state", desk.state),
        Route("/ask", desk.ask, methods=["POST"]),
        Route("/stop", desk.stop, methods=["POST"]),
        Route("/drag", desk.drag, methods=["POST"]),
        Route("/download/{form}", desk.download),
        Mount("/geogebra", StaticFiles(directory=bundle)),
        Mount("/", StaticFiles(directory=PAGE, html=True)),
    ]
    hosts = Middleware(TrustedHostMiddleware, allowed_hosts=[LOOPBACK, "localhost"])
    guards = [hosts, Middleware(OwnPageOnly)]
    return Starlette(
        routes=routes, middleware=guards, lifespan=lifespan, exception_handlers={Stop: _told}
    )


def _told(_: Request, stop: Exception) -> Response:
    return PlainTextResponse(str(stop), 500 if isinstance(stop, Fault) else 400)


class OwnPageOnly:
    """A browser says who is asking. Another port of this machine is another site too."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        asked = Headers(scope=scope)
        own = f"http://{asked['host']}"
        is_ours = asked.get("sec-fetch-site", "none") in ("same-origin", "none")
        if not is_ours or asked.get("origin", own) != own:
            refusal = PlainTextResponse(
                f"Only its own page may ask. Type {own} as the address.", 403
            )
            return await refusal(scope, receive, send)
        is_bundle = scope["path"].startswith("/geogebra/")
        policy = APPLET if is_bundle or scope["path"] == "/figure.html" else OWN

        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["content-security-policy"] = policy
                headers["x-content-type-options"] = "nosniff"
                headers["cache-control"] = "max-age=3600" if is_bundle else "no-store"
            await send(message)

        return await self.app(scope, receive, guarded)
