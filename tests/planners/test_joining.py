"""Clauses that share a sentence mean what they do in sentences of their own."""

import random
import re

import pytest

from pager_live.planners.builtin import read_request

FIGURES = ["ABC is a triangle", "Draw a triangle ABC", "ABCD is a parallelogram"]
SIZES = ["AB = 5", "angle ABC = 70°", "AB = BC"]
CLAUSES = [
    "M is the midpoint of BC",
    "P is a point on AB",
    "the bisector of angle BAC meets BC at K",
    "AH is perpendicular to BC with H on BC",
    "BC is produced to E",
    "the line through B parallel to AC meets line l at T",
    "the perpendicular bisector of AB meets BC at N",
    "R is a point on AC such that AR = 2",
    "the circle with diameter AB meets BC again at S",
    "k is a circle through B",
]
OPENERS = [" with ", " in which ", " where ", " such that ", ". "]
JOINTS = [" and ", ", and ", ", ", ", where "]
JOINED = [
    "ABC is a triangle. AB = BC|, where |the line through B parallel to AC meets line l at T"
    "|, where |the perpendicular bisector of AB meets BC at N",
    "A, B and C lie on a circle with centre O| with |AC = 6|, where |the circle with diameter AB "
    "meets BC again at S",
    "ABC is a triangle| in which |AH is perpendicular to BC with H on BC|, where |the "
    "perpendicular bisector of AB meets BC at N",
    "In triangle ABC, AB = AC|, and |E is any point on side BC",
    "Draw triangle ABC. Draw the bisector of angle BAC, meeting BC at K| and |a square BCXY "
    "outside triangle ABC",
    "Draw triangle ABC. Draw the perpendicular from B to AC with foot F|, and |a point W on BC",
]


def goals(text: str) -> set[str]:
    """Without the numbers of what has no name, or the order of two ends."""
    said = (f"{goal.predicate}({','.join(goal.args)})" for goal in read_request(text).goals)
    plain = (re.sub(r"_\d+", "_", goal) for goal in said)
    return {re.sub(r"\((\w),(\w)\)", lambda m: str(sorted(m.groups())), goal) for goal in plain}


def drawn(seed: int) -> str:
    pick = random.Random(seed)
    start = [pick.choice(FIGURES), pick.choice(OPENERS), pick.choice(SIZES)]
    rest = [part for clause in pick.sample(CLAUSES, 2) for part in (pick.choice(JOINTS), clause)]
    return "|".join(start + rest)


@pytest.mark.parametrize("marked", [*JOINED, *map(drawn, range(20))])
def test_joined_clauses_have_the_goals_of_separate_ones(marked):
    parts = marked.split("|")
    assert goals("".join(parts)) == goals(". ".join(parts[::2]))
