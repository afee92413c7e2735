"""The examples and the links in the docs work."""

import re
from pathlib import Path

import pytest

from pager_live.plan.layout import lay_out
from pager_live.plan.model import Plan
from pager_live.planners.builtin import read_request

DOCS = Path(__file__).parents[2] / "docs"
TABLE = (DOCS / "requests.md").read_text(encoding="utf-8").split("## ")[0]
EXAMPLES = re.findall(r"(?m)^\| [a-z ]+ \| `(.+)` \|$", TABLE)
PAGES = [DOCS.parent / "README.md", DOCS.parent / "examples/README.md", *sorted(DOCS.rglob("*.md"))]


@pytest.mark.parametrize("example", EXAMPLES or [""])
def test_an_example_request_has_a_figure(example):
    assert any(not step.style.hidden for step in lay_out(read_request(example)).plan.steps)


def test_the_example_plan_meets_its_condition():
    (text,) = re.findall(r"```json(.*?)```", (DOCS / "formats.md").read_text("utf-8"), re.DOTALL)
    a, b, c = (lay_out(Plan.model_validate_json(text)).figure[name] for name in "ABC")
    assert abs(a - b) == pytest.approx(2 * abs(a - c))


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.+)$", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(DOCS.parent)))
def test_each_link_leads_to_its_file_and_heading(page):
    for link in re.findall(r"\]\((?!https:)(\S+?)\)", page.read_text("utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), link
