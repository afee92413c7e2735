"""Sub-tasks as steps. Their predicates and their positions are the goals."""

from contextlib import suppress
from dataclasses import dataclass

from pager_live import limits
from pager_live.errors import Refusal
from pager_live.geometry.shapes import Box, Undefined
from pager_live.plan import dag
from pager_live.plan.layout import Layout
from pager_live.plan.model import Plan
from pager_live.plan.operation import OPERATIONS
from pager_live.plan.subtasks import FUNCTIONS, INPUT, LABEL, Stage, SubTask
from pager_live.plan.terms import AXES
from pager_live.planners.subtasks.plane import Plane
from pager_live.planners.subtasks.typed import read_typed
from pager_live.screen.view import View

ROUND, TOUCHABLE = "round|conic", "round|conic|graph"


@dataclass(frozen=True)
class SubTasks:
    """A request that says what to click, and where."""

    tasks: tuple[SubTask, ...]
    view: View | None = None
    """The view that they were made for."""
    question: str = ""
    """Only a policy is shown it. The figure is held to the sub-tasks."""


def read_subtasks(given: SubTasks, lenient: bool = False) -> Layout:
    """Raises a Refusal that names the sub-task at fault. If `lenient`, only if all are at fault."""
    if not 0 < len(given.tasks) <= limits.STEPS:
        raise Refusal("bad_input", f"A figure needs from 1 to {limits.STEPS} sub-tasks.")
    places, names = [z for task in given.tasks for z in task.places], set()
    for task in given.tasks:
        with suppress(ValueError, Undefined):
            if task.function == INPUT and (typed := read_typed(task.args.text or "")).inputs[1:]:
                places += Plane(1).values(typed.op, typed.inputs)  # type: ignore[arg-type]
                names.add(typed.name)
    box = Box.around(places or [0j])
    view = given.view if given.view and given.view.shows(box) else View.graduated(box)
    plane, stages = Plane(view.x_scale, names), []
    for number, task in enumerate(given.tasks, 1):
        try:
            stages.append(staged(task, further := plane.copy() if lenient else plane))
            plane = further
        except (ValueError, Undefined) as error:
            message = f"Sub-task {number}, {task.function}, cannot be carried out: {error}."
            stages.append(Stage(task, (), message))
            if not lenient or (number == len(given.tasks) and not plane.steps):
                raise Refusal("bad_input", message, str(task)) from error
    readings = [*dict.fromkeys(plane.readings)]
    plan = Plan(
        request=given.question, steps=[*plane.steps.values()], goals=plane.goals, readings=readings
    )
    dag.check(plan)
    return Layout(plan, AXES | plane.figure, view.shown, True, stages=(*stages,), view=view)


def staged(task: SubTask, plane: Plane) -> Stage:
    """Adds what a sub-task makes. Raises ValueError or Undefined."""
    if task.function not in FUNCTIONS:
        raise ValueError(f"the functions are {', '.join(FUNCTIONS)}")
    wanted = {INPUT: {"text"}, LABEL: {"position", "text"}}.get(task.function, {"points"})
    found = task.args.model_dump(exclude_defaults=True).keys()
    if found != wanted:
        has = " and ".join(sorted(found)) or "none"
        raise ValueError(f"it takes the arguments {' and '.join(sorted(wanted))}, and has {has}")
    before, plane.words = len(plane.steps), str(task)
    _make(task, plane)
    return Stage(task, tuple(plane.steps)[before:])


def _make(task: SubTask, plane: Plane) -> None:
    op, text = FUNCTIONS[task.function], task.args.text or ""
    match op, task.places:
        case "equation", _:
            name, op, inputs = read_typed(text)
            if name in plane.steps:
                raise ValueError(f"it would move {name}, which is already there")
            plane.add(op, inputs, name=name * (op == "point_at"))
        case "text", [z]:
            if not text.strip():
                raise ValueError("its text is empty")
            plane.add(op, [text], z)
        case "point", places:
            for z in places:
                plane.point(z)
        case "midpoint", [z]:
            plane.add("centre", [plane.curve(z, ROUND, "circle or conic")])
        case "perpendicular" | "parallel", [on, through]:
            plane.add(op, _point_and_curve(plane, on, through, "straight", "line"))
        case "parabola", [focus, on]:
            plane.add(op, _point_and_curve(plane, on, focus, "straight", "line"))
        case "tangent", [first, second]:
            op, inputs = _touching(plane, first, second)
            for branch in range(len(plane.values(op, inputs))):
                plane.add(op, inputs, branch=branch)
        case _, places if OPERATIONS[op].signature.fits(len(places)):
            plane.add(op, [plane.point(z) for z in places])
        case _, places:
            signature = OPERATIONS[op].signature
            count = f"{len(signature.names)}{' or more' * signature.repeats}"
            raise ValueError(f"it takes {count} points, and has {len(places)}")


def _point_and_curve(plane: Plane, on: complex, at: complex, kinds: str, noun: str) -> list[str]:
    """The two positions may come in the other order, as they may in the app."""
    is_swapped = plane.point_near(on) and not plane.point_near(at)
    if plane.through(at, kinds) and (is_swapped or not plane.through(on, kinds)):
        on, at = at, on
    curve = plane.curve(on, kinds, noun)
    return [plane.point(at), curve]


def _touching(plane: Plane, first: complex, second: complex) -> tuple[str, list[str]]:
    places = first, second
    if all(plane.through(z, "circle") and not plane.point_near(z) for z in places):
        circles = [plane.curve(z, "circle", "circle") for z in places]
        if circles[0] != circles[1]:
            return "common_tangent", circles
    if not any(map(plane.point_near, places)) and any(plane.through(z, "straight") for z in places):
        raise ValueError("tangents that are parallel to a line are not supported")
    return "tangent", _point_and_curve(plane, second, first, TOUCHABLE, "circle, conic or graph")
