"""The live construction: which GeoGebra object each step has become, and where it is now."""

import re
from collections.abc import Iterable, Mapping
from copy import copy

from pager_live.geogebra.app import App, State
from pager_live.geogebra.scene import Item, Scene
from pager_live.geometry.shapes import Shape, extent
from pager_live.plan.terms import AXES


def label_for(name: str) -> str:
    """GeoGebra's spelling of a name: a longer index stands in braces."""
    return re.sub(r"_(\w{2,})", r"_{\1}", name)


def bears(label: str, name: str) -> bool:
    return re.sub("[{}]", "", label) == name


class Board:
    def __init__(self, app: App, existing: Mapping[str, str]) -> None:
        self.app = app
        self.state: State = app.read()
        self.labels = {axis: axis for axis in AXES} | dict(existing)
        self.found = self.scene
        """What the sheet held at the start."""
        self.became = {label: label for label in self.found.items}
        """The present label of each of those objects that is left."""
        self.earlier: frozenset[str] = frozenset()
        """Those of them that the agent made for earlier requests, by their first labels."""
        self.loose: frozenset[str] = frozenset()
        """Of those, the points that it was free to place."""
        self.foreign = set(self.scene.items)
        """The labels of the scene's objects, and of a person's additions. They are left alone."""
        self.made_from: dict[str, set[str]] = {}
        """The labels of each step's parents, as they were verified."""
        self.lost: list[str] = []
        """The steps whose object has gone."""

    def read(self) -> Scene:
        """A rename takes a label from whatever had it, so renames are followed."""
        self.state = self.app.read()
        for old, new in self.state.renames:
            self.labels = {name: new if was == old else was for name, was in self.labels.items()}
            self.became = {first: new if was == old else was for first, was in self.became.items()}
            for labels in (self.foreign, *self.made_from.values()):
                if old in labels:
                    labels.remove(old)
                    labels.add(new)
        present = self.scene.items.keys() | AXES.keys()
        self.lost += [name for name, label in self.labels.items() if label not in present]
        self.labels = {name: label for name, label in self.labels.items() if label in present}
        self.became = {first: label for first, label in self.became.items() if label in present}
        self.foreign &= present
        return self.scene

    def copy(self) -> "Board":
        (twin := copy(self)).become(self)
        return twin

    def become(self, other: "Board") -> None:
        """The scenes are shared, since they never change."""
        self.state, self.lost, self.foreign = other.state, [*other.lost], {*other.foreign}
        self.labels, self.became = dict(other.labels), dict(other.became)
        self.made_from = {name: {*parents} for name, parents in other.made_from.items()}

    def now(self, first_labels: Iterable[str]) -> frozenset[str]:
        return frozenset(self.became[label] for label in first_labels if label in self.became)

    def bind(self, name: str, item: Item) -> None:
        self.labels[name], self.made_from[name] = item.label, set(item.parents)

    @property
    def scene(self) -> Scene:
        return self.state.scene

    def item(self, name: str) -> Item:
        return self.scene.items[self.labels[name]]

    def figure(self, scene: Scene | None = None) -> dict[str, Shape]:
        """The steps' values as GeoGebra has them. An undefined object is left out."""
        items = (scene or self.scene).items
        shapes = {name: items[label].shape for name, label in self.labels.items() if label in items}
        return AXES | {name: shape for name, shape in shapes.items() if shape is not None}

    @property
    def size(self) -> float:
        """The length by which distances are divided: the figure's, and at most the view's."""
        shown = abs(self.state.view.shown.size)
        return min(max(extent(self.figure().values()), shown / 4), shown)
