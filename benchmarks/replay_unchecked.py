"""The baseline of cold_solve.py: launch the browser, load GeoGebra, and replay a run's actions.

    python benchmarks/replay_unchecked.py RUN/trajectory.jsonl BROWSER BUNDLE

It plans, checks and saves nothing, and is told where the browser and the bundle are. It prints
the number of objects that it made, so that a replay that went astray is noticed.
"""

import sys
from pathlib import Path

from pager_live.geogebra.app import App
from pager_live.geogebra.page import Page
from pager_live.runs.trajectory import Acted, Sheet, read_trajectory


def replay(trajectory: Path, browser: Path, bundle: Path) -> int:
    app = App(Page(browser, bundle))
    try:
        for entry in read_trajectory(trajectory):
            if isinstance(entry, Sheet):
                app.new_sheet(entry.view, entry.axes)
            elif isinstance(entry, Acted) and not app.perform(entry.action):
                sys.exit(f"GeoGebra did not show “{entry.action.awaits}” after {entry.action!r}.")
        return int(app.page.ask("construction").count("<element "))
    finally:
        app.close()


if __name__ == "__main__":
    print(replay(*map(Path, sys.argv[1:])))
