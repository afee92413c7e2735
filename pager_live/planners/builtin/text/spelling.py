"""Slips of one letter in a term of geometry, which are corrected and listed."""

import re
from collections.abc import Container
from functools import cache
from string import ascii_lowercase

from pager_live.planners.builtin.frames import CORNERS
from pager_live.planners.builtin.text.lexicon import known_words, lexicon

_SMALL_NAME = re.compile(r"(?<![\w'])(?:[b-hj-tv-z]\b|a\b(?! (?!and\b|with\b)[a-z]{3}| \d))")
_UNITS = ("cm", "dm", "km", "ft", "yd", "mi", "pi", "sq", "ln", "am", "an", "eg", "ie")


def corrected(text: str, names: Container[str] = ()) -> tuple[str, list[str]]:
    """The text, and a sentence for each correction. A slip that could be two words is left."""
    readings: list[str] = []
    known, terms = known_words(), _terms()

    def mend(match: re.Match[str]) -> str:
        word = match[0].lower()
        near = (
            set()
            if word in known or match[0] in names
            else {slip for slip in _slips(word) & terms if slip[0] == word[0]}
        )
        near = {term for term in near if term.removesuffix("s") not in near - {term}}
        if len({term.replace("er", "re") for term in near}) != 1:
            return match[0]
        readings.append(f"“{match[0]}” was read as “{min(near)}”")
        return min(near)

    return re.sub(r"\b[A-Za-z][a-z]{5,19}\b", mend, text), readings


def _slips(word: str) -> set[str]:
    cuts = [(word[:k], word[k:]) for k in range(len(word) + 1)]
    return (
        {a + b[1:] for a, b in cuts}
        | {a + b[1::-1] + b[2:] for a, b in cuts}
        | {a + letter + rest for a, b in cuts for letter in ascii_lowercase for rest in (b, b[1:])}
    )


@cache
def _terms() -> set[str]:
    """The words that are worth correcting to."""
    kinds = {"NOUN", "ADJECTIVE", "VERB"}
    terms = {w[0] for w, senses in lexicon().items() if len(w) == 1 and kinds & senses.keys()}
    return {term for term in terms if len(term) > 5}


def capitalised(text: str, names: Container[str] = ()) -> str:
    """`triangle abc` beside `AB = 6` has the same points, unless a small letter names something."""
    capitals = {*"".join(re.findall(r"\b[A-Z]+\b", text))} - {"I"}
    if not capitals - {"A"} or _SMALL_NAME.search(text):
        return text

    def raised(match: re.Match[str]) -> str:
        word, letters = match[0], {*match[0].upper()}
        before = text[: match.start()].lower().split()[-1:]
        nouns = [noun for noun, _ in lexicon().get(tuple(before), {}).get("NOUN", [])]
        is_titled = any(len(word) == {**CORNERS, "angle": 3}.get(noun) for noun in nouns)
        is_pair = len(word) == 2 and letters <= capitals
        is_name = len(letters) == len(word) and word not in known_words() and word not in names
        is_spelled = letters <= capitals or word in ascii_lowercase
        if not (is_name and word not in _UNITS and (is_pair or (is_titled and is_spelled))):
            return word
        capitals.update(letters)
        return word.upper()

    return re.sub(r"(?<![\w'\\])[a-z]{2,8}(?![\w'(])", raised, text)


def unglued(text: str, names: Container[str] = ()) -> str:
    """Text from a PDF loses spaces: `diagonalAC` and `meetsat` are words and names run together."""

    def split(match: re.Match[str]) -> str:
        word = match[0]
        if word in names or word.lower() in known_words() or word.isupper():
            return word
        pieces: list[str] = []
        for run in re.findall(r"[A-Z][a-z]+|[A-Z]+(?![a-z])|[a-z]+", word):
            whole = _split(run.lower())
            named = run[0].isupper() and _split(run[1:])
            joins = bool(pieces) and pieces[-1].isupper()
            if run.isupper() or (whole and not (named and (joins or whole[0] == "a"))):
                pieces += [run] if run.isupper() or len(whole) == 1 else whole
            elif named:
                pieces[-1:] = [pieces[-1] + run[0]] if joins else [*pieces[-1:], run[0]]
                pieces += named
            else:
                return word
        return " ".join(pieces)

    return re.sub(r"(?<![\\_A-Za-z])[A-Za-z]{4,40}(?![A-Za-z])", split, text)


def _split(run: str) -> list[str]:
    """The fewest known words that spell this; none if there are no such words."""
    known = known_words()
    best: dict[int, list[str]] = {0: []}
    for end in range(1, len(run) + 1):
        ways = [
            [*best[start], word]
            for start in list(best)
            if (word := run[start:end]) in known
            and (len(word) > 2 or word in ("a", "is", "on", "at", "of"))
        ]
        best |= {end: min(ways, key=len)} if ways else {}
    found = best.get(len(run), [])
    return found if len(found) == 1 or any(len(word) > 4 for word in found) else []
