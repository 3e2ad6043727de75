"""What a worker of a cluster is sent, and how it grades with a fork server of its own."""

import contextlib
import logging
import socket
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Self

import msgspec

from grader.authoring import Exercise, catalogue
from grader.authoring.cases import Case
from grader.course.assignment import Assignment
from grader.course.course import solved
from grader.course.pool import Graded
from grader.course.standing import Standing
from grader.engine.grading import grade_submission
from grader.engine.task import Task
from grader.errors import StatgradeError
from grader.gradebook.environment import differences, environment
from grader.gradebook.stored import Stored
from grader.sandbox.launcher import Sandbox, require_confinement
from grader.submission.entries import folder_entries
from grader.submission.reading import Submission

IDLE_SECONDS = 5


class Paper(msgspec.Struct):
    """An assignment with its hidden inputs, and the files of the instructor's own exercises."""

    assignment: Assignment
    versions: dict[str, str]
    inputs: dict[str, bytes]
    own_files: dict[str, bytes]
    environment: dict[str, str]
    trusted: bool

    @classmethod
    def of(cls, current: Standing, trusted: bool) -> Self:
        inputs, own = {}, current.file.parent / catalogue.OWN_FOLDER
        for exercise in current.exercises:
            try:
                inputs[exercise.name] = current.course.hidden_inputs(exercise)
            except Exception as error:  # that exercise is then a grader error
                logging.getLogger("statgrade").error("Could not draw %s: %s", exercise.name, error)
        has_own = any(exercise.is_own for exercise in current.exercises)
        files = {str(e.path): e.read() for e in folder_entries(own)} if has_own else {}
        return cls(current.assignment, current.versions, inputs, files, environment(), trusted)


class Station:
    def __init__(self, paper: Paper) -> None:
        _require_same(paper.environment)
        self.paper, self.users, self.idle_since = paper, 0, time.monotonic()
        with contextlib.ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="statgrade-")))
            for name, content in paper.own_files.items():
                file = folder / catalogue.OWN_FOLDER / name
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
            self.sandbox = stack.enter_context(Sandbox(private=[folder]))
            exercises = [catalogue.load(name, folder) for name in paper.assignment.exercises]
            self.tasks = {
                e.name: Task(e, paper.assignment.terms(e), self._cases) for e in exercises
            }
            require_confinement(self.sandbox, paper.trusted)
            self.close = stack.pop_all().close

    def _cases(self, exercise: Exercise) -> list[Case]:
        return solved(exercise, self.paper.inputs[exercise.name])


_stations: dict[bytes, Station] = {}
_lock = threading.Lock()


def grade(paper: bytes, digest: str, names: list[str], work: Submission | Exception) -> Graded:
    def read() -> Submission:
        if isinstance(work, Exception):
            raise work
        return work

    with _station_for(paper) as station:
        result = grade_submission(station.sandbox, [station.tasks[name] for name in names], read)
    return Stored.each(result, digest, station.paper.versions)


@contextlib.contextmanager
def _station_for(paper: bytes) -> Iterator[Station]:
    with _lock:
        if paper not in _stations:
            try:
                _stations[paper] = Station(msgspec.json.decode(paper, type=Paper))
            except StatgradeError as error:
                raise StatgradeError(f"On the worker {socket.gethostname()}: {error}") from None
            threading.Thread(target=_close_when_idle, args=[paper], daemon=True).start()
        station = _stations[paper]
        station.users += 1
    try:
        yield station
    finally:
        with _lock:
            station.users, station.idle_since = station.users - 1, time.monotonic()


def _close_when_idle(paper: bytes) -> None:
    """A run that is killed says no goodbye, and must leave nothing on a worker."""
    while True:
        time.sleep(1)
        with _lock:
            station = _stations[paper]
            if not station.users and time.monotonic() > station.idle_since + IDLE_SECONDS:
                return _stations.pop(paper).close()


def _require_same(wanted: dict[str, str]) -> None:
    """Or a grade could depend on which worker gave it."""
    for name in differences(wanted):
        what = "the hash of statgrade's code" if name == "code" else name
        raise StatgradeError(f"{what} is {environment()[name]}, and must be {wanted.get(name)}.")
