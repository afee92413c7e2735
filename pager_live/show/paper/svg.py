"""A drawing as SVG. Texts are escaped, and there is no script or link in it."""

import math
import re

from markupsafe import Markup

from pager_live.show.paper.model import CM, DASHES, INDEX, Dot, Drawing, Ink, Label, Path, Rgb

CREDIT = "Made with GeoGebra®"
FACE = "'Liberation Serif','Times New Roman',Times,serif"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def svg(drawing: Drawing) -> Markup:
    """Its width and height are in centimetres, so that it prints at its scale."""
    low, size = drawing.box.low, drawing.box.size
    return Markup(
        '<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{:.4f}cm" height="{:.4f}cm"'
        ' viewBox="{} {}" font-family="{}" text-anchor="middle" stroke-linecap="round"'
        ' stroke-linejoin="round">\n<title>{}</title>\n<desc>{}</desc>\n{}\n</svg>\n'
    ).format(
        size.real / CM,
        size.imag / CM,
        _xy(low),
        _xy(size),
        FACE,
        _NOT_IN_XML.sub(" ", drawing.title),
        CREDIT,
        Markup("\n").join(map(element, drawing.ink)),
    )


def element(ink: Ink) -> Markup:
    if isinstance(ink, Dot):
        return Markup('<circle cx="{:.2f}" cy="{:.2f}" r="{}" fill="{}"/>').format(
            ink.at.real, ink.at.imag, ink.radius, _hex(ink.colour)
        )
    return _text(ink) if isinstance(ink, Label) else _path(ink)


def _path(path: Path) -> Markup:
    paint = f'fill="{_hex(path.fill)}" fill-opacity="{path.opacity:.2f}"'
    if pen := path.pen:
        paint = f'fill="none" stroke="{_hex(pen.colour)}" stroke-width="{pen.width}"'
        if dashes := DASHES[pen.dash]:
            paint += f' stroke-dasharray="{" ".join(map(str, dashes))}"'
    course = "L".join(map(_xy, path.points))
    if circle := path.circle:
        x, y, r = circle.centre.real, circle.centre.imag, circle.radius
        if circle.kind == "circle":
            return Markup(f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{r:.2f}" {paint}/>')
        turn = f"A{r:.2f} {r:.2f} 0 {int(circle.sweep > math.pi)} 0 "
        course = turn.join(map(_xy, (path.points[0], path.points[-1])))
    return Markup(f'<path d="M{course}" {paint}/>')


def _text(label: Label) -> Markup:
    index = Markup('<tspan dy="2.2" font-size="{:.1f}" font-style="normal">{}</tspan>')
    return Markup('<text x="{:.2f}" y="{:.2f}" font-size="{}" fill="{}"{}>{}{}</text>').format(
        label.baseline.real,
        label.baseline.imag,
        label.size,
        _hex(label.colour),
        Markup(' font-style="italic"') * label.is_name,
        _NOT_IN_XML.sub(" ", label.text),
        index.format(INDEX * label.size, label.index) if label.index else "",
    )


def _xy(z: complex) -> str:
    return f"{z.real:.2f} {z.imag:.2f}"


def _hex(colour: Rgb) -> str:
    return "#" + "".join(f"{min(max(part, 0), 255):02x}" for part in colour)
