"""Grading in the background. What is waiting is whatever the gradebook has no result for."""

from collections.abc import Callable
from functools import partial

from grader.authoring import Exercise
from grader.classroom.line import Job, Line
from grader.course.backlog import order_regrade, ungraded
from grader.course.handed_in import submission
from grader.course.standing import Standing
from grader.engine.cores import available_cores
from grader.engine.grading import grade_submission
from grader.engine.task import Task
from grader.errors import StatgradeError
from grader.gradebook.records import WEB, Handin
from grader.gradebook.results import Results
from grader.gradebook.stored import Stored
from grader.sandbox.launcher import Sandbox


class Graders:
    """`read` gives an assignment as it stands when a job's turn comes."""

    def __init__(self, sandbox: Sandbox, read: Callable[[str], Standing]) -> None:
        self._sandbox, self._read = sandbox, read
        self.is_confined, self.obstacle = sandbox.confinement != "none", sandbox.obstacle
        self._line = Line(available_cores())
        self._tasks: dict[tuple[str, str, bool], tuple[str, Task]] = {}

    def take(self, current: Standing, handin: Handin) -> None:
        """A new upload: first on public data, for the student to see, and then on hidden data."""
        for hidden in (False, True):
            self._add(current, handin, hidden, keeps_scores=False)

    def resume(self, current: Standing, *, keeps_scores: bool = True) -> None:
        """A score that was given stays when an exercise changes, until staff ask for a regrade."""
        everything = current.book.handins()
        for hidden in (False, True):
            handins = [handin for handin in everything if hidden or handin.system == WEB]
            keeps = keeps_scores or not hidden
            wanted = ungraded(current, handins, _results(current, hidden), keeps_scores=keeps)
            for handin in (handin for handin in handins if handin.digest in wanted):
                self._add(current, handin, hidden, keeps)

    def regrade(self, current: Standing, never_lower: bool, author: str) -> None:
        if not self.is_confined:
            raise StatgradeError(f"No code is run, since it cannot be confined: {self.obstacle}.")
        order_regrade(current, never_lower=never_lower, author=author)
        self.resume(current, keeps_scores=False)

    def waiting(self, current: Standing) -> int:
        """How many submissions are still to be graded on hidden data."""
        return sum(key[:2] == (current.name, True) for key in set(self._line.keys()))

    def close(self) -> None:
        self._line.close()

    def _add(self, current: Standing, handin: Handin, hidden: bool, keeps_scores: bool) -> None:
        if self.is_confined:
            run = partial(self._grade, current.name, handin, hidden, keeps_scores)
            self._line.add(Job((current.name, hidden, handin.digest), handin.key, not hidden, run))

    def _grade(self, assignment: str, handin: Handin, hidden: bool, keeps_scores: bool) -> None:
        current = self._read(assignment)
        wanted = ungraded(current, [handin], _results(current, hidden), keeps_scores=keeps_scores)
        if not (names := wanted.get(handin.digest)):
            return
        tasks = [self._task(current, e, hidden) for e in current.exercises if e.name in names]
        result = grade_submission(self._sandbox, tasks, partial(submission, current.book, handin))
        if not self._line.is_closed:  # or its sandbox was taken away, and the result is false
            _results(current, hidden).add(Stored.each(result, handin.digest, current.versions))

    def _task(self, current: Standing, exercise: Exercise, hidden: bool) -> Task:
        """Kept, since it holds the key."""
        key, version = (current.name, exercise.name, hidden), current.versions[exercise.name]
        version += f" {current.assignment.terms(exercise).points}"
        known = self._tasks.get(key)
        if not known or known[0] != version:
            known = self._tasks[key] = version, current.task(exercise, hidden=hidden)
        return known[1]


def _results(current: Standing, hidden: bool) -> Results:
    return current.book.results if hidden else current.book.checks
