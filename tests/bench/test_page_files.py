"""Records in each form in which they may come."""

import base64
import csv
import json
import math
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from PIL import Image

from pager_live.bench.batch import Source
from pager_live.errors import Refusal
from tests.bench.records import TRIANGLE, VIEW, record, task, write

TAGS = {"drawing_difficulty": "easy", "skills": ["polygons", "points"]}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PAGER_LIVE_CACHE", str(tmp_path / ".cache"))


@pytest.fixture
def png(tmp_path) -> bytes:
    Image.new("RGB", (8, 8), "red").save(tmp_path / "a b.png")
    return (tmp_path / "a b.png").read_bytes()


@pytest.fixture
def plain(tmp_path, png) -> list[dict]:
    return [record(name, image="a b.png", **TAGS) for name in "ab"]


def problems(path, mode="reference-plan", **more):
    return Source("page", str(path), mode, **more).problems(None)


def digests(path, **more) -> list[str]:
    return [problem.digest() for problem in problems(path, **more)]


def by_step(rows: list[dict]) -> list[dict]:
    return [
        {k: v for k, v in row.items() if k != "steps"} | step | {"step": number}
        for row in rows
        for number, step in enumerate(row["steps"])
    ]


def as_csv(path, rows):
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, {key: 0 for row in rows for key in row})
        writer.writeheader()
        writer.writerows(rows)  # lists and mappings in Python's spelling


def as_parquet(path, rows):
    pq.write_table(pa.Table.from_struct_array(pa.array(rows)), path)


FORMS = {
    "d.json": lambda path, rows: path.write_text(json.dumps(rows, indent=1), "utf-8-sig"),
    "wrapped.json": lambda path, rows: path.write_text(json.dumps({"data": rows})),
    "lines.json": lambda path, rows: write(path, *rows),
    "d.jsonl": lambda path, rows: path.write_text("\r\n\r\n".join(map(json.dumps, rows))),
    "d.csv": as_csv,
    "d.parquet": as_parquet,
}


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize("shape", [list, lambda rows: by_step(rows[:1])[::-1] + by_step(rows[1:])])
def test_every_format_gives_the_same_problems_by_problem_or_by_step(tmp_path, plain, name, shape):
    FORMS[name](tmp_path / name, shape(plain))
    assert digests(tmp_path / name) == digests(write(tmp_path / "plain.jsonl", *plain))


def test_what_a_record_gives_the_agent_and_the_scorer(tmp_path, plain):
    problem = problems(write(tmp_path / "d.jsonl", *plain), "end-to-end")[0]
    assert (problem.request, problem.image) == ("Draw it.", tmp_path / "a b.png")
    assert (problem.difficulty, problem.skills) == ("easy", ("polygons", "points"))
    assert problem.exam.view.matches(VIEW)
    shown = problem.exam.reference.demonstrations
    assert [len(each.moves) for each in shown] == [6, 4]
    assert (shown[0].moves[0].box, shown[0].moves[3].at) == ((186, 7, 226, 47), (972, 366))


def test_pictures_may_be_inside(tmp_path, plain, png):
    expected = digests(write(tmp_path / "plain.jsonl", *plain))
    as_parquet(tmp_path / "d.parquet", [r | {"image": {"bytes": png, "path": "x"}} for r in plain])
    uri = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    write(tmp_path / "d.jsonl", *(row | {"image": uri} for row in plain))
    assert digests(tmp_path / "d.parquet") == digests(tmp_path / "d.jsonl") == expected


def test_steps_may_hold_their_subtasks_and_nested_actions_in_pixels(tmp_path, plain):
    def other(step: dict) -> dict:
        x, y = round(step["parameters"]["x"] * 1280), round(step["parameters"]["y"] * 720)
        action = {"type": step["action"], "params": {"position": [x, y], "bbox": step.get("bbox")}}
        rest = {key: step[key] for key in ("id", "question", "image", *TAGS)}
        return rest | {"current_task": str(TRIANGLE[step["subtask"]]), "next_action": action}

    ours, theirs = (
        problems(write(tmp_path / "d.jsonl", *rows))[0]
        for rows in (plain, map(other, by_step(plain)))
    )
    assert theirs.request.tasks == ours.request.tasks
    assert theirs.exam.reference == ours.exam.reference


def test_a_mismatch_shows_the_fields_and_a_mapping_mends_it(tmp_path):
    path = write(tmp_path / "d.jsonl", {"uid": 7, "gold": {"plan": TRIANGLE}})
    with pytest.raises(
        Refusal, match=r"needs its tasks. The fields found are: uid, gold\..*--field"
    ):
        problems(path)
    with pytest.raises(Refusal, match=r"“golden.plan”. The fields found are: uid, gold"):
        problems(path, fields=["tasks=golden.plan"])
    with pytest.raises(Refusal, match="OURS is one of"):
        problems(path, fields=["plan=tasks"])
    (problem,) = problems(path, fields=["tasks=gold.plan", "id=uid"])
    assert (problem.id, len(problem.request.tasks)) == ("7", 2)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"tasks": "[{'function'"}, "that is no list"),
        ({"tasks": [{"function": "draw_point", "args": {"points": [[1]]}}]}, "points"),
        ({"tasks": None, "steps": None}, "needs its tasks"),
        ({"steps": [{"subtask": 0, "does": "click"}]}, "no action, only subtask, does"),
        ({"tasks": TRIANGLE[:1]}, "of 2 sub-tasks, and `tasks` has 1"),
        ({"image": 5}, "a picture must be"),
    ],
)
def test_a_bad_record_is_refused_alone(tmp_path, bad, cause):
    path = write(tmp_path / "d.jsonl", record("bad") | bad, record("good"), [1])
    first, second, third = problems(path)
    assert cause in first.request.message
    assert len(second.request.tasks) == 2
    assert "line 3 of d.jsonl" in third.request.message


def test_a_folder_gives_its_test_split_unless_another_is_named(tmp_path):
    for name in ("test-00000", "test-00001", "train-00000"):
        (tmp_path / "data").mkdir(exist_ok=True)
        as_parquet(tmp_path / "data" / f"{name}.parquet", [record(name)])
    (tmp_path / "dataset_info.json").write_text("{}")
    assert [problem.id for problem in problems(tmp_path)] == ["test-00000", "test-00001"]
    assert [problem.id for problem in problems(tmp_path, split="train")] == ["train-00000"]
    with pytest.raises(Refusal, match=r"split “validation”. It has data.test-00000"):
        problems(tmp_path, split="validation")


class Hub(BaseHTTPRequestHandler):
    """Stands in for Hugging Face, with the one data set ours/set."""

    COMMIT = "1" * 40

    def do_GET(self):
        files, path = self.server.files, self.path.partition("?")[0]
        if "/tree/" in path:
            listed = [
                {"type": "file", "path": n, "size": len(b), "oid": n[5:]} for n, b in files.items()
            ]
            body = json.dumps(listed).encode()
        elif path.startswith("/api/"):
            siblings = [{"rfilename": name} for name in files]
            body = json.dumps({"id": "ours/set", "sha": self.COMMIT, "siblings": siblings}).encode()
        else:
            self.server.fetched.add(name := path.partition(f"{self.COMMIT}/")[2])
            body = files.get(name, b"")
        self.send_response(200 if "ours/set" in path else 404)
        headers = {
            "X-Repo-Commit": self.COMMIT,
            "ETag": f'"{hash(body):x}"',
            "Content-Length": len(body),
        }
        for name, value in (
            headers | {"X-Error-Code": "RepoNotFound"} if "ours/set" not in path else headers
        ).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body * (self.command == "GET"))

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.mark.thorough
def test_a_data_set_is_got_by_its_name_without_its_other_splits(tmp_path, command):
    """Only the hub is faked."""
    steps = [step | {"screenshot": "shots/s.png"} for step in record()["steps"]]
    Image.new("RGB", (1280, 720)).save(tmp_path / "s.png")
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.fetched, hub.files = (
            set(),
            {
                "data/test.json": json.dumps([record(steps=steps)]).encode(),
                "data/train.json": b"[]",
                "shots/s.png": (tmp_path / "s.png").read_bytes(),
            },
        )
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        variables = {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HOME": tmp_path / "hf",
        }
        done, missing = (
            command("bench", "page", name, "--teacher-forced", "--out", "out", **variables)
            for name in ("ours/set", "ours/none")
        )
        hub.shutdown()
    assert json.loads(done.stdout)["metrics"]["step"]["mean"] == 1, done.stderr
    assert hub.fetched == {"data/test.json", "shots/s.png"}
    assert (missing.returncode, "no data set on Hugging Face" in missing.stderr) == (2, True)


def shown_in(tmp_path, rows: list[dict]):
    (problem,) = problems(write(tmp_path / "d.jsonl", *rows))
    return problem.exam.reference.demonstrations


def test_steps_keep_to_their_problem_and_their_subtask(tmp_path):
    tasks = [task("draw_point", (k // 2, 1)) for k in range(12)]  # each stands twice
    expected, steps = shown_in(tmp_path, [record(0, tasks)]), by_step([record(0, tasks)])
    within = [step | {"step": step["step"] % 3} for step in steps]
    for rows in (
        [step | {"id": step["step"], "problem_id": 0} for step in steps],
        [
            step | {"question": math.nan, "image": math.nan} if step["step"] else step
            for step in steps
        ],
        [step | {"subtask": tasks[step["subtask"]]} for step in within],
        sorted(within, key=lambda step: (str(step["subtask"]), -step["step"])),
    ):
        assert shown_in(tmp_path, rows) == expected


def test_a_step_is_not_taken_for_a_whole_problem(tmp_path):
    steps = [s | {"id": s["step"], "subtask": TRIANGLE[s["subtask"]]} for s in by_step([record()])]
    with pytest.raises(Refusal, match=r"of 1 sub-tasks, and `tasks` has 2.*--field"):
        problems(write(tmp_path / "d.jsonl", *steps))


def test_a_step_with_no_action_refuses_its_own_problem(tmp_path):
    steps = by_step([record("a"), record("b")])
    steps[3]["action"] = None
    first, second = problems(write(tmp_path / "d.jsonl", *steps))
    assert ("a step has no action" in first.request.message, second.id) == (True, "b")


@pytest.mark.parametrize("skills", ["['a b' 'c']", "['a b', 'c']", '["a b", "c"]', "a b, c"])
def test_skills_as_text(tmp_path, skills):
    assert problems(write(tmp_path / "d.jsonl", record(skills=skills)))[0].skills == ("a b", "c")


def test_a_missing_picture_is_not_held_against_the_agent(tmp_path):
    path = write(tmp_path / "d.jsonl", record(image="none.png"), record("b"))
    assert "none.png is missing" in problems(path, "end-to-end")[0].request.message
    problem = problems(path)[0]
    assert (problem.image, "picture" in problem.exam.reference.lacks[0]) == (None, True)
