"""The grading job: one attempt against some exercises. It is plain data, so it can run anywhere."""

import threading
from functools import partial
from pathlib import Path, PurePosixPath

import msgspec

from grader.authoring import Exercise, catalogue
from grader.authoring.cases import Case
from grader.authoring.homework import Homework
from grader.engine.task import Task, Terms, solved_cases
from grader.errors import StatgradeError
from grader.gradebook.stored_result import ResultKey, StoredResult
from grader.masters.answers import exercises_of
from grader.sandbox.launcher import Sandbox
from grader.submission.entries import Entry, Unreadable, stored_content
from grader.submission.reading import Submission, read_entries

Graded = dict[ResultKey, StoredResult]


class ExerciseSetup(msgspec.Struct):
    """An exercise as an assignment sets it. `fault` says why its hidden inputs were not drawn."""

    version: str
    terms: Terms
    hidden_inputs: bytes = b""
    fault: str = ""


class Setup(msgspec.Struct):
    """What all of an assignment's jobs share. `folder` holds the instructor's own exercises."""

    folder: str
    exercises: dict[str, ExerciseSetup]
    is_hidden: bool
    homework: Homework | None = None


class GradingJob(msgspec.Struct):
    """One attempt to grade. `files` has the path, size and compressed content of each file."""

    digest: str
    exercises: list[str]
    files: list[tuple[str, int, bytes | None]]
    problem: str
    is_our_fault: bool

    def submission(self) -> Submission:
        if self.problem:
            raise (StatgradeError if self.is_our_fault else Unreadable)(self.problem)
        return read_entries(
            Entry(PurePosixPath(path), size, partial(stored_content, path, packed))
            for path, size, packed in self.files
        )


class Grader:
    """Runs the jobs of one setup in a sandbox. It computes each key once, and threads share it."""

    def __init__(self, setup: Setup, sandbox: Sandbox) -> None:
        self.setup, self._sandbox = setup, sandbox
        self._tasks: dict[str, Task] = {}
        self._lock = threading.Lock()
        answers = exercises_of(setup.homework) if setup.homework else []
        self._answers = {answer.name: answer for answer in answers}

    def run(self, job: GradingJob) -> Graded:
        from grader.engine.grading import grade_submission  # the command itself never needs it

        tasks = list(map(self.task, job.exercises))
        assigned = [self.task(name).exercise for name in self.setup.exercises]
        result = grade_submission(self._sandbox, tasks, job.submission, assigned=assigned)
        versions = {name: exercise.version for name, exercise in self.setup.exercises.items()}
        return StoredResult.each(result, job.digest, versions)

    def task(self, name: str) -> Task:
        given = self.setup.exercises[name]

        def hidden_cases(exercise: Exercise) -> list[Case]:
            if given.fault:
                raise StatgradeError(given.fault)
            if answer := self._answers.get(name):
                return answer.graded_cases()
            return solved_cases(exercise, given.hidden_inputs)

        with self._lock:
            if name not in self._tasks:
                exercise = self._answers.get(name) or catalogue.load(name, Path(self.setup.folder))
                cases = hidden_cases if self.setup.is_hidden else None
                self._tasks[name] = Task(exercise, given.terms, cases)
            return self._tasks[name]
