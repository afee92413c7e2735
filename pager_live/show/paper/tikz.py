"""A drawing as a LaTeX document with one TikZ picture, for pdflatex."""

import math
import re
import unicodedata

from pylatexenc.latexencode import UnicodeToLatexEncoder

from pager_live.show.paper.model import CM, DASHES, Dot, Drawing, Label, Path, Rgb
from pager_live.show.paper.svg import CREDIT

_OWN = {
    "′": "$'$",
    "″": "$''$",
    "−": "$-$",
    "°": r"$^\circ$",
    "√": r"$\surd$",
    "△": r"$\triangle$",
    "|": "$|$",
    '"': "''",
    "`": r"\`{}",
}
"""Signs that the encoder lacks, or spells in a way that the default fonts would misprint."""
_LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_ENCODER = UnicodeToLatexEncoder(unknown_char_policy="keep", unknown_char_warning=False)
_BEYOND_OT1 = re.compile(r"(?i)\\(cyr|guil|k\b|th\b|dh\b|dj\b|ng\b|quote(dbl|singl)base|ding)")


def _spelling(sign: str) -> str | None:
    """None if pdflatex's own fonts lack the sign."""
    if (digit := sign.translate(_LOWERED)) != sign:
        return f"$_{digit}$"
    if sign.isspace() or unicodedata.category(sign) == "Cc":
        return " "
    spelt: str = _OWN.get(sign) or _ENCODER.unicode_to_latex(sign)
    return spelt if spelt.isascii() and not _BEYOND_OT1.search(spelt) else None


def escaped(text: str) -> str:
    return "".join(_spelling(sign) or "?" for sign in unicodedata.normalize("NFC", text))


def unprintable(drawing: Drawing) -> str:
    """The signs of its labels that become question marks."""
    text = "".join(part.text + part.index for part in drawing.ink if isinstance(part, Label))
    signs = dict.fromkeys(unicodedata.normalize("NFC", text))
    return "".join(sign for sign in signs if _spelling(sign) is None)


def tikz(drawing: Drawing) -> str:
    return _Picture(drawing).document()


class _Picture:
    """In centimetres from the lower left corner. Points are named, so that it is easy to edit."""

    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self.corner = complex(drawing.box.low.real, drawing.box.high.imag)
        dots = [part for part in drawing.ink if isinstance(part, Dot)]
        self.names = {
            self._xy(dot.at): name
            for dot in dots
            if re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*'*", name := re.sub("[{}]", "", dot.name))
        }

    def document(self) -> str:
        width, height = self.drawing.box.size.real / CM, self.drawing.box.size.imag / CM
        paper = f"paperwidth={width:.3f}cm,paperheight={height + 0.001:.3f}cm,margin=0cm"
        lines = [
            f"% {escaped(self.drawing.title)}",
            f"% {escaped(CREDIT)}. To use the figure, copy the tikzpicture.",
            r"\documentclass{article}",
            rf"\usepackage[{paper}]{{geometry}}",
            r"\usepackage{amsmath,amssymb,tikz}",
            r"\pagestyle{empty}",
            r"\begin{document}",
            r"\noindent",
            r"\begin{tikzpicture}[line cap=round, line join=round,"
            r" every node/.style={anchor=base, inner sep=0pt}]",
            rf"  \useasboundingbox (0,0) rectangle ({width:.3f},{height:.3f});",
            *(rf"  \coordinate ({name}) at {xy};" for xy, name in self.names.items()),
            *(f"  {self._command(part)};" for part in self.drawing.ink),
            r"\end{tikzpicture}",
            r"\end{document}",
        ]
        return "\n".join(lines) + "\n"

    def _command(self, part: Path | Dot | Label) -> str:
        if isinstance(part, Dot):
            disc = f"{self._at(part.at)} circle[radius={part.radius}bp]"
            return rf"\fill[{_colour(part.colour)}] {disc}"
        if isinstance(part, Label):
            size = rf"font=\{'normalsize' if part.size > 9 else 'scriptsize'}"
            text = _name(part) if part.is_name else escaped(part.text)
            return rf"\node[{_colour(part.colour)}, {size}] at {self._xy(part.baseline)} {{{text}}}"
        if part.pen is None:
            return rf"\fill[{_colour(part.fill)}, opacity={part.opacity:.2f}] {self._course(part)}"
        options = [_colour(part.pen.colour), f"line width={part.pen.width}bp"]
        if dashes := DASHES[part.pen.dash]:
            options.append("dash pattern=on {}bp off {}bp".format(*dashes))
        return rf"\draw[{', '.join(options)}] {self._course(part)}"

    def _course(self, path: Path) -> str:
        if (circle := path.circle) is None:
            places = [*map(self._at, path.points)]
            rows = (" -- ".join(places[k : k + 5]) for k in range(0, len(places), 5))
            return "\n    -- ".join(rows)
        radius = f"radius={circle.radius / CM:.3f}"
        if circle.kind == "circle":
            return f"{self._at(circle.centre)} circle[{radius}]"
        start, sweep = math.degrees(circle.start), math.degrees(circle.sweep)
        turn = f"start angle={start:.3f}, delta angle={sweep:.3f}"
        return f"{self._at(path.points[0])} arc[{turn}, {radius}]"

    def _xy(self, z: complex) -> str:
        z = (z - self.corner).conjugate() / CM
        return f"({z.real:.3f},{z.imag:.3f})"

    def _at(self, z: complex) -> str:
        xy = self._xy(z)
        return f"({self.names[xy]})" if xy in self.names else xy


def _name(label: Label) -> str:
    def maths(text: str) -> str:
        return text if text.isascii() and text.isalnum() else rf"\mbox{{{escaped(text)}}}"

    stem = label.text.rstrip("′")
    index = f"_{{{maths(label.index)}}}" if label.index else ""
    return "$" + maths(stem) + index + "'" * (len(label.text) - len(stem)) + "$"


def _colour(colour: Rgb) -> str:
    return "color={{rgb,255:red,{};green,{};blue,{}}}".format(*colour) if any(colour) else "black"
