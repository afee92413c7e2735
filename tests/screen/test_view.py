import pytest
from hypothesis import given

from pager_live.geometry.shapes import Box
from pager_live.screen.view import CANVAS, MARGIN, View
from tests.geometry.strategies import points, quick, triangles

VIEW = View(CANVAS, 600 + 400j, 50, 20)


def test_y_runs_up_in_the_plane_and_down_on_the_screen() -> None:
    assert VIEW.pixel(2 + 3j) == 700 + 340j


@quick
@given(points)
def test_a_point_comes_back_from_its_pixel(z: complex) -> None:
    assert VIEW.point(VIEW.pixel(z)) == pytest.approx(z)


@quick
@given(triangles)
def test_a_fitted_figure_is_centred_and_fills_the_canvas(corners: list[complex]) -> None:
    view = View.fitting(Box.around(corners))
    drawn, room = Box.around(map(view.pixel, corners)), CANVAS.grown(-MARGIN).size
    assert view.x_scale == view.y_scale
    assert drawn.centre == pytest.approx(CANVAS.centre)
    assert max(drawn.size.real / room.real, drawn.size.imag / room.imag) == pytest.approx(1)
    assert all(z in view.shown for z in corners)


def test_a_single_point_can_be_fitted() -> None:
    assert View.fitting(Box.around([3 + 4j])).pixel(3 + 4j) == pytest.approx(CANVAS.centre)
