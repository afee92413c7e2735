"""model.jsonl: each call of a model."""

from typing import Literal

from pydantic import BaseModel


class Message(BaseModel):
    role: Literal["system", "user", "assistant"]
    text: str
    picture: str | None = None
    """A PNG that goes with the text, in base64."""
    screenshot: str | None = None
    """Another, which follows it."""


class Exchange(BaseModel):
    version: Literal[1] = 1
    model: str
    purpose: str
    messages: list[Message]
    reply: str = ""
    cut_off: bool = False
    error: str | None = None
    """What the server answered in place of a reply."""
    prompt_tokens: int = 0
    completion_tokens: int = 0
    seconds: float = 0.0
