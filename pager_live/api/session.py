"""A warm browser, and one request after another on it."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import TracebackType

from pager_live.api.building import Building, Watcher
from pager_live.api.choosing import Chooser, picture_at
from pager_live.api.ending import Interrupted, concluded, is_cut
from pager_live.api.memory import Sequel
from pager_live.api.options import Options
from pager_live.api.planning import Jgex, Request, going_on
from pager_live.api.recording import Recording
from pager_live.api.replaying import Replay, play
from pager_live.api.settings import Settings
from pager_live.errors import INTERRUPTED, Failure, Fault, Refusal, Stop, bug
from pager_live.executors.guided import Guide
from pager_live.executors.policy import Policy
from pager_live.geogebra import browsers, bundle
from pager_live.geogebra.app import App
from pager_live.geogebra.driver import Driver
from pager_live.geogebra.ggb_file import GgbFile
from pager_live.geogebra.page import Page
from pager_live.geogebra.press import Press
from pager_live.plan.layout import Layout
from pager_live.plan.model import Plan
from pager_live.planners.builtin import Stock, told_by
from pager_live.runs.folder import FILES, RunFolder
from pager_live.runs.result import Result
from pager_live.runs.trajectory import Entry
from pager_live.show.saved import SavedRun
from pager_live.texts import mended

MOST_SHEETS = 50


class Session:
    def __init__(self, settings: Settings | None = None, driver: Driver | None = None) -> None:
        """The first browser takes the `driver`. Whoever started it closes it, if none does."""
        self.settings, self._driver = settings or Settings(), driver
        self._app: App | None = None
        self._strayed = False

    @property
    def app(self) -> App:
        """Gets what is missing on first use. It returns while GeoGebra is still loading."""
        if self._app is None:
            settings = self.settings
            browser = browsers.ensure(settings.browser, settings.say)
            files = bundle.ensure(settings.geogebra, settings.say)
            driver, self._driver = self._driver, None
            self._app = App(Page(browser, files, settings.headed, driver))
        return self._app

    @property
    def open_app(self) -> App | None:
        return self._app

    def solve(
        self,
        request: Request,
        out: Path | None = None,
        *,
        scene: Path | None = None,
        image: Path | None = None,
        seed: int = 0,
        overwrite: bool = False,
        options: Options | None = None,
        watch: Watcher = lambda _: None,
        policy: Policy | None = None,
        sequel: Sequel | None = None,
    ) -> Result:
        """Every way of ending is a Result. Ctrl+C is passed on, as an Interrupted that has one.

        A `policy` takes the place of the options' executor.
        """
        started = time.monotonic()
        if self._strayed:  # a policy's stray clicks may have changed the app's own settings
            self.close()
        words = request.text if isinstance(request, Jgex) else request
        words = mended(words) if isinstance(words, str) else ""
        result, options = Result(status="verified", request=words, seed=seed), options or Options()
        try:
            folder = RunFolder(out, overwrite, spared=(scene, image))
        except Stop as stop:
            return result.stopped(stop)
        result.folder = str(folder.path)
        with self.recording(options) as recording:

            def hear(event: Layout | Entry) -> None:
                recording.hear(event)
                watch(event)

            building = Building(lambda: self.app, folder, result, options, hear)
            if policy is not None:  # a rollout has to be all of one browser
                building.restarts = 0
            result = self._ended(
                result, lambda: self._run(request, scene, image, building, policy, sequel)
            )
            if building.plan and result.status in ("verified", "failed") and not is_cut(result):
                film = partial(recording.film, result, building.plan, folder.path / FILES["video"])
                result = self._ended(result, lambda: folder.adopt(film()))
        self._strayed = building.wedged or bool(building.guide and result.status == "failed")
        result.seconds = round(time.monotonic() - started, 3)
        result = concluded(result, building)
        if result.reason and result.reason.code == INTERRUPTED.code:
            raise Interrupted(result)
        return result

    def replay(
        self,
        run: SavedRun,
        video: Path,
        options: Options | None = None,
        watch: Watcher = lambda _: None,
        earlier: Sequence[SavedRun] = (),
    ) -> Replay:
        """The `earlier` runs of its canvas are played first. Raises a Refusal or a Fault."""
        if "trajectory" not in run.result.files:
            raise Refusal("bad_input", f"{run.folder} has nothing to play: no click was made.")
        with self.recording(options or Options()) as recording:

            def hear(entry: Entry) -> None:
                recording.hear(entry)
                watch(entry)

            result = run.result.model_copy(update={"reason": None} if run.is_verified else {})
            differences: list[str] = []
            for before in earlier:
                differences += play(before, self.app, hear)
                recording.cut(before.result)
            if differences := differences + play(run, self.app, hear):
                message = f"The figure came out differently: {'; '.join(differences)}."
                result = result.stopped(Failure("replay_differs", message))
            files = recording.film(result, run.plan, video)
        return Replay(
            status="failed" if differences else "verified",
            reason=result.reason if differences else None,
            differences=differences,
            files={what: str(path) for what, path in files.items()},
        )

    def renew(self) -> None:
        """Closes a browser that has served long. The app keeps some 3 MB of every sheet."""
        if self._app and self._app.sheets >= MOST_SHEETS:
            self.close()

    def press(self) -> Press:
        return Press(lambda: browsers.ensure(self.settings.browser, self.settings.say))

    def recording(self, options: Options) -> Recording:
        return Recording(options, lambda: self.app, self.press, self.settings.say)

    def _ended(self, result: Result, work: Callable[[], None]) -> Result:
        try:
            work()
        except Stop as stop:
            if stop.code == "browser_failed":
                self.close()
            return result.stopped(stop)
        except KeyboardInterrupt:
            return result.stopped(INTERRUPTED)
        except Exception as error:  # a bug must not cost the run its result, or a batch its rest
            self.close()
            return result.stopped(bug(error))
        return result

    def _run(
        self,
        request: Request,
        scene: Path | None,
        image: Path | None,
        building: Building,
        policy: Policy | None,
        sequel: Sequel | None,
    ) -> None:
        file, result = GgbFile.open(scene) if scene else None, building.result
        if picture := picture_at(image):
            building.folder.save("picture", picture.png())
        stock = self._stock(file, sequel, building)
        if sequel and stock and isinstance(request, Plan):
            request = going_on(request, stock)
        server, log = self.settings.server, building.consulted
        policy = policy or self.settings.policy(building.options.executor, log, result.seed)
        if server or picture:  # such planning takes seconds
            self._warm_up()
        planned = Chooser(building.options, server, result.seed, stock, picture, log).plan(request)
        if policy:
            building.guide = Guide(policy, planned.plan.request, picture.png() if picture else None)
        result.request, result.assumed = planned.plan.request, planned.plan.assumed
        result.read_by = [*planned.read_by]
        building.keep(planned.plan)
        self._warm_up()
        try:
            building.run(planned)
        except Refusal as refusal:
            if stock is None:
                raise
            hint = f"A name that the scene has means its object, which stays put. {stock.listing()}"
            raise Refusal(refusal.code, f"{refusal.message} {hint}", refusal.words) from refusal
        if sequel and building.memory and building.agent and building.plan:
            is_read = planned.read_by == ("grammar",)
            told = told_by(planned.plan.request, stock) if is_read else None
            board, plan = building.agent.board, building.plan
            sequel.memory = building.memory.on(board).after(plan, told, result.goals, board)

    def _warm_up(self) -> None:
        """The browser loads meanwhile. Nothing is downloaded: the request may yet be refused."""
        settings = self.settings
        if self._app is None and bundle.installed(settings.geogebra):
            with suppress(Fault):
                _ = browsers.installed(settings.browser) and self.app

    def _stock(
        self, file: GgbFile | None, sequel: Sequel | None, building: Building
    ) -> Stock | None:
        """Only the app can tell what a user's file holds, as it may be old or broken."""
        if sequel:
            building.memory, building.notes = sequel.memory, sequel.notes
        building.scene = file or (sequel.file if sequel else None)
        if building.scene:
            building.folder.save("scene", building.scene.path.read_bytes())
        if file:
            self.app.new_sheet(file.view, file.axes, file)
            return Stock(self.app.peek(), file.view.shown, file.captions)
        return Stock.of(sequel.file, sequel.memory.recall) if sequel and sequel.file else None

    def close(self) -> None:
        if self._app is not None:
            self._app.close()
            self._app, self._strayed = None, False

    def __enter__(self) -> "Session":
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        self.close()
