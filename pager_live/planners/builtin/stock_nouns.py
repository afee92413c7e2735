"""What an object of a scene may be called: by the tool that made it, and by its shape as drawn."""

from pager_live.geogebra.scene import Item
from pager_live.geometry.predicates import parallel, perpendicular, regular
from pager_live.geometry.shapes import Conic, Polygon

CLOSE = 1e-7
BY_COMMAND = {
    "Tangent": "tangent",
    "OrthogonalLine": "perpendicular",
    "LineBisector": "perpendicular_bisector",
    "AngularBisector": "angle_bisector",
    "Midpoint": "midpoint",
    "Intersect": "intersection",
    "Semicircle": "semicircle",
    "Incircle": "incircle",
}


def nouns_for(item: Item) -> set[str]:
    nouns = {BY_COMMAND[item.command]} if item.command in BY_COMMAND else set()
    if item.command == "Circle" and len(item.inputs) == 3:
        nouns.add("circumcircle")
    if isinstance(item.shape, Conic):
        nouns.add(conic_noun(item.shape))
    if isinstance(item.shape, Polygon) and len({*item.shape.corners}) == 4:
        nouns |= _quadrilateral(item.shape)
    return nouns


def conic_noun(conic: Conic) -> str:
    product, square = 4 * conic.xx * conic.yy, conic.xy**2
    flat = abs(product - square) < CLOSE * (abs(conic.xx) + abs(conic.yy)) ** 2
    return "parabola" if flat else "ellipse" if product > square else "hyperbola"


def _quadrilateral(shape: Polygon) -> set[str]:
    a, b, c, d = shape.sides
    pairs = (parallel(a, c) < CLOSE) + (parallel(b, d) < CLOSE)
    if pairs < 2:
        return {"trapezium"} if pairs else set()
    length = abs(a.b - a.a)
    tests = {
        "parallelogram": 0,
        "rectangle": perpendicular(a, b),
        "rhombus": abs(abs(b.b - b.a) / length - 1),
        "square": regular(*shape.corners) / length,
    }
    return {noun for noun, miss in tests.items() if miss < CLOSE}
