"""The public API: one figure with `solve`, or a conversation on a `Canvas`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self, Unpack

from pager_live.api import handing
from pager_live.api.choices import Choices, Place, chosen, expanded, path_of
from pager_live.api.commands import command_in
from pager_live.api.contents import Object, objects_of
from pager_live.api.glimpses import Glimpse, glimpsing
from pager_live.api.handing import Form
from pager_live.api.jobs import GoOn, Job, Queue
from pager_live.api.session import Session
from pager_live.api.sitting import Order, Sitting
from pager_live.errors import Stop
from pager_live.geogebra.ggb_file import GgbFile
from pager_live.plan.model import Plan
from pager_live.runs.result import Result

Watch = Callable[[Glimpse], None]


def solve(
    request: str | Plan = "",
    out: Place | None = None,
    *,
    scene: Place | None = None,
    image: Place | None = None,
    record: bool = False,
    overwrite: bool = False,
    time_limit: float | None = None,
    **choices: Unpack[Choices],
) -> Result:
    """Builds one figure in a browser of its own, and saves it in the run folder `out`.

    Every way of ending is a Result. GeoGebra is free for non-commercial use only.
    """
    settings, options = chosen(choices)
    session, queue = Session(settings), Queue()

    def work(go_on: GoOn) -> Result:
        return session.solve(
            request,
            path_of(out),
            scene=path_of(scene),
            image=path_of(image),
            seed=choices.get("seed", 0),
            overwrite=overwrite,
            options=replace(options, record=record),
            watch=lambda _: go_on(),
        )

    job = queue.add(work, time_limit, partial(_ended, request))
    try:
        return job.result()
    finally:
        queue.close(session.close, wait=not job.halted)  # a planner cannot be cut short


class Canvas:
    """A session: a warm browser, and the figure on it. Close it, or use it in a `with`.

    Its calls wait their turn, from whatever thread. Each request gets a run folder in `out`.
    GeoGebra is free for non-commercial use only.
    """

    def __init__(self, out: Place | None = None, **choices: Unpack[Choices]) -> None:
        settings, self._options = chosen(choices)
        self._sitting = Sitting(Session(settings), path_of(out), choices.get("seed", 0))
        self._queue = Queue()
        self._queue.add(lambda _: self._sitting.show())  # a fault is met again by the first call

    def ask(
        self,
        request: str | Plan = "",
        *,
        new: bool = False,
        scene: Place | None = None,
        image: Place | None = None,
        time_limit: float | None = None,
        watch: Watch | None = None,
    ) -> Result:
        """Goes on with the figure. Unless the result is verified, the canvas is as it was.

        With `new`, a `scene` or an `image`, it begins another figure. It also takes “undo” and
        “clear”. The time limit is in seconds, and counts from this call.
        """
        return self.start(
            request, new=new, scene=scene, image=image, time_limit=time_limit, watch=watch
        ).result()

    def start(
        self,
        request: str | Plan = "",
        *,
        new: bool = False,
        scene: Place | None = None,
        image: Place | None = None,
        time_limit: float | None = None,
        watch: Watch | None = None,
    ) -> Job[Result]:
        """As `ask`, but it returns at once. `watch` is called on the canvas's own thread."""
        sitting, words = self._sitting, request if isinstance(request, str) else None
        order = Order(request, self._options, new, path_of(scene), path_of(image))
        command = command_in(words) if words and not (new or scene or image) else None
        opens = words is not None and not words.strip() and scene and not image
        hear = glimpsing(watch or (lambda _: None), lambda: sitting.session.app.page.screenshot())

        def work(go_on: GoOn) -> Result:
            if not (command or opens):
                return sitting.ask(order, go_on, hear)
            if command == "undo":
                return sitting.undo(words or "", go_on)
            return sitting.begin(words or "", go_on, order.scene)

        return self._queue.add(work, time_limit, partial(_ended, request))

    def undo(self) -> Result:
        """Takes back the last verified request."""
        return self.ask("undo")

    def update(self, ggb: Place) -> Result:
        """Takes over what a person has changed in a copy of the figure."""

        def work(go_on: GoOn) -> Result:
            return self._sitting.take(GgbFile.open(Path(ggb)), go_on)

        return self._queue.add(work, None, partial(_ended, "")).result()

    def look(self) -> Result | None:
        """The result that holds the figure as it is now, with any change by hand."""
        run = self._queue.add(lambda _: self._sitting.stage.run).result()
        return run.result if run else None

    def objects(self) -> list[Object]:
        stock = self._queue.add(lambda _: self._sitting.stage.stock).result()
        return objects_of(stock) if stock else []

    def export(self, to: Form, *, coloured: bool = True, scale: str | None = None) -> Path:
        """Gives a file in the figure's run folder. Raises a Stop."""
        return self._queue.add(partial(handing.export, self._sitting, to, coloured, scale)).result()

    def save(self, file: Place, *, overwrite: bool = False) -> Path:
        """As the export that its name ends in. Raises a Stop."""
        form = handing.form_of(target := expanded(file))
        handing.check_free(target, overwrite)
        return handing.copied(self.export(form), target)

    def close(self) -> None:
        """Cancels the calls that have not ended, and ends the browser."""
        self._queue.close(self._sitting.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _ended(request: str | Plan, stop: Stop) -> Result:
    words = request if isinstance(request, str) else request.request
    return Result(status=stop.status, request=words).stopped(stop)
