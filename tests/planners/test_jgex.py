"""JGEX programs become plans whose figures are what the language means. No browser is used."""

import cmath
import math

import pytest

from pager_live.errors import Refusal
from pager_live.geometry.shapes import Circle, Polygon, extent
from pager_live.plan import terms
from pager_live.plan.layout import Layout, lay_out
from pager_live.planners.jgex import read_jgex
from pager_live.planners.jgex.definition import DEFINITIONS
from pager_live.planners.jgex.syntax import label

TRIANGLE = "a b c = triangle a b c"
MEDIAN = f"{TRIANGLE}; m = midpoint m b c ? cong m b m c"
NEEDS = {
    "2l1c": "a b c = triangle; o = on_bline o a b",
    "e5128": "a b = segment; o = on_tline o b a b; d = on_circle d o b",
}
"""The definitions whose earlier points may not be anywhere."""


def laid_out(program: str) -> Layout:
    return lay_out(read_jgex(program))


def program_using(word: str) -> str:
    definition = DEFINITIONS[word]
    old = [name for name in definition.parameters if name not in [*definition.new, "r"]]
    number = "40" if word in ("s_angle", "aconst") else "3/2"
    args = " ".join(number if name == "r" else name for name in definition.parameters)
    before = NEEDS.get(word) or ";".join(f"{name} = free {name}" for name in old)
    return f"{before}; {' '.join(definition.new)} = {word} {args}"


@pytest.mark.parametrize("word", {id(d): word for word, d in DEFINITIONS.items()}.values())
@pytest.mark.sampled(2)
def test_a_definition_builds_what_it_states(word: str) -> None:
    layout = laid_out(program_using(word))
    assert {name.upper() for name in DEFINITIONS[word].new} <= layout.figure.keys()
    size = extent(layout.figure.values())
    assert [g.term for g in layout.plan.goals if not terms.holds(g.term, layout.figure, size)] == []


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ("x = circle x a b c", 2 + 1.5j),
        ("x = incenter x a b c", 1 + 1j),
        ("x = excenter x a b c", 6 + 6j),
        ("x = foot x a b c", 1.44 + 1.92j),
        ("x = reflect x a b c", 2.88 + 3.84j),
        ("x = mirror x a b", 8 + 0j),
        ("x = shift x b c a", 4 + 3j),
        ("x = parallelogram a b c x", -4 + 3j),
        ("x = on_line x b c, angle_bisector x b a c", (12 + 12j) / 7),
        ("x = on_line x b c, on_circle x a c", 2.88 + 0.84j),
        ("x = on_tline x b a b, on_pline x c a b", 4 + 3j),
    ],
)
def test_points_of_the_3_4_5_triangle(clause: str, expected: complex) -> None:
    figure = laid_out(f"a@0_0 b@4_0 c@0_3 = triangle a b c; {clause}").figure
    assert figure["X"] == pytest.approx(expected)


def test_the_goal_chooses_between_two_crossings() -> None:
    start = "a b = segment a b; c = s_angle b a c 60, on_circle c a b; x = eq_triangle x c a"
    for seed in range(4):
        figure = lay_out(read_jgex(f"{start} ? para x c a b"), seed).figure
        a, b, c, x = (figure[name] for name in "ABCX")
        assert math.sin(cmath.phase((x - c) / (b - a))) == pytest.approx(0, abs=1e-9)


def test_a_false_goal_is_kept_and_does_not_bend_the_figure() -> None:
    layout = laid_out(f"{TRIANGLE}; m = midpoint m b c ? perp a m b c")
    assert [step.op for step in layout.plan.steps if step.name in "ABC"] == ["point"] * 3
    assert not terms.holds(layout.plan.goals[-1].term, layout.figure, 1)


def test_triangles_and_circles_are_drawn() -> None:
    layout = laid_out(f"{TRIANGLE}; o = circle o a b c; d = on_circle d o a")
    shown = [type(layout.figure[s.name]) for s in layout.plan.steps if not s.style.hidden]
    assert (shown.count(Polygon), shown.count(Circle)) == (1, 1)


@pytest.mark.parametrize(
    "spelling",
    [
        "a b c = triangle; m = midpoint b c ? cong m b m c",
        f"\ufeffmedian\r\n{MEDIAN}\r\n",
        MEDIAN.replace("; ", ";\n  ").replace(" ? ", ";?"),
        MEDIAN.replace("; ", " | "),
        MEDIAN.replace(" ", "\u00a0"),
    ],
)
def test_spellings_give_the_same_figure(spelling: str) -> None:
    assert laid_out(spelling).figure == laid_out(MEDIAN).figure


@pytest.mark.parametrize(
    ("name", "expected"),
    [("a", "A"), ("a1", "A_1"), ("b'", "B'"), ("pa", "Pa"), ("i_b", "I_b"), ("c1''", "C_1''")],
)
def test_labels(name: str, expected: str) -> None:
    assert label(name) == expected


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        ("", "makes no point"),
        (f"{TRIANGLE}; m = midpont m a b", "the nearest is “midpoint”"),
        (f"{TRIANGLE}; m = midpoint m a z", "no earlier clause makes the point “z”"),
        (f"{TRIANGLE}; m = midpoint m a", "midpoint is written"),
        (f"{TRIANGLE}; a = midpoint a b c", "a point A already"),
        (f"{TRIANGLE} m = midpoint m a b", "one “=”"),
        (f"{TRIANGLE} ? cong a b c", "it is written “cong a b c d”"),
        (f"{TRIANGLE} ? near a b", "no statement"),
        (f"{TRIANGLE} ?", "no goal follows"),
        ("a@1 = free a", "a position is written"),
        (f"{TRIANGLE}; x = s_angle a b x wide", "“wide” is no number"),
    ],
)
def test_a_fault_is_refused_with_its_cause(program: str, cause: str) -> None:
    with pytest.raises(Refusal) as refusal:
        read_jgex(program)
    assert cause in refusal.value.message


def test_a_number_in_other_digits_is_refused() -> None:
    with pytest.raises(Refusal, match="no number"):
        read_jgex("a b c = triangle ? r2const c a b c ٣")


def test_lines_that_never_meet_are_refused() -> None:
    with pytest.raises(Refusal):
        laid_out(f"{TRIANGLE}; x = on_line x a b, on_pline x c a b")
