"""Claims and questions, from a plan to what GeoGebra's figure says of them."""

from pathlib import Path

import pytest

from pager_live.api.options import Options
from pager_live.api.session import Session
from pager_live.geometry.formula import parse
from pager_live.plan.model import Fact, Plan, Question
from tests.plan.shorthand import TRIANGLE, plan_from

RIGHT = "equal(angle(A,B,C),90); equal(dist(A,B),2); equal(dist(B,C),4)"
TWO_WAYS = "equal(angle(A,B,C),60); equal(dist(A,B),8); equal(dist(A,C),7)"
COSINE = "equal(angle(A,B,C)*pi/180,cos(angle(A,B,C)*pi/180))"


def problem(conditions: str, *asked: str | Question) -> Plan:
    plan = plan_from(TRIANGLE + "_1:polygon(A,B,C)", f"convex(A,B,C); {conditions}")
    plan.claims = [Fact.of(parse(text), text) for text in asked if isinstance(text, str)]
    plan.questions = [question for question in asked if isinstance(question, Question)]
    return plan


def test_answers_are_measured_and_given_exactly(session: Session, tmp_path: Path) -> None:
    questions = (
        Question(measure="dist(A,C)", unit="cm"),
        Question(measure="dist(A,B)/dist(B,C)", says="AB : BC", ratio=True),
        Question(measure="angle(B,C,A)", unit="°", places=1),
        Question(measure="area(_1)", says="the area", choices={"A": "8", "B": "4", "C": "sqrt(5)"}),
    )
    result = session.solve(problem(RIGHT, *questions), tmp_path)
    assert result.status == "verified", result.reason
    assert [answer.says for answer in result.answers] == [
        "AC = 2√5 cm ≈ 4.47214 cm",
        "AB : BC = 1 : 2",
        "∠BCA = about 26.6°",
        "the area = 4 (choice B)",
    ]
    assert not any("4.47" in text.text for text in session.app.lettering(session.app.view()))


@pytest.mark.thorough
def test_an_answer_that_is_not_unique_says_so(session: Session, tmp_path: Path) -> None:
    asked = Question(measure="dist(B,C)")
    (several,) = session.solve(problem(TWO_WAYS, asked), tmp_path / "a").answers
    assert several.standing == "several"
    assert sorted([several.value, *several.others]) == pytest.approx([3, 5])
    (free,) = session.solve(problem("equal(dist(A,B),8)", asked), tmp_path / "b").answers
    assert (free.standing, free.exact) == ("not fixed", None)


def test_a_true_claim_is_checked_and_can_be_proved(session: Session, tmp_path: Path) -> None:
    plan = problem("equal(dist(A,B),dist(A,C))", "equal(angle(A,B,C),angle(B,C,A))")
    result = session.solve(plan, tmp_path, options=Options(prove=True))
    assert result.status == "verified", result.reason
    assert [(claim.holds, claim.standing) for claim in result.claims] == [(True, "proved")]


@pytest.mark.parametrize(
    ("conditions", "claim", "says"),
    [
        ("", "equal(dist(A,B),dist(A,C))", "in the figure: AB = "),
        ("", "less(angle(A,B,C),120)", "in another figure that meets the conditions: ∠ABC = 1"),
        (TWO_WAYS, "equal(dist(B,C),5)", "BC = 3"),
    ],
    ids=["plainly", "for other triangles", "for the other solution"],
)
@pytest.mark.sampled(3)
def test_a_false_claim_fails_with_the_measured_values(
    session: Session, tmp_path: Path, conditions: str, claim: str, says: str
) -> None:
    result = session.solve(problem(conditions, claim), tmp_path)
    assert result.reason is not None
    assert (result.status, result.reason.code) == ("failed", "claim_false")
    assert says in result.reason.message
    assert [checked.holds for checked in result.claims] == [False]


@pytest.mark.thorough
def test_a_numeric_figure_moves_as_one_and_is_compared_with_others(
    session: Session, tmp_path: Path
) -> None:
    asked = Question(measure="angle(A,B,C)"), Question(measure="angle(B,C,A)")
    first = session.solve(problem(COSINE, *asked), tmp_path / "a")
    again = session.solve(tmp_path / "a" / "plan.json", tmp_path / "b")
    for result in (first, again):
        assert (result.status, len(result.solved)) == ("verified", 1)
        assert [answer.standing for answer in result.answers] == ["fixed", "not fixed"]
