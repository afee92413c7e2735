"""A record's pictures as files. Those that it holds itself are put into the cache."""

import base64
import hashlib
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pager_live.geogebra.cache import cache
from pager_live.runs.folder import writing

_BASE64 = re.compile(r"data:image/\w+;base64,|(?=iVBORw0KGgo|/9j/)")


def stored(content: bytes) -> Path:
    path = cache() / "pictures" / hashlib.sha256(content).hexdigest()[:32]
    if not path.exists():
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_suffix(f".{os.getpid()}")  # another command may be at the same one
            draft.write_bytes(content)
            draft.replace(path)
    return path


def picture_file(value: Any, folders: Sequence[Path]) -> Path | None:
    """From a path, base64, or Hugging Face's {bytes, path}. Raises ValueError."""
    if isinstance(value, list) and len(value) <= 1:
        value = value[0] if value else None
    if isinstance(value, Mapping):
        value = value.get("bytes") or value.get("path")
    if value is None or isinstance(value, Path):
        return value
    if isinstance(value, bytes):
        return stored(value)
    if not isinstance(value, str):
        raise ValueError("a picture must be a path, base64 or bytes")
    if start := _BASE64.match(value):
        return stored(base64.b64decode(value[start.end() :]))
    places = [folder / value.replace("\\", "/") for folder in folders]
    return next(filter(os.path.isfile, places), places[0])
