"""A verified figure in the forms that documents and lessons take."""

import base64
import io
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from PIL import Image

from pager_live.errors import Refusal
from pager_live.geogebra.press import Press
from pager_live.plan.telling import Telling
from pager_live.show.pages import render
from pager_live.show.paper.figure import Figure
from pager_live.show.paper.model import CM, Drawing
from pager_live.show.paper.svg import CREDIT, svg
from pager_live.show.paper.tikz import tikz, unprintable
from pager_live.show.saved import SavedRun

Format = Literal["svg", "png", "pdf", "tikz", "html", "steps"]
SUFFIXES: dict[Format, str] = {
    "svg": ".svg",
    "png": ".png",
    "pdf": ".pdf",
    "tikz": ".tex",
    "html": ".html",
    "steps": ".txt",
}
UNITS = {"cm": CM, "mm": CM / 10, "in": 72.0, "pt": 1.0}
DOTS_PER_INCH = 600
MOST_PIXELS = 8000
"""Along a picture's side. A larger figure gets fewer dots to the inch."""
LONGEST_SIDE = 200 * CM


def scale_of(text: str) -> float:
    """The points on paper to one unit of the figure, from `1cm` or `0,5 in`."""
    typed = re.fullmatch(r"\s*(\d+(?:[.,]\d*)?|[.,]\d+)\s*(cm|mm|in|pt)(?:ch)?\s*", text.lower())
    if not typed or not (number := float(typed[1].replace(",", "."))):
        message = (
            f"--scale is the printed length of one unit, such as 1cm, 5mm or 1in, not “{text}”."
        )
        raise Refusal("bad_input", message, text)
    return number * UNITS[typed[2]]


def steps_in_words(run: SavedRun) -> list[str]:
    telling = Telling(run.plan, run.result.labels)
    own = [step for step in run.plan.steps if step.name not in run.plan.existing]
    return [*map(telling.instruction, own), *map(telling.edit, run.plan.edits)]


@dataclass(frozen=True)
class Export:
    run: SavedRun
    press: Press
    coloured: bool = True
    scale: float | None = None
    warn: Callable[[str], None] = lambda _: None
    story: Sequence[SavedRun] = ()
    """The runs that built the figure, if they are not just this one."""

    @property
    def _request(self) -> str:
        return "\n".join(filter(None, (run.result.request for run in self.story or [self.run])))

    @property
    def _figure(self) -> Figure:
        return replace(self.run.figure, title=self._request)

    def to(self, form: Format) -> bytes:
        """Raises a Refusal or a Fault."""
        if not self.run.is_verified:
            result = self.run.result
            why = result.reason.message if result.reason else ""
            message = (
                f"Only a verified figure is exported, and this run ended {result.status}. {why}"
            )
            raise Refusal("bad_input", message)
        match form:
            case "svg":
                return svg(self._drawing).encode(errors="replace")
            case "png":
                return self._png()
            case "pdf":
                return self.press.pdf(self._sheet(1))
            case "tikz":
                if lacking := unprintable(self._drawing):
                    self.warn(f"pdflatex has no {' '.join(lacking)}: each is written as “?”.")
                return tikz(self._drawing).encode()
            case "html":
                return self._embed().encode()
            case "steps":
                return self._steps().encode(errors="replace")

    @cached_property
    def _drawing(self) -> Drawing:
        figure = self._figure
        paper = figure.paper(self.scale)
        if (side := max(paper.canvas.size.real, paper.canvas.size.imag)) > LONGEST_SIDE:
            message = (
                f"At that scale the figure would be {side / CM:.0f} cm. Give a smaller --scale."
            )
            raise Refusal("bad_input", message)
        drawing = figure.drawn(paper, self.coloured)
        if drawing.left_out:
            self.warn(
                f"These objects cannot be drawn, and are left out: {', '.join(drawing.left_out)}."
            )
        return drawing

    def _sheet(self, zoom: float) -> str:
        size = self._drawing.box.size
        return render("sheet", drawing=self._drawing, svg=svg(self._drawing), size=size, zoom=zoom)

    def _png(self) -> bytes:
        size = self._drawing.box.size / 72
        dots = min(DOTS_PER_INCH, math.floor(MOST_PIXELS / max(size.real, size.imag)))
        width, height = math.ceil(size.real * dots), math.ceil(size.imag * dots)
        shot, file = self.press.picture(self._sheet(dots / 96), width, height), io.BytesIO()
        Image.open(io.BytesIO(shot)).save(file, "PNG", dpi=(dots, dots))
        return file.getvalue()

    def _embed(self) -> str:
        figure = self._figure
        return render(
            "embed",
            request=self._request,
            still=svg(figure.drawn(figure.paper(), self.coloured)),
            file=base64.b64encode(self.run.ggb.packed).decode(),
            shown=figure.view.shown,
            coloured=self.coloured,
        )

    def _steps(self) -> str:
        runs = self.story or [self.run]
        steps = (step for run in runs for step in steps_in_words(run))
        notes = (note for run in (*runs, self.run) for note in run.result.assumed)
        parts = [
            [self._request],
            [f"{number}. {step}" for number, step in enumerate(steps, 1)],
            [f"Answer: {answer.says}" for run in runs for answer in run.result.answers],
            [f"Assumed: {note}" for note in dict.fromkeys(notes)],
            [CREDIT],
        ]
        return "\n\n".join("\n".join(lines) for lines in parts if any(lines)) + "\n"
