"""A canvas's figure as files. Each is made in the run folder that holds that figure."""

import shutil
from pathlib import Path
from typing import Literal

from pager_live.api.exporting import export_run
from pager_live.api.jobs import GoOn
from pager_live.api.options import Options
from pager_live.api.sitting import Sitting
from pager_live.api.stages import Stage
from pager_live.errors import Failure, Refusal
from pager_live.runs.folder import FILES, drafting, writing
from pager_live.show import exports
from pager_live.show.exports import Export, scale_of

Form = Literal["ggb", "svg", "png", "pdf", "tikz", "html", "steps", "video"]
SUFFIXES: dict[Form, str] = {"ggb": ".ggb", **exports.SUFFIXES, "video": ".mp4"}  # type: ignore[dict-item]


def form_of(path: Path) -> Form:
    for form, suffix in SUFFIXES.items():
        if path.suffix.lower() == suffix:
            return form
    raise Refusal("bad_input", f"{path} has to end in one of {', '.join(SUFFIXES.values())}.")


def export(sitting: Sitting, form: Form, coloured: bool, scale: str | None, go_on: GoOn) -> Path:
    """Raises a Stop."""
    if form not in SUFFIXES:
        raise Refusal("bad_input", f"“{form}” is none of {', '.join(SUFFIXES)}.")
    stage, session = sitting.stage, sitting.session
    if stage.run is None or stage.file is None:
        raise Refusal("bad_input", "The canvas is empty. Ask for a figure first.")
    for note in stage.notes:
        session.settings.say(note)
    if form == "ggb":
        return stage.file.path
    if form == "video":
        return _video(sitting, stage, stage.run.folder / "exports" / "figure.mp4", go_on)
    with session.press() as press:
        length = scale_of(scale) if scale else None
        made = Export(stage.run, press, coloured, length, session.settings.say, stage.story)
        return export_run(made, [form])[form]


def _video(sitting: Sitting, stage: Stage, video: Path, go_on: GoOn) -> Path:
    """The clicks of every request are played again."""
    if not stage.story:
        raise Refusal("bad_input", "No request has built on this figure, so there is no video.")
    if not video.exists():
        with writing(video):
            video.parent.mkdir(exist_ok=True)
        *earlier, last = stage.story
        with sitting.borrowed():
            options = Options(record=True)
            played = sitting.session.replay(last, video, options, lambda _: go_on(), earlier)
        if played.reason:
            video.unlink()
            raise Failure(played.reason.code, played.reason.message)
    return video


def check_free(target: Path, overwrite: bool) -> None:
    with writing(target):
        is_taken = target.exists()
    if is_taken and not overwrite:
        raise Refusal("exists", f"{target} exists. Name another file.")
    if target.name in FILES.values() and target.with_name(FILES["result"]).exists():
        raise Refusal("bad_input", f"{target} is a run's own file. Name another.")


def copied(made: Path, target: Path) -> Path:
    with writing(target):
        target.parent.mkdir(parents=True, exist_ok=True)
    with drafting(target) as draft:
        shutil.copyfile(made, draft)
    return target
