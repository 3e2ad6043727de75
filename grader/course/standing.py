"""An assignment as it stands in the gradebook, from which every report and export is derived."""

import contextlib
import hashlib
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from operator import itemgetter
from pathlib import Path

from grader.authoring import Exercise, catalogue
from grader.course import cautions, facts, grades
from grader.course.assignment import read_assignment
from grader.course.course import Course
from grader.course.grades import Attempt, Grade
from grader.course.matching import class_list, loose_ends
from grader.course.policy import Lateness
from grader.course.roster import ClassList, Roster, Student
from grader.engine.result import NOT_YET, Adjustment, ExerciseResult, Result
from grader.engine.task import Task
from grader.errors import StatgradeError
from grader.gradebook.book import Book
from grader.gradebook.records import WEB, Change, Handin
from grader.gradebook.results import Results
from grader.gradebook.stored import Stored, Work
from grader.report.summary import ClassSummary
from grader.report.words import some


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
            )
            setting = hashlib.sha256(f"{settings}{self.course.fingerprint}".encode()).hexdigest()
            return f"{catalogue.version(exercise)}-{setting[:8]}"

        return {exercise.name: version(exercise) for exercise in self.exercises}

    def task(self, exercise: Exercise, *, hidden: bool = True) -> Task:
        cases = self.course.hidden_cases if hidden else None
        return Task(exercise, self.assignment.terms(exercise), cases)

    def take_roster(self, name: str, content: bytes) -> None:
        Roster.of(name, content)
        self.book.set_roster(Path(name).name, content)

    def order_regrade(self, *, never_lower: bool, everything: bool, author: str = "") -> None:
        """Stored before any grading, so that it holds even if the regrade is cut short."""
        changes = [Change("", "regrade", reason="never lower" * never_lower, author=author)]
        best = self.book.results.best_shares() if never_lower else {}
        changes += [
            Change("", "floor", name, share, "", digest)
            for (digest, name), share in best.items()
            if share
        ]
        self.book.log(changes)
        # An instructor's own exercise may depend on anything.
        known = {e.name: self.versions[e.name] for e in self.exercises if not e.is_own}
        self.book.results.outdate({} if everything else known)

    def ungraded(
        self, handins: list[Handin], results: Results, *, keeps_scores: bool = False
    ) -> dict[str, list[str]]:
        """Exercises by digest. With `keeps_scores`, a change to an exercise is no reason."""
        settled = results.settled([handin.digest for handin in handins])

        def is_wanted(work: Work, version: str) -> bool:
            return work not in settled or (settled[work] != version and not keeps_scores)

        found = (
            (h.digest, [n for n, v in self.versions.items() if is_wanted((h.digest, n), v)])
            for h in handins
        )
        return {digest: names for digest, names in found if names}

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
        extensions, notices = self.extensions(people)
        faulted = self.faulted() if assignment.attempt == "first" else set()
        log = self.book.changes()
        marks, floors = defaultdict(list), defaultdict(list)
        for place, change in enumerate(log):
            if change.kind in ("mark", "override"):
                marks[change.student].append(place)
            elif change.kind == "floor":
                floors[change.digest].append(change)

        found = []
        for student in sorted(students, key=lambda student: student.key.casefold()):
            own = [
                log[place]
                for place in sorted({p for tag in student.tags for p in marks.get(tag, ())})
            ]
            timed = times.of(student, policy, extensions.get(student)) if student.handins else []
            # An upload on which the grader failed was no attempt, so the next one is the first.
            timed = [
                t for t in timed[:-1] if t[0].system != WEB or t[0].digest not in faulted
            ] + timed[-1:]
            attempts = [
                Attempt(handin, late, self.result(handin, stored)) for handin, late in timed
            ]
            if attempts or any(c.value is not None for c in {c.item: c for c in own}.values()):
                attempts = attempts or [Attempt(None, Lateness(), self.result(None, {}))]
                kept = [floor for handin in student.handins for floor in floors[handin.digest]]
                grade = grades.grade(
                    student, attempts, assignment.attempt, assignment.by_hand, own + kept
                )
                if assignment.attempt != "best" and not times.are_in_order(student.handins):
                    grade.result.adjustments.append(
                        Adjustment("attempt", "Which attempt counts", None)
                    )
                found.append(grade)
                notices += cautions.about_student(grade, own)
        notices += cautions.about_class(found, people, log)
        rows = (
            (name, stored.get((g.handin.digest, name)))
            for g in found
            if g.handin
            for name in self.versions
        )
        if stale := sorted(
            {name for name, row in rows if row and row.version != self.versions[name]}
        ):
            notices.append(f"Not graded as it now stands: {some(stale)}. Run `statgrade regrade`.")
        return found, loose_ends(people) + notices

    def faulted(self, digests: list[str] | None = None) -> set[str]:
        """The work on which the grader has ever failed."""
        return self.book.checks.faulted(digests) | self.book.results.faulted(digests)

    def extensions(
        self, people: ClassList, *, is_lenient: bool = False
    ) -> tuple[dict[Student, datetime], list[str]]:
        """The assignment's own, and later due times in a Moodle worksheet. A team has its latest.

        With `is_lenient`, a name that is not one student's raises nothing.
        """
        policy, extensions, notices = self.assignment.policy, {}, []
        times = facts.Times(None, people, policy.zone)
        for student in people.students:
            due = times.read(student.person.due) if student.person else None
            if due and policy.due and due > policy.due:
                extensions[student] = due
        for who, extension in self.assignment.extensions.items():
            if is_lenient or people.has_left(who):
                extensions |= dict.fromkeys(people.lookup(who), policy.extended(who, extension))
            elif people.roster or people.lookup(who):
                try:
                    extensions[people.find(who)] = policy.extended(who, extension)
                except StatgradeError as error:
                    raise StatgradeError(f"{self.file}, under [extensions]: {error}") from None
            else:
                notices.append(f"The extension for {who!r} matches no one who has handed in.")
        latest = {s.team: due for s, due in sorted(extensions.items(), key=itemgetter(1)) if s.team}
        return extensions | {
            s: latest[s.team] for s in people.students if s.team in latest
        }, notices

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
