"""Changing who is who. Each change says what it does to the class, and to any totals."""

from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sa

from grader.assignments.layout import output_folder
from grader.errors import StatgradeError
from grader.gradebook.contents import digest_of
from grader.gradebook.schema import Attempt, LogEntry, Student
from grader.grades.notices import summary_of
from grader.grades.reports import Reports
from grader.lms.roster import Roster
from grader.people import joins
from grader.people.directory import Directory, all_students
from grader.people.names import same_id
from grader.people.roster_import import RosterChanges, import_roster
from grader.teaching.course import Course
from grader.teaching.edit import Edit


@dataclass(frozen=True)
class Outcome:
    """What was done, or in a trial would be. `needs_consent` if someone should confirm it first."""

    sentences: list[str]
    changed_totals: list[str]
    needs_consent: bool = False

    @property
    def digest(self) -> str:
        """Return a hash of what it says, by which consent is tied to just that."""
        return digest_of(repr((self.sentences, self.changed_totals)).encode())


def take_roster(
    course: Course,
    roster: Roster,
    author: str = "",
    *,
    replaces_class: bool = False,
    renamed: Collection[str] = (),
    is_trial: bool = False,
) -> Outcome:
    """Import a roster. With `replaces_class`, whoever it lacks leaves the class."""
    with course.editing("roster", author, is_trial=is_trial) as edit:
        edit.every_assignment()
        changes = import_roster(
            edit.session, roster, replaces_class=replaces_class, renamed=renamed
        )
        if changes.changes_anything:
            _log(edit, "roster", f"{roster.name}: {' '.join(changes.sentences())}")
        if changes.changes_anything and not is_trial:
            _renew_reports(edit)
    goes_back = changes.was_imported and changes.changes_anything
    sentences = [*_about_repeat(roster, changes), *changes.sentences()]
    return Outcome(
        sentences, edit.changed_totals(), bool(changes.removed or changes.moved_ids) or goes_back
    )


def join(course: Course, record: str, kept: str, author: str = "") -> Outcome:
    """Make two records one student, who goes by the second. Their work and marks all stay."""
    with course.editing("join", author) as edit:
        edit.every_assignment()
        directory = _directory(edit)
        one, other = (_exactly(directory, name).person for name in (record, kept))
        if one is other:
            raise StatgradeError(f"{record!r} and {kept!r} are one student already.")
        # The record that a roster knows best must stand for both, or they would leave the class.
        standing = ("unlisted", "left", "enrolled")
        if standing.index(one.status) > standing.index(other.status):
            one, other = other, one
        joins.join(edit.session, {one: other})
        _log(edit, "join", told := f"{one.key} is now part of {other.key}.")
        _renew_reports(edit)
    return Outcome([told], edit.changed_totals())


def separate(course: Course, record: str, author: str = "") -> Outcome:
    """Undo a join. The record gets back its own work, marks and link."""
    with course.editing("separate", author) as edit:
        edit.every_assignment()
        directory = _directory(edit)
        named = _exactly(directory, record)
        parts = (
            [named] if named.joined_to else [s for s in directory.students if s.joined_to is named]
        )
        if len(parts) > 1:
            raise StatgradeError(
                f"Name the record to take out: {' or '.join(s.key for s in parts)}."
            )
        part = parts[0] if parts else named
        other = joins.separate(edit.session, part)
        _log(edit, "separate", told := f"{part.key} is no longer part of {other.key}.")
        _renew_reports(edit)
    return Outcome([told], edit.changed_totals())


def _renew_reports(edit: Edit) -> None:
    """Save the edit, and write again the reports of each assignment that has some."""
    edit.finish()
    for grades in edit.grades.values():
        if (output_folder(grades.records.files.file) / "results").is_dir():
            Reports(grades.records.files, None).write(grades, summary_of(grades))


def _directory(edit: Edit) -> Directory:
    return Directory(all_students(edit.session), None, edit.session.scalars(sa.select(Attempt)))


def _exactly(directory: Directory, name: str) -> Student:
    """Find a record by its own key if possible, since two records may share every other name."""
    by_key = [student for student in directory.students if same_id(student.key) == same_id(name)]
    by_number = [student for student in directory.students if f"#{student.id}" == name]
    if len(by_key) > 1:
        choices = " or ".join(f"#{s.id} ({s.status})" for s in by_key)
        raise StatgradeError(f"{name!r} could be {choices}. Give one of those numbers, with its #.")
    return next(iter(by_number or by_key), None) or directory.find(name)


def _about_repeat(roster: Roster, changes: RosterChanges) -> list[str]:
    if not changes.was_imported:
        return []
    if changes.changes_anything:
        return [f"{roster.name} was imported before, and the class has changed since."]
    return [f"{roster.name} was imported before, so it changes nothing."]


def _log(edit: Edit, kind: str, reason: str) -> None:
    edit.session.add(LogEntry(kind=kind, author=edit.author, reason=reason))
