"""Circles, arcs, conics and graphs."""

from dataclasses import replace

from pager_live.geometry import conics, crossings, literals
from pager_live.geometry.formula import Term
from pager_live.geometry.shapes import Circle, Conic, Curve, Shape, Straight, unit
from pager_live.plan.operation import Tool, operation


@operation(
    "O P -> circle",
    "the circle with centre {O} through {P}",
    Tool(10, "Circle"),
    "centre(O,it);on(P,it)",
)
def circle(o: complex, p: complex) -> Circle:
    unit(p - o)
    return Circle(o, abs(p - o))


@operation(
    "O r:number -> circle",
    "the circle with centre {O} and radius {r}",
    Tool(34, "Circle", types="{r}"),
    "centre(O,it);equal(radius(it),r)",
)
def circle_of_radius(o: complex, radius: float) -> Circle:
    return Circle(o, radius)


@operation(
    "O A B -> circle",
    "the circle with centre {O} and radius {A}{B}",
    Tool(53, "Circle", picks="A B O"),
    "centre(O,it);equal(radius(it),dist(A,B))",
)
def compass(o: complex, a: complex, b: complex) -> Circle:
    return circle(o, o + b - a)


@operation(
    "A B C -> circle",
    "the circle through {A}, {B} and {C}",
    Tool(11, "Circle"),
    "on(A,it);on(B,it);on(C,it)",
    symmetric=True,
)
def circumcircle(a: complex, b: complex, c: complex) -> Circle:
    return crossings.circle_through(a, b, c)


@operation(
    "A B -> arc",
    "a semicircle on {A}{B}",
    Tool(24, "Semicircle", second_branch="swapped"),
    "on(A,it);on(B,it);centre(midpoint(A,B),it)",
    branches=True,
)
def semicircle(a: complex, b: complex) -> list[Circle]:
    return [arc((a + b) / 2, b, a), arc((a + b) / 2, a, b)]


@operation(
    "O A B -> arc",
    "the arc about {O}, anticlockwise from {A} towards {B}",
    Tool(20, "CircleArc"),
    "centre(O,it);on(A,it)",
)
def arc(o: complex, a: complex, b: complex) -> Circle:
    return crossings.arc_of(circle(o, a), a, b)


@operation(
    "A B C -> arc",
    "the arc from {A} through {B} to {C}",
    Tool(22, "CircumcircleArc"),
    "on(A,it);on(B,it);on(C,it)",
)
def arc_through(a: complex, b: complex, c: complex) -> Circle:
    return crossings.arc_through(a, b, c)


@operation(
    "O A B -> sector",
    "the sector about {O}, anticlockwise from {A} towards {B}",
    Tool(21, "CircleSector"),
    "centre(O,it);on(A,it)",
)
def sector(o: complex, a: complex, b: complex) -> Circle:
    return replace(arc(o, a, b), kind="sector")


@operation(
    "O A B -> arc",
    "either arc about {O} between {A} and {B}",
    Tool(20, "CircleArc", second_branch="swapped"),
    "centre(O,it);on(A,it);on(B,it)",
    branches=True,
)
def arc_between(o: complex, a: complex, b: complex) -> list[Circle]:
    return [arc(o, a, b), arc(o, b, a)]


@operation(
    "O A B -> sector",
    "either sector about {O} between {A} and {B}",
    Tool(21, "CircleSector", second_branch="swapped"),
    "centre(O,it);on(A,it);on(B,it)",
    branches=True,
)
def sector_between(o: complex, a: complex, b: complex) -> list[Circle]:
    return [sector(o, a, b), sector(o, b, a)]


@operation(
    "F G P -> conic",
    "the ellipse with foci {F} and {G} through {P}",
    Tool(55, "Ellipse"),
    "foci(it,F,G);on(P,it)",
)
def ellipse(f: complex, g: complex, p: complex) -> Conic:
    return conics.with_foci(f, g, (abs(p - f) + abs(p - g)) / 2)


@operation(
    "F G P -> conic",
    "the hyperbola with foci {F} and {G} through {P}",
    Tool(56, "Hyperbola"),
    "foci(it,F,G);on(P,it)",
)
def hyperbola(f: complex, g: complex, p: complex) -> Conic:
    return conics.with_foci(f, g, abs(abs(p - f) - abs(p - g)) / 2)


@operation(
    "F d:carrier -> conic",
    "the parabola with focus {F} and directrix {d}",
    Tool(57, "Parabola"),
    "directrix(it,F,d)",
)
def parabola(focus: complex, directrix: Straight) -> Conic:
    return conics.with_directrix(focus, directrix)


@operation(
    "A B C D E -> conic",
    "the conic through {all}",
    Tool(12, "Conic"),
    "on(A,it);on(B,it);on(C,it);on(D,it);on(E,it)",
    symmetric=True,
)
def conic(*points: complex) -> Conic:
    return conics.through_five(*points)


@operation("e:equation -> curve", "the graph of {e}", Tool(None, types="{e}"))
def equation(formula: Term) -> Curve:
    return conics.curve_of(formula)


@operation("s:equation -> curve", "an object of the scene", Tool(None))
def given(numbers: Term) -> Shape:
    return literals.shape_of(numbers)
