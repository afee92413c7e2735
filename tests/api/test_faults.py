"""The browser dies or hangs, the disk fills, and Ctrl+C comes."""

import json
import re
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil
import pytest

from pager_live.api.ending import Interrupted
from pager_live.api.session import Session
from pager_live.geogebra import page
from pager_live.geogebra.ggb_file import GgbFile
from pager_live.runs.trajectory import Acted, Checked, Sheet, read_trajectory
from pager_live.show.saved import SavedRun
from tests.api import scenes

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the faults are POSIX signals")
REQUEST = "Plot P(0, 0) and Q(4, 2). Mark their midpoint M, and draw the circle about M through P."
PLACES = {"P": 0, "Q": 4 + 2j, "M": 2 + 1j}


def after(step: str | None, deed: Callable[[], object], kind: type = Checked, times: int = 1):
    turns = iter(range(times))
    return lambda event: (
        isinstance(event, kind) and event.step == step and next(turns, None) is not None and deed()
    )


def family(session: Session) -> list[psutil.Process]:
    """The driver, the browser, and the browser's children."""
    browser = session.app.page._driver.processes.browser()
    return [browser[0].parent(), *browser]


def alive(processes: list[psutil.Process]) -> list[psutil.Process]:
    _, left = psutil.wait_procs(processes, 3)
    return [process for process in left if process.status() != psutil.STATUS_ZOMBIE]


FAULTS = {
    "the browser dies": lambda processes: processes[1].kill(),
    "the browser hangs": lambda processes: [process.suspend() for process in processes[1:]],
    "the driver dies": lambda processes: processes[0].kill(),
    "the driver hangs": lambda processes: processes[0].suspend(),
    "the tab dies": lambda processes: [
        process.kill() for process in processes if "--type=renderer" in " ".join(process.cmdline())
    ],
}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.sampled(5)
def test_the_run_goes_on_from_its_last_verified_step(session, tmp_path, monkeypatch, fault) -> None:
    struck: list[psutil.Process] = []

    def strike() -> None:
        struck.extend(family(session))
        FAULTS[fault](struck)
        monkeypatch.setattr(page, "CALL_SECONDS", 0.5 if "hangs" in fault else page.CALL_SECONDS)

    def again(old: page.Page, start=page.Page.again) -> page.Page:
        monkeypatch.undo()
        return start(old)

    monkeypatch.setattr(page.Page, "again", again)
    result = session.solve(REQUEST, tmp_path, watch=after("M", strike))
    assert result.status == "verified" and [event.kind for event in result.events] == ["restarted"]
    assert scenes.places(result.path()) == PLACES
    entries = read_trajectory(result.path("trajectory"))
    made = [entry.step for entry in entries if isinstance(entry, Checked)]
    assert len(made) == len({*made}) == 4
    assert struck and not alive(struck)
    assert session.replay(SavedRun(tmp_path), tmp_path / "demo.mp4").differences == []


@pytest.mark.thorough
def test_a_scene_outlives_a_death_while_the_figure_is_tidied(session, tmp_path) -> None:
    file = scenes.save(tmp_path / "a.ggb", scenes.point("P", 0, 0), scenes.point("Q", 4, 2))
    watch = after(None, lambda: family(session)[1].kill(), Acted)
    result = session.solve("the midpoint M of PQ", tmp_path / "run", scene=file, watch=watch)
    assert result.status == "verified" and result.events[0].kind == "restarted"
    assert scenes.places(result.path()) == PLACES


@pytest.mark.thorough
def test_a_death_before_the_first_step_is_outlived(session, tmp_path) -> None:
    turns = iter([1])

    def watch(event: object) -> None:
        if isinstance(event, Sheet) and next(turns, None):
            family(session)[1].kill()

    result = session.solve(REQUEST, tmp_path, watch=watch)
    assert scenes.places(result.path()) == PLACES
    assert not (tmp_path / "partial.ggb").exists()


@pytest.mark.thorough
def test_a_browser_that_keeps_dying_is_given_up(session, tmp_path) -> None:
    watch = after("M", lambda: family(session)[1].kill(), Acted, times=9)
    result = session.solve(REQUEST, tmp_path, watch=watch)
    assert (result.status, result.reason.code) == ("error", "browser_failed")
    assert scenes.places(result.path("partial")).keys() == {"P", "Q"}


@pytest.fixture
def fill_disk() -> Iterator[Callable[[int], None]]:
    """From then on, this process can write no file beyond that size."""
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    yield lambda size: resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_full_disk_leaves_whole_files(session, tmp_path, fill_disk) -> None:
    log = tmp_path / "trajectory.jsonl"
    watch = after("M", lambda: fill_disk(log.stat().st_size + 10))
    result = session.solve(REQUEST, tmp_path, watch=watch)
    fill_disk(-1)
    assert (result.status, result.reason.code) == ("error", "disk")
    assert isinstance(read_trajectory(log)[-1], Checked)
    assert {path.name for path in tmp_path.iterdir()} == {*result.files.values()}
    assert len(scenes.places(result.path("partial"))) == 3


def test_a_disk_that_takes_nothing_more_has_the_first_step(session, tmp_path, fill_disk) -> None:
    result = session.solve(REQUEST, tmp_path, watch=after("P", lambda: fill_disk(0)))
    fill_disk(-1)
    assert (result.status, result.reason.code) == ("error", "disk")
    assert [*scenes.places(result.path("partial")).values()] == [0]


def test_the_figure_goes_elsewhere_if_its_folder_is_lost(session, tmp_path, monkeypatch) -> None:
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    watch = after("Q", lambda: (tmp_path / "run").rename(tmp_path / "unplugged"))
    result = session.solve(REQUEST, tmp_path / "run", watch=watch)
    spare = re.search(r"so far is in (.*)\.$", result.reason.message)[1]
    assert result.status == "error" and len(GgbFile.open(Path(spare)).scene.items) == 2


def test_ctrl_c_keeps_the_figure_so_far(session, tmp_path) -> None:
    with pytest.raises(Interrupted) as caught:
        session.solve(REQUEST, tmp_path, watch=after("M", lambda: signal.raise_signal(2), Acted))
    result = SavedRun(tmp_path).result
    assert result.reason == caught.value.result.reason and result.exit_code == 130
    assert scenes.places(result.path("partial")) == {"P": 0, "Q": 4 + 2j}


@pytest.mark.thorough
@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGTERM])
def test_the_command_prints_its_result_and_leaves_no_process(tmp_path, sign) -> None:
    command = [sys.executable, "-m", "pager_live", "solve", REQUEST, "--out", tmp_path, "--json"]
    log = tmp_path / "trajectory.jsonl"
    with subprocess.Popen(command, stdout=subprocess.PIPE) as run:
        while run.poll() is None and not (log.exists() and b'"check"' in log.read_bytes()):
            time.sleep(0.02)
        started = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(sign)
        result = json.loads(run.communicate(timeout=60)[0])
    assert (run.returncode, result["reason"]["code"]) == (130, "interrupted")
    assert "partial" in result["files"] and not alive(started)
