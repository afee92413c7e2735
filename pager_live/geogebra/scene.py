"""What GeoGebra holds, read from its XML: each object's shape, parents and style."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field, replace
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from pager_live.geometry.conics import simplest
from pager_live.geometry.crossings import arc_of, arc_through
from pager_live.geometry.formula import FUNCTIONS, Term, names_in, parse
from pager_live.geometry.shapes import (
    AngleMark,
    Caption,
    Circle,
    Conic,
    Graph,
    Polygon,
    Shape,
    Straight,
    Undefined,
)

_QUOTED = re.compile(r'"[^"]*"')
_LABEL = re.compile(r"[^\W\d](?:_\{[^}]*\}|\w)*'*")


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


def read_scene(xml: str) -> Scene:
    """`xml` is a <construction> element."""
    root = ElementTree.fromstring(xml)
    elements = {element.attrib["label"]: element for element in root.iterfind("element")}
    known = {*elements, "xAxis", "yAxis"}
    scene = Scene({label: _plain(label, element) for label, element in elements.items()})
    for command in root.iterfind("command[input][output]"):
        inputs, outputs = (tuple(side.attrib.values()) for side in command[:2])
        parents = frozenset(name for text in inputs for name in _names(text, known))
        for label in filter(elements.__contains__, outputs):
            made = {"command": command.attrib["name"], "inputs": inputs, "outputs": outputs}
            scene.items[label] = replace(scene.items[label], parents=parents, **made)  # type: ignore[arg-type]
    for expression in root.iterfind("expression"):
        if (label := expression.attrib["label"]) in elements:
            text = expression.attrib["exp"]
            parents = frozenset(_names(text, known)) - {label}
            scene.items[label] = replace(scene.items[label], inputs=(text,), parents=parents)
    ends = _side_ends(scene)
    for label in sorted(elements, key=lambda label: scene.items[label].type != "point"):
        item = replace(scene.items[label], ends=ends.get(label, scene.items[label].inputs))
        try:
            shape = _shape(item, elements[label], scene)
        except (Undefined, ValueError, ZeroDivisionError, IndexError):
            shape = None
        scene.items[label] = replace(item, shape=shape)
    return scene


def _names(text: str, known: set[str]) -> list[str]:
    found = [text] if text in known else _LABEL.findall(_QUOTED.sub("", text))
    return [name for name in found if name in known]


def _plain(label: str, element: Element) -> Item:
    def attributes(tag: str) -> dict[str, str]:
        return {} if (child := element.find(tag)) is None else child.attrib

    show, offset, colour, coords = map(attributes, ("show", "labelOffset", "objColor", "coords"))
    return Item(
        label,
        element.attrib["type"],
        None,
        visible=show.get("object") == "true",
        labelled=show.get("label") == "true",
        label_offset=complex(float(offset.get("x", 0)), float(offset.get("y", 0))),
        colour=tuple(int(colour.get(key, 0)) for key in "rgb"),
        fill=float(colour.get("alpha", 0)),
        dashed=attributes("lineStyle").get("type", "0") != "0",
        dotted=attributes("lineStyle").get("type") == "20",
        shows_value=attributes("labelMode").get("val") == "2",
        caption=attributes("caption").get("val", "") * (attributes("labelMode").get("val") == "3"),
        decoration=int(attributes("decoration").get("type", 0)),
        arc_radius=int(attributes("arcSize").get("val", 0)),
        heading=complex(float(coords.get("y", 0)), -float(coords.get("x", 0))),
        never_reflex=attributes("angleStyle").get("val") == "1",
        track=_track(attributes("slider")),
        typeset=attributes("isLaTeX").get("val") == "true",
    )


def _track(slider: dict[str, str]) -> Track | None:
    if not slider.keys() >= {"x", "y", "width"}:
        return None
    start, horizontal = complex(float(slider["x"]), float(slider["y"])), slider.get("horizontal")
    on_screen = slider.get("absoluteScreenLocation") == "true"
    return Track(start, float(slider["width"]), horizontal != "false", on_screen)


def _side_ends(scene: Scene) -> dict[str, tuple[str, ...]]:
    ends: dict[str, tuple[str, ...]] = {}
    for item in scene.items.values():
        if item.type == "polygon" and item.command == "Polygon":
            corners = item.corners
            pairs = zip(corners, corners[1:] + corners[:1], strict=True)
            ends.update(zip(item.outputs[1:], pairs, strict=False))
        elif item.command == "Segment" and len(item.outputs) == 2:  # of a given length
            ends[item.outputs[0]] = item.inputs[0], item.outputs[1]
    return ends


def _numbers(element: Element, tag: str, keys: list[str]) -> list[float]:
    child = element.find(tag)
    values = [math.nan if child is None else float(child.get(key, "nan")) for key in keys]
    if not all(map(math.isfinite, values)):
        raise Undefined("it is undefined")
    return values


def _shape(item: Item, element: Element, scene: Scene) -> Shape | None:
    match item.type:
        case "point":
            x, y, z = _numbers(element, "coords", ["x", "y", "z"])
            return complex(x / z, y / z)
        case "line":
            x, y, z = _numbers(element, "coords", ["x", "y", "z"])
            return simplest(Conic(0, 0, 0, x, y, z))
        case "segment" | "ray" | "vector" if item.command in (
            "Segment",
            "Polygon",
            "Ray",
            "Vector",
        ):
            return Straight(scene.point(item.ends[0]), scene.point(item.ends[1]), item.type)
        case "conic":
            xx, yy, one, xy, x, y = _numbers(element, "matrix", [f"A{i}" for i in range(6)])
            return simplest(Conic(xx, 2 * xy, yy, 2 * x, 2 * y, one))
        case "conicpart":
            return _arc(item, scene)
        case "polygon" if item.command == "Polygon":
            return Polygon(tuple(map(scene.point, item.corners)))
        case "angle" if item.command == "Angle" and len(item.inputs) == 3:
            return AngleMark(*map(scene.point, item.inputs))
        case "numeric" | "angle":
            return _numbers(element, "value", ["val"])[0]
        case "boolean":
            return float(element.find("value[@val='true']") is not None)
        case "function":
            formula = item.inputs[0].partition("=")[2].replace("π", "pi").replace("sin⁻¹", "asin")
            return Graph(term) if _is_plain(term := _as_formula(formula)) else None
        case "text":
            anchor = element.find("startPoint")
            start = {} if anchor is None else anchor.attrib
            tied = scene.items[start["exp"]].shape if start.get("exp") in scene.items else None
            at = complex(*(float(start.get(key, 0)) for key in "xy"))
            words = item.inputs[0] if item.inputs else ""
            return Caption(words, tied if isinstance(tied, complex) else at)
    return None


def _as_formula(text: str) -> Term:
    return parse(text.replace("cos⁻¹", "acos").replace("tan⁻¹", "atan").strip())


def _is_plain(formula: Term) -> bool:
    """Whether it has nothing but x, numbers and the functions that we can work out."""
    calls = {part.head for part in formula.walk() if part.args is not None}
    return names_in(formula) <= {"x"} and calls <= FUNCTIONS.keys()


def _arc(item: Item, scene: Scene) -> Circle | None:
    if item.command not in ("Semicircle", "CircleArc", "CircleSector", "CircumcircleArc"):
        return None
    points = [scene.point(label) for label in item.inputs]
    if item.command == "CircumcircleArc":
        return arc_through(*points)
    centre, start, end = points if len(points) == 3 else (sum(points) / 2, *points[::-1])
    arc = arc_of(Circle(centre, abs(start - centre)), start, end)
    return replace(arc, kind="sector") if item.command == "CircleSector" else arc
