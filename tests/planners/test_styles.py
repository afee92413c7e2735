"""Colours, dashes, shading and hidden labels go to the objects that they are said of."""

import pytest

from pager_live.api.choosing import Chooser
from pager_live.api.options import Options
from pager_live.errors import Refusal
from pager_live.geogebra.reading import read_scene
from pager_live.geometry.shapes import Box
from pager_live.plan import dag
from pager_live.plan.compass import with_compass
from pager_live.plan.layout import lay_out
from pager_live.plan.marks import marks_of
from pager_live.plan.model import Plan, is_anonymous
from pager_live.planners.builtin import Stock, read_request
from tests.api.scenes import made, point
from tests.models.mock import Mock, reply
from tests.plan.shorthand import plan_from

T = "Draw triangle ABC. "
D = "Draw triangle ABC and the altitude AD. "
C = "Draw a circle c with centre O and a chord AB. "
S = "Draw a square ABCD. "
INCIRCLE = "Draw triangle ABC and its incircle. "


def styles(plan: Plan) -> dict[str, str]:
    """By name, by points, or else by operation. Blue is left out unless it was asked for."""
    found = {}
    for step in (step for step in plan.steps if not step.style.hidden):
        said = step.style.model_dump(exclude_defaults=True, exclude={"faint"})
        words = [value if key == "colour" else key for key, value in said.items()]
        words = [word for word in words if word != "blue" or word in plan.request]
        by_points = step.op in ("segment", "polygon")
        name = "".join(sorted(step.inputs)) if by_points else step.op
        found[name if is_anonymous(step.name) else step.name] = " ".join(words)
    return {name: words for name, words in found.items() if words}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (T + "Shade triangle ABC.", {"ABC": "shaded"}),
        (T + "Shade it blue.", {"ABC": "blue shaded"}),
        (T + "Shade in triangle ABC in light green.", {"ABC": "green shaded"}),
        (T + "Shade angle ABC red.", {"angle_mark": "red shaded"}),
        (S + "Colour the square green.", {"ABCD": "green shaded"}),
        (S + "Shade its interior.", {"ABCD": "shaded"}),
        (C + "Fill the circle in red.", {"c": "red shaded"}),
        (C + "Colour the circle red.", {"c": "red"}),
        (C + "Colour in the circle.", {"c": "shaded"}),
        (C + "Shade the segment cut off by chord AB.", {"arc_between": "shaded"}),
        ("Draw a shaded sector.", {"sector_between": "shaded"}),
        ("Draw a semicircle on AB, shaded pink.", {"semicircle": "pink shaded"}),
        (D + "Shade triangle ABD.", {"ABD": "shaded"}),
        (D + "Shade ABD red and ACD green.", {"ABD": "red shaded", "ACD": "green shaded"}),
        (D + "Triangle ABD should be shaded.", {"ABD": "shaded"}),
        (D + "Make AD dashed.", {"AD": "dashed"}),
        (D + "Make AD red and dotted.", {"AD": "red dotted"}),
        (D + "Colour AB red and AC green.", {"AB": "red", "AC": "green"}),
        (D + "Draw the altitude as a dotted red line.", {"AD": "red dotted"}),
        (T + "Draw the altitude from A to BC in red.", {"AD": "red"}),
        (T + "Extend BC to D with a dashed line.", {"CD": "dashed"}),
        (S + "Join AC with a dashed line.", {"AC": "dashed"}),
        (S + "In red, draw the diagonals.", {"AC": "red", "BD": "red"}),
        (S + "Use dotted lines for the diagonals.", {"AC": "dotted", "BD": "dotted"}),
        ("Draw a square ABCD with its diagonals dashed.", {"AC": "dashed", "BD": "dashed"}),
        ("Draw a circle c with centre O in red.", {"c": "red"}),
        ("Draw a red circle c and a circle k. Shade the red circle.", {"c": "red shaded"}),
    ],
)
def test_a_style_goes_to_what_it_is_said_of(text: str, wanted: dict[str, str]) -> None:
    assert styles(read_request(text)) == wanted


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        (D + "Hide the labels.", "ABCD"),
        ("No labels. " + D, "ABCD"),
        ("Draw triangle ABC without labels.", "ABC"),
        ("Draw an unlabelled triangle.", "ABC"),
        (C + "Do not label the points.", "ABO"),
        (C + "Turn off the labels.", "ABOc"),
        (D + "Don't label the vertices.", "ABC"),
        (C + "Hide the label of O.", "O"),
        (C + "Hide O's label.", "O"),
        (C + "Leave the centre unlabelled.", "O"),
        (T + "No labels except A.", "BC"),
        (T + "Hide all labels but A.", "BC"),
        (T + "Hide the labels, but keep the label of A.", "BC"),
        (T + "Label only A and B.", "C"),
        (T + "Mark the midpoint of AB but do not label it.", "M"),
        (T + "Draw its medial triangle without labels.", "LMN"),
        ("Draw a triangle without labels. Label its centroid G.", "ABC"),
    ],
)
def test_labels_are_hidden(text: str, hidden: str) -> None:
    assert styles(read_request(text)) == dict.fromkeys(hidden, "unlabelled")


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        (T + "Shade it yellow.", "yellow"),
        (T + "Shade it with hatching.", "hatching"),
        (T + "Make it red and blue.", "red and blue"),
        (T + "Draw a light blue circle.", "light blue"),
        (T + "Shade AB.", "AB"),
        (T + "Shade the reflex angle ABC.", "reflex"),
        ("Draw an angle of 240° in red.", "240°"),
        (T + "Hide the label of Z.", "Z"),
        (T + "Hide the labels and the medians.", "medians"),
        (T + "Do not label the sides.", "sides"),
        (INCIRCLE + "Shade the region between the triangle and the circle.", "between"),
        (INCIRCLE + "Shade the triangle outside the circle.", "outside the circle"),
        (INCIRCLE + "Shade the triangle but not the circle.", "but not the circle"),
        ("Draw two concentric circles and shade the ring.", "the ring"),
        ("Draw a parabola and shade it.", "parabola"),
        (C + "Shade arc AB.", "arc AB"),
        (D + "Make BD dashed.", "BD"),
        (D + "Find the area of the shaded triangle.", "shaded triangle"),
    ],
)
def test_a_style_that_cannot_be_drawn_is_refused(text: str, quoted: str) -> None:
    with pytest.raises(Refusal) as refused:
        read_request(text)
    assert refused.value.code == "not_understood"
    assert quoted in refused.value.words


def test_a_plan_cannot_shade_a_stroke() -> None:
    plan = plan_from("A:point(); B:point(); _1:segment(A,B)")
    plan.steps[-1].style.shaded = True
    with pytest.raises(Refusal, match="no inside"):
        dag.check(plan)


def test_styles_survive_the_compiler_and_the_compass() -> None:
    layout = lay_out(read_request(INCIRCLE + "Shade the circle red. Hide the label of A."))
    for plan in (layout.plan, with_compass(layout).plan):
        assert styles(plan) == {"circle": "red shaded", "A": "unlabelled"}


def test_a_shaded_angle_is_drawn_and_keeps_its_answer() -> None:
    layout = lay_out(read_request(T + "AB = AC and ∠A = 40°. Shade angle B. Find angle B."))
    (angle,) = (step for step in layout.plan.steps if step.style.shaded)
    marks = marks_of(layout.plan, layout.figure)
    assert not angle.style.hidden
    assert angle.name not in marks.withheld + marks.measured


def test_a_scene_takes_the_styles_that_are_asked_for_and_no_other() -> None:
    objects = point("A", 0, 0), point("B", 90, 0), made("segment", "f", "Segment", "A", "B")
    scene = read_scene(f"<construction>{''.join(objects)}</construction>")
    stock = Stock(scene, Box(-5 - 5j, 5 + 5j))

    assert styles(read_request("Make AB dashed.", stock)) == {"f": "dashed"}
    assert styles(read_request("Hide the labels.", stock)) == dict.fromkeys("ABf", "unlabelled")
    assert not any(step.style.colour for step in read_request("Join AB.", stock).steps)


def test_a_model_that_leaves_out_shading_and_labels_gets_the_grammars(mock: Mock) -> None:
    abc = "A:point(); B:point(); C:point(); _1:polygon(A,B,C);"
    goals = reply(abc + "M:point()", "midpoint(M,B,C)")
    steps = reply(abc + "M:midpoint(B,C); _2:segment(A,M)")
    text = T + "Draw the median AM. Shade triangle ABM. Hide the label of M."
    server = mock.says(goals=goals, steps=steps).server
    plan = Chooser(Options(planner="model"), server).plan(text).plan
    assert styles(plan) == {"ABM": "shaded", "M": "unlabelled"}


@pytest.mark.parametrize("second", ["S", "5 cm"])
def test_a_second_text_is_no_name_for_the_first(second):
    plan = read_request(f'Add the text "II". Add the text "{second}". Make the text "II" red.')
    written = [(step.inputs, step.style.colour == "red") for step in plan.steps]
    assert written == [(["II"], True), ([second], False)]
    assert all(is_anonymous(step.name) for step in plan.steps)
