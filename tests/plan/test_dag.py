"""A plan is checked before any browser starts."""

import codecs
from pathlib import Path

import pytest

from pager_live.errors import Refusal
from pager_live.plan import dag
from tests.plan.shorthand import TRIANGLE, plan_from


def test_edges_run_from_inputs_also_inside_formulas() -> None:
    plan = plan_from(TRIANGLE + "c:circle_of_radius(C,dist(A,B)/2); _1:text(A); f:equation(y=x)")
    assert set(dag.dag(plan).edges) == {("A", "c"), ("B", "c"), ("C", "c")}


def test_the_order_is_topological_and_else_as_written() -> None:
    plan = plan_from("M:midpoint(A,B); B:point(); A:point(); C:point()")
    assert dag.order(plan) == ["B", "A", "M", "C"]


def test_kinds_follow_from_the_inputs() -> None:
    plan = plan_from("O:point(); c:equation(x^2+y^2=1); d:rotate(c,O,30); P:reflect(O,xAxis)")
    kinds = dag.check(plan)
    assert [kinds[name] for name in "cdP"] == ["circle", "circle", "point"]


@pytest.mark.parametrize(
    ("steps", "goals", "cause"),
    [
        ("M:midpoint(A,N); N:midpoint(B,M)", "", "cycle: M → N → M"),
        ("M:midpoint(A,M)", "", "cycle: M → M"),
        ("s:segment(A,Z)", "", "no step makes “Z”"),
        ("c:circle_of_radius(A,dist(B,Z))", "", "no step makes “Z”"),
        ("l:perpendicular(A,B)", "", "“B”, a point"),
        ("c:circle_of_radius(A,B)", "", "needs a number"),
        ("s:segment(A)", "", "segment takes point, point"),
        ("s:segmnt(A,B)", "", "the nearest is “segment”"),
        ("A:point()", "", "two steps have this name"),
        ("x:point()", "", "keeps this name"),
        ("sin:point()", "", "keeps this name"),
        ("xAxis:line(A,B)", "", "keeps this name"),
        ("f:equation(x^3+y^3=1)", "", "neither a line"),
        ("", "colinear(A,B,C)", "the nearest is “collinear”"),
        ("", "collinear(A,B,Z)", "no step makes “Z”"),
        ("", "parallel(A,B)", "“A”, a point"),
        ("", "on(C,tangent(A,circle(B,C)))", "needs a step of its own"),
    ],
)
def test_a_bad_plan_is_refused_with_its_cause(steps: str, goals: str, cause: str) -> None:
    with pytest.raises(Refusal) as refusal:
        dag.check(plan_from(TRIANGLE + steps, goals=goals))
    assert refusal.value.code == "bad_input"
    assert cause in refusal.value.message


def test_a_selector_is_checked_like_a_goal() -> None:
    plan = plan_from(TRIANGLE, goals="collinear(A,B,Z)")
    plan.selectors, plan.goals = plan.goals, []
    with pytest.raises(Refusal, match="no step makes “Z”"):
        dag.check(plan)


def test_an_empty_plan_is_refused() -> None:
    with pytest.raises(Refusal, match="needs from 1"):
        dag.check(plan_from(""))


def test_a_file_with_a_bom_and_crlf_loads_the_same(tmp_path: Path) -> None:
    plan = plan_from("Ω:point()@1,2; B':point(); s:segment(Ω,B')", goals="on(Ω,s)")
    text = plan.model_dump_json(indent=2).encode()
    (tmp_path / "plain.json").write_bytes(text)
    (tmp_path / "notepad.json").write_bytes(codecs.BOM_UTF8 + text.replace(b"\n", b"\r\n"))
    assert dag.load(tmp_path / "plain.json") == dag.load(tmp_path / "notepad.json") == plan


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"steps": [', "Invalid JSON"),
        (b"\x89PNG", "cannot be read"),
        (b'{"version": 2, "steps": []}', "version"),
        (b'{"steps": [], "gaols": []}', "gaols"),
        (b'{"steps": [{"name": "A B", "op": "point"}]}', "steps.0.name"),
        (b'{"steps": [{"name": "A", "op": "point", "at": [NaN, 0]}]}', "steps.0.at"),
        (None, "cannot be read"),
    ],
)
def test_a_broken_file_is_refused(tmp_path: Path, content: bytes | None, cause: str) -> None:
    if content is not None:
        (tmp_path / "plan.json").write_bytes(content)
    with pytest.raises(Refusal, match=cause) as refusal:
        dag.load(tmp_path / "plan.json")
    assert refusal.value.code == "bad_input"
    assert "plan.json" in refusal.value.message
