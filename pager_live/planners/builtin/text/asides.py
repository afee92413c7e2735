"""Small talk and headings, which are set aside and listed, so that nothing is dropped unseen."""

import re

from pager_live.planners.builtin.text.lexicon import lexicon

_TALK = re.compile(
    r"(?:^|(?<=[.!?] ))[ ,]*(?:(?:hi|hello|hey|good \w+|sorry[a-z ]*), )?"
    r"((?:my|our|we|i|this is|it is|s?he|they)\b[^.!?:]*)[.!?]",
    re.IGNORECASE,
)
_HEADING = re.compile(r"^ *((?:[\w'-]+ ){0,4}[\w'-]+) ?:(?= )")
_EVERYDAY = {"one", "part", "way", "set", "place", "head", "start", "end", "note", "picture"}


def without_asides(text: str) -> tuple[str, list[str]]:
    asides: list[str] = []

    def talk(match: re.Match[str]) -> str:
        """A sentence about people, with no name, number or noun of geometry, in front of the
        request.
        """
        words = re.findall(r"\w+", match[1])
        named = re.search(r"\d|\b(?!I\b)[A-Z]+\b", match[1])
        if named or all(map(_senses, words)) or _describes(f"{text[: match.start()]} {match[1]}"):
            return match[0]
        asides.append(match[1].strip())
        return " "

    def heading(match: re.Match[str]) -> str:
        """`Angle demo:` ends in a word that is not ours, and commands nothing."""
        words = match[1].split()
        known = _senses(words[-1]) or words[-1].isupper() or len(words[-1]) < 3
        if (known and not words[-1].isdigit()) or any("VERB" in _senses(word) for word in words):
            return match[0]
        if any(re.fullmatch(r"[A-Z']+", word) for word in words) or all(
            _senses(w) or w.isdigit() for w in words
        ):
            return match[0]
        asides.append(match[1])
        return " "

    return _TALK.sub(talk, _HEADING.sub(heading, text)).strip(), asides


def _senses(word: str) -> dict[str, list[object]]:
    return lexicon().get((word.lower(),), {})


def _describes(text: str) -> bool:
    """Once a figure has been described, what follows may well be about it."""
    return any(
        "NOUN" in _senses(word) and word not in _EVERYDAY for word in re.findall(r"\w+", text)
    )
