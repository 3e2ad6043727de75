"""Grading in threads that share one sandbox. Each process of the local pool is one of these."""

import contextlib
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from grader.sandbox.launcher import Sandbox, require_confinement

if TYPE_CHECKING:
    from grader.jobs.job import Graded, GradingJob, Setup

USUAL_LIBRARIES = {"pandas"}  # someone in every class needs it


class ThreadPool:
    """Starts its sandbox at once, so that it loads while the engine is being imported."""

    def __init__(self, private: Sequence[Path], threads: int, trusted: bool) -> None:
        self._sandbox, self._size, self._trusted = Sandbox(private=private), threads, trusted
        self._sandbox.load_ahead(USUAL_LIBRARIES)
        self._threads = ThreadPoolExecutor(threads)

    def prepare(self, setup: "Setup", size: int) -> None:
        from grader.jobs.job import Grader

        self._grader = Grader(setup, self._sandbox)
        for task in map(self._grader.task, setup.exercises):
            with contextlib.suppress(Exception):  # a key that fails is reported for each student
                _ = task.cases
        require_confinement(self._sandbox, self._trusted)

    def room(self) -> int:
        return self._size + 1

    def start(self, job: "GradingJob") -> "Future[Graded]":
        return self._threads.submit(self._grader.run, job)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._sandbox.close()
