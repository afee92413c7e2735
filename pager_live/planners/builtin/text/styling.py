"""Words of style that follow what they describe, such as `in red` or `as a dotted line`, as one
token.
"""

import re
from typing import get_args

from pager_live.plan.model import Colour
from pager_live.planners.builtin.text.scanner import Token
from pager_live.planners.builtin.text.sentences import is_joint

COLOURS = get_args(Colour)
STYLES = {*COLOURS, "dashed", "dotted", "shaded", "unlabelled", "pale", "unmixed", "patterned"}
STROKE = "stroke"
"""Stands among the styles of `with a red line`, which cannot be said of a point."""
THROUGHOUT = "throughout"
"""Stands among those of `without labels`, which holds for all that its sentence brings in."""
_LEAD = re.compile(
    r"(?:(?:drawn|shown|marked|highlighted|outlined|colou?red|painted|left) ?)?"
    r"(?:(?P<link>in|with|using|as|by)(?: an?)?)?"
)
_LINES = re.compile(r"(?:line|line segment|segment|curve|outline)s?")
_INKS = re.compile(r"colou?r|ink|pen|pencil")


def styled(text: str, tokens: list[Token], lines: bool) -> list[Token]:
    """Without `lines`, the line of `with a red line` stays an object of its own."""
    found: list[Token] = []
    index = 0
    while index < len(tokens):
        words, end = _run_at(text, tokens, index, lines)
        span = tokens[index].span[0], tokens[end - 1].span[1]
        found.append(Token(span, {"STYLE": [words]}) if words else tokens[index])
        index = end
    return _with_labels(text, found)


def _style(token: Token) -> str:
    return next((word for word in token.senses.get("ADJECTIVE", []) if word in STYLES), "")


def _said(text: str, tokens: list[Token]) -> str:
    return " ".join(text[slice(*token.span)].lower() for token in tokens)


def _run_at(text: str, tokens: list[Token], start: int, lines: bool) -> tuple[tuple[str, ...], int]:
    """The styles that begin here, and where they end."""
    first = next((k for k in range(start, len(tokens))[:4] if _style(tokens[k])), None)
    lead = _LEAD.fullmatch(_said(text, tokens[start:first])) if first is not None else None
    if first is None or lead is None:
        return (), start + 1
    ends, end = [], first
    while end < len(tokens) and (_style(tokens[end]) or _goes_on(text, tokens[end])):
        end += 1
        ends += [end] * bool(_style(tokens[end - 1]))
    for end in ends[::-1] if lead[0] else ends[-1:]:
        words = tuple(filter(None, map(_style, tokens[first:end])))
        tail, after = _said(text, tokens[end : end + 1]), tokens[end + 1 : end + 2]
        if _INKS.fullmatch(tail):
            return words, end + 1
        if lines and lead["link"] and _LINES.fullmatch(tail):
            is_all = lead["link"] == "as" and not (after and "NAME" in after[0])
            if is_all or not after or is_joint(after[0]):
                return (*words, STROKE), end + 1
        heads = {"NOUN", "ADJECTIVE"} | (set() if lead[0] else {"NAME"})
        if end == len(tokens) or not tokens[end].senses.keys() & heads:
            return words, end
    return (), start + 1


def _goes_on(text: str, token: Token) -> bool:
    """`red and dashed`, `shaded in blue`"""
    return is_joint(token) or _said(text, [token]) in ("in", "with")


def _with_labels(text: str, tokens: list[Token]) -> list[Token]:
    """`without labels` is said of what it follows. On its own, or with an exception, it is a
    command for the whole figure.
    """
    found: list[Token] = []
    hides = False
    for index, token in enumerate(tokens):
        if hides and _excepts(text, tokens[index:]):
            found = found[:-1] if is_joint(found[-1]) else found
            token = Token(token.span, {"LINK": ["except"]})
        elif "UNLABELLED" in token:
            excepts = any(_excepts(text, tokens[k:]) for k in (index + 1, index + 2))
            is_apart = not found or is_joint(found[-1])
            found += [Token(token.span, {"COMMA": [""]})] * (excepts and not is_apart)
            whole = {"VERB": ["no_labels"]} if excepts or is_apart else None
            token = Token(token.span, whole or {"STYLE": [("unlabelled", THROUGHOUT)]})
        elif token.senses.get("VERB") == ["unlabel"] and found and not is_joint(found[-1]):
            found.append(Token(token.span, {"COMMA": [""]}))  # a square with no labels on A and B
        hides = hides or token.senses.get("VERB") in (["unlabel"], ["no_labels"])
        found.append(token)
    return found


def _excepts(text: str, tokens: list[Token]) -> bool:
    if len(tokens) < 2:
        return False
    is_but = _said(text, tokens[:1]) == "but" and tokens[1].senses.keys() & {"NAME", "DETERMINER"}
    return bool(is_but or {"other", "except"} & {*tokens[0].senses.get("LINK", [])})
