"""What one solved request leaves behind: a run folder, a trajectory and a figure to drag."""

import base64
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import Page, Route

from pager_live.api.session import Session
from pager_live.geogebra import bundle
from pager_live.geogebra.scene import Scene
from pager_live.plan import dag
from pager_live.runs.result import Result
from pager_live.runs.trajectory import Acted, Sheet, read_trajectory

Solved = tuple[Path, Result, Scene]
PLAIN_PAGE = """<!doctype html><div id="app"></div><script src="deployggb.js"></script>"""
OPEN = """file => new Promise(resolve => {
  const applet = new GGBApplet({
    appName: "classic", width: 1000, height: 700, ggbBase64: file,
    appletOnLoad(api) { window.api = api; resolve(); },
  }, true);
  applet.setHTML5Codebase("HTML5/5.0/web3d/");
  applet.inject("app");
})"""


@pytest.fixture(scope="module")
def solved(session: Session, tmp_path_factory: pytest.TempPathFactory) -> Solved:
    folder = tmp_path_factory.mktemp("tangent")
    result = session.solve("construct the tangent from P to circle c", folder)
    assert (result.status, result.reason) == ("verified", None)
    return folder, result, session.app.peek()


def test_the_folder_holds_what_the_result_lists(solved: Solved) -> None:
    folder, result, _ = solved
    assert {file.name for file in folder.iterdir()} == set(result.files.values())
    assert result.files.keys() >= {"result", "plan", "trajectory", "construction", "figure"}
    assert Result.model_validate_json((folder / "result.json").read_bytes()) == result
    assert {"P", "c"} <= dag.check(dag.load(folder / "plan.json")).keys()
    with Image.open(folder / "figure.png") as picture:
        darkest, lightest = picture.convert("L").getextrema()
    assert darkest < 60 < 250 < lightest


def test_the_result_tells_what_was_assumed_and_checked(solved: Solved) -> None:
    _, result, _ = solved
    assert len(result.assumed) >= 2
    assert {"tangent", "on"} <= {goal.predicate for goal in result.goals}
    assert all(goal.holds and goal.residual is not None for goal in result.goals)


def test_the_trajectory_replays_blind_to_the_same_figure(session: Session, solved: Solved) -> None:
    folder, result, scene = solved
    sheet, *entries = read_trajectory(folder / "trajectory.jsonl")
    assert isinstance(sheet, Sheet)
    actions = [entry.action for entry in entries if isinstance(entry, Acted)]
    assert len(actions) == result.counts.actions

    session.app.new_sheet(sheet.view, sheet.axes)
    assert not session.app.peek().items
    for action in actions:
        assert session.app.perform(action), action

    assert session.app.peek() == scene


def test_the_saved_tangent_follows_p_in_plain_geogebra(solved: Solved, page: Page) -> None:
    folder, app = solved[0], bundle.ensure()

    def serve(route: Route) -> None:
        path = urlsplit(route.request.url).path.lstrip("/")
        if not path:
            route.fulfill(body=PLAIN_PAGE, content_type="text/html")
        elif (app / path).is_file():
            route.fulfill(path=app / path)
        else:
            route.abort()

    def value(expression: str) -> float:
        return float(page.evaluate("text => api.getValue(text)", expression))

    page.route("**", serve)
    page.goto("http://127.0.0.1/")
    page.evaluate(OPEN, base64.b64encode((folder / "construction.ggb").read_bytes()).decode())
    page.wait_for_function("api.exists('P')")
    lines = page.evaluate("api.getAllObjectNames('line').filter(name => api.getVisible(name))")
    assert lines
    radius = value("Radius(c)")
    far = [value("x(Center(c))") - 7 * radius, value("y(Center(c))") + 9 * radius]

    page.evaluate("([x, y]) => api.setCoords('P', x, y)", far)

    assert [value("x(P)"), value("y(P)")] == pytest.approx(far)
    for line in lines:
        assert value(f"Distance(P,{line})") == pytest.approx(0, abs=1e-7)
        assert value(f"Distance(Center(c),{line})") == pytest.approx(radius)
