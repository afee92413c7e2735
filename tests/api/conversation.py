"""One conversation, and the figure that it must end in by whatever way it is held."""

from pathlib import Path

import pytest

from pager_live.geogebra.controls import PALETTE
from pager_live.geogebra.ggb_file import GgbFile
from pager_live.geometry.shapes import Circle, Straight

TALK = {
    "Draw triangle ABC with A(0, 0), B(7, 0) and C(2, 5)": "verified",
    "now draw its incircle": "verified",
    "make it red": "verified",
    "Let D be the midpoint of BC": "verified",
    "draw the circle c with centre D through B": "verified",
    "draw a sphere around it": "refused",
    "join A to D": "verified",
    "undo": "verified",
    "move A to (-1, 1)": "verified",
    "delete c": "verified",
}


def check_figure(ggb: Path) -> None:
    """Every visible object, against values that are worked out here."""
    a, b, c = -1 + 1j, 7 + 0j, 2 + 5j
    weights = abs(b - c), abs(c - a), abs(a - b)
    centre = sum(w * z for w, z in zip(weights, (a, b, c), strict=True)) / sum(weights)
    radius = abs(((b - a).conjugate() * (c - a)).imag) / sum(weights)

    shown = [item for item in GgbFile.open(ggb).scene.items.values() if item.visible]
    points = {item.label: item.shape for item in shown if item.type == "point"}
    assert points == pytest.approx({"A": a, "B": b, "C": c, "D": (b + c) / 2})
    [circle] = [item for item in shown if isinstance(item.shape, Circle)]
    assert (circle.shape.centre, circle.shape.radius) == pytest.approx((centre, radius))
    assert circle.colour == PALETTE["red"]
    strokes = {"".join(sorted(item.ends)) for item in shown if isinstance(item.shape, Straight)}
    assert strokes == {"AB", "BC", "AC"}
    assert len(shown) == 9
