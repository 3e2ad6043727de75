"""Grading in a pool of processes on this machine.

Comparing and diagnosing take about a third of a job's time, in Python, so one interpreter keeps
only two or three cores busy. Each process therefore has three threads and a fork server of its own.
They are started as commands, since `multiprocessing` would run the caller's script again in each.
"""

import contextlib
import gc
import importlib
import itertools
import json
import logging
import math
import os
import subprocess
import sys
import threading
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from grader.engine.cores import available_cores
from grader.errors import StatgradeError
from grader.jobs.pool import Pool
from grader.jobs.threads import ThreadPool
from grader.sandbox.launcher import has_fork_server

if TYPE_CHECKING:
    from grader.jobs.job import Graded, GradingJob, Setup

THREADS = 3  # in one process, for two cores
JOBS_PER_PROCESS = 12  # fewer are done before another process would have started
CLOSE_SECONDS = 10
BOOTSTRAP = (
    "import json, sys; options = json.loads(sys.argv.pop()); sys.path[:] = options['path']; "
    "from grader.jobs.processes import serve; serve(options)"
)


def local_pool(private: Sequence[Path], jobs: int | None, trusted: bool) -> Pool:
    """Return a pool that runs `jobs` submissions at a time: by default, three for two cores."""
    jobs = jobs or math.ceil(available_cores() * THREADS / 2)
    # With no fork server every run starts an interpreter, and that sets the pace.
    return (ProcessPool if has_fork_server() else ThreadPool)(private, jobs, trusted)


class ProcessPool:
    """Starts one process at once, and the others when it knows that there is work for them."""

    def __init__(self, private: Sequence[Path], jobs: int, trusted: bool) -> None:
        self._new_worker, self._jobs = partial(Worker, private, trusted), jobs
        self._workers = [self._new_worker(min(jobs, THREADS))]

    def prepare(self, setup: "Setup", size: int) -> None:
        wanted = min(self._jobs, THREADS * math.ceil(size / JOBS_PER_PROCESS))
        for before in range(THREADS, wanted, THREADS):
            self._workers.append(self._new_worker(min(wanted - before, THREADS)))
        for ready in [worker.ask((setup, size)) for worker in self._workers]:
            ready.result()

    def room(self) -> int:
        return sum(worker.threads + 1 for worker in self._workers)

    def start(self, job: "GradingJob") -> "Future[Graded]":
        return min(self._workers, key=lambda w: len(w.waiting) - w.threads).ask(job)

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()
        for worker in self._workers:
            worker.wait()


class Worker:
    """One grading process, as the command sees it. Only our own code is at either end."""

    def __init__(self, private: Sequence[Path], trusted: bool, threads: int) -> None:
        self.threads, self._numbers, self._has_stopped = threads, itertools.count(), False
        self.waiting: dict[int, Future[Any]] = {}
        self._lock = threading.Lock()
        self._connection, theirs = Pipe()
        options = {
            "path": [os.path.abspath(entry) for entry in sys.path],
            "connection": theirs.fileno(),
            "private": [str(path.resolve()) for path in private],
            "threads": threads,
            "trusted": trusted,
            "log_level": logging.getLogger("statgrade").getEffectiveLevel(),
        }
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", BOOTSTRAP, json.dumps(options)],
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
                start_new_session=True,  # Ctrl+C is for the command, which then stops this
            )
        threading.Thread(target=self._take_replies, daemon=True).start()

    def ask(self, request: object) -> Future[Any]:
        reply: Future[Any] = Future()
        with self._lock:
            if self._has_stopped:
                raise _stopped()
            self.waiting[number := next(self._numbers)] = reply
        with contextlib.suppress(OSError):  # it has stopped, which the reply will say
            self._connection.send((number, request))
        return reply

    def stop(self) -> None:
        with contextlib.suppress(OSError):
            self._connection.send(None)

    def wait(self) -> None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(CLOSE_SECONDS)
        self._process.kill()
        self._process.wait()

    def _take_replies(self) -> None:
        with contextlib.suppress(EOFError, OSError):
            while True:
                number, outcome = self._connection.recv()
                if isinstance(outcome, logging.LogRecord):
                    logging.getLogger(outcome.name).handle(outcome)
                elif isinstance(outcome, BaseException):
                    self.waiting.pop(number).set_exception(outcome)
                else:
                    self.waiting.pop(number).set_result(outcome)
        with self._lock:
            self._has_stopped = True
        for reply in self.waiting.values():
            reply.set_exception(_stopped())


def _stopped() -> StatgradeError:
    return StatgradeError("A grading process stopped. What was graded is kept, so run this again.")


def serve(options: dict[str, Any]) -> None:
    """Be a grading process: take a setup and then jobs, until the command ends or is killed."""
    pool = ThreadPool(list(map(Path, options["private"])), options["threads"], options["trusted"])
    connection, lock = Connection(options["connection"]), threading.Lock()

    def send(number: int | None, outcome: object) -> None:
        with lock, contextlib.suppress(OSError):
            connection.send((number, outcome))

    def finish(number: int, job: Future[Any]) -> None:
        if not job.cancelled():
            send(number, job.exception() or job.result())

    try:
        _set_up_interpreter(options["log_level"], partial(send, None))
        for number, request in iter(connection.recv, None):
            if isinstance(request, tuple):
                try:
                    pool.prepare(*request)
                    send(number, None)
                except StatgradeError as error:
                    send(number, error)
            else:
                pool.start(request).add_done_callback(partial(finish, number))
    except (EOFError, OSError):
        pass
    finally:
        lock.acquire()  # a job that loses its sandbox fails, and that must not be sent as a result
        pool.close()
    os._exit(0)


def _set_up_interpreter(log_level: int, send: Callable[[object], None]) -> None:
    from logging.handlers import QueueHandler

    gc.set_threshold(50_000)
    warnings.simplefilter("ignore", RuntimeWarning)  # from wrong solutions, run for diagnosis
    log = logging.getLogger("statgrade")
    log.addHandler(QueueHandler(SimpleNamespace(put_nowait=send)))
    log.setLevel(log_level)
    log.propagate = False
    for module in ("grader.jobs.job", "grader.engine.grading"):
        importlib.import_module(module)  # while the command is still reading the download
