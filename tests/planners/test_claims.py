"""What is to be proved is checked in the figure, and has no part in making it."""

import pytest

from pager_live.errors import Refusal
from pager_live.geometry.shapes import extent
from pager_live.plan import terms
from pager_live.plan.layout import lay_out
from pager_live.planners.builtin import read_request

GIVEN = "In triangle KLM, U, V and W are the midpoints of LM, MK and KL. G is the centroid. "

TRUE = [
    "VW ∥ LM and that LM = 2VW",
    "KWUV is a parallelogram",
    "△KWV ≅ △WLU",
    "triangles KWV and KLM are similar",
    "K, G and U lie on one line",
    "KU, LV and MW are concurrent",
    "KU bisects VW",
    "G is the centroid of triangle UVW",
    "the lines KU and LV meet on the line MW",
    "4KU² + LM² = 2(KL² + KM²)",
    "KL + KM > 2KU",
    "triangles KLU and KUM have the same area",
    "the circle KVW is tangent to the circumcircle of KLM",
    "(i) VW ∥ LM (ii) UV = ½ KL",
]
FALSE = [
    "KL = KM",
    "KU ⊥ LM",
    "KWUV is a rhombus",
    "triangle UVW is isosceles",
    "G is the midpoint of KU",
    "G is the incentre of triangle KLM",
    "K, L, U and V lie on a circle",
    "U, V and W lie on a circle centred at G",
    "KU is the bisector of ∠LKM",
    "KU is an altitude of triangle KLM",
    "LM is a tangent to the circle KVW",
    "G lies on VW",
    "KLUG is a trapezium",
]


def verdict(request: str) -> bool:
    layout = lay_out(read_request(request))
    size = extent(layout.figure.values())
    assert layout.plan.claims
    return all(terms.holds(claim.term, layout.figure, size) for claim in layout.plan.claims)


@pytest.mark.parametrize("claim", TRUE + FALSE)
@pytest.mark.sampled(3)
def test_a_claim_is_checked_and_shapes_nothing(claim):
    given, plan = read_request(GIVEN), read_request(f"{GIVEN}Prove that {claim}.")
    made = {(step.name, step.op, *step.inputs) for step in plan.steps}
    assert {
        (step.name, step.op, *step.inputs) for step in given.steps if step.name[0] != "_"
    } <= made
    assert [fact for fact in plan.conditions if fact.predicate != "apart"] == given.conditions
    assert plan.preferences == given.preferences
    assert verdict(plan.request) == (claim in TRUE)


@pytest.mark.parametrize(
    "problem",
    [
        "In triangle KLM, if KL = KM, prove that ∠L = ∠M.",
        "Let KLM be a triangle. Show that if KL = KM, then ∠L = ∠M.",
        "Let KLM be a triangle. Prove that ∠L = ∠M, given that KL = KM.",
        "In triangle KLM, if KL = KM then ∠L = ∠M.",
        "Given: triangle KLM with KL ≅ KM. Prove: ∠L ≅ ∠M.",
        "In triangle KLM, KL = KM. Show ∠L = ∠M.",
    ],
)
def test_a_hypothesis_is_a_condition(problem):
    plan = read_request(problem)
    assert [fact.args[0][:4] for fact in plan.conditions if fact.predicate == "equal"] == ["dist"]
    assert [fact.args[0][:5] for fact in plan.claims] == ["angle"]


@pytest.mark.parametrize(
    "problem",
    [
        "Prove that the diagonals of a rectangle are equal.",
        "Let O be the circumcentre and H the orthocentre of △KLM. Show that ∠LKO = ∠MKH.",
        "In △KLM, N is the midpoint of the arc LM of the circumcircle not containing K. "
        "Prove that KN bisects ∠LKM.",
        "In △KLM, J is the incentre and X is the K-excentre. Prove that the midpoint of JX "
        "lies on (KLM).",
        "The bisectors of angles K and L of triangle KLM meet the opposite sides at U and V. "
        "Prove that LU/UM = KL/KM and KV/VM = KL/LM.",
        "Circles C1 and C2 meet at X and Y. A line through X cuts C1 at K ≠ X and C2 at L ≠ X. "
        "Prove that YK/YL = the radius of C1 / the radius of C2.",
    ],
)
def test_a_theorem_holds_in_its_figure(problem):
    assert verdict(problem)


@pytest.mark.parametrize(
    "ending",
    [
        "Prove that KL = KM if and only if KU ⊥ LM.",
        "Prove that KZ = ZL.",
        "Prove that VW ∥ LM. UV ∥ KL.",
        "Prove that K and L lie on a circle.",
        "Prove that the area of triangle KLM.",
        "Prove that draw KU.",
    ],
)
def test_a_claim_that_cannot_be_checked_is_refused(ending):
    with pytest.raises(Refusal) as raised:
        read_request(GIVEN + ending)
    assert raised.value.code == "not_understood"
