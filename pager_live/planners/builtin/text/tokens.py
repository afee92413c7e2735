"""A request as sentences of tokens."""

from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache

from pager_live.errors import Refusal
from pager_live.planners.builtin.syntax import Span
from pager_live.planners.builtin.text.asides import without_asides
from pager_live.planners.builtin.text.lexicon import lexicon
from pager_live.planners.builtin.text.moods import Passage, passages
from pager_live.planners.builtin.text.normalise import normalised
from pager_live.planners.builtin.text.notation import Units
from pager_live.planners.builtin.text.rubric import Rubric
from pager_live.planners.builtin.text.scanner import Scanner
from pager_live.planners.builtin.text.solving_triangles import with_side_names
from pager_live.planners.builtin.text.spelling import capitalised, corrected, unglued


@dataclass
class Tokenised:
    text: str
    sentences: list[Passage]
    rubric: Rubric
    units: Units
    readings: list[str]
    lower_case: bool
    """Whether the writer names points by small letters."""


def tokenise(request: str, names: Mapping[str, bool]) -> Tokenised:
    """Raises a Refusal that quotes the words that are not in the lexicon.

    `names` are words that name a scene's objects, each with whether that is a point.
    """
    text, quotes, rubric = normalised(request)
    text, asides = without_asides(text)
    text, corrections = corrected(text, names)
    text = capitalised(unglued(text, names), names)
    text, sides = (text, []) if names else with_side_names(text)
    scanner = Scanner(text, list(quotes), names=names)
    scanner.scan()
    if scanner.unknowns:  # a letter may be met before the equation that shows it to be a number
        scanner = Scanner(text, list(quotes), names=names, unknowns=scanner.unknowns)
        scanner.scan()
    scanner.readings += corrections + sides
    scanner.readings += [
        f"“{aside}” was taken to say nothing of the figure" for aside in asides + rubric.asides
    ]
    if scanner.unknown:
        raise _unknown(text, scanner.unknown)
    if scanner.units.converted:
        scanner.readings.append("all lengths are drawn in the first unit that the request uses")
    found = passages(text, scanner.tokens)
    return Tokenised(text, found, rubric, scanner.units, scanner.readings, scanner.lower_case)


def _unknown(text: str, spans: list[Span]) -> Refusal:
    words = list(dict.fromkeys(text[start:end] for start, end in spans))
    hints = [(w, get_close_matches(w.lower(), _about_as_long(len(w)), 1, 0.8)) for w in words[:6]]
    quoted = ", ".join(
        f"“{word}”" + (f" (the nearest I know is “{near[0]}”)" if near else "")
        for word, near in hints
    )
    example = "I read constructions such as “draw triangle ABC and its incircle”."
    return Refusal("not_understood", f"I do not understand {quoted}. {example}", " ".join(words))


@cache
def _about_as_long(size: int) -> list[str]:
    """Only these wordings can be 0.8 alike to a word of this size."""
    wordings = map(" ".join, lexicon())
    return [words for words in wordings if 2 * size <= 3 * len(words) <= 4.5 * size]
