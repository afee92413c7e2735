"""Drawing for print, from scenes that are written out here."""

import cmath
import math
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest
import shapely

from pager_live.errors import Refusal
from pager_live.geogebra.scene import Item, Scene
from pager_live.geometry.formula import parse
from pager_live.geometry.shapes import (
    AngleMark,
    Box,
    Caption,
    Circle,
    Conic,
    Graph,
    Polygon,
    Straight,
    gap,
)
from pager_live.screen.view import View
from pager_live.show.exports import scale_of
from pager_live.show.paper.figure import Figure
from pager_live.show.paper.model import BLACK, CM, Dot, Drawing, Label, Path
from pager_live.show.paper.outlines import outline
from pager_live.show.paper.svg import svg
from pager_live.show.paper.tikz import escaped, tikz, unprintable

VIEW = View.fitting(Box(-6 - 4j, 6 + 4j))
A, B, C = -3 - 2j, 4 - 2j, -3 + 2j
RED = (204, 0, 0)


def item(label: str, kind: str, shape: object, **style: object) -> Item:
    return Item(label, kind, shape, **{"colour": BLACK, **style})


TRIANGLE = [
    *(item(n, "point", z, labelled=True) for n, z in {"A": A, "B_1": B, "C'": C}.items()),
    item("t", "polygon", Polygon((A, B, C)), fill=0.25, colour=RED),
    item("c", "segment", Straight(A, B, "segment"), labelled=True, shows_value=True),
    item("a", "segment", Straight(B, C, "segment"), decoration=2, colour=RED, dashed=True),
    item("b", "segment", Straight(C, A, "segment")),
    item("α", "angle", AngleMark(B, A, C), arc_radius=36, never_reflex=True),
]


def drawn(items: list[Item], scale: float | None = None, coloured: bool = True) -> Drawing:
    figure = Figure(Scene({one.label: one for one in items}), VIEW)
    return figure.drawn(figure.paper(scale), coloured)


def parts(drawing: Drawing, kind: type) -> list:
    return [part for part in drawing.ink if isinstance(part, kind)]


@pytest.mark.parametrize(
    ("curve", "pieces"),
    [
        (Conic(1 / 9, 0.1, 1 / 4, 0, 0, -1), {1}),
        (Conic(1, 0, -1, 0, 0, -1), {2, 3}),
        (Conic(1, 0, 0, 0, -4, -4), {1, 2}),
        (Graph(parse("1/x")), {2}),
        (Graph(parse("tan(x)")), {5}),
        (Graph(parse("sqrt(x)")), {1}),
        (Circle(1000j, 1000), {1}),
        (Straight(0j, 1 + 1j, "ray"), {1}),
    ],
    ids=["ellipse", "hyperbola", "parabola", "pole", "poles", "root", "huge circle", "ray"],
)
def test_an_outline_is_all_of_a_curve_in_view_and_nothing_else(curve, pieces: set[int]) -> None:
    runs = outline(curve, VIEW)
    assert len(runs) in pieces
    line = shapely.MultiLineString([[(z.real, z.imag) for z in run] for run in runs])
    for x, y in shapely.get_coordinates(line.segmentize(9)):
        assert not 0.3 < gap(VIEW.point(complex(x, y)), curve) * VIEW.x_scale < math.inf
    for z in map(VIEW.pixel, curve.trace(VIEW.shown, 40)):
        assert z not in VIEW.canvas or line.distance(shapely.Point(z.real, z.imag)) < 0.3


def test_at_true_scale_a_unit_is_the_length_that_was_asked() -> None:
    drawing = drawn(TRIANGLE, scale_of("1cm"))
    root = ElementTree.fromstring(svg(drawing))
    to_cm = float(root.get("width").removesuffix("cm")) / float(root.get("viewBox").split()[2])
    a, b, _ = (float(dot.get("cx")) for dot in root.iterfind("{*}circle"))
    assert (b - a) * to_cm == pytest.approx(7, abs=0.002)
    assert "(A) -- (B_1)" in tikz(drawing)


def test_labels_keep_off_the_strokes_and_each_other() -> None:
    star = [cmath.rect(3, k * math.tau / 7) for k in range(7)]
    items = [item(f"P_{k}", "point", z, labelled=True) for k, z in enumerate(star)]
    items += [
        item(f"{a}{b}", "segment", Straight(a, b, "segment")) for a, b in combinations(star, 2)
    ]
    drawing = drawn([*items, item("k", "conic", Circle(0j, 3), labelled=True)])
    ink = shapely.MultiLineString(
        [[(z.real, z.imag) for z in p.points] for p in parts(drawing, Path)]
    )
    boxes = [label.box for label in parts(drawing, Label)]
    shapes = [shapely.box(b.low.real, b.low.imag, b.high.real, b.high.imag) for b in boxes]
    assert len(shapes) == 8
    assert not any(a.intersects(b) for a, b in combinations([ink, *shapes], 2))
    assert all(box.low in drawing.box and box.high in drawing.box for box in boxes)
    for dot, label in zip(parts(drawing, Dot), parts(drawing, Label), strict=False):
        assert abs(dot.at - label.at) < 0.7 * CM


def test_marks_and_styles_are_drawn() -> None:
    drawing = drawn(TRIANGLE)
    paths = parts(drawing, Path)
    assert {(p.text, p.index) for p in parts(drawing, Label)} == {
        ("A", ""),
        ("B", "1"),
        ("C′", ""),
        ("7", ""),
    }
    assert [(p.fill, p.opacity) for p in paths if p.pen is None] == [(RED, 0.25)]
    assert [p.pen.dash for p in paths if p.pen and p.pen.colour == RED] == [
        "dashed",
        *["solid"] * 2,
    ]
    (square,) = [p for p in paths if p.pen and len(p.points) == 3]
    first, corner, last = square.points
    assert ((first - corner) / (last - corner)) ** 2 == pytest.approx(-1)


def test_black_and_white_has_no_colour_and_keeps_the_emphasis() -> None:
    paths = parts(drawn(TRIANGLE, coloured=False), Path)
    assert {p.pen.colour if p.pen else p.fill for p in paths} == {BLACK}
    assert max((p.pen for p in paths if p.pen), key=lambda pen: pen.width).dash == "dashed"


def test_only_a_construction_line_may_be_cut_off() -> None:
    ring = item("k", "conic", Circle(A, 5), dotted=True, dashed=True, fill=0.25)
    figure = Figure(
        Scene({one.label: one for one in [*TRIANGLE, ring]}), View.fitting(Box(-9 - 8j, 9 + 8j))
    )
    faint = replace(figure, faint=frozenset("k"))
    assert (figure.frame.low, faint.frame.low) == (pytest.approx(-8 - 7j, abs=0.01), A)
    assert sum(p.pen is None for p in parts(faint.drawn(faint.paper()), Path)) == 2


def test_what_cannot_be_drawn_is_named() -> None:
    assert drawn([*TRIANGLE, item("n", "numeric", 3.0)]).left_out == ("n",)


def test_tex_sees_no_command_of_the_user() -> None:
    assert escaped(r"\input{x} 5% & ^^M#_~$") == (
        r"{\textbackslash}input\{x\} 5\% \& {\textasciicircum}{\textasciicircum}M\#\_"
        r"{\textasciitilde}\$"
    )
    assert escaped("one\ntwo\x00") == "one two "


def test_signs_that_pdflatex_lacks_are_told() -> None:
    drawing = drawn([*TRIANGLE, item("t1", "text", Caption("é ∠α 圆 ж", 0j))])
    assert unprintable(drawing) == "圆ж"
    assert tikz(drawing).isascii()


@pytest.mark.parametrize("typed", ["1cm", "10 mm", " 1,0 CM ", f"{1 / 2.54}in", "1.cm"])
def test_a_scale_may_be_typed_in_several_ways(typed: str) -> None:
    assert scale_of(typed) == pytest.approx(CM)


@pytest.mark.parametrize("typed", ["1", "0cm", "-1cm", "1:2", "cm", "1m"])
def test_what_is_no_scale_is_refused(typed: str) -> None:
    with pytest.raises(Refusal, match="such as 1cm"):
        scale_of(typed)


def test_a_text_that_would_be_garbled_is_left_out() -> None:
    texts = [
        item("plain", "text", Caption('"Given"', 0j)),
        item("lines", "text", Caption('"Given:\nthree points"', 1j)),
        item("formula", "text", Caption(r'"\frac{a}{b}"', 2j), typeset=True),
    ]
    drawing = Figure(Scene({text.label: text for text in texts}), VIEW).drawn(VIEW, True)
    assert drawing.left_out == ("lines", "formula")
    assert len(drawing.ink) == 1
