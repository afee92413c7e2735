"""Calls that wait their turn on one thread, and that can be cancelled or run out of time."""

import asyncio
import threading
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Generic, NoReturn, TypeVar

from pager_live.errors import Halted, Refusal, Stop

T = TypeVar("T")


def _raised(stop: Stop) -> NoReturn:
    raise stop


class Job(Generic[T]):
    """A call that has been queued. Wait for it with `result()`, or `await` it."""

    def __init__(self, stopped: Callable[[Stop], T], queue: "Queue") -> None:
        self._stopped, self._queue, self._lock = stopped, queue, threading.Lock()
        self._future: Future[T] = Future()
        self._future.set_running_or_notify_cancel()  # it ends by our hand alone
        self._halt: Halted | None = None
        self._final = False

    def result(self) -> T:
        """Ctrl+C cancels it."""
        if self._queue.is_current and self.cancel():
            raise Refusal("bad_input", "`watch` cannot wait for its own canvas.")
        try:
            return self._future.result()
        except KeyboardInterrupt:
            self.cancel()
            raise

    def __await__(self) -> Generator[Any, None, T]:
        """Cancelling the task that waits cancels it."""
        try:
            return (yield from asyncio.wrap_future(self._future).__await__())
        except asyncio.CancelledError:
            self.cancel()
            raise

    def done(self) -> bool:
        return self._future.done()

    @property
    def halted(self) -> bool:
        """Whether it was cancelled, or ran out of time."""
        return self._halt is not None

    def cancel(self) -> bool:
        """False if it is too late. Otherwise it ends at once, and changes nothing."""
        return self._end(Halted("cancelled", "The request was cancelled."))

    def _end(self, halt: Halted) -> bool:
        with self._lock:
            if self._final:
                return False
            self._halt, self._final = halt, True
        self._settle(lambda: self._stopped(halt))
        return True

    def _go_on(self, for_good: bool = False) -> None:
        with self._lock:
            if self._halt:
                raise self._halt
            self._final |= for_good

    def _settle(self, outcome: Callable[[], T]) -> None:
        try:
            self._future.set_result(outcome())
        except BaseException as error:
            self._future.set_exception(error)

    def _run(self, work: "Work[T]") -> None:
        def attempt() -> T:
            try:
                self._go_on()
                return work(self._go_on)
            except Stop as stop:
                return self._stopped(stop)

        try:
            value, error = attempt(), None
        except BaseException as raised:
            error = raised
        with self._lock:
            self._final = True
        if error is not None and not self._halt:
            self._future.set_exception(error)
        elif not self._halt:
            self._future.set_result(value)


GoOn = Callable[..., None]
"""Raises Halted if the job is to stop. After `for_good=True` it can no longer be stopped."""
Work = Callable[[GoOn], T]


class Queue:
    def __init__(self) -> None:
        self._here = threading.local()
        self._thread = ThreadPoolExecutor(1, "canvas", setattr, (self._here, "is_it", True))
        self._jobs: set[Job[Any]] = set()
        self._lock, self._closed = threading.Lock(), False

    @property
    def is_current(self) -> bool:
        """Whether this is its own thread."""
        return hasattr(self._here, "is_it")

    def add(
        self, work: Work[T], limit: float | None = None, stopped: Callable[[Stop], T] = _raised
    ) -> Job[T]:
        """The limit, in seconds, counts from now. `stopped` makes the outcome of a Stop."""
        job = Job(stopped, self)
        with self._lock:
            if self._closed:
                raise Refusal("bad_input", "This canvas is closed. Make a new one.")
            self._jobs = {other for other in self._jobs if not other.done()} | {job}
            self._thread.submit(job._run, work)
        if limit is not None:
            late = Halted("timed_out", f"The request did not end within {limit:g} seconds.")
            timer = threading.Timer(limit, job._end, [late])
            timer.daemon = True
            timer.start()
            job._future.add_done_callback(lambda _: timer.cancel())
        return job

    def close(self, last: Callable[[], None], wait: bool = True) -> None:
        """Cancels what has not ended, and then does one last thing."""
        with self._lock:
            was_closed, self._closed = self._closed, True
        if not was_closed:
            for job in self._jobs:
                job.cancel()
            self._thread.submit(last)
        self._thread.shutdown(wait)
