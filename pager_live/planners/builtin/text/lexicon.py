"""The words that the grammar knows, read from words.txt with all their forms."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any

Senses = dict[str, list[Any]]
"""What a wording can mean in each category that it belongs to."""

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = dict(zip(f"{_SMALL} {_TENS}".split(), [*range(20), *range(20, 100, 10)], strict=True))
FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6}
_PLURALS = {
    "vertex": "vertices",
    "radius": "radii",
    "focus": "foci",
    "foot": "feet",
    "axis": "axes",
    "locus": "loci",
    "half": "halves",
    "directrix": "directrices",
    "trapezium": "trapezia",
    "rhombus": "rhombi",
    "zero": "zeroes",
}
_PARTICIPLES = {
    "draw": "drawn",
    "make": "made",
    "show": "shown",
    "take": "taken",
    "choose": "chosen",
    "build": "built",
    "give": "given",
    "write": "written",
    "find": "found",
    "cut": "cut",
    "put": "put",
    "split": "split",
    "slide": "slid",
}
_DOUBLING = {
    "cut",
    "put",
    "hit",
    "sit",
    "run",
    "fit",
    "split",
    "drop",
    "plot",
    "flip",
    "spin",
    "stop",
    "chop",
    "begin",
    "overlap",
    "concur",
    "label",
    "get",
    "set",
}


def _wordings(pattern: str) -> Iterator[tuple[str, ...]]:
    slots = [
        [*slot.strip("[]").split("/"), *[""] * slot.startswith("[")] for slot in pattern.split()
    ]
    for words in product(*slots):
        yield tuple(filter(None, words))


def _with_s(word: str) -> str:
    if word == "have":
        return "has"
    if word.endswith("y") and word[-2] not in "aeiou":
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "ch", "sh", "x", "go")) else f"{word}s"


def _stem(verb: str) -> str:
    if verb == "lie":
        return "ly"
    return verb + verb[-1] if verb in _DOUBLING else verb.removesuffix("e")


def _forms(
    category: str, meaning: str, words: tuple[str, ...]
) -> Iterator[tuple[str, Any, tuple[str, ...]]]:
    first, rest = words[0], words[1:]
    if category == "NOUN":
        yield category, (meaning, False), words
        head = words.index("of") - 1 if "of" in words else len(words) - 1
        for plural in {_with_s(words[head]), _PLURALS.get(words[head], _with_s(words[head]))}:
            yield category, (meaning, True), (*words[:head], plural, *words[head + 1 :])
    elif category == "RELATION":
        yield "FINITE", meaning, words
        yield "FINITE", meaning, (_with_s(first), *rest)
        yield "LINK", meaning, (f"{_stem(first)}ing", *rest)
    elif category == "VERB" and first == "there":
        yield category, meaning, words
    elif category == "VERB":
        yield category, meaning, words
        for stem in {_stem(first), first if first == "label" else _stem(first)}:
            yield "DOING", meaning, (f"{stem}ing", *rest)
        if rest != ("in",):  # in "is drawn in a circle", the "in" is the circle's
            yield "DONE", meaning, (_PARTICIPLES.get(first, f"{_stem(first)}ed"), *rest)
    else:
        yield category, meaning, words


@cache
def lexicon() -> dict[tuple[str, ...], Senses]:
    """Each wording, as its words, with its senses."""
    entries: dict[tuple[str, ...], Senses] = defaultdict(dict)
    text = files(__package__).joinpath("words.txt").read_text(encoding="utf-8")
    category = ""
    for line in text.splitlines():
        if line.startswith("["):
            category = line.strip("[]")
        elif line and not line.startswith("#"):
            meaning, _, patterns = line.partition(": ")
            for wording in (w for pattern in patterns.split(", ") for w in _wordings(pattern)):
                for found, sense, words in _forms(category, meaning, wording):
                    senses = entries[words].setdefault(found, [])
                    senses += [sense] * (sense not in senses)
    return dict(entries)


@cache
def known_words() -> set[str]:
    return {word for wording in lexicon() for word in wording}
