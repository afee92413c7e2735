"""Workers that are actors on a Ray cluster. Each node needs the package, and nothing else."""

import logging
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from pager_live.api.session import Session
from pager_live.api.settings import Settings
from pager_live.bench.workers.crew import PARTING_SECONDS, Lost
from pager_live.bench.workers.local import portable
from pager_live.bench.workers.solver import Job, Solved, solve
from pager_live.errors import Fault, Refusal
from pager_live.models.server import KEY_VARIABLES

try:
    import ray
    from ray.exceptions import ActorDiedError, GetTimeoutError, RayError
except ImportError as error:
    raise Refusal("bad_input", "--ray needs Ray: pip install '.[ray]' in the checkout.") from error


@contextmanager
def cluster(address: str, settings: Settings, count: int | None) -> Iterator[list["RayWorker"]]:
    """By default there is a worker for each CPU of the cluster. Raises a Fault."""
    keys = {name: os.environ[name] for name in KEY_VARIABLES.values() if name in os.environ}
    keys.pop(KEY_VARIABLES["judge"], None)
    on_terminate = signal.getsignal(signal.SIGTERM)
    try:
        ray.init(
            address,
            runtime_env={"env_vars": keys} if keys else None,
            logging_level=logging.ERROR,
            log_to_driver=False,
        )
    except (OSError, ValueError, RuntimeError, RayError) as error:
        why = str(error).strip().partition("\n")[0]
        raise Fault("cluster_unreachable", f"No Ray cluster answers at {address}: {why}") from error
    with suppress(ValueError):  # only the main thread has handlers
        signal.signal(signal.SIGTERM, on_terminate)  # Ray puts in its own
    try:
        cpus = int(ray.cluster_resources().get("CPU", 1))
        yield [RayWorker(portable(settings)) for _ in range(count or cpus)]
    finally:
        ray.shutdown()


class _Actor:
    def __init__(self, settings: Settings) -> None:
        self.session = Session(settings)

    def ping(self) -> bool:
        return True

    def solve(self, job: Job) -> Solved:
        self.session.renew()
        return solve(job, self.session)

    def close(self) -> None:
        self.session.close()


class RayWorker:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._actor: Any = None
        self._call: Any = None
        self._is_idle = False

    def ready(self, seconds: float) -> bool:
        """It is asked before every job, so that a lost node takes none but the one that it had."""
        if self._actor is None:
            spread = ray.remote(num_cpus=1, scheduling_strategy="SPREAD")
            self._actor = spread(_Actor).remote(self._settings)
        self._call = self._call or self._actor.ping.remote()
        try:
            return bool(self._answer(seconds))
        except Lost as lost:
            cause = lost.__cause__
            if isinstance(cause, ActorDiedError) and cause.actor_init_failed:
                why = str(cause).strip().rpartition("\n")[2]
                advice = "Install the same version of pager-live on every node."
                raise Fault("worker_lost", f"A worker could not start ({why}). {advice}") from cause
            self.stop()
            return False

    def begin(self, job: Job) -> None:
        self._call = self._actor.solve.remote(replace(job, contents=job.problem.contents()))

    def result(self, seconds: float) -> Solved | None:
        solved: Solved | None = self._answer(seconds)
        return solved

    def _answer(self, seconds: float) -> Any:
        self._is_idle = False
        try:
            answer = ray.get(self._call, timeout=seconds)
        except GetTimeoutError:
            return None
        except RayError as error:
            raise Lost from error
        self._call, self._is_idle = None, True
        return answer

    def stop(self) -> None:
        if self._actor is not None:
            with suppress(RayError):
                if self._is_idle:
                    ray.get(self._actor.close.remote(), timeout=PARTING_SECONDS)
            ray.kill(self._actor)
        self._actor, self._call, self._is_idle = None, None, False
