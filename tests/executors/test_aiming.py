"""A spot is offered as clear only if a click there can hit nothing else."""

from dataclasses import replace

from pager_live.executors.aiming import CURVE_REACH, POINT_REACH, Sight
from pager_live.geogebra.scene import Item, Scene
from pager_live.geometry.kinds import kind_of
from pager_live.geometry.shapes import Circle, Shape, Straight, gap
from pager_live.screen.view import CANVAS, View

SCALE = 50
VIEW = View(CANVAS, CANVAS.centre, SCALE, SCALE)
X_AXIS = Straight(0j, 1 + 0j)


def scene_of(**shapes: Shape) -> Scene:
    return Scene({label: Item(label, kind_of(shape), shape) for label, shape in shapes.items()})


def sight_of(**shapes: Shape) -> Sight:
    return Sight(scene_of(**shapes), VIEW, axes=False)


def test_a_line_is_picked_away_from_points_and_other_curves() -> None:
    circle = Circle(0j, 1.2)
    spots = sight_of(l=X_AXIS, A=0.4 + 0j, B=-0.4 + 0j, c=circle).spots("l")
    clear = [VIEW.point(spot.pixel) for spot in spots if spot.room >= 0]
    assert spots[0].room > 0
    for z in clear:
        assert gap(z, X_AXIS) * SCALE < 1
        assert gap(z, circle) * SCALE >= CURVE_REACH
        assert min(abs(z - 0.4), abs(z + 0.4)) * SCALE >= POINT_REACH


def test_a_point_on_a_curve_is_picked_at_its_middle() -> None:
    best = sight_of(l=X_AXIS, A=1 + 0j).spots("A")[0]
    assert (best.pixel, best.blockers) == (VIEW.pixel(1 + 0j), set())


def test_a_point_is_picked_on_the_side_away_from_its_neighbour() -> None:
    best = sight_of(A=0j, B=12 / SCALE + 0j).spots("A")[0]
    assert best.room >= 0
    assert best.pixel.real < VIEW.origin.real


def test_a_covered_segment_has_no_clear_spot_until_the_cover_is_hidden() -> None:
    scene = scene_of(l=X_AXIS, s=Straight(0j, 3 + 0j, "segment"))
    assert {spot.blockers for spot in Sight(scene, VIEW, False).spots("s")} == {frozenset("l")}

    scene.items["l"] = replace(scene.items["l"], visible=False)
    assert Sight(scene, VIEW, False).spots("s")[0].room > 0
    assert "xAxis" in Sight(scene, VIEW, True).spots("s")[0].blockers


def test_a_point_out_of_view_has_no_clear_spot() -> None:
    assert max(spot.room for spot in sight_of(A=100 + 0j).spots("A")) < 0


def test_a_free_point_is_put_beside_a_line_that_would_capture_it() -> None:
    best = sight_of(l=X_AXIS).near(1 + 0j, None)[0]
    assert CURVE_REACH <= gap(VIEW.point(best.pixel), X_AXIS) * SCALE <= 8
