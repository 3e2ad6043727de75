"""What the gradebook holds about one assignment, with its files as they stand."""

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.orm import Session

from grader.assignments.files import AssignmentFiles
from grader.gradebook import schema
from grader.gradebook.database import is_among
from grader.gradebook.results import Results
from grader.gradebook.schema import (
    WEB,
    Assignment,
    Attempt,
    Base,
    Membership,
    Participant,
    Student,
    Team,
)
from grader.people.directory import Directory, all_students, is_called
from grader.people.names import same_id
from grader.people.teams import Teams, records_near

Row = TypeVar("Row", bound=Base)


class AssignmentRecords:
    """Loads an assignment's teams and attempts when they are first needed, and keeps them.

    With `about`, it loads only what bears on those students and their teams, which is much quicker
    in a large class. Whatever changes teams or attempts calls `reload`.
    """

    def __init__(
        self,
        session: Session,
        assignment: Assignment,
        files: AssignmentFiles,
        about: Collection[Student] | None = None,
    ) -> None:
        self.session, self.assignment, self.files, self.about = session, assignment, files, about
        self.name, self.settings = files.name, files.settings
        self.results = Results(session, schema.results, assignment.id)
        self.checks = Results(session, schema.checks, assignment.id)

    def narrowed_to(self, *students: Student) -> "AssignmentRecords":
        return AssignmentRecords(self.session, self.assignment, self.files, students)

    def reload(self) -> None:
        """Forget what was loaded, so that it is loaded again when it is next needed."""
        for name, member in vars(AssignmentRecords).items():
            if isinstance(member, cached_property):
                self.__dict__.pop(name, None)

    def rows(self, table: type[Row], *conditions: Any) -> list[Row]:
        """Return this assignment's rows of a table, oldest first."""
        query = sa.select(table).filter_by(assignment_id=self.assignment.id).where(*conditions)
        return list(self.session.scalars(query.order_by(table.id)).unique())

    def concerns(self, student_id: Any) -> sa.ColumnElement[bool]:
        """Return the condition that a column holds one of the students that this is about."""
        return sa.true() if self._near is None else is_among(student_id, self._near)

    def is_about(self, student: Student) -> bool:
        """Tell whether all that bears on this student is loaded."""
        return self._near is None or student.person.id in self._near

    @cached_property
    def students(self) -> list[Student]:
        """Load the students in one query. While this holds them, other rows find theirs at once."""
        if self._near is None:
            return all_students(self.session)
        return list(self.session.scalars(sa.select(Student).where(self.concerns(Student.id))))

    @cached_property
    def directory(self) -> Directory:
        directory = Directory(self.students, self.assignment.id, self.all_attempts)
        for student, key in self._keys.items():
            directory.add_key(student, key)
        return directory

    @cached_property
    def participants(self) -> list[Participant]:
        return self._with_students(Participant, self.concerns(Participant.student_id))

    @cached_property
    def memberships(self) -> list[Membership]:
        return self._with_students(Membership, self.concerns(Membership.student_id))

    @cached_property
    def teams(self) -> Teams:
        return Teams(self.memberships, self.participants, self.settings.policy)

    @cached_property
    def all_attempts(self) -> list[Attempt]:
        """Return the attempts in the order in which they came in, forgotten ones too."""
        teams = [team.id for team in self.teams.members]
        ours = self.concerns(Attempt.student_id) | is_among(Attempt.team_id, teams)
        return sorted(self._with_students(Attempt, ours), key=lambda attempt: attempt.batch)

    @cached_property
    def attempts(self) -> list[Attempt]:
        return [attempt for attempt in self.all_attempts if not attempt.is_forgotten]

    @cached_property
    def owned(self) -> dict[Team | Student, list[Attempt]]:
        """Return the attempts of each team, and those that each student made outside a team."""
        found: dict[Team | Student, list[Attempt]] = defaultdict(list)
        for attempt in self.attempts:
            found[attempt.team or attempt.student.person].append(attempt)
        return dict(found)

    def attempts_of(self, student: Student) -> list[Attempt]:
        """Return the attempts that can count for a student, in the order in which they came in.

        They are their team's. Until that has any, they are their own and those of former teams.
        """
        team = self.teams.of(student)
        if team and team in self.owned:
            return self.owned[team]
        kept = [
            attempt
            for place in self.teams.left_by(student)
            for attempt in self.owned.get(place.team, ())
            if attempt.id in place.kept_attempts
        ]
        found = {*kept, *self.owned.get(student.person, ())}
        return sorted(found, key=lambda attempt: (attempt.batch, attempt.id))

    def participant(self, student: Student) -> Participant:
        """Return a student's own row for this assignment, and add one if there is none."""
        if student not in self._participant_of:
            row = Participant(assignment_id=self.assignment.id, student=student)
            self.session.add(row)
            self._participant_of[student] = row
        return self._participant_of[student]

    def key(self, student: Student) -> str:
        """Return what a student is called in this assignment's reports and their files."""
        return self._keys.get(student.person) or student.person.key

    def with_grader_errors(self, attempts: Collection[Attempt]) -> set[Attempt]:
        """Return the uploads on which the grader has ever failed. They use no attempt."""
        uploads = [attempt for attempt in attempts if attempt.system == WEB]
        if not (digests := [attempt.digest for attempt in uploads]):
            return set()
        failed = self.checks.with_grader_errors(digests) | self.results.with_grader_errors(digests)
        return {attempt for attempt in uploads if attempt.digest in failed}

    @cached_property
    def _near(self) -> set[int] | None:
        if self.about is None:
            return None
        return records_near(self.session, self.assignment.id, self.about)

    @cached_property
    def _participant_of(self) -> dict[Student, Participant]:
        return {participant.student: participant for participant in self.participants}

    @cached_property
    def _keys(self) -> dict[Student, str]:
        """Name each student as their first download did, unless that was by a team's name."""
        keys = {student: student.key for student in self.students if not student.joined_to}
        keys |= {p.student: p.roster_key for p in self.participants if p.roster_key}
        uploaders = {attempt.student.person for attempt in self.attempts if attempt.system == WEB}
        for attempt in reversed(self.attempts):
            student = attempt.student.person
            is_own_name = attempt.student is student and student.status == "unlisted"
            if student not in uploaders and (
                is_own_name or is_called(student, attempt.sender_name)
            ):
                keys[student] = attempt.sender_key
        # Two students must never share a file, even where names ignore case.
        active = {*(a.student.person for a in self.attempts), *self.teams.students}
        present = [s for s in keys if s in active or s.status != "unlisted"]
        uses = Counter(same_id(keys[student]) for student in present)
        return keys | {s: f"{keys[s]}-{s.id}" for s in present if uses[same_id(keys[s])] > 1}

    def _with_students(self, table: type[Row], condition: Any) -> list[Row]:
        _ = self.students
        return self.rows(table, condition)
