"""A screenshot as the pixel policy takes it in: small, by its rows and columns, and in crops."""

from collections.abc import Sequence

import cv2
import numpy as np
import pyarrow as pa
import torch
from numpy.typing import NDArray
from torch import Tensor

from pager_live.screen.view import WINDOW

WIDTH, HEIGHT = WINDOW
GREYS = 32
SMALL = (1, HEIGHT // 8, WIDTH // 8)
SHARES = (WIDTH + HEIGHT, GREYS)
_SHARES_AT = SMALL[1] * SMALL[2]
_INK_AT = _SHARES_AT + SHARES[0] * SHARES[1]


def packed(screenshot: bytes) -> bytes:
    """All that needs no weights, in a form that unpacks far faster than a PNG."""
    grey = cv2.imdecode(np.frombuffer(screenshot, np.uint8), cv2.IMREAD_GRAYSCALE)
    assert grey is not None and grey.shape == (HEIGHT, WIDTH)
    ink = cv2.bitwise_not(grey)
    parts = [cv2.resize(ink, (SMALL[2], SMALL[1]), interpolation=cv2.INTER_AREA).tobytes()]
    inked = np.flatnonzero(ink > 0)
    levels, (rows, columns) = ink.ravel()[inked] // (256 // GREYS), np.divmod(inked, WIDTH)
    for lines, count, length in ((columns, WIDTH, HEIGHT), (rows, HEIGHT, WIDTH)):
        counts = np.bincount(levels + GREYS * lines, minlength=GREYS * count)
        parts.append((255 * np.sqrt(counts / length)).astype(np.uint8).tobytes())
    return b"".join([*parts, pa.compress(ink.tobytes(), "zstd", asbytes=True)])


class Screens:
    """Packed screenshots. Each method takes their places in the batch, and gives 0 to 1."""

    def __init__(self, packs: Sequence[bytes]) -> None:
        self._packs = packs

    def small(self, screens: Tensor) -> Tensor:
        """The ink, at an eighth of the size."""
        return self._part(screens, 0, _SHARES_AT).view(-1, *SMALL)

    def shares(self, screens: Tensor) -> Tensor:
        """For each column and then each row, how much of it has each depth of ink."""
        return self._part(screens, _SHARES_AT, _INK_AT).view(-1, *SHARES)

    def crops(self, screens: Tensor, left: Tensor, top: Tensor, size: tuple[int, int]) -> Tensor:
        """The ink in boxes of this width and height. What is off the screen has none."""
        found = np.zeros((len(screens), 1, size[1], size[0]), np.uint8)
        inks = {k: self._unpacked(k) for k in screens.unique().tolist()}
        places = torch.stack([screens, left, top], 1).tolist()
        for crop, (k, x, y) in zip(found, places, strict=True):
            dx, dy = max(-x, 0), max(-y, 0)
            part = inks[k][y + dy : max(y + size[1], 0), x + dx : max(x + size[0], 0)]
            crop[0, dy : dy + part.shape[0], dx : dx + part.shape[1]] = part
        return torch.from_numpy(found).to(screens.device) / 255

    def _part(self, screens: Tensor, start: int, end: int) -> Tensor:
        parts = bytearray().join(self._packs[k][start:end] for k in screens.tolist())
        return torch.frombuffer(parts, dtype=torch.uint8).to(screens.device) / 255

    def _unpacked(self, screen: int) -> NDArray[np.uint8]:
        ink = pa.decompress(self._packs[screen][_INK_AT:], WIDTH * HEIGHT, "zstd")
        return np.frombuffer(ink, np.uint8).reshape(HEIGHT, WIDTH)
