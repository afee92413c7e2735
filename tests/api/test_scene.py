"""Building on a user's own file."""

import zipfile
from pathlib import Path

import pytest

from pager_live.agent.board import Board
from pager_live.agent.goals import check_scene
from pager_live.api.session import Session
from pager_live.errors import Failure
from pager_live.runs.result import Event, Result
from tests.api.scenes import CANVAS_ONLY, OLD_GUI, document, element, made, places, point, save
from tests.plan.shorthand import plan_from

TANGENT = "construct the tangent from P to c, touching it at T"
CIRCLE = point("O", 1.23, 0.5), point("R", 3.23, 0.5), made("conic", "c", "Circle", "O", "R")
P = point("P", 7.31, 2.17)


def cause(result: Result) -> str:
    assert result.status == "refused"
    assert result.reason is not None
    return result.reason.message


@pytest.mark.parametrize(
    ("p", "head", "gui"),
    [
        (P, 'format="5.0" app="geometry"', CANVAS_ONLY),
        (point("P", 7.31, 2.17, False, '<auxiliary val="true"/>'), 'format="3.0"', OLD_GUI),
        (point("P", 41.7, -22.3), 'format="5.0"', ""),
    ],
    ids=["own toolbar", "hidden, in an old file", "off the screen"],
)
@pytest.mark.sampled(3)
def test_names_mean_the_scenes_objects(
    session: Session, tmp_path: Path, p: str, head: str, gui: str
) -> None:
    file = save(tmp_path / "my figure é.ggb", *CIRCLE, p, head=head, gui=gui)
    original = file.read_bytes()
    result = session.solve(TANGENT, tmp_path / "run", scene=file)

    assert result.status == "verified", result.reason
    assert file.read_bytes() == original
    at = places(tmp_path / "run" / "construction.ggb")
    assert {name: at[name] for name in "OPR"} == pytest.approx(places(file), abs=1e-12)
    assert abs(at["T"] - at["O"]) == pytest.approx(2)
    assert ((at["T"] - at["O"]) / (at["T"] - at["P"])).real == pytest.approx(0, abs=1e-9)
    (dragged,) = session.app.dragged([{"R": 1}])
    assert abs(dragged.point("T") - at["O"]) == pytest.approx(3)


def test_settings_and_scripts_are_kept_and_no_script_runs(session: Session, tmp_path: Path) -> None:
    scripted = point("P", 7.31, 2.17, inner='<ggbscript val="SetCoords(O,-2,-2)"/>')
    file = save(tmp_path / "a.ggb", *CIRCLE, scripted)
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("geogebra_javascript.js", "function ggbOnInit() { window.ran = 1; }")
    assert session.solve(TANGENT, tmp_path / "run", scene=file).status == "verified"

    saved = tmp_path / "run" / "construction.ggb"
    assert places(saved)["O"] == 1.23 + 0.5j
    assert session.app.page.evaluate("window.ran") is None
    assert document(saved).find(".//ggbscript[@val='SetCoords(O,-2,-2)']") is not None
    assert document(saved).find(".//toolbar[@items='0 | 1']") is not None
    assert document(saved).find(".//evSettings[@pointCapturing='2']") is not None
    assert b"window.ran" in zipfile.ZipFile(saved).read("geogebra_javascript.js")


def test_a_result_takes_more_but_is_not_written_over(session: Session, tmp_path: Path) -> None:
    session.solve("a segment AB", tmp_path / "run")
    file = tmp_path / "run" / "construction.ggb"
    original, more = file.read_bytes(), "Let M be the midpoint of AB."

    refused = session.solve(more, tmp_path / "run", scene=file, overwrite=True)
    assert "construction.ggb would be written over" in cause(refused)
    assert file.read_bytes() == original
    assert session.solve(more, tmp_path / "next", scene=file).status == "verified"
    at = places(tmp_path / "next" / "construction.ggb")
    assert at["M"] == pytest.approx(sum(places(file).values()) / 2)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("the tangent from Q to c", "has no “Q”"),
        ("the midpoint of P and Q", "has no “Q”"),
        ("the circle with diameter PQ", "has no “Q”"),
        ("the diagonals of the rectangle", "“the rectangle”"),
        ("the tangent from P to the circle", "the circle"),
        ("Let R be the midpoint of O and P", "means its object"),
    ],
)
def test_an_unknown_or_ambiguous_name_lists_the_scene(
    session: Session, tmp_path: Path, text: str, words: str
) -> None:
    file = save(tmp_path / "a.ggb", *CIRCLE, P, made("conic", "d", "Circle", "R", "O"))
    message = cause(session.solve(text, tmp_path / "run", scene=file))
    assert words in message
    assert "The scene has points O, R, P; circles c, d." in message


def test_an_object_is_called_what_the_user_sees(session: Session, tmp_path: Path) -> None:
    captioned = point("A", 7.31, 2.17, inner='<caption val="P"/><labelMode val="3"/>')
    file = save(tmp_path / "a.ggb", *CIRCLE, captioned)
    assert session.solve("the midpoint M of OP", tmp_path / "run", scene=file).status == "verified"
    assert session.app.peek().items["M"].parents == {"O", "A"}


def test_a_shape_is_found_by_its_kind(session: Session, tmp_path: Path) -> None:
    corners = point("A", 0, 0), point("B", 5, 0), point("C", 5, 3), point("D", 0, 3)
    file = save(tmp_path / "a.ggb", *corners, made("polygon", "q", "Polygon", *"ABCD"))
    text = "Draw the diagonals of the rectangle, which meet at M."
    assert session.solve(text, tmp_path / "run", scene=file).status == "verified"
    assert session.app.peek().point("M") == pytest.approx(2.5 + 1.5j)

    result = session.solve("a circle through A, B, C and D", tmp_path / "next", scene=file)
    assert result.status == "verified"
    assert any("only while the scene's points stay" in line for line in result.assumed)


def test_unusable_files_are_refused_with_their_cause(session: Session, tmp_path: Path) -> None:
    good = save(tmp_path / "good.ggb", P).read_bytes()
    (tmp_path / "cut.ggb").write_bytes(good[: len(good) // 2])
    (tmp_path / "nothing.ggb").touch()
    zipfile.ZipFile(tmp_path / "other.ggb", "w").close()
    save(tmp_path / "space.ggb", element("point3d", "A"))
    save(tmp_path / "empty.ggb")
    save(tmp_path / "torn.ggb", "<element")
    save(tmp_path / "odd.ggb", P, made("point", "Q", "NoSuchCommand", "P"))
    causes = {
        "cut": "broken",
        "nothing": "no .ggb file",
        "other": "no geogebra.xml",
        "space": "3D",
        "empty": "empty",
        "torn": "broken",
        "odd": "GeoGebra could not open",
        "missing": "cannot be read",
    }
    for name, words in causes.items():
        result = session.solve("a circle about P", tmp_path / name, scene=tmp_path / f"{name}.ggb")
        assert words in cause(result), name
    assert session.solve("a segment AB", tmp_path / "after").status == "verified"


def slider(label: str, x: float, y: float, width: float, on_screen: bool) -> str:
    place = f'absoluteScreenLocation="{str(on_screen).lower()}" width="{width}" x="{x}" y="{y}"'
    track = f'<slider min="0" max="10" {place} fixed="false" horizontal="true"/>'
    return element("numeric", label, inner=f'<value val="3"/>{track}')


@pytest.mark.parametrize("on_screen", [True, False])
def test_no_click_lands_on_a_slider(session: Session, tmp_path: Path, on_screen: bool) -> None:
    plan = plan_from("A:point(); B:point(); s:segment(A,B)")
    plan.steps[0].at, plan.steps[1].at = (2, 1), (5, 4)
    session.solve(plan, tmp_path / "bare", scene=save(tmp_path / "bare.ggb", P))
    view = session.app.view()
    at = view.pixel(2 + 1j) - view.canvas.low
    track = (at.real - 150, at.imag, 200) if on_screen else (-1, 1, 4)
    file = save(tmp_path / "a.ggb", P, slider("k", *track, on_screen))
    result = session.solve(plan, tmp_path / "run", scene=file)
    assert (result.status, result.counts.repairs) == ("verified", 0)
    k = session.app.peek().items["k"]
    assert (k.shape, k.visible) == (3, True)


@pytest.mark.parametrize("changed", [["k", 4], ["on", 0]])
def test_nothing_excuses_a_changed_slider_or_box(session: Session, tmp_path: Path, changed: list):
    box = element("boolean", "on", inner='<value val="true"/>')
    file = save(tmp_path / "a.ggb", P, slider("k", 20, 40, 100, True), box)
    assert session.solve("Draw a point Q", tmp_path / "run", scene=file).status == "verified"
    board = Board(session.app, {})
    session.app.page.evaluate("([n, value]) => ggb.setValue(n, value)", changed)
    board.read()
    with pytest.raises(Failure, match="no longer as it was"):
        check_scene(board, [Event(kind="moved", before=None, objects=["P"], says="P was moved")])
