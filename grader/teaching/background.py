"""Grading for a served course. What is waiting is whatever the gradebook has no result for."""

from collections.abc import Callable
from functools import partial

import sqlalchemy as sa
from sqlalchemy.orm import Session

from grader.assignments.files import AssignmentFiles
from grader.engine.cores import available_cores
from grader.errors import StatgradeError
from grader.gradebook import schema
from grader.gradebook.results import Results
from grader.gradebook.schema import WEB, Attempt, Membership, Student
from grader.grades.regrades import last_regrade
from grader.intake.records import AssignmentRecords
from grader.jobs.job import Graded, Grader
from grader.jobs.planning import job_for, setup_for, ungraded
from grader.jobs.queue import GradingQueue, QueuedJob
from grader.sandbox.launcher import Sandbox
from grader.teaching.course import Course

AUTHOR = "statgrade"  # in the log, for what the server does by itself


class BackgroundGrading:
    """Queues attempts, and stores their results. `read` gives an assignment's files by name."""

    def __init__(
        self, course: Course, sandbox: Sandbox, read: Callable[[str], AssignmentFiles]
    ) -> None:
        self._course, self._sandbox, self._read = course, sandbox, read
        self.is_confined, self.obstacle = sandbox.confinement != "none", sandbox.obstacle
        self._queue = GradingQueue(available_cores())
        self._graders: dict[tuple[str, bool], tuple[object, Grader]] = {}

    def take(self, name: str, upload: Attempt) -> None:
        """Queue an upload: first on public data, for the student to see, then on hidden data."""
        for is_hidden in (False, True):
            self._add(name, upload, is_hidden, keeps_scores=False)

    def resume(self, records: AssignmentRecords, *, keeps_scores: bool = True) -> None:
        """Queue all that lacks a result. With `keeps_scores`, a changed exercise is no reason."""
        uploads = [attempt for attempt in records.attempts if attempt.system == WEB]
        for upload in ungraded(uploads, records.files, records.checks, keeps_scores=True):
            self._add(records.name, upload, False, keeps_scores=True)
        files, results = records.files, records.results
        for attempt in ungraded(records.attempts, files, results, keeps_scores=keeps_scores):
            self._add(records.name, attempt, True, keeps_scores)

    def waiting(self, name: str) -> int:
        """Return how many submissions are still to be graded on hidden data."""
        return sum(key[:2] == (name, True) for key in set(self._queue.keys()))

    def close(self) -> None:
        self._queue.close()

    def _add(self, name: str, attempt: Attempt, is_hidden: bool, keeps_scores: bool) -> None:
        if self.is_confined:
            run = partial(self._grade, name, attempt.id, is_hidden, keeps_scores)
            key, owner = (name, is_hidden, attempt.digest), str(attempt.student_id)
            self._queue.add(QueuedJob(key, owner, not is_hidden, run))

    def _grade(self, name: str, attempt_id: int, is_hidden: bool, keeps_scores: bool) -> None:
        try:
            files = self._read(name)
        except Renamed:
            return  # it is queued again under its new name
        table = schema.results if is_hidden else schema.checks
        with self._course.database.reading() as session:
            attempt = session.get_one(Attempt, attempt_id)
            results = Results(session, table, attempt.assignment_id)
            if not (wanted := ungraded([attempt], files, results, keeps_scores=keeps_scores)):
                return
            job = job_for(session, attempt, wanted[attempt])
        graded = self._grader(files, is_hidden).run(job)
        if self._queue.is_closed:  # its sandbox was taken away, so the result is false
            return
        if is_hidden:
            self._store(self._read(name), attempt, graded)
        else:
            with self._course.database.writing() as session:
                Results(session, table, attempt.assignment_id).add(graded)

    def _store(self, files: AssignmentFiles, attempt: Attempt, graded: Graded) -> None:
        with self._course.editing("upload", AUTHOR) as edit:
            records = edit.assignment(files, *_owners(edit.session, attempt))
            if records.results.awaits_regrade([attempt.digest]):
                edit.continues = last_regrade(records)
            records.results.add(graded)

    def _grader(self, files: AssignmentFiles, is_hidden: bool) -> Grader:
        """Return the assignment's grader. It is kept between jobs, since it holds the key."""
        key, version = (
            (files.name, is_hidden),
            (files.versions, files.settings.maxima, files.master),
        )
        known = self._graders.get(key)
        if (
            not known
            or known[0] != version
            or any(e.fault for e in known[1].setup.exercises.values())
        ):
            grader = Grader(setup_for(files, is_hidden=is_hidden), self._sandbox)
            known = self._graders[key] = version, grader
        return known[1]


class Renamed(StatgradeError):
    """The gradebook no longer has an assignment of this name."""


def _owners(session: Session, attempt: Attempt) -> list[Student]:
    """Return everyone who has handed in these same files, or is in a team that has."""
    same = sa.select(Attempt).filter_by(assignment_id=attempt.assignment_id, digest=attempt.digest)
    attempts = session.scalars(same).all()
    teams = Membership.team_id.in_([each.team_id for each in attempts])
    members = session.scalars(sa.select(Student).join(Membership).where(teams))
    return [*(each.student for each in attempts), *members]
