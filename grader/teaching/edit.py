"""One change to the gradebook, together with what it does to students' totals."""

from collections.abc import Collection
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.orm import Session

from grader.assignments.files import AssignmentFiles
from grader.assignments.secret import CourseSecret
from grader.errors import StatgradeError
from grader.gradebook.schema import (
    Assignment,
    Change,
    LogEntry,
    Mark,
    Override,
    RubricLine,
    Student,
)
from grader.grades import log
from grader.grades.changes import record_changes
from grader.grades.grade import Grades
from grader.intake.applying import apply_files
from grader.intake.records import AssignmentRecords
from grader.teaching.renaming import refuse_if_renamed, stored_assignment


class Edit:
    """Hands out the records of assignments to change, and compares their totals at the end.

    After `finish`, `changes` has what changed in each assignment, and `grades` the grades now.
    """

    def __init__(
        self,
        session: Session,
        folder: Path,
        secret: CourseSecret,
        kind: str,
        author: str,
        is_trial: bool,
    ) -> None:
        self.session, self.author = session, author
        self._folder, self._secret, self._kind, self._is_trial = folder, secret, kind, is_trial
        self._opened: dict[str, AssignmentRecords] = {}
        self._changes_people = self._is_finished = False
        self._last_entry = session.scalar(sa.select(sa.func.max(LogEntry.id))) or 0
        self.changes: dict[str, list[Change]] = {}
        self.grades: dict[str, Grades] = {}
        self.continues: LogEntry | None = None  # the entry of a regrade that this is part of
        self.being_graded: Collection[str] = ()  # digests, whose changes are recorded afterwards

    def assignment(self, files: AssignmentFiles, *about: Student) -> AssignmentRecords:
        """Open an assignment, and apply any edits to its files. `about` narrows it to some."""
        records = self.unapplied(files)
        if records.assignment.files_digest != files.digest:
            apply_files(records)
            self._record(records, "edit", f"{files.file.name} or its tables")
        self._opened[files.name] = records.narrowed_to(*about) if about else records
        return self._opened[files.name]

    def unapplied(self, files: AssignmentFiles, *, is_new: bool = False) -> AssignmentRecords:
        """Open an assignment, or add a new one, for a caller that applies its files itself."""
        if not (assignment := stored_assignment(self.session, files.name)):
            if not is_new:
                refuse_if_renamed(self.session, files)
            self.session.add(assignment := Assignment(name=files.name))
            self.session.flush()
        if assignment.files_digest != files.digest:
            self._fill_in_maxima(assignment, files)
        self._opened[files.name] = AssignmentRecords(self.session, assignment, files)
        return self._opened[files.name]

    def catch_up(self, records: AssignmentRecords) -> None:
        """Record what a run that was cut short has changed, so that this edit is not blamed."""
        self._record(records, "grade")
        self.session.flush()
        self._last_entry = self.session.scalar(sa.select(sa.func.max(LogEntry.id))) or 0

    def every_assignment(self) -> list[AssignmentRecords]:
        """Open all assignments for a change to who is who, after which names are matched again."""
        self._changes_people = True
        for assignment in self.session.scalars(sa.select(Assignment).order_by(Assignment.id)).all():
            if assignment.name not in self._opened:
                try:
                    files = AssignmentFiles(self._folder / f"{assignment.name}.toml", self._secret)
                except (StatgradeError, OSError):
                    assignment.files_digest = ""  # so that it is applied once it can be read
                else:
                    self.assignment(files)
        return list(self._opened.values())

    def finish(self) -> None:
        """Record the totals and commit. The records can still be read until the `with` ends."""
        if self._is_finished:
            return
        self._is_finished = True
        for records in self._opened.values():
            records.reload()
            if self._changes_people:
                apply_files(records)
            self._record(records, self._kind)
        if not self._is_trial:
            self.session.commit()

    def changed_totals(self) -> list[str]:
        """Return a line for each total that has changed: whose, from what and to what."""
        return [
            f"{f'{name}, ' if self._changes_people else ''}{log.change_text(change)}"
            for name, changes in self.changes.items()
            for change in changes
        ]

    def _record(self, records: AssignmentRecords, kind: str, reason: str = "") -> None:
        """Put each change in the log: under this edit's entry for that student, or its last one."""
        grades = self.grades[records.name] = Grades(records)
        if not (changes := record_changes(grades, self.being_graded)):
            return
        self.changes.setdefault(records.name, []).extend(changes)
        entries = [
            e for e in records.rows(LogEntry, LogEntry.id > self._last_entry) if e.kind != "edit"
        ]
        if not entries or kind == "edit":
            new = self.continues or log.add_entry(records, kind, self.author, reason=reason)
            entries = [new]
        by_student = {entry.student_id: entry for entry in entries}
        for change in changes:
            by_student.get(change.student_id, entries[-1]).changes.append(change)

    def _fill_in_maxima(self, assignment: Assignment, files: AssignmentFiles) -> None:
        """Give migrated marks the maximum that they are out of, which earlier formats lacked."""
        if not assignment.files_digest:
            for table in (Mark, Override, RubricLine):
                rows = sa.select(table).filter_by(assignment_id=assignment.id, out_of=None)
                for row in self.session.scalars(rows).unique():
                    row.out_of = files.settings.maxima.get(row.item)
