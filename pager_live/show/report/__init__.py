"""report.html: one file that tells all of a run, and needs no network and no script."""

import base64
from functools import partial

from pager_live.plan.model import Plan
from pager_live.plan.telling import Telling
from pager_live.runs.folder import FILES, RunFolder
from pager_live.runs.result import Result
from pager_live.runs.trajectory import Acted
from pager_live.screen.actions import Click, Drag, Key, Paint, Scroll, Type
from pager_live.show.pages import render
from pager_live.show.report.graph import graph_of
from pager_live.show.report.pictures import Pictures
from pager_live.show.report.progress import Progress

__all__ = ["Progress", "report", "wound_up"]


def wound_up(
    folder: RunFolder, result: Result, plan: Plan | None = None, progress: Progress | None = None
) -> None:
    """Writes a run's last two files. The result is written even if the report cannot be."""
    result.files = folder.files | {what: FILES[what] for what in ("report", "result")}
    try:
        folder.save("report", report(result, plan, progress))
    finally:
        result.files = folder.files | {"result": FILES["result"]}
        folder.save("result", result)


def report(result: Result, plan: Plan | None = None, progress: Progress | None = None) -> bytes:
    episodes = progress.episodes if progress else []
    pictures = Pictures()
    telling = Telling(plan or Plan(steps=[]), result.labels)
    told = {step.name: partial(telling.instruction, step) for step in plan.steps} if plan else {}
    told |= {edit.name: partial(telling.edit, edit) for edit in plan.edits} if plan else {}
    return render(
        "report",
        result=result,
        request=_around(result.request, result.reason.words if result.reason else ""),
        figure=_inline(result, "figure"),
        picture=_inline(result, "picture"),
        episodes=[(episode, pictures.of(episode)) for episode in episodes],
        pictures=pictures,
        graph=graph_of(plan, telling, result.labels, episodes) if plan else None,
        instruction=lambda name: told[name]() if name in told else name,
        in_words=_in_words,
    ).encode()


def _around(request: str, words: str) -> tuple[str, str, str]:
    """Before, in and after the words at fault."""
    return request.partition(words) if words.strip() else (request, "", "")


def _inline(result: Result, what: str) -> str | None:
    path = result.path(what)
    return base64.b64encode(path.read_bytes()).decode() if path else None


def _in_words(acted: Acted) -> str:
    match action := acted.action:
        case Type():
            return f"type “{action.text}”"
        case Key():
            return f"press {action.key.replace('ControlOrMeta', 'Ctrl')}"
        case Click() | Paint():
            verb = "right-click" if action.button == "right" else "click"
            return f"{verb} {action.target or 'the canvas'} at {action.at}"
        case Drag():
            return f"drag {action.target} from {action.at} to {action.to}"
        case Scroll():
            return "zoom" if action.zooming else f"scroll the {action.target}"
