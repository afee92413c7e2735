"""The browser page, behind a synchronous interface."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import unquote, urlsplit

from playwright.async_api import Error, Route
from playwright.async_api import Page as Tab

from pager_live.errors import Fault
from pager_live.geogebra.driver import Driver
from pager_live.geogebra.sheet import ASSETS
from pager_live.screen.actions import Action, Click, Drag, Key, Paint, Pixel, Scroll, Type
from pager_live.screen.view import WINDOW

T = TypeVar("T")
ORIGIN = "http://127.0.0.1"
"""Its requests are answered from folders; no socket is opened."""
START_SECONDS = 120
CALL_SECONDS = 60
"""A browser that takes longer over one call hangs."""
DRAG_HOLD_SECONDS = 0.11
"""GeoGebra ignores the mouse's moves for the first tenth of a second after a press."""


class BrowserFault(Fault):
    """The browser has died, hangs, or did not start."""


class Page:
    """Starts loading at once. The first call waits until GeoGebra is ready."""

    def __init__(
        self, browser: Path, bundle: Path, headed: bool = False, driver: Driver | None = None
    ) -> None:
        """A `driver` that was started ahead becomes the page's own, and closes with it."""
        self._browser, self._bundle, self.headed = browser, bundle.resolve(), headed
        self._driver, self._is_broken = driver or Driver(), False
        self.calls = 0
        self._opening = self._driver.submit(self._open(browser, headed))

    async def _open(self, browser: Path, headed: bool) -> Tab:
        playwright = await self._driver.playwright()
        chromium = await playwright.chromium.launch(
            executable_path=browser,
            headless=not headed,
            args=["--disable-smooth-scrolling", self._driver.processes.switch],
            handle_sigint=False,  # Ctrl+C may mean only this request
        )
        tab = await chromium.new_page(
            viewport={"width": WINDOW[0], "height": WINDOW[1]},
            device_scale_factor=1,
            locale="en-US",
            service_workers="block",
        )
        await tab.context.route("**", self._serve)
        await tab.context.route_web_socket("**", lambda socket: socket.close())
        await tab.goto(f"{ORIGIN}/host.html", timeout=START_SECONDS * 1000)
        await tab.evaluate("started")
        return tab

    async def _serve(self, route: Route) -> None:
        path = unquote(urlsplit(route.request.url).path).lstrip("/")
        folder = ASSETS if path in ("host.html", "bridge.js") else self._bundle
        file = folder / path
        own = route.request.url.startswith(f"{ORIGIN}/") and ".." not in Path(path).parts
        with suppress(Error):  # the page may be closing
            await (route.fulfill(path=file) if own and file.is_file() else route.abort())

    @property
    def _tab(self) -> Tab:
        try:
            return self._opening.result(START_SECONDS)
        except Exception as error:  # a lost driver raises nothing more particular
            self._is_broken = True
            why = str(error).splitlines()[0] if str(error) else "it took too long"
            message = f"GeoGebra did not start in the browser ({why}). Run `pager-live doctor`."
            raise BrowserFault("browser_failed", message) from error

    def _run(self, work: Coroutine[Any, Any, T]) -> T:
        self.calls += 1
        try:
            return self._driver.submit(work).result(CALL_SECONDS)
        except Exception as error:
            self._is_broken = True
            why = str(error).splitlines()[0] if str(error) else "it did not answer"
            raise BrowserFault("browser_failed", f"The browser failed ({why}).") from error

    def ask(self, function: str, *args: object) -> Any:
        """Calls the bridge. Arguments travel as data, never as source."""
        return self.evaluate("([name, args]) => pager[name](...args)", [function, list(args)])

    def evaluate(self, source: str, argument: object = None) -> Any:
        return self._run(self._tab.evaluate(source, argument))

    def send(self, action: Action) -> None:
        self._run(_send(self._tab, action))

    @contextmanager
    def holding(self, at: Pixel) -> Iterator[Callable[[Pixel], None]]:
        """A drag that can be looked at on its way. Gives the function that moves the mouse."""
        mouse = self._tab.mouse
        self._run(_grip(self._tab, at))
        try:
            yield lambda to: self._run(mouse.move(*to))
        finally:
            self._run(mouse.up())

    def screenshot(self) -> bytes:
        return self._run(self._tab.screenshot(caret="initial"))  # or a style would be put in

    def again(self) -> "Page":
        self.close()
        return Page(self._browser, self._bundle, self.headed)

    def close(self) -> None:
        if self._driver.is_closed:
            return
        self._opening.cancel()
        if self._is_broken:
            self._driver.processes.kill(driver_too=False)
        self._driver.close()


async def _grip(tab: Tab, at: Pixel) -> None:
    await tab.mouse.move(*at)
    await tab.mouse.down()
    await asyncio.sleep(DRAG_HOLD_SECONDS)


async def _send(tab: Tab, action: Action) -> None:
    match action:
        case Click(adding=True):
            await tab.keyboard.down("ControlOrMeta")
            await tab.mouse.click(*action.at)
            await tab.keyboard.up("ControlOrMeta")
        case Click() | Paint():
            await tab.mouse.click(*action.at, button=action.button)
        case Type():
            await tab.keyboard.insert_text(action.text)
        case Key():
            await tab.keyboard.press(action.key)
        case Drag(panning=True) | Scroll(zooming=True):
            await tab.keyboard.down("Shift")
            await _send(tab, action.model_copy(update={"panning": False, "zooming": False}))
            await tab.keyboard.up("Shift")
        case Drag():
            await _grip(tab, action.at)
            await tab.mouse.move(*action.to, steps=2)  # a pan of one move drops a tool's picks
            await tab.mouse.up()
        case Scroll():
            await tab.mouse.move(*action.at)
            await tab.mouse.wheel(0, action.by)
