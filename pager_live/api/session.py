"""A warm browser, and one request after another on it."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import TracebackType

from pager_live.agent.goals import check_goals
from pager_live.agent.loop import Agent
from pager_live.api.planning import Request, plan_of
from pager_live.errors import Failure, Fault, Stop, bug
from pager_live.geogebra import browsers, bundle
from pager_live.geogebra.app import App
from pager_live.geogebra.controls import Miss
from pager_live.geogebra.page import Page
from pager_live.plan.layout import Layout, lay_out
from pager_live.runs.folder import FILES, RunFolder
from pager_live.runs.result import Result
from pager_live.runs.trajectory import Entry

Watcher = Callable[[Layout | Entry], None]


@dataclass(frozen=True)
class Settings:
    browser: Path | None = None
    geogebra: Path | None = None
    headed: bool = False
    say: Callable[[str], None] = lambda _: None
    """Hears of downloads and installs."""


class Session:
    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        self._app: App | None = None

    @property
    def app(self) -> App:
        """Gets what is missing on first use. It returns while GeoGebra is still loading."""
        if self._app is None:
            settings = self.settings
            browser = browsers.ensure(settings.browser, settings.say)
            self._app = App(
                Page(browser, bundle.ensure(settings.geogebra, settings.say), settings.headed)
            )
        return self._app

    def solve(
        self,
        request: Request,
        out: Path | None = None,
        *,
        seed: int = 0,
        overwrite: bool = False,
        watch: Watcher = lambda _: None,
    ) -> Result:
        """Every way of ending is a Result: this does not raise."""
        started = time.monotonic()
        words = request if isinstance(request, str) else ""
        result, folder = Result(status="verified", request=words, seed=seed), None
        try:
            folder = RunFolder(out, overwrite)
            result.folder = str(folder.path)
            self._run(request, folder, result, watch)
        except Stop as stop:
            result = result.stopped(stop)
            if stop.code == "browser_failed":
                self.close()
        except Exception as error:  # a bug must not cost the run its result, or a batch its rest
            self.close()
            result = result.stopped(bug(error))
        result.seconds = round(time.monotonic() - started, 3)
        if folder is not None:
            try:
                result.files = folder.files | {"result": FILES["result"]}
                folder.save("result", result)
            except Fault as fault:
                result.files = folder.files
                result = result.stopped(fault)
        return result

    def _run(self, request: Request, folder: RunFolder, result: Result, watch: Watcher) -> None:
        plan = plan_of(request)
        result.request, result.assumed = plan.request, plan.assumed
        folder.save("plan", plan)
        with suppress(Fault):  # it loads during the layout; an impossible request is told first
            if browsers.installed(self.settings.browser) and bundle.installed(
                self.settings.geogebra
            ):
                _ = self.app
        layout = lay_out(plan, result.seed)
        folder.save("plan", layout.plan)
        watch(layout)

        def listen(entry: Entry) -> None:
            folder.log(entry)
            watch(entry)

        agent = Agent(self.app, layout, listen)
        try:
            agent.build()
            saved = self.app.ggb(), self.app.png()
            result.goals, failure = check_goals(layout.plan, agent.board)
        except Miss as miss:
            failure = Failure("step_failed", f"GeoGebra did not respond as expected: {miss}.")
        except Failure as error:
            failure = error
        result.counts = agent.counts
        if failure:
            agent.controls.dismiss()
            folder.save("partial", self.app.ggb())
            raise failure
        folder.save("construction", saved[0])
        folder.save("figure", saved[1])

    def close(self) -> None:
        if self._app is not None:
            self._app.close()
            self._app = None

    def __enter__(self) -> "Session":
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        self.close()
