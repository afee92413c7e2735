"""The loop of updates, on one device or on several. An update depends on its number alone."""

import math
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol

import torch
from accelerate import Accelerator
from torch import Tensor, nn

from pager_live.errors import Failure
from pager_live.executors.learned.learner import Learner
from pager_live.training.checkpoints import Checkpoint, publish, trainable
from pager_live.training.curves import Point, write_curves
from pager_live.training.data import Steps
from pager_live.training.recipe import Schedule
from pager_live.training.steps import Turn

CHECKPOINT_SECONDS = 30.0
WARM_UP = 0.05
Report = Callable[[Point, int], None]
"""Hears of each update, and of how many there are in all."""


class Objective(Protocol):
    @property
    def learner(self) -> Learner: ...

    @property
    def pool(self) -> int:
        """It is offered so many states for each example that it gives."""

    def examples(self, turns: Sequence[Turn], dice: torch.Generator) -> tuple[list[Any], Point]: ...

    def loss(self, model: nn.Module, examples: Sequence[Any]) -> tuple[Tensor, Point]: ...


@contextmanager
def _without_denormals() -> Iterator[None]:
    """A sure policy has many, and a CPU is slow at them. The mode binds the whole thread."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


@dataclass(frozen=True)
class Trainer:
    objective: Objective
    steps: Steps
    schedule: Schedule
    seed: int
    accelerator: Accelerator

    @_without_denormals()
    def fit(self, out: Path, report: Report) -> None:
        """It goes on from the folder's checkpoint. Raises a Stop."""
        schedule, learner, accelerator = self.schedule, self.objective.learner, self.accelerator
        model = accelerator.prepare_model(learner)
        optimiser = torch.optim.AdamW([*trainable(learner).values()], weight_decay=0.0)
        checkpoint = Checkpoint(out, learner, optimiser)
        points, kept = checkpoint.restored(), time.monotonic()
        each = schedule.batch * self.objective.pool * accelerator.num_processes
        total = schedule.updates or math.ceil(schedule.epochs * len(self.steps) / each)
        for update in range(len(points), total):
            started, share = time.monotonic(), (update + 0.5) / total
            optimiser.param_groups[0]["lr"] = schedule.rate * min(share / WARM_UP, 1 - share)
            measures = self._gradients(model, update)
            if not nn.utils.clip_grad_norm_(trainable(learner).values(), 1.0).isfinite():
                raise Failure("diverged", "The loss is no longer finite. Lower the recipe's rate.")
            optimiser.step()
            optimiser.zero_grad()
            seconds = (points[-1]["seconds"] if points else 0) + time.monotonic() - started
            points.append({"update": update + 1, "seconds": round(seconds, 3), **measures})
            if accelerator.is_main_process:
                if time.monotonic() - kept > CHECKPOINT_SECONDS:
                    checkpoint.keep(points)
                    kept = time.monotonic()
                report(points[-1], total)
        if accelerator.is_main_process:
            write_curves(points, out)
            publish(learner, out)
        accelerator.wait_for_everyone()

    def _gradients(self, model: nn.Module, update: int) -> Point:
        size, accelerator = self.schedule.batch * self.objective.pool, self.accelerator
        batch = update * accelerator.num_processes + accelerator.process_index
        places = (divmod(batch * size + k, len(self.steps)) for k in range(size))
        turns = [self.steps[_order(len(self.steps), self.seed, epoch)[k]] for epoch, k in places]
        dice = torch.Generator().manual_seed(random.Random(f"{self.seed} {batch}").getrandbits(63))
        examples, measures = self.objective.examples(turns, dice)
        sums, at_once = Counter[str](), self.schedule.at_once or len(examples)
        for start in range(0, len(examples), at_once):
            share = len(part := examples[start : start + at_once]) / len(examples)
            loss, more = self.objective.loss(model, part)
            accelerator.backward(loss * share)
            sums.update({name: share * v for name, v in {"loss": loss.item(), **more}.items()})
        return {name: float(f"{value:.5g}") for name, value in {**measures, **sums}.items()}


@lru_cache(2)
def _order(count: int, seed: int, epoch: int) -> list[int]:
    return random.Random(f"{seed} epoch {epoch}").sample(range(count), count)
