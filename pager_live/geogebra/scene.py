"""What GeoGebra holds: each object's shape, parents and style."""

from __future__ import annotations

from dataclasses import dataclass, field

from pager_live.geometry.shapes import Shape, Undefined


@dataclass(frozen=True)
class Track:
    """Where a slider lies: in the plane, or in pixels from the canvas's top left corner."""

    start: complex
    length: float
    horizontal: bool
    on_screen: bool


@dataclass(frozen=True)
class Item:
    label: str
    type: str
    shape: Shape | None
    """None if it is undefined, or of a type that is not geometry."""
    command: str = ""
    inputs: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()
    parents: frozenset[str] = frozenset()
    """The objects that its definition names."""
    visible: bool = True
    labelled: bool = False
    label_offset: complex = 0j
    colour: tuple[int, ...] = ()
    fill: float = 0.0
    """The opacity of its inside."""
    dashed: bool = False
    dotted: bool = False
    """A dotted stroke counts as dashed too."""
    shows_value: bool = False
    caption: str = ""
    """What its label shows in place of its name."""
    decoration: int = 0
    """Its ticks or arrowheads, by their place in the app's list."""
    arc_radius: int = 0
    """An angle's, in pixels."""
    never_reflex: bool = False
    heading: complex = 0j
    """The way that the app takes a straight to run, which decides where it draws an angle."""
    ends: tuple[str, ...] = ()
    """The labels of the points that a segment, ray or vector is drawn between."""
    track: Track | None = None
    typeset: bool = False
    """Whether a text is LaTeX."""

    @property
    def shows_name(self) -> bool:
        is_plain = self.type != "text" and not (self.shows_value or self.caption)
        return self.visible and self.labelled and is_plain

    @property
    def is_draggable(self) -> bool:
        """Whether it is a free point, or one on a path."""
        is_placed = self.command == "Point" or not (self.command or self.parents)
        return is_placed and isinstance(self.shape, complex)

    @property
    def corners(self) -> tuple[str, ...]:
        """The labels of a polygon's corners."""
        if len(self.inputs) == 3 and self.inputs[2].isdigit():
            return self.inputs[:2] + self.outputs[1 + int(self.inputs[2]) :]
        return self.inputs


@dataclass
class Scene:
    items: dict[str, Item] = field(default_factory=dict)
    """In construction order."""

    def point(self, label: str) -> complex:
        shape = self.items[label].shape if label in self.items else None
        if not isinstance(shape, complex):
            raise Undefined(f"{label} is not a defined point")
        return shape
