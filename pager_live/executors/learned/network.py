"""The pixel policy's layers. Each head gives the logits of one token."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.functional import pad, softplus

from pager_live.executors.learned.retina import GREYS, HEIGHT, WIDTH, Screens

CELL = 16
"""A control is clicked in the middle of a square of so many pixels."""
SPACINGS = torch.arange(38, 102.01, 0.05, dtype=torch.float64)
"""Pixels between two lines of the grid. The app keeps them above 40, and at most 100."""
UNITS = (0.1, 0.2, 0.5, 1, 2, 5, 10, 20)
"""What the first line of the grid may be numbered."""
NUMERAL = (48, 32)
NUDGE = 4
"""The most pixels by which a close look may move a paint."""


def _convolutions(*widths: int, stride: int = 1, padding: int = 1) -> nn.Sequential:
    layers = [nn.Conv2d(a, b, 3, stride, padding) for a, b in pairwise(widths)]
    return nn.Sequential(*(part for layer in layers for part in (layer, nn.ReLU())))


class Toolbar(nn.Module):
    """A coarse heat map of the screen, for the control that the sub-task needs next."""

    def __init__(self, width: int, query: int) -> None:
        super().__init__()
        self.look = nn.Sequential(
            nn.Conv2d(1, width, 4, 2, 1), nn.ReLU(), _convolutions(width, width)
        )
        self.sizes = width, HEIGHT // CELL, WIDTH // CELL
        self.ask = nn.Linear(query, sum(self.sizes))

    def forward(self, small: Tensor, query: Tensor) -> Tensor:
        looks, rows, columns = self.ask(query).split(self.sizes, 1)
        heat = torch.einsum("ncyx,nc->nyx", self.look(small), looks)
        return torch.flatten(heat + rows[:, :, None] + columns[:, None, :], 1)


class Rulers(nn.Module):
    """How much each column and row looks like an axis, and how much like a line of the grid."""

    comb: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.look = nn.Sequential(
            nn.Conv1d(GREYS, width, 3, padding=1), nn.ReLU(), nn.Conv1d(width, 2, 5, padding=2)
        )
        reach, spacings = torch.arange(WIDTH)[:, None], SPACINGS[None]
        nearest = (reach / spacings).round().clamp(min=1) * spacings
        self.register_buffer("comb", (1 - (reach - nearest).abs()).relu().float(), persistent=False)

    def forward(self, shares: Tensor) -> tuple[Tensor, Tensor]:
        axis, grid = self.look(shares.transpose(1, 2) * 4).unbind(1)
        return axis, grid

    def spacing(self, grid: Tensor, column: Tensor, row: Tensor) -> Tensor:
        """Each spacing collects the evidence at its multiples, in all four directions."""
        reach = torch.arange(WIDTH, device=grid.device)
        sides = [
            pad(lines, (WIDTH, WIDTH)).gather(1, WIDTH + origin[:, None] + way * reach)
            for lines, origin in zip(grid.split((WIDTH, HEIGHT), 1), (column, row), strict=True)
            for way in (1, -1)
        ]
        return torch.stack(sides).sum(0) @ self.comb / 4


class Numerals(nn.Module):
    """Reads the four numbers that stand next to the origin. Any of them may be drawn over."""

    def __init__(self, width: int) -> None:
        super().__init__()
        cells = NUMERAL[0] * NUMERAL[1] // 16
        self.look = nn.Sequential(
            _convolutions(1, width // 2, width, stride=2),
            _convolutions(width, width),
            nn.Flatten(),
            nn.Linear(width * cells, 2 * width),
            nn.ReLU(),
            nn.Linear(2 * width, len(UNITS)),
        )

    def forward(
        self, screens: Screens, screen: Tensor, column: Tensor, row: Tensor, spacing: Tensor
    ) -> Tensor:
        places = torch.stack([screen, column, row, spacing.round().long()], 1)
        places, back = places.unique(dim=0, return_inverse=True)
        (screen, x, y, step), (width, height) = places.T, NUMERAL
        lefts = torch.cat([x + step - width // 2, x - step - width // 2, x - width, x - width])
        tops = torch.cat([y - 2, y - 2, y - step - height // 2, y + step - height // 2])
        votes: Tensor = self.look(screens.crops(screen.repeat(4), lefts, tops, NUMERAL))
        return votes.view(4, -1, len(UNITS)).sum(0)[back]


class Loupe(nn.Module):
    """A fine heat map around the place that the axes give."""

    def __init__(self, width: int, query: int) -> None:
        super().__init__()
        self.look = _convolutions(1, width, width, width, padding=0)
        self.ask = nn.Linear(query, width + 1)

    def forward(self, screens: Screens, screen: Tensor, aim: Tensor, query: Tensor) -> Tensor:
        middle, side = aim.round().long(), 2 * NUDGE + 7
        places = torch.column_stack([screen, middle - side // 2])
        places, back = places.unique(dim=0, return_inverse=True)
        screen, left, top = places.T
        looks = self.look(screens.crops(screen, left, top, (side, side)))[back]
        asked, nudges = self.ask(query), torch.arange(-NUDGE, NUDGE + 1, device=aim.device)
        dx, dy = ((middle - aim).T[:, :, None] + nudges).float()
        pull = softplus(asked[:, :1, None] + 1) * (dy[:, :, None] ** 2 + dx[:, None, :] ** 2)
        return torch.flatten(torch.einsum("ncyx,nc->nyx", looks, asked[:, 1:]) - pull, 1)
