"""Getting the app, with bundles of a few bytes."""

import hashlib
import io
import sys
import tarfile
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from pager_live.errors import Fault
from pager_live.geogebra import bundle

APP = ("deployggb.js", "HTML5/5.0/web3d/web3d.nocache.js", "HTML5/5.0/css/fonts.css")
IN_PACKAGE = "package/geogebra-math-apps-bundle/GeoGebra"


def zipped(mark="zip", names=APP):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in (*names, "HTML5/5.0/webSimple/unused.js"):
            archive.writestr(f"GeoGebra/{name}", mark)
    return data.getvalue()


def tarred(*others):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name in (*(f"{IN_PACKAGE}/{name}" for name in APP), *others):
            member = tarfile.TarInfo(name)
            member.size = 3
            archive.addfile(member, io.BytesIO(b"npm"))
    return data.getvalue()


def unpacked(folder, mark):
    for name in APP:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(mark)
    return folder


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_text() for file in files}


def app(mark):
    return dict.fromkeys(APP, mark)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """An empty cache, and a PATH without npm."""
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("PAGER_LIVE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def ensure(server):
    """`bundle.ensure`, with the test's server in place of GeoGebra's."""
    downloads = [server.address("/versioned"), server.address("/latest")]
    return lambda source=None, **options: bundle.ensure(source, downloads=downloads, **options)


@pytest.fixture
def package(tmp_path):
    """Puts an npm on PATH whose `pack` gives a small tarball, and gives its checksum."""
    if sys.platform == "win32":
        pytest.skip("the fake npm is a shell script")
    (tarball := tmp_path / "package.tgz").write_bytes(tarred("package/index.js"))
    npm = tmp_path / "bin" / "npm"
    npm.write_text(f'#!/bin/sh\necho "$@" >"{tmp_path}/npm-arguments"\n/bin/cp "{tarball}" .\n')
    npm.chmod(0o755)
    return hashlib.sha256(tarball.read_bytes()).hexdigest()


def test_a_named_folder_is_used_where_it_is_and_before_the_cache(tmp_path, cache, ensure):
    unpacked(cache / "geogebra", "cached")
    root = unpacked(tmp_path / "mine" / "GeoGebra", "mine")
    assert ensure(tmp_path / "mine") == root


def test_a_named_zip_is_unpacked_once(tmp_path, ensure):
    (archive := tmp_path / "mine.zip").write_bytes(zipped())
    said = []
    assert bundle.installed(archive) is None
    home = ensure(archive, say=said.append)
    assert contents(home) == app("zip")
    assert ensure(archive, say=said.append) == bundle.installed(archive) == home
    assert len(said) == 1


def test_a_kept_bundle_replaces_the_cached_one(tmp_path, cache, ensure):
    unpacked(cache / "geogebra", "cached")
    bundle.keep(unpacked(tmp_path / "mine", "mine"))
    assert contents(ensure()) == app("mine")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped()[:200], "not a whole zip or tar file"),
        (tarred()[:120], "not a whole zip or tar file"),
        (zipped(names=APP[1:]), "does not hold GeoGebra"),
    ],
    ids=["half a zip", "half a tarball", "another zip"],
)
def test_a_broken_archive_is_named(tmp_path, ensure, content, cause):
    (archive := tmp_path / "mine.zip").write_bytes(content)
    with pytest.raises(Fault, match=rf"mine\.zip .*{cause}"):
        ensure(archive)
    assert bundle.installed(archive) is None


def test_a_wrong_name_is_not_made_good_by_a_download(tmp_path, server, ensure):
    with pytest.raises(Fault, match="nowhere does not exist"):
        ensure(tmp_path / "nowhere")
    with pytest.raises(Fault, match="bin is not GeoGebra's Math Apps Bundle"):
        ensure(tmp_path / "bin")
    assert server.asked == []


def test_a_tarball_writes_nothing_outside_its_folder(tmp_path, ensure):
    (archive := tmp_path / "mine.tgz").write_bytes(tarred("../../stray", f"{tmp_path}/stray"))
    assert contents(ensure(archive)) == app("npm")
    assert list(tmp_path.rglob("stray")) == []


def test_the_cache_comes_before_any_download(cache, server, ensure):
    home = unpacked(cache / "geogebra", "cached")
    assert ensure() == home
    assert server.asked == []


@pytest.mark.parametrize(
    "first", [None, b"<html>Moved</html>", zipped()[:-200]], ids=["404", "no archive", "broken off"]
)
def test_the_second_address_is_tried_when_the_first_fails(server, ensure, first):
    server.files = {"/versioned": first, "/latest": zipped("latest")}
    said = []
    assert contents(ensure(say=said.append)) == app("latest")
    assert server.asked == ["/versioned", "/latest"]
    assert "non-commercial" in said[0]


def test_a_failed_download_gives_each_cause_and_leaves_nothing(cache, server, ensure):
    server.files = {"/latest": zipped()[:200]}
    with pytest.raises(Fault, match=r"404.*not a whole zip.*setup --geogebra") as caught:
        ensure()
    assert caught.value.code == "geogebra_missing"
    assert {file.name for file in cache.iterdir()} <= {"lock"}


def test_two_first_runs_at_once_download_once_and_clear_up_after_a_killed_one(
    cache, server, ensure
):
    server.files = {"/versioned": zipped()}
    unpacked(cache / "scratch-of-a-killed-run", "half")
    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(lambda _: ensure(), range(2))
    assert first == second and contents(first) == app("zip") and len(server.asked) == 1
    assert {path.name for path in cache.iterdir()} <= {"geogebra", "lock"}


def test_a_failed_download_spares_the_cached_bundle(cache, ensure):
    home = unpacked(cache / "geogebra", "cached")
    with pytest.raises(Fault, match="could not be downloaded"):
        ensure(official=True)
    assert contents(home) == app("cached")


def test_only_the_app_is_taken_from_the_package(tmp_path, monkeypatch, server, ensure, package):
    monkeypatch.setitem(bundle.PIN, "sha256", package)
    assert contents(ensure()) == app("npm")
    assert {"--ignore-scripts", bundle.PIN["npm"]} <= {
        *(tmp_path / "npm-arguments").read_text().split()
    }
    assert server.asked == []


@pytest.mark.usefixtures("package")
def test_a_package_with_the_wrong_checksum_is_never_used(server, ensure):
    with pytest.raises(Fault, match="does not have the pinned checksum"):
        ensure()
    assert bundle.installed() is None
    server.files = {"/versioned": zipped()}
    assert contents(ensure()) == app("zip")


@pytest.mark.usefixtures("package")
def test_official_passes_over_the_cache_and_npm(tmp_path, cache, server, ensure):
    unpacked(cache / "geogebra", "cached")
    server.files = {"/versioned": zipped("official")}
    assert contents(ensure(official=True)) == app("official")
    assert not (tmp_path / "npm-arguments").exists()


def test_a_cache_that_cannot_be_written_is_named(tmp_path, cache, ensure):
    cache.write_text("a file, not a folder")
    with pytest.raises(Fault, match=r"cannot be stored.*PAGER_LIVE_CACHE"):
        ensure()
    with pytest.raises(Fault, match=r"cannot be stored.*PAGER_LIVE_CACHE"):
        bundle.keep(unpacked(tmp_path / "mine", "mine"))
