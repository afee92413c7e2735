"""From a picture to a figure in the real GeoGebra. Only the model is a mock."""

import json
import math
from dataclasses import replace
from pathlib import Path

import pytest

from pager_live.api.session import Session
from pager_live.bench.requests import read_pictures
from pager_live.bench.runner import run_suite
from pager_live.planners.picture import read_picture
from tests.models.mock import reply
from tests.vision.page import A, B, C, D, Page, triangle

PIXELS = {"A": A, "B": B, "C": C, "D": D}


@pytest.fixture
def picture(tmp_path: Path) -> Path:
    triangle().letter(**PIXELS).image.save(path := tmp_path / "höhe.png")
    return path


def places(session: Session) -> dict[str, complex]:
    items = session.app.peek().items
    return {name: items[name].shape for name in PIXELS}


def leaning(a: complex, b: complex, c: complex) -> float:
    """The angle at b, whatever the scale."""
    return math.acos(((a - b) / (c - b)).real / abs((a - b) / (c - b)))


def test_a_picture_is_redrawn_where_its_frame_says(session, picture, tmp_path) -> None:
    Page().image.save(tmp_path / "blank.png")
    rows = [{"id": "blank", "image": "blank.png"}, {"id": "drawn", "image": picture.name}]
    (suite := tmp_path / "suite.jsonl").write_text("\n".join(map(json.dumps, rows)))
    done = []
    run_suite(read_pictures(suite), tmp_path / "out", session, done=done.append)
    blank, drawn = done
    assert (blank.reason.code, drawn.status) == ("no_diagram", "verified")
    frame = drawn.picture_frame
    for name, z in places(session).items():
        pixel = complex(*frame.origin) + z.conjugate() * frame.pixels_per_unit
        assert abs(pixel - PIXELS[name]) < 3
    assert session.app.peek().items["D"].parents


def test_a_drawing_that_lacks_a_stroke_is_not_verified(session, picture, tmp_path, monkeypatch):
    bare = Page().outline(A, B, C).letter(A=A, B=B, C=C).traced()
    monkeypatch.setattr("pager_live.planners.picture.read_picture", lambda _: read_picture(bare))
    result = session.solve("", tmp_path / "run", image=picture)
    assert (result.status, result.reason.code) == ("failed", "picture_differs")


def test_the_text_gives_the_conditions_and_the_picture_the_layout(session, picture, tmp_path):
    text = "In triangle ABC, BC = 7. AD is an altitude."
    result = session.solve(text, tmp_path / "run", image=picture)
    assert result.status == "verified"
    assert "what the picture shows or marks beyond the text was not used" in result.assumed
    at = places(session)
    assert abs(at["B"] - at["C"]) == pytest.approx(7)
    assert leaning(at["A"], at["B"], at["C"]) == pytest.approx(leaning(A, B, C), abs=0.05)


@pytest.mark.thorough
def test_a_model_reads_the_picture_and_keeps_its_layout(
    session, picture, mock, tmp_path, monkeypatch
) -> None:
    monkeypatch.setattr(session, "settings", replace(session.settings, server=mock.server))
    sides = "A:point(); B:point(); C:point(); _1:segment(A,B); _2:segment(B,C); _3:segment(C,A);"
    mock.says(
        goals=reply(sides + "D:point(); _4:segment(A,D)", "collinear(B,D,C); perpendicular(_4,_2)"),
        steps=reply(sides + "D:foot(A,_2); _4:segment(A,D)"),
    )
    result = session.solve("Zeichne das Dreieck mit seiner Höhe.", tmp_path / "run", image=picture)
    assert (result.status, result.read_by) == ("verified", ["model"])
    assert not any("was not used" in note for note in result.assumed)
    at = places(session)
    assert leaning(at["A"], at["B"], at["C"]) == pytest.approx(leaning(A, B, C), abs=0.05)
