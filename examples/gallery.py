"""Rebuilds the gallery, and the README's GIF. The runs and videos are kept in runs/gallery/.

.venv/bin/python examples/gallery.py
"""

import html
import shutil
import sys
from pathlib import Path

from pager_live.api.options import Options
from pager_live.api.session import Session
from pager_live.show.exports import Export
from pager_live.show.saved import SavedRun

HERE = Path(__file__).parent
RUNS = HERE.parent / "runs" / "gallery"
TANGENT = "construct the tangent from P to circle c"
FIGURES = {
    "compass-tangent": (TANGENT, Options("compass", record=True)),
    "nine-point-circle": (
        "In acute triangle ABC, the altitudes AD, BE and CF meet at H. Mark the midpoints L, M and "
        "N of BC, CA and AB, and the midpoints X, Y and Z of AH, BH and CH. Draw the circle "
        "through L, M and N.",
        Options(record=True),
    ),
    "chord": (
        "AB is a diameter of circle O, and chord CD ⊥ AB at E. AB = 26 and CD = 24. Find OE.",
        Options(),
    ),
    "shading": (
        "Draw triangle ABC and its incircle. Shade the circle green. Draw the altitude AD as a "
        "dashed red line.",
        Options(),
    ),
    "graphs": ("Graph y = x² − 4 and y = x + 2, and mark their intersections A and B", Options()),
    "rotation": ("Rotate triangle ABC 90° clockwise about O to get A'B'C'", Options()),
    "parabola": (
        "Draw the parabola with focus F and directrix d, a point P on it, and the tangent at P.",
        Options(),
    ),
    "common-tangent": (
        "two circles of radii 3 and 1, centres 7 apart, and an external common tangent",
        Options(),
    ),
}
HEAD = "| request | figure |\n| --- | --- |\n"
"""Of the table that ends README.md. What stands before it is kept."""


def solved(session: Session, name: str, request: str, options: Options) -> SavedRun:
    result = session.solve(request, RUNS / name, overwrite=True, options=options)
    if result.reason:
        sys.exit(f"{name} {result.status}: {result.reason.message}")
    print(RUNS / name)
    return SavedRun(RUNS / name)


def main() -> None:
    (HERE / "gallery").mkdir(exist_ok=True)
    page = (HERE / "README.md").read_text("utf-8").partition(HEAD)[0] + HEAD
    with Session() as session, session.press() as press:
        solved(session, "demo", TANGENT, Options(gif=True, pace=2))
        shutil.copy(RUNS / "demo" / "demo.gif", HERE / "gallery")
        for name, (request, options) in FIGURES.items():
            picture = Export(solved(session, name, request, options), press).to("svg")
            (HERE / "gallery" / f"{name}.svg").write_bytes(picture)
            flag = " `--tools compass`" * (options.tools == "compass")
            page += f"| {html.escape(request, False)}{flag} | ![{name}](gallery/{name}.svg) |\n"
    (HERE / "README.md").write_text(page, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
