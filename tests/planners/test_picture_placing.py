import cmath
import random

import numpy as np
import pytest

from pager_live.geometry.shapes import extent
from pager_live.plan import terms
from pager_live.plan.dry_run import Node
from pager_live.plan.layout import hints_of, lay_out
from pager_live.plan.steady import nearby
from pager_live.planners.builtin import read_request
from pager_live.planners.picture import placed_like
from tests.vision.page import A, B, C, D, Page, rim, triangle

O = 210 + 170j  # noqa: E741


def placed(text, tracing):
    """The figure and the readings, once the goals are seen to hold there and after a drag."""
    written = read_request(text)
    layout = lay_out(placed_like(written, tracing))
    plan, figure = layout.plan, layout.figure
    nodes = [Node(step.name, step.op, step.args) for step in plan.steps]
    for pose in figure, nearby(nodes, hints_of(plan), random.Random(0)):
        assert all(terms.holds(goal.term, pose, extent(pose.values())) for goal in written.goals)
    return figure, " ".join(plan.readings)


def gap(figure, **pixels: complex) -> float:
    """The farthest that a point is from its pixel, with the figure moved and scaled, not turned."""
    own = np.array([figure[name].conjugate() for name in pixels])
    wanted = np.array([*pixels.values()])
    return np.abs((own - own.mean()) * wanted.std() / own.std() + wanted.mean() - wanted).max()


@pytest.fixture(scope="module")
def altitude():
    return triangle().letter(A=A, B=B, C=C, D=D).traced()


@pytest.mark.parametrize("length", [0.4, 700])
def test_the_text_gives_the_size_and_the_picture_the_shape(altitude, length):
    figure, said = placed(f"In triangle ABC, BC = {length}. AD is an altitude.", altitude)
    assert abs(figure["B"] - figure["C"]) == pytest.approx(length)
    assert gap(figure, A=A, B=B, C=C, D=D) < 4
    assert "A, B, C, D" in said and "not be to scale" not in said


def test_a_picture_that_is_not_to_scale_gives_way(altitude):
    figure, said = placed("Triangle ABC has AB = 12, AC = 5 and BC = 13.", altitude)
    assert figure["A"].imag > figure["B"].imag
    assert abs(cmath.phase(figure["C"] - figure["B"])) < 0.5
    assert "not be to scale" in said and "picture's D" in said


@pytest.mark.thorough
def test_the_picture_chooses_among_the_solutions():
    """Alone, the text is drawn with E on the side of A."""
    e = O + 78
    points = {"A": O - 130, "B": O + 130, "C": e - 104j, "D": e + 104j}
    page = Page().arc(O, 130).line(points["A"], points["B"]).line(points["C"], points["D"])
    text = "AB is a diameter of circle O. Chord CD is perpendicular to AB at E. AB = 10 and CD = 8."
    figure, _ = placed(text, page.letter(**points).traced())
    assert gap(figure, **points, E=e, O=O) < 4


def test_points_with_no_letter_follow_the_strokes():
    tracing = triangle().letter(B=B, C=C).traced()
    figure, said = placed("Draw triangle ABC and its altitude AD.", tracing)
    assert gap(figure, A=A, B=B, C=C, D=D) < 5
    assert "picture's points B, C" in said


def test_a_circle_takes_its_size_from_the_picture():
    centre, far = 120 + 170j, 380 + 170j
    touch = rim(centre, 80, -72.1)
    page = Page().arc(centre, 80).line(far, touch).dots(centre).letter(Q=centre, P=far)
    text = "P is a point outside a circle with centre Q. PT is tangent to the circle at T."
    figure, _ = placed(text, page.traced())
    assert gap(figure, Q=centre, P=far, T=touch) < 5


def test_the_picture_overrules_what_the_grammar_only_prefers():
    p, q, r, s = 60 + 290j, 210 + 200j, 360 + 290j, 200 + 50j
    tracing = Page().outline(p, q, r, s).letter(A=p, B=q, C=r, D=s).traced()
    figure, _ = placed("Draw a quadrilateral ABCD.", tracing)
    assert gap(figure, A=p, B=q, C=r, D=s) < 4


def test_a_position_hint_on_a_traced_point_names_it():
    tracing = triangle().traced()
    plan = read_request("Draw triangle PQR.")
    corners = sorted(tracing.points, key=lambda point: point.at.real)
    for name, point in zip("PQ", (corners[0], corners[-1]), strict=True):
        next(s for s in plan.steps if s.name == name).at = point.at.real, point.at.imag
    assert gap(lay_out(placed_like(plan, tracing)).figure, P=B, Q=C, R=A) < 5


def test_a_picture_with_other_letters_is_said_to_be_unused(altitude):
    plan = read_request("Draw triangle PQR.")
    result = placed_like(plan, altitude)
    assert result.steps == plan.steps
    assert "could not be used" in result.readings[-1]
