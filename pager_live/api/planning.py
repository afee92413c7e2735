"""From what the user gave to a checked plan. It needs no browser."""

from pathlib import Path

from pager_live.plan import dag
from pager_live.plan.model import Plan
from pager_live.planners.builtin import read_request

Request = str | Plan | Path
"""Words, a plan, or the file of a saved plan."""


def plan_of(request: Request) -> Plan:
    """Raises a Refusal."""
    if isinstance(request, str):
        return read_request(request)
    plan = dag.load(request) if isinstance(request, Path) else request
    dag.check(plan)
    return plan
