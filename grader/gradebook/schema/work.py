"""The tables of assignments, teams and attempts."""

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.gradebook.schema.base import AssignmentId, Base, StudentId
from grader.gradebook.schema.people import Student

WEB = "web"  # the `system` of work that was uploaded to a served course
StoredFile = tuple[str, int, str, str]  # its path, size, hash, and name in the download
Extensions = list[float | str]  # each a number of days, which follows the due time, or a time

files = sa.Table(
    "files",
    Base.metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("packed", sa.LargeBinary, nullable=False),
)


class Assignment(Base):
    """An assignment. Its settings stay in its file, and `name` is that file's stem."""

    __tablename__ = "assignments"

    name: Mapped[str] = mapped_column(unique=True)
    is_open: Mapped[bool] = mapped_column(default=False)
    is_released: Mapped[bool] = mapped_column(default=False)
    # The rest is from when its files were last applied to the gradebook.
    files_digest: Mapped[str] = mapped_column(default="")
    exercises: Mapped[list[str]] = mapped_column(sa.JSON, default=list)
    problems: Mapped[list[str]] = mapped_column(sa.JSON, default=list)
    # The student that each name in those files was matched to.
    names: Mapped[dict[str, int]] = mapped_column(sa.JSON, default=dict, deferred=True)


class Participant(Base):
    """What is known of one student in one assignment, besides their work and their team."""

    __tablename__ = "participants"

    assignment_id: Mapped[AssignmentId]
    student_id: Mapped[StudentId]
    extensions: Mapped[Extensions] = mapped_column(sa.JSON, default=list)
    has_seen_results: Mapped[bool] = mapped_column(default=False)
    # Set by a migration, for a member of a group who had been graded on their own work.
    works_alone: Mapped[bool] = mapped_column(default=False)
    # The rest is from their row of the roster that was given with the assignment.
    roster_key: Mapped[str] = mapped_column(default="")  # if it is not their usual key
    roster_group: Mapped[str] = mapped_column(default="")
    roster_time: Mapped[str] = mapped_column(default="")
    roster_due: Mapped[str] = mapped_column(default="")
    is_draft: Mapped[bool] = mapped_column(default=False)
    draft_time: Mapped[str | None]  # the last `roster_time` that was only a draft's

    student: Mapped[Student] = relationship()


class Team(Base):
    """Students who share their attempts and their longest extension in one assignment."""

    __tablename__ = "teams"

    assignment_id: Mapped[AssignmentId]
    name: Mapped[str]


class Membership(Base):
    """A student's place in a team. It is kept after they leave, with what each side keeps."""

    __tablename__ = "memberships"

    assignment_id: Mapped[AssignmentId]
    team_id: Mapped[int] = mapped_column(sa.ForeignKey("teams.id"), index=True)
    student_id: Mapped[StudentId]
    joined_after: Mapped[int]  # the last batch of attempts before they joined
    joined_later: Mapped[bool]  # the team had members already
    has_left: Mapped[bool]
    kept_attempts: Mapped[list[int]] = mapped_column(sa.JSON, default=list)
    # The team's extensions, which still cover those attempts, and their own, which the team keeps.
    kept_extensions: Mapped[Extensions] = mapped_column(sa.JSON, default=list)
    extensions_left_behind: Mapped[Extensions] = mapped_column(sa.JSON, default=list)

    team: Mapped[Team] = relationship(lazy="joined")
    student: Mapped[Student] = relationship()


class Attempt(Base):
    """One piece of work that was handed in. It belongs to its team, or else to its student."""

    __tablename__ = "attempts"

    assignment_id: Mapped[AssignmentId]
    student_id: Mapped[StudentId]  # who sent it
    team_id: Mapped[int | None] = mapped_column(sa.ForeignKey("teams.id"), index=True)
    batch: Mapped[int]  # larger for a later import
    is_forgotten: Mapped[bool] = mapped_column(default=False)

    # What the download or the upload said.
    system: Mapped[str]
    sender_id: Mapped[str]
    sender_name: Mapped[str]
    sender_key: Mapped[str]
    time: Mapped[str]
    is_late: Mapped[bool | None]
    serial: Mapped[int]

    # Its time according to a Moodle worksheet, and according to the `times` file. Several times
    # are the rows that could be its own. None means that too few rows are listed to tell.
    roster_time: Mapped[str] = mapped_column(default="")
    listed_times: Mapped[list[str] | None] = mapped_column(sa.JSON, default=list)

    digest: Mapped[str]
    files: Mapped[list[StoredFile]] = mapped_column(sa.JSON)
    problem: Mapped[str] = mapped_column(default="")  # why its files could not be listed
    is_our_fault: Mapped[bool] = mapped_column(default=False)

    student: Mapped[Student] = relationship()
    team: Mapped[Team | None] = relationship()
