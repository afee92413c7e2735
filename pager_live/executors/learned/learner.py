"""What training needs of a policy: it spells an action in tokens, and gives their likelihood."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

import torch
from torch import Tensor, nn

from pager_live.executors.learned.saved import PixelDesign, VlmDesign
from pager_live.executors.policy import Observation, Unparsed
from pager_live.screen.moves import Move

Tokens = tuple[int, ...]
Frame = tuple[float, float, float]
"""The origin's pixel, and the pixels to a unit."""


class Candidate(NamedTuple):
    tokens: Tokens
    move: Move | None
    """None if the tokens are no action."""


class Learner(nn.Module, ABC):
    """In each observation that it is given, the screenshot has been through `prepare`."""

    design: PixelDesign | VlmDesign

    @staticmethod
    def prepare(screenshot: bytes) -> bytes:
        """Work that needs no weights, so that training can keep its result."""
        return screenshot

    @abstractmethod
    def spell(self, seen: Observation, move: Move, frame: Frame | None) -> Tokens:
        """The tokens by which it would come to this move."""

    @abstractmethod
    def draw(
        self, seen: Sequence[Observation], count: int, temperature: float, dice: torch.Generator
    ) -> list[list[Candidate]]:
        """So many for each observation. At a temperature of 0 they are the likeliest."""

    @abstractmethod
    def forward(self, seen: Sequence[Observation], tokens: Sequence[Sequence[Tokens]]) -> Tensor:
        """Log-probabilities by observation, candidate and token. An absent token has 0."""

    @abstractmethod
    def save(self, folder: Path) -> None:
        """Its weights."""

    @abstractmethod
    def load(self, weights: Path) -> None:
        """Raises a Refusal."""

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device


def drawn(logits: Tensor, temperature: float, dice: torch.Generator) -> Tensor:
    """One token for each row."""
    if not temperature:
        return logits.argmax(-1)
    bounds = (logits.float() / temperature).softmax(-1).cumsum(-1)
    throws = torch.rand(len(bounds), 1, generator=dice).to(bounds.device) * bounds[:, -1:]
    return torch.searchsorted(bounds, throws)[:, 0]  # far quicker than torch.multinomial


@dataclass(frozen=True)
class Acting:
    """A learner as a policy."""

    learner: Learner
    dice: torch.Generator
    temperature: float = 0.0
    needs_origin = True

    @classmethod
    def of(cls, learner: Learner) -> Self:
        device = torch.accelerator.current_accelerator(check_available=True)
        return cls(learner.to(device).eval(), torch.Generator())

    def sampling(self, temperature: float, seed: int) -> Self:
        return replace(self, temperature=temperature, dice=torch.Generator().manual_seed(seed))

    @torch.no_grad()
    def act(self, seen: Observation) -> Move | None:
        ready = replace(seen, screenshot=self.learner.prepare(seen.screenshot))
        [[candidate]] = self.learner.draw([ready], 1, self.temperature, self.dice)
        if candidate.move is None:
            raise Unparsed
        return candidate.move
