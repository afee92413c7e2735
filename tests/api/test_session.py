"""Every way of ending is a Result."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from pager_live.api.session import MOST_SHEETS, Session
from pager_live.api.settings import Settings
from pager_live.geometry.shapes import Box
from pager_live.runs.result import Result
from pager_live.screen.view import View
from tests.plan.shorthand import plan_from

MIDPOINT = plan_from("A:point(); B:point(); M:midpoint(A,B)", goals="midpoint(M,A,B)")


def ending(result: Result) -> tuple[str, int, str | None]:
    return result.status, result.exit_code, result.reason and result.reason.code


def contents(folder: Path) -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.thorough
def test_it_starts_solves_and_closes_inside_a_running_loop(tmp_path: Path) -> None:
    async def notebook_cell() -> Result:
        with Session() as own:
            return own.solve(MIDPOINT, tmp_path)

    with ThreadPoolExecutor(1) as thread:  # pytest-playwright may have a loop running on this one
        result = thread.submit(asyncio.run, notebook_cell()).result()
    assert ending(result) == ("verified", 0, None)


def test_an_earlier_run_is_overwritten_only_when_asked(session: Session, tmp_path: Path) -> None:
    assert session.solve(MIDPOINT, tmp_path).status == "verified"
    earlier = contents(tmp_path)

    assert ending(session.solve(MIDPOINT, tmp_path, seed=1)) == ("refused", 2, "bad_input")
    assert contents(tmp_path) == earlier

    assert session.solve("", tmp_path, overwrite=True).status == "refused"
    assert set(contents(tmp_path)) == {"report.html", "result.json"}


def test_a_seed_fixes_the_trajectory(session: Session, tmp_path: Path) -> None:
    first, second = tmp_path / "first", tmp_path / "second"
    for folder in (first, second):
        assert session.solve(MIDPOINT, folder, seed=3).status == "verified"
    assert contents(first)["trajectory.jsonl"] == contents(second)["trajectory.jsonl"]


def test_a_missing_browser_is_an_error_that_names_it(tmp_path: Path) -> None:
    with Session(Settings(browser=tmp_path / "no-such-browser")) as own:
        result = own.solve(MIDPOINT, tmp_path / "run")
    assert ending(result) == ("error", 3, "browser_missing")
    assert result.reason is not None
    assert "no-such-browser" in result.reason.message


def test_a_bad_plan_is_refused_before_a_browser_is_needed(tmp_path: Path) -> None:
    with Session(Settings(browser=tmp_path / "no-such-browser")) as own:
        result = own.solve(plan_from("s:segment(A,B)"), tmp_path / "run")
    assert ending(result) == ("refused", 2, "bad_input")


def test_a_folder_that_cannot_be_written_is_an_error(session: Session, tmp_path: Path) -> None:
    (tmp_path / "file").touch()
    assert ending(session.solve(MIDPOINT, tmp_path / "file" / "run")) == ("error", 3, "disk")


@pytest.mark.thorough
def test_a_browser_that_has_served_long_is_replaced(session):
    app = session.app
    app.sheets = MOST_SHEETS - 1
    session.renew()
    assert session.app is app
    app.new_sheet(View.fitting(Box(0j, 1j)), axes=False)
    session.renew()
    assert session.app is not app
