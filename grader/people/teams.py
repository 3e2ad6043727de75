"""An assignment's teams and extensions, as the gradebook has them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Session

from grader.assignments.late_policy import LatePolicy
from grader.gradebook.database import is_among
from grader.gradebook.schema import Attempt, Extensions, Membership, Participant, Student, Team
from grader.people.joins import records_of
from grader.people.names import same_id


class Teams:
    """Answers who is in which team, and whose extension counts for whom."""

    def __init__(
        self,
        memberships: Iterable[Membership],
        participants: Iterable[Participant],
        policy: LatePolicy,
    ):
        self._policy = policy
        self._current: dict[Student, Membership] = {}
        self._former: dict[Student, list[Membership]] = defaultdict(list)
        self._left_behind: dict[Team, Extensions] = defaultdict(list)
        self._extensions: dict[Student, Extensions] = defaultdict(list)
        self.members: dict[Team, list[Student]] = {}
        for place in memberships:
            student = place.student.person
            self.members.setdefault(place.team, [])
            if place.has_left:
                self._former[student].append(place)
                self._left_behind[place.team] += place.extensions_left_behind
            elif student not in self._current or place.student is student:
                self._current[student] = place
        for student, place in self._current.items():
            self.members[place.team].append(student)
        for participant in participants:
            self._extensions[participant.student.person] += participant.extensions

    @property
    def students(self) -> list[Student]:
        """Return everyone who is in a team, or has been."""
        return [*dict.fromkeys([*self._current, *self._former])]

    def of(self, student: Student) -> Team | None:
        place = self._current.get(student.person)
        return place.team if place else None

    def teammates(self, student: Student) -> list[Student]:
        """Return the members of a student's team, or the student alone."""
        team = self.of(student)
        return self.members[team] if team else [student.person]

    def left_by(self, student: Student) -> list[Membership]:
        return self._former.get(student.person, [])

    def own_extensions(self, student: Student) -> Extensions:
        return self._extensions.get(student.person, [])

    def shared_extensions(self, student: Student) -> Extensions:
        """Return the extensions of all in a student's team, and those that leavers left to it."""
        team = self.of(student)
        left_behind = self._left_behind.get(team, []) if team else []
        return [
            *(e for mate in self.teammates(student) for e in self.own_extensions(mate)),
            *left_behind,
        ]

    def extension(self, student: Student) -> datetime | None:
        """Return the due time for new work: the latest in a student's team, or their own."""
        return self._policy.latest(self.shared_extensions(student))

    def extension_for(self, student: Student, attempt: Attempt) -> datetime | None:
        """Return the due time for one of a student's attempts, which may be a former team's."""
        if attempt.team and attempt.team is self.of(student):
            return self.extension(student)
        former = (place for place in self.left_by(student) if attempt.id in place.kept_attempts)
        kept = [extension for place in former for extension in place.kept_extensions]
        return self._policy.latest([*self.own_extensions(student), *kept])


def team_key(name: str) -> str:
    """Return a team's name without case and spaces. "Team 1" is "team1", and "1-11" not "11-1"."""
    return " ".join(re.findall(r"\d+|\S", same_id(name)))


def records_near(session: Session, assignment_id: int, students: Iterable[Student]) -> set[int]:
    """Return the ids of these students' records, and of all whom a team has tied to them."""
    found = newest = set(records_of(session, *students))
    while newest:
        teams = sa.select(Membership.team_id).filter_by(assignment_id=assignment_id)
        teams = teams.where(is_among(Membership.student_id, newest))
        mates = sa.select(Student).join(Membership).where(Membership.team_id.in_(teams))
        newest = set(records_of(session, *session.scalars(mates))) - found
        found = found | newest
    return found
