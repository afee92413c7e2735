"""What is refused for its size alone, before any pattern or parser can spend time on it."""

import re
from itertools import accumulate

from pager_live import limits
from pager_live.errors import Refusal
from pager_live.texts import check_whole

_DEPTHS = dict.fromkeys("([{（", 1) | dict.fromkeys(")]}）", -1)


def bounded(request: str) -> str:
    """With long stretches of blanks made short. Raises a Refusal."""
    if not request.strip():
        raise Refusal("bad_input", "The request is empty. Say what to draw: “draw a triangle ABC”.")
    if len(request) > limits.CHARACTERS:
        raise limits.exceeded("A request", f"{limits.CHARACTERS} characters")
    check_whole(request)
    if len(word := max(request.split(), key=len)) > limits.WORD:
        message = f"I read no word or formula of over {limits.WORD} characters."
        raise Refusal("not_understood", message, word[:40])  # a model may read such a language
    check_sentences(len(re.findall(r"[a-z][.!?]\s+[A-Z]", request)))
    if max(accumulate(_DEPTHS.get(sign, 0) for sign in request)) > limits.NESTING:
        raise too_deep()
    return re.sub(r"\s{40,}", lambda blanks: "\n\n" if "\n" in blanks[0] else "  ", request)


def check_sentences(count: int) -> None:
    if count > limits.SENTENCES:
        raise limits.exceeded("A request", f"{limits.SENTENCES} sentences")


def too_deep() -> Refusal:
    return limits.exceeded("Brackets and formulas", f"{limits.NESTING} levels")
