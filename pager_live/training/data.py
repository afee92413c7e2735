"""Logged steps, ready for a learner. They stay on disk, and are mapped into memory."""

import hashlib
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from os import cpu_count
from pathlib import Path

import pyarrow as pa
from filelock import FileLock

from pager_live.errors import Refusal
from pager_live.runs.folder import drafting, writing
from pager_live.training.steps import HELD_OUT, SCHEMA, Turn, files_in, read_turns

Prepare = Callable[[bytes], bytes]


class Steps:
    """Those that have a right action. Each run keeps a cache of them for each kind of policy."""

    def __init__(self, folders: Sequence[Path], kind: str, prepare: Prepare) -> None:
        """Raises a Refusal or a Fault."""
        files = files_in(folders)
        with ThreadPoolExecutor(cpu_count()) as pool:
            self._tables = [*pool.map(lambda file: _cached(file, kind, prepare), files)]
        self._starts = [0, *accumulate(map(len, self._tables))]
        sizes = [(file.parent.name, file.stat().st_size) for file in files]
        self.digest = hashlib.sha256(repr(sizes).encode()).hexdigest()[:16]
        if not len(self):
            raise Refusal("bad_input", f"No step in {folders[0]} has a right action.")

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, index: int) -> Turn:
        table = bisect_right(self._starts, index) - 1
        return Turn.of(self._tables[table].slice(index - self._starts[table], 1).to_pylist()[0])

    def rollouts(self) -> Iterator[list[Turn]]:
        return ([*map(Turn.of, table.to_pylist())] for table in self._tables if len(table))

    def refuse_held_out(self) -> None:
        splits = {split for table in self._tables for split in table["split"].unique().to_pylist()}
        for split in filter(splits.__contains__, HELD_OUT):
            message = f"These steps include the {split} split, which training must never see."
            raise Refusal("bad_input", message)


def _cached(file: Path, kind: str, prepare: Prepare) -> pa.Table:
    cache = file.with_name(f".{kind}-1.arrow")
    with writing(cache), FileLock(cache.with_suffix(".lock")):  # trainings may start together
        if not cache.exists() or cache.stat().st_mtime_ns < file.stat().st_mtime_ns:
            turns = [turn for turn in read_turns(file) if turn.admissible]
            for turn in turns:
                turn.screenshot = prepare(turn.screenshot)
            with drafting(cache) as draft, pa.ipc.new_file(draft, SCHEMA) as writer:
                writer.write(pa.Table.from_pylist([turn.row() for turn in turns], SCHEMA))
    with pa.memory_map(str(cache)) as mapped:
        return pa.ipc.open_file(mapped).read_all()
