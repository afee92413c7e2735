"""Playing a saved trajectory again, with no planner and no repair."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel

from pager_live.geogebra.app import App
from pager_live.geogebra.scene import Item, Scene
from pager_live.geometry.predicates import same
from pager_live.geometry.shapes import Caption, extent
from pager_live.runs.result import Reason
from pager_live.runs.trajectory import Acted, Entry, Sheet
from pager_live.show.saved import SavedRun

CLOSE = 1e-6
MOST_TOLD = 6


class Replay(BaseModel):
    """It is `verified` if the figure is the saved one, even where that is a failed run's."""

    version: Literal[1] = 1
    status: Literal["verified", "failed"]
    reason: Reason | None
    differences: list[str]
    files: dict[str, str]


def play(run: SavedRun, app: App, hear: Callable[[Entry], None]) -> list[str]:
    """Gives the ways in which the figure differs from the saved one."""
    saved = run.ggb.scene
    for entry in run.trajectory:
        if isinstance(entry, Sheet):
            scene = run.start if entry.scene else None
            app.new_sheet(entry.view, entry.axes, scene, entry.backdrop, entry.construction)
        elif isinstance(entry, Acted):
            app.settle(entry.action)
            app.perform(entry.action)  # if what it awaits fails to come, so it may have before
        hear(entry)
    return differences(saved, app.peek())


def differences(saved: Scene, now: Scene) -> list[str]:
    size = extent(item.shape for item in saved.items.values())
    found = [
        f"{label} {how}"
        for label, item in saved.items.items()
        if (how := _change(item, now.items[label], size) if label in now.items else "is missing")
    ]
    found += [f"{label} is new" for label in now.items if label not in saved.items]
    more = len(found) - MOST_TOLD
    return found[:MOST_TOLD] + [f"{more} more objects differ"] * (more > 0)


def _change(was: Item, now: Item, size: float) -> str:
    if (was.type, was.command, was.parents) != (now.type, now.command, now.parents):
        return "is made differently"
    if was.shape is None or now.shape is None or isinstance(was.shape, Caption):
        moved = (was.shape is None, was.inputs) != (now.shape is None, now.inputs)
    else:
        moved = was.shape != now.shape and same(was.shape, now.shape) > CLOSE * size
    if moved:
        return "lies elsewhere"
    unstyled = replace(was, shape=now.shape, heading=now.heading, inputs=now.inputs, ends=now.ends)
    return "" if replace(unstyled, label_offset=now.label_offset) == now else "looks different"
