"""Nothing is dropped: what cannot be read or drawn is refused, with the words at fault."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pager_live.errors import Refusal
from pager_live.plan.layout import lay_out
from pager_live.planners.builtin import read_request
from pager_live.planners.builtin.frames import NOUNS, VERBS
from pager_live.planners.builtin.text.lexicon import lexicon


def refusal(request: str) -> Refusal:
    with pytest.raises(Refusal) as raised:
        lay_out(read_request(request))
    return raised.value


@pytest.mark.parametrize(
    ("request_text", "words"),
    [
        ("Draw a square and email it to Year 7", "email"),
        ("Plot A, B and C. Mark their midpoint.", "their midpoint"),
        ("Draw a circle with LV meet on the line O", "LV"),
        ("Draw triangle ABC and its symmedian", "symmedian"),
        (r"Draw $\triangle ABC \wiggle D$", "wiggle"),
        ("Draw a square. We also want it shaken.", "shaken"),
        ("Draw a circle parallel to AB", "parallel to AB"),
        ("Draw a triangle. Mark a point on the circle.", "the circle"),
        ("Reflect triangle UVW with U(1,1), V(4,1), W(2,3) in line m", "with U(1,1)"),
        ("Rotate triangle ABC about O", "Rotate triangle ABC about O"),
        ("Draw triangle ABC so that the area of ABC", "area of ABC"),
        ("Draw a square ABC", "square ABC"),
        ("Graph x^3 + y^3 = 1", "x^3 + y^3 = 1"),
    ],
)
def test_words_that_are_not_accounted_for_are_quoted(request_text, words):
    refused = refusal(request_text)
    assert refused.code == "not_understood"
    assert words in refused.words


def test_the_nearest_understood_beginning_is_offered():
    assert "“Draw a circle”" in refusal("Draw a circle parallel to AB").message


@pytest.mark.parametrize(
    ("impossible", "twin"),
    [
        ("a triangle with sides 1, 4 and 6", "a triangle with sides 3, 4 and 6"),
        ("triangle PQR with ∠P = 120° and ∠Q = 70°", "triangle PQR with ∠P = 120° and ∠Q = 30°"),
        (
            "a circle of radius 2 with a chord of length 5",
            "a circle of radius 2 with a chord of length 3",
        ),
        (
            "a regular polygon with interior angles of 110°",
            "a regular polygon with interior angles of 120°",
        ),
        ("the incircle of a 5 by 2 rectangle", "the incircle of a 5 by 5 rectangle"),
        ("a tangent from (1, 0) to x^2 + y^2 = 4", "a tangent from (3, 0) to x^2 + y^2 = 4"),
        ("a circle of radius -2", "a circle of radius 2"),
    ],
)
@pytest.mark.sampled(3)
def test_an_impossible_request_is_refused_and_its_twin_is_not(impossible, twin):
    assert refusal(impossible).code == "impossible"
    assert lay_out(read_request(twin)).plan.goals


def test_every_noun_and_verb_of_the_lexicon_has_a_meaning():
    senses = list(lexicon().values())
    assert {noun for s in senses for noun, _ in s.get("NOUN", [])} <= NOUNS.keys()
    assert {verb for s in senses for verb in s.get("VERB", [])} <= VERBS.keys()


WORDS = [
    "draw",
    "the",
    "a",
    "its",
    "it",
    "two",
    "circle",
    "triangle",
    "line",
    "tangent",
    "midpoint",
    "angle",
    "of",
    "to",
    "through",
    "on",
    "at",
    "with",
    "and",
    "is",
    "meets",
    "reflect",
    "join",
    "radius",
    "other",
    "A",
    "B",
    "AB",
    "ABC",
    "c",
    "3",
    "40°",
    "(1,2)",
    "y=x",
    "=",
    ":",
    ",",
    ".",
    '"',
    "$",
    "\\",
    "(",
]


@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join) | st.text(max_size=20))
def test_any_text_gives_a_plan_or_a_refusal(text):
    try:
        assert read_request(text).steps
    except Refusal as refused:
        assert refused.code in ("not_understood", "impossible", "bad_input")


def test_a_relative_clause_that_says_nothing_is_no_fault():
    with pytest.raises(Refusal, match="does not say where Q is"):
        read_request("How far is Q from is produced to S. Find")
