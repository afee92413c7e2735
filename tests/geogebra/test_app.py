"""The real app's own delays, which only a quick machine outruns."""

from pathlib import Path

import pytest

from pager_live.api.session import Session
from pager_live.geogebra.app import WAIT_MILLISECONDS, App
from pager_live.geogebra.controls import MOVE, Controls
from pager_live.geogebra.sheet import blank_sheet
from tests.plan.shorthand import plan_from

COUNT_ONCE_LOADED = "async given => (await pager.load(...given), ggb.getObjectNumber())"


@pytest.fixture
def app(session: Session, tmp_path: Path) -> App:
    session.solve(plan_from("A:point()@0,0; B:point()@10,1; s:segment(A,B)"), tmp_path)
    return session.app


def test_the_last_figure_is_gone_as_soon_as_a_sheet_is_loaded(app: App) -> None:
    files = blank_sheet(app.view(), False, False).items()
    archive = [{"fileName": name, "fileContent": text} for name, text in files]
    assert len(app.peek().items) == 3
    assert app.page.evaluate(COUNT_ONCE_LOADED, [archive, WAIT_MILLISECONDS]) == 0


def test_the_first_move_of_a_drag_is_heard(app: App) -> None:
    Controls(app).choose(MOVE)
    for x in range(500, 1100, 100):
        before = app.view().origin
        with app.page.holding((x, 150)) as move:
            move((x + 30, 150))
        assert app.view().origin - before == pytest.approx(30)
