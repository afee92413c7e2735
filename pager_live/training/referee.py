"""Stands between the agent and a policy, and notes each turn with what came of it."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from pager_live.api.session import Session
from pager_live.executors.aiming import Sight
from pager_live.executors.policy import Observation, Unparsed
from pager_live.geogebra.controls import Controls
from pager_live.geogebra.scene import Item, Scene
from pager_live.runs.trajectory import Checked, Sheet
from pager_live.screen.moves import Move
from pager_live.training.admissible import admissible
from pager_live.training.drills import DRILLED
from pager_live.training.reward import Reward, lands
from pager_live.training.steps import ReadBack, Turn

MODES = sorted({op.tool.mode for op in DRILLED if op.tool and op.tool.mode})
MOST_STIRS = 4


@dataclass
class Referee:
    """It is the agent's policy, and its watcher too."""

    session: Session
    choose: Callable[[Turn], Move | None]
    problem: str
    split: str
    rng: random.Random
    reward: Reward = field(default_factory=Reward)
    turns: list[Turn] = field(default_factory=list)
    needs_origin = True
    _axes: bool = False
    _scene: Scene | None = None
    """As it was before the turn that is not yet read back."""

    def act(self, seen: Observation) -> Move | None:
        app = self.session.app
        scene, view = self.settle() or app.peek(), app.view()
        sight, before = Sight(scene, view, self._axes), self.turns[-1] if seen.done else None
        turn = Turn(
            problem=self.problem,
            split=self.split,
            **vars(seen),
            admissible=admissible(seen.subtask, len(seen.done), Controls(app), sight),
            on_course=not before or (before.on_course and lands(before.action, before.admissible)),
            view=(view.origin.real, view.origin.imag, view.x_scale),
        )
        self.turns.append(turn)
        self._scene = scene
        try:
            turn.action = self.choose(turn)
        except Unparsed:
            self.settle()
            raise
        return turn.action

    def watch(self, event: object) -> None:
        if isinstance(event, Sheet):
            self._axes = event.axes and not event.backdrop
            controls = Controls(self.session.app)
            for mode in self.rng.sample(MODES, self.rng.randint(1, MOST_STIRS)):
                controls.choose(mode)  # each category shows the tool that was last taken from it
        elif isinstance(event, Checked):
            self.settle(event.passed, event.detail)

    def settle(self, holds: bool | None = None, detail: str = "") -> Scene | None:
        """Reads back the last turn, unless that is done. Gives the scene if it did."""
        if (before := self._scene) is None:
            return None
        app, turn, self._scene = self.session.app, self.turns[-1], None
        scene = app.peek()
        made = [_defined(item) for label, item in scene.items.items() if label not in before.items]
        turn.read_back = ReadBack(tool=app.mode(), made=made, holds=holds, detail=detail)
        turn.reward = self.reward.of(turn.action, turn.admissible, bool(holds))
        return scene


def _defined(item: Item) -> str:
    if isinstance(z := item.shape, complex) and not item.command:
        return f"{item.label} = ({z.real:.4g}, {z.imag:.4g})"
    inputs = ", ".join(item.inputs)
    return f"{item.label} = " + (f"{item.command}({inputs})" if item.command else inputs)
