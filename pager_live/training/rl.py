"""Offline RL: candidates are drawn at logged states, and scored by what was logged with them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, pvariance
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.func import functional_call

from pager_live.executors.learned.learner import Learner, Tokens
from pager_live.executors.policy import Observation
from pager_live.training.recipe import RlSchedule
from pager_live.training.reward import Reward
from pager_live.training.steps import Turn

MOST_LOG_RATIO = 10.0


class Group(NamedTuple):
    seen: Observation
    candidates: list[Tokens]
    rewards: list[float]


@dataclass(frozen=True)
class Reinforced:
    learner: Learner
    anchor: Mapping[str, Tensor]
    """The supervised policy's weights."""
    schedule: RlSchedule
    reward: Reward

    @property
    def pool(self) -> int:
        return self.schedule.pool

    @torch.no_grad()
    def examples(
        self, turns: Sequence[Turn], dice: torch.Generator
    ) -> tuple[list[Group], dict[str, float]]:
        """The states whose rewards vary most. One whose rewards are alike has nothing to teach."""
        schedule, groups, means = self.schedule, [], []
        count = schedule.candidates - schedule.reference
        drawn = self.learner.draw([turn.seen for turn in turns], count, 1.0, dice)
        for turn, candidates in zip(turns, drawn, strict=True):
            tokens = [candidate.tokens for candidate in candidates]
            rewards = [turn.earns(candidate.move, self.reward) for candidate in candidates]
            means.append(fmean(rewards))
            if schedule.reference and (right := turn.reference):
                tokens.append(self.learner.spell(turn.seen, right, turn.view))
                rewards.append(turn.earns(right, self.reward))
            groups.append(Group(turn.seen, tokens, rewards))
        groups.sort(key=lambda group: -pvariance(group.rewards))
        return groups[: schedule.batch], {"reward": fmean(means)}

    def loss(self, model: nn.Module, groups: Sequence[Group]) -> tuple[Tensor, dict[str, float]]:
        """The drawn candidates are fresh from these very weights, so there is no ratio to clip."""
        given = [group.seen for group in groups], [group.candidates for group in groups]
        with torch.no_grad():
            supervised = functional_call(self.learner, dict(self.anchor), given)
        log_probs = model(*given)
        rewards = log_probs.new_tensor([group.rewards for group in groups])
        # Not divided by the group's deviation, which would make a pixel weigh as much as a miss.
        advantages = rewards - rewards.mean(1, keepdim=True)
        log_ratio = (supervised - log_probs).clamp(max=MOST_LOG_RATIO)
        kl = (log_ratio.exp() - log_ratio - 1).sum(-1).mean()
        loss = -(advantages * log_probs.sum(-1)).mean() + self.schedule.kl * kl
        return loss, {"kl": kl.item()}
