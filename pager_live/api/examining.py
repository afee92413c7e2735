"""The checks of a finished figure, whose outcomes go into the result."""

from dataclasses import dataclass

from pager_live.agent.board import Board
from pager_live.agent.claims import conclude
from pager_live.agent.goals import check_goals, coincidences, poses_of
from pager_live.api.choosing import Planned
from pager_live.api.memory import Memory
from pager_live.errors import Failure
from pager_live.plan.course import Course
from pager_live.plan.model import Fact, Plan
from pager_live.proof import prove
from pager_live.runs.result import PictureFrame, Result

NOT_CHECKED = (
    "The plan was carried out, but it has no goals from the request's words, "
    "so nothing shows that this is the figure that was asked for."
)


@dataclass
class Examiner:
    planned: Planned
    board: Board
    memory: Memory | None
    result: Result

    def failure(self, built: Plan) -> Failure | None:
        """The first. With none, the figure is verified."""
        self.result.goals, failure = check_goals(built, self.board)
        failure = failure or self._earlier_goals() or self._claims(built) or self._picture()
        return failure or (Failure("not_checked", NOT_CHECKED) if self.planned.unchecked else None)

    def _earlier_goals(self) -> Failure | None:
        result, board = self.result, self.board
        result.earlier_goals = self.memory.on(board).checked(board) if self.memory else []
        if goal := next((goal for goal in result.earlier_goals if not goal.holds), None):
            message = f"“{goal.says}”, which an earlier request asked for, would no longer hold."
            return Failure("goal_not_met", message, result.request)
        return None

    def _claims(self, built: Plan) -> Failure | None:
        result, author = self.result, self.planned.author
        written, failure = self.planned.unplaced or self.planned.plan, None
        if written.claims or written.questions:
            solutions = author.held.solutions if author and author.held else None
            failure = conclude(written, built, poses_of(built, self.board), result, solutions)
        result.assumed = result.assumed + coincidences(built, self.board)
        return failure

    def _picture(self) -> Failure | None:
        if (tracing := self.planned.copied) is None:
            return None
        from pager_live.vision import compare

        items = self.board.scene.items.values()
        agreement = compare(tracing, [i.shape for i in items if i.visible and i.shape is not None])
        frame = PictureFrame(origin=tracing.origin, pixels_per_unit=tracing.pixels_per_unit)
        self.result.picture_frame, self.result.picture_agreement = frame, agreement.says
        message = f"My drawing does not agree with the picture: {agreement.says}."
        return None if agreement.agrees else Failure("picture_differs", message)


def try_proofs(course: Course, result: Result) -> None:
    goals = result.goals + result.claims
    if course.plan.solved:
        for goal in goals:
            goal.proof = "Some points were placed by a numeric solution, which is not exact."
        return
    facts = [Fact(predicate=goal.predicate, args=goal.args).term for goal in goals]
    for goal, verdict in zip(goals, prove(course.plan, course.figure, facts), strict=True):
        goal.standing = "proved" if verdict.proved else "checked numerically"
        goal.proof = verdict.why
