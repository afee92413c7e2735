"""What a benchmark does to the agent: an unsteady hand, and a person who meddles."""

import cmath
import math
import random
from collections.abc import Callable
from contextlib import suppress

from pager_live.executors.aiming import Sight
from pager_live.executors.camera import WHEEL
from pager_live.geogebra.app import App
from pager_live.geogebra.controls import DELETE, MOVE, Controls, Miss
from pager_live.screen.actions import Action, Drag, Paint, Scroll, pixel
from pager_live.screen.moves import Move

TOOLS = (1, 2, 5, 10, 15, 16, 19, 30, DELETE)


def unsteady(deviation: float, rng: random.Random) -> Callable[[Paint], Paint]:
    """Adds Gaussian error on each axis to a canvas click."""

    def distort(action: Paint) -> Paint:
        error = complex(rng.gauss(0, deviation), rng.gauss(0, deviation))
        return action.model_copy(update={"at": pixel(complex(*action.at) + error)})

    return distort


def shaken(move: Move | None, deviation: float, rng: random.Random) -> Move | None:
    """A policy's move, with that error if it is a paint."""
    if deviation and move and move.kind == "paint" and move.at:
        return Move.of(unsteady(deviation, rng)(Paint(at=pixel(complex(*move.at)))))
    return move


class Meddler:
    """A person at the same mouse and keyboard. The agent is told nothing of what they do."""

    def __init__(
        self, app: App, rate: float, rng: random.Random, log: Callable[[Action], None]
    ) -> None:
        self.app, self.rate, self.rng = app, rate, rng
        self.controls = Controls(app, log)

    def __call__(self) -> None:
        """With the given chance, one of the deeds that the figure allows, each equally likely."""
        if self.rng.random() >= self.rate:
            return
        deeds = [self.move, self.delete, self.change_tool, self.change_view, self.open_dialog]
        self.rng.shuffle(deeds)
        with suppress(Miss):
            any(deed() for deed in deeds)

    def move(self) -> bool:
        """Drags a free point, or a point on a path, by 20 to 80 px."""
        items = self.app.peek().items.values()
        free = [i.label for i in items if i.type == "point" and i.command in ("", "Point")]
        if (target := self._one_of(free)) is None:
            return False
        label, at = target
        to = at + cmath.rect(self.rng.uniform(20, 80), self.rng.uniform(0, math.tau))
        self.controls.choose(MOVE)
        to = self.app.view().canvas.grown(-10).clamped(to)
        self.controls.do(Drag(at=pixel(at), to=pixel(to), target=label))
        return True

    def delete(self) -> bool:
        if (target := self._one_of(list(self.app.peek().items))) is None:
            return False
        self.controls.choose(DELETE)
        self.controls.do(Paint(at=pixel(target[1]), target=target[0]))
        return True

    def change_tool(self) -> bool:
        mode = self.app.mode()
        self.controls.choose(self.rng.choice([tool for tool in TOOLS if tool != mode]))
        return True

    def change_view(self) -> bool:
        """Pans by 60 to 250 px, or turns the wheel by up to five notches."""
        view = self.app.view()
        at = view.canvas.centre + complex(self.rng.uniform(-250, 250), self.rng.uniform(-50, 50))
        if self.rng.random() < 0.5:
            to = at + cmath.rect(self.rng.uniform(60, 250), self.rng.uniform(0, math.tau))
            self.controls.do(Drag(at=pixel(at), to=pixel(to), panning=True, target="canvas"))
        else:
            by = self.rng.choice((WHEEL, -WHEEL))
            for _ in range(self.rng.randint(1, 5)):
                self.controls.do(
                    Scroll(at=pixel(at), by=by, zooming=True, target="canvas", awaits="still")
                )
        return True

    def open_dialog(self) -> bool:
        """Opens a point's menu, and half the time its Rename dialog."""
        points = [item.label for item in self.app.peek().items.values() if item.type == "point"]
        if (target := self._one_of(points)) is None:
            return False
        self.controls.do(
            Paint(at=pixel(target[1]), button="right", target=target[0], awaits="menu")
        )
        if self.rng.random() < 0.5:
            self.controls.press(".gwt-MenuItem", "Rename", "Rename", awaits="dialog")
        return True

    def _one_of(self, labels: list[str]) -> tuple[str, complex] | None:
        """One of these objects that can be hit, and where."""
        sight = Sight(self.app.peek(), self.app.view(), axes=False)
        for label in self.rng.sample(labels, len(labels)):
            if (spots := sight.spots(label)) and spots[0].room >= 0:
                return label, spots[0].pixel
        return None
