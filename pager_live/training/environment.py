"""A Gymnasium environment over the real app. Importing this registers PagerLive-v0."""

import io
import json
import random
import string
import threading
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from typing import Any, get_args

import gymnasium as gym
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from PIL import Image

from pager_live.api.session import Session
from pager_live.api.settings import Settings
from pager_live.errors import Fault, Refusal
from pager_live.geogebra.controls import MOVE, Controls
from pager_live.runs.result import Result
from pager_live.screen.actions import pixel
from pager_live.screen.moves import Kind, Move
from pager_live.screen.view import CANVAS, WINDOW
from pager_live.training.exercises import exercise, names_in
from pager_live.training.referee import Referee
from pager_live.training.reward import Reward
from pager_live.training.rollouts import played
from pager_live.training.steps import Turn

__all__ = ["Construction", "Reward"]

KINDS: tuple[Kind, ...] = get_args(Kind)
PICTURE = pixel(CANVAS.size)
LETTERS, MOST_LETTERS = f"{string.ascii_letters}{string.digits}{string.punctuation} °“”", 20_000
Fields = dict[str, Any]


def _words(most: int) -> spaces.Text:
    return spaces.Text(most, min_length=0, charset=LETTERS)


def _pictures(size: tuple[int, int]) -> spaces.Box:
    return spaces.Box(0, 255, (size[1], size[0], 3), np.uint8)


class Construction(gym.Env[Fields, Fields]):
    """An episode is one problem. The agent's loop runs on a thread, and asks for each action."""

    def __init__(
        self,
        split: str = "train",
        drills: bool = True,
        reward: Reward | None = None,
        settings: Settings | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.metadata = self.metadata | {"render_modes": ["rgb_array"]}
        self.split, self.problems = split, names_in(split, drills)
        self.reward, self.render_mode = reward or Reward(), render_mode
        texts = {name: _words(MOST_LETTERS) for name in ("question", "subtask", "done", "earlier")}
        pictures = {"screenshot": _pictures(WINDOW), "picture": _pictures(PICTURE)}
        self.observation_space = spaces.Dict({**texts, **pictures})
        at = spaces.Box(np.zeros(2, np.float32), np.array(WINDOW, np.float32) - 1)
        self.action_space = spaces.Dict(kind=spaces.Discrete(len(KINDS)), at=at, text=_words(80))
        self._session = Session(settings)
        self._asked: SimpleQueue[Turn | Result | BaseException] = SimpleQueue()
        self._answers: SimpleQueue[Move | None] = SimpleQueue()
        self._agent: threading.Thread | None = None
        self._turn: Turn | None = None

    def reset(
        self, *, seed: int | None = None, options: Fields | None = None
    ) -> tuple[Fields, Fields]:
        """`options` may name a `problem`. Raises a Refusal or a Fault."""
        super().reset(seed=seed)
        rng = random.Random(int(self.np_random.integers(2**63)))
        name = (options or {}).get("problem") or rng.choice(self.problems)
        if name not in self.problems:
            first_two = ", ".join(self.problems[:2])
            message = f"“{name}” is not among the problems, which begin {first_two}."
            raise Refusal("bad_input", message)
        self._abandon()
        self._session.renew()
        referee = Referee(self._session, self._choose, name, self.split, rng, self.reward)
        self._agent = threading.Thread(target=self._play, args=[referee], daemon=True)
        self._agent.start()
        if isinstance(first := self._next(), Result):
            raise Fault("browser_failed", f"{name} could not be begun: {first.reason}")
        return _observed(first, first.screenshot), {"problem": name}

    def step(self, action: Fields) -> tuple[Fields, float, bool, bool, Fields]:
        """It terminates when the figure is finished, or a sub-task has failed four times."""
        if (turn := self._turn) is None:
            raise gym.error.ResetNeeded("The episode is over. Call reset.")
        kind = KINDS[int(action["kind"])]
        at = None if kind == "type" else pixel(complex(*map(float, action["at"])))
        self._answers.put(Move(kind=kind, at=at, text=None if at else action["text"]))
        after = self._next()
        info: Fields = {"holds": turn.read_back and turn.read_back.holds}
        if isinstance(after, Turn):
            return _observed(after, after.screenshot), turn.reward, False, False, info
        last = _observed(turn, self._session.app.page.screenshot())
        return last, turn.reward, True, False, info | {"status": after.status}

    def reference(self) -> Fields | None:
        """A right action, for baselines and tests. It reads the app, as no policy may."""
        if self._turn is None or (move := self._turn.reference) is None:
            return None
        at = np.array(move.at or (0, 0), np.float32)
        return {"kind": KINDS.index(move.kind), "at": at, "text": move.text or ""}

    def render(self) -> Any:
        return _pixels(self._session.app.page.screenshot(), WINDOW) if self.render_mode else None

    def close(self) -> None:
        self._abandon()
        self._session.close()

    def _play(self, referee: Referee) -> None:
        try:
            with TemporaryDirectory(prefix="pager-live-") as place:
                given = exercise(referee.problem, referee.rng)
                ended: Result | BaseException = played(given, referee, Path(place, "run"))
        except BaseException as error:  # the caller waits for an answer of some kind
            ended = error
        self._asked.put(ended)

    def _choose(self, turn: Turn) -> Move:
        self._asked.put(turn)
        if (move := self._answers.get()) is None:
            (controls := Controls(self._session.app)).dismiss()
            controls.choose(MOVE)
            raise Refusal("abandoned", "The episode was reset.")  # a Failure would cost the browser
        return move

    def _next(self) -> Turn | Result:
        event = self._asked.get()
        self._turn = event if isinstance(event, Turn) else None
        if isinstance(event, BaseException):
            raise event
        if isinstance(event, Result) and event.status == "error" and event.reason:
            raise Fault(event.reason.code, event.reason.message)
        return event

    def _abandon(self) -> None:
        if self._agent:
            self._answers.put(None)
            self._agent.join()
        self._agent, self._turn = None, None
        self._asked, self._answers = SimpleQueue(), SimpleQueue()


def _observed(turn: Turn, screenshot: bytes) -> Fields:
    histories = {
        name: json.dumps([move.model_dump(exclude_none=True) for move in moves], ensure_ascii=False)
        for name, moves in (("done", turn.done), ("earlier", turn.earlier))
    }
    pictures = {
        "screenshot": _pixels(screenshot, WINDOW),
        "picture": _pixels(turn.picture, PICTURE),
    }
    return {"question": turn.question, "subtask": str(turn.subtask), **histories, **pictures}


def _pixels(png: bytes | None, size: tuple[int, int]) -> NDArray[np.uint8]:
    """No picture is a white one."""
    image = Image.open(io.BytesIO(png)) if png else Image.new("RGB", size, "white")
    return np.array(image.convert("RGB").resize(size))


# A seed fixes the episode, but not every pixel: the browser shades the buttons' corners variously.
gym.register("PagerLive-v0", f"{__name__}:Construction", nondeterministic=True)
