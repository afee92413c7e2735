"""Where the app has drawn each label and text, read from its SVG export."""

from dataclasses import dataclass
from xml.etree import ElementTree

from pager_live.geometry.shapes import Box

NARROW = "iljtfIr'.,1°= "


@dataclass(frozen=True)
class Lettering:
    text: str
    box: Box
    """In screen pixels. Its width is estimated from the letters."""


def read_lettering(svg: str, corner: complex) -> list[Lettering]:
    """`corner` is the canvas's top left pixel. An index is drawn apart, and is joined on again."""
    found: list[Lettering] = []
    was_index = False
    for node in ElementTree.fromstring(svg).iterfind(".//{*}text"):
        text, size = node.text or "", float(node.get("font-size", "20").removesuffix("px"))
        base = corner + complex(float(node.get("x", 0)), float(node.get("y", 0)))
        width = sum(0.36 if sign in NARROW else 0.66 for sign in text) * size
        box = Box(base - 0.75j * size, base + width + 0.1j * size)
        follows = bool(found) and abs(box.low.real - found[-1].box.high.real) < 9
        is_index = follows and 5 < base.imag - found[-1].box.high.imag < 10
        if is_index or (follows and was_index and abs(box.low.imag - found[-1].box.low.imag) < 2):
            last = found.pop()
            text, box = (
                last.text + text,
                Box.around([last.box.low, last.box.high, box.low, box.high]),
            )
        found.append(Lettering(text, box))
        was_index = is_index
    return found
