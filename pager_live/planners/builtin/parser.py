"""The likeliest readings of a sentence: the frames rank all its parses."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from lark.parsers.earley_forest import SymbolNode, TokenNode

from pager_live.planners.builtin import clause_rules, modifier_rules, phrase_rules, style_rules
from pager_live.planners.builtin.forest import forest_of
from pager_live.planners.builtin.syntax import Clause
from pager_live.planners.builtin.text.scanner import Token

KEPT = 6
"""Readings kept for each part of a sentence."""
FAR_FETCHED = 1.6
"""A reading that costs this much more than the best is not what the writer meant."""
_WIDER = {"sentence": 2, "predicate": 3}
"""A predicate cannot be judged until it has its subject, so more of its readings are kept."""
_RULES = vars(clause_rules) | vars(modifier_rules) | vars(phrase_rules) | vars(style_rules)
Ranked = list[tuple[float, Any]]


def readings(tokens: list[Token]) -> list[tuple[Clause, ...]]:
    """Best first; none if the sentence has no reading."""
    if (forest := forest_of(tokens)) is None:
        return []
    ranked = _Ranking(tokens).best(forest)
    return [clauses for cost, clauses in ranked if cost <= ranked[0][0] + FAR_FETCHED]


def longest_beginning(tokens: list[Token]) -> int:
    """How many of these tokens can be read as a sentence. A long one is tried at its pauses."""
    for count in range(len(tokens) - 1, 1, -1):
        is_pause = tokens[count].senses.keys() & {"COMMA", "AND"}
        if (count < 12 or is_pause) and readings(tokens[:count]):
            return count
    return 0


class _Ranking:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.known: dict[int, Ranked] = {}

    def best(self, node: SymbolNode) -> Ranked:
        """The best meanings of a rule, or the best lists of parts of an unfinished one."""
        if id(node) not in self.known:
            self.known[id(node)] = []
            costs: dict[Any, float] = {}
            for cost, value in (
                found for packed in node.children for found in self._ways(node, packed)
            ):
                costs[value] = min(cost, costs.get(value, cost))
            kept = KEPT * (8 if node.is_intermediate else _WIDER.get(node.s.name, 1))
            self.known[id(node)] = sorted(((c, v) for v, c in costs.items()), key=lambda r: r[0])[
                :kept
            ]
        return self.known[id(node)]

    def _ways(self, node: SymbolNode, packed: Any) -> Iterator[tuple[float, Any]]:
        rule = packed.rule
        lefts = self.best(packed.left) if packed.left else [(0.0, ())]
        if not lefts:
            return
        if isinstance(packed.right, TokenNode):
            category = rule.expansion[len(lefts[0][1])].name
            rights = [
                (rank / 20, sense)
                for rank, sense in enumerate(packed.right.token.value.senses[category])
            ]
        else:
            rights = self.best(packed.right)
        span = self.tokens[node.start].span[0], self.tokens[node.end - 1].span[1]
        for (left_cost, before), (right_cost, last) in product(lefts, rights):
            if node.is_intermediate:
                yield left_cost + right_cost, (*before, last)
            elif rule.alias is None:
                yield left_cost + right_cost, " ".join(symbol.name for symbol in rule.expansion)
            elif (built := _RULES[rule.alias](span, *before, last)) and not (
                style_rules.is_misplaced(built[1])
            ):
                yield left_cost + right_cost + built[0], built[1]
