"""Where a session finds its browser, GeoGebra, models and policy."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from pager_live.api.plugins import PlugIn
from pager_live.errors import Refusal
from pager_live.executors.learned.saved import trained_policy
from pager_live.executors.policy import Policy
from pager_live.executors.profile import Profile
from pager_live.models.server import Server
from pager_live.runs.exchange import Exchange


@dataclass(frozen=True)
class Settings:
    browser: Path | None = None
    geogebra: Path | None = None
    headed: bool = False
    say: Callable[[str], None] = lambda _: None
    """Hears of downloads and installs."""
    server: Server | None = None
    executor_server: Server | None = None
    """By default, the planner's."""
    profile: Profile = field(default_factory=Profile)
    weights: Path | None = None
    """The folder of a trained policy, which then runs in this process."""

    def runs_here(self, executor: str) -> bool:
        """Whether it is a trained policy in this process."""
        return executor == "pixel" or (executor == "vlm" and self.weights is not None)

    def policy(self, executor: str, log: Callable[[Exchange], None], seed: int) -> Policy | None:
        """None for the geometric executor. Raises a Refusal."""
        if self.runs_here(executor):
            return trained_policy(executor, self.weights)
        if self.weights:
            raise Refusal("bad_input", "--weights is for --executor pixel or --executor vlm.")
        if executor != "vlm":
            return None if executor == "geometric" else PlugIn(executor)
        if not (server := self.executor_server or self.server):
            message = "--executor vlm needs a server. Name it with --executor-url or --model-url"
            raise Refusal("bad_input", f"{message}, or name an adapter with --weights.")
        from pager_live.executors.vlm import Vlm
        from pager_live.models.client import Client

        return Vlm(Client(server, log, seed), self.profile)
