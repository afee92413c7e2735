"""A worksheet's file, and what pupils are given of each problem."""

from pathlib import Path

import pytest

from pager_live.api.worksheet import exercises_in
from pager_live.errors import Refusal
from pager_live.plan.layout import lay_out
from pager_live.planners.builtin import read_request
from pager_live.planners.builtin.handout import task_of
from pager_live.show.worksheet.problems import read_problems, typeset

ONE, TWO = "Draw triangle ABC. Find AB.", "Draw a circle and its centre."


@pytest.mark.parametrize(
    "text",
    [
        f"{ONE}\n{TWO}",
        f"\n{ONE}\n \n\n{TWO}\n\n",
        f"1. {ONE}\n2. {TWO}\n",
        f"Q7) {ONE}\n\nQ8) {TWO}",
        f"Problem 1\n{ONE}\n\nProblem 2:\n{TWO}",
        f"1.\t{ONE}\n2.\t{TWO}",
        f"- {ONE}\n- {TWO}",
        f"1. Draw triangle ABC.\n\n   Find AB.\n2. {TWO}",
        f"Draw triangle ABC.\nFind AB.\n\n{TWO}",
        f"{ONE}\nDraw a circle and\nits centre.",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_any_layout_gives_the_same_problems(tmp_path: Path, text: str, encoding: str) -> None:
    (file := tmp_path / "Übung 1.txt").write_text(text, encoding, newline="\r\n")
    exercises = exercises_in(file)
    assert [" ".join(problem.text.split()) for problem in exercises.problems] == [ONE, TWO]
    assert exercises.heading == []


@pytest.mark.parametrize("title", ["# Circles\n", "Circles\n\n"])
def test_what_stands_before_the_first_number_is_the_heading(title: str) -> None:
    exercises = read_problems(f"{title}Show your work.\n1. {ONE}\n2. {TWO}")
    assert exercises.heading == ["Circles", "Show your work."]
    assert [problem.text for problem in exercises.problems] == [ONE, TWO]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("1. Do this:\n1) Draw AB.\n2) Bisect it.\n2. Draw a circle.", [1, 4]),
        ("1. Draw AB.\n2. Bisect it.\n\n1. Draw a circle.\n2. Shade it.", [1, 4]),
        ("1. In ABC, AB is\n2.5 cm long.\n2. Draw a circle.", [1, 3]),
        ("Draw a circle.\n\n1. Draw AB.\n2. Bisect it.\n\nDraw a square.", [1, 3, 6]),
        ("Find AB.\nA. 2\nB. 3\nDraw a circle.", [1, 4]),
    ],
)
def test_steps_and_choices_stay_with_their_problem(text: str, lines: list[int]) -> None:
    assert [problem.line for problem in read_problems(text).problems] == lines


@pytest.mark.parametrize(
    ("content", "why"), [(b"# Title\n\n", "has no problem"), ("∠A".encode("utf-16"), "UTF-8")]
)
def test_a_useless_file_is_refused(tmp_path: Path, content: bytes, why: str) -> None:
    (file := tmp_path / "problems.txt").write_bytes(content)
    with pytest.raises(Refusal, match=why):
        exercises_in(file)


def test_latex_is_printed_as_signs_and_other_text_as_it_is() -> None:
    typed = r"In $\triangle ABC$, $\angle A_1 = 30^\circ$ and $BC = 2\sqrt{3}$. 5% \input"
    assert typeset(typed) == r"In △ABC, ∠A₁ = 30° and BC = 2√3. 5% \input"


@pytest.mark.parametrize(
    ("request_text", "given"),
    [
        ("construct the tangent from P to circle c", "P circle"),
        ("Given triangle PQR, draw the line through P parallel to QR.", "P Q R polygon segment"),
        ("Construct the circumcircle of triangle ABC", "A B C polygon"),
        ("the incircle of triangle ABC", "A B C polygon segment"),
        ("Bisect the segment AB of length 7 cm", "A B segment"),
        ("Let ABC be a triangle. Construct the altitude AD. Find AD.", "A B C polygon segment"),
        ("Construct a square ABCD of side 4, and draw its diagonals.", ""),
        ("Draw triangle ABC with AB = 3, BC = 4 and ∠B = 90°. Find AC.", ""),
        ("Draw a circle with centre O, and a line through P that cuts it at A and B.", "P"),
        ("AB is a diameter of circle O, and C lies on it. Connect AC and BC. Find ∠ACB.", None),
        ("ABCD is a parallelogram. Prove that AB = CD.", None),
    ],
)
def test_pupils_get_only_what_is_given(request_text: str, given: str | None) -> None:
    plan = lay_out(read_request(request_text)).plan
    task = task_of(request_text, plan)
    shown = task and [s for s in plan.steps if s.name in task.given and not s.style.hidden]
    told = task and " ".join(sorted(s.name if s.name.isupper() else s.op for s in shown))
    assert told == given
