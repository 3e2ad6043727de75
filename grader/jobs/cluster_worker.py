"""How a Dask worker runs jobs, with a fork server of its own."""

import contextlib
import socket
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import msgspec

from grader.authoring import catalogue
from grader.errors import StatgradeError
from grader.gradebook.environment import differences, environment
from grader.jobs.job import Graded, Grader, GradingJob, Setup
from grader.sandbox.launcher import Sandbox, require_confinement

IDLE_SECONDS = 5


class ClusterSetup(msgspec.Struct):
    """A setup, with the instructor's own exercises and the versions that a worker must have."""

    setup: Setup
    own_files: dict[str, bytes]
    environment: dict[str, str]
    trusted: bool


class ClusterWorker:
    """Holds one run's sandbox and exercises on a worker, for as long as jobs keep coming."""

    def __init__(self, given: ClusterSetup) -> None:
        _require_same(given.environment)
        self.users, self.idle_since = 0, time.monotonic()
        with contextlib.ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="statgrade-")))
            for name, content in given.own_files.items():
                file = folder / catalogue.OWN_FOLDER / name
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
            sandbox = stack.enter_context(Sandbox(private=[folder]))
            require_confinement(sandbox, given.trusted)
            self.grader = Grader(msgspec.structs.replace(given.setup, folder=str(folder)), sandbox)
            self.close = stack.pop_all().close


_workers: dict[bytes, ClusterWorker] = {}
_lock = threading.Lock()


def run_on_worker(setup: bytes, job: GradingJob) -> Graded:
    with _worker_for(setup) as worker:
        return worker.grader.run(job)


@contextlib.contextmanager
def _worker_for(setup: bytes) -> Iterator[ClusterWorker]:
    with _lock:
        if setup not in _workers:
            try:
                _workers[setup] = ClusterWorker(msgspec.json.decode(setup, type=ClusterSetup))
            except StatgradeError as error:
                raise StatgradeError(f"On the worker {socket.gethostname()}: {error}") from None
            threading.Thread(target=_close_when_idle, args=[setup], daemon=True).start()
        worker = _workers[setup]
        worker.users += 1
    try:
        yield worker
    finally:
        with _lock:
            worker.users, worker.idle_since = worker.users - 1, time.monotonic()


def _close_when_idle(setup: bytes) -> None:
    """Close a run's sandbox once no job comes. A run that is killed cannot ask for that."""
    while True:
        time.sleep(1)
        with _lock:
            worker = _workers[setup]
            if not worker.users and time.monotonic() > worker.idle_since + IDLE_SECONDS:
                return _workers.pop(setup).close()


def _require_same(wanted: dict[str, str]) -> None:
    """Refuse other versions than the command's, or a grade could depend on the worker."""
    for name in differences(wanted):
        what = "the hash of statgrade's code" if name == "code" else name
        raise StatgradeError(f"{what} is {environment()[name]}, and must be {wanted.get(name)}.")
