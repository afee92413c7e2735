"""Compiles the TikZ of runs with pdflatex, and compares each page with the exported PNG.

    python benchmarks/tikz.py OUT RUN...

It needs pdflatex and pdftoppm. The figure is the share of each picture's ink that lies within
half a millimetre of the other's. OUT gets each pair side by side.
"""

import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.ndimage import distance_transform_edt

from pager_live.api.exporting import export_run
from pager_live.api.session import Session
from pager_live.show.exports import Export
from pager_live.show.saved import SavedRun

DOTS = 200
NEAR = 0.5 / 25.4 * DOTS


def compared(folder: Path) -> float:
    for command in (
        ["pdflatex", "-halt-on-error", "figure.tex"],
        ["pdftoppm", "-r", str(DOTS), "-png", "-singlefile", "figure.pdf", "tikz"],
    ):
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    tikz = Image.open(folder / "tikz.png").convert("RGB")
    png = Image.open(folder / "figure.png").convert("RGB").resize(tikz.size, Image.Resampling.BOX)
    Image.fromarray(np.hstack([png, tikz])).save(folder.with_suffix(".png"))
    a, b = (np.asarray(picture.convert("L")) < 170 for picture in (png, tikz))
    return min(float((distance_transform_edt(~x)[y] <= NEAR).mean()) for x, y in ((a, b), (b, a)))


if __name__ == "__main__":
    out, *runs = map(Path, sys.argv[1:])
    with Session().press() as press:
        for run in runs:
            export = Export(SavedRun.at(run), press, warn=print)
            export_run(export, ["png", "tikz"], out / run.name, overwrite=True)
            print(f"{run.name}: {compared(out / run.name):.1%}")
