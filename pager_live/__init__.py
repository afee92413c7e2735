"""Geometric constructions in the real GeoGebra app, by pixel clicks, with every step checked.

These names are the whole public API. GeoGebra is free for non-commercial use only.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pager_live.api.canvas import Canvas, solve
    from pager_live.api.contents import Object
    from pager_live.api.glimpses import Glimpse
    from pager_live.api.jobs import Job
    from pager_live.errors import Stop
    from pager_live.plan.model import Plan
    from pager_live.runs.result import Result

__all__ = ["Canvas", "Glimpse", "Job", "Object", "Plan", "Result", "Stop", "solve"]
_HOMES = {
    "Canvas": "api.canvas",
    "Glimpse": "api.glimpses",
    "Job": "api.jobs",
    "Object": "api.contents",
    "Plan": "plan.model",
    "Result": "runs.result",
    "Stop": "errors",
    "solve": "api.canvas",
}


def __getattr__(name: str) -> object:
    """Each is imported on first use, so that `--help` is quick."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
