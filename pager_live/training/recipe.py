"""How a policy is made and trained. Those that are shipped are in recipes/."""

from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from pager_live.errors import Refusal
from pager_live.executors.learned.saved import Design
from pager_live.texts import table_in
from pager_live.training.reward import Reward, Weight

RECIPES = {path.stem: path for path in sorted(Path(__file__).with_name("recipes").glob("*.toml"))}
Count = Annotated[int, Field(ge=1)]
Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Schedule(_Part):
    rate: Positive
    epochs: Positive = 1
    updates: Count | None = None
    """If given, in place of the epochs."""
    batch: Count
    """States to an update, on each device."""
    at_once: Count | None = None
    """So many of them are held in memory together. By default all."""


class RlSchedule(Schedule):
    pool: Count = 4
    """So many times the batch is looked at, and the states whose rewards vary most are kept."""
    candidates: Annotated[int, Field(ge=2)] = 8
    reference: bool = True
    """Whether the logged reference is one of them. Without it, a sure mistake is never mended."""
    kl: Weight = 0.02


class Recipe(_Part):
    policy: Design
    sft: Schedule
    rl: RlSchedule
    reward: Reward = Reward()

    @classmethod
    def named(cls, name: str) -> "Recipe":
        """One that is shipped, or a TOML file. Raises a Refusal."""
        if not (path := RECIPES.get(name, Path(name))).is_file():
            message = f"--recipe takes a TOML file or one of {', '.join(RECIPES)}, not “{name}”."
            raise Refusal("bad_input", message)
        return table_in(path, cls)
