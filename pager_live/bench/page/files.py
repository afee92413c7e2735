"""The rows of a file, a folder or a Hugging Face data set."""

import csv
import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path, PurePath
from typing import Any

from pager_live.bench.page.pictures import stored
from pager_live.errors import Fault, Refusal
from pager_live.texts import lines_of, text_of

SUFFIXES = (".parquet", ".jsonl", ".ndjson", ".json", ".csv")
SPLITS = {"train", "validation", "test"}
DESCRIPTIONS = ("dataset_info.json", "dataset_infos.json", "dataset_dict.json", "state.json")
_HUB_NAME = re.compile(r"(?:hf://datasets/|https://huggingface.co/datasets/)?([\w-]+/[\w.-]+)/?")


@dataclass(frozen=True)
class Line:
    folders: tuple[Path, ...]
    """Where the pictures that it names may be."""
    where: str
    fields: Any
    """A mapping, unless the line is broken."""


def lines_at(source: str, split: str) -> Iterator[Line]:
    """Raises a Refusal or a Fault."""
    path = Path(source)
    if not path.exists():
        if path.suffix.lower() in SUFFIXES or not (name := _HUB_NAME.fullmatch(source)):
            raise Refusal("bad_input", f"{source} does not exist.")
        path = _downloaded(name[1], split)
    for file in _files_in(path, split) if path.is_dir() else [path]:
        for place, fields in _rows(file):
            yield Line((file.parent, path), f"{place} of {file.name}", fields)


def _splits_of(name: PurePath) -> set[str]:
    return SPLITS & {*re.split(r"[^a-z]+", str(name).lower())}


def _files_in(folder: Path, split: str) -> list[Path]:
    """Those of the split, in one format if there are copies in several."""
    names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    names = [
        n for n in names if n.name not in DESCRIPTIONS and not re.search(r"(^|/)\.", n.as_posix())
    ]
    data = [name for name in names if name.suffix.lower() in SUFFIXES]
    own = [n for n in data if split in _splits_of(n)] or [n for n in data if not _splits_of(n)]
    for suffix in SUFFIXES:
        if files := [folder / name for name in own if name.suffix.lower() == suffix]:
            return files
    found = ", ".join(map(str, (data or names)[:8])) or "nothing"
    message = f"{folder} has no JSON, CSV or Parquet file of the split “{split}”. It has {found}."
    raise Refusal("bad_input", message)


def _downloaded(name: str, split: str) -> Path:
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import GatedRepoError, RepositoryNotFoundError

    others = [form.format(other) for other in SPLITS - {split} for form in ("{}*", "*/{}[-/.]*")]
    try:
        return Path(snapshot_download(name, repo_type="dataset", ignore_patterns=others))
    except (GatedRepoError, RepositoryNotFoundError) as error:
        message = f"{name} is no file here, and no data set on Hugging Face that you may read."
        raise Refusal("bad_input", f"{message} A private one needs HF_TOKEN.") from error
    except Exception as error:  # those of its HTTP library come through as they are
        why = str(error).strip().partition("\n")[0]
        message = f"{name} is no file here, and could not be got from Hugging Face: {why}"
        raise Fault("download_failed", message) from error


def _rows(file: Path) -> Iterator[tuple[str, Any]]:
    suffix = file.suffix.lower()
    if suffix not in SUFFIXES:
        raise Refusal("bad_input", f"{file} must end in one of {', '.join(SUFFIXES)}.")
    try:
        if suffix in (".jsonl", ".ndjson"):
            yield from _json_lines(file)
            return
        rows = {".parquet": _parquet, ".csv": _csv, ".json": _json}[suffix](file)
        yield from ((f"row {number}", row) for number, row in enumerate(rows, 1))
    except (ValueError, OSError, csv.Error, RecursionError) as error:
        raise Refusal("bad_input", f"{file} cannot be read: {error}") from error


def _json_lines(file: Path) -> Iterator[tuple[str, Any]]:
    for number, line in lines_of(file, is_data_set=True):
        try:
            yield f"line {number}", json.loads(line)
        except (ValueError, RecursionError):
            yield f"line {number}", None


def _json(file: Path) -> Iterator[Any]:
    """A list of rows, an object around one such list, one row, or JSON Lines."""
    try:
        whole = json.loads(text_of(file, is_data_set=True))
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        whole = [row for _, row in _json_lines(file)]
    if isinstance(whole, dict):
        lists = [whole[key] for key in ("data", "rows", "records", "problems") if key in whole]
        whole = lists[0] if lists else [whole]
    yield from whole if isinstance(whole, list) else [whole]


def _csv(file: Path) -> Iterator[Any]:
    """The header shows the separator: the cells are full of commas whichever it is."""
    csv.field_size_limit(2**31 - 1)  # a cell may hold a picture
    text = re.sub(r"\Asep=.\n", "", text_of(file, is_data_set=True).lstrip())  # Excel's hint
    separator = max(",;\t", key=text.partition("\n")[0].count)
    cells = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows = (row for row in cells if any(map(str.strip, row)))
    header = [name.strip() for name in next(rows, ())]
    return (dict(zip_longest(header, row)) for row in rows)


def _parquet(file: Path) -> Iterator[Any]:
    from pyarrow.parquet import ParquetFile

    with ParquetFile(file) as table:
        for batch in table.iter_batches(batch_size=64):
            yield from map(_unloaded, batch.to_pylist())


def _unloaded(value: Any) -> Any:
    """With its pictures on disk: a split's screenshots would not fit into memory."""
    if isinstance(value, dict):
        is_picture = isinstance(value.get("bytes"), bytes)
        return stored(value["bytes"]) if is_picture else {k: _unloaded(v) for k, v in value.items()}
    if isinstance(value, list):
        return [*map(_unloaded, value)]
    return stored(value) if isinstance(value, bytes) else value
