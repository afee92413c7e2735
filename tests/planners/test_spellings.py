"""A request as people type it gives the same steps and goals as a clean one."""

import pytest

from pager_live.planners.builtin import read_request

ALIKE = {
    "Draw triangle ABC with angle ABC = 40 degrees and AB = 5": [
        "draw triangle abc with angle abc = 40 degrees and ab = 5",
        "Draw △ABC with ∠ABC = 40° and AB = 5 cm.",
        r"Draw $\triangle ABC$ with $m\angle ABC = 40^\circ$ and $\overline{AB} = 5$.",
        "Hello, could you please draw triangle ABC with angle ABC = 40° and AB = 5? Thanks!",
        "\ufeffDraw triangle ＡＢＣ with\r\nangle ABC ＝ 40°\nand AB = 5",
        "DRAW TRIANGLE ABC WITH ANGLE ABC = 40 DEGREES AND AB = 5",
    ],
    "Draw a circle with centre O. Mark A on it. Join O to A.": [
        "Draw a circle with center O. Mark A on it. Join O to A.",
        "1) Draw a circle with centre O 2) Mark A on it 3) Join O to A",
        "1. Draw a circle with centre O.\n2. Mark A on it.\n3. Join O to A.",
        "Step 1: draw a circle centred at O. Step 2: mark A on it. Step 3: connect O and A.",
        "- draw a circle, centre O\n- mark A on it\n- join O to A",
    ],
    "Reflect P_1 in line m to get P'": [
        "Reflect P₁ in line m to get P′",
        "Reflect P1 in line m to get P’",
        "Reflect $P_{1}$ in line $m$ to get $P'$",
    ],
    "Graph y = x^2/4 - 1": [
        "Graph y = x²/4 − 1",
        r"Graph $y = \frac{x^{2}}{4} - 1$",
        "graph y=x**2/4-1",
    ],
    "Draw line m perpendicular to AB through C": [
        "Draw line m ⊥ AB through C",
        r"Draw line $m \perp AB$ through $C$",
        "Draw line m perpendiculer to AB through C",
    ],
}


def essence(request: str) -> tuple[set, set]:
    plan = read_request(request)
    named = {(step.name, step.op) for step in plan.steps if step.name[0] != "_"}
    equations = {tuple(step.inputs) for step in plan.steps if step.op == "equation"}
    return named | equations, {
        (goal.predicate, *("_" if a[0] == "_" else a for a in goal.args)) for goal in plan.goals
    }


@pytest.mark.parametrize(
    ("clean", "typed"), [(c, t) for c, all_typed in ALIKE.items() for t in all_typed]
)
def test_same_plan(clean, typed):
    assert essence(typed) == essence(clean)


def test_lengths_are_drawn_in_one_unit():
    plan = read_request("Draw AB = 4 cm and AC = 25 mm")
    assert [goal.args[1] for goal in plan.goals] == ["4", "25*0.1"]
    assert any("unit" in reading for reading in plan.assumed)


def test_a_ratio_is_not_the_next_step_number():
    (goal,) = [
        g
        for g in read_request("Mark R on PQ so that PR : RQ = 3 : 1. Draw a circle.").goals
        if g.predicate == "equal"
    ]
    assert goal.args[1] == "3/1"


@pytest.mark.parametrize(
    ("request_text", "words"),
    [("Draw a cirlce", "cirlce"), ("My son is building a boat. Draw a square.", "building a boat")],
)
def test_a_correction_or_an_aside_is_said(request_text, words):
    assert any(words in reading for reading in read_request(request_text).assumed)


def test_digits_may_be_of_any_script() -> None:
    assert read_request("Draw AB = ٣٥").goals == read_request("Draw AB = 35").goals != []
