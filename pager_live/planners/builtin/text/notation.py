"""Mathematics inside a sentence: equations, coordinates, numbers with units, and names."""

import re

from pager_live.errors import Refusal
from pager_live.geometry.formula import Term, as_term, call, constant, names_in, parse
from pager_live.limits import NUMBER
from pager_live.planners.builtin.syntax import Amount, Name

_FUNCTION = r"(?:arcsin|arccos|arctan|sqrt|cbrt|sin|cos|tan|exp|abs|ln|log)"
_DIGITS = r"(?:\d+(?:\.\d+)?|\.\d+)"
_LETTERS = rf"(?<![A-Za-z])(?:[xy]?{_FUNCTION}[xy]?|pi|[xye]{{1,2}})(?![A-Za-z'])"
_FORMULA = rf"(?:{_DIGITS}|{_LETTERS}|[-+*/^()|√ ])+"
_EQUATION = re.compile(rf"(?:([a-zA-Z]) ?\(x\) ?(?==)|({_FORMULA}))(?:=({_FORMULA}))?")
_SUM = rf"(?:{_DIGITS}|{_FUNCTION}|pi\b|[-+*/^√ ]|\((?:[-+*/^√ \d.]|pi|sqrt|\([^(),]*\))*\))+"
_COORDINATES = re.compile(rf"\(({_SUM})[,;|]({_SUM})\)")
_GROUP = r"\((?:[-+*/^√ \d.]|pi|sqrt|\((?:[-+*/^√ \d.]|pi|sqrt|\([\d. ]*\))*\))+\)"
_FACTOR = rf"(?:{_DIGITS}|pi\b|{_GROUP})"
_ROOTED = rf"(?:(?:√|sqrt|root) ?)?{_FACTOR}"
_NUMBER = re.compile(
    rf"(?:\d+ \d+/\d+(?![\d/])|-? ?{_ROOTED}"
    rf"(?: ?/ ?{_ROOTED}|[*^+]{_ROOTED}| ?(?=√|sqrt|pi\b|root ?\d){_ROOTED})*)"
)
_UNIT = re.compile(
    r" ?(°|%|(?:deg(?:rees?|s)?|rad(?:ians?)?|(?:square |sq )?"
    r"(?:units?|[cm]m|km|(?:centi|milli|kilo)?met(?:re|er)s?"
    r"|inch(?:es)?|feet|foot|ft)"
    r"|m(?! ?[∠∥⊥])|in(?=\s*(?:[.,;]|$|and\b|by\b|long\b|\^)))\b)(\^\(?2\)?)?",
    re.IGNORECASE,
)
_BY = re.compile(r"(?i)\b(?:enlarg|reduc|shrink|increas|decreas|extend|up\b|down\b)[^.]* by \S+$")
_MORE = re.compile(r"(?i) (?:more|less|(?:long|short|larg|bigg|small|great|wid|high|furth)er)\b")
"""A percentage of change, which is not the share that `20%` stands for."""
_CENTIMETRES = {"mm": 0.1, "milli": 0.1, "c": 1, "k": 1e5, "m": 100, "in": 2.54, "f": 30.48}
_SYMBOLS = {0.1: "mm", 1: "cm", 100: "m", 1e5: "km", 2.54: "in", 30.48: "ft"}
_MINUTES = re.compile(r""" ?(\d+(?:\.\d+)?)'(?!')(?: ?(\d+(?:\.\d+)?)(?:''|"))?""")
_LETTER = r"(?:_?\d+|_[A-Za-z])?['*]*"
POINT = re.compile(rf"[A-Z]{_LETTER}")
SMALL_POINT = re.compile(rf"[a-z]{_LETTER}")
LABEL = re.compile(rf"[A-Za-zΑ-Ωα-ω]{_LETTER}")


def school_term(text: str) -> Term:
    """School notation as a formula. Raises ValueError."""
    text = re.sub(r"\|([^|]+)\|", r"abs(\1)", re.sub("√|root", "sqrt", text))
    text = re.sub(r"arc(sin|cos|tan)", r"a\1", text).replace("log", "lg")
    text = re.sub(r"(sqrt|cbrt)\s*([\d.]+|[xy])", r" \1(\2)", text)
    text = re.sub(r"(sin|cos|tan|ln|lg|exp)\s*([\d.]*[xy]|[\d.]+)", r"\1(\2)", text)
    text = re.sub(r"(?<![a-z])([xy])(?=[a-z\d])", r"\1 ", text)
    text = re.sub(r"(?<![a-z])e(?![a-z])", "ℯ", text)
    if re.search(r"[xy] \d|\d \d", text):
        raise ValueError(f"“{text}” has two numbers side by side; write a power with ^")
    return parse(text.strip())


def _balanced(text: str) -> str:
    """The text without what belongs to the sentence around it."""
    depth = 0
    for index, sign in enumerate(text):
        depth += (sign == "(") - (sign == ")")
        if depth < 0:
            return text[:index].rstrip()
    return _balanced(text[: text.rindex("(")]) if depth else text.rstrip(" -+*/")


def equation_at(text: str, start: int) -> tuple[Name, int] | None:
    """An equation, or a bare formula in x. Raises ValueError for one that is broken."""
    match = _EQUATION.match(text, start)
    if not match or not re.search("[xy]", match[0]):
        return None
    label, left, right = match.groups()
    if right is None or not right.strip():
        left = _balanced(left or "")
        if (
            not re.search(r"[a-z]{2}|\^|\|", left)
            or "x" not in left
            or "y" in left
            or "ex" in left.replace("exp", "")
        ):
            return None
        return Name(equation=call("=", "y", school_term(left))), start + len(left)
    if left and left.count("(") > left.count(")"):
        return None
    right = _balanced(right)
    sides = [school_term(left or "y"), school_term(right)]
    equation = call("=", *(sides[::-1] if sides[1] == Term("y") else sides))
    if not names_in(equation) <= {"x", "y"}:
        raise ValueError(f"“{match[0].strip()}” has letters other than x and y")
    return Name(label=label or "", equation=equation), match.start(3) + len(right)


def coordinates_at(text: str, start: int) -> tuple[tuple[Term, Term], int] | None:
    if not (match := _COORDINATES.match(text, start)):
        return None
    return (_finite(match[1]), _finite(match[2])), match.end()


def _finite(text: str) -> Term:
    term = school_term(text)
    if (value := constant(term)) is None or abs(value) > NUMBER:
        raise ValueError(f"“{text.strip()}” is not a number between -1e9 and 1e9")
    return term


def _size(unit: str) -> float | None:
    return next((v for k, v in _CENTIMETRES.items() if unit.split()[-1].startswith(k)), None)


class Units:
    """Lengths are drawn in the first unit that a request uses."""

    def __init__(self) -> None:
        self.base: float | None = None
        self.converted = False
        self.name = ""
        """The symbol of that unit."""

    def factor_to(self, symbol: str) -> float:
        """What a drawn length is multiplied by to give it in this unit."""
        sizes = {name: size for size, name in _SYMBOLS.items()}
        return self.base / sizes[symbol] if self.base and symbol in sizes else 1

    def symbol_at(self, text: str, start: int) -> tuple[str, int]:
        """The symbol of the unit of length that stands here, if any, and the end of any unit."""
        match = _UNIT.match(text, start)
        if not match or (match[1].isupper() and len(match[1]) <= 2):
            return "", start
        return _SYMBOLS.get(_size(match[1].lower()) or 0, ""), match.end()

    def number_at(self, text: str, start: int) -> tuple[Amount, int] | None:
        if not (match := _NUMBER.match(text, start)):
            return None
        mixed = re.fullmatch(r"(\d+) (\d+/\d+)", match[0])
        return self.with_unit(
            _finite("+".join(mixed.groups()) if mixed else match[0]), text, match.end()
        )

    def with_unit(self, term: Term, text: str, end: int) -> tuple[Amount, int]:
        match = _UNIT.match(text, end)
        counts = (
            match
            and match[1].lower() in ("feet", "foot")
            and re.search(r"(?i)(the|first|last|these|those|its|their|all) \w+$", text[:end])
        )
        if not match or counts or (match[1].isupper() and len(match[1]) <= 2):  # CM and M are names
            return Amount(term), end
        unit = match[1].lower()
        before = text[max(end - 100, 0) : end]
        if unit == "%" and (_BY.search(before) or _MORE.match(text, match.end())):
            words = f"{before.split()[-1]}%"
            raise Refusal("not_understood", f"Give “{words}” as a factor, such as 1.2.", words)
        if unit == "%":
            return Amount(call("/", term, 100)), match.end()
        if unit == "°" and (minutes := _MINUTES.match(text, match.end())):
            for part, whole in zip(minutes.groups(), (60, 3600), strict=True):
                term = call("+", term, call("/", part, whole)) if part else term
            return Amount(term, "degrees"), minutes.end()
        if unit.startswith(("°", "deg")):
            return Amount(term, "degrees"), match.end()
        if unit.startswith("rad"):
            return Amount(call("/", call("*", term, 180), "pi"), "degrees"), match.end()
        squared = bool(match[2]) or unit.startswith("sq")
        size = _size(unit)
        self.base = self.base or size
        self.name = _SYMBOLS.get(self.base or 0, "")
        if size and self.base and size != self.base:
            term = call("*", term, as_term((size / self.base) ** (1 + squared)))
            self.converted = True
        return Amount(term, "length"), match.end()


def spelled(letter: str) -> str:
    """One spelling for A1, A_1 and A₁. GeoGebra has no star, so A* becomes A'."""
    return re.sub(r"(?<=[^\W\d_])(\d+)", r"_\1", letter).replace("*", "'")
