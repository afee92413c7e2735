"""The child process, and what the caller sees."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from pager_live.geometry.formula import parse
from pager_live.plan.model import Step
from pager_live.proof import prove
from pager_live.proof.prover import LATE, SIDE, STOPPED
from tests.proof.statements import TRIANGLE, laid_out

EASY = parse("on(centroid(A,B,C),median(C,A,B))")
SCRIPT = """
import sys
from pager_live.plan.layout import lay_out
from pager_live.planners.builtin import read_request
from pager_live.proof import prove

layout = lay_out(read_request("construct the tangent from P to circle c"))
verdicts = prove(layout.plan, layout.figure, [goal.term for goal in layout.plan.goals], 60)
print([verdict.proved for verdict in verdicts], "sympy" in sys.modules)
"""


def test_a_script_needs_no_main_guard_and_never_imports_sympy(tmp_path: Path) -> None:
    script = tmp_path / "script.py"
    root = str(Path(__file__).parents[2])
    script.write_text(f"import sys; sys.path.insert(0, {root!r})\n{SCRIPT}")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, cwd=tmp_path)
    assert done.stdout == "[True, True] False\n", done.stderr


def test_each_fact_gets_its_verdict_also_from_a_thread() -> None:
    layout = laid_out(TRIANGLE + "g:equation(y=sin(x)); P:point_on(g)")
    layout.plan.steps.append(Step(name="Z", op="spiral", inputs=["A"]))
    facts = ["convex(A,B,C)", "on(P,g)", "knotted(A)", "same(Z,A)", "equal(cbrt(8),2)"]
    asked = [EASY, *map(parse, facts), EASY]
    with ThreadPoolExecutor(1) as pool:
        first, side, *unknown, last = pool.submit(
            prove, layout.plan, layout.figure, asked, 60
        ).result()
    assert first.proved
    assert (side, last) == (SIDE, first)
    assert all("no algebraic model" in v.why and not v.proved for v in unknown)


@pytest.mark.thorough
def test_a_hard_goal_does_not_starve_an_easy_one() -> None:
    layout = laid_out(TRIANGLE)
    deep = "incentre(A,B,incentre(B,C,incentre(C,A,incentre(A,B,incentre(A,B,C)))))"
    hard = parse(f"on({deep},line(A,{deep}))")
    late, easy = prove(layout.plan, layout.figure, [hard, EASY], seconds=6)
    assert (late, easy.proved) == (LATE, True)


@pytest.mark.parametrize("seconds", [0, 0.01])
def test_without_time_nothing_is_proved(seconds: float) -> None:
    layout = laid_out(TRIANGLE)
    assert prove(layout.plan, layout.figure, [EASY], seconds) == [LATE]


def test_a_child_that_cannot_start_is_a_reason(
    monkeypatch: pytest.MonkeyPatch, tmp_path: Path
) -> None:
    layout = laid_out(TRIANGLE)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "absent"))
    assert prove(layout.plan, layout.figure, [EASY]) == [STOPPED]
