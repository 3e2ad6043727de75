"""Watching a process from outside, where student code cannot switch the watch off."""

import contextlib
import math
import sys
import time
from typing import Literal

import psutil

from grader.sandbox import limits
from grader.sandbox.protocol import Failure
from grader.sandbox.scratch import is_overfull

TICK_SECONDS = 0.02
FRESH_SECONDS = 0.005  # finer than the system counts CPU time
DISK_WAIT_WEIGHT = 0.1

Reason = Literal["timeout", "memory", "crashed"]


class Stopped(Exception):
    """The process died or passed a limit. The message completes "Your code ...".

    `failure` has the reason as its kind, unless a library aborted over a refused call.
    """

    def __init__(self, reason: Reason, message: str, refusal: Failure | None = None) -> None:
        super().__init__(message)
        self.reason = reason
        self.failure = refusal or Failure(reason, message)


class Watchdog:
    """Charges CPU time and time asleep. Waiting for a core is free, so load changes no grade."""

    def __init__(self, pid: int, scratch: str) -> None:
        self._launched = self._process = psutil.Process(pid)
        self._scratch = scratch
        self._last_tick, self._read_at = time.monotonic(), -math.inf
        self._limit = self._cpu_before = self._cpu_seen = self._asleep = 0.0

    def follow(self) -> None:
        """On Windows, a virtual environment's python.exe only launches the real one."""
        if sys.platform == "win32":
            self._process = next(iter(self._launched.children()), self._launched)

    def start(self, seconds: float) -> None:
        self._limit, self._asleep = seconds, 0.0
        if time.monotonic() > self._read_at + FRESH_SECONDS:
            self._cpu_seen = self._cpu()
        self._cpu_before = self._cpu_seen

    def used(self) -> float:
        """Seconds charged since the start, as of the last tick."""
        return self._cpu_seen - self._cpu_before + self._asleep

    def tick(self) -> None:
        """Raise Stopped if a limit is passed. Cheap enough to call at every read."""
        now = time.monotonic()
        if now - self._last_tick < TICK_SECONDS:
            return
        # A longer gap means that the grader itself was busy.
        elapsed, self._last_tick = min(now - self._last_tick, 2 * TICK_SECONDS), now
        with self._process.oneshot():
            cpu, state = self._cpu(), self._process.status()
            threads, memory = self._process.num_threads(), self._process.memory_info().rss
        if cpu == self._cpu_seen and not self._is_waiting_for_core(state, threads):
            self._asleep += elapsed * (DISK_WAIT_WEIGHT if state == psutil.STATUS_DISK_SLEEP else 1)
        self._cpu_seen = cpu
        if self.used() > self._limit:
            raise Stopped("timeout", f"did not finish within {self._limit:.3g} s of computing time")
        # Linux refuses the allocation itself. This is for the systems that do not.
        if memory > 1.5 * limits.MEMORY_BYTES:
            raise out_of_memory()
        if threads > limits.THREADS:
            raise Stopped("memory", f"started more than the limit of {limits.THREADS} threads")
        if is_overfull(self._scratch):
            allowed = f"{limits.SCRATCH_BYTES // limits.MB} MB in {limits.SCRATCH_FILES:,} files"
            raise Stopped("memory", f"wrote more to disk than the limit of {allowed}")

    def kill(self) -> None:
        for process in {self._process, self._launched}:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()

    def _is_waiting_for_core(self, state: str, threads: int) -> bool:
        """Tell whether any thread is ready to run. Under polars, the main one only waits."""
        if sys.platform != "linux":
            return False
        states = [state]
        for thread in self._process.threads()[: limits.THREADS] if threads > 1 else ():
            with contextlib.suppress(psutil.NoSuchProcess):
                states.append(psutil.Process(thread.id).status())
        return psutil.STATUS_RUNNING in states

    def _cpu(self) -> float:
        self._read_at, times = time.monotonic(), self._process.cpu_times()
        return times.user + times.system


def out_of_memory() -> Stopped:
    return Stopped(
        "memory", f"needed more than the limit of {limits.MEMORY_BYTES // limits.MB} MB of memory"
    )
