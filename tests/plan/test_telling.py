import pytest

from pager_live.plan.telling import Telling
from tests.plan.shorthand import plan_from

PLAN = plan_from(
    "A:point(); P_1:point(); _1:point(); _2:segment(A,_1); _3:polygon(A,P_1,_1); l:line(A,_1);"
    "B:dilate(A,P_1,2/3/(2/3+1)); C:rotate(A,B,180/7); D:segment_of_length(A,3.341901341603);"
    "E:reflect(A,yAxis); _4:circle_of_radius(A,2*sqrt(3))"
)


@pytest.mark.parametrize(
    ("index", "said"),
    [
        (1, "Mark P₁, a free point."),
        (3, "Draw the segment AQ."),
        (4, "Draw the triangle AP₁Q."),
        (5, "Draw l, the line AQ."),
        (6, "Make B, A dilated from P₁ by the factor 0.4."),
        (7, "Make C, A turned 180/7° anticlockwise about B."),
        (8, "Mark D, the end of a segment of length about 3.342 from A."),
        (9, "Make E, A reflected in the y-axis."),
        (10, "Draw the circle with centre A and radius 2√3."),
    ],
)
def test_a_step_is_told_in_plain_words(index: int, said: str) -> None:
    assert Telling(PLAN, {"_1": "Q"}).instruction(PLAN.steps[index]) == said


def test_a_helper_that_was_never_made_goes_by_its_kind() -> None:
    assert Telling(PLAN).instruction(PLAN.steps[5]) == "Draw l, the line through A and the point."
