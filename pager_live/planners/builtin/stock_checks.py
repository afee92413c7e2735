"""What a request or a plan may do with a scene's names and objects."""

import re
from copy import deepcopy

from pager_live.errors import Refusal
from pager_live.geometry.formula import Term, names_in
from pager_live.geometry.predicates import same
from pager_live.geometry.shapes import Caption, Undefined
from pager_live.plan import dag, terms
from pager_live.plan.layout import lay_out
from pager_live.plan.model import Plan
from pager_live.planners.builtin.drafting import plan_of
from pager_live.planners.builtin.sketch import Change, Sketch, Thing
from pager_live.planners.builtin.stock import Stock, is_usable, name_for

PLACING = ("inside", "outside", "off", "same_side", "opposite_sides", "above", "below")


def note_names(stock: Stock, sketch: Sketch) -> None:
    """A name that the request gives to one of the scene's objects, or shows, is a change."""
    for thing in (change.thing for change in sketch.changes if change.action == "delete"):
        name = stock.name(thing.stands_for)  # it keeps it, unless a new object has taken it
        thing.label = "" if sketch.named(name) else name
    for thing in (t for t in sketch.things if t.stands_for and t.label):
        if thing.label != stock.name(thing.stands_for):
            sketch.changes.append(Change("rename", thing, thing.label))
        elif thing.labelled and not stock.scene.items[thing.stands_for].labelled:
            sketch.changes.append(Change("label", thing, thing.label))


def check_sketch(stock: Stock, sketch: Sketch, asked: list[Thing]) -> None:
    """Refuses a name that the scene lacks, has twice, or has for something else."""
    for thing in (t for t in sketch.things if t.label != stock.name(t.stands_for)):
        if thing.label in sketch.reserved:
            raise Refusal("not_understood", _why_taken(stock, thing.label), thing.label)
    for change in (change for change in sketch.changes if change.action in ("hide", "delete")):
        if change.thing.shown:
            message = f"“{change.words}” is undone by what follows. If it is meant, say it last."
            raise Refusal("not_understood", message, change.words)
    assumed = {thing.root.id: words for thing, words in sketch.given}
    new = [thing for thing in sketch.things if not thing.stands_for]
    for thing in new:
        if thing.id in assumed or _is_missing_shape(thing):
            free = [t for t in [thing, *sketch.ancestors(thing)] if t.is_free and t.label]
            raise _lacking(free[0].label if free else assumed.get(thing.id, thing.words))
    centres = [centre for thing in new for centre in thing.part("centre")]
    unasked = [t for t in new if t.op == "point" and t.label and (t not in asked or t in centres)]
    for thing in _left_free(sketch, unasked):
        if _is_joined_to_scene(sketch, thing):
            raise _lacking(thing.label)
        sketch.note(f"{thing.label} is not in the scene, and was added")


def _why_taken(stock: Stock, name: str) -> str:
    items = stock.scene.items
    labels = [label for label in items if stock.name(label) == name and is_usable(items[label])]
    if labels[1:]:
        return f"“{name}” could be {' or '.join(labels)}."
    if (shown := name_for(stock.captions.get(name, ""))) and is_usable(items[name]):
        return f"“{name}” is shown as “{shown}”; call it so."
    return f"“{name}” is no point, line or curve of the scene that I can use."


def check_plan(stock: Stock, plan: Plan) -> None:
    """Refuses a ready-made plan that would take a name, or was made for another scene."""
    taken, figure = stock.taken, dict(terms.AXES)
    steps = {step.name: step for step in plan.steps}
    for name in dag.order(plan):
        if name in plan.existing:
            item = stock.scene.items.get(plan.existing[name])
            try:
                figure[name] = terms.value(Term(steps[name].op, steps[name].args), figure)
                shape = item.shape if item else None
                both_texts = isinstance(shape, Caption) and isinstance(figure[name], Caption)
                fits = shape is not None and (both_texts or same(figure[name], shape) < 1e-7)
            except (Undefined, KeyError):
                fits = False
            why = "" if fits else f"has no {plan.existing[name]} where the plan expects it"
        else:
            why = f"has its own {name}, which the plan would make" * (name in taken)
        if why:
            raise Refusal("bad_input", f"The scene {why}. {stock.listing()}", name)
    for name in {e.new_name for e in plan.edits if e.new_name and e.new_name != e.name} & taken:
        raise Refusal("bad_input", f"The scene has its own {name}. {stock.listing()}")
    check_edits(stock, plan)


def check_edits(stock: Stock, plan: Plan) -> None:
    for edit in (edit for edit in plan.edits if edit.action == "move"):
        if (item := stock.scene.items[plan.existing[edit.name]]).parents:
            how = "can only slide along its curve" if item.is_draggable else "follows from others"
            items = stock.scene.items.values()
            free = [stock.name(i.label) for i in items if i.is_draggable and not i.parents]
            those = ", ".join(filter(None, free)) or "none"
            message = f"{edit.name} {how}, and takes no coordinates. Those that do are {those}."
            raise Refusal("impossible", message, edit.words)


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
    plan = plan_of(deepcopy(sketch), "")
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
