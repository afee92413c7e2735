"""The three modes, in the real GeoGebra. Only the models are faked."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from pager_live.api.options import Options
from pager_live.api.settings import Settings
from pager_live.bench.batch import Source
from pager_live.bench.comparison import compare
from pager_live.bench.ledger import Ledger
from pager_live.bench.runner import run_suite
from pager_live.bench.scoring.judging import judge_all
from pager_live.bench.summary import summarise
from pager_live.errors import Refusal
from pager_live.executors.profile import PROFILES
from pager_live.plan.subtasks import FUNCTIONS
from pager_live.show.saved import SavedRun
from tests.bench.records import TRIANGLE, actor, record, task, write
from tests.models.mock import error, text_in

PLUGINS = Path(__file__).parents[2] / "examples" / "plugins.py"
EVERY = [
    *TRIANGLE,
    task("draw_segment", (1, 3), (2, 0)),
    task("draw_circle_center_point", (-5, 2), (-5, 4)),
    task("draw_point", (-7, 2), (7, 4)),
    task("tangents", (0, 0), (-3, 2)),
    task("draw_line", (6, -4), (9, -4)),
    task("draw_ray", (7, 4), (9, 2)),
    task("perpendicular_line", (8, -4), (7, 4)),
    task("parallel_line", (3, 1), (6, -4)),
    task("perpendicular_bisector", (6, -4), (9, -4)),
    task("angle_bisector", (0, 0), (4, 0), (1, 3)),
    task("semicircle", (6, -4), (9, -4)),
    task("circular_sector", (-7, -3), (-6, -3), (-7, -2)),
    task("parabola", (-7, -3), (-2, -4)),
    task("hyperbola", (0, 0), (4, 0), (1, 3)),
    task("generate_input_action", text="y=0.5sin(x)+5"),
    task("add_text_label", position=[-3, -2], text='the "end"'),
]


@pytest.fixture
def bench(session, tmp_path, monkeypatch):
    """Runs records on the warm browser, and gives the summary's means and the rows."""

    def run(mode, *records, out="out", settings=None, **options):
        monkeypatch.setattr(session, "settings", settings or Settings())
        problems = Source("page", str(write(tmp_path / "d.jsonl", *records)), mode).problems(None)
        summary = run_suite(
            problems, tmp_path / out, session, options=Options(**options), described={"mode": mode}
        )
        means = {name: estimate["mean"] for name, estimate in summary["metrics"].items()}
        return summary | means, Ledger(tmp_path / out).rows()

    return run


@pytest.mark.thorough
def test_every_function_is_carried_out_as_its_reference_has_it(bench, session, tmp_path):
    assert {each["function"] for each in EVERY} == FUNCTIONS.keys()
    summary, (row,) = bench("reference-plan", record(tasks=EVERY))
    assert (row.status, row.counts.repairs, row.reads_api) == ("verified", 0, True), row.reason
    assert (summary["task"], summary["objective"]) == (1, 1)
    assert "final" not in summary["metrics"]
    replay = session.replay(SavedRun(tmp_path / "out" / row.run), tmp_path / "none.mp4")
    assert replay.differences == []


@pytest.mark.thorough
def test_tasks_alone_serve_and_a_click_that_the_app_takes_amiss_is_repaired(bench):
    """The app takes a click 8 px from A for A, and a typed name would replace the segment f."""
    tasks = [
        task("draw_segment", (0, 0), (4, 0)),
        task("draw_segment", (0, 0.16), (4, 3)),
        task("generate_input_action", text="f(x)=x^2-3"),
        task("add_text_label", position=[4.1, 0.1], text="end"),
    ]
    summary, (row,) = bench("reference-plan", {"tasks": tasks})
    assert (row.status, row.counts.repairs) == ("verified", 2), row.reason
    assert [*summary["metrics"]] == ["verified", "objective"]
    assert summary["objective"] > 0.98


def test_noise_lowers_the_scores_and_fails_the_open_loop_only(bench):
    closed, _ = bench("reference-plan", record(), noise=5)
    opened, (row,) = bench("reference-plan", record(), out="open", noise=5, open_loop=True)
    assert (closed["verified"], opened["verified"], row.reason.code) == (1, 0, "step_failed")
    assert closed["action"] == opened["action"] == 1
    assert closed["task"] <= closed["step"] < 1
    assert opened["objective"] < closed["objective"] < 1


def test_end_to_end_is_scored_in_the_references_view_and_a_refusal_scores_nothing(bench):
    tasks = [task("generate_input_action", text=text) for text in ("(0,0)", "(4,2)")]
    tasks.append(task("draw_segment", (0, 0), (4, 2)))
    questions = "Plot A(0, 0) and B(4, 2). Draw segment AB.", "Draw a frobnicator."
    _, (good, refused) = bench("end-to-end", *(record(q, tasks, question=q) for q in questions))
    assert (good.status, good.scores["task"], good.scores["objective"]) == ("verified", 1, 1)
    assert (refused.status, {*refused.scores.values()}) == ("refused", {0})


def test_the_papers_protocol_reads_nothing_back_and_is_judged_later(bench, mock, session, tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "t.png")
    reads = []

    def counted(messages):
        reads.append(session.app.page.evaluate("window.constructionsRead"))
        return actor((1000, 1000))(messages)

    session.app.page.evaluate(
        "() => { const xml = ggb.getXML; window.constructionsRead = 0;"
        " ggb.getXML = (...a) => (constructionsRead++, xml(...a)); }"
    )
    mock.says(subtasks=f"Here: {json.dumps({'tasks': TRIANGLE})}", action=counted)
    settings = Settings(server=mock.server, profile=PROFILES["thousand"])
    chosen = {"planner": "paper", "executor": "vlm", "open_loop": True}
    summary, (row,) = bench("end-to-end", record(image="t.png"), settings=settings, **chosen)
    assert len(reads) == row.counts.policy_actions == 10
    assert reads[0] == reads[-1] > 0
    assert [len(messages[0]["content"]) for messages in mock.prompts("action")] == [3] * 10
    assert (summary["reads_api"], summary["middle"], summary["objective"]) == (False, 1, 1)
    assert (row.status, row.reason.code) == ("failed", "not_checked")

    ledger, scores = Ledger(tmp_path / "out"), {"visual_similarity": 0.5, "geometric_logic": 1}
    mock.says(judge=["I like it.", json.dumps(scores | {"completion": 1})])
    for unread, final in ((1, None), (0, 0.9), (0, 0.9)):
        assert len(judge_all([ledger.out / row.run], mock.server, lambda: None)) == unread
        assert getattr(summarise(ledger).metrics.get("final"), "mean", None) == final
    assert (len(mock.prompts("judge")), summarise(ledger).metrics["overall"].mean) == (2, 0.95)


@pytest.mark.thorough
def test_a_policy_in_the_closed_loop_tries_again_and_only_its_first_try_is_scored(bench, mock):
    slips = [json.dumps({"action": "paint", "x": 990, "y": 380})]
    mock.says(action=actor(spoil=lambda move: move.at == (972, 366) and slips and slips.pop()))
    summary, (row,) = bench(
        "reference-plan", record(), settings=Settings(server=mock.server), executor="vlm"
    )
    assert (row.status, row.counts.repairs, row.counts.policy_actions) == ("verified", 1, 16)
    assert (summary["reads_api"], summary["task"]) == (True, 0.5)


def test_a_stray_object_is_never_verified(bench, mock):
    """The policy makes the point that is asked for, and with the same turns another."""
    stray = ['{"action": "paint", "x": 500, "y": 500}']
    tasks = [task("draw_point", (1, 1)), task("draw_point", (1, 1))]
    moves = iter([None] * 5 + stray)
    mock.says(action=actor(spoil=lambda _: next(moves)))
    settings = Settings(server=mock.server)
    _, (row,) = bench(
        "reference-plan", record(tasks=tasks), settings=settings, executor="vlm", open_loop=True
    )
    assert (row.status, "no sub-task asks for" in row.reason.message) == ("failed", True)


@pytest.mark.thorough
def test_teacher_forcing_on_a_records_screenshots_needs_no_browser(tmp_path, mock, command):
    rows = [record(name) for name in "ab"]
    for number, step in enumerate(step for row in rows for step in row["steps"]):
        Image.new("L", (640, 360), number).save(tmp_path / f"{number}.png")
        step["screenshot"] = f"{number}.png"
    write(tmp_path / "d.jsonl", *rows)
    mock.says(action=actor((1000, 1000), lambda move: "Hm." * (move.at == (822, 216))))
    arguments = "bench", "page", "d.jsonl", "--teacher-forced", "--browser", "none"
    asking = "--executor", "vlm", "--executor-url", mock.url
    keys = {"PAGER_LIVE_API_KEY": "planners-key", "PAGER_LIVE_EXECUTOR_API_KEY": "executors-key"}
    done = command(*arguments, *asking, "--out", "pixels", **keys)
    assert {headers["authorization"] for headers in mock.headers} == {"Bearer executors-key"}
    assert (
        len({messages[0]["content"][1]["image_url"]["url"] for messages in mock.prompts("action")})
        == 20
    )
    assert "2 of 20 replies were unparsed" in done.stderr
    assert "Try --profile thousand" in done.stderr
    again = command(*arguments, *asking, "--out", "thousand", "--profile", "thousand")
    assert "constant scale" not in again.stderr
    gain = json.loads(command("compare", "pixels", "thousand", "--json").stdout)["metrics"]["task"]
    assert (gain["first"]["mean"], gain["second"]["mean"], gain["gain"]["low"]) == (0, 0.5, 0.5)


def test_teacher_forcing_without_screenshots_plays_the_reference(bench, mock, tmp_path):
    mock.says(action=actor())
    settings = Settings(server=mock.server)
    summary, _ = bench("teacher-forced", {"tasks": TRIANGLE}, settings=settings, executor="vlm")
    assert (summary["task"], summary["reads_api"], "objective" in summary) == (1, False, False)
    prompts = mock.prompts("action")
    assert len({messages[0]["content"][1]["image_url"]["url"] for messages in prompts}) == 10
    assert "bbox" not in text_in(prompts[-1])
    bench("teacher-forced", {"tasks": TRIANGLE}, out="told")
    with pytest.raises(Refusal, match="not ranked together"):
        compare(Ledger(tmp_path / "out"), Ledger(tmp_path / "told"))


@pytest.mark.thorough
def test_the_example_policy_builds_a_request(session, tmp_path):
    options = Options(executor=f"{PLUGINS}:AxesReader")
    result = session.solve("Draw triangle PQR and the midpoint M of PQ.", tmp_path, options=options)
    assert (result.status, result.counts.policy_actions) == ("verified", 27), result.reason
    assert result.labels.items() >= {"P": "P", "M": "M"}.items()


@pytest.mark.thorough
def test_the_example_planner_is_carried_out_but_not_called_verified(session, tmp_path):
    options = Options(planner=f"{PLUGINS}:DotToDot")
    result = session.solve("A square on (0, 0), (4, 1) and (1, 3).", tmp_path, options=options)
    assert (result.status, result.reason.code, result.counts.steps) == ("failed", "not_checked", 4)


def test_a_plugins_fault_is_told_as_its_own(session, tmp_path):
    (tmp_path / "p.py").write_text("class P:\n    def plan(self, *_):\n        return 1 / 0\n")
    options = Options(planner=f"{tmp_path / 'p.py'}:P")
    result = session.solve("anything", tmp_path / "a", options=options)
    assert (result.status, "p.py, line 3" in result.reason.message) == ("error", True)
    result = session.solve(
        "anything", tmp_path / "b", options=replace(options, planner="no.such:P")
    )
    assert (result.status, "cannot be imported" in result.reason.message) == ("refused", True)


def test_the_input_bar_can_be_used_straight_after_a_text(bench):
    """The on-screen keyboard would lie over it."""
    tasks = [
        each
        for k in range(4)
        for each in (
            task("add_text_label", position=[-5, k], text="here"),
            task("generate_input_action", text=f"({k},1)"),
        )
    ]
    _, (row,) = bench("reference-plan", {"tasks": tasks})
    assert (row.status, row.counts.repairs) == ("verified", 0)


@pytest.mark.thorough
def test_an_app_that_no_longer_answers_costs_one_problem(bench, session):
    session.app.page.evaluate("addEventListener('pointerdown', e => e.stopPropagation(), true)")
    session.app.page.evaluate("document.body.style.pointerEvents = 'none'")
    _, rows = bench("reference-plan", record("a"), record("b"))
    assert [row.status for row in rows] == ["failed", "verified"]


def test_a_planners_bad_subtask_costs_only_itself_and_gets_no_second_try(bench, mock):
    tasks = [TRIANGLE[0], task("parallel_line", (7, 4), (1, 3)), TRIANGLE[1]]
    mock.says(subtasks=[json.dumps({"tasks": each}) for each in (tasks, tasks[1:2], TRIANGLE)])
    for _ in range(2):
        _, rows = bench(
            "end-to-end",
            record("a"),
            record("b"),
            settings=Settings(server=mock.server),
            planner="paper",
        )
        assert [row.reason.code for row in rows] == ["step_failed", "no_valid_plan"]
        assert [(row.scores["task"], row.scores["objective"]) for row in rows] == [(0.5, 1), (0, 0)]


def test_a_function_is_the_curve_of_its_equation_and_a_typed_name_is_checked(bench, mock):
    tasks = [task("generate_input_action", text=text) for text in ("f(x)=x^2", "A=(1,2)")]
    mock.says(action=actor())
    chosen = {"settings": Settings(server=mock.server), "executor": "vlm", "open_loop": True}
    summary, _ = bench("reference-plan", {"tasks": tasks}, **chosen)
    assert (summary["verified"], summary["objective"]) == (1, 1)
    mock.says(
        action=actor(
            spoil=lambda m: '{"action": "type", "text": "Q=(1,2)"}' * (m.text == "A=(1,2)")
        )
    )
    _, (row,) = bench("reference-plan", {"tasks": tasks}, out="misnamed", **chosen)
    assert (row.status, "A is called Q" in row.reason.message) == ("failed", True)


@pytest.mark.thorough
def test_an_outage_is_an_error_and_not_the_models_score(tmp_path, mock, command):
    write(tmp_path / "d.jsonl", record(question="Draw a frobnicator."))
    mock.says(goals=error(503, "overloaded"), steps=error(503, "overloaded"))
    done = command("bench", "page", "d.jsonl", "--model-url", mock.url, "--out", "out")
    summary = json.loads(done.stdout)
    assert (summary["statuses"], summary["metrics"]) == ({"error": 1}, {})


@pytest.mark.thorough
def test_a_text_that_a_repair_misplaces_is_placed_again(bench, monkeypatch):
    slips = [20, 20]

    def slipping(*_):
        return lambda paint: paint.model_copy(
            update={"at": (paint.at[0] + (slips or [0]).pop(), paint.at[1])}
        )

    monkeypatch.setattr("pager_live.api.building.unsteady", slipping)
    _, (row,) = bench("reference-plan", {"tasks": [EVERY[-1]]}, noise=1)
    assert (row.status, row.counts.repairs) == ("verified", 2)
