import pytest
from hypothesis import assume, given

from pager_live.geometry import maps
from pager_live.geometry.kinds import kind_of
from pager_live.geometry.shapes import Circle, Conic, Polygon, Straight, Undefined, gap
from tests.geometry.strategies import circles, lines, points, quick

MAPS = {
    "reflection": (maps.reflection(Straight(0j, 1 + 1j)), 1 + 3j),
    "half turn": (maps.reflection(1 + 0j), -1 - 1j),
    "rotation": (maps.rotation(1 + 0j, 90), 2j),
    "dilation": (maps.dilation(1 + 0j, -2), -3 - 2j),
    "translation": (maps.translation(Straight(1j, 2 + 0j, "vector")), 5 + 0j),
}
"""Each with its image of (3, 1)."""
THROUGH_3_1 = [
    Straight(0j, 6 + 2j, "segment"),
    Straight(0j, 1.5 + 0.5j, "ray"),
    Circle(3 + 0j, 1),
    Circle(3 + 0j, 1, "arc", 1, 2),
    Circle(3 + 0j, 1, "sector", 1, 4),
    Conic(1, 0, 3, 0, 0, -12),
    Polygon((3 + 0j, 3 + 2j, 0j)),
]


@pytest.mark.parametrize("name", MAPS)
@pytest.mark.parametrize("shape", THROUGH_3_1, ids=kind_of)
def test_an_image_keeps_its_kind_and_its_points(name: str, shape: maps.Movable) -> None:
    move, expected = MAPS[name]
    image = maps.image(shape, move)
    assert move(3 + 1j) == pytest.approx(expected)
    assert kind_of(image) == kind_of(shape)
    assert gap(expected, image) < 1e-9


@quick
@given(lines, points)
def test_a_reflection_swaps_sides_and_undoes_itself(mirror: Straight, point: complex) -> None:
    reflect = maps.reflection(mirror)
    assert mirror.level(reflect(point)) == pytest.approx(-mirror.level(point), abs=1e-9)
    assert reflect(reflect(point)) == pytest.approx(point, abs=1e-9)


@quick
@given(circles, points)
def test_inverse_points_multiply_to_the_square_of_the_radius(circle: Circle, z: complex) -> None:
    assume(z != circle.centre)
    inverse = maps.inverse_point(z, circle)
    product = (inverse - circle.centre) * (z - circle.centre).conjugate()
    assert product == pytest.approx(circle.radius**2)


def test_the_centre_has_no_inverse() -> None:
    with pytest.raises(Undefined):
        maps.inverse_point(1j, Circle(1j, 2))
