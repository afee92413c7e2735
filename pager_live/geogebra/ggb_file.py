"""A user's .ggb: checked, dressed in the app's own toolbar for the work, and undressed after."""

import io
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from pager_live import limits
from pager_live.errors import Refusal
from pager_live.geogebra.reading import read_scene
from pager_live.geogebra.scene import Scene
from pager_live.geogebra.sheet import DEFAULTS, DOCUMENT, blank_sheet
from pager_live.screen.view import CANVAS, View

SOLIDS = ("quadric", "quadricpart", "quadriclimited", "polyhedron", "net")
SETTINGS = ("gui", "euclidianView", "algebraView", "kernel", "scripting")


@dataclass(frozen=True)
class GgbFile:
    path: Path
    members: dict[str, bytes]

    @classmethod
    def open(cls, path: Path, may_be_empty: bool = False) -> "GgbFile":
        """Raises a Refusal for a file that is broken, empty or three-dimensional."""
        try:
            with path.open("rb") as packed:
                file = cls(path, _unzipped(packed.read(limits.GGB_BYTES + 1)))
            root = file._root()
            _ = file.view, file._construction
        except OSError as error:
            raise unusable(path, f"cannot be read ({error.strerror})") from error
        except _TooLarge as error:
            raise unusable(path, f"is past the limit of {error}") from error
        except KeyError as error:
            raise unusable(path, f"is an archive with no {DOCUMENT} in it") from error
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise unusable(path, f"is no .ggb file, or a broken one ({error})") from error
        except (ElementTree.ParseError, ValueError, LookupError) as error:
            raise unusable(path, f"is broken: its construction cannot be read ({error})") from error
        kinds = {
            element.get("type", "").lower() for element in root.iterfind("construction/element")
        }
        in_space = any(kind.endswith("3d") or kind in SOLIDS for kind in kinds)
        if in_space or "3d" in (root.get("app"), root.get("subApp")):
            raise unusable(path, "is a 3D construction, and I work in the plane only")
        if not (kinds or may_be_empty) and root.find("construction/expression") is None:
            raise unusable(path, "is empty: it has no objects. Leave out --scene to start afresh")
        return file

    @classmethod
    def blank(cls, view: View, axes: bool) -> "GgbFile":
        return cls(Path(), {name: text.encode() for name, text in blank_sheet(view, axes).items()})

    @property
    def view(self) -> View:
        """As it was saved, on our canvas."""
        saved = _child(_child(self._root(), "euclidianView"), "coordSystem").attrib
        origin = complex(float(saved.get("xZero", 200)), float(saved.get("yZero", 300)))
        scale = float(saved.get("scale", 50)) or 50
        return View(CANVAS, CANVAS.low + origin, scale, float(saved.get("yscale", scale)) or scale)

    @property
    def scene(self) -> Scene:
        return read_scene(self._construction)

    @property
    def _construction(self) -> str:
        return ElementTree.tostring(_child(self._root(), "construction"), "unicode")

    @property
    def packed(self) -> bytes:
        return _zipped(self.members)

    @property
    def axes(self) -> bool:
        canvas = _child(self._root(), "euclidianView")
        shown = [axis.get("show") for axis in canvas.iterfind("axis")]
        return "true" in (shown or [_child(canvas, "evSettings").get("axes")])

    @property
    def captions(self) -> dict[str, str]:
        """What is shown in place of a label."""
        return {
            element.attrib["label"]: caption.get("val", "").strip("$ ")
            for element in self._root().iterfind("construction/element[@label]")
            if element.find("labelMode[@val='3']") is not None
            for caption in element.iterfind("caption")
        }

    @property
    def is_old(self) -> bool:
        """Whether it was written before GeoGebra 4, which brought today's format of views."""
        return self._root().get("format", "5.0") < "4"

    def replaced(self, saved: bytes) -> "GgbFile":
        return GgbFile(self.path, _unzipped(saved))

    def with_objects_of(self, other: "GgbFile") -> "GgbFile":
        return self.holding(other._construction)

    def holding(self, construction: str) -> "GgbFile":
        """With other objects, in today's format."""
        _replace(root := self._root(), ElementTree.fromstring(construction))
        root.set("format", "5.0")
        return GgbFile(self.path, self.members | {DOCUMENT: ElementTree.tostring(root)})

    def dressed(self, view: View, axes: bool, backdrop: bool = False) -> bytes:
        """With our views and toolbar, no snapping, and no script or animation that could run.

        A `backdrop` is for a policy to read, so its axes, grid and font are ours too.
        """
        root, sheet = self._root(), blank_sheet(view, axes, backdrop)
        ours = ElementTree.fromstring(sheet[DOCUMENT])
        for tag in ("euclidianView", "gui") if backdrop else ():
            _replace(root, _child(ours, tag))
        canvas, kernel = _child(root, "euclidianView"), _child(root, "kernel")
        for tag in ("size", "coordSystem"):
            _replace(canvas, _child(_child(ours, "euclidianView"), tag))
        _child(canvas, "evSettings").attrib.update(pointCapturing="0", axes=str(axes).lower())
        _child(canvas, "evSettings").attrib.pop("lockedAxesRatio", None)
        for axis in canvas.iterfind("axis") if axes else ():
            axis.set("show", "true")
        for tag in (
            "startAnimation",
            "significantfigures",
            "decimals",
            "angleUnit",
            "algebraStyle",
        ):
            kernel[:] = [child for child in kernel if child.tag != tag]
        kernel.extend(
            _child(_child(ours, "kernel"), t) for t in ("decimals", "angleUnit", "algebraStyle")
        )
        gui = _child(ours, "gui")
        _replace(gui, Element("font", _child(_child(root, "gui"), "font").attrib or {"size": "16"}))
        for setting in (gui, _child(ours, "algebraView")):
            _replace(root, setting)
        _replace(root, Element("scripting", blocked="true", disabled="true"))
        root[:] = sorted(root, key=lambda child: (child.tag == "construction", child.tag != "gui"))
        root.attrib = {"format": root.get("format", "5.0"), "app": "classic"}
        own = {DOCUMENT: ElementTree.tostring(root), DEFAULTS: sheet[DEFAULTS].encode()}
        return _zipped(self.members | own)

    def undressed(self, saved: bytes) -> bytes:
        """What the app saved, with the owner's settings, scripts and default styles back."""
        members, theirs = _unzipped(saved), self._root()
        root = ElementTree.fromstring(members.pop(DOCUMENT))
        members.pop(DEFAULTS, None)
        _replace(root, Element("scripting", blocked="false", disabled="false"))
        if not self.is_old:
            canvas, has_axes = _child(root, "euclidianView"), self.replaced(saved).axes
            view = _child(canvas, "coordSystem")
            for setting in (found for tag in SETTINGS if (found := theirs.find(tag)) is not None):
                _replace(root, setting)
            _replace(_child(root, "euclidianView"), view)
            if has_axes != self.axes:  # a request has given coordinates, or a person has chosen
                _show_axes(_child(root, "euclidianView"), has_axes)
            root.attrib |= {
                key: theirs.attrib[key] for key in ("app", "subApp") if key in theirs.attrib
            }
        kept = {n: data for n, data in self.members.items() if n.startswith("geogebra_")}
        kept = {n: data for n, data in kept.items() if n.endswith(".js") or n not in members}
        root[:] = sorted(root, key=lambda child: child.tag == "construction")
        document = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
        return _zipped(members | kept | {DOCUMENT: document})

    def _root(self) -> Element:
        return ElementTree.fromstring(self.members[DOCUMENT])


class _TooLarge(Exception):
    pass


def unusable(path: Path, why: str) -> Refusal:
    return Refusal("bad_input", f"The scene {path} {why}.")


def _show_axes(canvas: Element, shown: bool) -> None:
    _child(canvas, "evSettings").set("axes", str(shown).lower())
    for axis in canvas.iterfind("axis"):
        axis.set("show", str(shown).lower())


def _child(parent: Element, tag: str) -> Element:
    """Made if it is missing."""
    found = parent.find(tag)
    return ElementTree.SubElement(parent, tag) if found is None else found


def _replace(parent: Element, child: Element) -> None:
    old = _child(parent, child.tag)
    parent[list(parent).index(old)] = child


def _unzipped(data: bytes) -> dict[str, bytes]:
    if len(data) > limits.GGB_BYTES:
        raise _TooLarge(limits.megabytes(limits.GGB_BYTES))
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > limits.UNPACKED_BYTES:
            raise _TooLarge(f"{limits.megabytes(limits.UNPACKED_BYTES)} when unpacked")
        if archive.getinfo(DOCUMENT).file_size > limits.CONSTRUCTION_BYTES:
            raise _TooLarge(f"{limits.megabytes(limits.CONSTRUCTION_BYTES)} for its {DOCUMENT}")
        if any(member.compress_type > zipfile.ZIP_DEFLATED for member in members):
            raise zipfile.BadZipFile("it is packed in a way that GeoGebra cannot read")
        # With no size, a member that understates its own would be unpacked in full first.
        return {it.filename: archive.open(it).read(it.file_size + 1) for it in members}


def _zipped(members: dict[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()
