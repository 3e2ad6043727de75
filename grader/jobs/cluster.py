"""Handing jobs to a Dask cluster. The secret and the gradebook stay on this machine."""

import contextlib
import time
from concurrent.futures import Future
from pathlib import Path

import msgspec

from grader.authoring import catalogue
from grader.errors import StatgradeError
from grader.gradebook.environment import environment
from grader.jobs.cluster_worker import ClusterSetup, run_on_worker
from grader.jobs.job import Graded, GradingJob, Setup
from grader.submission.entries import folder_entries

try:
    import distributed
except ImportError:
    raise StatgradeError("--scheduler needs Dask: pip install 'statgrade[dask]'") from None

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 60
PER_THREAD = 3  # jobs under way, so that no worker waits for this machine


class ClusterPool:
    def __init__(self, address: str, jobs: int | None, trusted: bool) -> None:
        self._address, self._jobs, self._trusted = address, jobs, trusted
        self._open = contextlib.ExitStack()
        self._threads, self._asked_at, self._seen_at = 0, 0.0, time.monotonic()

    def prepare(self, setup: Setup, size: int) -> None:
        try:
            client = distributed.Client(
                self._address, timeout=CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError, TypeError, AssertionError) as error:
            raise StatgradeError(f"No Dask scheduler answers at {self._address}: {error}") from None
        self._client = self._open.enter_context(client)
        folder = Path(setup.folder)
        has_own = not catalogue.own_files(folder).keys().isdisjoint(setup.exercises)
        entries = folder_entries(folder / catalogue.OWN_FOLDER) if has_own else ()
        own_files = {str(entry.path): entry.read() for entry in entries}
        sent = msgspec.json.encode(ClusterSetup(setup, own_files, environment(), self._trusted))
        # A task, since scattered data would be lost with the worker that held it.
        self._setup = client.submit(bytes, sent, pure=False)
        self._executor = client.get_executor(pure=False)
        self._open.callback(self._executor.shutdown, wait=False)

    def room(self) -> int:
        """Return how many jobs to have under way. Workers may come and go."""
        if (now := time.monotonic()) > self._asked_at + 1:
            self._threads, self._asked_at = sum(self._client.nthreads().values()), now
        if self._threads:
            self._seen_at = now
        elif now > self._seen_at + NO_WORKER_SECONDS:
            raise StatgradeError(f"{self._address} has had no worker for {NO_WORKER_SECONDS} s.")
        room = PER_THREAD * max(self._threads, 1)
        return min(self._jobs or room, room)

    def start(self, job: GradingJob) -> Future[Graded]:
        return self._executor.submit(run_on_worker, self._setup, job)

    def close(self) -> None:
        self._open.close()
