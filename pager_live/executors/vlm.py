"""The policy that asks an OpenAI-compatible model for each action."""

import base64
import io

from jinja2 import TemplateError
from PIL import Image

from pager_live.errors import Refusal
from pager_live.executors.policy import Observation
from pager_live.executors.profile import Profile
from pager_live.models.client import Client
from pager_live.models.prompts import templates
from pager_live.runs.exchange import Message
from pager_live.screen.moves import Move
from pager_live.screen.view import WINDOW

PURPOSE = "action"


class Vlm:
    def __init__(self, client: Client, profile: Profile) -> None:
        self.client, self.profile = client, profile
        self._templates = templates(sandboxed=True)

    def act(self, seen: Observation) -> Move | None:
        picture = seen.picture if self.profile.picture else None
        message = Message(
            role="user",
            text=self._prompt(seen, bool(picture)),
            picture=base64.b64encode(picture).decode() if picture else None,
            screenshot=base64.b64encode(self._resized(seen.screenshot)).decode(),
        )
        exchange = self.client.ask(PURPOSE, [message], None, self.profile.max_tokens)
        return self.profile.read(exchange.reply)

    def _prompt(self, seen: Observation, pictured: bool) -> str:
        profile, known = self.profile, self._templates
        values = {
            "question": seen.question,
            "pictured": pictured,
            "subtask": seen.subtask,
            "done": [*map(profile.written, seen.done)],
            "earlier": [*map(profile.written, seen.earlier)],
            "width": profile.span[0],
            "height": profile.span[1],
        }
        try:
            own = known.from_string(profile.prompt) if profile.prompt else None
            return (own or known.get_template("action.j2")).render(values).strip()
        except TemplateError as error:
            message = f"The profile's prompt cannot be filled in: {error}. It may use"
            raise Refusal("bad_input", f"{message} {', '.join(values)}.") from error

    def _resized(self, screenshot: bytes) -> bytes:
        if self.profile.resize == WINDOW:
            return screenshot
        with Image.open(io.BytesIO(screenshot)) as image:
            image.resize(self.profile.resize, Image.Resampling.BICUBIC).save(
                file := io.BytesIO(), "PNG"
            )
        return file.getvalue()
