"""How large an input may be. Each limit is well above real use: see docs/reference/limits.md."""

from pager_live.errors import Refusal

CHARACTERS = 20_000
"""Of a request, or of a JGEX program."""
WORD = 400
"""Characters with no space between them, and those of a formula."""
SENTENCES = 300
SENTENCE = 80
"""In words. Parsing time grows with the cube of this."""
NESTING = 40
COUNT = 200
"""Of things that one phrase asks for, and of the inputs of one step."""
STEPS = 2000
FACTS = 10_000
NUMBER = 1e9
TEXT_BYTES = 20_000_000
PICTURE_BYTES = 64_000_000
PIXELS = 64_000_000
GGB_BYTES = 50_000_000
UNPACKED_BYTES = 200_000_000
CONSTRUCTION_BYTES = 10_000_000


def exceeded(what: str, limit: str, words: str = "") -> Refusal:
    return Refusal("bad_input", f"{what} may have at most {limit}.", words)


def megabytes(size: int) -> str:
    return f"{size // 10**6} MB"
