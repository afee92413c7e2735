"""One problem of a suite."""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from pager_live.api.planning import Request
from pager_live.bench.scoring.saved import Reference
from pager_live.errors import Refusal
from pager_live.screen.view import View


@dataclass(frozen=True)
class Exam:
    """How a problem is scored against its reference."""

    reference: Reference
    view: View | None = None
    """The one in which the reference's paints were made."""
    forced: bool = False
    screenshots: tuple[Path, ...] = ()


@dataclass(frozen=True)
class Problem:
    id: str
    request: Request | Refusal
    scene: Path | None = None
    image: Path | None = None
    exam: Exam | None = None
    difficulty: str | None = None
    skills: tuple[str, ...] = ()

    @property
    def needs_browser(self) -> bool:
        return not (isinstance(self.request, Refusal) or (self.exam and self.exam.screenshots))

    def contents(self) -> dict[Path, bytes]:
        """Its files. One that cannot be read is refused when it is solved."""
        named = self.scene, self.image, *(self.exam.screenshots if self.exam else ())
        paths = (path for path in named if path and os.access(path, os.R_OK) and path.is_file())
        return {path: path.read_bytes() for path in paths}

    def moved(self, places: Mapping[Path, Path]) -> Self:
        scene, image = (path and places.get(path, path) for path in (self.scene, self.image))
        if exam := self.exam:
            exam = replace(exam, screenshots=tuple(places.get(p, p) for p in exam.screenshots))
        return replace(self, scene=scene, image=image, exam=exam)

    def digest(self) -> str:
        """It changes with the problem or with a file's content, and not with where the file is."""
        hashes = {p: Path(hashlib.sha256(b).hexdigest()) for p, b in self.contents().items()}
        return hashlib.sha256(repr(self.moved(hashes)).encode(errors="replace")).hexdigest()[:16]
