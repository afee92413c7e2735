"""The keywords of `solve` and `Canvas`. They mean what the command line's options do."""

import os
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Literal, TypedDict

from pager_live.api.options import EXECUTORS, PLANNERS, Options
from pager_live.api.settings import Settings
from pager_live.models.server import TIMEOUT_SECONDS, Server

Place = str | PathLike[str]


class Choices(TypedDict, total=False):
    seed: int
    headed: bool
    tools: Literal["all", "compass"]
    prove: bool
    planner: str
    executor: str
    model_url: str | None
    model: str | None
    model_timeout: float
    weights: Place | None
    browser: Place | None
    geogebra: Place | None
    say: Callable[[str], None]
    """Hears of downloads, and of what an export leaves out."""


def path_of(place: Place | None) -> Path | None:
    return expanded(place) if place else None


def expanded(place: Place) -> Path:
    return Path(os.path.expanduser(place))  # noqa: PTH111  (Path's own raises for ~lesson.ggb)


def chosen(choices: Choices) -> tuple[Settings, Options]:
    """Where things are is by default in the PAGER_LIVE_* variables."""
    if unknown := choices.keys() - Choices.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")

    def where(name: str) -> str | None:
        return str(choices.get(name) or "") or os.environ.get(f"PAGER_LIVE_{name.upper()}")

    options = Options(
        choices.get("tools", "all"),
        choices.get("prove", False),
        planner=choices.get("planner", "auto"),
        executor=choices.get("executor", "geometric"),
    )
    named = {"tools": ("all", "compass"), "planner": PLANNERS, "executor": EXECUTORS}
    for name, known in named.items():
        if (given := getattr(options, name)) not in known and (name == "tools" or ":" not in given):
            raise ValueError(f"{name} is one of {', '.join(known)}, not {given!r}")
    url, model = where("model_url"), where("model")
    if choices.get("model") and not url:
        raise ValueError("model needs a model_url")
    timeout = float(where("model_timeout") or TIMEOUT_SECONDS)
    if not choices.get("model_timeout", timeout) > 0:
        raise ValueError("model_timeout is a number of seconds, above 0")
    settings = Settings(
        path_of(where("browser")),
        path_of(where("geogebra")),
        choices.get("headed", False),
        choices.get("say", lambda _: None),
        Server(url, model, timeout) if url else None,
        weights=path_of(choices.get("weights")),
    )
    return settings, options
