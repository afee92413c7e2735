"""A policy's teacher-forced scores on logged steps, with no browser."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import fmean

import torch
from pydantic import BaseModel

from pager_live.bench.scoring.metrics import Pair, imitation, marks
from pager_live.executors.learned.learner import Acting, Learner
from pager_live.training.data import Steps
from pager_live.training.reward import Reward
from pager_live.training.steps import Turn


class Scores(BaseModel):
    """The paper's four are averaged within a sub-task, then a problem, then over problems."""

    problems: int
    subtasks: int
    failed_subtasks: int
    steps: int
    valid: float
    """The share of replies that are an action."""
    action: float
    param: float
    step: float
    task: float
    reward: float
    """By the usual weights, whatever the policy was trained with."""

    def beats(self, other: "Scores") -> bool:
        """The reward decides between two that fail equally often."""
        return (round(self.task, 9), self.reward) > (round(other.task, 9), other.reward)


@torch.no_grad()
def evaluate(
    learner: Learner, rollouts: Iterable[list[Turn]], done: Callable[[], None] = lambda: None
) -> Scores:
    problems: list[list[list[Pair]]] = []
    rewards = []
    for turns in rollouts:
        drawn = learner.draw([turn.seen for turn in turns], 1, 0, torch.Generator())
        problems.append(subtasks := list[list[Pair]]())
        for turn, [candidate] in zip(turns, drawn, strict=True):
            subtasks += [[]] if not (turn.done and subtasks) else []
            subtasks[-1].append((turn.admissible[0], candidate.move))
            rewards.append(turn.earns(candidate.move, Reward()))
        done()
    means, subtasks = [*map(imitation, problems)], [each for some in problems for each in some]
    return Scores(
        problems=len(problems),
        subtasks=len(subtasks),
        failed_subtasks=sum(not all(all(marks(*pair)) for pair in pairs) for pairs in subtasks),
        steps=len(rewards),
        valid=fmean(made is not None for pairs in subtasks for _, made in pairs),
        reward=fmean(rewards),
        **{name: fmean(each[name] for each in means) for name in means[0]},
    )


def scores_on(
    data: Sequence[Path], learner: Learner, done: Callable[[], None] = lambda: None
) -> Scores:
    """Of folders that `collect` made, on a GPU if there is one. Raises a Stop."""
    steps = Steps(data, learner.design.executor, learner.prepare)
    return evaluate(Acting.of(learner).learner, steps.rollouts(), done)
