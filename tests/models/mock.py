"""An OpenAI-compatible server that plays back scripted replies. Only the model is faked."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from pager_live.models.server import Server
from tests.plan.shorthand import plan_from

HANG, DRIP = object(), object()
OPENINGS = {
    "You draw a f": "action",
    "The last pic": "action",
    "You judge a ": "judge",
    "Plan how to ": "subtasks",
}


@dataclass
class Raw:
    status: int
    body: object


def error(status: int, message: str) -> Raw:
    return Raw(status, {"error": {"message": message, "type": "error", "code": status}})


def completion(text: str, finish_reason: str = "stop") -> Raw:
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    return Raw(200, {"choices": [choice], "usage": {"prompt_tokens": 7, "completion_tokens": 3}})


def reply(steps: str, facts: str = "", **more: object) -> str:
    """The facts serve as the goals of one task, and as the conditions of the other."""
    plan = plan_from(steps, facts, facts).model_dump(include={"steps", "conditions", "goals"})
    return json.dumps(plan | more)


@dataclass
class Mock:
    scripts: dict[str, list] = field(default_factory=dict)
    """The replies to each task, in order. The last one repeats. A function gets the prompt."""
    asked: list[dict] = field(default_factory=list)
    headers: list[dict] = field(default_factory=list)
    closing: threading.Event = field(default_factory=threading.Event)

    def __post_init__(self) -> None:
        self.http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self.http.mock = self
        self.url = f"http://127.0.0.1:{self.http.server_port}/v1"
        self.server = Server(self.url)
        threading.Thread(target=self.http.serve_forever, args=(0.01,), daemon=True).start()

    def says(self, **scripts: object) -> "Mock":
        self.scripts = {task: s if isinstance(s, list) else [s] for task, s in scripts.items()}
        return self

    def prompts(self, task: str) -> list[list[dict]]:
        return [body["messages"] for body in self.asked if _task(body) == task]

    def close(self) -> None:
        self.closing.set()
        self.http.shutdown()
        self.http.server_close()


def text_in(messages: list[dict]) -> str:
    content = messages[0]["content"]
    return content if isinstance(content, str) else content[0]["text"]


def _task(body: dict) -> str:
    if not body["messages"][1:] and (first := text_in(body["messages"])[:12]) in OPENINGS:
        return OPENINGS[first]
    opening = json.dumps(body["messages"][1:2])
    return "goals" if "Task: GOALS" in opening else "rest" if "the rest" in opening else "steps"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        listed = Raw(200, {"data": [{"id": "first"}, {"id": "second"}]})
        self._send(
            listed
            if self.path.partition("?")[0] == "/v1/models"
            else Raw(404, {"detail": "Not Found"})
        )

    def do_POST(self) -> None:
        mock = self.server.mock
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        mock.asked.append(body)
        mock.headers.append({name.lower(): value for name, value in self.headers.items()})
        script = mock.scripts[_task(body)]
        answer = script.pop(0) if script[1:] else script[0]
        answer = answer(body["messages"]) if callable(answer) else answer
        if answer is HANG:
            mock.closing.wait(30)
        elif answer is DRIP:
            self._send(Raw(200, " "))
            with suppress(OSError):
                while not mock.closing.wait(0.01):
                    self.wfile.write(b" ")
        else:
            self._send(answer if isinstance(answer, Raw) else completion(answer))

    def _send(self, raw: Raw) -> None:
        is_text = isinstance(raw.body, str)
        self.send_response(raw.status)
        self.send_header("Content-Type", "text/html" if is_text else "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write((raw.body if is_text else json.dumps(raw.body)).encode())

    def log_message(self, *_: object) -> None:
        pass
