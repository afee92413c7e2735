"""A headless browser that prints our own pages as pictures and PDFs. It runs no script."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from playwright.sync_api import Error, Page, sync_playwright

from pager_live.errors import Fault


class Press:
    """Playwright's sync API fails inside a running event loop, so it gets a thread of its own."""

    def __init__(self, browser: Callable[[], Path]) -> None:
        self._browser, self._stack = browser, ExitStack()
        self._thread = ThreadPoolExecutor(1, "press")
        self._tab: Page | None = None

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
        def work() -> bytes:
            tab = self._tab = self._tab or self._open()
            tab.set_content(html)
            return take(tab)

        try:
            return self._thread.submit(work).result()
        except Error as error:
            why = error.message.splitlines()[0]
            message = f"The browser could not print a page ({why}). Run `pager-live doctor`."
            raise Fault("browser_failed", message) from error

    def _open(self) -> Page:
        program = self._browser()
        playwright = self._stack.enter_context(sync_playwright())
        chromium = playwright.chromium.launch(executable_path=program)
        self._stack.callback(chromium.close)
        return chromium.new_page(java_script_enabled=False, offline=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._thread, suppress(Error):
            self._thread.submit(self._stack.close).result()
