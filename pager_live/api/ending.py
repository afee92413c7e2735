"""A run's last files. However it ends, what was built is kept."""

import tempfile
from contextlib import suppress
from pathlib import Path

from pager_live.api.building import Building
from pager_live.errors import Fault, Stop, bug
from pager_live.runs.folder import drafting
from pager_live.runs.result import Result
from pager_live.show.report import wound_up


class Interrupted(KeyboardInterrupt):
    def __init__(self, result: Result) -> None:
        super().__init__()
        self.result = result


def is_cut(result: Result) -> bool:
    """Whether someone stopped it."""
    return bool(result.reason and result.reason.code in ("interrupted", "cancelled", "timed_out"))


def concluded(result: Result, building: Building) -> Result:
    folder, agent = building.folder, building.agent
    if unsaved := agent.checkpoint.ggb if agent and not building.keeper.is_final else None:
        with suppress(Fault):
            folder.save("partial", unsaved)
            unsaved = None
    try:
        wound_up(folder, result, building.plan, building.progress)
    except Exception as error:
        stop = error if isinstance(error, Stop) else bug(error)
        result = result if result.status == "error" else result.stopped(stop)
        result.files = dict(folder.files)
        with suppress(Fault):
            folder.save("result", result)
    if unsaved and result.reason and (spare := _elsewhere(unsaved)):
        result.reason.message += f" The figure so far is in {spare}."
    return result


def _elsewhere(ggb: bytes) -> Path | None:
    """The folder for temporary files may be on another disk."""
    with suppress(OSError, Fault):
        spare = Path(tempfile.mkdtemp(prefix="pager-live-"), "partial.ggb")
        with drafting(spare) as draft:
            draft.write_bytes(ggb)
        return spare
    return None
