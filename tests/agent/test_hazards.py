"""Noisy clicks and meddling, with and without read-back."""

import random
import statistics
from pathlib import Path

import pytest

from pager_live.agent.hazards import unsteady
from pager_live.api.options import Options
from pager_live.api.planning import Jgex
from pager_live.api.session import Session
from pager_live.runs.trajectory import Acted, read_trajectory
from pager_live.screen.actions import Paint

ALTITUDES = Jgex(
    "a b c = triangle; d = foot a b c; e = foot b c a; h = on_line a d, on_line b e ? perp c h a b"
)


def test_noise_has_its_deviation_on_each_axis() -> None:
    distort = unsteady(5, random.Random(0))
    for axis in zip(*(distort(Paint(at=(500, 500))).at for _ in range(3000)), strict=True):
        assert (statistics.mean(axis), statistics.stdev(axis)) == pytest.approx((500, 5), abs=0.3)


def test_read_back_repairs_noisy_clicks(session: Session, tmp_path: Path) -> None:
    result = session.solve(ALTITUDES, tmp_path, options=Options(noise=5))
    assert result.status == "verified", result.reason
    assert result.counts.repairs > 0
    items = session.app.peek().items.values()
    assert {item.label for item in items if not item.parents} == {"A", "B", "C"}


@pytest.mark.parametrize(("noise", "status"), [(0, "verified"), (5, "failed")])
def test_an_open_loop_is_only_judged(
    session: Session, tmp_path: Path, noise: float, status: str
) -> None:
    result = session.solve(ALTITUDES, tmp_path, options=Options(noise=noise, open_loop=True))
    assert (result.status, result.counts.repairs) == (status, 0)


@pytest.mark.thorough
def test_a_disturbed_run_lists_its_events(session: Session, tmp_path: Path) -> None:
    result = session.solve(ALTITUDES, tmp_path, options=Options(disturb=0.3))
    assert result.status == "verified", result.reason
    assert len(result.events) == result.counts.disturbances > 0
    entries = read_trajectory(tmp_path / "trajectory.jsonl")
    assert {entry.by for entry in entries if isinstance(entry, Acted)} == {"agent", "person"}
