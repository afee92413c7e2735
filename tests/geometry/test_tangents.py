import pytest
from hypothesis import assume, given

from pager_live.geometry.crossings import common_tangents, tangents
from pager_live.geometry.formula import parse
from pager_live.geometry.measures import slope
from pager_live.geometry.shapes import Circle, Conic, Graph, Undefined, gap
from tests.geometry.strategies import circles, points, quick

PARABOLA = Conic(1, 0, 0, 0, -1, 0)


@quick
@given(points, circles)
def test_two_tangents_pass_through_a_point_outside(point: complex, circle: Circle) -> None:
    assume(circle.level(point) > 0.01)
    first, second = tangents(point, circle)
    assert first.level(circle.centre) == pytest.approx(-second.level(circle.centre))
    assert gap(circle.centre, first) == pytest.approx(circle.radius)
    assert gap(point, first) + gap(point, second) < 1e-9


def test_a_point_on_the_curve_has_one_tangent() -> None:
    assert [*map(slope, tangents(3 + 4j, Circle(0j, 5)))] == pytest.approx([-3 / 4])
    assert [*map(slope, tangents(1 + 1j, PARABOLA))] == pytest.approx([2])
    assert [*map(slope, tangents(2 + 8j, Graph(parse("x^3"))))] == pytest.approx([12])


def test_tangents_to_a_conic_from_outside() -> None:
    assert sorted(map(slope, tangents(-1j, PARABOLA))) == pytest.approx([-2, 2])


@pytest.mark.parametrize(
    ("point", "curve"), [(0j, Circle(0j, 1)), (0.999j, Circle(0j, 1)), (1j, PARABOLA)]
)
def test_no_tangent_passes_through_a_point_inside(point: complex, curve: Circle | Conic) -> None:
    with pytest.raises(Undefined, match="inside"):
        tangents(point, curve)


@pytest.mark.parametrize(("apart", "count"), [(9, 4), (4, 3), (3, 2), (2, 1)])
def test_common_tangents_by_how_far_the_circles_are_apart(apart: float, count: int) -> None:
    first, second = Circle(0j, 3), Circle(apart * (0.6 + 0.8j), 1)
    found = common_tangents(first, second)
    assert [gap(first.centre, line) for line in found] == pytest.approx([3] * count)
    assert [gap(second.centre, line) for line in found] == pytest.approx([1] * count)
    outer = [line.level(first.centre) * line.level(second.centre) > 0 for line in found]
    assert outer == [True, True, False, False][:count]


@pytest.mark.parametrize("centre", [0j, 1 + 0j])
def test_nested_circles_have_no_common_tangent(centre: complex) -> None:
    with pytest.raises(Undefined, match="inside the other"):
        common_tangents(Circle(0j, 3), Circle(centre, 1))
