"""A course while it is served. Its assignment files may be edited at any time."""

import contextlib
import logging
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import sqlalchemy as sa

from grader.assignments.files import AssignmentFiles
from grader.assignments.handout import handout_files
from grader.assignments.layout import assignment_names, solution_files
from grader.errors import StatgradeError
from grader.gradebook.schema import Assignment, Attempt, Student
from grader.grades.answers import Claims
from grader.grades.regrades import order_regrade
from grader.intake.uploads import add_upload, gradable_files
from grader.jobs.planning import ungraded
from grader.sandbox.launcher import Sandbox
from grader.teaching.background import AUTHOR, BackgroundGrading, Renamed
from grader.teaching.course import Course
from grader.teaching.edit import Edit
from grader.teaching.renaming import stored_assignment


class ServedCourse:
    """Keeps the gradebook up to the files. `faults` says why any assignment cannot be read now."""

    def __init__(self, course: Course, sandbox: Sandbox) -> None:
        self.course, self.claims = course, Claims()
        self.grading = BackgroundGrading(course, sandbox, self.files)
        self.faults: dict[str, str] = {}
        self._sound: dict[str, AssignmentFiles] = {}
        self._handouts: dict[str, tuple[object, dict[str, bytes]]] = {}

    def names(self) -> list[str]:
        return sorted({*assignment_names(self.course.folder), *self._sound})

    def open_names(self) -> list[str]:
        with self.course.database.reading() as session:
            is_open = set(session.scalars(sa.select(Assignment.name).filter_by(is_open=True)))
        return [name for name in self.names() if name in is_open]

    def files(self, name: str) -> AssignmentFiles:
        """Read an assignment's files, and apply any edit to the gradebook.

        Its last sound version stands in, so that a slip in the file locks no student out.
        """
        before = self._sound.get(name)
        with self.course.database.reading() as session:
            stored = stored_assignment(session, name)
        try:
            if not (self.course.folder / f"{name}.toml").exists():
                advice = "If it was renamed, `statgrade rename` carries over its work"
                raise StatgradeError(f"{name}.toml is gone. {advice}.")
            files = self.course.files(name)
            versions = files.versions
            if not stored or stored.files_digest != files.digest:
                with self.course.editing("edit", AUTHOR) as edit:
                    edit.assignment(files)
        except (StatgradeError, OSError) as error:
            if before and not stored:
                self._sound.pop(name, None)
                self.faults.pop(name, None)
                raise Renamed(f"{name} has been renamed.") from None
            self.faults[name] = str(error)
            if before:
                return before
            raise
        self.faults.pop(name, None)
        self._sound[name] = files
        if not before or before.versions != versions:
            with self.course.reading(files) as records:
                self.grading.resume(records)
        return files

    def readable(self, names: list[str]) -> Iterator[AssignmentFiles]:
        for name in names:
            with contextlib.suppress(StatgradeError, OSError):  # which are in `faults`
                yield self.files(name)

    def handout(self, files: AssignmentFiles) -> dict[str, bytes]:
        version, known = (
            (files.settings, files.versions, files.master),
            self._handouts.get(files.name),
        )
        if not known or known[0] != version:
            made = handout_files(files)
            known = self._handouts[files.name] = version, made
        return known[1]

    def hand_in(
        self, files: AssignmentFiles, student_id: int, sent: list[tuple[str, bytes]], now: datetime
    ) -> Attempt:
        """Store an upload and queue it. It is on the disk when this returns."""
        checked = gradable_files(sent)
        with self.course.editing("upload", AUTHOR) as edit:
            student = edit.session.get_one(Student, student_id)
            upload = add_upload(edit.assignment(files, student), student, checked, now)
        self.grading.take(files.name, upload)
        return upload

    def regrade(self, files: AssignmentFiles, never_lower: bool, author: str) -> Edit:
        if not self.grading.is_confined:
            cause = self.grading.obstacle
            raise StatgradeError(f"No code is run, since it cannot be confined: {cause}.")
        with self.course.editing("regrade", author) as edit:
            records = edit.assignment(files)
            order_regrade(records, author, never_lower=never_lower)
            edit.being_graded = {
                a.digest for a in ungraded(records.attempts, files, records.results)
            }
            edit.finish()
            self.grading.resume(records, keeps_scores=False)
        return edit


@contextlib.contextmanager
def serve_course(folder: Path) -> Iterator[ServedCourse]:
    """Open a course for serving, and queue whatever the last server left ungraded."""
    if not assignment_names(folder):
        raise StatgradeError(f"There is no assignment file, such as hw1.toml, in {folder}.")
    with (
        Course(folder, is_served=True) as course,
        Sandbox(private=[course.secret.private, *solution_files(folder)]) as sandbox,
    ):
        served = ServedCourse(course, sandbox)
        with contextlib.closing(served.grading):
            list(served.readable(served.names()))
            for fault in served.faults.values():
                logging.getLogger("statgrade").warning(fault)
            yield served
