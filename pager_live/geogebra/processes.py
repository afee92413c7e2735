"""The processes of one browser, so that one that no longer answers can be ended."""

import uuid
from contextlib import suppress

import psutil


class Processes:
    """Playwright does not tell their ids, so the browser is known by a switch that it ignores."""

    def __init__(self) -> None:
        self.switch = f"--pager-live={uuid.uuid4().hex}"
        self.driver: psutil.Process | None = None

    def browser(self) -> list[psutil.Process]:
        """The main one first."""
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if self.switch in " ".join(process.cmdline()):
                    self.driver = process.parent()
                    return [process, *process.children(recursive=True)]
        return []

    def kill(self, driver_too: bool) -> None:
        """A driver that lives on removes the browser's temporary files."""
        for process in self.browser() + [*filter(None, [self.driver])] * driver_too:
            with suppress(psutil.Error):
                process.kill()
