"""A worker that is a process of this machine."""

import multiprocessing
import os
import signal
import threading
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

import psutil

from pager_live.api.session import Session
from pager_live.api.settings import Settings
from pager_live.bench.workers.crew import PARTING_SECONDS, Lost
from pager_live.bench.workers.solver import Job, Solved, solve
from pager_live.errors import Fault


class LocalWorker:
    def __init__(self, settings: Settings, scratch: Path | None = None) -> None:
        self._settings, self._scratch = portable(settings), scratch
        self._process: BaseProcess | None = None
        self._pipe: Connection
        self._is_up = self._is_busy = False

    def ready(self, seconds: float) -> bool:
        if self._is_up and self._process and not self._process.is_alive():
            self.stop()
        if self._process is None:
            context = multiprocessing.get_context("spawn")  # a fork would copy our threads' locks
            self._pipe, theirs = context.Pipe()
            self._process = context.Process(
                target=_work, args=(theirs, self._settings, self._scratch)
            )
            self._process.start()
            theirs.close()
        if not self._is_up and self._pipe.poll(seconds):
            try:
                self._is_up = self._pipe.recv()
            except (EOFError, OSError) as error:
                self._process.join(PARTING_SECONDS)
                if (self._process.exitcode or 0) > 0:
                    raise Fault("worker_lost", "A worker could not start: see above.") from error
                self.stop()  # it was killed
        return self._is_up

    def begin(self, job: Job) -> None:
        self._is_busy = True
        with suppress(OSError):  # `result` will find it dead
            self._pipe.send(job)

    def result(self, seconds: float) -> Solved | None:
        try:
            solved: Solved | None = self._pipe.recv() if self._pipe.poll(seconds) else None
        except (EOFError, OSError) as error:
            raise Lost from error
        self._is_busy = solved is None
        return solved

    def stop(self) -> None:
        if (process := self._process) is None:
            return
        family = []
        with suppress(psutil.Error):
            family = psutil.Process(process.pid).children(recursive=True) * process.is_alive()
        self._pipe.close()
        if self._is_up and not self._is_busy:
            process.join(PARTING_SECONDS)
        process.kill()
        process.join()
        _, left = psutil.wait_procs(family, PARTING_SECONDS / 5)  # a driver ends its browser
        for member in left:
            with suppress(psutil.Error):
                member.kill()
        self._process, self._is_up, self._is_busy = None, False, False


def portable(settings: Settings) -> Settings:
    return replace(settings, say=_unheard, weights=settings.weights and settings.weights.absolute())


def _unheard(_: str) -> None:
    pass


def _work(pipe: Connection, settings: Settings, scratch: Path | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command hears Ctrl+C, and ends us
    os.dup2(2, 1)  # what a plug-in prints must not get into --json
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with Session(settings) as session, suppress(EOFError, ConnectionError):
        pipe.send(True)
        while True:
            pipe.send(solve(pipe.recv(), session, scratch))
            session.renew()


def _end_with_parent() -> None:
    """Playwright's driver then loses its pipe, and closes the browser."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
