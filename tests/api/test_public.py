"""The names that `pager_live` exports, as a program would use them."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jsonschema
import psutil
import pytest

import pager_live
from pager_live.api.commands import command_in
from pager_live.api.jobs import Queue
from tests.api.scenes import places

SCHEMAS = Path(__file__).parents[2] / "docs" / "schemas"


def in_a_loop(work):
    with ThreadPoolExecutor(1) as thread:  # pytest-playwright may have a loop running on this one
        return thread.submit(asyncio.run, work).result()


def processes() -> set[psutil.Process]:
    return {*psutil.Process().children(recursive=True)}


def test_ten_handlers_at_once_get_their_own_figures_and_no_browser_is_left(tmp_path) -> None:
    before = processes()

    async def serve(canvas):
        async def handler(k: int):
            return await canvas.start(f"Plot A(0, 0), B({k}, 4) and their midpoint M", new=True)

        return await asyncio.gather(*map(handler, range(10)))

    with pager_live.Canvas(tmp_path) as canvas:
        results = in_a_loop(serve(canvas))
        started = processes() - before
        for k, result in enumerate(results):
            assert places(result.path()) == {"A": 0, "B": k + 4j, "M": k / 2 + 2j}

        stopping = threading.Event()
        job = canvas.start("Draw a square on AB", watch=lambda now: now.done and stopping.set())
        assert stopping.wait(60) and job.cancel()
        assert job.result().reason.code == "cancelled"
        assert canvas.ask("Draw a square on AB", time_limit=0.01).reason.code == "timed_out"
        assert [thing.name for thing in canvas.objects()] == [*"ABM"]

        for process in started:  # as when a person closes the window
            if "chrom" in process.name().lower() and process.parent().name() != process.name():
                process.kill()
        assert canvas.ask("delete M").status == "verified"
        assert places(canvas.export("ggb")) == {"A": 0, "B": 9 + 4j}
        started |= processes() - before
    _, left = psutil.wait_procs(started, 30)
    assert len(started) > 2 and [p for p in left if p.status() != psutil.STATUS_ZOMBIE] == []
    with pytest.raises(pager_live.Stop, match="closed"):
        canvas.ask("Draw a circle")


@pytest.mark.thorough
def test_solve_works_in_a_notebook(tmp_path) -> None:
    async def cell():
        return pager_live.solve('Draw a circle with the title "<b>"', str(tmp_path / "run"))

    page = (result := in_a_loop(cell()))._repr_html_()
    assert result.status == "verified" and result.path() == tmp_path / "run" / "construction.ggb"
    assert "data:image/png;base64," in page and "&lt;b&gt;" in page


def test_a_refusal_is_a_result_that_fits_the_published_schema(tmp_path) -> None:
    result = pager_live.solve("Draw a <script>", tmp_path)
    assert result.status == "refused" and result.path("figure") is None
    assert "<script>" not in result._repr_html_()
    schema = json.loads((SCHEMAS / "result.json").read_text(encoding="utf-8"))
    jsonschema.validate(json.loads(result.path("result").read_bytes()), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"status": "fine"}, schema)


@pytest.mark.parametrize("model", [pager_live.Result, pager_live.Plan])
def test_the_published_schemas_are_current(model) -> None:
    """`python scripts/reference.py` writes them."""
    published = json.loads((SCHEMAS / f"{model.__name__.lower()}.json").read_bytes())
    assert published == model.model_json_schema()


def test_a_wrong_keyword_is_the_programs_error() -> None:
    with pytest.raises(TypeError, match="sead"):
        pager_live.solve("Draw a circle", sead=1)
    with pytest.raises(ValueError, match="all, compass"):
        pager_live.Canvas(tools="ruler")
    with pytest.raises(ValueError, match="above 0"):
        pager_live.Canvas(model_timeout=0)


def test_a_job_that_waits_is_cancelled_with_its_task_and_never_runs() -> None:
    queue, gate, ran = Queue(), threading.Event(), []
    first, second = queue.add(lambda _: gate.wait(60)), queue.add(lambda _: ran.append(2))

    async def impatient():
        await asyncio.wait_for(second, 0.01)

    with pytest.raises(TimeoutError):
        in_a_loop(impatient())
    gate.set()
    assert first.result() and not first.cancel() and second.halted
    queue.close(lambda: ran.append("last"))
    assert ran == ["last"]


def test_a_job_cannot_wait_for_its_own_queue() -> None:
    queue = Queue()
    with pytest.raises(pager_live.Stop, match="its own canvas"):
        queue.add(lambda _: queue.add(lambda _: None).result()).result()
    queue.close(lambda: None)


def test_a_job_that_has_committed_cannot_be_cancelled() -> None:
    queue, committed, gate = Queue(), threading.Event(), threading.Event()
    job = queue.add(lambda go_on: (go_on(for_good=True), committed.set(), gate.wait(60))[-1])
    assert committed.wait(60) and not job.cancel()
    gate.set()
    assert job.result() is True
    queue.close(lambda: None)


@pytest.mark.parametrize(
    ("request_", "command"),
    [
        ("Undo", "undo"),
        (" oops, undo that please! ", "undo"),
        ("Actually, undo that", "undo"),
        ("take that back", "undo"),
        ("Delete everything.", "clear"),
        ("new figure", "clear"),
        ("undo the circle", None),
        ("undo and draw a square", None),
        ("delete the figure ABC", None),
        ("new point P", None),
    ],
)
def test_commands(request_, command) -> None:
    assert command_in(request_) == command
