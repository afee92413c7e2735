"""From the paper's sub-tasks to a plan."""

from pager_live.planners.subtasks.planner import SubTasks, read_subtasks

__all__ = ["SubTasks", "read_subtasks"]
