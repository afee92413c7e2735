"""Whether this machine can run GeoGebra, and making it so."""

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from pager_live.api.session import Session
from pager_live.api.settings import Settings
from pager_live.errors import Refusal
from pager_live.geogebra import browsers, bundle

TRIAL = "Draw triangle PQR with PQ = 4, and the perpendicular from R to PQ."
"""It takes a dialog, a rename, a hidden object and a colour, so a changed app is noticed."""


@dataclass(frozen=True)
class Finding:
    what: str
    ok: bool
    detail: str


def examine(settings: Settings) -> list[Finding]:
    """Changes nothing, and downloads nothing."""
    browser, app = browsers.installed(settings.browser), bundle.installed(settings.geogebra)
    no_browser = f"none at {settings.browser}" if settings.browser else "none was found"
    no_app = f"none in {settings.geogebra}" if settings.geogebra else "not in the cache"
    findings = [
        Finding(
            "browser",
            bool(browser),
            str(browser or f"{no_browser}. Run `pager-live setup`. {browsers.advice()}"),
        ),
        Finding("GeoGebra", bool(app), str(app or f"{no_app}. Run `pager-live setup`.")),
    ]
    return [*findings, _trial(settings)] if browser and app else findings


def set_up(settings: Settings, official: bool = False) -> list[Finding]:
    """Raises a Fault that says what could not be got."""
    if settings.geogebra and official:
        raise Refusal("bad_input", "Give --geogebra or --official, not both.")
    browser = browsers.ensure(settings.browser, settings.say)
    if settings.geogebra:
        app = bundle.keep(settings.geogebra, settings.say)
    else:
        app = bundle.ensure(None, settings.say, official)
    return examine(replace(settings, browser=browser, geogebra=app))


def _trial(settings: Settings) -> Finding:
    with Session(settings) as session, tempfile.TemporaryDirectory() as folder:
        result = session.solve(TRIAL, Path(folder))
        if result.reason:
            return Finding("construction", False, result.reason.message)
        version = session.app.page.ask("version")
    return Finding("construction", True, f"built and verified in GeoGebra {version}")
