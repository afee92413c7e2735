import pytest
from hypothesis import given

from pager_live.geometry import conics
from pager_live.geometry.formula import parse
from pager_live.geometry.kinds import kind_of
from pager_live.geometry.shapes import Circle, Straight, Undefined, gap
from tests.geometry.strategies import quick, triangles


@quick
@given(triangles)
def test_a_conic_from_foci_has_those_foci(corners: list[complex]) -> None:
    f, g, p = corners
    ellipse = conics.with_foci(f, g, (abs(p - f) + abs(p - g)) / 2)
    assert gap(p, ellipse) < 1e-7
    assert conics.centre_of(ellipse) == pytest.approx((f + g) / 2, abs=1e-7)
    assert conics.features(ellipse)[1] in (pytest.approx(o, abs=1e-6) for o in ([f, g], [g, f]))


@quick
@given(triangles)
def test_a_parabola_has_its_vertex_halfway_to_the_directrix(corners: list[complex]) -> None:
    focus, directrix = corners[0], Straight(corners[1], corners[2])
    vertices, foci = conics.features(conics.with_directrix(focus, directrix))
    assert vertices == pytest.approx([(focus + directrix.foot(focus)) / 2], abs=1e-6)
    assert foci == pytest.approx([focus], abs=1e-6)


def test_a_short_axis_gives_a_hyperbola() -> None:
    vertices, foci = conics.features(conics.with_foci(-5 + 0j, 5 + 0j, 3))
    assert vertices + foci == pytest.approx([-3, 3, -5, 5])


def test_five_points_fix_the_rest_of_a_conic() -> None:
    conic = conics.through_five(*(complex(x, 6 / x) for x in (1, 2, 3, -1, -2)))
    assert gap(12 + 0.5j, conic) < 1e-9


def test_degenerate_conics_are_undefined() -> None:
    with pytest.raises(Undefined, match="flat"):
        conics.with_foci(-1 + 0j, 1 + 0j, 1)
    with pytest.raises(Undefined, match="on the directrix"):
        conics.with_directrix(2j, Straight(0j, 1j))
    with pytest.raises(Undefined, match="no centre"):
        conics.centre_of(conics.with_directrix(1 + 0j, Straight(0j, 1j)))


@pytest.mark.parametrize(
    ("equation", "kind", "point"),
    [
        ("2x+3y=6", "line", 3 + 0j),
        ("x=-2", "line", -2 + 7j),
        ("x^2+y^2=25", "circle", 3 + 4j),
        ("y=x^2/4+1", "conic", 2 + 2j),
        ("x*y=6", "conic", 2 + 3j),
        ("y=x^3", "graph", 2 + 8j),
        ("y=1/x", "graph", 2 + 0.5j),
        ("y=abs(x)", "graph", -2 + 2j),
        ("y=abs(x+20)", "graph", -25 + 5j),
    ],
)
def test_what_an_equation_describes(equation: str, kind: str, point: complex) -> None:
    curve = conics.curve_of(parse(equation))
    assert kind_of(curve) == kind
    assert gap(point, curve) < 1e-9 < gap(point + 0.01, curve)


def test_a_circle_is_read_from_its_expanded_equation() -> None:
    assert conics.curve_of(parse("x^2+y^2-2x+4y=4")) == Circle(1 - 2j, 3)


@pytest.mark.parametrize("equation", ["x+y", "1=2", "y=a*x", "x^3+y^3=1", "y=1/x+foo(x)"])
def test_other_equations_are_refused(equation: str) -> None:
    with pytest.raises(ValueError, match=r"equation in x and y|neither a line|not a known"):
        conics.curve_of(parse(equation))
