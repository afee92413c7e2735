"""The built-in planner: a grammar of English requests that needs no model."""

from pager_live.planners.builtin.planner import read_request

__all__ = ["read_request"]
