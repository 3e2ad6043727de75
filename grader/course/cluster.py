"""Handing a class to a Dask cluster. The secret and the gradebook stay on this machine."""

import contextlib
import time
from collections.abc import Iterator
from concurrent.futures import Future

import msgspec

from grader.course.handed_in import submission
from grader.course.pool import Graded, Pool
from grader.course.standing import Standing
from grader.course.station import Paper, grade
from grader.errors import StatgradeError
from grader.gradebook.records import Handin
from grader.submission.reading import Submission

try:
    import distributed
except ImportError:
    raise StatgradeError("--scheduler needs Dask: pip install 'statgrade[dask]'") from None

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 60
PER_THREAD = 3  # under way, so that no worker waits for this machine


@contextlib.contextmanager
def on_cluster(current: Standing, address: str, jobs: int | None, trusted: bool) -> Iterator[Pool]:
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, AssertionError) as error:
        raise StatgradeError(f"No Dask scheduler answers at {address}: {error}") from None
    with client, contextlib.ExitStack() as stack:
        # A task, since scattered data would be lost with the worker that held it.
        paper = client.submit(bytes, msgspec.json.encode(Paper.of(current, trusted)), pure=False)
        executor, threads = client.get_executor(pure=False), Threads(client, address)
        stack.callback(executor.shutdown, wait=False)

        def start(handin: Handin, names: list[str]) -> Future[Graded]:
            work: Submission | Exception
            try:
                work = submission(current.book, handin)
            except Exception as error:  # the engine gives it a status
                work = error
            return executor.submit(grade, paper, handin.digest, names, work)

        try:
            yield Pool(start, lambda: min(jobs or 2**30, PER_THREAD * threads.count()))
        except StatgradeError:
            raise
        except Exception as error:
            cause = f"{type(error).__name__}: {error}".rstrip(": .")
            advice = "What was graded is kept, so run this again"
            raise StatgradeError(f"Grading on the cluster stopped ({cause}). {advice}.") from None


class Threads:
    """How many the cluster has. Workers may come and go."""

    def __init__(self, client: distributed.Client, address: str) -> None:
        self._client, self._address = client, address
        self._count, self._asked_at, self._seen_at = 0, 0.0, time.monotonic()

    def count(self) -> int:
        if (now := time.monotonic()) > self._asked_at + 1:
            self._count, self._asked_at = sum(self._client.nthreads().values()), now
        if self._count:
            self._seen_at = now
        elif now > self._seen_at + NO_WORKER_SECONDS:
            raise StatgradeError(f"{self._address} has had no worker for {NO_WORKER_SECONDS} s.")
        return max(self._count, 1)
