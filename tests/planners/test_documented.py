"""The examples in the docs work."""

import re
from pathlib import Path

import pytest

from pager_live.plan.layout import lay_out
from pager_live.plan.model import Plan
from pager_live.planners.builtin import read_request

DOCS = Path(__file__).parents[2] / "docs"
TABLE = (DOCS / "requests.md").read_text(encoding="utf-8").split("## ")[0]
EXAMPLES = re.findall(r"(?m)^\| [a-z ]+ \| `(.+)` \|$", TABLE)


@pytest.mark.parametrize("example", EXAMPLES or [""])
def test_an_example_request_has_a_figure(example):
    assert any(not step.style.hidden for step in lay_out(read_request(example)).plan.steps)


def test_the_example_plan_meets_its_condition():
    (text,) = re.findall(r"```json(.*?)```", (DOCS / "formats.md").read_text("utf-8"), re.DOTALL)
    a, b, c = (lay_out(Plan.model_validate_json(text)).figure[name] for name in "ABC")
    assert abs(a - b) == pytest.approx(2 * abs(a - c))
