"""The blank sheet: the app's views, toolbar and settings, and the styles of new objects."""

from string import Template

from pager_live.geogebra.page import ASSETS
from pager_live.screen.view import View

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
