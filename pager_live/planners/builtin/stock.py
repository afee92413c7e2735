"""A scene's objects as things that a request can speak of, and the names that it may not use."""

import re
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field

from pager_live.errors import Refusal
from pager_live.geogebra.scene import Item, Scene
from pager_live.geometry.formula import Term, call, names_in
from pager_live.geometry.kinds import kind_of
from pager_live.geometry.literals import literal
from pager_live.geometry.measures import area
from pager_live.geometry.predicates import same
from pager_live.geometry.shapes import Box, Circle, Graph, Polygon, Straight, Undefined, gap
from pager_live.plan import dag, terms
from pager_live.plan.layout import lay_out
from pager_live.plan.model import Plan, Style
from pager_live.planners.builtin.sketch import Sketch, Stated, Thing, of
from pager_live.planners.builtin.stock_nouns import nouns_for
from pager_live.planners.builtin.text.notation import LABEL, spelled

JOINS = {"Segment": "segment", "Line": "line", "Ray": "ray", "Vector": "vector", "Circle": "circle"}
LISTED = 30
PLACING = ("inside", "outside", "off", "same_side", "opposite_sides", "above", "below")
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

    def name(self, label: str) -> str:
        """An object is called what the user sees."""
        return name_for(self.captions.get(label, "")) or name_for(label)

    @property
    def taken(self) -> set[str]:
        return {name for label in self.scene.items for name in (self.name(label), name_for(label))}

    @property
    def words(self) -> dict[str, bool]:
        """The names that are not single letters, and whether each is a point's."""
        names = {self.name(label): item for label, item in self.scene.items.items()}
        return {
            n: item.type == "point" for n, item in names.items() if n and not LABEL.fullmatch(n)
        }

    def fill(self, sketch: Sketch) -> None:
        """Points come first, since a tool's other objects may be listed before its points."""
        things: dict[str, Thing] = {}
        items = sorted(self.scene.items.values(), key=lambda item: item.type != "point")
        names = [self.name(item.label) for item in items if _is_usable(item)]
        sketch.reserved = self.taken - {""}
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

    def plan(self) -> Plan:
        """A step for each object that can be built on."""
        self.fill(sketch := Sketch())
        hidden = {thing.label or thing.id for thing in sketch.things if not thing.shown}
        for thing in sketch.things:
            thing.shown = True
        plan = sketch.plan("")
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
        if op and all(label in things and things[label].kind == "point" for label in points):
            figure = {label: self.scene.point(label) for label in points}
            try:
                fits = len(points) == 2 or op == "polygon"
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
        if thing.op in ("segment", "line", "ray", "vector", "polygon"):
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
        for other in inputs:
            point, curve = (thing, other) if thing.kind == "point" else (other, thing)
            if point.kind == "point" != curve.kind and self._lies_on(point, curve):
                sketch.stated.append(Stated(of("on", point, curve), "", "known"))

    def _lies_on(self, point: Thing, curve: Thing) -> bool:
        shape = self.scene.items[curve.stands_for].shape
        return gap(self.scene.point(point.stands_for), shape) < 1e-7  # type: ignore[arg-type]

    def check(self, sketch: Sketch, asked: list[Thing]) -> None:
        """Refuses a name that the scene lacks, has twice, or has for something else."""
        for thing in (thing for thing in sketch.things if not thing.stands_for):
            if thing.label in sketch.reserved:
                raise Refusal("not_understood", self._why_taken(thing.label), thing.label)
        assumed = {thing.root.id: words for thing, words in sketch.given}
        new = [thing for thing in sketch.things if not thing.stands_for]
        for thing in new:
            if thing.id in assumed or _is_missing_shape(thing):
                free = [t for t in [thing, *sketch.ancestors(thing)] if t.is_free and t.label]
                raise _lacking(free[0].label if free else assumed.get(thing.id, thing.words))
        centres = [centre for thing in new for centre in thing.part("centre")]
        unasked = [
            t for t in new if t.op == "point" and t.label and (t not in asked or t in centres)
        ]
        for thing in _left_free(sketch, unasked):
            if _is_joined_to_scene(sketch, thing):
                raise _lacking(thing.label)
            sketch.note(f"{thing.label} is not in the scene, and was added")

    def _why_taken(self, name: str) -> str:
        items = self.scene.items
        labels = [label for label in items if self.name(label) == name and _is_usable(items[label])]
        if labels[1:]:
            return f"“{name}” could be {' or '.join(labels)}."
        if (shown := name_for(self.captions.get(name, ""))) and _is_usable(items[name]):
            return f"“{name}” is shown as “{shown}”; call it so."
        return f"“{name}” is no point, line or curve of the scene that I can use."

    def check_plan(self, plan: Plan) -> None:
        """Refuses a ready-made plan that would take a name, or was made for another scene."""
        taken, figure = self.taken, dict(terms.AXES)
        steps = {step.name: step for step in plan.steps}
        for name in dag.order(plan):
            if name in plan.existing:
                item = self.scene.items.get(plan.existing[name])
                try:
                    figure[name] = terms.value(Term(steps[name].op, steps[name].args), figure)
                    fits = item and item.shape is not None and same(figure[name], item.shape) < 1e-7
                except (Undefined, KeyError):
                    fits = False
                why = "" if fits else f"has no {plan.existing[name]} where the plan expects it"
            else:
                why = f"has its own {name}, which the plan would make" * (name in taken)
            if why:
                raise Refusal("bad_input", f"The scene {why}. {self.listing()}", name)

    def pruned(self, plan: Plan, mentioned: set[str]) -> Plan:
        """Without the scene's objects that are neither used nor in view. Those that are merely
        in view stay, so that the layout keeps clear of them.
        """
        used = {step.name for step in plan.steps} - plan.existing.keys()
        styled = (s for s in plan.steps if s.style != Style(hidden=s.style.hidden))
        mentioned = mentioned | {step.name for step in styled}
        used |= mentioned | {n for f in plan.conditions + plan.goals for n in terms.parents(f.term)}
        seen = {n for n, label in plan.existing.items() if self._in_view(self.scene.items[label])}
        kept = dag.behind(plan, (used | seen) & {step.name for step in plan.steps})
        steps = [step for step in plan.steps if step.name in kept]
        for step in steps:
            if step.name in plan.existing and step.name not in mentioned | seen:
                step.style.hidden = True
        revealed = [
            f"{label} was hidden in the scene, and is now shown"
            for step in steps
            if (label := plan.existing.get(step.name))
            if not (step.style.hidden or self.scene.items[label].visible)
        ]
        given = [item for item in plan.given if item.name in kept]
        changes = {"steps": steps, "given": given, "readings": plan.readings + revealed}
        return plan.model_copy(update=changes)

    def _in_view(self, item: Item) -> bool:
        shape = item.shape
        ends = (shape.a, shape.b) if isinstance(shape, Straight) and shape.kind != "line" else ()
        points = [shape] if isinstance(shape, complex) else getattr(shape, "corners", ends)
        return item.visible and bool(points) and all(z in self.shown for z in points)

    def listing(self) -> str:
        kinds: dict[str, list[str]] = {}
        for label, item in self.scene.items.items():
            if item.shape is not None and _is_usable(item):
                said = (self.name(label) or label) + " (hidden)" * (not item.visible)
                kinds.setdefault(kind_of(item.shape), []).append(said)
        parts = (f"{kind}{'s' * (len(ls) > 1)} {_some(ls)}" for kind, ls in kinds.items())
        return f"The scene has {'; '.join(parts) or 'no point, line or curve'}."


def _some(labels: list[str]) -> str:
    more = len(labels) - LISTED
    return ", ".join(labels[:LISTED]) + f" and {more} more" * (more > 0)


def _is_usable(item: Item) -> bool:
    return bool(literal(item.shape)) or isinstance(item.shape, Polygon | Graph)


def _lacking(words: str) -> Refusal:
    message = f"The scene has no “{words}”. To add it, ask for it in a sentence of its own."
    return Refusal("not_understood", message, words)


def _is_missing_shape(thing: Thing) -> bool:
    """“the rectangle”, where none was found and one would be made up."""
    corners = thing.part("vertex")
    made_up = corners and not any(corner.label or corner.stands_for for corner in corners)
    return bool(made_up and re.fullmatch(r"(?i)(the|this|that) \w+", thing.words))


def _left_free(sketch: Sketch, points: list[Thing]) -> list[Thing]:
    """Those that the request only names, and that could be anywhere."""
    if not points:
        return []
    plan = deepcopy(sketch).plan("")
    free = {step.name for step in lay_out(plan).plan.steps if step.op == "point"}
    placed = {
        name for f in plan.conditions if f.predicate in PLACING for name in terms.parents(f.term)
    }
    return [point for point in points if point.label in free - placed]


def _is_joined_to_scene(sketch: Sketch, point: Thing) -> bool:
    """By a stroke, as in “segment AQ”, or by a new curve that both are said to be part of."""
    groups = [{thing.id, *(t.id for t in sketch.ancestors(thing))} for thing in sketch.things]
    groups += [{*names_in(sketch.current(s.fact))} for s in sketch.stated if s.role == "condition"]
    near = {point.id}
    for _ in range(2):
        near = near.union(*(group for group in groups if group & near))
    return any(sketch.by_id[name].stands_for for name in near if name in sketch.by_id)
