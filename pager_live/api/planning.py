"""From what the user gave to a checked plan and its layout. It needs no browser."""

from dataclasses import dataclass
from pathlib import Path

from pager_live.api.options import Options
from pager_live.errors import Refusal
from pager_live.plan import dag
from pager_live.plan.compass import with_compass
from pager_live.plan.layout import Layout, lay_out
from pager_live.plan.model import Plan
from pager_live.planners.builtin import Stock, read_request
from pager_live.planners.builtin.stock_checks import check_plan
from pager_live.planners.jgex import read_jgex
from pager_live.planners.subtasks import SubTasks


@dataclass(frozen=True)
class Jgex:
    """A program in AlphaGeometry's construction language."""

    text: str


Request = str | Jgex | Plan | Path | SubTasks | Layout
"""Words, a program, a plan, the file of a saved plan, the paper's sub-tasks, or a laid-out plan."""


def plan_of(request: str | Jgex | Plan | Path, stock: Stock | None = None) -> Plan:
    """Raises a Refusal."""
    if isinstance(request, str):
        return read_request(request, stock)
    if isinstance(request, Jgex):
        plan = read_jgex(request.text)
    else:
        plan = dag.load(request) if isinstance(request, Path) else request
        unchecked = [fact for fact in plan.selectors if fact not in plan.goals]
        dag.check(plan := plan.model_copy(update={"goals": plan.goals + unchecked}))
    if stock:
        check_plan(stock, plan)
    elif plan.existing:
        raise Refusal("bad_input", "This plan builds on a scene. Name its file with --scene.")
    return plan


def going_on(plan: Plan, stock: Stock) -> Plan:
    """A plan that only names the objects of a canvas, with their steps. Raises a Refusal."""
    from pager_live.planners.model import Brief

    return plan if plan.existing else Brief(plan.request, stock).on_scene(plan, set())


def layout_of(plan: Plan, seed: int, options: Options) -> Layout:
    """Raises a Refusal."""
    layout = lay_out(plan, seed)
    return with_compass(layout, seed) if options.tools == "compass" else layout
