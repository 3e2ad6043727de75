"""An assignment as it stands in the gradebook, from which every report and export is derived."""

import contextlib
import hashlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from grader.authoring import Exercise, catalogue
from grader.course import cautions, facts, grades
from grader.course.assignment import read_assignment
from grader.course.course import Course
from grader.course.extensions import extensions
from grader.course.grades import Attempt, Grade
from grader.course.log import Log
from grader.course.matching import class_list, loose_ends
from grader.course.policy import Lateness
from grader.course.roster import ClassList, Roster
from grader.engine.result import NOT_YET, Adjustment, ExerciseResult, Result
from grader.engine.task import Task
from grader.errors import StatgradeError
from grader.gradebook.book import Book
from grader.gradebook.records import WEB, Handin
from grader.gradebook.stored import Stored, Work
from grader.report.summary import ClassSummary


class Standing:
    def __init__(self, file: Path, course: Course) -> None:
        self.file, self.course, self.assignment = file, course, read_assignment(file)
        self.name = file.stem
        self.book: Book = course.book(self.name)
        self.exercises = [catalogue.load(name, file.parent) for name in self.assignment.exercises]

    @cached_property
    def versions(self) -> dict[str, str]:
        """Each changes with the exercise's code, the secret, and the terms that bear on a run."""

        def version(exercise: Exercise) -> str:
            terms = self.assignment.terms(exercise)
            settings = (
                terms.seconds,
                terms.shortcuts_allowed,
                terms.part_credit,
                terms.unsupported,
                *[0] * (not terms.points),  # no share can be told from a score out of 0
            )
            setting = hashlib.sha256(f"{settings}{self.course.fingerprint}".encode()).hexdigest()
            return f"{catalogue.version(exercise)}-{setting[:8]}"

        return {exercise.name: version(exercise) for exercise in self.exercises}

    def task(self, exercise: Exercise, *, hidden: bool = True) -> Task:
        cases = self.course.hidden_cases if hidden else None
        return Task(exercise, self.assignment.terms(exercise), cases)

    def take_roster(self, name: str, content: bytes) -> None:
        """Unless the assignment names someone whom it lacks."""
        extensions(self.assignment, self.people(roster=Roster.of(name, content)))
        self.book.set_roster(Path(name).name, content)

    def keep_reported_times(self) -> None:
        """A worksheet has the time of the last attempt alone, so each is kept with its files."""
        reported = {}
        for student in self.people().students:
            time = student.person.time if student.person else ""
            known = {handin.reported for handin in student.handins}
            if time and student.handins and time not in known and not student.handins[-1].reported:
                reported[id(student.handins)] = student.handins[-1], time
        self.book.report_times(list(reported.values()))

    def people(
        self, *, with_work: bool = True, with_groups: bool = True, roster: Roster | None = None
    ) -> ClassList:
        """Those of its own roster. Once it has been open on the web, else those with a link."""
        links = self.course.links.of("student") if self.book.changes("open") else []
        stored, groups = self.book.roster(), self.assignment.groups
        if not roster and (stored or links):
            roster = Roster.of(*stored) if stored else Roster.of_links(links)
        listed = facts.read_groups(self.file.parent / groups) if groups and with_groups else []
        handins = self.book.handins() if with_work else []
        return class_list(handins, roster, self.assignment.students, listed, links)

    def grades(self, tag: str = "") -> tuple[list[Grade], list[str]]:
        """Of everyone who handed in or has a mark, and what the instructor should know.

        With `tag`, of that student alone.
        """
        people, assignment = self.people(), self.assignment
        students = [student for student in people.students if not tag or tag in student.tags]
        digests = {handin.digest for student in students for handin in student.handins}
        policy, stored = assignment.policy, self.book.results.newest(digests if tag else None)
        times = facts.Times(
            self.file.parent / assignment.times if assignment.times else None, people, policy.zone
        )
        dues, notices = extensions(assignment, people)
        faulted = self.faulted() if assignment.attempt == "first" else set()
        log, found = Log(self.book.changes()), []
        for student in sorted(students, key=lambda student: student.key.casefold()):
            attempts = [
                Attempt(handin, late, self.result(handin, stored))
                for handin, late in times.of(student, policy, dues.get(student))
                # An upload on which the grader failed was no attempt, if another follows it.
                if handin.system != WEB
                or handin.digest not in faulted
                or handin is student.handins[-1]
            ]
            marks = log.marks([student])
            if attempts or any(c.value is not None for c in {c.item: c for c in marks}.values()):
                attempts = attempts or [Attempt(None, Lateness(), self.result(None, {}))]
                changes = marks + log.floors(student)
                grade = grades.grade(
                    student, attempts, assignment.attempt, assignment.by_hand, changes
                )
                if assignment.attempt != "best" and not times.are_in_order(student.handins):
                    grade.result.adjustments.append(
                        Adjustment("attempt", "Which attempt counts", None)
                    )
                found.append(grade)
                notices += cautions.about_student(grade, marks)
        notices += cautions.about_class(found, people, log.changes)
        notices += cautions.about_versions(found, stored, self.versions)
        return found, loose_ends(people) + notices

    def faulted(self, digests: list[str] | None = None) -> set[str]:
        """The work on which the grader has ever failed."""
        return self.book.checks.faulted(digests) | self.book.results.faulted(digests)

    def summary(self) -> ClassSummary:
        return summary_of(*self.grades())

    def result(self, handin: Handin | None, stored: dict[Work, Stored]) -> Result:
        items, notes, confinement = [], [], ""
        for exercise in self.exercises:
            points = self.assignment.terms(exercise).points
            if row := stored.get((handin.digest, exercise.name)) if handin else None:
                items.append(row.result(exercise, points, self.versions[exercise.name]))
                notes, confinement = row.report["submission_notes"], row.environment["confinement"]
            elif handin:
                items.append(ExerciseResult(exercise, "grader_error", None, points, NOT_YET))
            else:
                items.append(ExerciseResult(exercise, "missing", 0.0, points))
        return Result(items, confinement, True, notes)


def summary_of(found: list[Grade], notices: list[str]) -> ClassSummary:
    return ClassSummary({grade.student.key: grade.result for grade in found}, notices)


@contextlib.contextmanager
def standing(file: Path, *, graded: bool = True) -> Iterator[Standing]:
    """With the course locked. Unless `graded` is false, there must be work in the gradebook."""
    read_assignment(file)
    not_yet = StatgradeError(f"Nothing has been graded for {file}. Run `statgrade grade` first.")
    if graded and not Course.exists(file.parent):
        raise not_yet
    with Course(file.parent) as course:
        found = Standing(file, course)
        if graded and not found.book.handins():
            raise not_yet
        yield found
