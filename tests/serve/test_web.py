"""`pager-live ui`, in a real browser."""

import base64
import signal
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import Page, expect

from tests.api import scenes
from tests.api.conversation import TALK, check_figure

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it is ended by SIGINT")
PATIENCE = 120_000
PIXEL = """label => {
  const view = JSON.parse(ggb.getViewProperties(1));
  const [x, y] = [ggb.getXcoord(label) - view.xMin, ggb.getYcoord(label) - view.yMin];
  return [x / view.invXscale, view.height - y / view.invYscale];
}"""
HAND_OVER = """([how, name, data]) => {
  const files = new DataTransfer();
  files.items.add(new File([Uint8Array.from(atob(data), sign => sign.charCodeAt(0))], name));
  const event = how === "paste" ? new ClipboardEvent(how, { clipboardData: files, bubbles: true })
    : new DragEvent(how, { dataTransfer: files, bubbles: true });
  document.querySelector("#text").dispatchEvent(event);
}"""


@pytest.fixture(scope="module")
def address(tmp_path_factory) -> Iterator[str]:
    command = [sys.executable, "-m", "pager_live", "ui", "--no-open"]
    folder = tmp_path_factory.mktemp("ui")
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.send_signal(signal.SIGINT)
        assert server.wait(60) == 0


def sent(page: Page, request: str) -> str:
    """By keyboard alone. Gives the status."""
    count = page.locator("article").count()
    expect(page.locator("#text")).to_be_focused()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(request) if request else page.keyboard.press("Delete")
    page.keyboard.press("Enter")
    expect(page.locator("article")).to_have_count(count + 1, timeout=PATIENCE)
    expect(page.locator("#draw")).to_have_attribute("aria-disabled", "false")
    return page.locator(".status").first.inner_text()


def downloaded(page: Page, name: str, to: Path) -> Path:
    with page.expect_download(timeout=PATIENCE) as download:
        page.get_by_role("button", name=name, exact=True).press("Enter")
    download.value.save_as(to)
    return to


def test_from_typing_to_download(page: Page, address: str, tmp_path) -> None:
    asked, errors = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(address)
    assert [sent(page, request) for request in TALK] == [*TALK.values()]
    assert page.locator("#live img").evaluate("picture => picture.naturalWidth") == 1280
    expect(page.locator("mark")).to_have_text("sphere")
    check_figure(downloaded(page, "GeoGebra", tmp_path / "figure.ggb"))

    page.wait_for_selector("[data-shows=applet]", timeout=PATIENCE)
    (x, y), box = page.frames[1].evaluate(PIXEL, "C"), page.locator("#applet").bounding_box()
    page.mouse.move(box["x"] + x, box["y"] + y)
    page.mouse.down()
    page.wait_for_timeout(120)  # the app's own timer for a drag
    page.mouse.move(box["x"] + x + 80, box["y"] + y + 40, steps=3)
    page.mouse.up()
    now = scenes.places(downloaded(page, "GeoGebra", tmp_path / "dragged.ggb"))
    assert now["C"].real > 2.3 and now["D"] == pytest.approx((now["B"] + now["C"]) / 2)
    expect(page.locator("article").first).to_contain_text("“abscissa(C) = 2” no longer holds")

    page.set_viewport_size({"width": 360, "height": 740})
    page.reload()
    expect(page.locator("article")).to_have_count(len(TALK) + 1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert (
        sent(page, "<img src=x> <b>") == "refused"
        and not page.locator("article :is(img, b)").count()
    )
    assert (
        errors == []
        and [url for url in asked if not url.startswith((address, "data:", "blob:"))] == []
    )


@pytest.mark.thorough
def test_files_may_be_dropped_or_pasted(page: Page, address: str, tmp_path) -> None:
    def hand_over(how: str, name: str, data: bytes) -> None:
        page.evaluate(HAND_OVER, [how, name, base64.b64encode(data).decode()])

    page.goto(address)
    script = '<ggbscript onUpdate="SetCoords(Q,9,9)"/>'
    points = scenes.point("P", 1, 1, inner=script), scenes.point("Q", 3, 1)
    hand_over("drop", "lesson.ggb", scenes.save(tmp_path / "a.ggb", *points).read_bytes())
    assert sent(page, "mark the midpoint M of PQ") == "verified"
    page.wait_for_selector("[data-shows=applet]", timeout=PATIENCE)
    assert page.frames[1].evaluate("ggb.setCoords('P', 0, 1), ggb.getXcoord('M')") == 1.5

    page.get_by_text("Examples").click()
    page.get_by_role("button", name="Draw triangle ABC").click()
    expect(page.locator("article").first).to_contain_text("corners", timeout=PATIENCE)
    hand_over("paste", "image.png", downloaded(page, "PNG", tmp_path / "a.png").read_bytes())
    assert sent(page, "") == "verified"
    hand_over("drop", "broken.ggb", b"no archive")
    assert sent(page, "") == "refused"
    expect(page.locator(".reason").first).to_contain_text("The scene broken.ggb is no .ggb")


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({}, 204),
        ({"origin": "https://example.org"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
        ({"sec-fetch-site": "same-site"}, 403),
        ({"host": "example.org"}, 400),
    ],
)
def test_it_answers_its_own_page_alone(address: str, headers: dict, code: int) -> None:
    assert address.startswith("http://127.0.0.1:")
    with httpx.Client(base_url=address, headers=headers, trust_env=False, timeout=60) as client:
        assert client.post("stop").status_code == code


def test_a_bad_call_is_told_why(address: str) -> None:
    with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
        answer = client.post("ask", json={"file": {"name": "../x.ggb", "data": ""}})
        assert answer.status_code == 400 and "file.name" in answer.text
        assert "Another tab" in client.post("drag?of=earlier").text
        assert "none of ggb" in client.get("download/doc").text
