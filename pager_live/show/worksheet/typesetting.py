"""A problem's text for print: its LaTeX as plain signs, and its wrapped lines joined."""

import re
from functools import cache
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

_MATHS = re.compile(r"(?s)\$\$.+?\$\$|\$[^$]+\$(?!\d)|\\\(.+?\\\)|\\\[.+?\\\]")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_FRACTIONS = ("frac", "dfrac", "tfrac")
_WORDS = {
    "arc ": ("overarc", "wideparen", "overparen"),
    "vector ": ("vec", "overrightarrow"),
    "line ": ("overleftrightarrow",),
    "∠": ("widehat", "hat"),
    "": ("overline",),
}
"""What is written for a sign over letters."""
_SIGNS = {"triangle": "△", "odot": "⊙", "degree": "°", "prime": "′", "ne": "≠"}


def typeset(text: str) -> str:
    return re.sub(r"\n(?!\(?\w{1,3}[.)]\s|[-*•]\s)", " ", _MATHS.sub(_signs, text))


def _signs(maths: re.Match[str]) -> str:
    source = re.sub(r"(?<=\d)(?=\\[dt]?frac\{\d+\}\{\d+\})", " ", maths[0])  # a mixed number
    source = re.sub(r"([\^_])\{([^{}]*)\}", r"\1(\2)", re.sub(r"(?<!\\)([%&#])", r"\\\1", source))
    source = re.sub(
        r"(\\(?:parallel|perp|cong|sim|neq?|leq?|geq?|times|cdot))\b", r" \1{} ", source
    )
    writer, known = _latex()
    plain = re.sub(r"\^(?:\(∘\)|∘)", "°", writer.latex_to_text(source, latex_context=known))
    plain = re.sub(r"\^(?:\((\d+)\)|(\d))", lambda m: (m[1] or m[2]).translate(_RAISED), plain)
    plain = re.sub(r"_(?:\((\d+)\)|(\d))", lambda m: (m[1] or m[2]).translate(_LOWERED), plain)
    return re.sub(r"(?<=[△∠⊙]) ", "", " ".join(plain.split()))


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"√?[\d.]+|[^\W\d]|[A-Z]+", text := text.strip()) else f"({text})"


def _fraction(node: Any, l2tobj: Any) -> str:
    above, below = (_grouped(l2tobj.nodelist_to_text([arg])) for arg in node.nodeargd.argnlist)
    follows = node.parsing_state.s[node.pos + node.len :].lstrip()[:1]
    return (
        f"({above}/{below})" if follows.isalnum() or follows in ("(", "^") else f"{above}/{below}"
    )


def _root(node: Any, l2tobj: Any) -> str:
    degree, under = (l2tobj.node_arg_to_text(node, k) for k in (0, 1))
    return f"{degree.translate(_RAISED)}√{_grouped(under)}"


@cache
def _latex() -> tuple[Any, Any]:
    """The writer, and the macros that its parser must know. An unknown macro stays as it is."""
    over = {name: word for word, names in _WORDS.items() for name in names}
    takes = dict.fromkeys(_FRACTIONS, "{{") | dict.fromkeys(over, "{")
    known = latexwalker.get_default_latex_context_db()
    known.add_context_category(
        "own", [macrospec.MacroSpec(*m) for m in takes.items()], prepend=True
    )
    written: dict[str, Any] = {name: f"{word}%s" for name, word in over.items()} | _SIGNS
    written |= dict.fromkeys(_FRACTIONS, _fraction) | {"sqrt": _root}
    texts = latex2text.get_default_latex_context_db()
    macros = [latex2text.MacroTextSpec(*macro) for macro in written.items()]
    texts.add_context_category("own", macros, prepend=True)
    texts.set_unknown_macro_spec(latex2text.MacroTextSpec("", lambda node: f"\\{node.macroname} "))
    return latex2text.LatexNodes2Text(texts, strict_latex_spaces=True, math_mode="text"), known
