"""Runs that end badly: their reports, and the worksheet around them."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect
from pypdf import PdfReader

from pager_live.api.options import Options
from pager_live.api.session import Session
from pager_live.api.worksheet import Typesetter
from pager_live.errors import Refusal
from pager_live.show.exports import Export
from pager_live.show.saved import SavedRun
from pager_live.show.worksheet.problems import read_problems
from tests.plan.shorthand import plan_from
from tests.show.paper import strokes_in_cm

PROBLEMS = """Week <b>3</b> "A"
1. In triangle ABC, ∠B = 90°, AB = 12 and BC = 5. Find CA.
2. Draw a triangle with sides 2, 3 and 9.
3. Construct the midpoint M of the segment PQ of length 7 cm.
"""


def test_a_refusal_marks_the_words_at_fault(session: Session, page: Page, tmp_path: Path) -> None:
    result = session.solve("Draw a circle and a wombat", tmp_path)
    page.goto((tmp_path / result.files["report"]).as_uri())
    expect(page.locator("blockquote mark")).to_have_text("wombat")
    expect(page.locator(".reason")).to_contain_text(result.reason.message)
    with pytest.raises(Refusal, match="no click was made"):
        session.replay(SavedRun(tmp_path), tmp_path / "demo.mp4")


def test_a_failure_shows_the_step_and_the_figure_so_far(session, page, tmp_path, monkeypatch):
    monkeypatch.setattr("pager_live.agent.loop.ATTEMPTS", 2)
    monkeypatch.setattr("pager_live.api.building.LAYOUTS", 1)
    plan = plan_from("A:point_at(0,0); B:point(); M:midpoint(A,B)")
    result = session.solve(plan, tmp_path, options=Options(noise=100))
    assert result.reason.code == "step_failed"
    page.goto((tmp_path / "report.html").as_uri())
    page.get_by_text("See the step that failed").click()
    expect(page.locator(":target h3")).to_have_text("2. Mark B, a free point.")
    expect(page.locator(":target .ring.missed")).to_have_count(2)
    expect(page.get_by_label("The figure at the last check")).to_be_visible()
    states = page.locator(".dag a").evaluate_all("all => all.map(a => a.className.baseVal)")
    assert states == ["shown", "failed", "unmade"]
    with pytest.raises(Refusal, match="Only a verified figure"):
        Export(SavedRun(tmp_path), session.press()).to("svg")


def test_a_damaged_run_is_refused(tmp_path: Path) -> None:
    with pytest.raises(Refusal, match="no run folder"):
        SavedRun.at(tmp_path)
    (tmp_path / "result.json").write_text('{"status": "verif')
    with pytest.raises(Refusal, match=r"result\.json is damaged"):
        _ = SavedRun.at(tmp_path / "result.json").result


@pytest.mark.thorough
def test_a_bad_problem_is_reported_and_the_others_are_printed(session: Session, tmp_path: Path):
    setter = Typesetter(session, paper="letter")
    made = setter.make(read_problems(PROBLEMS), "unused", tmp_path)
    assert made.status == "failed"
    assert [(p.line, p.number) for p in made.problems] == [(2, 1), (3, None), (4, 2)]
    assert json.loads((tmp_path / "worksheet.json").read_bytes()) == made.model_dump()
    (pupils,), (key,) = (PdfReader(tmp_path / name).pages for name in ("pupils.pdf", "key.pdf"))
    assert [*pupils.mediabox] == [0, 0, 612, 792]
    asked, told = (" ".join(page.extract_text().split()) for page in (pupils, key))
    assert all(
        'Week <b>3</b> "A"' in text and "Made with GeoGebra" in text for text in (asked, told)
    )
    assert "CA = 13" in told and "13" not in asked
    assert made.problems[1].reason.message in told and "sides 2" not in asked
    for page, text, midpoints in ((pupils, asked, 0), (key, told, 1)):
        assert pytest.approx(7, abs=0.01) in strokes_in_cm(page)
        assert (
            text.partition("7 cm.")[2].partition("Mark")[0].partition("Made")[0].count("M")
            == midpoints
        )
    with pytest.raises(Refusal, match="earlier worksheet"):
        setter.make(read_problems(PROBLEMS), "", tmp_path)
