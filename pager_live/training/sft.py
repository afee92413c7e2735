"""Supervised tuning: the likelihood of the reference action, whatever action was logged."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from pager_live.executors.learned.learner import Learner, Tokens
from pager_live.executors.policy import Observation
from pager_live.training.steps import Turn

Example = tuple[Observation, Tokens]


@dataclass(frozen=True)
class Supervised:
    learner: Learner
    pool: int = 1

    def examples(
        self, turns: Sequence[Turn], dice: torch.Generator
    ) -> tuple[list[Example], dict[str, float]]:
        spell = self.learner.spell
        return [(t.seen, spell(t.seen, t.admissible[0], t.view)) for t in turns], {}

    def loss(
        self, model: nn.Module, examples: Sequence[Example]
    ) -> tuple[Tensor, dict[str, float]]:
        log_probs = model([seen for seen, _ in examples], [[tokens] for _, tokens in examples])
        return -log_probs.sum(-1).mean(), {}
