"""Lines and their parts."""

import cmath

from pager_live.geometry import crossings
from pager_live.geometry.shapes import TINY, Circle, Conic, Graph, Straight, cross, unit
from pager_live.plan.operation import Tool, operation
from pager_live.plan.operations.points import intersect


@operation(
    "A B -> segment",
    "the segment from {A} to {B}",
    Tool(15, "Segment"),
    "on(A,it);on(B,it)",
    symmetric=True,
)
def segment(a: complex, b: complex) -> Straight:
    return Straight(a, b, "segment")


@operation(
    "A r:number -> point",
    "the end of a segment of length {r} from {A}",
    Tool(45, "Point", types="{r}"),
    "equal(dist(A,it),r)",
)
def segment_of_length(a: complex, length: float) -> complex:
    return Circle(a, length).at(0)


@operation(
    "A B -> line",
    "the line through {A} and {B}",
    Tool(2, "Line"),
    "on(A,it);on(B,it)",
    symmetric=True,
)
def line(a: complex, b: complex) -> Straight:
    return Straight(a, b)


@operation("A B -> ray", "the ray from {A} through {B}", Tool(18, "Ray"), "on(A,it);on(B,it)")
def ray(a: complex, b: complex) -> Straight:
    return Straight(a, b, "ray")


@operation("A B -> vector", "the vector from {A} to {B}", Tool(7, "Vector"), "on(A,it);on(B,it)")
def vector(a: complex, b: complex) -> Straight:
    return Straight(a, b, "vector")


@operation(
    "P l:carrier|vector -> line",
    "the line through {P} perpendicular to {l}",
    Tool(4, "OrthogonalLine"),
    "on(P,it);perpendicular(it,l)",
)
def perpendicular(p: complex, to: Straight) -> Straight:
    return Straight(p, p + to.direction * 1j)


@operation(
    "P l:carrier|vector -> line",
    "the line through {P} parallel to {l}",
    Tool(3, "Line"),
    "on(P,it);parallel(it,l)",
)
def parallel(p: complex, to: Straight) -> Straight:
    return Straight(p, p + to.direction)


@operation(
    "A B -> line",
    "the perpendicular bisector of {A} and {B}",
    Tool(8, "LineBisector"),
    "on(midpoint(A,B),it);perpendicular(it,line(A,B))",
    symmetric=True,
)
def perpendicular_bisector(a: complex, b: complex) -> Straight:
    return perpendicular((a + b) / 2, Straight(a, b))


@operation(
    "A V B -> line",
    "the bisector of the angle {A}{V}{B}",
    Tool(9, "AngularBisector"),
    "bisects(it,A,V,B)",
)
def angle_bisector(a: complex, vertex: complex, b: complex) -> Straight:
    first, second = unit(a - vertex), unit(b - vertex)
    return Straight(vertex, vertex + first * cmath.sqrt(second / first))


@operation(
    "l:carrier m:carrier -> line",
    "a bisector of the angles between {l} and {m}",
    Tool(9, "AngularBisector"),
    "equal(inclination(it,l),inclination(it,m))",
    branches=True,
)
def lines_bisector(first: Straight, second: Straight) -> list[Straight]:
    if abs(cross(first.direction, second.direction)) < TINY:
        return [parallel((first.a + second.a) / 2, first)]
    (meet,) = intersect(crossings.whole(first), crossings.whole(second))
    inner = angle_bisector(meet + first.direction, meet, meet + second.direction)
    return [inner, perpendicular(meet, inner)]


@operation(
    "P c:round|conic|graph -> line",
    "a tangent to {c} through {P}",
    Tool(13, "Tangent"),
    "on(P,it);tangent(it,c)",
    branches=True,
)
def tangent(p: complex, curve: Circle | Conic | Graph) -> list[Straight]:
    return crossings.tangents(p, curve)


@operation(
    "c:circle d:circle -> line",
    "a common tangent of {c} and {d}",
    Tool(13, "Tangent"),
    "tangent(it,c);tangent(it,d)",
    branches=True,
)
def common_tangent(first: Circle, second: Circle) -> list[Straight]:
    return crossings.common_tangents(first, second)
