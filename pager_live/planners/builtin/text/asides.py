"""Small talk and headings, which are set aside and listed, so that nothing is dropped unseen."""

import re

from pager_live.planners.builtin.text.lexicon import lexicon

_TALK = re.compile(
    r"(?:^|(?<=[.!?] ))[ ,]*(?:(?:hi|hello|hey|good \w+|sorry[a-z ]*)[,!] )?"
    r"((?:my|our|we|i|this is|it is|s?he|they|here is|today|welcome|time for"
    r"|quick question)\b[^.!?:]*)[.!?:]",
    re.IGNORECASE,
)
_STUDY = (
    r"(?:explor(?:e|ing)|investigat(?:e|ing)|illustrat(?:e|ing)|introduc(?:e|ing)|motivate"
    r"|discover(?:ing)?|revis(?:e|ing|it)|review(?:ing)?|recap|practi[sc](?:e|ing)|study(?:ing)?"
    r"|learn(?:ing)?|teach(?:ing)?|look(?:ing)? at|understand)"
)
_PURPOSE = re.compile(
    rf"^[ ,.]*((?:(?:today|now|this \w+),? )?(?:let'?s|let us|time to|(?:we|i)(?:'ll|'re|'m| will"
    rf"| are| am)?(?: going to| want to)?) {_STUDY}\b[^.!?:,;]*(?=[.!:])"
    rf"|(?:in order )?to (?:help (?:\w+ ){{1,2}})?(?:{_STUDY}|demonstrate)\b[^.!?:,;]*(?=[,:])"
    r"|finding the \w+ of an? \w+(?=:))."
    r"(?= +\w)",
    re.IGNORECASE,
)
_SOURCE = re.compile(r"^ *[(\[]([A-Za-z][A-Za-z ,'-]*)[)\]][.:]?")
_HEADING = re.compile(r"^ *((?:[\w'-]+ ){0,4}[\w'-]+) ?:(?= )")
_NAMED = re.compile(r"(?<!\d)(?<![Yy]ear )(?<![Gg]rade )\d|\b(?!I\b)[A-Z]+\b")
_EVERYDAY = {
    "one",
    "part",
    "way",
    "set",
    "place",
    "head",
    "start",
    "end",
    "note",
    "picture",
    "copy",
}
_SHAPING = {
    *("square", "rectangle", "rhombus", "parallelogram", "trapezium", "kite", "semicircle"),
    *("diameter", "tangent", "hypotenuse", "unit_circle"),
}
"""Nouns that would be a condition on what the request goes on to name."""


def without_asides(text: str) -> tuple[str, list[str]]:
    asides: list[str] = []

    def talk(match: re.Match[str]) -> str:
        """A sentence about people, with no name, number or noun of geometry, in front of the
        request.
        """
        is_plain = all(map(_senses, re.findall(r"\w+", match[1])))
        before = match.string[: match.start()]
        if _NAMED.search(match[1]) or is_plain or _describes(f"{before} {match[1]}"):
            return match[0]
        asides.append(match[1].strip())
        return " "

    def purpose(match: re.Match[str]) -> str:
        """`To illustrate the sine rule,` gives a topic. One that could shape the figure stays,
        unless the request says as much itself.
        """
        rest = match.string[match.end() :]
        leans = re.match(r"\s*(?:\w+ ){0,2}(?:it|its|one|them|their|this|that)\b", rest, re.I)
        goes_on = re.search(r"\b(?:with|where|whose|which|when|if|that|and)\b", match[1])
        if _NAMED.search(match[1]) or leans or goes_on or _shaping(match[1]) - _shaping(rest):
            return match[0]
        asides.append(match[1].strip())
        return " "

    def source(match: re.Match[str]) -> str:
        """`(Junior round)`"""
        words = re.findall(r"\w+", match[1])
        is_ours = _describes(match[1].lower()) or _shaping(match[1]) or all(map(_senses, words))
        if is_ours or not match[1][0].isupper() or _NAMED.search(match[1]):
            return match[0]
        asides.append(match[1])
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

    text = _HEADING.sub(heading, _PURPOSE.sub(purpose, _SOURCE.sub(source, text)))
    return _PURPOSE.sub(purpose, _TALK.sub(talk, text)).strip(), asides


def _senses(word: str) -> dict[str, list[object]]:
    return lexicon().get((word.lower(),), {})


def _shaping(text: str) -> set[object]:
    """The meanings of the words that could be conditions: `isosceles`, `rhombus`."""
    senses = [lexicon().get((word,), {}) for word in re.findall(r"\w+", text.lower())]
    nouns = {noun for sense in senses for noun, _ in sense.get("NOUN", [])}
    return nouns & _SHAPING | {
        word for sense in senses for word in sense.get("ADJECTIVE", []) if word
    }


def _describes(text: str) -> bool:
    """Once a figure has been described, what follows may well be about it."""
    return any(
        "NOUN" in _senses(word) and word not in _EVERYDAY for word in re.findall(r"\w+", text)
    )
