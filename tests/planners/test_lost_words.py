"""Words that are easy to parse and then forget: each leaves a goal, or the request is refused."""

import pytest

from pager_live.errors import Refusal
from pager_live.planners.builtin import read_request
from pager_live.planners.builtin.frames import VERBS

GOALS = {
    "Draw a regular polygon with exterior angles of 45° and side 3": "equal(dist(A,B),3)",
    "Draw a regular polygon with 5 sides and interior angles of 120°": "regular(A,B,C,D,E)",
    "Draw segments AB and CD. Intersect AB and CD at E so that AE = 2.": "equal(dist(A,E),2)",
    "Draw a circle with chord APB": "on(P,segment(A,B))",
    "Mark C and D on line AB. C and D are beyond B.": "between(A,B,D)",
    "Mark C and D on segment AB nearer to A than to B": "less(dist(D,A),dist(D,B))",
    "Draw lines l, m and n. l and m are perpendicular to n at E.": "on(E,m)",
    "Draw three unequal segments AB, CD and EF": "unequal(dist(A,B),dist(E,F))",
    "Draw triangles ABC and DEF. Draw the medians of ABC and DEF.": ",E,F)",
    "Draw triangles ABC and DEF. Draw the excircles of ABC and DEF.": "tangent(line(E,F),",
    "Draw triangle ABC. Draw a square sharing side AB.": "regular(A,B,D,E)",
    "Draw two circles with centre O": "centre(O,_3)",
    "Draw two circles sharing point P": "on(P,_3)",
}
REFUSALS = {
    "Draw two squares sharing a side": "name what is shared",
    "Draw two triangles that share a vertex": "name what is shared",
    "Draw a regular polygon with exterior angles less than 45°": "how many sides",
    "Draw segment AB. Trisect AB with a line.": "divide it at points",
    "Draw segment AB. Divide AB perpendicularly in the ratio 1:2.": "divide it at points",
    "M and N are halfway between A and B": "two names",
    "Draw lines l and m. l is perpendicular to m at E and F.": "at one point",
    "Draw square ABCD and its diagonal AB": "no diagonal",
    "Draw the circle y = 2x": "gives no circle",
    "Draw the parabola x^2/4 + y^2 = 1": "gives no parabola",
    "Draw segment AB and line l. Extend AB by 2 to meet l at C.": "how far",
    "Draw triangle ABC. Draw the altitude from A. Do the same for B so that AB = 3.": "of its own",
    "Plot A, B, C and D. Translate A by vectors BC and CD.": "one vector",
    "Draw line l. Draw a circle on l.": "two points",
}


@pytest.mark.parametrize("text", GOALS)
def test_the_words_leave_a_goal(text):
    goals = [goal for goal in read_request(text).goals if goal.predicate != "convex"]
    assert any(GOALS[text] in str(goal.term) for goal in goals)


@pytest.mark.parametrize("text", REFUSALS)
def test_words_that_would_be_lost_are_refused(text):
    with pytest.raises(Refusal) as raised:
        read_request(text)
    assert REFUSALS[text] in raised.value.message


def test_a_fault_in_a_handler_is_no_refusal(monkeypatch):
    monkeypatch.setitem(VERBS, "make", (VERBS["make"][0], lambda: None))
    with pytest.raises(TypeError):
        read_request("Draw a square")
