"""The model planner against a mock server: what passes, what goes back, and what never passes."""

import json

import pytest

from pager_live.api.choosing import Chooser, Planned
from pager_live.api.options import Options
from pager_live.errors import Fault, Refusal
from pager_live.geometry.predicates import PREDICATES
from pager_live.plan import terms
from pager_live.plan.layout import lay_out
from pager_live.planners.model.accounting import names_in
from pager_live.planners.model.brief import reference
from pager_live.planners.model.conversation import TRIES
from pager_live.planners.model.planner import ALONE, GOALS, STEPS
from pager_live.planners.model.replies import OFFERED, read_reply
from tests.models.mock import Mock, completion, error, reply

TANGENT = "Draw a circle c of radius 3 and a tangent to it from a point P outside it."
FRENCH = "Trace un cercle c de rayon 3, et une tangente à c issue d'un point P extérieur."
FACTS = "equal(radius(c),3); on(P,_1); tangent(_1,c); outside(P,c)"
READING = reply("c:any_circle(); P:point(); _1:any_line()", FACTS)
CIRCLE = "O:point(); c:circle_of_radius(O,3); P:point();"
RIGHT = reply(CIRCLE + "_7:tangent(P,c)")
WRONG = {
    "a dropped clause": (reply(CIRCLE), "does not have a line"),
    "a secant": (reply(CIRCLE + "_7:line(P,O)"), "is tangent to c” does not hold"),
    "a wrong number": (RIGHT.replace('"3"', '"4"'), "= 3” does not hold"),
    "a hidden answer": ('"hidden": true'.join(RIGHT.rsplit('"hidden": false', 1)), "a line"),
    "another name": (RIGHT.replace('"P"', '"Q"'), "named P"),
    "a special case": (reply(CIRCLE + "_7:tangent(P,c)", "equal(dist(O,P),6)"), "special case"),
}


def planned(mock: Mock, request: str, planner: str = "model") -> Planned:
    return Chooser(Options(planner=planner), mock.server).plan(request)


def told(mock: Mock, task: str) -> str:
    return mock.prompts(task)[-1][-1]["content"]


def test_the_goals_are_asked_for_apart_and_found_in_the_figure(mock: Mock) -> None:
    made = planned(mock.says(goals=READING, steps=RIGHT), TANGENT)
    assert made.read_by == ("grammar", "model")
    assert "tangent(_7,c)" in {str(goal.term) for goal in made.plan.goals}
    assert ALONE not in made.plan.assumed
    (goals,), (steps,) = mock.prompts("goals"), mock.prompts("steps")
    assert goals[0] == steps[0] == {"role": "system", "content": reference()}
    assert len(steps) == 2


def test_it_says_when_only_the_model_read_the_request(mock: Mock) -> None:
    made = planned(mock.says(goals=READING, steps=RIGHT), FRENCH)
    assert (made.read_by, made.plan.assumed[0], made.plan.lettered) == (("model",), ALONE, ["O"])


@pytest.mark.parametrize("request_text", [TANGENT, FRENCH])
@pytest.mark.parametrize("fault", WRONG)
def test_wrong_steps_never_pass_right_goals(mock: Mock, fault: str, request_text: str) -> None:
    steps, said = WRONG[fault]
    with pytest.raises(Refusal, match=said) as raised:
        planned(mock.says(goals=READING, steps=steps), request_text)
    assert raised.value.code == "no_valid_plan"
    assert len(mock.prompts("steps")) == TRIES
    assert said in told(mock, "steps")


@pytest.mark.parametrize(
    "both",
    [
        reply(CIRCLE, "equal(radius(c),3)"),
        reply(CIRCLE + "_7:line(P,O)", "equal(radius(c),3); on(P,_7)"),
        reply(CIRCLE + "_7:line(P,O)", "centre(O,c)"),
    ],
)
def test_the_grammar_catches_goals_and_steps_that_are_wrong_alike(mock: Mock, both: str) -> None:
    with pytest.raises(Refusal, match="no steps that passed"):
        planned(mock.says(goals=both, steps=both), TANGENT)


@pytest.mark.parametrize(
    ("goals", "said"),
    [
        (reply(CIRCLE), "no goal"),
        (reply(CIRCLE, "equal(3,3); equal(dist(O,P),dist(P,O)); same(c,c)"), "no goal"),
        (READING.replace('"3"', '"4"'), "has 3, which no"),
        (READING.replace('"P"', '"Q"'), "has P, which no"),
        (READING.replace('"tangent"', '"tangential"'), "is no predicate"),
    ],
)
def test_goals_must_account_for_the_request(mock: Mock, goals: str, said: str) -> None:
    with pytest.raises(Refusal, match=said):
        planned(mock.says(goals=goals, steps=RIGHT), FRENCH)
    assert not mock.prompts("steps")


def test_words_may_be_set_aside_in_the_open(mock: Mock) -> None:
    aside = [{"words": "Exercice 12", "why": "a heading"}]
    goals = json.dumps(json.loads(READING) | {"set_aside": aside})
    made = planned(mock.says(goals=[READING, goals], steps=RIGHT), f"Exercice 12 – {FRENCH}")
    assert "has 12, which no" in told(mock, "goals")
    assert "“Exercice 12” was set aside: a heading" in made.plan.assumed


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("A circle meets BC at D'. I need it.", ["B", "C", "D'"]),
        ("O ponto M está em PQ. L'angle est de 30°.", ["M", "P", "Q"]),
        ("Gọi M là trung điểm của PQ.", ["M", "P", "Q"]),
        ("Draw PQ. E is the midpoint. I lies on it. O est ici.", ["P", "Q", "E", "I", "O"]),
        ("A 60° angle at 'P'\n(a) A circle on the X-axis", ["P"]),
        ("如图，在Rt△ＡＢＣ中，点P₁在AB上", ["A", "B", "C", "P1"]),
        (r"Zeichne $\Delta A_{1}B$. Ein Kreis.", ["A1", "B"]),
    ],
)
def test_names_are_found_in_any_language(text: str, names: list[str]) -> None:
    assert names_in(text) == names


@pytest.mark.parametrize(
    ("first", "said"),
    [
        ("I would draw a circle.", "no JSON object"),
        (RIGHT[:-30], "JSON is broken"),
        (completion(RIGHT[:50], "length"), "cut off"),
        (RIGHT.replace("circle_of_radius", "circle_radius"), "nearest is “circle_of_radius”"),
        (reply(CIRCLE + "_7:tangent(P,c)", "inside(P,c)"), "inside"),
    ],
)
def test_a_fault_goes_back_and_is_mended(mock: Mock, first, said: str) -> None:
    planned(mock.says(goals=READING, steps=[first, RIGHT]), FRENCH)
    assert said in told(mock, "steps")


@pytest.mark.parametrize(
    "wrapped",
    [
        "Here it is:\n```json\n%s\n```\nDone {ok}.",
        '<think>{"steps": [</think>%s',
        '{"plan": %s}',
    ],
)
def test_json_is_found_in_prose(wrapped: str) -> None:
    assert read_reply(wrapped % RIGHT) == read_reply(RIGHT)


def test_a_reply_that_is_always_cut_off_is_the_servers_fault(mock: Mock) -> None:
    with pytest.raises(Fault, match="--max-model-len"):
        planned(mock.says(goals=completion("{", "length")), FRENCH)


def test_a_model_may_decline(mock: Mock) -> None:
    with pytest.raises(Refusal, match="a cube is no plane figure") as raised:
        planned(mock.says(goals='{"steps":[],"refusal":"a cube is no plane figure"}'), "Un cube.")
    assert raised.value.code == "not_understood"


def test_a_contradiction_is_called_impossible(mock: Mock) -> None:
    sides = "equal(dist(A,B),1); equal(dist(B,C),2); equal(dist(C,A),9)"
    goals = [reply("A:point(); B:point(); C:point()", sides), '{"refusal": "so it is"}']
    with pytest.raises(Refusal) as raised:
        planned(mock.says(goals=goals), "Dreieck ABC mit Seiten 1, 2 und 9")
    assert raised.value.code == "impossible"


@pytest.mark.parametrize("imposed", ["equal(dist(A,B),dist(A,C))", "regular(A,B,C)"])
def test_a_false_claim_cannot_be_built_in(mock: Mock, imposed: str) -> None:
    triangle = "A:point(); B:point(); C:point(); _1:polygon(A,B,C)"
    mock.says(goals=reply(triangle, "convex(A,B,C)"), steps=reply(triangle, imposed))
    with pytest.raises(Refusal, match="is to be proved"):
        planned(mock, "In triangle ABC, prove that AB = AC.")


ABC = "A:point(); B:point(); C:point();"
SIDES = "equal(dist(A,B),3); equal(dist(B,C),4); equal(dist(C,A),5)"


@pytest.mark.parametrize(
    ("text", "goals", "steps", "said"),
    [
        (
            "Dreieck ABC",
            reply(ABC + "_1:polygon(A,B,C)", "convex(A,B,C)"),
            reply(ABC + "_1:line(A,B); _2:line(B,C); _3:line(C,A)"),
            "does not have",
        ),
        (
            "Punkte A, B, C mit Abständen 3, 4, 5",
            reply(ABC, SIDES),
            reply("A:point_at(0,0); B:point_at(3,0); C:point_at(3,4)"),
            "no coordinates",
        ),
        (
            "les deux tangentes à c issues de P",
            reply("c:any_circle(); P:point(); _1:tangent(P,c); _2:tangent(P,c)", "outside(P,c)"),
            reply("c:any_circle(); P:point(); _1:tangent(P,c)"),
            "a tangent to c",
        ),
        (
            "Abstände 3, 4, 5. Berechne AC.",
            reply(ABC, SIDES, questions=[{"measure": "7"}]),
            "",
            "not worked out",
        ),
    ],
)
def test_a_figure_that_only_resembles_the_goals_does_not_pass(mock, text, goals, steps, said):
    with pytest.raises(Refusal, match=said):
        planned(mock.says(goals=goals, steps=steps), text)


def test_a_sloppy_but_right_reply_passes(mock: Mock) -> None:
    goals = reply(ABC, "equal(dist(A,B),1/2*dist(A,C))", refusal="none")
    steps = '{"task": "STEPS", ' + goals[1:].replace('"colour": null', '"colour": "red"')
    made = planned(mock.says(goals=goals, steps=steps), r"Es sei $AB=\frac{1}{2}AC$.")
    assert (len(mock.asked), {step.style.colour for step in made.plan.steps}) == (2, {None})


def test_a_point_that_only_looks_like_the_midpoint_does_not_pass(mock: Mock) -> None:
    goals = reply("A:point(); B:point(); M:point()", "midpoint(M,A,B)")
    steps = reply("A:point()@0,0; B:point()@4,0; M:point()@2,0")
    with pytest.raises(Refusal, match="once points are dragged"):
        planned(mock.says(goals=goals, steps=steps), "M ist der Mittelpunkt von A und B.")


def test_auto_falls_back_to_the_grammar_and_says_so(mock: Mock) -> None:
    made = planned(mock.says(goals=error(503, "loading")), TANGENT, "auto")
    assert made.read_by == ("grammar",)
    assert any("built-in planner was used" in note for note in made.plan.assumed)
    with pytest.raises(Refusal, match="503"):
        planned(mock, FRENCH, "auto")
    with pytest.raises(Fault, match="503"):
        planned(mock, TANGENT, "model")


def test_builtin_asks_no_model(mock: Mock) -> None:
    assert planned(mock, TANGENT, "builtin").read_by == ("grammar",)
    assert not mock.asked


def test_the_prompt_and_the_schemas_have_every_definition() -> None:
    for name in (*OFFERED, *PREDICATES):
        assert f"\n{name}(" in reference()
    for schema in (GOALS, STEPS):
        assert schema["$defs"]["Step"]["properties"]["op"]["enum"] == list(OFFERED)
        assert '"pattern"' not in json.dumps(schema)


def test_the_prompts_own_example_passes(mock: Mock) -> None:
    example = reference().partition("# Example")[2].strip().split("\n\n")
    request, goals, steps = (part.partition(": ")[2] for part in example)
    layout = lay_out(planned(mock.says(goals=goals, steps=steps), request).plan)
    assert len(mock.asked) == 2
    assert terms.holds(layout.plan.claims[0].term, layout.figure, 1)


def test_right_steps_pass_though_the_compiler_cannot_derive_the_goals(mock: Mock) -> None:
    mock.says(
        goals=reply(
            "U:point(); _1:any_circle(); V:point(); _2:circle_on_diameter(U,V); K:point()",
            "centre(U,_1); outside(V,_1); on(K,_1); on(K,_2)",
        ),
        steps=reply(
            "_1:any_circle(); U:centre(_1); V:point(); _2:circle_on_diameter(U,V);"
            "K:intersect(_1,_2)",
            "outside(V,_1)",
        ),
    )
    text = "Un cercle de centre U, et V hors de lui. Le cercle de diamètre [UV] le coupe en K."
    plan = lay_out(planned(mock, text).plan).plan
    assert (len(mock.asked), plan.solved) == (2, [])
    assert {("centre", "U", "_1"), ("on", "K", "_2")} <= {
        (g.predicate, *g.args) for g in plan.goals
    }
