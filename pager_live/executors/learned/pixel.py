"""The pixel policy. It spells a click as a cell, and a paint as a reading of the axes and a nudge.

The sub-task's next position, in that reading, is where it looks closely. A text is copied.
"""

import math
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from pager_live.errors import Failure, Refusal
from pager_live.executors.guided import ASKED
from pager_live.executors.learned.learner import Candidate, Frame, Learner, Tokens, drawn
from pager_live.executors.learned.network import (
    CELL,
    NUDGE,
    SPACINGS,
    UNITS,
    Loupe,
    Numerals,
    Rulers,
    Toolbar,
)
from pager_live.executors.learned.retina import HEIGHT, WIDTH, Screens, packed
from pager_live.executors.learned.saved import WEIGHTS, PixelDesign
from pager_live.executors.policy import Observation
from pager_live.screen.actions import pixel
from pager_live.screen.moves import Move

CLICK, PAINT, TYPE = range(3)
SLOTS = KIND, CONTROL, COLUMN, ROW, SPACING, UNIT, OFFSET = range(7)
ABSENT = -1
SIDE = 2 * NUDGE + 1
Choice = Callable[[int, Tensor, Tensor], Tensor]
"""From a slot, the candidates that have it and their logits, to their tokens."""


class Pixel(Learner):
    design: PixelDesign
    prepare = staticmethod(packed)

    def __init__(self, design: PixelDesign) -> None:
        super().__init__()
        self.design = design.model_copy(update={"functions": design.functions or ASKED})
        width, query = design.width, 4 * design.width
        self.task = nn.Embedding(3 * len(self.design.functions), query)
        self.progress = nn.Embedding(3 * 5 * 2, query)
        self.think = nn.Sequential(nn.Linear(query, query), nn.ReLU())
        self.kind = nn.Linear(query, 3)
        self.toolbar, self.loupe = Toolbar(width // 2, query), Loupe(width // 2, query)
        self.rulers, self.numerals = Rulers(width), Numerals(width)

    def spell(self, seen: Observation, move: Move, frame: Frame | None) -> Tokens:
        """Of a paint in a view that it cannot read, only the kind."""
        tokens = [("click", "paint", "type").index(move.kind), *[ABSENT] * OFFSET]
        x, y = pixel(complex(*move.at or (ABSENT, ABSENT)))
        if move.kind == "click" and 0 <= x < WIDTH and 0 <= y < HEIGHT:
            tokens[CONTROL] = y // CELL * (WIDTH // CELL) + x // CELL
        if move.kind == "paint" and frame and (reading := _reading(frame)):
            tokens[COLUMN:OFFSET] = reading
            aim = _aim(torch.tensor([tokens]), torch.tensor([_place(seen)]))[0].round()
            dx, dy = x - int(aim[0]) + NUDGE, y - int(aim[1]) + NUDGE
            tokens[OFFSET] = dy * SIDE + dx if 0 <= dx < SIDE and 0 <= dy < SIDE else ABSENT
        return (*tokens,)

    def draw(
        self, seen: Sequence[Observation], count: int, temperature: float, dice: torch.Generator
    ) -> list[list[Candidate]]:
        tokens = self._spelt(seen, count, lambda _, __, logits: drawn(logits, temperature, dice))
        places = torch.tensor([*map(_place, seen)]).repeat_interleave(count, 0)
        aims = _aim(tokens.cpu(), places).round().tolist()
        found = [
            Candidate((*each,), _move(each, aims[k], seen[k // count]))
            for k, each in enumerate(tokens.tolist())
        ]
        return [found[k : k + count] for k in range(0, len(found), count)]

    def forward(self, seen: Sequence[Observation], tokens: Sequence[Sequence[Tokens]]) -> Tensor:
        given = torch.tensor(tokens, device=self.device).flatten(0, 1)
        found = torch.zeros(given.shape, device=self.device)

        def follow(slot: int, rows: Tensor, logits: Tensor) -> Tensor:
            chosen = given[rows, slot]
            found[rows, slot] = -nn.functional.cross_entropy(
                logits, chosen, ignore_index=ABSENT, reduction="none"
            )
            return chosen

        self._spelt(seen, len(tokens[0]), follow)
        return found.view(len(seen), -1, len(SLOTS))

    def _spelt(self, seen: Sequence[Observation], count: int, choose: Choice) -> Tensor:
        """Goes through the slots in order: where a later one looks depends on the earlier ones."""
        screens, query = Screens([s.screenshot for s in seen]), self._query(seen)
        everyone = torch.arange(len(seen) * count, device=self.device)
        owner, tokens = everyone // count, everyone.new_full((len(everyone), len(SLOTS)), ABSENT)

        def fill(slot: int, rows: Tensor, logits: Tensor) -> Tensor:
            tokens[rows, slot] = chosen = choose(slot, rows, logits)
            return chosen

        kinds = fill(KIND, everyone, self.kind(query)[owner])
        if len(rows := everyone[kinds == CLICK]):
            states, back = owner[rows].unique(return_inverse=True)
            fill(CONTROL, rows, self.toolbar(screens.small(states), query[states])[back])
        if len(rows := everyone[kinds == PAINT]):
            states, back = (own := owner[rows]).unique(return_inverse=True)
            axis, grid = (lines[back] for lines in self.rulers(screens.shares(states)))
            column, row = fill(COLUMN, rows, axis[:, :WIDTH]), fill(ROW, rows, axis[:, WIDTH:])
            spacing = SPACINGS[fill(SPACING, rows, self.rulers.spacing(grid, column, row)).cpu()]
            fill(
                UNIT,
                rows,
                self.numerals(screens, own, column, row, spacing.float().to(self.device)),
            )
            aim = _aim(tokens[rows].cpu(), torch.tensor([*map(_place, seen)])[own.cpu()])
            fill(OFFSET, rows, self.loupe(screens, own, aim.to(self.device), query[own]))
        return tokens

    def _query(self, seen: Sequence[Observation]) -> Tensor:
        rows = []
        for state in seen:
            subtask, turn = state.subtask, min(len(state.done), 2)
            if subtask.function not in self.design.functions:
                message = f"This pixel policy was never taught {subtask.function}. Train a new one."
                raise Failure("step_failed", message)
            past = min(max(len(state.done) - 1 - len(subtask.paints), 0), 4)
            task = self.design.functions.index(subtask.function) * 3 + turn
            rows.append((task, (turn * 5 + past) * 2 + (subtask.args.text is not None)))
        task_rows, progress_rows = torch.tensor(rows, device=self.device).T
        query: Tensor = self.task(task_rows) + self.progress(progress_rows)
        return query + torch.as_tensor(self.think(query))

    def save(self, folder: Path) -> None:
        save_file(self.state_dict(), folder / WEIGHTS["pixel"])

    def load(self, weights: Path) -> None:
        try:
            self.load_state_dict(load_file(weights))
        except (SafetensorError, RuntimeError, OSError) as error:
            raise Refusal("bad_input", f"{weights} is damaged, or not this policy's.") from error


def _reading(frame: Frame) -> Tokens:
    """The app numbers its axes in the largest round unit that takes less than 100 px.

    A power of ten may take just 100.
    """
    column, row, scale = math.floor(frame[0] + 1e-6), math.floor(frame[1] + 1e-6), frame[2]
    fits = (u * scale < 100 + (1e-6 if math.log10(u).is_integer() else -1e-6) for u in UNITS)
    unit = max(sum(fits) - 1, 0)
    off = (SPACINGS - UNITS[unit] * scale).abs()
    is_legible = 0 <= column < WIDTH and 0 <= row < HEIGHT and off.min() < 0.05
    return (column, row, int(off.argmin()), unit) if is_legible else ()


def _place(seen: Observation) -> tuple[float, float]:
    paints = seen.subtask.paints or [0j]
    z = paints[min(sum(move.kind == "paint" for move in seen.done), len(paints) - 1)]
    return z.real, -z.imag


def _aim(tokens: Tensor, places: Tensor) -> Tensor:
    scales = SPACINGS[tokens[:, SPACING]] / torch.tensor(UNITS)[tokens[:, UNIT]]
    return (tokens[:, COLUMN : ROW + 1] + scales[:, None] * places).float()


def _move(tokens: list[int], aim: list[float], seen: Observation) -> Move:
    if tokens[KIND] == TYPE:
        return Move(kind="type", text=seen.subtask.args.text or "")
    if tokens[KIND] == CLICK:
        y, x = divmod(tokens[CONTROL], WIDTH // CELL)
        return Move(kind="click", at=((x + 0.5) * CELL, (y + 0.5) * CELL))
    dy, dx = divmod(tokens[OFFSET], SIDE)
    return Move(kind="paint", at=(aim[0] + dx - NUDGE, aim[1] + dy - NUDGE))
