"""Getting GeoGebra's Math Apps Bundle, which is never shipped with this project."""

import hashlib
import json
import os
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Sequence
from importlib.resources import files
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from pager_live.errors import Fault

PIN = json.loads(files("geogebra_assets").joinpath("pin.json").read_text(encoding="utf-8"))
LICENCE = (
    "GeoGebra is free for non-commercial use only (https://www.geogebra.org/license), "
    "and asks for the credit “Made with GeoGebra®”."
)
NEEDED = ("deployggb.js", "HTML5/5.0/web3d", "HTML5/5.0/css")
DOWNLOAD_SECONDS = 600
Say = Callable[[str], None]


def cache() -> Path:
    return Path(os.environ.get("PAGER_LIVE_CACHE") or user_cache_path("pager-live"))


def root_in(folder: Path) -> Path | None:
    """The folder, at or below this one, that holds the app."""
    near = (start for depth in range(4) for start in folder.glob("*/" * depth + NEEDED[0]))
    return next((s.parent for s in near if all((s.parent / n).exists() for n in NEEDED)), None)


def installed(source: Path | None = None) -> Path | None:
    """The bundle that can be used as it is, without a download."""
    if source is not None:
        return (
            root_in(source)
            if source.is_dir()
            else root_in(_home(source))
            if source.exists()
            else None
        )
    return root_in(cache() / "geogebra")


def ensure(
    source: Path | None = None,
    say: Say = print,
    official: bool = False,
    downloads: Sequence[str] = tuple(PIN["downloads"]),
) -> Path:
    """A named folder or archive, else the cache, else the pinned package, else GeoGebra's own zip."""
    if not official and (found := installed(source)):
        return found
    if source is not None and not source.is_file():
        message = f"{source} is not GeoGebra's Math Apps Bundle: it has no deployggb.js and web3d."
        raise Fault("geogebra_missing", message)
    home = cache() / "geogebra" if source is None else _home(source)
    try:
        cache().mkdir(parents=True, exist_ok=True)
        with (
            FileLock(cache() / "lock", timeout=DOWNLOAD_SECONDS),
            tempfile.TemporaryDirectory(dir=cache()) as scratch,
        ):
            if official or not root_in(home):  # another run may have got it meanwhile
                say(f"Getting GeoGebra. {LICENCE}")
                _unpack(source or _fetch(Path(scratch), official, downloads), Path(scratch), home)
    except OSError as error:
        message = f"GeoGebra cannot be stored in {cache()}: {error}. Set PAGER_LIVE_CACHE."
        raise Fault("disk", message) from error
    return home


def keep(source: Path, say: Say = print) -> Path:
    """Makes a named folder or archive the cached bundle, so that later runs need not name it."""
    found, home = ensure(source, say), cache() / "geogebra"
    if found.resolve() != home.resolve():
        cache().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache()) as scratch:
            _store(found, Path(scratch), home)
    return home


def _home(archive: Path) -> Path:
    status = archive.stat()
    return cache() / f"geogebra-{status.st_size}-{status.st_mtime_ns}"


def _fetch(scratch: Path, official: bool, downloads: Sequence[str]) -> Path:
    faults = []
    if not official and (npm := shutil.which("npm")):
        try:
            return _from_npm(npm, scratch)
        except (subprocess.SubprocessError, ValueError) as error:
            faults.append(f"npm: {error}")
    import httpx  # slow to import, and needed only here

    for address in downloads:
        try:
            with httpx.stream("GET", address, follow_redirects=True, timeout=30) as response:
                response.raise_for_status()
                with (scratch / "bundle").open("wb") as file:
                    file.writelines(response.iter_bytes())
            return scratch / "bundle"
        except httpx.HTTPError as error:
            faults.append(f"{address}: {str(error).splitlines()[0] if str(error) else 'no answer'}")
    raise Fault(
        "geogebra_missing",
        f"GeoGebra could not be downloaded ({'; '.join(faults)}). Download the Math Apps Bundle "
        "yourself, and run `pager-live setup --geogebra FILE.zip`.",
    )


def _from_npm(npm: str, scratch: Path) -> Path:
    command = [npm, "pack", "--ignore-scripts", "--silent", PIN["npm"]]
    subprocess.run(command, cwd=scratch, check=True, capture_output=True, timeout=DOWNLOAD_SECONDS)
    (archive,) = scratch.glob("*.tgz")
    if hashlib.sha256(archive.read_bytes()).hexdigest() != PIN["sha256"]:
        raise ValueError(f"{PIN['npm']} does not have the pinned checksum")
    return archive


def _unpack(archive: Path, scratch: Path, home: Path) -> None:
    try:
        if zipfile.is_zipfile(archive):
            shutil.unpack_archive(archive, scratch / "all", "zip")
        else:
            with tarfile.open(archive) as tar:
                tar.extractall(scratch / "all", filter="data")
    except (tarfile.TarError, zipfile.BadZipFile, EOFError) as error:
        raise Fault(
            "geogebra_missing", f"{archive.name} is not a whole zip or tar file."
        ) from error
    if (root := root_in(scratch / "all")) is None:
        raise Fault("geogebra_missing", f"{archive.name} does not hold GeoGebra's deployggb.js.")
    _store(root, scratch, home)


def _store(root: Path, scratch: Path, home: Path) -> None:
    """Only the app's own files are kept, and the folder appears whole or not at all."""
    (scratch / "app").mkdir()
    shutil.copy(root / NEEDED[0], scratch / "app")
    for folder in NEEDED[1:]:
        shutil.copytree(root / folder, scratch / "app" / folder)
    if home.exists():
        home.rename(scratch / "old")
    (scratch / "app").rename(home)
