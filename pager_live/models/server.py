"""Where a model is served, and what is said when that fails."""

import os
import re
from dataclasses import dataclass
from typing import Literal
from urllib.parse import unquote, urlsplit

from pager_live.errors import Fault, Refusal

Role = Literal["model", "executor", "judge"]
KEY_VARIABLES: dict[Role, str] = {
    "model": "PAGER_LIVE_API_KEY",
    "executor": "PAGER_LIVE_EXECUTOR_API_KEY",
    "judge": "PAGER_LIVE_JUDGE_API_KEY",
}
"""Each server is sent its own key, and never another's."""
TIMEOUT_SECONDS = 180.0
SHORTEST_KEY = 6
_TOO_LONG = re.compile(r"context[ _](length|size|window)|max(imum)?[ _]model[ _]len|too long", re.I)
_NO_PICTURES = re.compile(r"\b(images?|image_url|vision|multi-?modal|mmproj)\b", re.I)


class ServerDown(Fault):
    """No answer, or none but errors that may pass."""


class NoPictures(Fault):
    """The model takes text only."""


@dataclass(frozen=True, repr=False)
class Server:
    url: str
    model: str | None = None
    """By default, the first that the server lists."""
    timeout: float = TIMEOUT_SECONDS
    role: Role = "model"

    @property
    def url_flag(self) -> str:
        return f"--{self.role}-url"

    @property
    def model_flag(self) -> str:
        return "--model" if self.role == "model" else f"--{self.role}-model"

    @property
    def key(self) -> str:
        variable = KEY_VARIABLES[self.role]
        key = os.environ.get(variable, "").strip()
        if not (key.isascii() and key.isprintable()):
            message = f"{variable} has a character that no key has. Paste it again."
            raise Refusal("bad_input", message)
        return key

    @property
    def base(self) -> str:
        """The API's root, from an address as people paste it."""
        url = self.url.strip()
        try:
            parts = urlsplit(url if "://" in url else f"http://{url}")
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            message = f"{self.url_flag} needs an address like http://HOST:8000/v1."
            raise Refusal("bad_input", message)
        path = parts.path.rstrip("/").removesuffix("/chat/completions")
        return parts._replace(path=path or "/v1").geturl()

    def __repr__(self) -> str:
        """The address without a password or a query."""
        parts = urlsplit(self.base)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"

    def redacted(self, text: str) -> str:
        """Servers quote a key that they refuse. A short dummy key could be any word."""
        for secret in (self.key, unquote(urlsplit(self.base).password or "")):
            text = text.replace(secret, "[key]") if len(secret) >= SHORTEST_KEY else text
        return text

    def unreachable(self) -> Fault:
        message = f"No model server answers at {self}. Start it, or correct {self.url_flag}."
        return ServerDown("model_unreachable", message)

    def slow(self) -> Fault:
        message = f"The model server at {self} gave no answer in {self.timeout:g} seconds."
        return ServerDown("model_timeout", f"{message} Try again, or raise --model-timeout.")

    def foreign(self) -> Fault:
        message = (
            f"{self} does not answer as an OpenAI-compatible API. Its address often ends in /v1."
        )
        return Fault("model_failed", message)

    def declined(self, status: int, said: str, with_picture: bool) -> Fault:
        """What an HTTP error means. llama.cpp sends 500 where others send 400."""
        start = f"The model server at {self} answered {status} ({said})."
        if status in (401, 403):
            advice = f"Set {KEY_VARIABLES[self.role]} to a key that it accepts."
            return Fault("model_key", f"{start} {advice}")
        if status == 429:
            return ServerDown("model_busy", f"{start} Wait and try again, or check your quota.")
        if status == 413 or _TOO_LONG.search(said):
            advice = "Serve the model with a longer context (vLLM's --max-model-len 16384)."
            return Fault("prompt_too_long", f"{start} {advice}")
        if with_picture and _NO_PICTURES.search(said):
            advice = (
                "Serve a model that takes pictures, or trace it with --planner builtin."
                if self.role == "model"
                else "Serve a model that takes two pictures (vLLM's --limit-mm-per-prompt)."
            )
            return NoPictures("model_no_pictures", f"{start} {advice}")
        kind = ServerDown if status >= 500 else Fault
        return kind("model_failed", f"{start} Look at the server's log, and try again.")
