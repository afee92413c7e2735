import pytest

from pager_live.api.session import Session
from pager_live.executors.camera import NOTCH, Camera
from pager_live.geogebra.controls import Controls
from pager_live.screen.view import CANVAS, View


@pytest.mark.parametrize("notches", [-2, 2])
def test_a_zoom_about_the_corner_under_the_style_bar_reaches_its_view(
    session: Session, notches: int
) -> None:
    home = View(CANVAS, 600 + 400j, 50, 50)
    session.app.new_sheet(home, axes=True)
    corner, factor = complex(CANVAS.high.real - 31, CANVAS.low.imag + 31), NOTCH**notches
    target = View(CANVAS, corner + (home.origin - corner) * factor, 50 * factor, 50 * factor)
    assert Camera(Controls(session.app), home).go_to(target).matches(target)
