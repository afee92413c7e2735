"""JSON in a model's reply, among prose, fences and thoughts."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any


def spoken(reply: str) -> str:
    return reply.rpartition("</think>")[2]


def objects_in(reply: str) -> Iterator[dict[str, Any]]:
    """Every whole JSON object, inner ones too, in the order in which they begin."""
    text = spoken(reply)
    for start in re.finditer(r'\{\s*"', text):
        with suppress(ValueError, RecursionError):
            yield json.JSONDecoder().raw_decode(text, start.start())[0]
