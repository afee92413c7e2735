"""A worksheet's file, and what pupils are given of each problem."""

from pathlib import Path

import pytest

from pager_live.api.worksheet import exercises_in
from pager_live.errors import Refusal
from pager_live.plan.layout import lay_out
from pager_live.planners.builtin import read_request
from pager_live.planners.builtin.handout import task_of
from pager_live.show.worksheet.problems import read_problems
from pager_live.show.worksheet.typesetting import typeset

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
        f"1. {ONE}\n1. {TWO}",
        f"#1 {ONE}\n# 2. Find AC. It is 5.\n#2 {TWO}",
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


@pytest.mark.parametrize(
    ("text", "heading", "headings"),
    [
        ("# Circles\nShow your work.\n1. {}\n2. {}", ["Circles", "Show your work."], {}),
        (
            "Circles\n\nName: __\n\nBe neat.\n\n1. {}\n2. {}",
            ["Circles", "Name: __", "Be neat."],
            {},
        ),
        ("Circles\n\n1. {}\n2. {}\n\nGood luck!", ["Circles"], {6: "Good luck!"}),
        ("Exercise 3\n\n1. {}\n2. {}", ["Exercise 3"], {}),
        ("Exercise 6.1\n1. {}\n2. {}", ["Exercise 6.1"], {}),
        ("# Part A\n7. {}\n# Part B\n1. {}", ["Part A"], {3: "Part B"}),
        ("1. {}\n\nPart B\n2. {}", [], {3: "Part B"}),
        ("Homework\n\n- {}\n- {}", ["Homework"], {}),
        ("Homework\n\n{}\n{}", ["Homework"], {}),
    ],
)
def test_headings_are_no_problems(text: str, heading: list[str], headings: dict) -> None:
    exercises = read_problems(text.format(ONE, TWO))
    assert (exercises.heading, exercises.headings) == (heading, headings)
    assert [problem.text for problem in exercises.problems] == [ONE, TWO]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("1. Do this:\n1) Draw AB.\n2) Bisect it.\n2. Draw a circle.", [1, 4]),
        ("1. Draw AB.\n2. Bisect it.\n\n1. Draw a circle.\n2. Shade it.", [1, 4]),
        ("1. In ABC, AB is\n2.5 cm long.\n2. Draw a circle.", [1, 3]),
        ("Draw a circle.\n\n1. Draw AB.\n2. Bisect it.\n\nDraw a square.", [1, 3, 6]),
        ("1. In ABC:\n   1. Find AB.\n   2. Find AC.\n2. Draw a circle.", [1, 4]),
        ("Draw triangle ABC with\n- AB = 3\n- BC = 4\n\nDraw a circle.", [1, 5]),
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


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        (
            r"In $\triangle ABC$, $\angle A_1 = 30^\circ$. 5% \input",
            r"In △ABC, ∠A₁ = 30°. 5% \input",
        ),
        (r"$\overline{DE}\parallel BC$, $x^{2} = 45^{\circ}$", "DE ∥ BC, x² = 45°"),
        (r"$2\sqrt{3}$, $\sqrt{2x}$, $\sqrt[3]{8}$", "2√3, √(2x), ³√8"),
        (r"$\frac{1}{2x}$, $\frac{1}{2}AB$, $3\frac{1}{2}$", "1/(2x), (1/2)AB, 3 1/2"),
        (r"$\dfrac{\sqrt{3}}{2}$ and $\nosuch$", r"√3/2 and \nosuch"),
        ("costs $5 and $6", "costs $5 and $6"),
    ],
)
def test_latex_is_printed_as_signs_and_other_text_as_it_is(typed: str, printed: str) -> None:
    assert typeset(typed) == printed


@pytest.mark.parametrize(
    ("request_text", "given"),
    [
        ("construct the tangent from P to circle c", "P circle"),
        ("Given triangle PQR, draw the line through P parallel to QR.", "P Q R polygon segment"),
        ("Construct the circumcircle of triangle ABC", "A B C polygon"),
        ("the incircle of triangle ABC", "A B C polygon segment"),
        ("Bisect the segment AB of length 7 cm", "A B segment"),
        ("Let ABC be a triangle. Construct the altitude AD. Find AD.", "A B C polygon"),
        ("Construct a square ABCD of side 4, and draw its diagonals.", ""),
        ("Draw triangle ABC with AB = 3, BC = 4 and ∠B = 90°. Find AC.", ""),
        ("Draw a circle with centre O, and a line through P that cuts it at A and B.", "P"),
        ("AB is a diameter of circle O, and C lies on it. Connect AC and BC. Find ∠ACB.", None),
        (
            "Triangle ABC has vertices A(1,1), B(4,1), C(2,3). Reflect it in the x-axis.",
            "A B C polygon segment segment segment",
        ),
        (
            "Reflect triangle ABC with vertices A(1,1), B(4,1), C(2,3) in the x-axis.",
            "A B C polygon segment segment segment",
        ),
        ("Construct an angle of 60°.", ""),
        ("Draw an angle of 120° and bisect it.", ""),
        ("Bisect angle ABC.", "A B C segment segment"),
        ("ABCD is a square of side 4 cm. Construct it.", ""),
        ("Triangle ABC has AB = 6, BC = 5, AC = 4. Construct the triangle and its incircle.", ""),
        ("Draw a rectangle 5 cm by 3 cm.", ""),
        ("Construct an equilateral triangle on segment AB.", "A B"),
        ("Construct the centre of a given circle.", "circle"),
        ("ABCD is a parallelogram. Prove that AB = CD.", None),
    ],
)
def test_pupils_get_only_what_is_given(request_text: str, given: str | None) -> None:
    plan = lay_out(read_request(request_text)).plan
    task = task_of(request_text, plan)
    shown = task and [s for s in plan.steps if s.name in task.given and not s.style.hidden]
    told = task and " ".join(sorted(s.name if s.name.isupper() else s.op for s in shown))
    assert told == given


def test_a_given_segment_is_handed_out_though_it_is_only_a_side() -> None:
    text = "Construct a square on segment AB."
    assert task_of(text, lay_out(read_request(text)).plan).joined == [{"A", "B"}]
