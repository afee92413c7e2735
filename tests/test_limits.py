"""Input that is too large is refused by its size, and the limits are those of the docs."""

import tracemalloc
from pathlib import Path

import pytest
from typer.testing import CliRunner

from pager_live import limits
from pager_live.cli.main import app
from pager_live.runs.result import Result
from tests.oversized import OVERSIZED


@pytest.mark.parametrize("name", OVERSIZED)
def test_it_is_refused_with_its_limit_in_little_memory(name, tmp_path, monkeypatch) -> None:
    monkeypatch.setattr("signal.signal", lambda *_: None)
    make, says = OVERSIZED[name]
    arguments = ["solve", *make(tmp_path / "input"), "--json", "--out", str(tmp_path / "run")]
    tracemalloc.start()
    try:
        done = CliRunner().invoke(app, arguments, catch_exceptions=False)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert done.exit_code == 2 and says in Result.model_validate_json(done.stdout).reason.message
    assert peak < 150_000_000


def test_the_docs_state_each_limit() -> None:
    page = (Path(__file__).parents[1] / "docs/reference/limits.md").read_text(encoding="utf-8")
    for name in filter(str.isupper, vars(limits)):
        limit = int(getattr(limits, name))
        assert (limits.megabytes(limit) if name.endswith("BYTES") else f"{limit:,}") in page, name
