"""Small random figures that go through every operation in turn, at any zoom.

They are made from the operations' signatures, so a new operation is drilled with no edit here.
"""

import math
import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from pager_live.bench.generated.draft import Crowded, Draft
from pager_live.bench.generated.ideas import TEXTS
from pager_live.bench.generated.problems import split_of
from pager_live.geometry.crossings import whole
from pager_live.geometry.kinds import kind_of
from pager_live.geometry.predicates import same
from pager_live.geometry.shapes import CURVES, Circle, Polygon, Straight, Undefined, gap
from pager_live.plan import terms
from pager_live.plan.builder import MAPPED_WHOLE
from pager_live.plan.layout import Layout, lay_out
from pager_live.plan.model import Plan
from pager_live.plan.operation import OPERATIONS, Operation
from pager_live.planners.subtasks.plane import Plane
from pager_live.screen.view import CANVAS, View, whole_pixel

DRILLED = [op for op in OPERATIONS.values() if op.is_made]
EACH = 5
"""Operations to a drill."""
TRIES = 60
ROUND_SCALES = (5, 10, 20, 25, 40, 50, 100, 200)
SCALES = (3, 600)
NUMBERS = (0.5, 1.5, 2, 3, 4, 5, 6, 30, 45, 60, 90, 120)


def drill(split: str, number: int) -> Layout:
    """It depends on its split and its number alone. Each round of them has every operation."""
    rounds, place = divmod((number - 1) * EACH, EACH * math.ceil(len(DRILLED) / EACH))
    order = random.Random(f"{split} round {rounds}").sample(DRILLED, len(DRILLED))
    rng = random.Random(f"{split} drill {number}")
    while True:
        with suppress(Crowded):
            draft = _opened(rng, split)
            for operation in (order * 2)[place : place + EACH]:
                draft = _extended(draft, operation)
            plane = draft.plane
            goals = [goal for goal in plane.goals if goal.predicate != "less"]  # points may move
            words = " ".join(f"Let {s.name} be {s.says}." for s in plane.steps.values())
            plan = Plan(request=words, steps=[*plane.steps.values()], goals=goals)
            return replace(lay_out(plan), view=draft.view, axes=False)


def _opened(rng: random.Random, split: str) -> Draft:
    """Half of the views are as `solve` sets them, and half as a turn of the wheel leaves them."""
    origin = CANVAS.centre + complex(rng.uniform(-485, 485), rng.uniform(-290, 290))
    scale = math.exp(rng.uniform(*map(math.log, SCALES)))
    if rng.random() < 0.5:
        origin, scale = whole_pixel(origin), rng.choice(ROUND_SCALES)
    draft = Draft(rng, View(CANVAS, origin, scale, scale), Plane(scale))
    for _ in range(3):
        draft = _extended(draft, OPERATIONS["point"])
    draft.need(split_of(draft.spread([*draft.plane.points.values()], 0.25)) == split)
    return draft


def _extended(draft: Draft, operation: Operation) -> Draft:
    for _ in range(TRIES):
        with suppress(Crowded, Undefined):
            _add(longer := draft.copy(), operation)
            return longer
    raise Crowded


def _add(draft: Draft, operation: Operation, given: Sequence[str] = ()) -> str:
    plane, inputs = draft.plane, [*given]
    for index in range(len(inputs), len(operation.signature.names)):
        inputs.append(_input(draft, operation, index, inputs))
    if operation.makes == "conic":
        draft.spread([plane.points[name] for name in inputs if name in plane.points], 0.05)
    at = None
    if operation.placed:
        on = [stroke for stroke in plane.strokes() if stroke.term.head in inputs]
        at = draft.on(on[0]) if on else draft.empty()
    branch = draft.one([*range(len(plane.values(operation.name, inputs, at)))])
    points, strokes = [*plane.points.values()], [stroke.shape for stroke in plane.strokes()]
    shape = plane.figure[name := plane.add(operation.name, inputs, at, branch)]
    facts = operation.ensured(name, plane.steps[name].args)
    draft.need(all(terms.holds(fact, plane.figure, 500 / plane.scale) for fact in facts))
    made = shape.corners if isinstance(shape, Polygon) else [shape]
    for z in [z for z in made if isinstance(z, complex) and (z is shape or z not in points)]:
        draft.need(draft.is_apart(z, points))
    if isinstance(shape, CURVES):
        draft.need(not any(1e-6 < gap(z, shape) * plane.scale < 16 for z in points))
        for part in shape.sides if isinstance(shape, Polygon) else [shape]:
            others = [s for s in strokes if isinstance(part, Straight | Circle)]
            draft.need(all(same(whole(part), whole(s)) * plane.scale > 8 for s in others))
        draft.need(not isinstance(shape, Circle) or 40 < shape.radius * plane.scale < 330)
    return name


def _input(draft: Draft, operation: Operation, index: int, taken: list[str]) -> str:
    wants, rng = operation.signature.wants(index), draft.rng
    if wants == "words":
        return rng.choice(TEXTS)
    if wants == "equation":
        return f"y={rng.choice((0.5, 2, -1))}x{draft.empty().imag:+g}"
    if wants == "number":
        return f"{draft.empty().imag if rng.random() < 0.4 else rng.choice(NUMBERS):g}"

    def fits(kind: str) -> bool:
        is_whole = kind in MAPPED_WHOLE if wants == "movable" else kind not in ("arc", "sector")
        return is_whole and operation.signature.accepts(index, kind)

    old = [n for n, s in draft.plane.figure.items() if fits(kind_of(s)) and n not in taken]
    if wants == "point" and len(taken) == 2 and rng.random() < 0.1:  # some want two equal radii
        return _add(draft, OPERATIONS["rotate"], [taken[1], taken[0], str(rng.choice(NUMBERS))])
    if old and rng.random() < 0.85:
        return rng.choice(old)
    makers = [op for op in DRILLED if fits(op.makes) and {*op.signature.classes} <= {"point"}]
    return _add(draft, OPERATIONS["point"] if wants == "point" else rng.choice(makers))
