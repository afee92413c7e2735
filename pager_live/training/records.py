"""PAGE Bench's recorded steps as ours. Nothing is played, so nothing is read back."""

from pathlib import Path

from pager_live.bench.page.forced import observations, screenshot_at
from pager_live.bench.problem import Problem
from pager_live.errors import Failure
from pager_live.runs.folder import RunFolder
from pager_live.runs.result import Counts, Result
from pager_live.show.report import wound_up
from pager_live.training.admissible import CURVE_GRIP
from pager_live.training.reward import Admissible, Reward
from pager_live.training.steps import STEPS, Turn, write_turns
from pager_live.vision.picture import Picture

UNPLAYED = Failure("not_checked", "Its recorded steps were copied. No figure was built.")


def transcribed(problem: Problem, split: str, folder: Path) -> Result:
    """The recorded action is the only admissible one. Raises a Refusal for a bad picture."""
    exam, turns = problem.exam, list[Turn]()
    assert exam is not None
    picture = Picture.open(problem.image).png() if problem.image else None
    screens, view = map(screenshot_at, exam.screenshots), exam.view
    for seen, move in observations(exam.reference, picture, screens):
        right = [Admissible(**dict(move), reach=0 if move.box else CURVE_GRIP)]
        turn = Turn(
            problem=problem.id,
            split=split,
            **vars(seen),
            action=move.model_copy(update={"box": None}),
            admissible=right,
            on_course=True,
            view=(view.origin.real, view.origin.imag, view.x_scale) if view else None,
            reward=Reward().of(move, right, holds=False),
        )
        turns.append(turn)
    result = Result(status="failed", folder=str(folder), counts=Counts(actions=len(turns)))
    result = result.stopped(UNPLAYED)
    wound_up(RunFolder(folder), result)
    write_turns(turns, folder / STEPS)
    return result
