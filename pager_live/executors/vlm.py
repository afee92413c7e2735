"""The policy that asks an OpenAI-compatible model for each action."""

import base64

from pager_live.executors.policy import Observation
from pager_live.executors.profile import Profile
from pager_live.executors.wording import Wording
from pager_live.models.client import Client
from pager_live.runs.exchange import Message
from pager_live.screen.moves import Move

PURPOSE = "action"


class Vlm:
    def __init__(self, client: Client, profile: Profile) -> None:
        self.client, self.profile, self._wording = client, profile, Wording(profile)

    def act(self, seen: Observation) -> Move | None:
        picture = self._wording.picture(seen)
        message = Message(
            role="user",
            text=self._wording.text(seen),
            picture=base64.b64encode(picture).decode() if picture else None,
            screenshot=base64.b64encode(self._wording.screen(seen)).decode(),
        )
        exchange = self.client.ask(PURPOSE, [message], None, self.profile.max_tokens)
        return self.profile.read(exchange.reply)
