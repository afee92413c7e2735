"""Handing jobs to workers. A worker that dies or hangs costs its own job, and is replaced."""

import threading
import time
from collections import deque
from collections.abc import Generator, Sequence
from queue import Empty, SimpleQueue
from typing import Protocol

from pager_live.bench.workers.solver import Job, Solved, unsolved
from pager_live.errors import Fault

TIME_LIMIT_SECONDS = 900.0
START_SECONDS = 300.0
"""How long a batch waits while no worker at all can be had."""
PARTING_SECONDS = 10
TICK_SECONDS = 0.2
CRASHES = ("worker_lost", "browser_failed")
"""A job that ends in one of these is tried once more."""


class Worker(Protocol):
    def ready(self, seconds: float) -> bool:
        """Starts it if need be, and waits so long for it. Raises a Fault if it cannot start."""

    def begin(self, job: Job) -> None: ...

    def result(self, seconds: float) -> Solved | None:
        """None if it takes longer. Raises Lost."""

    def stop(self) -> None:
        """Ends it and its browser. It may be started again."""


class Lost(Fault):
    def __init__(self, *_: str) -> None:
        super().__init__("worker_lost", "The worker died. Run the same command again.")


class Crew:
    def __init__(self, workers: Sequence[Worker], time_limit: float = TIME_LIMIT_SECONDS) -> None:
        self._workers, self._time_limit = workers, time_limit
        self._waiting: deque[tuple[Job, bool]] = deque()
        self._finished: SimpleQueue[Solved | Exception] = SimpleQueue()
        self._over = threading.Event()
        self._last_sign = time.monotonic()

    def solve(self, jobs: Sequence[Job]) -> Generator[Solved, None, None]:
        """In the order in which they finish."""
        self._waiting.extend((job, True) for job in jobs)
        self._last_sign = time.monotonic()
        threads = [
            threading.Thread(target=self._serve, args=[w]) for w in self._workers[: len(jobs)]
        ]
        try:
            for thread in threads:
                thread.start()
            for _ in jobs:
                yield self._next()
        finally:
            self._over.set()
            for thread in threads:
                thread.join()

    def _next(self) -> Solved:
        while time.monotonic() - self._last_sign < START_SECONDS:
            try:
                outcome = self._finished.get(timeout=TICK_SECONDS)
            except Empty:
                continue
            if isinstance(outcome, Exception):
                raise outcome
            return outcome
        message = f"No worker could be started in {START_SECONDS:.0f} seconds."
        raise Fault("worker_lost", f"{message} The same command goes on from here.")

    def _serve(self, worker: Worker) -> None:
        try:
            while not self._over.is_set():
                if not self._waiting:
                    self._over.wait(TICK_SECONDS)  # another worker's job may come back
                elif worker.ready(TICK_SECONDS):
                    self._take(worker)
        except Exception as error:
            self._finished.put(error)
        finally:
            worker.stop()

    def _take(self, worker: Worker) -> None:
        try:
            job, may_repeat = self._waiting.popleft()
        except IndexError:
            return
        started = time.monotonic()
        try:
            solved = self._awaited(worker, job)
        except Fault as fault:
            worker.stop()
            solved = unsolved(job, fault, time.monotonic() - started)
        if may_repeat and solved.row.reason and solved.row.reason.code in CRASHES:
            self._waiting.appendleft((job, False))
        else:
            self._finished.put(solved)

    def _awaited(self, worker: Worker, job: Job) -> Solved:
        end = time.monotonic() + self._time_limit
        worker.begin(job)
        while time.monotonic() < end and not self._over.is_set():
            self._last_sign = time.monotonic()
            if solved := worker.result(TICK_SECONDS):
                return solved
        message = f"It took more than {self._time_limit:g} seconds. Raise --time-limit to go on."
        raise Fault("time_limit", message)
