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
    "Draw segments AB and CD. Draw a semicircle on AB and CD": "centre(midpoint(C,D),_9)",
    "Draw a semicircle on segment AB and segment CD": "centre(midpoint(C,D),",
    "Draw segments AB and CD. Draw the midpoint of AB and CD": "midpoint(N,C,D)",
    "Draw line l with points D and E on it. Draw the perpendicular to l at D and E": "on(E,_6)",
    "Draw line l. Draw the perpendicular to l at D and E": "on(E,l)",
    "Draw triangle ABC. Draw the bisector of angle A and angle B": "bisects(_12,A,B,C)",
    "Draw triangle ABC with a square on AB and AC": "regular(C,A,",
    "Trisect angle ABC with BD and BE": "equal(3*angle(A,B,E),2*angle(A,B,C))",
    "Trisect angle ABC with lines l and m": "on(B,m)",
    "Draw two segments with midpoint M": "midpoint(M,B,D)",
    "Draw quadrilateral ABCD. M is the midpoint of AC and BD.": "midpoint(M,B,D)",
    "Draw two triangles with centroid G": "same(",
    "Draw line l. l has equation y = 2x": "same(l,equation(y=2*x))",
    "Draw lines l and m. The distance between l and m is 2.": "parallel(l,m)",
    "Draw lines l and m 2 apart": "parallel(l,m)",
}
STEPS = {
    "Draw two segments with endpoint A": ("segment", ["AB", "AC"]),
    "Draw two segments with a common endpoint A": ("segment", ["AB", "AC"]),
    "Draw circle c. Draw two chords with endpoint A": ("segment", ["AB", "AC"]),
    "Draw two rays with endpoint A": ("ray", ["A_", "A_"]),
    "Draw two ellipses with foci F and G": ("ellipse", ["FG", "FG"]),
    "Draw segments AB and CD. Draw a circle on AB and CD": ("any_circle", ["", ""]),
    "Draw segment AB. Draw the midpoint M of AB and CM": ("segment", ["AB", "CM"]),
}
REFUSALS = {
    "Plot A and B. Draw a circle with centre A and B": "2 names",
    "Trisect angle ABC with BD": "takes 2 rays",
    "Trisect angle ABC with DE and FG": "does not start at the vertex",
    "Draw two segments with endpoints A and B": "which of these points",
    "Draw segments BA and CD with endpoint A": "two names",
    "Draw two triangles with vertex A": "3 corners",
    "Draw the line y = x^2": "gives no line",
    "Draw the line y = sin(x)": "gives no line",
    "Draw the lines y = x and y = x^2": "gives no line",
    "Draw line l. l has equation y = x^2": "not a conic",
    "Draw the conic y = 2x": "gives no conic",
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


@pytest.mark.parametrize("text", STEPS)
def test_the_words_shape_the_steps(text):
    op, inputs = STEPS[text]
    steps = [step for step in read_request(text).steps if step.op == op]
    assert ["".join(step.inputs)[:2] for step in steps] == inputs


def test_asking_for_a_distance_makes_no_lines_parallel():
    assert not read_request("Draw lines l and m. Find the distance between l and m.").goals


def test_a_name_of_two_points_that_a_handler_drops_is_noticed(monkeypatch):
    monkeypatch.setitem(VERBS, "trisect", (VERBS["trisect"][0], lambda reader, clause: None))
    with pytest.raises(Refusal, match="what “BD” is"):
        read_request("Draw triangle ABC. Trisect angle ABC with BD and BE")


@pytest.mark.parametrize("text", REFUSALS)
def test_words_that_would_be_lost_are_refused(text):
    with pytest.raises(Refusal) as raised:
        read_request(text)
    assert REFUSALS[text] in raised.value.message


def test_a_fault_in_a_handler_is_no_refusal(monkeypatch):
    monkeypatch.setitem(VERBS, "make", (VERBS["make"][0], lambda: None))
    with pytest.raises(TypeError):
        read_request("Draw a square")
