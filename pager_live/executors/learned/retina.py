"""A screenshot as the pixel policy takes it in: in greys, and by its rows and columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
import pyarrow as pa
import torch
from torch import Tensor

from pager_live.screen.view import WINDOW

WIDTH, HEIGHT = WINDOW
GREYS = 32
SHRINK = 8


def packed(screenshot: bytes) -> bytes:
    """The greys, and their shares in each column and row. It unpacks far faster than a PNG."""
    grey = cv2.imdecode(np.frombuffer(screenshot, np.uint8), cv2.IMREAD_GRAYSCALE)
    assert grey is not None and grey.shape == (HEIGHT, WIDTH)
    levels, parts = grey // (256 // GREYS), [grey.tobytes()]
    for lines in (np.arange(WIDTH)[None], np.arange(HEIGHT)[:, None]):
        counts = np.bincount((levels + GREYS * lines).ravel(), minlength=GREYS * lines.size)
        parts.append((255 * np.sqrt(counts * lines.size / grey.size)).astype(np.uint8).tobytes())
    return bytes(pa.compress(b"".join(parts), "zstd", asbytes=True))


@dataclass(frozen=True)
class Screens:
    grey: Tensor
    """Bytes, by screen, row and column."""
    small: Tensor
    """Ink from 0 to 1, at an eighth of the size."""
    shares: Tensor
    """Bytes, by screen, column and then row, and grey."""

    @classmethod
    def of(cls, packs: Sequence[bytes], device: torch.device) -> Self:
        area, lines = WIDTH * HEIGHT, WIDTH + HEIGHT
        raw = np.stack(
            [np.frombuffer(pa.decompress(p, area + lines * GREYS, "zstd"), np.uint8) for p in packs]
        )
        size = WIDTH // SHRINK, HEIGHT // SHRINK
        small = [
            cv2.resize(r[:area].reshape(HEIGHT, WIDTH), size, interpolation=cv2.INTER_AREA)
            for r in raw
        ]
        whole = torch.from_numpy(raw).to(device)
        return cls(
            whole[:, :area].unflatten(1, (HEIGHT, WIDTH)),
            _ink(torch.from_numpy(np.stack(small)).to(device)),
            whole[:, area:].unflatten(1, (lines, GREYS)),
        )

    def crops(self, screen: Tensor, left: Tensor, top: Tensor, size: tuple[int, int]) -> Tensor:
        """Of this width and height, at full resolution. The screen's edge is repeated."""
        xs, ys = (torch.arange(side, device=screen.device) for side in size)
        columns = (left[:, None] + xs).clamp(0, WIDTH - 1)
        rows = (top[:, None] + ys).clamp(0, HEIGHT - 1)
        return _ink(self.grey[screen[:, None, None], rows[:, :, None], columns[:, None, :]])


def _ink(grey: Tensor) -> Tensor:
    return 1 - grey[:, None] / 255
