"""The figure so far, saved as it grows: a full disk takes no file at the end of a run."""

import time
from dataclasses import dataclass

from pager_live.agent.checkpoint import Checkpoint
from pager_live.runs.folder import RunFolder

RESPITE = 30
"""A save is followed by so many times its own cost without one, since a large figure's is dear."""


@dataclass
class Keeper:
    folder: RunFolder
    is_final: bool = False
    """Whether the folder has GeoGebra's own file of the figure."""
    _due: float = 0.0

    def so_far(self, checkpoint: Checkpoint) -> None:
        started = time.thread_time()
        if time.monotonic() >= self._due and (ggb := checkpoint.ggb):
            self.folder.save("partial", ggb)
            self._due = time.monotonic() + RESPITE * (time.thread_time() - started)

    def failed(self, ggb: bytes) -> None:
        self.folder.save("partial", ggb)
        self.is_final = True

    def verified(self, ggb: bytes, png: bytes) -> None:
        self.folder.save("construction", ggb)
        self.is_final = True
        self.folder.drop("partial")
        self.folder.save("figure", png)
