"""The shapes of the plane. Every curve can say which of its points is nearest to a given one."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from pager_live.geometry.formula import Term, number

TINY = 1e-9


class Undefined(Exception):
    """An object does not exist in this position. `miss` is how far off it is, if that is known."""

    def __init__(self, why: str, miss: float | None = None) -> None:
        super().__init__(why)
        self.why, self.miss = why, miss


def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


def cross(a: complex, b: complex) -> float:
    return a.real * b.imag - a.imag * b.real


def unit(z: complex) -> complex:
    if abs(z) < TINY:
        raise Undefined("two points that must differ are the same")
    return z / abs(z)


@dataclass(frozen=True, slots=True)
class Box:
    low: complex
    high: complex

    @classmethod
    def around(cls, points: Iterable[complex]) -> Box:
        xs, ys = zip(*((z.real, z.imag) for z in points), strict=True)
        return cls(complex(min(xs), min(ys)), complex(max(xs), max(ys)))

    @property
    def centre(self) -> complex:
        return (self.low + self.high) / 2

    @property
    def size(self) -> complex:
        return self.high - self.low

    def grown(self, by: float) -> Box:
        return Box(self.low - complex(by, by), self.high + complex(by, by))

    def clamped(self, z: complex) -> complex:
        """The point of the box that is nearest to z."""
        x = min(max(z.real, self.low.real), self.high.real)
        return complex(x, min(max(z.imag, self.low.imag), self.high.imag))

    def __contains__(self, z: complex) -> bool:
        low, high = self.low, self.high
        return low.real <= z.real <= high.real and low.imag <= z.imag <= high.imag


def spaced(low: float, high: float, count: int) -> list[float]:
    return [low + (high - low) * (i + 0.5) / count for i in range(count)]


@dataclass(frozen=True, slots=True)
class Straight:
    a: complex
    b: complex
    kind: Literal["line", "ray", "segment", "vector"] = "line"

    def __post_init__(self) -> None:
        unit(self.b - self.a)

    @property
    def direction(self) -> complex:
        return (self.b - self.a) / abs(self.b - self.a)

    @property
    def span(self) -> tuple[float, float]:
        """How far it reaches from `a`, backwards and forwards."""
        if self.kind == "line":
            return -math.inf, math.inf
        return 0.0, math.inf if self.kind == "ray" else abs(self.b - self.a)

    def level(self, z: complex) -> float:
        """The signed distance from the whole line, positive on the left."""
        return cross(self.direction, z - self.a)

    def foot(self, z: complex) -> complex:
        direction = self.direction
        return self.a + direction * dot(direction, z - self.a)

    def nearest(self, z: complex) -> complex:
        direction, (low, high) = self.direction, self.span
        return self.a + direction * min(max(dot(direction, z - self.a), low), high)

    def trace(self, box: Box, count: int) -> list[complex]:
        direction, (low, high) = self.direction, self.span
        middle, reach = dot(direction, box.centre - self.a), abs(box.size) / 2
        low, high = max(low, middle - reach), min(high, middle + reach)
        return [self.a + direction * t for t in spaced(low, high, count)] if low < high else []


@dataclass(frozen=True, slots=True)
class Circle:
    """An arc or a sector runs anticlockwise from `start` through `sweep`, in radians."""

    centre: complex
    radius: float
    kind: Literal["circle", "arc", "sector"] = "circle"
    start: float = 0.0
    sweep: float = math.tau

    def __post_init__(self) -> None:
        if self.radius < TINY:
            raise Undefined("a radius must be more than 0", -self.radius)

    def at(self, share: float) -> complex:
        return self.centre + cmath.rect(self.radius, self.start + share * self.sweep)

    def level(self, z: complex) -> float:
        return abs(z - self.centre) - self.radius

    def nearest(self, z: complex) -> complex:
        turn = (cmath.phase(z - self.centre) - self.start) % math.tau
        if turn <= self.sweep:
            return self.at(turn / self.sweep)
        return min(self.at(0), self.at(1), key=lambda end: abs(end - z))

    def trace(self, box: Box, count: int) -> list[complex]:
        reach = abs(box.size) / 2
        if self.radius > 2 * reach:  # only a short stretch of a large circle is in the box
            facing, half = cmath.phase(box.centre - self.centre), reach / self.radius
            rim = (cmath.rect(self.radius, facing + t) for t in spaced(-half, half, count))
            return [self.nearest(self.centre + z) for z in rim]
        return [self.at(share) for share in spaced(0, 1, count)]


def radii(shape: object) -> list[Straight]:
    """A sector's two straight edges. No other shape has any."""
    if isinstance(shape, Circle) and shape.kind == "sector":
        return [Straight(shape.centre, shape.at(end), "segment") for end in (0, 1)]
    return []


def roots(a: float, b: float, c: float) -> list[float]:
    """The real solutions of at² + bt + c = 0 in rising order; a double one is given once."""
    size = max(abs(a), abs(b), abs(c))
    if abs(a) <= 1e-13 * size:
        return [-c / b] if abs(b) > 1e-13 * size else []
    discriminant = b * b - 4 * a * c
    if abs(discriminant) <= 1e-12 * max(b * b, abs(4 * a * c), a * a):
        return [-b / (2 * a)]
    if discriminant < 0:
        return []
    q = -(b + math.copysign(math.sqrt(discriminant), b)) / 2
    return sorted([q / a, c / q])


@dataclass(frozen=True, slots=True)
class Conic:
    """xx·x² + xy·xy + yy·y² + x·x + y·y + one = 0."""

    xx: float
    xy: float
    yy: float
    x: float
    y: float
    one: float

    @property
    def coefficients(self) -> tuple[float, ...]:
        return self.xx, self.xy, self.yy, self.x, self.y, self.one

    def value(self, z: complex) -> float:
        x, y = z.real, z.imag
        return (self.xx * x + self.xy * y + self.x) * x + (self.yy * y + self.y) * y + self.one

    def gradient(self, z: complex) -> complex:
        x, y = z.real, z.imag
        return complex(
            2 * self.xx * x + self.xy * y + self.x, 2 * self.yy * y + self.xy * x + self.y
        )

    def bend(self, way: complex) -> float:
        """The terms of the second degree."""
        return self.xx * way.real**2 + self.xy * way.real * way.imag + self.yy * way.imag**2

    def level(self, z: complex) -> float:
        """The signed distance, to first order."""
        return self.value(z) / (abs(self.gradient(z)) or TINY)

    def along(self, start: complex, direction: complex) -> list[complex]:
        """Where the line from `start` in `direction` meets the conic."""
        u, v = direction.real, direction.imag
        a = self.xx * u * u + self.xy * u * v + self.yy * v * v
        steps = roots(a, dot(self.gradient(start), direction), self.value(start))
        return [start + direction * t for t in steps]

    def nearest(self, z: complex) -> complex:
        """A point of the conic that is close to the nearest one."""
        ways = [self.gradient(z) or 1, 1, 1j, 1 + 1j, 1 - 1j]
        found = [point for way in ways for point in self.along(z, way / abs(way))]
        if not found:
            raise Undefined("the conic has no point there")
        return min(found, key=lambda point: abs(point - z))

    def trace(self, box: Box, count: int) -> list[complex]:
        scans: list[tuple[complex, complex]] = []
        scans += [(x, 1j) for x in spaced(box.low.real, box.high.real, count // 2)]
        scans += [(y * 1j, 1) for y in spaced(box.low.imag, box.high.imag, count // 2)]
        return [z for scan in scans for z in self.along(*scan) if z in box]


@dataclass(frozen=True, slots=True)
class Graph:
    """y = formula(x)."""

    formula: Term

    def height(self, x: float) -> float:
        try:
            return number(self.formula, x=x)
        except (ValueError, ArithmeticError):
            return math.nan

    def slope(self, x: float) -> float:
        h = 1e-3
        near, far = (self.height(x + k * h) - self.height(x - k * h) for k in (1, 2))
        return (8 * near - far) / (12 * h)

    def level(self, z: complex) -> float:
        slope = self.slope(z.real)
        return (z.imag - self.height(z.real)) / math.hypot(1, 0 if math.isnan(slope) else slope)

    def nearest(self, z: complex) -> complex:
        """The point above or below z, or the nearest of a few beside it."""
        beside = [
            complex(z.real + step / 20, self.height(z.real + step / 20)) for step in range(-8, 9)
        ]
        found = [point for point in beside if cmath.isfinite(point)]
        return min(found, key=lambda point: abs(point - z), default=complex(math.inf, 0))

    def trace(self, box: Box, count: int) -> list[complex]:
        points = (complex(x, self.height(x)) for x in spaced(box.low.real, box.high.real, count))
        return [z for z in points if z in box]


@dataclass(frozen=True, slots=True)
class Polygon:
    corners: tuple[complex, ...]

    @property
    def edges(self) -> list[tuple[complex, complex]]:
        return list(zip(self.corners, self.corners[1:] + self.corners[:1], strict=True))

    @property
    def sides(self) -> list[Straight]:
        return [Straight(a, b, "segment") for a, b in self.edges]

    @property
    def signed_area(self) -> float:
        return sum(cross(a, b) for a, b in self.edges) / 2

    def level(self, z: complex) -> float:
        """The distance from the boundary, negative inside."""
        gap = abs(self.nearest(z) - z)
        if gap < TINY:
            return 0.0
        winding = sum(cmath.phase((b - z) / (a - z)) for a, b in self.edges)
        return -gap if abs(winding) > math.pi else gap

    def nearest(self, z: complex) -> complex:
        return min((side.nearest(z) for side in self.sides), key=lambda point: abs(point - z))

    def trace(self, box: Box, count: int) -> list[complex]:
        return [z for side in self.sides for z in side.trace(box, count // len(self.corners) + 1)]


@dataclass(frozen=True, slots=True)
class AngleMark:
    a: complex
    vertex: complex
    b: complex


@dataclass(frozen=True, slots=True)
class Caption:
    text: str
    at: complex


Curve: TypeAlias = Straight | Circle | Conic | Graph | Polygon
Shape: TypeAlias = complex | float | Curve | AngleMark | Caption
CURVES = (Straight, Circle, Conic, Graph, Polygon)


def gap(z: complex, shape: complex | Curve) -> float:
    """The distance from a point to a shape, which ends where a segment, ray or arc ends."""
    if isinstance(shape, complex):
        return abs(z - shape)
    if isinstance(shape, Conic | Graph):
        level = abs(shape.level(z))
        return math.inf if math.isnan(level) else level
    return abs(shape.nearest(z) - z)


def may_come_within(shape: complex | Curve, z: complex, reach: float) -> bool:
    """The gap to a conic or a graph is only estimated, so neither is ruled out."""
    return isinstance(shape, Conic | Graph) or gap(z, shape) <= reach


def normal(curve: Curve, z: complex) -> complex:
    """The unit normal of a curve at its point z."""
    match curve:
        case Straight():
            return curve.direction * 1j
        case Circle():
            return unit(z - curve.centre)
        case Conic():
            return unit(curve.gradient(z))
        case Graph():
            return unit(complex(-curve.slope(z.real), 1))
        case Polygon():
            return normal(min(curve.sides, key=lambda side: gap(z, side)), z)


def straights_of(shapes: Iterable[object]) -> list[Straight]:
    """With the sides of polygons."""
    found: list[Straight] = []
    for shape in shapes:
        found += shape.sides if isinstance(shape, Polygon) else []
        found += [shape] if isinstance(shape, Straight) else []
    return found


def extent(shapes: Iterable[object]) -> float:
    """The size of a figure: the length by which distances are made into residuals."""
    points = [shape for shape in shapes if isinstance(shape, complex)]
    return (abs(Box.around(points).size) if points else 0.0) or 1.0
