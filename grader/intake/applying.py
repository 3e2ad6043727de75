"""Storing what an assignment's files say about people: teams, extensions and times."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from grader.assignments.files import Listed
from grader.errors import StatgradeError
from grader.gradebook.schema import WEB, Attempt, Extensions, Mark, Override, Student
from grader.intake.records import AssignmentRecords
from grader.intake.submission_times import store_times
from grader.intake.team_changes import store_teams
from grader.lms import SYSTEMS
from grader.lms.dates import known_time
from grader.people.names import file_safe, same_id


def apply_files(
    records: AssignmentRecords, new_attempts: Collection[Attempt] = (), *, keeps_teams: bool = False
) -> None:
    """Bring the gradebook up to the assignment's files, and give `new_attempts` their teams.

    A line that names no one student is noted in the assignment's `problems`, and changes nothing.
    """
    files, assignment, names = records.files, records.assignment, Names(records)
    moved = _move_attempts(records, names)
    if files.groups is not None and not keeps_teams:
        rows = [(names.find(row, may_add=True), row) for row in files.groups]
        names.problems += store_teams(records, rows, new_attempts)
    for attempt in [*new_attempts, *moved]:
        attempt.team = attempt.team or records.teams.of(attempt.student)
    records.reload()
    extensions = [(names.find(row), row.value) for row in files.extensions]
    _store_extensions(records, [(student, due) for student, due in extensions if student])
    times = [(names.find(row), row.value) for row in files.times or ()]
    store_times(records, None if files.times is None else [(s, t) for s, t in times if s])
    assignment.names = (
        names.matched if not files.faults and not keeps_teams else assignment.names | names.matched
    )
    assignment.problems = [*files.faults, *dict.fromkeys(names.problems)]
    assignment.files_digest, assignment.exercises = files.digest, records.settings.exercises
    records.reload()


def unknown_extensions(records: AssignmentRecords) -> list[str]:
    """Return the names under `[extensions]` that match no one student."""
    return [who for who in records.settings.extensions if who not in records.assignment.names]


class Names:
    """Matches the names in the files to students. A name that matched once keeps its student."""

    def __init__(self, records: AssignmentRecords) -> None:
        self._records = records
        self._students = {student.id: student for student in records.directory.students}
        self._directory, self._has_roster = records.directory, records.directory.has_roster
        self.earlier = dict(records.assignment.names)
        self.matched: dict[str, int] = {}
        self.problems: list[str] = []

    def find(self, row: Listed[Any], *, may_add: bool = False) -> Student | None:
        """Return a row's student. With `may_add` and no roster, an unknown name is a new one."""
        student = self._students.get(self.earlier.get(row.who, 0))
        if student and student.person.status == "unlisted":  # a roster may know better by now
            listed = [s for s in self._directory.with_id(row.who) if s.person.status != "unlisted"]
            student = listed[0] if len(listed) == 1 else student
        if not student and may_add and row.who and not self._has_roster:
            student = None if self._directory.lookup(row.who) else self._add(row.who)
        try:
            student = student or self._directory.find(row.who)
        except StatgradeError as error:
            self.problems.append(f"{row.place}: {error} That line is not applied.")
            return None
        self.matched[row.who] = student.id
        return student

    def _add(self, name: str) -> Student:
        student = Student(name=name, number=name, key=file_safe(name), status="unlisted")
        self._records.session.add(student)
        self._records.session.flush()
        self._directory.add(student)
        return student


def _move_attempts(records: AssignmentRecords, names: Names) -> list[Attempt]:
    """Give each download that `[students]` names to its student, and return those that moved."""
    aliases = {same_id(key): (key, who) for key, who in records.settings.students.items()}
    moved = []
    for attempt in records.all_attempts if aliases else ():
        if attempt.system == WEB or same_id(attempt.sender_key) not in aliases:
            continue
        (key, who), sender = aliases[same_id(attempt.sender_key)], attempt.student
        # With no roster, the entry can only be about the gradebook file that `export` is given.
        row = Listed(who, None, records.files.place("students", key))
        student = names.find(row) if records.directory.has_roster else None
        if student and student.person is not sender.person:
            attempt.student, attempt.team = student, None
            moved.append(attempt)
            _move_account(records, attempt)
            if sender.person.status == "unlisted":
                _hand_over(records, names, sender, student)
    records.reload()
    return moved


def _move_account(records: AssignmentRecords, attempt: Attempt) -> None:
    """Let the next download from an attempt's sender go to its student, if no roster says whose."""
    if attempt.system in SYSTEMS and not SYSTEMS[attempt.system].shares_ids:
        for identity in records.directory.identities("account", attempt.sender_id):
            if identity.system == attempt.system:
                identity.student = attempt.student


def _hand_over(records: AssignmentRecords, names: Names, old: Student, new: Student) -> None:
    """Give a student what else this assignment had under the name in their download."""
    names.earlier = {text: new.id if n == old.id else n for text, n in names.earlier.items()}
    for place in records.memberships:
        if place.student is old:
            place.student = new
    for decision in records.rows(Override, Override.student_id == old.id):
        decision.student = new
    for mark in records.rows(Mark, Mark.student_id == old.id):
        mark.student = new


def _store_extensions(
    records: AssignmentRecords, listed: list[tuple[Student, float | str]]
) -> None:
    """Store each student's extensions: the assignment file's, or else a Moodle worksheet's."""
    given: dict[Student, Extensions] = defaultdict(list)
    for student, extension in listed:
        given[student].append(extension)
    named = {student.person for student in given}
    for row in records.participants:
        due = known_time(row.roster_due, records.settings.policy.zone)
        if due and row.student.person not in named:
            given[row.student].append(due.isoformat())
        # The line of someone who has left may be tidied away, and their team still needs it.
        elif row.student.person.status != "left":
            row.extensions = []
    for student, extensions in given.items():
        records.participant(student).extensions = extensions
