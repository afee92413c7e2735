"""The blank sheet: the app's views, toolbar and settings, and the styles of new objects."""

from importlib.resources import files
from pathlib import Path
from string import Template

from pager_live.screen.view import View

ASSETS = Path(str(files("geogebra_assets")))
DOCUMENT, DEFAULTS = "geogebra.xml", "geogebra_defaults2d.xml"


def blank_sheet(view: View, axes: bool, backdrop: bool = False) -> dict[str, str]:
    """The files of its .ggb. Axes that are a `backdrop` take no clicks."""
    origin = view.origin - view.canvas.low
    sheet = Template((ASSETS / "sheet.xml").read_text(encoding="utf-8")).substitute(
        x_zero=origin.real,
        y_zero=origin.imag,
        scale=view.x_scale,
        axes=str(axes).lower(),
        clickable=str(not backdrop).lower(),
    )
    return {DOCUMENT: sheet, DEFAULTS: (ASSETS / "styles.xml").read_text(encoding="utf-8")}
