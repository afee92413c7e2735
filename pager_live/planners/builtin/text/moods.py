"""Which sentences of a problem give facts, which ask, and which are to be proved."""

from collections.abc import Iterator
from typing import NamedTuple

from pager_live.errors import Refusal
from pager_live.planners.builtin.text.scanner import Token
from pager_live.planners.builtin.text.sentences import is_joint, sentences

_SUPPOSING = (
    "if",
    "when",
    "given",
    "given that",
    "provided",
    "provided that",
    "assuming",
    "suppose",
)


class Passage(NamedTuple):
    tokens: list[Token]
    claimed: bool = False


def passages(text: str, tokens: list[Token]) -> list[Passage]:
    """What is supposed comes before what is asked of it, whatever their order in the sentence."""
    moods = _Moods(text)
    periods = list(_periods(tokens))
    for index, (period, stop) in enumerate(periods):
        later = [token for rest, _ in periods[index + 1 :] for token in rest]
        moods.read(period, stop, any(_is_goal(token) or "BLANK" in token for token in later))
    return moods.found


def _periods(tokens: list[Token]) -> Iterator[tuple[list[Token], Token | None]]:
    period: list[Token] = []
    for token in tokens:
        if "STOP" not in token:
            period.append(token)
        elif _trimmed(period):
            yield _trimmed(period), token
            period = []
    if _trimmed(period):
        yield _trimmed(period), None


def _asks(token: Token) -> bool:
    return token.senses.get("VERB") == ["ask"]


def _is_goal(token: Token) -> bool:
    return "PROVE" in token or _asks(token)


def _is_pause(token: Token) -> bool:
    return is_joint(token) or bool(token.senses.keys() & {"THEN", "COLON"})


def _trimmed(tokens: list[Token]) -> list[Token]:
    words = [index for index, token in enumerate(tokens) if not _is_pause(token)]
    return tokens[words[0] : words[-1] + 1] if words else []


def _states(tokens: list[Token]) -> bool:
    """Whether these words have a verb of their own, outside any relative clause."""
    for token in tokens:
        if token.senses.keys() & {"WHICH", "SUCH", "WHERE", "WHOSE", "WITH"}:
            return False
        if token.senses.keys() & {"EQUATION", "BE"} or token.senses.keys() == {"FINITE"}:
            return True
        if token.senses.keys() == {"FINITE", "LINK"}:
            return True
    return False


class _Moods:
    def __init__(self, text: str) -> None:
        self.text = text
        self.found: list[Passage] = []
        self.heading: Token | None = None
        """The `prove that` or `find` that the next sentence may go on from."""
        self.listing = False
        self.has_claim = False
        self.has_case = False
        """Whether something was supposed for one question alone."""

    def _words(self, token: Token) -> str:
        return self.text[slice(*token.span)].lower()

    def read(self, period: list[Token], stop: Token | None, goal_follows: bool) -> None:
        if period[2:] and "LET" in period[0] and "COMMA" in period[1]:
            period = [period[0], *period[2:]]
        pieces = self._pieces(period)
        first = pieces[0][0]
        if self._words(first) in ("if", "when") and any(map(_is_goal, period)):
            if self.has_case:
                words = self.text[period[0].span[0] : period[-1].span[1]]
                why = f"“{words}” starts a second case. Give each case as a request of its own."
                raise Refusal("not_understood", why, words)
            self.has_case = True
        is_plain = len(pieces) == 1 and not first.senses.keys() & {"VERB", "PROVE", "LET"}
        is_plain = is_plain and not any("BLANK" in token for token in period)
        if is_plain and self.heading:
            pieces = [[self.heading, *period]]
        elif is_plain and self.has_claim and not goal_follows:
            words = self.text[period[0].span[0] : period[-1].span[1]]
            why = f"I cannot tell whether “{words}” is given or is to be proved."
            raise Refusal("not_understood", why, words)
        else:
            self.listing = False
        for piece in pieces:
            if "PROVE" in piece[0]:
                self._claim(_trimmed(piece[1:]))
            elif _asks(piece[0]):
                self._question(piece[0], _trimmed(piece[1:]))
            else:
                self._statements(piece)
        last = pieces[-1]
        self.listing = self.listing or (_is_goal(last[0]) and not _trimmed(last[1:]))
        runs_on = "PROVE" in last[0] and stop is not None and self._words(stop) == ";"
        self.heading = last[0] if _is_goal(last[0]) and (self.listing or runs_on) else None

    def _pieces(self, period: list[Token]) -> list[list[Token]]:
        pieces: list[list[Token]] = []
        for index, token in enumerate(period):
            if self._words(token) == "show" and _states(period[index + 1 :]):
                token = Token(token.span, {"PROVE": [""]})
            fronted = (
                len(pieces) == 1
                and pieces[0][0].senses.keys() & {"LINK", "WITH"}
                and not _states(pieces[0])
            )
            is_wish = "WISH" in token and any(map(_is_goal, period[index + 1 : index + 2]))
            if is_wish and (self.found or any("NAME" in word for word in period)):
                continue  # “I need to find AB” asks as “find AB” does
            if not pieces or "PROVE" in token or (_asks(token) and not fronted):
                pieces.append([])
            pieces[-1].append(token)
        return pieces

    def _given(self, tokens: list[Token]) -> None:
        self.found += map(Passage, sentences(tokens))

    def _statements(self, tokens: list[Token]) -> None:
        """A blank makes a question of its clause, and `if ... then` a claim of what follows."""
        while blank := next((k for k, token in enumerate(tokens) if "BLANK" in token), 0):
            subject = tokens[: blank - 1]
            verb = tokens[blank - 1].senses
            if "BE" not in verb and "equal" not in verb.get("LINK", []) + verb.get("FINITE", []):
                self._given(tokens[: blank + 1])
                return
            subject = subject[:-1] if subject and "BE" in subject[-1] else subject
            start = self._subject_start(subject)
            self._given(subject[:start])
            if _trimmed(subject[start:]):
                ask = Token(subject[start].span, {"VERB": ["ask"]})
                self._question(ask, [*_trimmed(subject[start:]), tokens[blank]])
            tokens = _trimmed(tokens[blank + 1 :])
        then = next((k for k, t in enumerate(tokens) if self._words(t) == "then"), 0)
        supposes = any(self._words(token) == "if" for token in tokens[:then])
        rest = _trimmed(tokens[then:])
        if supposes and rest and not rest[0].senses.keys() & {"VERB", "LET"} and _states(rest):
            self._given(tokens[:then])
            self._claim(rest)
        else:
            self._given([token for token in tokens if "BLANK" not in token])

    def _subject_start(self, tokens: list[Token]) -> int:
        """After the last `then` or comma, or else the last `and` that follows a statement."""
        pauses = [k for k, t in enumerate(tokens) if _is_pause(t) and "AND" not in t]
        start = pauses[-1] + 1 if pauses else 0
        ands = [k for k, t in enumerate(tokens) if "AND" in t and _states(tokens[start:k])]
        return ands[-1] + 1 if ands else start

    def _supposed(self, tokens: list[Token]) -> list[Token]:
        """Reads a trailing `if ...` or `, where ...`, and gives what stands before it."""
        for index, token in enumerate(tokens[1:], 1):
            aside = self._words(token) == "where" and "COMMA" in tokens[index - 1]
            if aside or ("SUCH" in token and self._words(token) in _SUPPOSING):
                self._given(_trimmed(tokens[index + 1 :]))
                return _trimmed(tokens[:index])
        return tokens

    def _question(self, verb: Token, tokens: list[Token]) -> None:
        if tokens := self._supposed(tokens):
            if "BLANK" in tokens[-1]:
                verb = Token(verb.span, verb.senses | {"BLANK": tokens.pop().senses["BLANK"]})
            self._given([verb, *tokens])

    def _claim(self, tokens: list[Token]) -> None:
        self.has_claim = True
        if tokens and self._words(tokens[0]) in (*_SUPPOSING, "in", "for"):
            thens = [k for k, token in enumerate(tokens) if "THEN" in token]
            commas = [k for k, token in enumerate(tokens) if "COMMA" in token]
            if not thens and len(commas) != 1:
                words = self.text[tokens[0].span[0] : tokens[-1].span[1]]
                why = f"I cannot tell how much of “{words}” is given. Put “then” before the claim."
                raise Refusal("not_understood", why, words)
            cut = (thens or commas)[0]
            self._given(tokens[:cut])
            tokens = _trimmed(tokens[cut:])
        parts: list[list[Token]] = [[]]
        for token in self._supposed(tokens):
            if self._words(token) == "that" and parts[-1] and is_joint(parts[-1][-1]):
                parts.append([])
            else:
                parts[-1].append(token)
        self.found += [Passage(words, True) for part in parts for words in sentences(part)]
