"""The kinds of object, the classes of kinds that an input may ask for, and signatures."""

from dataclasses import dataclass

from pager_live.geometry.shapes import (
    AngleMark,
    Caption,
    Circle,
    Conic,
    Graph,
    Polygon,
    Shape,
    Straight,
)

STRAIGHT = frozenset({"line", "ray", "segment"})
ROUND = frozenset({"circle", "arc", "sector"})
CURVE = STRAIGHT | ROUND | {"conic", "graph", "polygon"}
CLASSES = {
    "straight": STRAIGHT,
    "carrier": STRAIGHT,  # a straight of which only the whole line matters
    "round": ROUND,
    "path": CURVE - {"polygon"},
    "curve": CURVE,
    "region": frozenset({"circle", "sector", "polygon"}),
    "movable": CURVE - {"graph"} | {"point", "vector"},
    "object": CURVE | {"point", "vector", "angle", "text"},
}


def kind_of(shape: Shape) -> str:
    if isinstance(shape, Straight | Circle):
        return shape.kind
    kinds = {
        complex: "point",
        Conic: "conic",
        Graph: "graph",
        Polygon: "polygon",
        AngleMark: "angle",
        Caption: "text",
    }
    return kinds.get(type(shape), "number")


@dataclass(frozen=True)
class Signature:
    """Written `P:point l:straight|vector`. A closing `...` repeats the last input."""

    names: tuple[str, ...]
    classes: tuple[str, ...]
    repeats: bool

    @classmethod
    def read(cls, text: str) -> "Signature":
        pairs = [part.partition(":") for part in text.replace("...", "").split()]
        names = tuple(name for name, _, _ in pairs)
        return cls(names, tuple(kinds or "point" for _, _, kinds in pairs), text.endswith("..."))

    def wants(self, index: int) -> str:
        return self.classes[min(index, len(self.classes) - 1)]

    def accepts(self, index: int, kind: str) -> bool:
        return any(kind in CLASSES.get(name, {name}) for name in self.wants(index).split("|"))

    def fits(self, count: int) -> bool:
        return count == len(self.names) or (self.repeats and count > len(self.names))

    def __str__(self) -> str:
        return ", ".join([*self.classes, *["..."] * self.repeats]) or "nothing"
