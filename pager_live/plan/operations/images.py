"""The images of objects under transformations."""

from pager_live.geometry import maps
from pager_live.geometry.maps import Movable, image
from pager_live.geometry.shapes import Circle, Straight
from pager_live.plan.operation import Tool, operation


@operation("s:movable l:carrier -> same", "{s} reflected in {l}", Tool(30, "Mirror"))
def reflect(shape: Movable, mirror: Straight) -> Movable:
    return image(shape, maps.reflection(mirror))


@operation("s:movable O -> same", "{s} reflected in the point {O}", Tool(29, "Mirror"))
def reflect_in_point(shape: Movable, o: complex) -> Movable:
    return image(shape, maps.reflection(o))


@operation(
    "P c:circle -> point",
    "the inverse of {P} in {c}",
    Tool(54, "Mirror"),
    "equal(dist(centre(c),P)*dist(centre(c),it),radius(c)^2);on(it,ray(centre(c),P))",
)
def invert(p: complex, mirror: Circle) -> complex:
    return maps.inverse_point(p, mirror)


@operation(
    "s:movable O d:number -> same",
    "{s} turned {d}° anticlockwise about {O}",
    Tool(32, "Rotate", types="({d})°"),
)
def rotate(shape: Movable, o: complex, degrees: float) -> Movable:
    return image(shape, maps.rotation(o, degrees))


@operation("s:movable v:vector -> same", "{s} translated by {v}", Tool(31, "Translate"))
def translate(shape: Movable, by: Straight) -> Movable:
    return image(shape, maps.translation(by))


@operation(
    "s:movable O k:number -> same",
    "{s} dilated from {O} by the factor {k}",
    Tool(33, "Dilate", types="{k}"),
)
def dilate(shape: Movable, o: complex, factor: float) -> Movable:
    return image(shape, maps.dilation(o, factor))
