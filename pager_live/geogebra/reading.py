"""A scene, from the XML of a construction."""

import cmath
import math
import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from pager_live.geogebra.scene import Item, Scene, Track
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


def read_scene(xml: str) -> Scene:
    """`xml` is a <construction> element."""
    return _scene(ElementTree.fromstring(xml), {})


class Rereader:
    """Reads one construction again and again, and works out only what has changed."""

    def __init__(self) -> None:
        self._pieces: dict[str, Element] = {}
        self._scene = Scene()

    def read(self, xml: str) -> Scene:
        """A piece is an object's element, with any command that stands before it."""
        texts = xml.partition(">")[2].split("</element>")[:-1]
        known, changed = self._pieces, set[str]()
        self._pieces = {text: known[text] if text in known else _parsed(text) for text in texts}
        for text in known.keys() ^ self._pieces.keys():
            piece = known[text] if text in known else self._pieces[text]
            changed.update(part.get("label", "") for part in piece)
            changed.update(*(part.attrib.values() for part in piece.iterfind("*/output")))
        kept = {
            label: item
            for label, item in self._scene.items.items()
            if item.type != "text"  # it may be tied to a point that is not its parent
            and changed.isdisjoint((label, *item.parents, *item.ends, *item.outputs))
        }
        (root := Element("construction")).extend(chain.from_iterable(self._pieces.values()))
        self._scene = _scene(root, kept)
        return self._scene


def _parsed(text: str) -> Element:
    return ElementTree.fromstring(f"<piece>{text}</element></piece>")


def _scene(root: Element, kept: Mapping[str, Item]) -> Scene:
    elements = {element.attrib["label"]: element for element in root.findall("element")}
    known, new = {*elements, "xAxis", "yAxis"}, elements.keys() - kept.keys()
    scene = Scene({label: kept.get(label) or _plain(label, it) for label, it in elements.items()})
    for command in root.findall("command"):
        sides = [command.find(tag) for tag in ("input", "output")]
        inputs, outputs = (() if side is None else (*side.attrib.values(),) for side in sides)
        for label in new.intersection(outputs):
            parents = frozenset(name for text in inputs for name in _names(text, known))
            made = {"command": command.attrib["name"], "inputs": inputs, "outputs": outputs}
            scene.items[label] = replace(scene.items[label], parents=parents, **made)  # type: ignore[arg-type]
    for expression in root.findall("expression"):
        if (label := expression.attrib["label"]) in new:
            text = expression.attrib["exp"]
            parents = frozenset(_names(text, known)) - {label}
            scene.items[label] = replace(scene.items[label], inputs=(text,), parents=parents)
    ends = _side_ends(scene)
    for label in sorted(new, key=lambda label: scene.items[label].type != "point"):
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
    heading = complex(float(coords.get("y", 0)), -float(coords.get("x", 0)))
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
        heading=heading if cmath.isfinite(heading) else 0j,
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
