"""A program's text as clauses and statements: `a b c = triangle; m = midpoint a b ? coll a m b`."""

import re
import unicodedata
from typing import NamedTuple

from pager_live import limits
from pager_live.errors import Refusal
from pager_live.geometry.formula import Term, constant, parse

EXAMPLE = "“a b c = triangle a b c; m = midpoint m a b ? cong m a m b”"
_NAME = re.compile(r"([^\W\d_]+)_?\{?([^\W_]*)\}?('*)")
_DECIMAL = r"[-+]?(?:\d{1,9}\.?\d*|\.\d+)(?:[eE]-\d{1,3}|[eE]\+?0?\d)?"
_PLACE = re.compile(rf"({_DECIMAL})_({_DECIMAL})")
_AMOUNT = re.compile(r"(-?\d{1,9}(?:\.\d+)?|-?(?=pi))(pi)?(?:/(\d{1,9}))?[o°]?", re.ASCII)


class Statement(NamedTuple):
    word: str
    args: list[str]
    words: str


class Clause(NamedTuple):
    made: list[str]
    places: dict[str, tuple[float, float]]
    ways: list[Statement]
    words: str


class Program(NamedTuple):
    clauses: list[Clause]
    goals: list[Statement]


def misread(words: str, why: str) -> Refusal:
    return Refusal("not_understood", f"I do not understand “{words}”: {why}.", words)


def read_program(text: str) -> Program:
    """A first line with no `=` is the problem's name. Newclid puts auxiliary points after `|`."""
    if len(text) > limits.CHARACTERS:
        raise limits.exceeded("A program", f"{limits.CHARACTERS} characters")
    lines = (
        re.sub("[’′]", "'", unicodedata.normalize("NFKC", text)).strip("\ufeff \r\n").split("\n")
    )
    named = len(lines) > 1 and not re.search("[=;?]", lines[0]) and "=" in lines[1].split(";")[0]
    body, asks, goals = " ".join(" ".join(lines[named:]).split()).partition("?")
    clauses = [_clause(part.strip()) for part in re.split("[;|]", body) if part.strip()]
    if not clauses:
        raise Refusal("bad_input", f"The program makes no point. Write one such as {EXAMPLE}.")
    if asks and not goals.strip("; "):
        raise misread("?", "no goal follows it")
    return Program(clauses, [_statement(part) for part in goals.split(";") if part.strip()])


def _clause(text: str) -> Clause:
    if text.count("=") != 1:
        raise misread(text, f"a clause has one “=”, and ends at a “;”, as in {EXAMPLE}")
    left, right = text.split("=")
    made, places = [], {}
    for name, has_place, place in (word.partition("@") for word in left.split()):
        made.append(name)
        if found := _PLACE.fullmatch(place):
            places[name] = float(found[1]), float(found[2])
        elif has_place:
            raise misread(f"{name}@{place}", "a position is written as in “a@1.5_-2”")
    if not made or not all(map(str.strip, right.split(","))):
        raise misread(text, "a clause has new points before its “=”, and their definition after it")
    return Clause(made, places, [_statement(part) for part in right.split(",")], text)


def _statement(text: str) -> Statement:
    word, *args = text.split()
    return Statement(word, args, text.strip())


def label(name: str) -> str:
    """`a1` is A_1, `b'` is B', and `pa` is Pa."""
    found = _NAME.fullmatch(name.replace("'", "") + "'" * name.count("'"))
    if not found or len(name) > 20:
        raise misread(name, "a point's name is letters, then an index or primes")
    stem, index, primes = found[1].capitalize(), found[2].lower(), found[3]
    if stem == "Pi" and not index:  # GeoGebra keeps it for the number
        stem, index = "P", "i"
    return f"{stem}_{index}{primes}" if index else stem + primes


def amount(text: str, words: str) -> Term:
    """A number, a fraction, or an angle in degrees: `2/3`, `30`, `30o` or `1pi/6`."""
    if found := _AMOUNT.fullmatch(text):
        top = found[1] if found[1].strip("-") else f"{found[1]}1"
        term = parse(top + "*180" * bool(found[2]) + (f"/{found[3]}" if found[3] else ""))
        if constant(term) is not None:
            return term
    raise misread(words, f"“{text}” is no number")
