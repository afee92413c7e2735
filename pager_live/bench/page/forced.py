"""Teacher forcing: each action is asked for from the state that the reference had reached."""

import io
import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pager_live.agent.hazards import shaken
from pager_live.api.building import note_call
from pager_live.api.options import Options
from pager_live.api.session import Session
from pager_live.bench.generated.screen import scripted
from pager_live.bench.problem import Exam
from pager_live.bench.scoring.metrics import marks, paired
from pager_live.bench.scoring.saved import Attempt, Demonstration, Reference
from pager_live.errors import Failure, Fault, Refusal
from pager_live.executors.literal import Literal
from pager_live.executors.policy import Observation, Policy, Unparsed
from pager_live.geogebra.app import App
from pager_live.geogebra.controls import Controls, Miss
from pager_live.planners.subtasks import SubTasks, read_subtasks
from pager_live.runs.folder import RunFolder
from pager_live.runs.result import Result
from pager_live.screen.actions import Action
from pager_live.screen.moves import Move
from pager_live.screen.view import WINDOW, View
from pager_live.vision.picture import Picture


@dataclass(frozen=True)
class Scripted:
    """The geometric executor's part. It is told the view and knows the toolbar, and is blind."""

    view: View

    def act(self, seen: Observation) -> Move | None:
        return next(iter(scripted(seen.subtask, self.view)[len(seen.done) :]), None)


def sit_forced(
    session: Session,
    given: SubTasks,
    image: Path | None,
    exam: Exam,
    folder: RunFolder,
    result: Result,
    options: Options,
) -> None:
    """Fills in the result. Raises a Stop; a Failure if any action differs from the reference's."""
    policy = session.settings.policy(
        options.executor, lambda call: note_call(call, result, folder), result.seed
    )
    result.reads_api, result.request = policy is None, given.question
    if picture := Picture.open(image).png() if image else None:
        folder.save("picture", picture)
    reference, screens, view = exam.reference, map(screenshot_at, exam.screenshots), exam.view
    if not exam.screenshots:
        view = read_subtasks(given).view
        assert view is not None
        shown, shots = demonstrated(session.app, given, view)
        reference = reference.model_copy(update={"demonstrations": shown})
        screens = map(bytes, shots)
    if policy is None:
        if view is None:
            raise Refusal("bad_input", "No one view fits its paints, so they cannot be scripted.")
        policy = Scripted(view)
    rng = random.Random(f"{result.seed} {given.tasks}")
    asked = (_asked(policy, seen, result) for seen, _ in observations(reference, picture, screens))
    moves = (shaken(move, options.noise, rng) for move in asked)
    attempt = Attempt(moves=[[next(moves) for _ in s.moves] for s in reference.demonstrations])
    reference.keep(folder.path)
    attempt.keep(folder.path)
    pairs = [pair for pairs in paired(reference.demonstrations, attempt.moves) for pair in pairs]
    result.counts.actions, result.counts.steps = len(pairs), len(attempt.moves)
    if wrong := sum(not all(marks(*pair)) for pair in pairs):
        raise Failure("actions_differ", f"{wrong} of {len(pairs)} actions are not the reference's.")


def observations(
    reference: Reference, picture: bytes | None, screens: Iterator[bytes]
) -> Iterator[tuple[Observation, Move]]:
    """What a policy is shown before each of the reference's moves, and that move."""
    earlier = tuple[Move, ...]()
    for shown in reference.demonstrations:
        history = tuple(move.model_copy(update={"box": None}) for move in shown.moves)
        for place, move in enumerate(shown.moves):
            given = reference.question, picture, next(screens), shown.subtask
            yield Observation(*given, history[:place], earlier), move
        earlier += history


def _asked(policy: Policy, seen: Observation, result: Result) -> Move | None:
    try:
        move = policy.act(seen)
    except Unparsed:
        result.counts.unparsed += 1
        return None
    result.counts.policy_actions += bool(move) and not result.reads_api
    return move


def demonstrated(app: App, given: SubTasks, view: View) -> tuple[list[Demonstration], list[bytes]]:
    """Plays sub-tasks that have been read. Gives their actions, and the screen before each."""
    shown: list[Demonstration] = []

    def shoot() -> bytes:
        app.awaits("still")
        return app.page.screenshot()

    def log(action: Action) -> None:
        if move := Move.of(action):
            shown[-1].moves.append(move)
            shots.append(b"")
        shots[-1] = shoot()

    app.new_sheet(view, axes=True, backdrop=True)
    shots = [shoot()]
    for task in given.tasks:
        shown.append(Demonstration(subtask=task, moves=[]))
        try:
            Literal(Controls(app, log)).play(task, view)
        except Miss as miss:
            with suppress(Miss):
                Controls(app).dismiss()
            raise Fault("browser_failed", f"The reference could not be played: {miss}.") from miss
    return shown, shots[:-1]


def screenshot_at(path: Path) -> bytes:
    Picture.open(path).image.resize(WINDOW).save(file := io.BytesIO(), "PNG", compress_level=1)
    return file.getvalue()
