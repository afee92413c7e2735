"""The built-in planner: a grammar of English requests that needs no model."""

from pager_live.planners.builtin.planner import read_request, told_by
from pager_live.planners.builtin.recall import Known, Recall
from pager_live.planners.builtin.stock import Stock

__all__ = ["Known", "Recall", "Stock", "read_request", "told_by"]
