"""The baselines of speed.py. Each makes a run's figure again, and plans, checks and saves nothing.

    python benchmarks/baselines.py replay|commands RUN BROWSER BUNDLE

It prints the number of objects that it made, so that one that went astray is noticed.
"""

import sys
from pathlib import Path

from pager_live.geogebra.app import WAIT_MILLISECONDS, App
from pager_live.geogebra.ggb_file import GgbFile
from pager_live.geogebra.page import Page
from pager_live.runs.trajectory import Acted, Sheet, read_trajectory

ROWS = ("gutter", "marble", "algebra view")
EVALUATE = """commands => {
  const now = {};
  for (const [outputs, name, inputs] of commands) {
    const made = ggb.evalCommandGetLabels(`${name}(${inputs.map(input => now[input] ?? input)})`);
    made?.split(",").forEach((label, index) => { now[outputs[index]] = label; });
  }
}"""


def replay(app: App, run: Path) -> None:
    """It waits only for dialogs and menus, the app's timers, and the algebra view's rows."""
    for entry in read_trajectory(run / "trajectory.jsonl"):
        if isinstance(entry, Sheet):
            app.new_sheet(entry.view, entry.axes)
        elif isinstance(entry, Acted):
            if entry.action.target.startswith(ROWS):
                app.page.ask("rows", WAIT_MILLISECONDS)
            app.perform(entry.action)


def commands(app: App, run: Path) -> None:
    """The same objects by `evalCommand`, in one call, and with no name or style."""
    file = GgbFile.open(run / "construction.ggb")
    made = [
        [item.outputs, item.command, item.inputs]
        if item.command
        else [[label], "", [item.shape.real, item.shape.imag]]
        for label, item in file.scene.items.items()
        if label not in item.outputs[1:]
    ]
    app.new_sheet(file.view, file.axes)
    app.page.evaluate(EVALUATE, made)


def objects(app: App) -> int:
    return app.page.evaluate("ggb.getObjectNumber()")


BASELINES = {"replay": replay, "commands": commands}

if __name__ == "__main__":
    run, browser, bundle = map(Path, sys.argv[2:])
    cold = App(Page(browser, bundle))
    try:
        BASELINES[sys.argv[1]](cold, run)
        print(objects(cold))
    finally:
        cold.close()
