"""A course's folder, with its gradebook open."""

import contextlib
import logging
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

import sqlalchemy as sa
from filelock import FileLock, Timeout
from sqlalchemy.orm import Session

from grader.assignments.files import AssignmentFiles
from grader.assignments.layout import PRIVATE
from grader.assignments.secret import CourseSecret
from grader.assignments.settings import read_settings
from grader.errors import StatgradeError
from grader.gradebook.database import Database
from grader.gradebook.schema import Assignment
from grader.grades.log import user_name
from grader.intake.applying import apply_files
from grader.intake.records import AssignmentRecords
from grader.intake.uploads import is_running
from grader.teaching.edit import Edit
from grader.teaching.renaming import refuse_if_renamed, stored_assignment

GRADEBOOK, LOCK, SERVER_LOCK = "gradebook.sqlite", "lock", "server-lock"


class Course:
    """Opens a course within `with`, and makes it on first use. Other commands wait meanwhile.

    A server stays for weeks, so with `is_served` it neither waits nor keeps a command waiting.
    """

    def __init__(self, folder: Path, *, is_served: bool = False) -> None:
        self.folder, self.secret, self._is_served = folder, CourseSecret(folder), is_served

    @staticmethod
    def exists(folder: Path) -> bool:
        return (folder / PRIVATE / "secret").exists()

    @classmethod
    def existing(cls, folder: Path) -> Self:
        if not cls.exists(folder):
            raise StatgradeError(f"Nothing has been graded in {folder.resolve()}.")
        return cls(folder)

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as stack:
            lock = FileLock(self.secret.private / (SERVER_LOCK if self._is_served else LOCK))
            try:
                stack.enter_context(lock.acquire(timeout=1))
            except Timeout:
                if self._is_served:
                    raise StatgradeError("This course is being served already.") from None
                logging.getLogger("statgrade").warning("Waiting for another run on this course.")
                stack.enter_context(lock)
            self.database = Database(self.secret.private / GRADEBOOK, self.folder)
            stack.callback(self.database.close)
            if self.database.was_migrated:
                self._record_migrated_grades()
            self._open = stack.pop_all()
        return self

    def __exit__(self, *error: Any) -> None:
        self._open.__exit__(*error)

    def files(self, name: str) -> AssignmentFiles:
        return AssignmentFiles(self.folder / f"{name}.toml", self.secret)

    @contextlib.contextmanager
    def editing(self, kind: str, author: str = "", *, is_trial: bool = False) -> Iterator[Edit]:
        """Change the gradebook in one transaction, which records every total that changes.

        This is the only way in which grades change. `kind` says in the log what changed them.
        """
        with self.database.writing(is_trial=is_trial) as session:
            edit = Edit(session, self.folder, self.secret, kind, author or user_name(), is_trial)
            yield edit
            edit.finish()

    @contextlib.contextmanager
    def reading(self, files: AssignmentFiles) -> Iterator[AssignmentRecords]:
        """Give an assignment's records for a report. Nothing in the gradebook changes.

        Edits to the assignment's files count at once, so they are applied and afterwards undone.
        """
        with self.database.reading() as session:
            assignment = _graded_assignment(session, files)
            if assignment.files_digest == files.digest:
                yield AssignmentRecords(session, assignment, files)
                return
        with self.database.writing(is_trial=True) as session:
            records = AssignmentRecords(session, _graded_assignment(session, files), files)
            apply_files(records)
            yield records

    def _record_migrated_grades(self) -> None:
        """Record the totals as they stand after a migration, so that the next change is told."""
        with self.editing("edit") as edit:
            for name in edit.session.scalars(sa.select(Assignment.name)).all():
                with contextlib.suppress(StatgradeError, OSError):  # it has no totals to tell
                    _complete_migration(edit.unapplied(self.files(name)))


def _complete_migration(records: AssignmentRecords) -> None:
    """Add what a migration cannot know without the assignment's settings. No total changes."""
    apply_files(records, keeps_teams=True)
    records.assignment.files_digest = ""  # the next command applies the teams, and tells of it
    # Earlier formats did not store who had opened their released results.
    for student in records.students if records.assignment.is_released else ():
        extension = records.teams.extension(student)
        if records.attempts_of(student) and not is_running(records, extension, datetime.now(UTC)):
            records.participant(student).has_seen_results = True


def _graded_assignment(session: Session, files: AssignmentFiles) -> Assignment:
    if not (assignment := stored_assignment(session, files.name)):
        refuse_if_renamed(session, files)
        raise _not_graded(files.file)
    return assignment


def _not_graded(file: Path) -> StatgradeError:
    return StatgradeError(f"Nothing has been graded for {file}. Run `statgrade grade` first.")


@contextlib.contextmanager
def opened(file: Path, *, may_be_new: bool = False) -> Iterator[tuple[Course, AssignmentFiles]]:
    """Open the course of an assignment file for a command. A mistake in its files is an error."""
    if not Course.exists(file.parent):
        read_settings(file)  # so that a mistyped path leaves no course behind
        if not may_be_new:
            raise _not_graded(file)
    with Course(file.parent) as course:
        files = AssignmentFiles(file, course.secret)
        files.require_tables()
        _ = files.versions  # which may run a master, and so comes before any transaction
        if not may_be_new:
            with course.database.reading() as session:
                _graded_assignment(session, files)
        yield course, files
