"""Angles, measurements and texts."""

from dataclasses import replace

from pager_live.geometry import maps, measures
from pager_live.geometry.shapes import AngleMark, Caption, Circle, Polygon, unit
from pager_live.plan.operation import Tool, operation


@operation("A V B -> angle", "a mark on the angle {A}{V}{B}", Tool(36, "Angle"))
def angle_mark(a: complex, vertex: complex, b: complex) -> AngleMark:
    measures.angle(a, vertex, b)
    return AngleMark(a, vertex, b)


@operation(
    "A V d:number -> point",
    "a point that makes an angle of {d}° at {V} with {A}",
    Tool(46, "Rotate", types="({d})°", second_branch="negated"),
    "equal(cos(angle(A,V,it)*pi/180)+2,cos(d*pi/180)+2)",
    branches=True,
)
def angle_of_size(a: complex, vertex: complex, degrees: float) -> list[complex]:
    unit(a - vertex)
    return [maps.rotation(vertex, sense * degrees)(a) for sense in (1, -1)]


@operation("A B -> text", "the length {A}{B}, written out", Tool(38, "Distance"), symmetric=True)
def distance_label(a: complex, b: complex) -> Caption:
    return Caption(f"{abs(a - b):.2f}", (a + b) / 2)


@operation("r:region -> text", "the area of {r}, written out", Tool(49, "Area"))
def area_label(region: Polygon | Circle) -> Caption:
    corners = region.corners if isinstance(region, Polygon) else (region.centre,)
    return Caption(f"{measures.area(region):.2f}", sum(corners) / len(corners))


@operation("r:polygon|circle -> text", "the perimeter of {r}, written out", Tool(38, "Perimeter"))
def perimeter_label(region: Polygon | Circle) -> Caption:
    return replace(area_label(region), text=f"{measures.perimeter(region):.2f}")


@operation("t:words -> text", "the text “{t}”", Tool(17, types="{t}"), placed=True)
def text(at: complex, words: str) -> Caption:
    return Caption(words, at)
