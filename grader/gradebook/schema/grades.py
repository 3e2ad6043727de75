"""The tables of results, of what staff decide, and of the log. Rows are added, and not edited."""

from typing import Literal

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.gradebook.schema.base import AssignmentId, AttemptId, Base, StudentId, now
from grader.gradebook.schema.people import Student


def _results_table(name: str) -> sa.Table:
    texts = ("digest", "exercise", "version", "at", "status")
    return sa.Table(
        name,
        Base.metadata,
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("assignment_id", sa.ForeignKey("assignments.id"), nullable=False),
        *(sa.Column(text, sa.Text, nullable=False) for text in texts),
        sa.Column("share", sa.Float),
        sa.Column("environment", sa.JSON, nullable=False),
        sa.Column("report", sa.JSON, nullable=False),
        sa.Column("examples", sa.LargeBinary, nullable=False),
        sa.Column("is_outdated", sa.Boolean, nullable=False),  # a regrade is still to reach it
        sa.Index(f"{name}_by_work", "assignment_id", "digest", "exercise"),
    )


results = _results_table("results")  # on hidden data
checks = _results_table("checks")  # on public data, which an upload is shown at once


class Points(Base):
    """Points that a person gave, as a share: `points` of `out_of`, the maximum at that time."""

    __abstract__ = True

    assignment_id: Mapped[AssignmentId]
    item: Mapped[str]
    points: Mapped[float | None]
    out_of: Mapped[float | None]  # None until the file of a migrated assignment has been read

    def worth(self, maximum: float) -> float | None:
        """Return the same share of today's maximum. Points out of 0 show no share."""
        if self.points is None or (self.out_of == 0 and maximum):
            return None
        scaled = self.points * maximum / self.out_of if self.out_of else self.points
        return min(round(scaled, 6), maximum)


class RubricLine(Points):
    """A line of an item's rubric. One without points is a comment to use again."""

    __tablename__ = "rubric_lines"

    text: Mapped[str]
    is_removed: Mapped[bool] = mapped_column(default=False)  # marks that have it keep it


class Decision(Points):
    """What marks and overrides share. One without points takes back the one before."""

    __abstract__ = True

    comment: Mapped[str]
    source: Mapped[str] = mapped_column(default="")  # the sheet that it was imported from
    author: Mapped[str]
    at: Mapped[str] = mapped_column(default=now)


ticks = sa.Table(
    "ticks",
    Base.metadata,
    sa.Column("mark_id", sa.ForeignKey("marks.id"), primary_key=True),
    sa.Column("line_id", sa.ForeignKey("rubric_lines.id"), primary_key=True),
)


class Mark(Decision):
    """A mark by hand for one item of an attempt, which counts for all who share that attempt.

    The item is under `by_hand`, or is an exercise that waited for review.
    With a student, it counts for that student alone. Someone with no attempt is marked so.
    """

    __tablename__ = "marks"

    attempt_id: Mapped[AttemptId | None]
    student_id: Mapped[StudentId | None]

    student: Mapped[Student | None] = relationship()
    lines: Mapped[list[RubricLine]] = relationship(
        secondary=ticks, lazy="joined", order_by=RubricLine.id
    )


class Override(Decision):
    """One student's score for an exercise, an item or the total, whichever attempt counts."""

    __tablename__ = "overrides"

    student_id: Mapped[StudentId]
    digest: Mapped[str]  # of the attempt that counted when it was given

    student: Mapped[Student] = relationship()


class Choice(Base):
    """The attempt that staff chose to count. It holds until a newer attempt comes in."""

    __tablename__ = "choices"

    assignment_id: Mapped[AssignmentId]
    attempt_id: Mapped[AttemptId | None]  # None takes the choice back
    among: Mapped[list[int]] = mapped_column(sa.JSON)  # the attempts that it was chosen from


class KeptScore(Base):
    """The least share that some work gets for an exercise, after a regrade that never lowers."""

    __tablename__ = "kept_scores"

    assignment_id: Mapped[AssignmentId]
    digest: Mapped[str]
    exercise: Mapped[str]
    share: Mapped[float]


class RecordedGrade(Base):
    """A student's grade as it stood after the last change, by which the next change is noticed."""

    __tablename__ = "recorded_grades"

    assignment_id: Mapped[AssignmentId]
    student_id: Mapped[StudentId]
    total: Mapped[float | None]  # None while it waits
    out_of: Mapped[float | None]  # None where there is no grade
    has_had_total: Mapped[bool]
    digest: Mapped[str]  # of the attempt that counted
    scores: Mapped[dict[str, float | None]] = mapped_column(sa.JSON)  # by exercise

    student: Mapped[Student] = relationship()


class LogEntry(Base):
    """Something that was done, by whom and when. A regrade is one, with the changes it made."""

    __tablename__ = "log"

    assignment_id: Mapped[AssignmentId | None]  # None for what concerns the whole course
    kind: Mapped[
        Literal[
            "mark",
            "override",
            "review",
            "choose",
            "forget",
            "regrade",
            "open",
            "release",
            "reopen",
            "grade",
            "upload",
            "edit",
            "rename",
            "roster",
            "join",
            "separate",
        ]
    ]
    student_id: Mapped[StudentId | None]
    student_key: Mapped[str] = mapped_column(default="")
    item: Mapped[str] = mapped_column(default="")
    points: Mapped[float | None]
    reason: Mapped[str] = mapped_column(default="")
    author: Mapped[str]
    at: Mapped[str] = mapped_column(default=now)

    student: Mapped[Student | None] = relationship()
    changes: Mapped[list["Change"]] = relationship(back_populates="entry", order_by="Change.id")


class Change(Base):
    """One student's total before and after, with each score that changed for the same work."""

    __tablename__ = "changes"

    entry_id: Mapped[int] = mapped_column(sa.ForeignKey("log.id"), index=True)
    student_id: Mapped[StudentId]
    student_key: Mapped[str]
    before: Mapped[float | None]
    before_out_of: Mapped[float | None]
    after: Mapped[float | None]
    after_out_of: Mapped[float | None]
    scores: Mapped[dict[str, list[float | None]]] = mapped_column(sa.JSON)

    entry: Mapped[LogEntry] = relationship(back_populates="changes")
