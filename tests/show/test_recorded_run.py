"""One recorded run with misses, whose request is full of markup: all that is made from it."""

import io
import json
import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit
from xml.etree import ElementTree

import av
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import Page, Route, expect
from pypdf import PdfReader

from pager_live.api.exporting import export_run
from pager_live.api.options import Options
from pager_live.api.session import Session
from pager_live.errors import Refusal
from pager_live.geogebra import bundle
from pager_live.runs.trajectory import Acted, Checked
from pager_live.screen.view import WINDOW
from pager_live.show.exports import SUFFIXES, Export, scale_of
from pager_live.show.saved import SavedRun
from tests.show.paper import strokes_in_cm

MARKUP = r"<script>window.ran='yes'</script> 5% & \input{x} -->"
REQUEST = f'Draw triangle ABC with AB = 7 cm, and add the text "{MARKUP}"'
SHAKY = Options(noise=9)


@pytest.fixture(scope="module")
def run(session: Session, tmp_path_factory: pytest.TempPathFactory) -> SavedRun:
    folder = tmp_path_factory.mktemp("a run é")
    result = session.solve(REQUEST, folder, options=replace(SHAKY, gif=True, pace=8))
    assert (result.status, result.reason) == ("verified", None)
    assert result.counts.repairs
    return SavedRun(folder)


@pytest.fixture(scope="module")
def exports(session: Session, run: SavedRun) -> dict[str, Path]:
    with session.press() as press:
        return export_run(Export(run, press, scale=scale_of("1cm")), [*SUFFIXES])


@pytest.mark.thorough
def test_recording_changes_nothing(session: Session, run: SavedRun, tmp_path: Path) -> None:
    session.solve(REQUEST, tmp_path, options=SHAKY)
    assert SavedRun(tmp_path).trajectory == run.trajectory
    assert SavedRun(tmp_path).ggb.scene == run.ggb.scene


def test_the_video_shows_the_app_with_a_band_below(run: SavedRun) -> None:
    with av.open(run.folder / "demo.mp4") as file:
        stream = file.streams.video[0]
        assert (stream.codec_context.name, stream.pix_fmt) == ("h264", "yuv420p")
        frames = [frame.to_ndarray(format="rgb24")[::2, ::2] for frame in file.decode(stream)]
    app, band = np.split(np.array(frames), [WINDOW[1] // 2], axis=1)
    assert app.mean(axis=(1, 2, 3)).min() > 3 * band.mean(axis=(1, 2, 3)).max()
    ringed = ((app[..., 0] > 220) & (app[..., 1] < 160) & (app[..., 2] < 90)).any(axis=(1, 2))
    assert ringed.any() and not ringed[0]
    dragged = app[-22:-8, :, 140:, 0] < 100
    assert max((frame ^ dragged[0]).sum() for frame in dragged) > 300
    with Image.open(run.folder / "demo.gif") as gif:
        assert gif.n_frames == pytest.approx(len(frames) * 10 / 25, abs=2)


def test_the_captions_tell_steps_checks_repairs_and_the_drag(run: SavedRun) -> None:
    head, *cues = (run.folder / "demo.vtt").read_text("utf-8").strip().split("\n\n")
    times = [cue.split("\n")[0].split(" --> ") for cue in cues]
    assert head == "WEBVTT"
    assert [stop for _, stop in times[:-1]] == [start for start, _ in times[1:]]
    said = "\n".join(cue.partition("\n")[2] for cue in cues)
    assert r"&lt;script&gt;window.ran='yes'&lt;/script&gt; 5% &amp; \input{x} --&gt;" in said
    assert not {*"<>"} & {*said}
    assert "Draw the triangle ABC.\n✓ A lies on ABC" in said
    assert "✗ Missed" in said
    assert re.search(r"Drag [BC], .*\n✓ .* along the way\.$", said)


def test_the_report_works_offline_by_keyboard_and_on_a_phone(run: SavedRun, page: Page) -> None:
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto(address := (run.folder / "report.html").as_uri())
    assert [url for url in asked if not url.startswith("data:")] == [address]
    assert page.locator("blockquote").inner_text() == REQUEST
    assert page.evaluate("[window.ran, document.scripts.length]") == [None, 0]
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    assert page.locator("td.number").count() == len(run.result.goals) > 0
    assert page.locator(".dag a").count() == len(run.plan.steps)
    checks = [entry for entry in run.trajectory if isinstance(entry, Checked)]
    assert page.locator("#steps > ol > li").count() == sum(check.passed for check in checks)
    assert page.locator("details li.bad").count() == sum(not check.passed for check in checks)
    assert page.locator("#steps .ring.missed").count() > 0

    for key in ("Tab", "Enter", "Tab", "Enter"):  # skip the DAG, and open the first step
        page.keyboard.press(key)
    expect(page.locator("#step-1 details li").first).to_be_visible()


def test_a_ring_of_the_report_is_on_the_point_that_its_click_made(run: SavedRun, page: Page):
    page.goto((run.folder / "report.html").as_uri())
    middle = "e => { const r = e.getBoundingClientRect(); return r.x + r.width / 2 }"
    ring = page.locator("#step-1 .ring circle").last
    made = page.locator("#step-1 use").last.get_attribute("href")
    dot = float(page.locator(f"{made} circle").get_attribute("cx"))
    canvas = page.locator("#step-1 .canvas")
    box, width = canvas.bounding_box(), float(canvas.get_attribute("viewBox").split()[2])
    assert ring.evaluate(middle) == pytest.approx(box["x"] + dot * box["width"] / width, abs=2)


def test_svg_and_steps_keep_the_text(exports: dict[str, Path]) -> None:
    root = ElementTree.parse(exports["svg"]).getroot()
    assert root.find("{*}title").text == REQUEST
    assert {text.text for text in root.iterfind("{*}text")} == {MARKUP, "7", *"ABC"}
    assert root.find(".//{*}script") is None
    steps = exports["steps"].read_text("utf-8")
    assert "1. Mark A, a free point.\n" in steps
    assert f"Write “{MARKUP}”." in steps


def test_seven_centimetres_are_seven_on_paper(exports: dict[str, Path]) -> None:
    (page,) = PdfReader(exports["pdf"]).pages
    assert pytest.approx(7, abs=0.005) in strokes_in_cm(page)
    with Image.open(exports["png"]) as picture:
        dots = picture.info["dpi"][0]
        longest = (np.asarray(picture.convert("L")) < 100).sum(axis=1).max()
    assert dots == pytest.approx(600, abs=0.1)
    assert longest / dots * 2.54 == pytest.approx(7 + 0.12, abs=0.03)  # with half of two dots


def test_the_tikz_holds_no_command_of_the_user(exports: dict[str, Path]) -> None:
    source = exports["tikz"].read_text("ascii")
    assert r"\input" not in source
    assert r"5\% \& {\textbackslash}input\{x\}" in source


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_the_tikz_compiles(exports: dict[str, Path], tmp_path: Path) -> None:
    shutil.copy(exports["tikz"], tmp_path)
    subprocess.run(["pdflatex", "-halt-on-error", "figure.tex"], cwd=tmp_path, check=True)
    (page,) = PdfReader(io.BytesIO((tmp_path / "figure.pdf").read_bytes())).pages
    assert pytest.approx(7, abs=0.005) in strokes_in_cm(page)
    assert "input" in page.extract_text()


@pytest.mark.thorough
def test_the_embed_can_be_dragged(exports: dict[str, Path], page: Page) -> None:
    """GeoGebra's site is played by the local bundle."""
    app = bundle.ensure()

    def serve(route: Route) -> None:
        path = urlsplit(route.request.url).path
        name = re.sub(r"^/apps/[^/]+/", "HTML5/5.0/", path).removeprefix("/apps/")
        route.fulfill(path=app / name) if (app / name).is_file() else route.abort()

    page.route(re.compile("^http"), lambda route: route.abort())
    page.goto(exports["html"].as_uri())
    expect(page.locator("#still svg")).to_be_visible()
    page.route(re.compile("^http"), serve)
    page.reload()
    expect(page.locator("#still")).to_be_hidden(timeout=60_000)
    assert page.locator("figcaption").inner_text() == REQUEST
    assert page.evaluate("window.ran") is None

    def place(name: str) -> complex:
        return complex(
            *page.evaluate("n => [ggbApplet.getXcoord(n), ggbApplet.getYcoord(n)]", name)
        )

    view = json.loads(page.evaluate("ggbApplet.getViewProperties(1)"))
    assert view["invXscale"] == pytest.approx(view["invYscale"], rel=1e-6)
    box, before = page.locator("#app canvas").first.bounding_box(), place("B")
    offset = (before - complex(view["xMin"], view["yMin"])) / view["invXscale"]
    offset *= box["width"] / view["width"]
    x, y = box["x"] + offset.real, box["y"] + box["height"] - offset.imag
    page.mouse.move(x, y)
    page.mouse.down()
    page.wait_for_timeout(100)  # the app's own timer
    page.mouse.move(x, y - 60, steps=3)
    page.mouse.up()
    assert place("B").imag > before.imag + 0.1
    assert abs(place("B") - place("A")) == pytest.approx(7)


def test_an_export_writes_over_nothing_unasked(session: Session, run: SavedRun, tmp_path: Path):
    export = Export(run, session.press())
    (mine := tmp_path / "mine.svg").write_text("mine")
    for forms, out, overwrite, why in [
        ([], mine, False, "--overwrite"),
        (["png"], run.folder / "figure.png", True, "run's own"),
        (["pdf"], mine, True, "cannot hold pdf"),
        ([], tmp_path, False, "Say what to make"),
    ]:
        with pytest.raises(Refusal, match=why):
            export_run(export, forms, out, overwrite)
    assert mine.read_text() == "mine"
    assert export_run(export, [], mine, overwrite=True) == {"svg": mine}


def test_a_replay_gives_the_same_figure(session: Session, run: SavedRun, tmp_path: Path) -> None:
    played = session.replay(run, tmp_path / "demo.mp4")
    assert (played.status, played.differences, played.files) == ("verified", [], {})


def test_a_replay_says_what_came_out_differently(session: Session, run: SavedRun, tmp_path: Path):
    entries = [entry.model_copy(deep=True) for entry in run.trajectory]
    last = next(k for k, entry in enumerate(entries) if isinstance(entry, Checked) and entry.passed)
    click = next(e for e in entries[last::-1] if isinstance(e, Acted) and e.point)
    click.action = click.action.model_copy(
        update={"at": (click.action.at[0] + 4, click.action.at[1])}
    )
    shutil.copytree(run.folder, copy := tmp_path / "copy")
    lines = "".join(entry.model_dump_json() + "\n" for entry in entries[: last + 1])
    (copy / "trajectory.jsonl").write_text(lines, "utf-8")
    played = session.replay(SavedRun(copy), tmp_path / "demo.mp4")
    assert (played.status, played.reason.code) == ("failed", "replay_differs")
    assert {"A lies elsewhere", "B is missing"} <= {*played.differences}
