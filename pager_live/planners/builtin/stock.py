"""A scene's objects as things that a request can speak of, and the names that it may not use."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from pager_live.geogebra.ggb_file import GgbFile
from pager_live.geogebra.scene import Item, Scene
from pager_live.geometry.formula import Term, call
from pager_live.geometry.kinds import kind_of
from pager_live.geometry.literals import literal
from pager_live.geometry.measures import area
from pager_live.geometry.predicates import same
from pager_live.geometry.shapes import (
    AngleMark,
    Box,
    Caption,
    Circle,
    Graph,
    Polygon,
    Straight,
    Undefined,
    gap,
)
from pager_live.plan import dag, terms
from pager_live.plan.model import Plan, Style
from pager_live.planners.builtin.drafting import plan_of
from pager_live.planners.builtin.recall import Recall
from pager_live.planners.builtin.sketch import PLAIN, Sketch, Stated, Thing, of
from pager_live.planners.builtin.stock_nouns import nouns_for
from pager_live.planners.builtin.text.notation import LABEL, spelled

JOINS = {"Segment": "segment", "Line": "line", "Ray": "ray", "Vector": "vector", "Circle": "circle"}
LISTED = 30
_SAYABLE = re.compile(r"[^\W\d_][^\W_]{0,15}(_[^\W_]{1,5})?'{0,3}")


def name_for(label: str) -> str:
    """How a request spells a label, or nothing if it cannot."""
    name = re.sub("[{}]", "", label)
    name = spelled(name) if LABEL.fullmatch(name) else name
    return name if _SAYABLE.fullmatch(name) and name not in dag.RESERVED else ""


@dataclass(frozen=True)
class Stock:
    scene: Scene
    shown: Box
    """The part of the plane that the file has in view."""
    captions: Mapping[str, str] = field(default_factory=dict)
    """What is shown in place of a label."""
    recall: Recall = field(default_factory=Recall)

    @classmethod
    def of(cls, file: GgbFile, recall: Recall) -> "Stock":
        """Of a file that our own app has saved."""
        return cls(file.scene, file.view.shown, file.captions, recall)

    def name(self, label: str) -> str:
        """An object is called what the user sees."""
        if label in self.recall.nameless:
            return ""
        return name_for(self.captions.get(label, "")) or name_for(label)

    @property
    def offered(self) -> list[Item]:
        """All but the scaffolding of earlier requests."""
        spent = self.recall.nameless - self.recall.known.keys()
        return [
            item for item in self.scene.items.values() if item.visible or item.label not in spent
        ]

    @property
    def taken(self) -> set[str]:
        labels = self.scene.items.keys() - self.recall.nameless
        return {name for label in labels for name in (self.name(label), name_for(label))}

    @property
    def words(self) -> dict[str, bool]:
        """The names that are not single letters, and whether each is a point's."""
        names = {self.name(label): item for label, item in self.scene.items.items()}
        return {
            n: item.type == "point" for n, item in names.items() if n and not LABEL.fullmatch(n)
        }

    def fill(self, sketch: Sketch) -> list[list[Thing]]:
        """Gives what earlier requests mentioned.

        Points come first, since a tool's other objects may be listed before its points.
        """
        things: dict[str, Thing] = {}
        items = sorted(self.offered, key=lambda item: item.type != "point")
        names = [self.name(item.label) for item in items if is_usable(item)]
        sketch.reserved, sketch.nameless = self.taken - {""}, {*self.recall.nameless}
        for item in items:
            name = self.name(item.label)
            if item.shape is not None and (made := self._definition(item, things)):
                thing = things[item.label] = sketch.add(kind_of(item.shape), made.head, made.parts)
                thing.label = name if names.count(name) == 1 else ""
                thing.shown, thing.stands_for = item.visible, item.label
                if isinstance(item.shape, Circle | Polygon):
                    sketch.sizes[thing.id] = area(item.shape)
                thing.nouns |= {thing.kind, *nouns_for(item)}
        for label, thing in things.items():
            self._relate(sketch, self.scene.items[label], thing, things)
        return self.recall.remind(things)

    def plan(self) -> Plan:
        """A step for each object that can be built on."""
        self.fill(sketch := Sketch())
        hidden = {thing.label or thing.id for thing in sketch.things if not thing.shown}
        for thing in sketch.things:
            thing.shown = True
        plan = plan_of(sketch, "")
        for step in plan.steps:
            step.style.hidden = step.name in hidden
        return plan

    def _definition(self, item: Item, things: dict[str, Thing]) -> Term | None:
        """By its points, where they define it, so that “AB” finds it. Else by its numbers."""
        op, points = JOINS.get(item.command, ""), item.inputs
        if isinstance(item.shape, Polygon):
            op, points = "polygon", item.corners
        elif item.command == "Polygon" and isinstance(item.shape, Straight):
            op, points = "segment", item.ends
        elif isinstance(item.shape, Graph):
            return call("equation", call("=", "y", item.shape.formula))
        elif item.label in self.recall.known and isinstance(item.shape, Caption):
            return call("given", call("as_text", item.shape.at.real, item.shape.at.imag))
        elif item.label in self.recall.known and isinstance(item.shape, AngleMark):
            op = "angle_mark"
        if op and all(label in things and things[label].kind == "point" for label in points):
            figure = {label: self.scene.point(label) for label in points}
            try:
                fits = len(points) == 2 or op in ("polygon", "angle_mark")
                if (
                    fits
                    and item.shape
                    and same(terms.value(call(op, *points), figure), item.shape) < 1e-7
                ):
                    return of(op, *(things[label] for label in points))
            except Undefined:
                return None
        numbers = literal(item.shape)
        return numbers and call("given", numbers)

    def _relate(self, sketch: Sketch, item: Item, thing: Thing, things: dict[str, Thing]) -> None:
        own = [sketch.by_id[arg.head] for arg in thing.args if arg.is_name]
        inputs = [things[label] for label in item.inputs if label in things]
        if thing.op in PLAIN:
            thing.parts["vertex" if thing.op == "polygon" else "end"] = own
            thing.nouns |= (
                {"side"} if item.command == "Polygon" and thing.op == "segment" else set()
            )
        elif item.command == "Semicircle":
            thing.parts["end"] = inputs
        elif item.command in ("Circle", "CircleArc", "CircleSector") and inputs:
            if len(item.inputs) == 2 or item.command != "Circle":
                thing.parts["centre"] = inputs[:1]
        elif item.command == "Center" and inputs:
            inputs[0].parts.setdefault("centre", [thing])
        for other in inputs if thing.kind not in ("angle", "text") else ():
            point, curve = (thing, other) if thing.kind == "point" else (other, thing)
            if point.kind == "point" != curve.kind and self._lies_on(point, curve):
                sketch.stated.append(Stated(of("on", point, curve), "", "known"))

    def _lies_on(self, point: Thing, curve: Thing) -> bool:
        shape = self.scene.items[curve.stands_for].shape
        return gap(self.scene.point(point.stands_for), shape) < 1e-7  # type: ignore[arg-type]

    def pruned(self, plan: Plan, mentioned: set[str]) -> Plan:
        """Without the scene's objects that are neither used nor in view. Those that are merely
        in view stay, so that the layout keeps clear of them.
        """
        used = {step.name for step in plan.steps} - plan.existing.keys()
        styled = (s for s in plan.steps if s.style != Style(hidden=s.style.hidden))
        mentioned = mentioned | {step.name for step in styled}
        used |= {edit.name for edit in plan.edits}
        used |= mentioned | {n for f in plan.conditions + plan.goals for n in terms.parents(f.term)}
        seen = {n for n, label in plan.existing.items() if self._in_view(self.scene.items[label])}
        kept = dag.behind(plan, (used | seen) & {step.name for step in plan.steps})
        steps = [step for step in plan.steps if step.name in kept]
        for step in steps:
            if step.name in plan.existing and step.name not in mentioned | seen:
                step.style.hidden = True
        unnamed = self.recall.nameless
        revealed = [
            f"{'an object' if label in unnamed else label} was hidden in the scene,"
            " and is now shown"
            for step in steps
            if (label := plan.existing.get(step.name))
            if not (step.style.hidden or self.scene.items[label].visible)
        ]
        given = [item for item in plan.given if item.name in kept]
        changes = {"steps": steps, "given": given, "readings": plan.readings + revealed}
        return plan.model_copy(update=changes)

    def _in_view(self, item: Item) -> bool:
        if item.label in self.recall.made:  # it is kept in view
            return item.visible
        shape = item.shape
        ends = (shape.a, shape.b) if isinstance(shape, Straight) and shape.kind != "line" else ()
        points = [shape] if isinstance(shape, complex) else getattr(shape, "corners", ends)
        return item.visible and bool(points) and all(z in self.shown for z in points)

    def listing(self) -> str:
        kinds: dict[str, list[str]] = {}
        for item in self.offered:
            if item.shape is not None and is_usable(item):
                said = (name := self._listed(item)) and name + " (hidden)" * (not item.visible)
                kinds.setdefault(kind_of(item.shape), []).append(said)
        parts = (_some(kind, names) for kind, names in kinds.items())
        return f"The scene has {'; '.join(parts) or 'no point, line or curve'}."

    def _listed(self, item: Item) -> str:
        if item.label not in self.recall.nameless:
            return self.name(item.label) or item.label
        points = {"polygon": item.corners, "segment": item.ends}.get(item.type, ())
        names = [*map(self.name, points)]
        return "".join(names) if all(names) else ""


def _some(kind: str, names: list[str]) -> str:
    listed, kinds = [*filter(None, names)][:LISTED], kind + "s" * (len(names) > 1)
    if not listed:
        return f"{len(names)} unnamed {kinds}"
    more = len(names) - len(listed)
    return f"{kinds} {', '.join(listed)}" + f" and {more} more" * (more > 0)


def is_usable(item: Item) -> bool:
    return bool(literal(item.shape)) or isinstance(item.shape, Polygon | Graph)
