"""Running many jobs at once, with only a few of them in memory."""

from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:  # a pool is started before these slow imports
    from grader.jobs.job import Graded, GradingJob, Setup

LOOK_SECONDS = 5


class Pool(Protocol):
    """Somewhere to run jobs: processes or threads on this machine, or a cluster."""

    def prepare(self, setup: "Setup", size: int) -> None:
        """Get ready for `size` jobs. Raises if there is nowhere to grade."""

    def room(self) -> int:
        """Return how many jobs to have under way."""

    def start(self, job: "GradingJob") -> "Future[Graded]": ...

    def close(self) -> None: ...


def run_jobs(pool: Pool, jobs: "Iterator[GradingJob]") -> "Iterator[Graded]":
    """Yield each job's results, in the order in which they finish."""
    running: set[Future[Graded]] = set()
    while True:
        running.update(map(pool.start, islice(jobs, max(pool.room() - len(running), 0))))
        if not running:
            return
        finished, running = wait(running, LOOK_SECONDS, FIRST_COMPLETED)
        yield from (future.result() for future in finished)
