"""The recording of one run. Unless a video is asked for, it does nothing."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from pager_live.api.options import Options
from pager_live.geogebra.app import App
from pager_live.geogebra.press import Press
from pager_live.plan.layout import Layout
from pager_live.plan.model import Plan
from pager_live.runs.result import Result
from pager_live.runs.trajectory import Entry
from pager_live.show.video.reel import Reel


class Recording:
    def __init__(
        self,
        options: Options,
        app: Callable[[], App],
        press: Callable[[], Press],
        say: Callable[[str], None],
    ) -> None:
        self._options, self._press, self._say = options, press, say
        wanted = options.record or options.gif
        self._shots = TemporaryDirectory(prefix="pager-live-") if wanted else None
        self._reel = Reel(app, Path(self._shots.name)) if self._shots else None

    def hear(self, event: Layout | Entry) -> None:
        if self._reel and not isinstance(event, Layout):
            self._reel.hear(event)

    def cut(self, result: Result) -> None:
        """Another run follows in the same video."""
        if self._reel:
            self._reel.cut(result)

    def film(self, result: Result, plan: Plan, video: Path) -> dict[str, Path]:
        if not (self._reel and self._reel.takes):
            return {}
        from pager_live.show.video.film import film  # the encoder is slow to load

        self._say("Making the video")
        pace, gif = self._options.pace, self._options.gif
        with self._press() as press:
            return film(self._reel, result, plan, press, video, pace, gif)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._shots:
            self._shots.cleanup()
