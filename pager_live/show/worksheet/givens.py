"""A finished figure with less, for the pupils, and with more, for the key."""

from collections.abc import Mapping
from dataclasses import replace

from pager_live.geogebra.scene import Item, Scene
from pager_live.geometry.shapes import Straight
from pager_live.plan.styles import lies_along
from pager_live.planners.builtin.handout import Task
from pager_live.show.paper.figure import Figure
from pager_live.show.paper.model import BLACK

GREY = 120, 120, 120


def without_readouts(figure: Figure) -> Figure:
    items = figure.scene.items
    return _only(
        figure, {n for n, item in items.items() if item.type != "text" or not item.parents}
    )


def starting_figure(figure: Figure, task: Task, labels: Mapping[str, str]) -> Figure:
    """The given objects, with their sides and their marks."""
    given, steps = {labels[name] for name in task.given}, {*labels.values()}
    joined = [{labels[name] for name in ends} for ends in task.joined]
    items = figure.scene.items.values()
    kept = given | {i.label for i in items if i.command == "Polygon" and i.outputs[0] in given}
    kept |= {item.label for item in items if item.type == "segment" and {*item.ends} in joined}
    strokes = [i.shape for i in items if i.label in kept and isinstance(i.shape, Straight)]

    def belongs(item: Item) -> bool:
        if isinstance(item.shape, Straight):
            return any(lies_along(item.shape, stroke) for stroke in strokes)
        return item.type == "angle" and item.label not in steps

    kept |= {item.label for item in items if item.parents <= kept and belongs(item)}
    plain = {item.label: replace(item, colour=BLACK) for item in items}
    return without_readouts(_only(replace(figure, scene=Scene(plain)), kept))


def with_helpers(figure: Figure, helpers: set[str]) -> Figure:
    """The key's steps speak of them, so they are drawn faintly, with their labels."""
    items = {
        label: replace(
            item, visible=True, colour=GREY, dotted=True, labelled=item.type != "segment"
        )
        for label, item in figure.scene.items.items()
        if label in helpers
    }
    return replace(figure, scene=Scene(figure.scene.items | items))


def _only(figure: Figure, labels: set[str]) -> Figure:
    items = {
        label: replace(item, visible=item.visible and label in labels)
        for label, item in figure.scene.items.items()
    }
    return replace(figure, scene=Scene(items))
