"""A model's view of the finished figures. It can be asked for long after the runs."""

import base64
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from pager_live.bench.scoring.saved import DRAWN, TARGET, Attempt, Judgement, Reference
from pager_live.models.answers import objects_in
from pager_live.models.client import Client
from pager_live.models.prompts import prompt
from pager_live.models.server import Server
from pager_live.runs.exchange import Message

AT_ONCE = 4
ASPECTS = ("completion", "visual_similarity", "geometric_logic")
SCHEMA = {
    "type": "object",
    "properties": {"reasons": {"type": "string"}} | {name: {"type": "number"} for name in ASPECTS},
    "required": ["reasons", *ASPECTS],
    "additionalProperties": False,
}


def judge_all(folders: Sequence[Path], server: Server, done: Callable[[], None]) -> list[str]:
    """Skips what this model has judged. Gives the replies that had no scores. Raises a Fault."""
    client, unread = Client(server, lambda _: None), []
    with ThreadPoolExecutor(AT_ONCE) as threads:
        for reply in threads.map(lambda folder: _judge(folder, client), folders):
            unread += [] if reply is None else [f"“{reply[:200]}”"]
            done()
    return unread


def _judge(folder: Path, client: Client) -> str | None:
    reference, attempt = Reference.kept(folder), Attempt.kept(folder)
    if not (reference and attempt and attempt.drawing and (folder / TARGET).exists()):
        return None
    if (earlier := Judgement.kept(folder)) and earlier.model == client.model:
        return None
    if not (folder / DRAWN).exists():
        Judgement.model_validate({"model": client.model} | dict.fromkeys(ASPECTS, 0)).keep(folder)
        return None
    target, drawn = (base64.b64encode((folder / n).read_bytes()).decode() for n in (TARGET, DRAWN))
    text = prompt("judge", question=reference.question)
    message = Message(role="user", text=text, picture=target, screenshot=drawn)
    reply = client.ask("judgement", [message], SCHEMA).reply
    for said in reversed([*objects_in(reply)]):
        with suppress(ValidationError):
            Judgement.model_validate(said | {"model": client.model, "version": 1}).keep(folder)
            return None
    return reply
