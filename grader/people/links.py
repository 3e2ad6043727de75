"""Personal links to the served course: making, exporting, revoking and renewing them."""

import secrets
from collections.abc import Callable

import sqlalchemy as sa
from sqlalchemy.orm import Session

from grader.errors import StatgradeError
from grader.gradebook.schema import Link, Role, Student
from grader.lms.sheet import to_csv
from grader.people.directory import all_students
from grader.people.joins import records_of
from grader.submission.entries import plain

OWNER = "Instructor"
MAX_NAME_LENGTH = 80


def add_missing(session: Session) -> None:
    """Make a link for each student in the class who has never had one."""
    has_link = sa.exists().where(Link.student_id == Student.id)
    query = sa.select(Student.id).filter_by(status="enrolled", joined_to_id=None).where(~has_link)
    rows = [{"role": "student", "student_id": n, "token": _token()} for n in session.scalars(query)]
    if rows:
        session.execute(sa.insert(Link), rows)


def of_students(session: Session) -> dict[Student, Link | None]:
    """Return each student in the class, with their first link that has not been revoked."""
    enrolled = (s for s in all_students(session) if s.status == "enrolled" and not s.joined_to)
    found: dict[Student, Link | None] = dict.fromkeys(enrolled)
    for link in session.scalars(sa.select(Link).order_by(Link.id.desc())):
        if link.student and link.works:
            found[link.student.person] = link
    return found


def of_staff(session: Session) -> list[Link]:
    return list(session.scalars(sa.select(Link).where(Link.role != "student").order_by(Link.id)))


def with_token(session: Session, token: str) -> Link | None:
    link = session.scalar(sa.select(Link).filter_by(token=token))
    return link if link and link.works else None


def add_staff(session: Session, name: str, role: Role) -> None:
    name = " ".join(plain(name).split())
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise StatgradeError(f"Give a name of at most {MAX_NAME_LENGTH} characters.")
    if name.casefold() in (link.name.casefold() for link in of_staff(session)):
        raise StatgradeError(f"The staff has a {name} already, and the log must tell them apart.")
    session.add(Link(role=role, staff_name=name, token=_token()))


def of_owner(session: Session) -> Link:
    """Return the link of whoever starts the server. It is renewed if it was revoked."""
    link = session.scalar(sa.select(Link).filter_by(role="instructor", staff_name=OWNER))
    link = link or Link(role="instructor", staff_name=OWNER, student=None)
    link.token = link.token or _token()
    session.add(link)
    return link


def revoke(session: Session, holder: Link | Student, *, renew: bool) -> Link:
    """End a staff member's link, or all of a student's. With `renew`, they get a new one."""
    if isinstance(holder, Link):
        held = [holder]
    else:
        query = sa.select(Link).where(Link.student_id.in_(records_of(session, holder)))
        held = list(session.scalars(query)) or [Link(role="student", student=holder)]
    for link in held:
        link.token = _token() if renew and link is held[0] else None
        session.add(link)
    return held[0]


def links_csv(session: Session, address: Callable[[Link], str]) -> str:
    """Return the students' links as a table for a mail merge."""
    rows = [
        [student.name, student.number or student.name, _email(student), address(link)]
        for student, link in of_students(session).items()
        if link
    ]
    return to_csv([["name", "id", "email", "link"], *rows])


def _email(student: Student) -> str:
    addresses = (i.value for i in reversed(student.identities) if i.is_current and "@" in i.value)
    return next(addresses, "")


def _token() -> str:
    return secrets.token_hex(20)  # which no mail program cuts short, as it may at a dash
