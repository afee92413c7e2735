"""A run's folder. A file appears whole or not at all, and an earlier run is not overwritten."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from pydantic import BaseModel

from pager_live.errors import Fault, Refusal

FILES = {
    "result": "result.json",
    "plan": "plan.json",
    "trajectory": "trajectory.jsonl",
    "construction": "construction.ggb",
    "scene": "scene.ggb",
    "partial": "partial.ggb",
    "figure": "figure.png",
    "picture": "picture.png",
    "model": "model.jsonl",
    "report": "report.html",
    "video": "demo.mp4",
    "subtitles": "demo.vtt",
    "gif": "demo.gif",
}
DERIVED = ("exports/figure.*", "exports/steps.txt", "demo-[0-9]*.*")
"""What `export` and `replay` add later. It goes when the run is overwritten."""


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"{path} cannot be written: {error.strerror}. Name another folder with --out."
        raise Fault("disk", message) from error


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """A file to write, which takes the target's place once it is whole."""
    draft = target.with_name(f".{target.name}")
    with writing(target):
        try:
            yield draft
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def append(target: Path, line: BaseModel) -> None:
    """If the disk fills, the part of the line that was written is taken back."""
    with writing(target):
        size = target.stat().st_size if target.exists() else 0
        try:
            with target.open("ab") as file:
                file.write(line.model_dump_json().encode() + b"\n")
        except OSError:
            with suppress(OSError):
                os.truncate(target, size)
            raise


class RunFolder:
    def __init__(
        self, path: Path | None, overwrite: bool = False, spared: Sequence[Path | None] = ()
    ) -> None:
        self.files: dict[str, str] = {}
        with writing(path or Path("runs")):
            self.path = path or new_folder(Path("runs"))
            self.path.mkdir(parents=True, exist_ok=True)
            earlier = [file for name in FILES.values() if (file := self.path / name).exists()]
            earlier += [file for pattern in DERIVED if earlier for file in self.path.glob(pattern)]
            for own in spared:
                if own and own.exists() and any(map(own.samefile, earlier)):
                    raise Refusal("bad_input", f"{own} would be written over. Name another folder.")
            if earlier and not overwrite:
                message = f"{path} holds an earlier run. Name another folder, or add --overwrite."
                raise Refusal("bad_input", message)
            for file in earlier:
                file.unlink()

    def save(self, what: str, content: bytes | BaseModel) -> None:
        if isinstance(content, BaseModel):
            content = content.model_dump_json(indent=2).encode() + b"\n"
        with drafting(self.path / FILES[what]) as draft:
            draft.write_bytes(content)
        self.files[what] = FILES[what]

    def drop(self, what: str) -> None:
        with writing(path := self.path / FILES[what]):
            path.unlink(missing_ok=True)
        self.files.pop(what, None)

    def adopt(self, files: Mapping[str, Path]) -> None:
        """Files that were written into it."""
        self.files |= {what: path.name for what, path in files.items()}

    def log(self, entry: BaseModel, what: str = "trajectory") -> None:
        target = self.path / FILES[what]
        append(target, entry)
        self.files[what] = FILES[what]


def new_folder(parent: Path) -> Path:
    parent.mkdir(exist_ok=True)
    stamp = f"{datetime.now():%Y-%m-%d-%H%M%S}"
    return first_free(parent / (stamp if n == 1 else f"{stamp}-{n}") for n in count(1))


def first_free(folders: Iterable[Path]) -> Path:
    """It is made at once, so that nobody else takes it."""
    for folder in folders:
        try:
            folder.mkdir()
        except FileExistsError:
            continue
        return folder
    raise AssertionError
