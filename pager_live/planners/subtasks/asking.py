"""The paper's planner: a model is asked once for the sub-tasks, and nothing is repaired."""

import base64

from pydantic import BaseModel, ValidationError

from pager_live.errors import Refusal, faults_in
from pager_live.models.answers import objects_in
from pager_live.models.client import Client
from pager_live.models.prompts import prompt
from pager_live.plan.subtasks import SubTask
from pager_live.runs.exchange import Message


class _Reply(BaseModel):
    tasks: list[SubTask]


def ask_for_subtasks(client: Client, question: str, picture: bytes | None) -> list[SubTask]:
    """Raises a Refusal or a Fault."""
    message = Message(
        role="user",
        text=prompt("subtasks", question=question, pictured=bool(picture)),
        picture=base64.b64encode(picture).decode() if picture else None,
    )
    found = [*objects_in(client.ask("subtasks", [message], None).reply)]
    lists = [part for part in found if "tasks" in part]
    try:
        loose = {"tasks": [part for part in found if "function" in part] or None}
        return _Reply.model_validate(lists[-1] if lists else loose).tasks
    except ValidationError as error:
        why = f"The model's reply is no list of sub-tasks ({faults_in(error)})."
        raise Refusal("no_valid_plan", why) from error
