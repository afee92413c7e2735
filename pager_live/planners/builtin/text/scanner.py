"""Words, names and numbers, each with every sense that it could have."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from pager_live.errors import Refusal
from pager_live.geometry.formula import as_term, call, constant
from pager_live.planners.builtin.frames import NOUNS
from pager_live.planners.builtin.syntax import Amount, Name, Span
from pager_live.planners.builtin.text import notation
from pager_live.planners.builtin.text.formulas import Formulas
from pager_live.planners.builtin.text.lexicon import FRACTIONS, NUMBERS, Senses, lexicon
from pager_live.planners.builtin.text.normalise import QUOTE
from pager_live.planners.builtin.text.notation import LABEL, POINT, SMALL_POINT, spelled
from pager_live.planners.builtin.text.rubric import BLANK

_WORD = re.compile(r" ?('s\b|\\?[^\W\d_][\w']*(?:\*(?![\w(]))?|\d+(?:st|nd|rd|th)\b|\d+|\S)")
_CAPITALS = re.compile(rf"(?:{POINT.pattern})+")
_SMALL = re.compile(rf"(?:{SMALL_POINT.pattern})+")
_SIGNS: dict[str, Senses] = {
    **{sign: {"STOP": [""]} for sign in ".;?!"},
    **{sign: {"COMMA": [""]} for sign in ",()"},
    **{sign: {"SIGN": [sign]} for sign in "-/"},
    "+": {"SIGN": ["+"], "AND": [""]},
}
_GREEK = {"omega": "ω", "gamma": "γ", "alpha": "α", "beta": "β", "sigma": "σ", "ell": "l"}
_SOUGHT = re.compile(r"(?i:find|values? of|solve for) ([b-zα-ω])\b(?=\s*(?:[.,?]|and\b|if\b|$))")
_CIRCLES = re.compile(r"[Cc]ircles? ((?:[CGKSW]_?\d\b(?:,? and |, )?)+)")

_RELATING = ("∥", "⊥", "≅", "∼", "∈", "=", "<", ">", "≠", "≤", "≥")
_MULTIPLES = {"twice": 2, "double": 2, "thrice": 3, "triple": 3}
_SHORTHAND = {"r": "radius", "k": "factor"}
_ALSO_NOUNS = ("perpendicular", "parallel", "tangent", "perp", "normal", "⊥")
_LOOSE = ("lie", "lies", "lying", "sitting", "up", "down", "somewhere")
LONGEST_WORDING = 9


@dataclass
class Token:
    span: Span
    senses: Senses

    def __contains__(self, category: str) -> bool:
        return category in self.senses


@dataclass
class Scanner:
    text: str
    quotes: list[str]
    tokens: list[Token] = field(default_factory=list)
    units: notation.Units = field(default_factory=notation.Units)
    readings: list[str] = field(default_factory=list)
    unknown: list[Span] = field(default_factory=list)
    letters: set[str] = field(default_factory=set)
    names: Mapping[str, bool] = field(default_factory=dict)
    unknowns: set[str] = field(default_factory=set)
    """The letters that stand for numbers."""

    def __post_init__(self) -> None:
        words = re.findall(r"[^\W\d_][\w']*", self.text)
        self.shouted = not any(word[1:].islower() for word in words if len(word) > 2)
        starts = {m[1] for m in re.finditer(r"(?:^|[.?!] )([A-Z]) ", self.text)} | {"I"}
        self.unknowns |= {*_SOUGHT.findall(self.text)}
        self.circles = {
            word
            for listed in _CIRCLES.findall(self.text)
            for word in re.findall(r"[A-Z]_?\d", listed)
            if not re.search(rf"[A-Z\d]{word}|{word}[A-Z]", self.text)
        }
        self.lower_case = not any(_CAPITALS.fullmatch(word) for word in words if word not in starts)

    def scan(self) -> None:
        start = 0
        while start < len(self.text):
            if self.text[start] == " ":
                start += 1
                continue
            try:
                senses, end = self._notation(start) or self._words(start)
            except ValueError as error:
                rest = self.text[start:].split(". ")[0]
                raise Refusal(
                    "not_understood", f"I cannot read a formula: {error}.", rest
                ) from error
            if not self._joins_name(senses, end) and "COURTESY" not in senses:
                self.tokens.append(Token((start, end), senses))
            start = end

    def _notation(self, start: int) -> tuple[Senses, int] | None:
        text = self.text
        if text[start] == QUOTE:
            words = self.quotes.pop(0)
            names = [_name(words)] if _CAPITALS.fullmatch(words) or LABEL.fullmatch(words) else []
            return {"NAME": [*names, Name(quote=words)]}, start + 1
        if text[start] == BLANK:
            symbol, end = self.units.symbol_at(text, start + 1)
            return {"BLANK": [symbol]}, end
        formulas = Formulas(self.text, self.units, self.unknowns)
        if formula := formulas.token(start, [token.senses for token in self.tokens[-2:]]):
            return formula
        if text[start] == ":":
            tight = re.search(r"([A-Z\d')]|\b[a-z]{2}) ?$", text[:start]) and re.match(
                r": ?(\d|[A-Za-z]{2}'? ?[=:]|[A-Z]{2}\b(?! [a-z]))", text[start:]
            )
            ratio = tight and not re.search(r"[A-Z]{3}$", text[:start])
            return ({"SIGN": [":"]} if ratio else {"COLON": [""]}), start + 1
        if place := notation.coordinates_at(text, start):
            return {"NAME": [Name(at=place[0])]}, place[1]
        if equation := notation.equation_at(text, start):
            return {"NAME": [equation[0]]}, equation[1]
        after_value = self.tokens and ("NUMBER" in self.tokens[-1] or "NAME" in self.tokens[-1])
        minus = (
            text[start] == "-"
            and after_value
            and self.tokens[-1].senses.keys() <= {"NUMBER", "NAME", "COUNT"}
        )
        if minus or re.match(r"\d+(st|nd|rd|th)\b|9 point circle", text[start:]):
            return None
        if number := self.units.number_at(text, start):
            return self._number(*number)
        return None

    def _number(self, amount: Amount, end: int) -> tuple[Senses, int]:
        value, senses = constant(amount.term), {}
        if sided := re.match(r" (sided|(?=gons?\b))", self.text[end:]):
            return {"ADJECTIVE": [f"{value:g} sided"]}, end + sided.end()
        if not amount.unit and value is not None and value == round(value) and value > 0:
            senses["COUNT"] = [round(value)]
        return senses | {"NUMBER": [amount]}, end

    def _words(self, start: int) -> tuple[Senses, int]:
        words: list[str] = []
        ends = [start]
        while len(words) < LONGEST_WORDING and (match := _WORD.match(self.text, ends[-1])):
            words.append(match[1])
            ends.append(match.end())
        if not words:
            self.unknown.append((start, start + 1))
            return {}, start + 1
        word = words[0]
        if word in _SIGNS:
            return _SIGNS[word], ends[1]
        if spoken := self._spoken_number([w.lower() for w in words], ends):
            return spoken
        keys = [self._key(word, index) for index, word in enumerate(words)]
        size = next((n for n in range(len(keys), 0, -1) if tuple(keys[:n]) in lexicon()), 0)
        senses = dict(lexicon()[tuple(keys[:size])]) if size else {}
        if size > 1:
            return self._shorter(keys, size, ends) or (senses, ends[size])
        following = lexicon().get(tuple(keys[1:2]), {}).keys()
        if "DETERMINER" in senses and "NOUN" in following and not following & {"FINITE", "VERB"}:
            senses.pop("PRONOUN", None)
        before = self.tokens[-1].senses.keys() if self.tokens else set()
        led = (
            before & {"NOUN", "LINK", "FINITE"} if keys[2:3] == ["to"] or self.lower_case else set()
        )
        is_article = (
            word in ("a", "A")
            and following & {"NOUN", "ADJECTIVE"}
            and not following & {"FINITE", "LINK"}
            and not led
        )
        is_article = is_article and (word == "a" or not self.tokens or "STOP" in self.tokens[-1])
        if not is_article and (name := self._name(word, bool(senses))):
            if (
                word == "A"
                and self.tokens
                and not {"STOP", "COLON"} & self.tokens[-1].senses.keys()
                and not self.shouted
            ):
                senses = {}
            name = name._replace(opens=self._opens_clause([*keys, ""][1]))
            senses = {k: v for k, v in senses.items() if k != "COURTESY"} | {"NAME": [name]}
            self.letters.update(name.points)
        if word in _RELATING and not self._awaits_noun():
            senses["FINITE"] = senses.get("LINK", [])
        if word in _SHORTHAND and re.match(r" ?= ?[-\d(]", self.text[ends[1] :]):
            senses = {"NOUN": [(_SHORTHAND[word], False)]}
        self.unknown += [] if senses else [(start, ends[1])]
        return senses, ends[1]

    def _shorter(self, keys: list[str], size: int, ends: list[int]) -> tuple[Senses, int] | None:
        """A long wording is not one where its last word starts the next phrase: `in line AB`."""
        after = self.text[ends[size] :]
        following = lexicon().get(tuple(keys[size : size + 1]), {})
        overlapping = (tuple(keys[size - 1 : end]) for end in range(size + 1, len(keys) + 1))
        longer = any(
            lexicon().get(wording, {}).keys() & {"LINK", "ADVERB"} for wording in overlapping
        )
        if (
            longer
            and keys[size - 1] in ("on", "to")
            and keys[0] in _LOOSE
            and (rest := lexicon().get(tuple(keys[: size - 1])))
        ):
            return dict(rest), ends[size - 1]  # lie / on the same side of; up / to make
        if (
            lexicon()[tuple(keys[:size])].keys() & {"PRONOUN", "ADVERB"}
            and keys[size - 1] == "two"
            and following.keys() & {"NOUN", "ADJECTIVE"}
            and ("FINITE" not in following or "ADJECTIVE" in following)
        ):
            return dict(lexicon()[tuple(keys[:1])]), ends[1]
        named = re.match(
            r" ?(?:[A-Z]|[b-zα-ω]\b|a\b(?! [a-z]{2})|(?!as|so|to|on|at|in)[a-z]{2}\b"
            r"|through|joining)",
            after,
        )
        if (
            keys[0] == "not"
            and keys[size - 1] in ("line", "collinear")
            and after.startswith(" with")
        ):
            return dict(lexicon()[("not",)]), ends[1]
        states = re.match(r" [A-Z][\w']* (=|is|between|on|lying)", after)
        if keys[size - 1] == "with" and states and keys[0] in ("collinear", "parallel", "tangent"):
            return dict(lexicon()[tuple(keys[:1])]), ends[1]
        if keys[0] in ("in", "not") and keys[size - 1] == "line" and named:
            return dict(lexicon()[tuple(keys[:1])]), ends[1]
        if (
            keys[size - 1] == "in"
            and keys[0] != "in"
            and re.match(r" (it|them|triangle|circle|[A-Z]{3})\b", after)
            and "VERB" in lexicon().get(tuple(keys[:1]), {})
            and "shade" not in lexicon()[tuple(keys[:size])].get("VERB", [])
        ):
            return dict(lexicon()[tuple(keys[:1])]), ends[1]
        if keys[0] in _ALSO_NOUNS and keys[1:size] == ["to"] and self._awaits_noun():
            return dict(lexicon()[tuple(keys[:1])]), ends[1]
        return None

    def _opens_clause(self, following: str) -> bool:
        """A name before ∥, or between a comma and a singular verb, is the subject of a clause."""
        senses = lexicon().get((following,), {})
        is_singular = following.endswith("s") and bool(senses.keys() & {"BE", "FINITE"})
        joints = self.tokens[-2:] if self.tokens and "AND" in self.tokens[-1] else self.tokens[-1:]
        return following in ("∥", "⊥", "∈") or (is_singular and any("COMMA" in t for t in joints))

    def _awaits_noun(self) -> bool:
        """`a tangent to c` has a noun where `a line tangent to c` has a link."""
        if not self.tokens:
            return True
        before = self.tokens[-1]
        if before.senses.keys() & {"NAME", "NOUN", "PRONOUN"} and "COUNT" not in before:
            return False
        opens = before.senses.keys() & {
            "DETERMINER",
            "STOP",
            "VERB",
            "WISH",
            "COUNT",
            "COLON",
            "THEN",
            "ADJECTIVE",
        }
        return bool(opens) and not self.text[slice(*before.span)].endswith("ly")

    def _key(self, word: str, index: int) -> str:
        """Capitals are names, not words, unless everything is in capitals."""
        is_name = _CAPITALS.fullmatch(word) and not self.shouted and word not in ("I", "OK")
        return word if is_name and (index or word != "A") else word.lower()

    def _spoken_number(self, words: list[str], ends: list[int]) -> tuple[Senses, int] | None:
        first, second, third = [*words, "", ""][:3]
        if first in _MULTIPLES:
            return {"NUMBER": [Amount(as_term(_MULTIPLES[first]), times=True)]}, ends[1]
        top = NUMBERS.get(first, 1 if first == "a" else 0)
        bottom = FRACTIONS.get(second.removesuffix("s"))
        is_ordinal = (
            first == "a" and second in ("third", "fourth", "fifth", "sixth") and third != "of"
        )
        if top and bottom and not is_ordinal and third not in ("turn", "circle", "line", "way"):
            return self._number(Amount(call("/", top, bottom), times=True), ends[2])
        if first == "half" and second not in ("turn", "circle", "circles", "line", "way"):
            return {"NUMBER": [Amount(call("/", 1, 2), times=True)]}, ends[1]
        if first not in NUMBERS or tuple(words[:2]) in lexicon() or tuple(words[:3]) in lexicon():
            return None
        size = 2 if top >= 20 and 0 < NUMBERS.get(second, 0) < 10 else 1
        value = top + (NUMBERS[second] if size == 2 else 0)
        amount, end = self.units.with_unit(as_term(value), self.text, ends[size])
        senses, end = self._number(amount._replace(spoken=not amount.unit), end)
        is_plural = any(plural for _, plural in lexicon().get((second,), {}).get("NOUN", []))
        if second == "of" or (is_plural and end == ends[1]):  # “of 3 cm and two of 4 cm” counts
            senses = {category: own for category, own in senses.items() if category != "NUMBER"}
        return (lexicon().get((first,), {}) if end == ends[1] else {}) | senses, end

    def _name(self, word: str, is_word: bool) -> Name | None:
        before = self.tokens[-1] if self.tokens else Token((0, 0), {})
        if word in self.names and (self.names[word] or not _CAPITALS.fullmatch(word)):
            return Name((word,) * self.names[word], word)
        if word in self.circles:
            return Name(label=spelled(word))
        if word.lower() in _GREEK:
            letter = _GREEK[word.lower()]
            return Name(label=letter.upper() if word[0].isupper() else letter)
        if _CAPITALS.fullmatch(word):
            return None if is_word and len(word) > 2 else _name(word)
        if LABEL.fullmatch(word):
            name = _name(word)
            return name if self.lower_case or not name.label.islower() else name._replace(points=())
        if not (self.lower_case and _SMALL.fullmatch(word)):
            return None
        points = tuple(spelled(letter).capitalize() for letter in SMALL_POINT.findall(word))
        if len(set(points)) < len(points) or len(points) > 10:
            return None
        kinds = {NOUNS[noun].kind for noun, _ in before.senses.get("NOUN", []) if noun in NOUNS}
        codes = [ord(point[0]) for point in points]
        in_a_row = codes == list(range(codes[0], codes[0] + len(codes)))
        led = bool(kinds & {"polygon", "angle", "arc", "any"}) or "named" in before.senses.get(
            "LINK", []
        )
        led = (
            led
            or "'" in word
            or not re.search("[aeiouy]", word)
            or "it" in before.senses.get("PRONOUN", [])
        )
        listed = [name for token in self.tokens[-2:-1] for name in token.senses.get("NAME", [])]
        goes_on = "straight" in kinds or (
            any(len(n.points) == 2 for n in listed) and before.senses.keys() & {"AND", "COMMA"}
        )
        if len(points) == 2 and points[0] in self.letters and goes_on:  # the medians ad and be
            return Name(points)
        if set(points) <= self.letters or (not is_word and (len(points) == 2 or in_a_row or led)):
            return Name(points)
        return None

    def _joins_name(self, senses: Senses, end: int) -> bool:
        """P(1, 2), P = (1, 2) and k: x² + y² = 9 are one name each."""
        new = senses.get("NAME", [Name()])[0]
        if not (new.at or new.equation) or new.label:
            return False
        sign = bool(self.tokens) and self.text[slice(*self.tokens[-1].span)] in ("=", ":")
        if len(self.tokens) <= sign:
            return False
        token = self.tokens[-1 - sign]
        old = token.senses.get("NAME", [Name()])[0]
        if not old.label or old.at or old.equation or (new.equation and not sign):
            return False
        if (
            "DETERMINER" in token
            and token.span[1] < len(self.text)
            and not sign
            and self.text[token.span[1]] == " "
            and not self.lower_case
            and old.label == "a"
        ):
            return False
        del self.tokens[-1 - sign :]
        name = old._replace(at=new.at, equation=new.equation)
        self.tokens.append(Token((token.span[0], end), {"NAME": [name]}))
        return True


def _name(word: str) -> Name:
    if LABEL.fullmatch(word):
        latin = word[0].isascii()
        return Name((spelled(word[0].upper() + word[1:]),) if latin else (), spelled(word))
    return Name(tuple(map(spelled, POINT.findall(word))))
