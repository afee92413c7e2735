"""`train sft` and `train rl`: from logged steps to the folder of a policy."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs

from pager_live.bench.ledger import Ledger
from pager_live.errors import Refusal
from pager_live.executors.learned.saved import DESIGN, Saved, untrained
from pager_live.texts import mapping_in
from pager_live.training.checkpoints import SETTINGS, claim, trainable
from pager_live.training.data import Steps
from pager_live.training.recipe import Recipe
from pager_live.training.rl import Reinforced
from pager_live.training.sft import Supervised
from pager_live.training.trainer import Objective, Report, Trainer


def recipe_for(name: str | None, start: Saved | None) -> Recipe:
    """By default the one that made the policy to start from, or else pixel. Raises a Refusal."""
    earlier = mapping_in(start.folder / SETTINGS).get("recipe") if start and not name else None
    recipe = Recipe.model_validate(earlier) if earlier else Recipe.named(name or "pixel")
    if start and start.design.executor != recipe.policy.executor:
        message = f"{start.folder} holds a {start.design.executor} policy. Name a --recipe for one."
        raise Refusal("bad_input", message)
    return recipe


@dataclass(frozen=True)
class Tuning:
    method: Literal["sft", "rl"]
    recipe: Recipe
    start: Saved | None = None
    """The policy to go on from. RL needs one."""
    seed: int = 0
    updates: int | None = None
    """In place of the recipe's."""
    anchor: Saved | None = None
    """The policy that RL stays near, if that is not the one it starts from."""

    def run(
        self,
        data: Sequence[Path],
        out: Path,
        overwrite: bool = False,
        report: Report = lambda *_: None,
    ) -> Saved:
        """The same call goes on after a break. Raises a Stop."""
        if self.method == "rl" and not self.start:
            message = "RL starts from a supervised policy. Name it with --weights."
            raise Refusal("bad_input", message)
        if self.start and out.resolve() == self.start.folder.resolve():
            raise Refusal("bad_input", f"{out} holds the policy to start from. Name another --out.")
        # A batch with no paint leaves some of the pixel policy's layers without a gradient.
        sparse = DistributedDataParallelKwargs(find_unused_parameters=True)
        accelerator = Accelerator(mixed_precision="no", kwargs_handlers=[sparse])  # dtype decides
        schedule = self.recipe.rl if self.method == "rl" else self.recipe.sft
        schedule = schedule.model_copy(update={"updates": self.updates or schedule.updates})
        objective = self._objective(accelerator.device)
        with accelerator.main_process_first():
            steps = Steps(data, objective.learner.design.executor, objective.learner.prepare)
        steps.refuse_held_out()
        settings = {
            "method": self.method,
            "recipe": self.recipe.model_dump(mode="json"),
            "updates": self.updates,
            "seed": self.seed,
            "start": self.start and self.start.digest,
            "steps": {"count": len(steps), "digest": steps.digest},
            "devices": accelerator.num_processes,
        }
        with Ledger(out).locked() if accelerator.is_main_process else nullcontext():
            if accelerator.is_main_process:
                claim(out, settings, overwrite)
            accelerator.wait_for_everyone()
            if not (out / DESIGN).exists():
                Trainer(objective, steps, schedule, self.seed, accelerator).fit(out, report)
        return Saved.at(out)

    def _objective(self, device: torch.device) -> Objective:
        torch.manual_seed(self.seed)
        first = self.anchor or self.start
        learner = (first.learner() if first else untrained(self.recipe.policy)).to(device)
        if self.method == "sft":
            return Supervised(learner)
        assert self.start is not None
        anchor = {name: weight.detach().clone() for name, weight in trainable(learner).items()}
        if self.anchor:
            learner.load(self.start.weights)
        return Reinforced(learner, anchor, self.recipe.rl, self.recipe.reward)
