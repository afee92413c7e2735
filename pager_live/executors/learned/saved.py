"""The folder of a trained policy: policy.json, and weights as safetensors."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from pager_live.errors import Fault, Refusal
from pager_live.executors.policy import Policy
from pager_live.executors.profile import Profile
from pager_live.texts import saved_in

if TYPE_CHECKING:
    from pager_live.executors.learned.learner import Learner

SHIPPED = Path(__file__).with_name("shipped")
DESIGN = "policy.json"
WEIGHTS = {"pixel": "model.safetensors", "vlm": "adapter_model.safetensors"}


class _Design(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    version: Literal[1] = 1


class PixelDesign(_Design):
    executor: Literal["pixel"] = "pixel"
    width: Annotated[int, Field(ge=4, le=512)] = 32
    functions: tuple[str, ...] = ()
    """Those that it can be asked for. A new policy gets all that there are."""


class VlmDesign(_Design):
    executor: Literal["vlm"] = "vlm"
    base: str
    """A name on Hugging Face, or a folder."""
    rank: Annotated[int, Field(ge=1)] = 16
    modules: str = r".*(text|language)_model.*\.(q|k|v|o|gate|up|down)_proj"
    """A regular expression for the layers that get an adapter."""
    dtype: Literal["float32", "bfloat16"] = "float32"
    processor: dict[str, bool | int | dict[str, int]] = {}
    """Arguments for the base's processor."""
    profile: Profile = Profile()


Design = Annotated[PixelDesign | VlmDesign, Field(discriminator="executor")]


def need_extra(what: str, modules: tuple[str, ...] = ("torch", "safetensors")) -> None:
    if missing := [name for name in modules if find_spec(name) is None]:
        message = f"{what} needs {missing[0]}, which is in the train extra. In the project's folder"
        raise Fault("install_failed", f'{message}: pip install ".[train]". ./run does that itself.')


@dataclass(frozen=True)
class Saved:
    folder: Path
    design: PixelDesign | VlmDesign

    @classmethod
    def at(cls, folder: Path) -> Self:
        """Raises a Refusal."""
        if not (path := folder / DESIGN).is_file():
            raise Refusal("bad_input", f"{folder} has no {DESIGN}. `pager-live train` makes one.")
        designs = TypeAdapter[PixelDesign | VlmDesign](Design)
        saved = cls(folder, saved_in(path, designs.validate_json))
        if not saved.weights.is_file():
            raise Refusal("bad_input", f"{saved.weights} is missing.")
        return saved

    @classmethod
    def of(cls, executor: str, folder: Path | None) -> Self:
        """By default the pixel policy that is shipped. Raises a Refusal or a Fault."""
        need_extra(f"--executor {executor}")
        if (other := (saved := cls.at(folder or SHIPPED)).design.executor) != executor:
            raise Refusal("bad_input", f"{folder} holds a {other} policy. Give --executor {other}.")
        return saved

    @property
    def weights(self) -> Path:
        return self.folder / WEIGHTS[self.design.executor]

    @property
    def digest(self) -> str:
        with self.weights.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]

    def learner(self) -> "Learner":
        learner = untrained(self.design)
        learner.load(self.weights)
        return learner


def untrained(design: PixelDesign | VlmDesign) -> "Learner":
    if isinstance(design, PixelDesign):
        from pager_live.executors.learned.pixel import Pixel

        return Pixel(design)
    need_extra("A vlm policy in this process", ("transformers", "peft"))
    from pager_live.executors.learned.adapted import Adapted

    return Adapted(design)


def trained_policy(executor: str, folder: Path | None) -> Policy:
    """Raises a Refusal or a Fault."""
    saved = Saved.of(executor, folder)
    return _loaded(saved.folder, saved.weights.stat().st_mtime_ns)


@lru_cache(1)
def _loaded(folder: Path, _changed: int) -> Policy:
    from pager_live.executors.learned.learner import Acting

    return Acting.of(Saved.at(folder).learner())
