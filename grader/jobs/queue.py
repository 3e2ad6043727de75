"""A served course's queue of jobs, in an order that no one person can hold up."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

SLOW_SECONDS = 0.5  # after this, a job runs on but no longer keeps the next from starting
JOBS_PER_CORE = 6  # slow ones included. Each may use a sandbox's worth of memory
RETRY_SECONDS = 10

Key = tuple[object, ...]


@dataclass(eq=False)
class QueuedJob:
    """A job in the queue. It replaces one with its `key`, and is urgent if someone waits."""

    key: Key
    owner: str
    is_urgent: bool
    run: Callable[[], None]
    not_before: float = 0.0


class GradingQueue:
    """Runs jobs in threads. Urgent ones go first, and each owner has one of each kind running."""

    def __init__(self, cores: int) -> None:
        self._cores, self._changed, self.is_closed = cores, threading.Condition(), False
        self._urgent: dict[Key, QueuedJob] = {}
        self._other: dict[Key, QueuedJob] = {}
        self._started: dict[QueuedJob, float] = {}
        threading.Thread(target=self._dispatch, daemon=True).start()

    def add(self, job: QueuedJob) -> None:
        with self._changed:
            self._waiting(job)[job.key] = job
            self._changed.notify()

    def keys(self) -> list[Key]:
        """Return the keys of all jobs that are waiting or running."""
        with self._changed:
            return [*self._urgent, *self._other, *(job.key for job in self._started)]

    def close(self) -> None:
        with self._changed:
            self.is_closed = True
            self._changed.notify()

    def _waiting(self, job: QueuedJob) -> dict[Key, QueuedJob]:
        return self._urgent if job.is_urgent else self._other

    def _dispatch(self) -> None:
        with self._changed:
            while not self.is_closed:
                if job := self._next(now := time.monotonic()):
                    del self._waiting(job)[job.key]
                    self._started[job] = now
                    threading.Thread(target=self._run, args=[job], daemon=True).start()
                else:
                    self._changed.wait(SLOW_SECONDS / 5 if self._urgent or self._other else None)

    def _next(self, now: float) -> QueuedJob | None:
        fresh = sum(now - started < SLOW_SECONDS for started in self._started.values())
        if fresh > self._cores or len(self._started) >= JOBS_PER_CORE * self._cores:
            return None
        busy = {(job.owner, job.is_urgent) for job in self._started}
        others = sum(not job.is_urgent for job in self._started)
        has_room = fresh < self._cores and 2 * others < JOBS_PER_CORE * self._cores
        for waiting in (self._urgent, self._other if has_room else {}):
            for job in waiting.values():
                if (job.owner, job.is_urgent) not in busy and job.not_before <= now:
                    return job
        return None

    def _run(self, job: QueuedJob) -> None:
        try:
            job.run()
        except Exception as error:  # such as a full disk
            logging.getLogger("statgrade").error("Grading will be tried again: %s", error)
            with self._changed:
                job.not_before = time.monotonic() + RETRY_SECONDS
                self._waiting(job).setdefault(job.key, job)
        with self._changed:
            del self._started[job]
            self._changed.notify()
