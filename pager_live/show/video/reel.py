"""The raw material of a video: a screenshot for each entry of a run, kept on disk."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from pager_live.geogebra.app import App
from pager_live.runs.folder import writing
from pager_live.runs.result import Result
from pager_live.runs.trajectory import Checked, Entry


@dataclass
class Reel:
    """It only looks, so the run is the same with it as without."""

    app: Callable[[], App]
    folder: Path
    takes: list[tuple[Entry, Path]] = field(default_factory=list)
    """Each entry, and the screen just after it."""
    earlier: list[tuple[list[tuple[Entry, Path]], Result]] = field(default_factory=list)
    """The takes of the runs that came before this one on the same canvas."""
    _numbers: "count[int]" = field(default_factory=count)

    def hear(self, entry: Entry) -> None:
        self.takes.append(
            (entry, self.takes[-1][1] if isinstance(entry, Checked) else self.shoot())
        )

    def cut(self, result: Result) -> None:
        self.earlier.append((self.takes, result))
        self.takes = []

    def shoot(self) -> Path:
        shot, screen = self.folder / f"{next(self._numbers)}.png", self.app().page.screenshot()
        with writing(shot):
            shot.write_bytes(screen)
        return shot
