"""Problems as textbooks set them: each question is measured, and has the value worked out apart."""

import math

import pytest

from pager_live.errors import Refusal
from pager_live.geometry.formula import call, constant, parse
from pager_live.plan import terms
from pager_live.plan.layout import lay_out
from pager_live.planners.builtin import read_request

RIGHT = "In triangle PQR, ∠Q = 90°, PQ = 6 and QR = 8. "


def answers(request: str) -> list[float]:
    layout = lay_out(read_request(request))
    return [terms.value(question.term, layout.figure) for question in layout.plan.questions]


def stated(request: str) -> set[str]:
    return {str(fact.term) for fact in read_request(request).conditions}


@pytest.mark.parametrize(
    ("asked", "values"),
    [
        ("Find PR and ∠Q.", [10, 90]),
        ("Work out the area and the perimeter of the triangle.", [24, 24]),
        ("What is PR² − PQ · QR?", [52]),
        ("Calculate sin P, cos ∠QPR and the tangent of angle R.", [0.8, 0.6, 0.75]),
        ("Determine the inradius and the circumradius.", [2, 5]),
        ("How far is Q from PR?", [4.8]),
        ("Find the longest side.", [10]),
        ("Find the sum of angles P and R.", [90]),
        ("Then PR = ____.", [10]),
        ("Find: (a) PR (b) the ratio PQ : QR.", [10, 0.75]),
        ("S is the foot of the altitude from Q. Find QS.", [4.8]),
        ("QS ⊥ PR. Find PS.", [3.6]),
        ("M is the midpoint of PR. Find S△PQM : S△PQR.", [0.5]),
        ("Draw the median MQ. Find MQ.", [5]),
        ("SQ is a cevian, and PS = 3. Find SR.", [7]),
        ("SQ is an altitude. Find SQ.", [4.8]),
        ("M is the midpoint of PR, and G is the centroid of △PQM. Find the median QM.", [5]),
        ("Find QM, where M is the midpoint of PR.", [5]),
        ("ST is a midsegment, with S on PR and T on QR. Find ST.", [3]),
    ],
)
@pytest.mark.sampled(3)
def test_a_question_is_measured(asked, values):
    assert answers(RIGHT + asked) == pytest.approx(values)


@pytest.mark.parametrize(
    ("problem", "values"),
    [
        ("In △KLM, ∠K = 48°30′ and ∠L = 61°. Find ∠M.", [70.5]),
        ("In △KLM, ∠K = 70°, and ∠L is 30° less than ∠K. Find the exterior angle at M.", [110]),
        ("In △KLM, KL = 5, KM = 7 and cos K = 1/7. Find LM.", [8]),
        ("In triangle ABC, a = 3, b = 8 and C = 60°. Find c.", [7]),
        ("The bisectors of ∠L and ∠M of △KLM meet at J, and ∠K = 40°. Find ∠LJM.", [110]),
        ("KLM is a triangle right-angled at K, with KL = 5 and KM = 12. Find LM.", [13]),
        ("Rectangle KLMN has KL = 5, and LM exceeds KL by 7. Find KM.", [13]),
        ("KLMN is a trapezium with ∠K = ∠L = 90°, KN = 2, KL = 4 and LM = 5. Find MN.", [5]),
        ("△KLM ∼ △UVW, KL = 4, LM = 5, MK = 6 and UV = 6. Find WU.", [9]),
        ("KLM is a straight line and ∠KLN = 35°. Find ∠NLM.", [145]),
        ("Lines KL and MN cross at X, and ∠KXM = 40°. Find ∠LXN and ∠LXM.", [40, 140]),
        ("K, L, M lie on circle O, and ∠KML = 25°. Find the reflex angle KOL.", [310]),
        (
            "K and L lie on ⊙O of radius 6, and arc KL = 60°. Find the length of arc KL.",
            [2 * math.pi],
        ),
        (
            "KOL is a sector with centre O, OK = 2 and ∠KOL = 90°. Find its perimeter.",
            [4 + math.pi],
        ),
        (
            "Lines KN and LM meet at U. KL ∥ MN, KL = 2, MN = 6, KU = 1. Work out (a) UN (b) KN.",
            [3, 4],
        ),
        ("In △KLM, KL = KM and ∠K = 40°. Find each of ∠L and the acute angle ∠KML.", [70, 70]),
        (
            "U is the midpoint of LM in △KLM, and KU = 2. K is joined to U and produced to V so "
            "that UV = KU. Find KV. Give your answer in the form a√b.",
            [4],
        ),
        ("UK is tangent to circle O of radius 3, and OU = 5. Find UK.", [4]),
        (
            "In △KLM, KL = 3, KM = 4, LM = 5. U and V are on KL and KM respectively, LV and MU "
            "meet at W, KU = 1 and KV = 2. Find UV².",
            [5],
        ),
        (
            "Rectangle KLMN has KL = 3 and LM = 5. U is on MN. It is given that the rectangle is "
            "folded along KU, so that N falls at V on LM. Find LV.",
            [4],
        ),
    ],
)
@pytest.mark.sampled(3)
def test_school_wording_gives_the_answer(problem, values):
    assert answers(problem) == pytest.approx(values)


@pytest.mark.parametrize(
    ("problem", "values"),
    [
        ("In △KLM, ∠K = (2t + 6)°, ∠L = 50° and ∠M = 70°. Find the value of t.", [27]),
        ("Find x if, in square KLMN, KL = 10 + 2x and LM = 18.", [4]),
        ("In △KLM, ∠K = 50°, ∠L = 60°, ∠M = x + y and x = 30. Find x + 2y and y.", [110, 40]),
    ],
)
def test_an_unknown_becomes_a_formula(problem, values):
    assert answers(problem) == pytest.approx(values)


def test_a_fact_keeps_its_own_words_when_an_unknown_is_put_in():
    plan = read_request("In △KLM, KL = 3k, LM = 4k + 1 and ∠L = 90°. Find KM.")
    assert {"LM = 4k + 1", "∠L = 90°"} <= {fact.words for fact in plan.conditions}


@pytest.mark.parametrize(
    ("said", "plain"),
    [
        ("S is an interior point of triangle PQR.", "S is inside triangle PQR."),
        ("S is an interior point of circle c.", "S is inside circle c."),
        ("S is an exterior point of circle c.", "S is outside circle c."),
        ("S is an interior point of arc PQ.", "S is on arc PQ."),
    ],
)
def test_interior_and_exterior_points(said, plain):
    assert stated(said) == stated(plain)


def test_a_question_adds_no_condition_and_no_label():
    plan = read_request(RIGHT + "Find ∠QPR, PR and the area of the triangle.")
    assert stated(plan.request) == stated(RIGHT)
    shown = [step for step in plan.steps if not step.style.hidden]
    assert [step.inputs for step in shown if step.op == "angle_mark"] == [["P", "Q", "R"]]
    assert not any(step.op.endswith("_label") for step in shown)


def test_an_angle_that_is_only_compared_is_not_marked_with_its_size():
    plan = read_request("In △KLM, ∠K = ∠L and ∠M = 40°. Find ∠K.")
    assert sum(step.op == "angle_mark" and not step.style.hidden for step in plan.steps) == 1


def test_finding_what_has_no_size_draws_it():
    plan = read_request("Draw triangle KLM and find the midpoint of KL")
    assert not plan.questions
    assert any(fact.predicate == "midpoint" for fact in plan.conditions)


def test_an_answer_has_its_unit_and_rounding():
    given = "Square KLMN has side 30 mm. "
    length, area = read_request(given + "Find KM and its area, to 2 decimal places.").questions
    assert (length.unit, area.unit, area.places) == ("mm", "mm²", 2)
    assert read_request(given + "Then LM = ___ cm.").questions[0].unit == "cm"
    assert answers(given + "What is LM, in centimetres?") == pytest.approx([3])


@pytest.mark.parametrize(
    "tail",
    [
        "Then PR = (  )\nA. 5√2  B. 10  C. 25/2  D. cannot be determined",
        r"What is $PR$? $\textbf{(A) } 5\sqrt{2} \qquad \textbf{(B) } 10 \quad \textbf{(C) } 12.5$",
        "PR is equal to (A) 5√2 cm (B) 10 cm (C) 12.5 cm",
        "Using Pythagoras' theorem, find PR.\n(1) 5√2  (2) 10  (3) 12.5",
    ],
)
def test_choices_are_kept_as_formulas(tail):
    (question,) = read_request(RIGHT + tail).questions
    values = [constant(parse(text)) for text in question.choices.values()]
    assert values == pytest.approx([5 * math.sqrt(2), 10, 12.5])
    assert "".join(question.choices) in ("ABC", "123")


@pytest.mark.parametrize(
    "pasted",
    [
        "7．（6 points）As shown in the figure，in tri-\nangle PQR，"
        "∠Q＝90°，PQ＝6，QR＝8．Find PR．",
        "Question 12. In triangle PQR, ∠Q = 90°\nPQ = 6\nQR = 8\nDiagram NOT accurately drawn\n"
        "Work out PR. You must show your working.\n.......... (3 marks)",
        "In trianglePQR, ∠Q = 90°, PQ = 6 andQR = 8. Find the lengthof PR.",
    ],
)
def test_pasted_text_reads_as_plain_text(pasted):
    assert stated(pasted) == stated(RIGHT)
    assert answers(pasted) == pytest.approx([10])


def test_terse_text_has_its_owners_before_their_parts():
    assert answers(RIGHT + "M is PR midpoint. Find QM.") == pytest.approx([5])


def test_what_the_picture_would_have_told_is_listed():
    assert "S was taken to lie on RP" in read_request(RIGHT + "QS ⊥ PR. Find PS.").assumed


def test_named_points_are_different_points():
    assert "apart(P,Q,R,M)" in stated(RIGHT + "M is the midpoint of PR. Find QM.")


@pytest.mark.parametrize(
    ("problem", "why"),
    [
        (RIGHT + "Find PZ.", "where Z is"),
        (RIGHT + "Find the angle.", "which angle"),
        (RIGHT + "Find y.", "no equation gives y"),
        ("In △KLM, KL = x² and LM = 3. Find KM.", "linear"),
        ("In △KLM, KL = KM. If ∠K = 20°, find ∠L. If ∠K = 30°, find ∠M.", "second case"),
        ("Segments KL, KM and KN are drawn, and ∠K = 30°. Find LM.", "which angle at K"),
    ],
)
def test_a_problem_that_leaves_a_doubt_is_refused(problem, why):
    with pytest.raises(Refusal) as raised:
        read_request(problem)
    assert raised.value.code == "not_understood"
    assert why in raised.value.message


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("In △KLM, U, V is KL, KM midpoint", {"midpoint(U,K,L)", "midpoint(V,M,K)"}),
        ("Given JK, JL is a tangent line to circle O", {"on(K,_3)", "on(L,_3)"}),
        ("In circle O, G is on chord EF. Draw diameter KL through G.", {"on(G,segment(K,L))"}),
        (
            "Circles c and k are internally tangent at T, with c inside k.",
            {"less(radius(c),radius(k))"},
        ),
        ("KL is a diameter of circle O, and arc LM = arc LN", {"on(M,_3)", "on(N,_3)"}),
        ("In △KLM, U on KM side, UV ∥ KL", {"on(U,segment(M,K))"}),
        ("In △KLM, LM is the longest side", {"less(dist(K,L),dist(L,M))"}),
        ("Point U in the interior of segment KL is such that KU = 2", {"on(U,segment(K,L))"}),
        ("In △KLM, line m through K does not meet segment LM", {"same_side(L,M,m)"}),
        ("Two circles c and k of different radii", {"unequal(radius(c),radius(k))"}),
        ("K, L, M, N lie on circle O, in the order K, M, L, N", {"convex(K,M,L,N)"}),
        (
            "In △KLM, U is on LM. The area of △KLU and the area of △KUM are in the ratio 1 : 2",
            {"equal(area(polygon(K,L,U))/area(polygon(K,U,M)),1/2)"},
        ),
        ("KLM is a triangle.\nKL = 5 cm    LM = 7 cm", {"equal(dist(L,M),7)"}),
        ("KL is a chord of ⊙O, and U is on ⊙O (not at K or L)", {"distinct(U,L)"}),
        ("Ray OK makes ∠KOL = 50°", {"equal(angle(K,O,L),50)"}),
    ],
)
def test_no_words_are_lost(text, facts):
    assert facts <= stated(text)


@pytest.mark.parametrize(
    "text",
    [
        "UV is the hypotenuse of right triangle KLU",
        "In triangle KLM, ∠KLM and ∠KML external angle bisector intersects at point D",
        "Triangle KLM vertex on circle O",
        "Draw segment UV, and square KLMN on UV",
    ],
)
def test_words_that_fit_nothing_are_refused(text):
    with pytest.raises(Refusal):
        read_request(text)


def test_a_folded_flap_is_drawn_wherever_its_crease_is_placed():
    plan = read_request("Rectangle KLMN is folded along KU so that N falls at V on LM. U is on MN.")
    assert {"U", "V"} in [{*step.inputs} for step in plan.steps if step.op == "segment"]


@pytest.mark.thorough
def test_a_crossing_keeps_its_branch_when_its_line_is_named_the_other_way():
    problem = (
        "Circles c and k meet at U and V. A line through U meets c again at K and k again at L, "
        "with U between K and L. The tangents to c at K and to k at L meet at W."
    )
    for seed in range(4):
        figure = lay_out(read_request(problem), seed).figure
        assert abs(figure["K"] - figure["U"]) + abs(figure["U"] - figure["L"]) == pytest.approx(
            abs(figure["K"] - figure["L"])
        )


@pytest.mark.thorough
def test_a_point_of_contact_is_not_made_by_a_line_that_only_grazes_the_circle() -> None:
    request = "TM and TN are tangents to a circle with centre O at M and N. ∠MTN = 50°. Find ∠OMN."
    for seed in range(3):
        layout = lay_out(read_request(request), seed)
        made = {step.name: step for step in layout.plan.steps}
        for step in (made[name] for name in "MN" if made[name].op == "intersect"):
            steep = terms.read(call("crosses", *step.args), layout.figure, 1).raw > 0.1
            assert steep or "tangent" in (made[name].op for name in step.inputs)
        assert terms.value(layout.plan.questions[0].term, layout.figure) == pytest.approx(25)


def test_a_figure_stands_on_the_side_that_is_produced() -> None:
    figure = lay_out(read_request("Side QR of triangle PQR is produced to S. Find ∠PRS.")).figure
    assert figure["Q"].imag == pytest.approx(figure["S"].imag)
    assert figure["P"].imag > figure["Q"].imag
