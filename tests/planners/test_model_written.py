"""Model-written replies to the rendered prompts, played back by the mock server."""

import json
from pathlib import Path

import pytest

from pager_live.api.choosing import Chooser
from pager_live.api.options import Options
from pager_live.geometry.formula import parse
from pager_live.plan import terms
from pager_live.plan.layout import lay_out
from tests.models.mock import Mock

LINES = Path(__file__).with_name("model_written.jsonl").read_text(encoding="utf-8").splitlines()
MEASURES = [
    ("angle(L,K,J) - angle(J,K,M)", 0),
    ("dist(Q,S)", 6.5),
    ("dist(O,M)", 5),
    ("dist(K,V) - dist(U,M)", 0),
]


@pytest.mark.parametrize(("line", "measure"), list(zip(LINES, MEASURES, strict=True)), ids="1234")
@pytest.mark.sampled(4)
def test_it_passes_at_once_and_gives_the_figure(mock: Mock, line: str, measure) -> None:
    row, (term, value) = json.loads(line), measure
    mock.says(goals=json.dumps(row["goals"]), steps=json.dumps(row["steps"]))
    plan = Chooser(Options(planner="model"), mock.server).plan(row["request"]).plan
    assert len(mock.asked) == 2
    assert terms.value(parse(term), lay_out(plan).figure) == pytest.approx(value, abs=1e-6)
