"""A text file of problems, as teachers lay one out."""

import re
from dataclasses import dataclass
from itertools import pairwise

_NUMBER = re.compile(
    r"\s*(?:(?i:(?:problem|question|exercise|task|q)\.? ?|#)(\d{1,3})(?!\.?\d)\b[.:)]?"
    r"|\(?(\d{1,3})(?:[.)．](?!\d)|\t))\s*"
)
_BULLET = re.compile(r"\s*[-*•]\s+")
_HASH = re.compile(r"\s*#+(?!\d)\s*")
_PART = re.compile(
    r"(?i)(?:part|section|exercise|unit|week|chapter|lesson|worksheet) [\w.]+(?:$|:)"
)
_ORDER = re.compile(
    r"(?i)(?:an?|the|two|three|draw|construct|plot|graph|bisect|mark|join|find|prove|show|shade)\b"
)
_NAMES = re.compile(r"\d|[A-Z]{2}|\b[B-HJ-Z]\b")


@dataclass(frozen=True)
class Problem:
    line: int
    text: str


@dataclass(frozen=True)
class Exercises:
    heading: list[str]
    """The title, and then any instructions."""
    problems: list[Problem]
    headings: dict[int, str]
    """Those that stand between and after the problems, by their lines."""


def read_problems(text: str) -> Exercises:
    """They are parted by numbers, or else by bullets, blank lines or line ends."""
    lines = text.split("\n")
    headings = {
        k: _HASH.sub("", lines[k], 1).strip() for k in range(len(lines)) if _heads(lines, k)
    }
    lines = ["" if k in headings or _HASH.match(line) else line for k, line in enumerate(lines)]
    marker, starts = _NUMBER, _numbered(lines, headings)
    if not starts:
        marker, starts = _BULLET, _bulleted(lines)
    for start in starts:
        lines[start] = marker.sub("", lines[start], 1)
    starts = starts or _unmarked(lines)
    first = starts[0] if starts else len(lines)
    problems = [
        Problem(start + 1, "\n".join(line.strip() for line in lines[start:stop] if line.strip()))
        for start, stop in pairwise([*starts, len(lines)])
    ]
    heading = [headings.get(k) or line.strip() for k, line in enumerate(lines[:first])]
    later = {k + 1: words for k, words in headings.items() if k > first and words}
    return Exercises([line for line in heading if line], problems, later)


def _heads(lines: list[str], index: int) -> bool:
    """Whether a line is a title such as `Part B`. Any other that starts with # is a comment."""
    words = _HASH.sub("", lines[index], 1).strip()
    is_plain = bool(_PART.match(words)) or not (_NAMES.search(words) or _ORDER.match(words))
    if _HASH.match(lines[index]):
        return is_plain or not any(line.strip() and not _HASH.match(line) for line in lines[:index])
    if _NUMBER.match(words):  # “Exercise 3” over its own 1. and 2.
        following = next((line for line in lines[index + 1 :] if line.strip()), "")
        return bool(_NUMBER.fullmatch(words) and re.match(r"1[.)]\s", following))
    opens = lines[index][:1].isupper() and not (index and lines[index - 1].strip())
    is_short = len(words.split()) <= 6 and not words.endswith((".", "?", ","))
    closes = _PART.match(words) or not "".join(lines[index + 1 : index + 2]).strip()
    return opens and is_plain and is_short and bool(closes)


def _numbered(lines: list[str], headings: dict[int, str]) -> list[int]:
    """The lines that are numbered like the first, and no further indented."""
    found = {k: number for k, line in enumerate(lines) if (number := _NUMBER.match(line))}
    styles = {k: "" if n[1] else re.sub(r"[\d\s]", "", n[0]) for k, n in found.items()}
    first = min(found, default=0)
    starts = [
        k
        for k in found
        if styles[k] == styles[first] and _indent(lines[k]) <= _indent(lines[first]) + 1
    ]
    numbers = {k: int(found[k][1] or found[k][2]) for k in starts}
    # A count that starts again under no heading, or stands between other problems, is of steps.
    restarts = any(
        numbers[b] == 1 < numbers[a] and not any(a < k < b for k in headings)
        for a, b in pairwise(starts)
    )
    orders = [k for k in _paragraphs(lines) if _ORDER.match(lines[k])]
    among = bool(starts and orders) and orders[0] < starts[0] and orders[-1] > starts[-1]
    return [] if restarts or among else starts


def _indent(line: str) -> int:
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())


def _bulleted(lines: list[str]) -> list[int]:
    """Bullets under a problem are its parts."""
    bullets = [k for k, line in enumerate(lines) if _BULLET.match(line)]
    return [] if bullets and any(map(_NAMES.search, lines[: bullets[0]])) else bullets


def _paragraphs(lines: list[str]) -> list[int]:
    pairs = enumerate(pairwise(["", *lines]))
    return [index for index, (before, line) in pairs if line.strip() and not before.strip()]


def _unmarked(lines: list[str]) -> list[int]:
    if len(paragraphs := _paragraphs(lines)) > 1:
        return paragraphs
    return [
        index
        for index, (before, line) in enumerate(pairwise(["", *lines]))
        if line.strip() and not _runs_on(before.strip(), line.strip())
    ]


def _runs_on(before: str, line: str) -> bool:
    """Whether a line was only wrapped, or has the choices or parts of the one before."""
    if re.search(r"(?:[,;:=]|\b(?:and|the|an?|of|at|to|in|that|with|is))$", before):
        return True
    wrapped = before[:1].isupper() and before[-1] not in ".?!" and line[0].islower()
    return wrapped or bool(before and re.match(r"\(?[a-dA-D]\)|[A-D]\.\s|[-*•]\s", line))
