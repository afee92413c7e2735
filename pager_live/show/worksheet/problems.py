"""A text file of problems, as teachers lay one out."""

import re
from dataclasses import dataclass
from itertools import pairwise

from pager_live.planners.builtin.text.normalise import from_latex

_NUMBER = re.compile(
    r"\s*(?:(?i:(?:problem|question|exercise|task|q)\.? ?)(\d{1,3})\b[.:)]?"
    r"|\(?(\d{1,3})(?:[.)．](?!\d)|\t))\s*"
)
_BULLET = re.compile(r"\s*[-*•]\s+")
_MATHS = re.compile(r"(?s)\$\$.+?\$\$|\$.+?\$|\\\(.+?\\\)|\\\[.+?\\\]")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class Problem:
    line: int
    text: str


@dataclass(frozen=True)
class Exercises:
    heading: list[str]
    """The title, and then any instructions."""
    problems: list[Problem]


def read_problems(text: str) -> Exercises:
    """They are parted by numbers that count up, or else by blank lines, or else by line ends."""
    lines = text.split("\n")
    heading = [line.strip().lstrip("# ") for line in lines if line.lstrip().startswith("#")]
    lines = ["" if line.lstrip().startswith("#") else line for line in lines]
    if starts := _numbered(lines):
        heading += [line.strip() for line in lines[: starts[0]]]
        for start in starts:
            lines[start] = _NUMBER.sub("", lines[start], 1)
    else:
        starts = _unnumbered(lines)
    problems = [
        Problem(start + 1, "\n".join(line.strip() for line in lines[start:stop] if line.strip()))
        for start, stop in pairwise([*starts, len(lines)])
    ]
    return Exercises([line for line in heading if line], problems)


def _numbered(lines: list[str]) -> list[int]:
    """The lines numbered like the first that is. If the count starts again, those are steps."""
    found = {index: number for index, line in enumerate(lines) if (number := _NUMBER.match(line))}
    styles = ["" if number[1] else re.sub(r"[\d\s]", "", number[0]) for number in found.values()]
    starts = [index for index, style in zip(found, styles, strict=True) if style == styles[0]]
    numbers = [int(found[index][1] or found[index][2]) for index in starts]
    if not starts or numbers != sorted({*numbers}):
        return []
    # Between other paragraphs, or after more than a title and instructions, they are steps too.
    before = len(_paragraphs(lines[: starts[0]]))
    after = [k for k in _paragraphs(lines) if k > starts[-1] and not lines[k][0].isspace()]
    return [] if before > 2 or (before and after) else starts


def _paragraphs(lines: list[str]) -> list[int]:
    pairs = enumerate(pairwise(["", *lines]))
    return [index for index, (before, line) in pairs if line.strip() and not before.strip()]


def _unnumbered(lines: list[str]) -> list[int]:
    paragraphs = _paragraphs(lines)
    bullets = [index for index, line in enumerate(lines) if _BULLET.match(line)]
    if bullets[:1] == paragraphs[:1]:
        for index in bullets:
            lines[index] = _BULLET.sub("", lines[index], 1)
        return bullets
    if len(paragraphs) > 1:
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
    return wrapped or bool(before and re.match(r"\(?[a-dA-D]\)|[A-D]\.\s", line))


def typeset(text: str) -> str:
    """For print: LaTeX between dollars as signs, and wrapped lines joined."""

    def signs(maths: re.Match[str]) -> str:
        plain = re.sub(r"\^\(?∘\)?", "°", from_latex(maths[0])).replace("sqrt", "√")
        plain = re.sub(r"\^(?:\((\d+)\)|(\d))", lambda m: (m[1] or m[2]).translate(_RAISED), plain)
        plain = re.sub(r"_(\d+)", lambda m: m[1].translate(_LOWERED), plain)
        plain = re.sub(r"(?<=[√/(])\(([\w.]+)\)", r"\1", plain)
        return re.sub(r"(?<=[△∠⊙]) |(?<=\d) (?=√)", "", " ".join(plain.split()))

    return re.sub(r"\n(?!\(?\w{1,3}[.)]\s)", " ", _MATHS.sub(signs, text))
