"""Every parse of a sentence, by Lark's Earley parser."""

from collections.abc import Iterator
from copy import copy
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Lark, UnexpectedInput
from lark import Token as LarkToken
from lark.grammar import NonTerminal, Rule
from lark.lexer import Lexer
from lark.parsers.earley_forest import SymbolNode

from pager_live.planners.builtin.text.scanner import Token


class _Given(Lexer):
    """The tokens are made already, so Lark is to expect no patterns for them."""

    def __init__(self, _: object) -> None:
        pass

    def lex(self, *_: object) -> Iterator[LarkToken]:
        return iter(())


@cache
def _earley() -> Any:
    grammar = files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")
    earley = Lark(grammar, start="sentence", lexer=_Given, ambiguity="forest").parser.parser
    # A token may be of several categories, where Lark would compare one type.
    earley.term_matcher = lambda terminal, token: terminal.name in token.value
    return earley


@cache
def _predictions(symbol: NonTerminal, categories: frozenset[str]) -> list[Rule]:
    """Of the rules that may begin a symbol, those that fit a token of these categories."""
    earley = _earley()

    def fits(rule: Rule) -> bool:
        for part in rule.expansion:
            if any(first.name in categories for first in earley.FIRST[part]):
                return True
            if part not in earley.NULLABLE:
                return False
        return True

    return [*filter(fits, earley.predictions[symbol])]


class _Stream:
    """Gives the parser its tokens, and its predictions by the next token.

    Left to itself, it predicts every rule, and again for each item that expects the same symbol.
    That is most of its time.
    """

    def __init__(self, tokens: list[Token]) -> None:
        self._tokens, self._asked = tokens, set[NonTerminal]()
        self._next = frozenset(tokens[0].senses if tokens else ())

    def lex(self, _: object) -> Iterator[LarkToken]:
        for index, token in enumerate(self._tokens):
            self._next, self._asked = frozenset(token.senses), set()
            carrier = LarkToken("WORD", str(index), start_pos=index)
            carrier.value = token
            yield carrier
        self._next, self._asked = frozenset(), set()

    def __getitem__(self, symbol: NonTerminal) -> list[Rule]:
        if symbol in self._asked:
            return []
        self._asked.add(symbol)
        return _predictions(symbol, self._next)


def forest_of(tokens: list[Token]) -> SymbolNode | None:
    earley = copy(_earley())
    earley.predictions = stream = _Stream(tokens)
    try:
        forest: SymbolNode = earley.parse(stream, "sentence")
    except UnexpectedInput:
        return None
    return forest
