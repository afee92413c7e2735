"""A problem that is drawn in the app, and what is kept of it for the scorer."""

from pathlib import Path

from pager_live.api.choosing import picture_at
from pager_live.api.options import Options
from pager_live.api.planning import Request
from pager_live.api.session import Session
from pager_live.bench.problem import Exam
from pager_live.bench.scoring.drawing import Drawing
from pager_live.bench.scoring.saved import DRAWN, Attempt
from pager_live.runs.result import Result
from pager_live.runs.trajectory import Acted, Sheet
from pager_live.screen.moves import Move


def sit_live(
    session: Session,
    request: Request,
    image: Path | None,
    exam: Exam,
    folder: Path,
    seed: int,
    options: Options,
) -> Result:
    picture_at(image)  # one that cannot be read is the record's fault, and gets no score
    attempt, sheets = Attempt(drawing=Drawing()), 0

    def watch(event: object) -> None:
        nonlocal sheets
        sheets += isinstance(event, Sheet)
        if isinstance(event, Acted) and sheets == 1:
            _note(event, exam, attempt.moves)

    result = session.solve(request, folder, image=image, seed=seed, options=options, watch=watch)
    is_bad_record = result.reason and result.reason.code == "bad_input" and not sheets
    if result.status == "error" or (is_bad_record and not isinstance(request, str)):
        return result
    if sheets:
        attempt.drawing = Drawing.of(session.app.peek())
        (folder / DRAWN).write_bytes(session.app.png(1))
    exam.reference.keep(folder)
    attempt.keep(folder)
    return result


def _note(acted: Acted, exam: Exam, moves: list[list[Move | None]]) -> None:
    """A paint is kept as it would be in the reference's view."""
    if acted.turn is None or (move := Move.of(acted.action)) is None:
        return
    if acted.point and exam.view:
        at = exam.view.pixel(complex(*acted.point))
        move = Move(kind="paint", at=(round(at.real, 2), round(at.imag, 2)))
    subtask, place = acted.turn
    moves += [[] for _ in range(subtask + 1 - len(moves))]
    moves[subtask] += [*[None] * (place - len(moves[subtask])), move]
