"""Joining two records that are one student, and undoing that."""

from collections import defaultdict
from collections.abc import Mapping

import sqlalchemy as sa
from sqlalchemy.orm import Session

from grader.errors import StatgradeError
from grader.gradebook.database import is_among
from grader.gradebook.schema import Attempt, Membership, RecordedGrade, Student


def join(session: Session, pairs: Mapping[Student, Student]) -> None:
    """Make each key's record part of its value's. Work that had no team goes to the other's."""
    if not pairs:
        return
    places = session.scalars(sa.select(Membership).filter_by(has_left=False))
    teams = {(m.assignment_id, m.student.person): m.team for m in places}
    others = dict(pairs) | {kept: record for record, kept in pairs.items()}
    for attempt in session.scalars(sa.select(Attempt).filter_by(team_id=None)) if teams else ():
        sender, assignment = attempt.student.person, attempt.assignment_id
        if sender in others and (assignment, sender) not in teams:
            attempt.team = teams.get((assignment, others[sender]))
    for record, kept in pairs.items():
        record.joined_to, record.is_kept_apart = kept, False


def separate(session: Session, record: Student) -> Student:
    """Undo the join of a record, and return the student that it was part of."""
    if not record.joined_to:
        raise StatgradeError(f"{record.key} is not joined to another record.")
    other = record.person
    record.joined_to, record.is_kept_apart = None, True
    ids = records_of(session, record) + records_of(session, other)
    teams, assignments = defaultdict(set), set()
    for place in session.scalars(sa.select(Membership).where(is_among(Membership.student_id, ids))):
        teams[place.student.person].add(place.team)
    # Work that only the join gave to a team goes back to its sender.
    for attempt in session.scalars(sa.select(Attempt).where(is_among(Attempt.student_id, ids))):
        is_through_join = attempt.team in (teams[record] | teams[other])
        if is_through_join and attempt.team not in teams[attempt.student.person]:
            attempt.team = None
        if attempt.student.person is record:
            assignments.add(attempt.assignment_id)
    # Until now both had the one grade, so that is what each one's change is told from.
    recorded = sa.select(RecordedGrade).filter_by(student_id=other.id)
    for row in session.scalars(recorded.where(RecordedGrade.assignment_id.in_(assignments))).all():
        names = ("assignment_id", "total", "out_of", "has_had_total", "digest", "scores")
        session.add(RecordedGrade(student=record, **{name: getattr(row, name) for name in names}))
    return other


def records_of(session: Session, *students: Student) -> list[int]:
    """Return the ids of all the records that make up these students."""
    found: list[int] = []
    newest = [student.person.id for student in students]
    while newest:
        found += newest
        joined = sa.select(Student.id).where(is_among(Student.joined_to_id, newest))
        newest = list(session.scalars(joined))
    return found
