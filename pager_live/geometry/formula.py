"""Terms: the one small language of names, numbers, arithmetic and calls such as `dist(A,B)/2`.

Text is parsed into a tree and evaluated from the tree. It is never run as code.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from lark import Lark, LarkError, Token, Transformer

from pager_live import limits

CONSTANTS = {"pi": math.pi, "ℯ": math.e}
FUNCTIONS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    "neg": operator.neg,
    "abs": abs,
    "sqrt": math.sqrt,
    "cbrt": math.cbrt,
    "exp": math.exp,
    "ln": math.log,
    "lg": math.log10,
    "sin": math.sin,
    "cos": math.cos,
    "tan": math.tan,
    "asin": math.asin,
    "acos": math.acos,
    "atan": math.atan,
}
_BINDING = {"=": 0, "+": 1, "-": 1, "*": 2, "/": 2, "neg": 2, "^": 3}
_GRAMMAR = r"""
?start: sum | sum EQUALS sum -> infix
?sum: product | sum (PLUS | MINUS) product -> infix
?product: signed | product (TIMES | OVER) signed -> infix | product power -> beside
?signed: power | MINUS signed -> negative | PLUS signed -> positive
?power: atom | atom CARET signed -> infix
?atom: NUMBER -> leaf | NAME -> leaf | NAME "(" (start ("," start)*)? ")" -> call | "(" sum ")"
EQUALS: "="
PLUS: "+"
MINUS: "-"
TIMES: "*"
OVER: "/"
CARET: "^"
NUMBER: /[0-9]+(\.[0-9]+)?|\.[0-9]+/
NAME: /[^\W\d]\w*'*/
%ignore " "
"""


class Term(NamedTuple):
    """A number or a name when `args` is None, and otherwise a call."""

    head: str
    args: tuple[Term, ...] | None = None

    @property
    def parts(self) -> tuple[Term, ...]:
        return self.args or ()

    @property
    def is_name(self) -> bool:
        return self.args is None and not self.is_number

    @property
    def is_number(self) -> bool:
        return self.args is None and (self.head[0] in "0123456789." or self.head in CONSTANTS)

    def walk(self) -> Iterator[Term]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def substitute(self, terms: Mapping[str, Term]) -> Term:
        if self.args is None:
            return terms.get(self.head, self)
        return Term(self.head, tuple(part.substitute(terms) for part in self.args))

    def __str__(self) -> str:
        return spell(self)


def call(head: str, *args: Term | str | float) -> Term:
    """A call whose arguments may be given as names or plain numbers."""
    return Term(head, tuple(map(as_term, args)))


def as_term(value: Term | str | float) -> Term:
    if isinstance(value, Term):
        return value
    if isinstance(value, str):
        return Term(value)
    if value < 0:
        return call("neg", -value)
    return Term(f"{value:.12f}".rstrip("0").rstrip("."))


@lru_cache(maxsize=1 << 14)
def names_in(term: Term) -> frozenset[str]:
    return frozenset(part.head for part in term.walk() if part.is_name)


def degree(term: Term) -> float:
    """A bound on the degree of a polynomial in its names. Infinite for what is no polynomial."""
    if term.args is None or not names_in(term):
        return int(term.is_name)
    degrees = [degree(part) for part in term.args]
    if term.head in ("+", "-", "neg") or (term.head == "/" and not degrees[1]):
        return max(degrees)
    if term.head == "^" and (power := constant(term.args[1]) or 0) > 0 and power % 1 == 0:
        return degrees[0] * power
    return sum(degrees) if term.head == "*" else math.inf


def spell(term: Term, special: Callable[[Term], str | None] = lambda _: None) -> str:
    """The term as text. `special` may give its own spelling for any part."""

    def inner(part: Term, least: int) -> str:
        loose = part.args is not None and _BINDING.get(part.head, 9) < least
        return f"({spell(part, special)})" if loose else spell(part, special)

    if (own := special(term)) is not None:
        return own
    if term.args is None:
        return term.head
    if term.head == "neg":
        return f"-{inner(term.args[0], 3)}"
    if (binding := _BINDING.get(term.head)) is not None:
        left, right = term.args
        return f"{inner(left, binding + (term.head == '^'))}{term.head}{inner(right, binding + 1)}"
    return f"{term.head}({','.join(spell(part, special) for part in term.args)})"


def number(term: Term, **variables: float) -> float:
    """The value of plain arithmetic. Raises ValueError, KeyError or an ArithmeticError."""
    if term.args is not None:
        return FUNCTIONS[term.head](*(number(part, **variables) for part in term.args))
    if term.is_name:
        return variables[term.head]
    return CONSTANTS.get(term.head) or float(term.head)


def constant(term: Term) -> float | None:
    """The value of a term that measures nothing, or None."""
    try:
        value = number(term)
    except (KeyError, ValueError, ArithmeticError):
        return None
    return value if math.isfinite(value) else None


class _Build(Transformer[Token, Term]):
    def leaf(self, items: list[Token]) -> Term:
        return Term(str(items[0]))

    def infix(self, items: tuple[Term, Token, Term]) -> Term:
        return Term(str(items[1]), (items[0], items[2]))

    def beside(self, items: list[Term]) -> Term:
        return Term("*", tuple(items))

    def negative(self, items: list[Term]) -> Term:
        return Term("neg", (items[1],))

    def positive(self, items: list[Term]) -> Term:
        return items[1]

    def call(self, items: list[Term]) -> Term:
        head, args = str(items[0]), tuple(items[1:])
        if head in ("x", "y", *CONSTANTS) and len(args) == 1:  # x(x+1) is a product
            return Term("*", (Term(head), args[0]))
        if head in FUNCTIONS and len(args) != 1:
            raise ValueError(f"{head} takes one number")
        return Term(head, args)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Build())


@lru_cache(maxsize=1 << 12)
def parse(text: str) -> Term:
    """Raises ValueError for text that is no term."""
    if len(text) > limits.WORD:
        raise ValueError(f"a formula may have at most {limits.WORD} characters")
    try:
        term: object = _parser().parse(text)
    except LarkError as error:
        raise ValueError(f"“{text}” is not a name, a number or a formula") from error
    assert isinstance(term, Term)
    level = [term]
    for _ in range(2 * limits.NESTING):  # a pair of brackets often holds two levels of signs
        if not (level := [part for outer in level for part in outer.parts]):
            return term
    raise ValueError("a formula is nested too deeply")
