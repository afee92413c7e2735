"""Chat completions, each one logged."""

import json
import os
import re
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import openai

from pager_live.errors import Fault
from pager_live.models.server import Server
from pager_live.runs.exchange import Exchange, Message

RETRIES = 2
"""The `openai` client retries a timeout, a 429 or a 5xx so often, and heeds Retry-After."""
CONNECT_SECONDS = 5.0
_OPTIONAL = {
    "response_format": r"response_format|schema|guided|structured|grammar",
    "temperature": r"temperature",
    "seed": r"\bseed\b",
    "max_tokens": r"max_completion_tokens",
}
"""Parameters that are left out once a server's error speaks of them."""


class Client:
    def __init__(self, server: Server, log: Callable[[Exchange], None], seed: int = 0) -> None:
        self.server, self._log, self._seed = server, log, seed
        self._dropped: set[str] = set()

    @contextmanager
    def _connect(self) -> Iterator[openai.OpenAI]:
        """The client's timeout is for each read, and some servers send blanks while they work."""
        base = urlsplit(self.server.base)
        api = openai.OpenAI(
            base_url=base._replace(query="").geturl(),  # it would add its routes after a query
            default_query=dict(parse_qsl(base.query)),
            default_headers=self._headers(),
            api_key=self.server.key or "none",  # or it would send OPENAI_API_KEY to any server
            timeout=openai.Timeout(self.server.timeout, connect=CONNECT_SECONDS),
            max_retries=RETRIES,
        )
        deadline = threading.Timer(self.server.timeout * (1 + RETRIES), api.close)
        deadline.start()
        try:
            yield api
        except (openai.APIConnectionError, RuntimeError):
            if api.is_closed():
                raise self.server.slow() from None
            raise
        finally:
            deadline.cancel()
            api.close()

    def _headers(self) -> dict[str, Any]:
        """Without those that the client takes from OPENAI_* variables, which are for OpenAI."""
        custom = os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()
        names = ["OpenAI-Organization", "OpenAI-Project", *(h.partition(":")[0] for h in custom)]
        left_out = {n.strip(): openai.omit for n in names if n.strip().lower() != "authorization"}
        return left_out | {"Authorization": f"Bearer {self.server.key or 'none'}"}

    @cached_property
    def model(self) -> str:
        if names := [self.server.model] if self.server.model else self._models():
            return names[0]
        advice = f"Name one with {self.server.model_flag}."
        raise Fault("model_unknown", f"{self.server} lists no model. {advice}")

    def _models(self) -> list[str]:
        try:
            with self._connect() as api:
                return [self.server.redacted(model.id) for model in api.models.list().data or ()]
        except (openai.NotFoundError, AttributeError, TypeError, ValueError):
            raise self.server.foreign() from None
        except openai.APIError as error:
            raise self._fault(error, False) from None

    def ask(
        self,
        purpose: str,
        messages: Sequence[Message],
        schema: dict[str, Any] | None,
        max_tokens: int | None = None,
    ) -> Exchange:
        """Raises a Fault that says what to do."""
        wishes: dict[str, Any] = {"temperature": 0, "seed": self._seed}
        if schema is not None:
            form = {"name": purpose, "schema": schema}
            wishes["response_format"] = {"type": "json_schema", "json_schema": form}
        if max_tokens:
            wishes["max_tokens"] = max_tokens
        while True:
            options = {name: wish for name, wish in wishes.items() if name not in self._dropped}
            exchange = Exchange(model=self.model, purpose=purpose, messages=[*messages])
            started = time.monotonic()
            try:
                self._complete(exchange, options)
                return exchange
            except openai.APIError as error:
                exchange.error = said = self._said(error)
                blamed = {name for name in options if re.search(_OPTIONAL[name], said, re.I)}
                if not blamed:
                    raise self._fault(error, any(map(_pictures, messages))) from None
                self._dropped |= blamed
            finally:
                exchange.seconds = round(time.monotonic() - started, 3)
                self._log(exchange)

    def _complete(self, exchange: Exchange, options: dict[str, Any]) -> None:
        messages = [_wire(message) for message in exchange.messages]
        try:
            with self._connect() as api:
                answer = api.chat.completions.create(model=self.model, messages=messages, **options)
            if error := getattr(answer, "error", None):  # from a gateway that had sent its 200
                exchange.error = self.server.redacted(str(error))[:400]
                raise self.server.declined(502, exchange.error, False)
            choice = answer.choices[0]
            exchange.reply = self.server.redacted(_text(choice.message.content))
        except (AttributeError, TypeError, LookupError, json.JSONDecodeError):
            raise self.server.foreign() from None
        exchange.cut_off = choice.finish_reason == "length"
        if answer.usage:
            exchange.prompt_tokens = answer.usage.prompt_tokens or 0
            exchange.completion_tokens = answer.usage.completion_tokens or 0

    def _said(self, error: openai.APIError) -> str:
        said = error.body.get("message") if isinstance(error.body, dict) else error.body
        return " ".join(self.server.redacted(str(said or error.message)).split())[:400]

    def _fault(self, error: openai.APIError, with_picture: bool) -> Fault:
        if isinstance(error, openai.NotFoundError):
            served = ", ".join(self._models()[:20]) or "none"
            advice = f"Give {self.server.model_flag} one of: {served}."
            return Fault("model_unknown", f"{self.server} has no model “{self.model}”. {advice}")
        if isinstance(error, openai.APIStatusError):
            return self.server.declined(error.status_code, self._said(error), with_picture)
        slow = isinstance(error, openai.APITimeoutError)
        return self.server.slow() if slow else self.server.unreachable()


def _text(content: Any) -> str:
    parts = content if isinstance(content, list) else [{"text": content or ""}]
    return "".join(part.get("text", "") for part in parts).encode(errors="replace").decode()


def _pictures(message: Message) -> list[dict[str, Any]]:
    urls = (f"data:image/png;base64,{png}" for png in (message.picture, message.screenshot) if png)
    return [{"type": "image_url", "image_url": {"url": url}} for url in urls]


def _wire(message: Message) -> Any:
    parts = [{"type": "text", "text": message.text}, *_pictures(message)]
    return {"role": message.role, "content": parts if parts[1:] else message.text}
