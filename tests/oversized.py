"""An input just past each limit, or far past it, and what its refusal says."""

import json
import struct
import zipfile
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from pager_live import limits

POINT = {"name": "A", "op": "point"}
Arguments = list[str]
"""Those of `pager-live solve`."""


def plan(path: Path, **parts: object) -> Arguments:
    path.write_text(json.dumps({"steps": [POINT]} | parts), "utf-8")
    return ["--plan", str(path)]


def blank(path: Path, option: str, size: int) -> Arguments:
    with path.open("wb") as file:
        file.truncate(size)
    return [option, str(path)]


def picture(path: Path) -> Arguments:
    Image.new("1", (8001, 8000)).save(path, "PNG")
    return ["--image", str(path)]


def ggb(path: Path, name: str, megabytes: int, understated: bool = False) -> Arguments:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open(name, "w") as member:
            member.writelines([b" " * 10**6] * megabytes)
        if name != "geogebra.xml":
            archive.writestr("geogebra.xml", "<geogebra/>")
    if understated:
        size = struct.pack("<I", megabytes * 10**6)
        path.write_bytes(path.read_bytes().replace(size, struct.pack("<I", 1000)))
    return ["--scene", str(path), "a circle"]


def nested_ggb(path: Path) -> Arguments:
    objects = "<a>" * 100_000 + "</a>" * 100_000
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(
            "geogebra.xml", f"<geogebra><construction>{objects}</construction></geogebra>"
        )
    return ["--scene", str(path), "a circle"]


OVERSIZED: dict[str, tuple[Callable[[Path], Arguments], str]] = {
    "request": (lambda _: ["a " * limits.CHARACTERS], "20000 characters"),
    "program": (lambda _: ["--jgex", "a = free; " * 2001], "20000 characters"),
    "word": (lambda _: ["1" * 19_000], "400 characters"),
    "sentences": (lambda _: ["Draw a point. " * 1400], "300 sentences"),
    "sentence": (lambda _: ["Draw a " + "big " * 80 + "circle"], "80 words"),
    "brackets": (lambda _: ["Graph y = " + "( " * 9000], "40 levels"),
    "roots": (lambda _: ["Draw AB = " + "√ " * 3000 + "2"], "40 levels"),
    "count": (lambda _: ["Divide AB into 1000000000 equal parts"], "limit of 200"),
    "number": (lambda _: ["Draw a circle of radius 9^9^9^9"], "1e9"),
    "steps": (lambda path: plan(path, steps=[POINT] * 2001), "2000 steps"),
    "inputs": (lambda path: plan(path, steps=[POINT | {"inputs": ["A"] * 201}]), "200 inputs"),
    "position": (lambda path: plan(path, steps=[POINT | {"at": [1e300, 0]}]), "1e9"),
    "facts": (
        lambda path: plan(path, goals=[{"predicate": "same", "args": ["A", "A"]}] * 10_001),
        "10000 facts",
    ),
    "text file": (lambda path: blank(path, "--plan", 10**10), "20 MB"),
    "picture file": (lambda path: blank(path, "--image", 10**10), "64 MB"),
    "pixels": (picture, "64 million pixels"),
    "packed": (lambda path: blank(path, "--scene", 10**10), "50 MB"),
    "unpacked": (lambda path: ggb(path, "photo.png", 201), "200 MB"),
    "understated": (lambda path: ggb(path, "photo.png", 201, understated=True), "broken"),
    "construction": (lambda path: ggb(path, "geogebra.xml", 11), "10 MB"),
    "nested file": (nested_ggb, "broken"),
}
