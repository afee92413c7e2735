"""Options that several commands share. Each also comes from a PAGER_LIVE_* variable."""

from pathlib import Path
from typing import Annotated

from typer import Option

Browser = Annotated[
    Path | None, Option(envvar="PAGER_LIVE_BROWSER", help="A Chromium, Chrome or Edge to use.")
]
Bundle = Annotated[
    Path | None,
    Option(
        envvar="PAGER_LIVE_GEOGEBRA", help="A folder or archive with GeoGebra's Math Apps Bundle."
    ),
]
Headed = Annotated[bool, Option("--headed", envvar="PAGER_LIVE_HEADED", help="Show the browser.")]
Seed = Annotated[int, Option(envvar="PAGER_LIVE_SEED", help="Fixes where free points are put.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace an earlier run in --out.")]
Json = Annotated[bool, Option("--json", help="Print JSON alone on stdout.")]
PlanFile = Annotated[Path | None, Option("--plan", help="A saved plan, in place of the text.")]
