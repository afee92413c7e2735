"""The shipped pixel policy, in the real app."""

import io
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from pager_live.api.options import Options
from pager_live.executors.learned.saved import SHIPPED, Saved, trained_policy
from pager_live.runs.trajectory import Acted
from pager_live.screen.actions import Paint
from pager_live.show.saved import SavedRun

PIXEL = Options(executor="pixel")


def test_it_is_small_and_has_its_card() -> None:
    saved = Saved.at(SHIPPED)
    assert saved.weights.stat().st_size < 8e6
    assert saved.digest in (SHIPPED / "README.md").read_text("utf-8")


def test_it_makes_every_object_and_the_axes_are_gone(session, tmp_path: Path) -> None:
    result = session.solve("In triangle ABC draw the altitude from A.", tmp_path, options=PIXEL)
    run, counts = SavedRun(tmp_path), result.counts
    acted = [entry for entry in run.trajectory if isinstance(entry, Acted)]
    paints = [a for a in acted if isinstance(a.action, Paint) and a.action.button == "left"]
    assert result.status == "verified" and not run.ggb.axes
    assert all(paint.chosen for paint in paints) and len(paints) == counts.canvas_clicks
    assert any(item.type == "angle" for item in run.ggb.scene.items.values())  # a mark
    assert counts.policy_actions == sum(a.chosen for a in acted) and not counts.algebra_picks
    assert counts.policy_actions + counts.scripted_actions == counts.actions


def test_axes_stay_where_the_request_has_coordinates(session, tmp_path: Path) -> None:
    words = "Plot A(-2, 1) and B(4, 5), then draw the line through them."
    assert session.solve(words, tmp_path, options=PIXEL).status == "verified"
    assert SavedRun(tmp_path).ggb.axes


@pytest.mark.thorough
def test_a_figure_far_from_the_origin_ends_large(session, tmp_path: Path) -> None:
    words = "Plot A(60, 40), B(66, 40) and C(61, 45). Draw triangle ABC."
    assert session.solve(words, tmp_path, options=PIXEL).status == "verified"
    assert SavedRun(tmp_path).ggb.view.x_scale > 50


@pytest.mark.thorough
def test_it_builds_on_a_scene(session, tmp_path: Path) -> None:
    session.solve("Draw triangle ABC.", tmp_path / "first")
    scene, words = tmp_path / "first" / "construction.ggb", "Let M be the midpoint of AB."
    result = session.solve(words, tmp_path / "next", scene=scene, options=PIXEL)
    assert result.status == "verified" and not SavedRun(tmp_path / "next").ggb.axes


@pytest.mark.thorough
def test_nothing_helps_it_when_it_is_blind(session, tmp_path: Path) -> None:
    Image.new("RGB", (1280, 720), "white").save(blank := io.BytesIO(), "PNG")

    class Blinded:
        def act(self, seen):
            return trained_policy("pixel", None).act(replace(seen, screenshot=blank.getvalue()))

    result = session.solve("Draw triangle ABC.", tmp_path, policy=Blinded())
    assert (result.status, result.counts.steps) == ("failed", 0)
