"""Playwright's driver for one browser, on a thread and an event loop of its own."""

import asyncio
import threading
from collections.abc import Coroutine
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import Any, TypeVar

from playwright.async_api import Playwright, async_playwright

from pager_live.geogebra.processes import Processes

T = TypeVar("T")
PARTING_SECONDS = 5


class Driver:
    """Starts at once. This module imports little, so a command can start one before its imports."""

    def __init__(self) -> None:
        self.processes = Processes()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True, name="browser")
        self._thread.start()
        self._starting = self.submit(self._start())

    async def _start(self) -> Playwright:
        return await async_playwright().start()

    async def playwright(self) -> Playwright:
        return await asyncio.shield(asyncio.wrap_future(self._starting))

    def submit(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    @property
    def is_closed(self) -> bool:
        return self._loop.is_closed()

    def close(self) -> None:
        if self.is_closed:
            return
        closing = self.submit(self._close())
        for driver_too in (False, True):
            if not wait([closing], PARTING_SECONDS).done:
                self.processes.kill(driver_too)
        wait([closing], PARTING_SECONDS)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _close(self) -> None:
        with suppress(Exception):
            playwright = await self.playwright()
            await playwright.stop()  # the driver ends its browser, even one that is still starting
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
