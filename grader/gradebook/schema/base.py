"""What all tables share."""

from datetime import UTC, datetime
from typing import Annotated, Any, ClassVar, Literal

import sqlalchemy as sa
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

AssignmentId = Annotated[int, mapped_column(sa.ForeignKey("assignments.id"), index=True)]
StudentId = Annotated[int, mapped_column(sa.ForeignKey("students.id"), index=True)]
AttemptId = Annotated[int, mapped_column(sa.ForeignKey("attempts.id"), index=True)]


class Base(DeclarativeBase):
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: sa.Text,
        float: sa.Float,
        Literal: sa.Text,
    }

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
