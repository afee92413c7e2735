"""Shapes written out by their numbers, such as `as_circle(1,2,5)`, and read back."""

from pager_live.geometry.formula import Term, call, constant
from pager_live.geometry.shapes import Caption, Circle, Conic, Shape, Straight, Undefined


def literal(shape: Shape | None) -> Term | None:
    """None for a shape that has no such form."""
    match shape:
        case complex():
            return call("as_point", shape.real, shape.imag)
        case Straight(a=a, b=b):
            return call(f"as_{shape.kind}", a.real, a.imag, b.real, b.imag)
        case Circle(centre=centre):
            turns = () if shape.kind == "circle" else (shape.start, shape.sweep)
            return call(f"as_{shape.kind}", centre.real, centre.imag, shape.radius, *turns)
        case Conic():
            scale = max(map(abs, shape.coefficients[:3]))
            return call("as_conic", *(number / scale for number in shape.coefficients))
    return None


def shape_of(term: Term) -> Shape:
    numbers = [number for part in term.parts if (number := constant(part)) is not None]
    match term.head.removeprefix("as_"), numbers if len(numbers) == len(term.parts) else None:
        case "point", [x, y]:
            return complex(x, y)
        case "line" | "ray" | "segment" | "vector" as kind, [x, y, u, v]:
            return Straight(complex(x, y), complex(u, v), kind)
        case "circle", [x, y, radius]:
            return Circle(complex(x, y), radius)
        case "arc" | "sector" as part, [x, y, radius, start, sweep] if sweep > 0:
            return Circle(complex(x, y), radius, part, start, sweep)
        case "conic", [_, _, _, _, _, _]:
            return Conic(*numbers)
        case "text", [x, y]:  # its words are of no use to a construction
            return Caption("", complex(x, y))
    raise Undefined("it is no shape written out by its numbers")
