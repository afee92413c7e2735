"""One spelling for text as people type and paste it: LaTeX, symbols, numbering and courtesies."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any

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
    "⊙⨀": " ⊙ ",
    "▱": " parallelogram ",
    "□": " square ",
    "⌒⏜": " arc ",
    "⟨〈": "(",
    "⟩〉": ")",
    "ℓ": "l",
    "π": " pi ",
    "∶": ":",
    "。": ". ",
    "、": ", ",
    "↦⟶": "→",
    "\u200b\ufeff\u00ad\u0305\u0304\u20d7": "",
}
_PEOPLE = "son|daughter|child|kids?|children|grand\\w+|pupils?|students?|class|teacher|niece|nephew"
_OCCASIONS = (
    "homework|lesson|worksheet|handout|quiz|test|exam|project|slides?|starter|revision|assignment"
    "|notes|poster|presentation|textbook|sheet|board|period|plenary|booklet|paper|prep|display"
    "|warm ?up|practice|review|activity|morning|afternoon|week|term|course|talk|lecture|group|set"
)
_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    # numbering and bullets
    (r"(?i)\bstep\s*\d+\s*[:.)-]?", ". "),
    (r"(?m)(?:^|(?<=[.;:!?]\s))\s*(?:\(?(?:[a-h]|[ivx]{1,4})\)|[-*•](?=\s))", ". "),
    # a line break ends a sentence only where the next line starts one
    (r"(?<=[^\W_])[ \t]*\n\s*(?=[A-Z][a-z]{2})", ". "),
    (r"\s+", " "),
    (r"(?i)\b(that|it|which)'s\b|\b(that)s\b", r"\1\2 is"),
    (r"(?i)\b(is|are)n'?t\b", r"\1 not"),
    # courtesies
    (
        rf"(?:^|(?<=[.!?,] ))(?i:(?:my|our) (?:\w+ )?(?:{_PEOPLE})|we|i)(?i: is| are| am|'re|'m| has been| have been) (?:learning|studying|revising|practising|practicing|teaching|stuck|confused|struggling|working on|helping|preparing|doing) (?:(?:[a-z' ]|[A-Z][a-z]{3})+|on question \d+)(?:[.!?]|(?=,? (?:and|so)\b)|,)",
        " ",
    ),
    (
        rf"(?i)\b(?:(?:(?:my|our) (?:\w+ )?(?:{_PEOPLE})'s|my|our|the|this|his|her) (?:\w+ )?(?:{_OCCASIONS}|question|exercise|task|book)|(?<![a-z] )it) (?:(?:starts|begins) with|(?:says|asks(?: for| us| him| her)?|wants|needs|calls for|is|shows|has)(?: to)?(?= (?:an?|two|three|draw|construct|make|plot|take|start|mark)\b))",
        " i need ",
    ),
    (
        rf"(?i)\b(?:(?:my|our|the) (?:\w+ ){{0,2}}?(?:{_PEOPLE})|s?he|they) (?:needs?|wants?|would like|has to|have to|must|(?:is|are|has been|was) (?:asked|supposed|trying) to)\b(?: to)?(?: see)?",
        " i need ",
    ),
    (
        rf"(?i)\b(?:help (?:me |us )?with|(?:this is |it'?s |it is )?for) (?:my|our|a|an|the|this|his|her|next|tomorrow'?s|today'?s|year \d+) (?:[\w'-]+ ){{0,3}}?(?:{_PEOPLE}|{_OCCASIONS})(?:'s (?:\w+ )?(?:{_OCCASIONS}))?\b",
        " ",
    ),
    (
        rf"(?i)\bfor (?:{_OCCASIONS}|class|school|tomorrow|today|tonight|later|(?:mon|tues|wednes|thurs|fri)day|(?:year|grade|form|y) ?\d+)\b(?: \d+\b(?! ?(?:[a-z°]*\b ?)?(?:cm|points|lines|circles)))?|\b(?:my|our) (?:{_PEOPLE})\b(?= an?\b| the\b| how\b| what\b)",
        " ",
    ),
    (r"(?i)\bwhat (.{2,80}?) looks? like\b", r" \1 "),
    (r"(?i)\b(?:as (?:shown )?)?in the (?:figure|diagram|picture)(?: below| above| shown)?\b", " "),
    (r"(?i)\b(from|through|to|at) (?:there|here)\b", r"\1 that point"),
    (
        r"(?i)\bin (?:its|the) (in|ex)terior\b(?! of| angle)",
        lambda match: "inside it" if match[1].lower() == "in" else "outside it",
    ),
    (
        r"(?i)\b(?:(?:that|which) (?:makes|will make)|making|to make) ([a-z'\d_]{3,}) (?:into )?(an? [a-z]{4,})\b",
        r"so that \1 is \2",
    ),
    (
        r"(?i)\b(?:with )?neither (?:of them |one )?(?:lying |being )?inside the other\b",
        "outside each other",
    ),
    (r"(?i)\bon neither\b(?! [a-z]{2})|\bnot on either(?: one)?\b(?! [a-z]{2})", "off them"),
    (
        r"(?i)\b(that|those) of\b",
        lambda match: "the one of" if match[1] == "that" else "the ones of",
    ),
    (
        r"(?i)\b(first|second|third|last|other|larger|smaller|bigger) of (?:these|them|those)(?: two)?\b(?! [a-z]{4,}s\b)",
        r"\1 one",
    ),
    (r"(?i)(?<!hi )(?<!hello )\bthere\b(?! (?:is|are)\b|')", "at that point"),
    (
        r"(?i)\b(?:an?|the) (?:\w+ )?(?:drawing|sketch|picture|diagram|figure|arrow) (?:of|showing|with|to show|that shows|representing)\b(?= (?!vertices|corners|sides))",
        " ",
    ),
    (r"(?i)(?<![a-z] )\bwhere(?: is| are|'?s)\b", "mark"),
    (r"(?i)\bwhere (?:do|does|will|would)\b", "where"),
    (r"(?i)\bhow (?:long|big|large) ([^.,;]{2,40}?) (?:is|are)\b", r"the size of \1"),
    (r"(?i)\bon neither (line|circle|axis|segment)\b", r"off both \1s"),
    (r"(?i)\bon neither of\b|\bnot on either of\b", "off"),
    (
        r"(?i)\b(?:set|open)(?:ting|ing)? (?:the|your|my) compass(?:es)? to (?:(?:the|a) (?:length|radius|width) (?:of )?)?([^,.]{1,12}?)(?:\.|,? and|,? then|,)(?= )",
        r"with radius \1,",
    ),
    (r"(?i)\(x, ?y\) ?(?:→|->) ?\(x ?([-+] ?[\d.]+)?, ?y ?([-+] ?[\d.]+)?\)", r"(0\1,0\2)"),
    (
        rf"(?i)\b(?:we|i|(?:my|our) (?:{_PEOPLE})) (?:have|has|got|have got) (?:an?|some|this) (?:\w+ )?(?:{_OCCASIONS}|question|problem|exercise)(?: (?:on|about) [a-z' ]+)?(?=[.,:;!])",
        " ",
    ),
    (
        r"(?i)\b(?:how|what) (?:it|this|that) (?:should |would |will )?(?:looks?|goes|works|is done)(?: like)?\b",
        " it ",
    ),
    (
        r"(?i)(?<='d) (?:also|just|really|then)\b|(?<=would) (?:also|just|really|then)\b|(?<=\bwe) (?:also|just|then)\b|(?<=\bi) (?:also|just|then)\b",
        "",
    ),
    (
        r"(?i)\b(?:this|it) is (?=[.,])|\b(?:complete|finish) the (?:figure|diagram|construction) by\b",
        " ",
    ),
    # other ways to say it
    (r"(?i)\bhelp (?:me|us) with\b(?= an?\b)|\b(?:the )?last thing is\b|\bthere'?s\b", "i need"),
    (r"(?i)\bits (?=\d|not\b|on\b|parallel to|perpendicular to)", "it is "),
    (
        r"(?i)\bgo (?:straight )?(?=parallel|perpendicular|at right angles)",
        "draw a line through that point ",
    ),
    (r"(?i)\bwhere it lands\b(?! on)", "its foot"),
    (r"(?i)\bcircle (?=⊙)", ""),
    (r"(?i)\bgive ([^,.]{1,30}?) (an? (?:half|quarter)[- ]turn)", r"rotate \1 by \2"),
    (r"(?i)\b(tangent|chord)(s?) (?:that |which )?they (?:share|have in common)", r"common \1\2"),
    (r"(?i)\bgo (?:straight )?(?:up |down |across |out )?from\b", "draw a line from"),
    (r"(?i)\b(?:until|till) you (?:hit|reach|meet|cross|get to)\b", "meeting"),
    (r"(?i)(meeting [^,.]+), that is (?=\w'*\b(?! [a-z]{2}))", r"\1 at "),
    (r"(?i)\b(?:so (?:that )?|and )(?:you|we|i) (?:get|obtain|have)\b", "to get"),
    (r"(?i)\bcarry ((?:\w+ ){1,3})on\b", r"extend \1"),
    (r"\b(?:with )?the letters? (?=[A-Za-z]'*\b)", " "),
    (r"(?i)\b(?:label|mark) with (?:an? )?(?=[a-z]\b)", "denote by "),
    (r"(?<=[a-z]) with an? (?=[A-Z]\b(?! [a-z]{2}))", " as "),
    # notation
    (r"((?:[A-Z][\d_']*){2}|\b[^\W\d][\d_']*) ?∩ ?(?=\w)", r"the intersection of \1 and "),
    (r"\{([^{}]+)\}(?= ?=)|(?<== )\{([^{}]+)\}", r"\1\2"),
    (r"⊥s\b", "perpendiculars"),
    (r"(?<=[A-Za-z]{3})(?<!Euler)(?<!let)(?<!Let)(?<!what)(?<!What)'s\b", " 's"),
    (r"(?i)\b([xy])[- ]?(axis|intercepts?|coordinate)\b", r"\1\2"),
    (r"(?i)\bx-? and (?:the )?y[- ]?axes\b", "axes"),
    (r"(?i)\bw/\s*", "with "),
    (r"(?i)\bs\.f\.?", "scale factor"),
    (r"(?i)\bs\.t\.?", "such that"),
    (r"(?i)\bw\.r\.t\.?", "wrt"),
    (r"(?i)\b(perp|pt|pts|quad|deg|approx|rt|isos)\.(?= [a-z])", r"\1"),
    (r"\|\||(?<=\w)\s*//\s*(?=\w)", " ∥ "),
    (r"_\|_", "⊥"),
    (r"\^\s*\(?\s*°\s*\)?", "°"),
    (r"(?<=[A-Z])\^\(?('+|\*)\)?", r"\1"),
    (r"\bm\s*(?=∠)", ""),
    (r"(?<![\w)])(?<![\w)] )<(?=[A-Z]{3}\b)|(?<=[a-z] )<(?=[A-Z]{3}\b)", "∠"),
    (r"Δ(?=\s?[A-Z]\S*[A-Z])", "△"),
    (r"\bRt\s*(?=△)", "right "),
    (r"\|([A-Z]['\w]*[A-Z]['\d_]*)\|", r"\1"),
    (r"\[([A-Z]'*[A-Z]'*)\]", r" segment \1"),
    (r"(?<=[a-z] )\(([A-Z]{3})\)", r"\1"),
    (r"!=|=/=", "≠"),
    (r"<=", "≤"),
    (r">=", "≥"),
    (r"->", "→"),
    (r"\*\*", "^"),
    (r"\b(\d+)-(\d+)-(\d+)\b", r"\1 \2 \3"),
    (
        r"(?i)\b(\d+|three|four|five|six|seven|eight|nine|ten|eleven|twelve)[- ](sided|gon)\b",
        r"\1 \2",
    ),
    (r"(?<=\d)-(?=[a-z]{2,}\b)(?!sin|cos|tan|sqrt|pi|ln|log|exp|abs|xy)", " "),
    (r"(?<=[A-Za-z]{2})-(?=[a-z]{2})(?!sin|cos|tan|sqrt)", " "),
    (r"(?<=\d)\s*°\s*(\d+)'", r"+\1/60°"),
    (r"\s[–—-]{1,2}\s(?=[a-z]{2,}\b)(?!sin|cos|tan|sqrt|pi|ln|xy)|—", ", "),
    (r"–", "-"),
]


def normalised(text: str) -> tuple[str, list[str]]:
    """The text in one spelling, and its quoted parts in order."""
    quotes: list[str] = []

    def keep(match: re.Match[str]) -> str:
        quotes.append(next(part for part in match.groups() if part is not None))
        return f" {QUOTE} "

    text = _QUOTED.sub(keep, text.replace(QUOTE, " "))
    if "\\" in text or "$" in text:
        text = _from_latex(text)
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻ˣ]+", lambda raised: f"^({raised[0].translate(_RAISED)})", text)
    text = re.sub("[₀-₉]+", lambda index: f"_{index[0].translate(_LOWERED)}", text)
    text = re.sub(r"(\d*) ?([¼-¾⅐-⅞])", lambda m: f" ({m[1] + '+' if m[1] else ''}{m[2]})", text)
    text = re.sub(r"_\{(\w+)\}", r"_\1", re.sub(r"\^\{([^{}]*)\}", r"^(\1)", text))
    symbols = {ord(sign): plain for signs, plain in _SYMBOLS.items() for sign in signs}
    text = unicodedata.normalize("NFKC", text.translate(symbols)).translate(symbols)
    text = _unnumbered(text)
    for pattern, plain in _REWRITES:
        text = re.sub(pattern, plain, text)
    return re.sub(" +", " ", text).strip(), quotes


def _unnumbered(text: str) -> str:
    """A number is a step's only where it opens the text, or is the next in the count."""
    expected = None

    def drop(match: re.Match[str]) -> str:
        nonlocal expected
        before, number = text[: match.start()], int(match[1])
        if before.count("(") > before.count(")"):
            return match[0]
        opens = not before.strip() or (number == 1 and re.search(r"(\.|[a-z]:)\s*$", before))
        follows = number == expected and (
            ")" in match[0] or re.search(r"([.;,]\s*|\n\s*)$", before)
        )
        if not (opens or follows or before.rstrip(" ").endswith("\n")):
            return match[0]
        expected = number + 1
        return ". "

    return re.sub(r"(?<!\S)\(?(\d{1,2})(?:\.?\)|\.(?=\s+\S))", drop, text)


def _from_latex(text: str) -> str:
    text = re.sub(r"\\begin\{[pb]matrix\}(.*?)\\\\(.*?)\\end\{[pb]matrix\}", r"(\1,\2)", text)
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
        ("overline", "bar", "mathcal", "mathbf", "mathrm", "text", "operatorname"), ("{", "%s")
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

    known = latex2text.get_default_latex_context_db()
    macros = [latex2text.MacroTextSpec(name, text) for name, (_, text) in _MACROS.items()]
    known.add_context_category("geometry", macros=macros, prepend=True)
    # A command that is not known stays in the text, so that it is refused and not dropped.
    known.set_unknown_macro_spec(latex2text.MacroTextSpec("", lambda node: f" \\{node.macroname} "))
    return latex2text.LatexNodes2Text(latex_context=known, strict_latex_spaces="based-on-source")
