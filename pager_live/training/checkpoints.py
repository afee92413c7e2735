"""The folder of a training: its settings, its checkpoint and curves, and at the end its policy."""

import json
import shutil
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from pager_live.bench.ledger import ANEW, differences
from pager_live.errors import Refusal
from pager_live.executors.learned.learner import Learner
from pager_live.executors.learned.saved import DESIGN, WEIGHTS
from pager_live.runs.folder import drafting, writing
from pager_live.texts import mapping_in
from pager_live.training.curves import Point, write_curves

SETTINGS, CHECKPOINT = "training.json", "checkpoint.safetensors"


def trainable(module: nn.Module) -> dict[str, Tensor]:
    return {name: weight for name, weight in module.named_parameters() if weight.requires_grad}


def claim(out: Path, settings: Mapping[str, Any], overwrite: bool) -> None:
    """An earlier training there must be this one. Raises a Refusal or a Fault."""
    own = [out / name for name in (DESIGN, CHECKPOINT, *WEIGHTS.values())]
    path, settings = out / SETTINGS, json.loads(json.dumps({"version": 1, **settings}))
    if overwrite:
        with writing(out):
            for file in own:
                file.unlink(missing_ok=True)
    elif any(map(Path.exists, own)) and (changes := differences(mapping_in(path), settings)):
        message = f"{out} was trained with other settings: {'; '.join(changes[:4])}."
        raise Refusal("bad_input", f"{message} {ANEW}")
    with drafting(path) as draft:
        draft.write_text(json.dumps(settings, indent=2) + "\n", "utf-8")


def publish(learner: Learner, out: Path) -> None:
    """policy.json comes last, so that a folder that has one is whole."""
    with writing(out), TemporaryDirectory(prefix=".policy-", dir=out) as place:
        learner.save(Path(place))
        for file in Path(place).iterdir():
            with drafting(out / file.name) as draft:
                shutil.copyfile(file, draft)  # safetensors lets only the owner read its own
    with drafting(out / DESIGN) as draft:
        draft.write_text(learner.design.model_dump_json(indent=2) + "\n", "utf-8")
    (out / CHECKPOINT).unlink(missing_ok=True)


@dataclass(frozen=True)
class Checkpoint:
    """One file has the weights, the optimiser and the curves, so that no kill can part them."""

    out: Path
    learner: Learner
    optimiser: torch.optim.Optimizer

    def keep(self, points: list[Point]) -> None:
        tensors = {f"weight/{name}": w.detach() for name, w in trainable(self.learner).items()}
        for index, state in self.optimiser.state_dict()["state"].items():
            tensors |= {f"{index}/{name}": value for name, value in state.items()}
        with drafting(self.out / CHECKPOINT) as draft:
            save_file(tensors, draft, {"version": "1", "curves": json.dumps(points)})
        write_curves(points, self.out)

    def restored(self) -> list[Point]:
        """A point for each update that has been made. Raises a Refusal."""
        if not (path := self.out / CHECKPOINT).exists():
            return []
        parts: dict[str, dict[str, Tensor]] = defaultdict(dict)
        try:
            for key, tensor in load_file(path).items():
                parts[key.partition("/")[0]][key.partition("/")[2]] = tensor
            with safe_open(path, "pt") as file:
                points: list[Point] = json.loads(file.metadata()["curves"])
        except SafetensorError as error:
            raise Refusal("bad_input", f"{path} is damaged. {ANEW}") from error
        self.learner.load_state_dict(parts.pop("weight"), strict=False)
        state = {int(index): values for index, values in parts.items()}
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": state})
        return points
