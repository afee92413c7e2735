"""A headless browser that prints our own pages as pictures and PDFs. It runs no script."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from playwright.sync_api import Page, sync_playwright

from pager_live.errors import Fault
from pager_live.geogebra.page import START_SECONDS
from pager_live.geogebra.processes import Processes


class Press:
    """Playwright's sync API fails inside a running event loop, so it gets a thread of its own."""

    def __init__(self, browser: Callable[[], Path]) -> None:
        self._browser, self._stack = browser, ExitStack()
        self._thread = ThreadPoolExecutor(1, "press")
        self._tab: Page | None = None
        self._program: Path | None = None
        self._processes = Processes()

    def picture(self, html: str, width: int, height: int) -> bytes:
        """A PNG of the page's top left corner."""

        def shoot(tab: Page) -> bytes:
            tab.set_viewport_size({"width": width, "height": height})
            return tab.screenshot()

        return self._print(html, shoot)

    def pdf(self, html: str) -> bytes:
        """The page's CSS gives the paper's size."""
        return self._print(
            html, lambda tab: tab.pdf(prefer_css_page_size=True, print_background=True, tagged=True)
        )

    def _print(self, html: str, take: Callable[[Page], bytes]) -> bytes:
        program = self._program = self._program or self._browser()  # it may be downloaded

        def work() -> bytes:
            tab = self._tab = self._tab or self._open(program)
            tab.set_content(html)
            return take(tab)

        try:
            return self._thread.submit(work).result(START_SECONDS)  # a PDF has no limit of its own
        except Exception as error:  # a lost driver raises nothing more particular
            self._processes.kill(driver_too=False)
            why = str(error).partition("\n")[0] or "it did not answer"
            message = f"The browser could not print a page ({why}). Run `pager-live doctor`."
            raise Fault("browser_failed", message) from error

    def _open(self, program: Path) -> Page:
        playwright = self._stack.enter_context(sync_playwright())
        chromium = playwright.chromium.launch(
            executable_path=program, args=[self._processes.switch], handle_sigint=False
        )
        self._stack.callback(chromium.close)
        return chromium.new_page(java_script_enabled=False, offline=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._thread, suppress(Exception):
            self._thread.submit(self._stack.close).result()
