"""One figure through many requests, and a person's changes between them. It needs one thread."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from pager_live.agent.board import Board
from pager_live.api.building import Watcher
from pager_live.api.jobs import GoOn
from pager_live.api.memory import Sequel
from pager_live.api.options import Options
from pager_live.api.planning import Request
from pager_live.api.session import Session
from pager_live.api.stages import Stage, as_found
from pager_live.errors import Fault, Refusal, Stop
from pager_live.geogebra.controls import Controls, Miss
from pager_live.geogebra.ggb_file import GgbFile
from pager_live.geogebra.page import BrowserFault
from pager_live.geometry.shapes import Box
from pager_live.plan.layout import Layout
from pager_live.runs.folder import first_free, new_folder, writing
from pager_live.runs.result import Result
from pager_live.runs.trajectory import Entry
from pager_live.screen.view import CANVAS, USUAL_SCALE, View
from pager_live.show.saved import SavedRun

BLANK = View(CANVAS, CANVAS.centre, USUAL_SCALE, USUAL_SCALE)


@dataclass(frozen=True)
class Order:
    request: Request
    options: Options
    new: bool = False
    scene: Path | None = None
    image: Path | None = None


class Sitting:
    def __init__(self, session: Session, out: Path | None, seed: int) -> None:
        self.session, self.seed, self._out = session, seed, out
        self.stages = [Stage()]
        self._left: tuple[Board, str] | None = None
        """The app as it was left after the last call, if it shows the last stage."""

    def ask(self, order: Order, go_on: GoOn, watch: Watcher) -> Result:
        """Unless it is verified, the canvas is left as it was."""
        stage = self.stage
        stage = Stage() if order.new or order.scene or order.image else stage
        sequel, folder = Sequel(stage.file, stage.memory, stage.notes), self._folder()
        if not self.session.settings.headed:
            self.session.renew()

        def hear(event: Layout | Entry) -> None:
            go_on()
            watch(event)

        with self.borrowed() as keep:
            result = self.session.solve(
                order.request,
                folder,
                seed=self.seed,
                options=order.options,
                watch=hear,
                sequel=sequel,
                scene=order.scene,
                image=order.image,
            )
            if result.status == "verified":
                go_on(for_good=True)
                run = SavedRun(folder)
                self.stages.append(Stage(run, sequel.memory, (*stage.story, run)))
                if not order.options.record:  # a video ends with a drag
                    keep()
        return result

    def begin(self, request: str, go_on: GoOn, scene: Path | None = None) -> Result:
        """Starts again, on an empty canvas or with a file. It can be undone."""
        _, file = self.stage, GgbFile.open(scene) if scene else None
        with self.borrowed() as keep:
            stage = as_found(Stage(), self._load(file), self._folder(), request, owner=file)
            go_on(for_good=True)
            self.stages.append(stage)
            keep()
        return _result(stage)

    def undo(self, request: str, go_on: GoOn) -> Result:
        """Takes back the last request, with what a person has changed since."""
        last = self.stage
        asked = [k for k, stage in enumerate(self.stages) if k and not stage.by_hand]
        if not asked:
            raise Refusal("bad_input", "There is no request to undo.", request)
        words = _result(self.stages[asked[-1]]).request
        said = [f"“{words}” was taken back" if words else "the last request was taken back"]
        said += [f"so were the changes by hand since, which are kept in {_result(last).folder}"] * (
            last.by_hand
        )
        earlier = self.stages[asked[-1] - 1]
        with self.borrowed() as keep:
            found = as_found(earlier, self._load(earlier.file), self._folder(), request, (*said,))
            go_on(for_good=True)
            del self.stages[asked[-1] :]
            keep()
        return _result(found)

    def take(self, copy: GgbFile, go_on: GoOn) -> Result:
        """A person has changed the figure in another copy of GeoGebra."""
        if (file := (stage := self.stage).file) is None:
            raise Refusal("bad_input", "The canvas is empty, so nothing on it can have changed.")
        with self.borrowed() as keep:
            board = self._load(file.with_objects_of(copy), whole=True)
            go_on(for_good=True)
            self._keep_by_hand(stage, board)
            keep()
        return _result(self.stages[-1])

    @property
    def stage(self) -> Stage:
        """The present one, with what a person has done in the browser since the last call."""
        if self._left:
            (board, left), self._left = self._left, None
            try:
                with suppress(Miss):
                    Controls(board.app).dismiss()
                board.read()
                if board.app.everything() != left:
                    with suppress(Miss):
                        Controls(board.app).deselect()  # a selection would be printed
                    self._keep_by_hand(self.stages[-1], board)
                self._remember()
            except BrowserFault:
                self.session.close()  # its window was closed; the next call opens another
            except Fault:
                self._left = board, left
                raise
        return self.stages[-1]

    def close(self) -> None:
        """What a person has drawn since the last call gets a run folder too."""
        try:
            with suppress(Stop):
                _ = self.session.settings.headed and self.stage
        finally:
            self.session.close()

    def show(self) -> None:
        if not self._left:
            self._load(self.stages[-1].file)
            self._remember()

    @contextmanager
    def borrowed(self) -> Iterator[Callable[[], None]]:
        """For work in the app. The last stage is put back after it, unless the work `keep`s."""
        app, left, self._left = self.session.open_app, self._left, None
        sheets = app.sheets if app else 0
        try:
            yield self._remember
        finally:
            now = self.session.open_app
            if now is app and app and app.sheets == sheets:
                self._left = left
            elif (now and now.sheets) or self.session.settings.headed:
                with suppress(Fault, Miss):  # the figure is on disk, and the next call loads it
                    self.show()

    def _keep_by_hand(self, stage: Stage, board: Board) -> None:
        self.stages.append(replace(as_found(stage, board, self._folder()), by_hand=True))

    def _remember(self) -> None:
        with suppress(BrowserFault):  # the figure is on disk, and the next call loads it
            self._left = Board(self.session.app, {}), self.session.app.everything()

    def _load(self, file: GgbFile | None, whole: bool = False) -> Board:
        """With `whole`, in a view that has all its points."""
        app, view = self.session.app, file.view if file else BLANK
        items = file.scene.items.values() if file and whole else ()
        points = [item.shape for item in items if item.visible and isinstance(item.shape, complex)]
        if points and not view.shows(Box.around(points)):
            view = view.showing(Box.around(points))
        with suppress(BrowserFault, Miss):  # a new sheet starts a dead browser again
            Controls(app).dismiss()
        app.new_sheet(view, bool(file and file.axes), file)
        return Board(app, {})

    def _folder(self) -> Path:
        """The next free number, even where two canvases share a parent."""
        with writing(self._out or Path("runs")):
            self._out = self._out or new_folder(Path("runs"))
            self._out.mkdir(parents=True, exist_ok=True)
            return first_free(self._out / f"{number:03}" for number in count(1))


def _result(stage: Stage) -> Result:
    assert stage.run is not None
    return stage.run.result
