"""The finished figure is fit to hand out."""

from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import pytest

from pager_live.api.session import Session
from pager_live.geogebra.app import State
from pager_live.geogebra.lettering import Lettering
from pager_live.geometry.predicates import same
from pager_live.geometry.shapes import Box
from pager_live.plan.model import Style
from tests.plan.shorthand import plan_from

NAMES = {"P", "Q'", "R_12", "w", "H", "G"}
AXES_SHOWN = "() => ggb.getGraphicsOptions(1).axes.x.visible"


@dataclass(frozen=True)
class Handout:
    state: State
    lettering: list[Lettering]
    axes: bool


@pytest.fixture(scope="module")
def handout(session: Session, tmp_path_factory: pytest.TempPathFactory) -> Handout:
    plan = plan_from(
        "P:point(); Q':point(); R_12:point(); _1:polygon(P,Q',R_12); _2:segment(P,Q');"
        "w:incircle(P,Q',R_12); H:orthocentre(P,Q',R_12); G:centre(w)"
    )
    plan.steps[5].style = Style(colour="blue")
    result = session.solve(plan, tmp_path_factory.mktemp("handout"))
    assert result.reason is None
    app = session.app
    state = app.read()
    return Handout(state, app.lettering(state.view), app.page.evaluate(AXES_SHOWN))


def test_just_the_named_objects_show_a_label(handout: Handout) -> None:
    assert sorted(text.text for text in handout.lettering) == sorted(
        name.replace("_", "") for name in NAMES
    )


def test_scaffolding_is_hidden(handout: Handout) -> None:
    items = handout.state.scene.items.values()
    assert any(item.type == "line" for item in items)
    shown = sorted(item.type for item in items if item.visible)
    assert shown == ["conic", *["point"] * 5, "polygon", *["segment"] * 3]


def test_nothing_is_drawn_twice(handout: Handout) -> None:
    shapes = [item.shape for item in handout.state.scene.items.values() if item.visible]
    assert all(same(a, b) > 1e-6 for a, b in combinations(shapes, 2))


def test_the_result_stands_out(handout: Handout) -> None:
    items = handout.state.scene.items.values()
    assert [item.label for item in items if item.visible and item.colour == (0, 0, 255)] == ["w"]


def test_labels_do_not_overlap(handout: Handout) -> None:
    for first, second in combinations(handout.lettering, 2):
        apart = first.box.centre - second.box.centre
        reach = (first.box.size + second.box.size) / 2
        assert abs(apart.real) >= reach.real or abs(apart.imag) >= reach.imag, (first, second)


def test_the_figure_fills_the_view(handout: Handout) -> None:
    view, items = handout.state.view, handout.state.scene.items.values()
    pixels = [view.pixel(i.shape) for i in items if i.visible and isinstance(i.shape, complex)]
    assert all(pixel in view.canvas for pixel in pixels)
    size, room = Box.around(pixels).size, view.canvas.size
    assert max(size.real / room.real, size.imag / room.imag) > 0.6


def test_axes_show_only_with_coordinates(
    handout: Handout, session: Session, tmp_path: Path
) -> None:
    assert handout.axes is False
    assert session.solve(plan_from("A:point_at(2,3)"), tmp_path).status == "verified"
    assert session.app.page.evaluate(AXES_SHOWN) is True


def test_quotes_and_markup_stay_text(session: Session, tmp_path: Path) -> None:
    result = session.solve(plan_from('A:point(); _1:text(say "+A+" <b>bold</b> & more)'), tmp_path)

    assert result.reason is None
    app = session.app
    (text,) = (item for item in app.peek().items.values() if item.type == "text")
    assert not text.parents
    drawn = [line.text.replace("\xa0", " ") for line in app.lettering(app.read().view)]
    assert "say “+A+” <b>bold</b> & more" in drawn
    assert app.page.evaluate("document.querySelectorAll('.avItem b').length") == 0
