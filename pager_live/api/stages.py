"""The states that a canvas has been in. Each one's figure is in a run folder."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from pager_live.agent.board import Board
from pager_live.api.memory import Memory
from pager_live.geogebra.ggb_file import GgbFile
from pager_live.plan.model import Plan
from pager_live.planners.builtin import Stock
from pager_live.runs.folder import RunFolder
from pager_live.runs.result import Result
from pager_live.show.report import wound_up
from pager_live.show.saved import SavedRun


@dataclass(frozen=True)
class Stage:
    run: SavedRun | None = None
    memory: Memory = field(default_factory=Memory)
    story: tuple[SavedRun, ...] = ()
    """The runs that built the figure."""
    notes: tuple[str, ...] = ()
    """What no request's result has told yet."""
    by_hand: bool = False

    @property
    def file(self) -> GgbFile | None:
        """None for an empty canvas."""
        return self.run.ggb if self.run and self.run.ggb.scene.items else None

    @property
    def stock(self) -> Stock | None:
        return Stock.of(self.file, self.memory.recall) if self.file else None


def as_found(
    stage: Stage,
    board: Board,
    folder: Path,
    request: str = "",
    said: tuple[str, ...] = (),
    owner: GgbFile | None = None,
) -> Stage:
    """The stage with the figure that the board has now, saved as a run of no steps.

    A goal that a person has broken is given up, and that is said. The file gets the settings of the
    stage's, or of its `owner`'s.
    """
    memory, saved = stage.memory.on(board), board.app.ggb()
    drawn = [
        label
        for label, item in board.scene.items.items()
        if item.visible and label not in board.became.values() and label not in item.outputs[1:]
    ]
    memory = replace(memory, recall=memory.recall.noting(drawn))
    goals = memory.checked(board)
    lapsed = [
        f"“{goal.says}” no longer holds since the figure was changed by hand, and is given up"
        for goal in goals
        if not goal.holds
    ]
    kept = tuple(kept for kept, goal in zip(memory.goals, goals, strict=True) if goal.holds)
    notes, run = (*stage.notes, *lapsed), RunFolder(folder)
    owner = owner or stage.file
    run.save("construction", owner.undressed(saved) if owner else saved)
    run.save("figure", board.app.png())
    run.save("plan", Plan(request=request, steps=[]))
    result = Result(status="verified", request=request, assumed=[*said, *notes], folder=str(folder))
    result.earlier_goals = [goal for goal in goals if goal.holds]
    wound_up(run, result)
    return replace(stage, run=SavedRun(folder), memory=replace(memory, goals=kept), notes=notes)
