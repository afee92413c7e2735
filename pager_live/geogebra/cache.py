"""The folder for what is downloaded."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from pager_live.errors import Fault

PATIENCE_SECONDS = 1800


def cache() -> Path:
    return Path(os.environ.get("PAGER_LIVE_CACHE") or user_cache_path("pager-live"))


@contextmanager
def alone() -> Iterator[Path]:
    """Waits until no other run is changing the cache, and gives a temporary folder in it."""
    try:
        cache().mkdir(parents=True, exist_ok=True)
        with FileLock(cache() / "lock", timeout=PATIENCE_SECONDS):
            for left in cache().glob("scratch-*"):  # by a run that was killed
                shutil.rmtree(left, ignore_errors=True)
            with tempfile.TemporaryDirectory(prefix="scratch-", dir=cache()) as scratch:
                yield Path(scratch)
    except OSError as error:
        message = f"GeoGebra cannot be stored in {cache()}: {error}. Set PAGER_LIVE_CACHE."
        raise Fault("disk", message) from error
