"""One real GeoGebra for the whole test run, and the choice of tests that keeps it short."""

import os
import shutil
import subprocess
import sysconfig
from collections import Counter
from collections.abc import Iterator
from typing import Any

import pytest

from pager_live.api.session import Session
from pager_live.geogebra import browsers, bundle
from pager_live.geogebra.reading import Rereader, read_scene
from pager_live.geogebra.scene import Scene
from tests.models.mock import Mock


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Function]) -> None:
    seen: Counter[object] = Counter()
    for item in items:
        if sampled := item.get_closest_marker("sampled"):
            if seen[item.function] % sampled.args[0]:
                item.add_marker("thorough")
            seen[item.function] += 1


@pytest.fixture
def mock() -> Iterator[Mock]:
    server = Mock()
    yield server
    server.close()


@pytest.fixture
def command(tmp_path):
    """Runs the installed `pager-live` in an empty folder. Keywords are environment variables."""
    program = shutil.which("pager-live", path=sysconfig.get_path("scripts"))

    def run(*arguments, **variables):
        done = subprocess.run(
            [program, *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | {name: str(value) for name, value in variables.items()},
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert "Traceback" not in done.stdout + done.stderr
        return done

    return run


@pytest.fixture(autouse=True)
def rereading_is_reading(monkeypatch) -> None:
    """In every test that builds, a scene read by its changes is the one read whole."""

    def read(reader: Rereader, xml: str, read=Rereader.read) -> Scene:
        scene = read(reader, xml)
        assert [*scene.items.items()] == [*read_scene(xml).items.items()]
        return scene

    monkeypatch.setattr(Rereader, "read", read)


@pytest.fixture(scope="session")
def session() -> Iterator[Session]:
    browsers.ensure()
    bundle.ensure()
    with Session() as warm:
        yield warm


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args: dict[str, Any]) -> dict[str, Any]:
    return browser_type_launch_args | {"executable_path": browsers.ensure()}
