"""One spelling for text as people type and paste it: LaTeX, symbols, numbering and courtesies."""

import logging
import re
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Any

from pager_live.planners.builtin.text.lexicon import known_words
from pager_live.planners.builtin.text.rubric import BLANK, Rubric, without_rubric

QUOTE = "\ue000"
"""Stands in the text for quoted words, which are kept apart so that nothing changes them."""
_QUOTED = re.compile(
    r"""(?<![\w'′])(?:"([^"]*)"|“([^”]*)”|«([^»]*)»|‘([^’]+)’|'([^']+)'(?![\w']))"""
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻ˣ", "0123456789-x")
_LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_SYMBOLS = {
    "−‐‑‒": "-",
    "′’ʹ`´": "'",
    "″": "''",
    "‴": "'''",
    "º˚∘": "°",
    "×·⋅∙": "*",
    "÷⁄∕": "/",
    "⟂": "⊥",
    "‖∥": " ∥ ",
    "∡∢": "∠",
    "∆▵▲": "△",
    "⊙⨀☉": " ⊙ ",
    "▱": " parallelogram ",
    "⌒⏜": " arc ",
    "⟨〈": "(",
    "⟩〉": ")",
    "ℓ": "l",
    "π": " pi ",
    "∶": ":",
    "。": ". ",
    "、，": ", ",
    "；": "; ",
    "≌": "≅",
    "∽~": "∼",
    "⩽≦": "≤",
    "⩾≧": "≥",
    "↦⟶": "→",
    "\u200b\ufeff\u00ad\u0305\u0304\u20d7": "",
}


@cache
def _rewrites() -> list[tuple[re.Pattern[str], str]]:
    parts: dict[str, str] = {}
    rules = []
    for line in (
        files(__package__).joinpath("rewrites.txt").read_text(encoding="utf-8").splitlines()
    ):
        pattern, tab, quoted = line.partition("\t")
        if re.fullmatch(r"\{\w+\}", pattern):
            parts[pattern] = quoted[1:-1]
        elif tab:
            whole = re.sub(r"\{[a-z]+\}", lambda name: parts[name[0]], pattern)
            rules.append((re.compile(whole), quoted[1:-1]))
    return rules


def normalised(text: str) -> tuple[str, list[str], Rubric]:
    """The text in one spelling, its quoted parts in order, and what stood around an exercise."""
    quotes: list[str] = []

    def keep(match: re.Match[str]) -> str:
        quotes.append(next(part for part in match.groups() if part is not None))
        return f" {QUOTE} "

    text = _QUOTED.sub(keep, text.replace(QUOTE, " ").replace(BLANK, " "))
    text = re.sub(
        r"([a-z]+)-[ \t]*\r?\n\s*([a-z]+)", _unbroken, re.sub(r"．(?!\d)|(?<!\d)．", ". ", text)
    )
    if "\\" in text or "$" in text:
        text = _from_latex(text)
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻ˣ]+", lambda raised: f"^({raised[0].translate(_RAISED)})", text)
    text = re.sub("[₀-₉]+", lambda index: f"_{index[0].translate(_LOWERED)}", text)
    text = re.sub(r"(\d*) ?([¼-¾⅐-⅞])", lambda m: f" ({m[1] + '+' if m[1] else ''}{m[2]})", text)
    text = re.sub(r"_\{(\w+)\}", r"_\1", re.sub(r"\^\{([^{}]*)\}", r"^(\1)", text))
    symbols = {ord(sign): plain for signs, plain in _SYMBOLS.items() for sign in signs}
    text = unicodedata.normalize("NFKC", text.translate(symbols)).translate(symbols)
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)  # of any script
    text, rubric = without_rubric(text)
    text = _unnumbered(text)
    for pattern, plain in _rewrites():
        text = pattern.sub(plain, text)
    return re.sub(" +", " ", text).strip(), quotes, rubric


def quoted(text: str, span: tuple[int, int]) -> str:
    """Some words of a normalised text, without the signs that stand for what was taken out."""
    return text[slice(*span)].replace(QUOTE, "“…”").replace(BLANK, "__")


def _unbroken(match: re.Match[str]) -> str:
    """A hyphen at the end of a line is the word's own if both halves are words, and not one."""
    whole = match[1] + match[2]
    known = known_words()
    return f"{match[1]}-{match[2]}" if whole not in known and known >= {*match.groups()} else whole


def _unnumbered(text: str) -> str:
    """A number is a step's only where it opens the text, or is the next in the count."""
    expected = None

    def drop(match: re.Match[str]) -> str:
        nonlocal expected
        before, number = text[: match.start()], int(match[1])
        if before.count("(") > before.count(")"):
            return match[0]
        opens = not before.strip() or (
            number == 1 and re.search(r"([.;]|[a-z]:|\b(that|[Ff]ind|[Pp]rove))\s*$", before)
        )
        follows = number == expected and (
            ")" in match[0] or re.search(r"([.;,]\s*|\n\s*)$", before)
        )
        if not (opens or follows or before.rstrip(" ").endswith("\n")):
            return match[0]
        expected = number + 1
        return ". "

    return re.sub(r"(?<![^\s:.])(?<!\d\.)\(?(\d{1,2})(?:\.?\)|\.(?=\s+\S))", drop, text)


def _from_latex(text: str) -> str:
    text = re.sub(r"\\begin\{[pb]matrix\}(.*?)\\\\(.*?)\\end\{[pb]matrix\}", r"(\1,\2)", text)
    text = re.sub(r"\\underline\s*\{(?:\\hspace\{[^{}]*\}|\\q?quad|[~\s\\])*\}", " __ ", text)
    text = re.sub(r"\\(?:overset|stackrel)\s*\{\\frown\}", r"\\overarc", text)
    text = re.sub(r"\^\{([^{}]*)\}", r"^(\1)", re.sub(r"(?<!\\)([%&#])", r"\\\1", text))
    text = re.sub(
        r"(\w+ )(\$?)\\(?:overrightarrow|vec|overline|overleftrightarrow|overarc)\b",
        _after_noun,
        text,
    )
    return str(_latex().latex_to_text(text, latex_context=_latex_macros(), tolerant_parsing=True))


def _after_noun(match: re.Match[str]) -> str:
    """In `ray \\overrightarrow{AB}` the word says what the arrow means."""
    said = re.fullmatch(r"(?i)(ray|vector|line|segment|arc|side|chord)s? ", match[1])
    return f"{match[1]}{match[2]}" if said else match[0]


_MACROS = {
    **dict.fromkeys(("frac", "dfrac", "tfrac"), ("{{", "((%s)/(%s))")),
    **dict.fromkeys(
        (
            "overline",
            "bar",
            "mathcal",
            "mathbf",
            "mathrm",
            "text",
            "operatorname",
            "textbf",
            "mbox",
        ),
        ("{", "%s"),
    ),
    **dict.fromkeys(("overrightarrow", "vec"), ("{", " vector %s")),
    **dict.fromkeys(("overarc", "wideparen", "overparen"), ("{", " arc %s")),
    **dict.fromkeys(("widehat", "hat"), ("{", " ∠%s")),
    "binom": ("{{", "(%s,%s)"),
    "sqrt": ("{", " sqrt(%s)"),
    "overleftrightarrow": ("{", " line %s"),
    **{name: ("", f" {name} ") for name in ("sin", "cos", "tan", "ln", "log", "exp")},
    **{name: ("", sign) for name, sign in (("triangle", " △"), ("odot", " ⊙"), ("degree", "°"))},
    **{name: ("", sign) for name, sign in (("prime", "'"), ("parallel", " ∥ "), ("perp", " ⊥ "))},
    **{
        name: ("", sign) for name, sign in (("angle", " ∠"), ("ne", " ≠ "), ("measuredangle", " ∠"))
    },
}


@cache
def _latex_macros() -> Any:
    from pylatexenc import latexwalker, macrospec

    known = latexwalker.get_default_latex_context_db()
    macros = [macrospec.MacroSpec(name, args) for name, (args, _) in _MACROS.items()]
    known.add_context_category("geometry", macros=macros, prepend=True)
    return known


@cache
def _latex() -> Any:
    from pylatexenc import latex2text  # slow to import, and most requests have no LaTeX

    logging.getLogger("pylatexenc").setLevel(logging.ERROR)  # what is broken gets a refusal
    known = latex2text.get_default_latex_context_db()
    macros = [latex2text.MacroTextSpec(name, text) for name, (_, text) in _MACROS.items()]
    known.add_context_category("geometry", macros=macros, prepend=True)
    # A command that is not known stays in the text, so that it is refused and not dropped.
    known.set_unknown_macro_spec(latex2text.MacroTextSpec("", lambda node: f" \\{node.macroname} "))
    return latex2text.LatexNodes2Text(latex_context=known, strict_latex_spaces="based-on-source")
