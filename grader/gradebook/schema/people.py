"""The tables of people. Nobody is ever deleted, since their work stays."""

from typing import Literal

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.gradebook.schema.base import AssignmentId, Base, StudentId

Role = Literal["student", "staff", "instructor"]


class Student(Base):
    """A student's record. It is "unlisted" until a roster lists it: only work or a team named it.

    Two records of one person are joined by `joined_to` alone. Nothing else is moved, so that a
    join can be undone. Code that asks whose something is compares `person`.
    """

    __tablename__ = "students"

    name: Mapped[str]
    number: Mapped[str]  # the first id on their row of the roster
    key: Mapped[str]  # names their row and their files in the reports
    status: Mapped[Literal["enrolled", "left", "unlisted"]]
    joined_to_id: Mapped[StudentId | None]
    is_kept_apart: Mapped[bool] = mapped_column(default=False)  # staff undid a join

    joined_to: Mapped["Student | None"] = relationship(remote_side="Student.id")
    identities: Mapped[list["Identity"]] = relationship(back_populates="student")

    @property
    def person(self) -> "Student":
        """Return the record that stands for this student: the one it was joined to, or itself."""
        return self.joined_to.person if self.joined_to else self


class Identity(Base):
    """One way to name a student: an id or address, another name, or an account in downloads.

    `system` is the LMS that gave it. One with an assignment holds there alone, as Moodle's
    participant numbers do. An id that a later roster replaced is no longer current.
    """

    __tablename__ = "identities"

    student_id: Mapped[StudentId]
    kind: Mapped[Literal["id", "name", "account"]]
    system: Mapped[str]
    value: Mapped[str]
    assignment_id: Mapped[AssignmentId | None]
    is_current: Mapped[bool]

    student: Mapped[Student] = relationship(back_populates="identities")


class Link(Base):
    """A personal link to the served course. `token` is None once it is revoked."""

    __tablename__ = "links"

    role: Mapped[Role]
    student_id: Mapped[StudentId | None]
    staff_name: Mapped[str] = mapped_column(default="")
    token: Mapped[str | None] = mapped_column(unique=True)

    student: Mapped[Student | None] = relationship(lazy="joined")

    @property
    def name(self) -> str:
        return self.student.person.name if self.student else self.staff_name

    @property
    def works(self) -> bool:
        """Tell whether it signs in. A student's link stops while they are out of the class."""
        return bool(self.token) and (not self.student or self.student.person.status == "enrolled")


class RosterFile(Base):
    """A roster that was imported. `export` fills in the newest, unless it is given another."""

    __tablename__ = "rosters"

    assignment_id: Mapped[AssignmentId | None]
    name: Mapped[str]
    digest: Mapped[str]
    content: Mapped[bytes] = mapped_column(sa.LargeBinary, deferred=True)
