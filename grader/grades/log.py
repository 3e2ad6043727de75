"""The log: who did what and when, and which totals it changed."""

import getpass
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session, selectinload

from grader.gradebook.schema import Change, LogEntry, Student
from grader.intake.records import AssignmentRecords
from grader.report.words import points


def user_name() -> str:
    """Return who is running this command."""
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a user with no name, as in some containers
        return ""


def add_entry(
    records: AssignmentRecords, kind: str, author: str, student: Student | None = None, **more: Any
) -> LogEntry:
    key = records.key(student) if student else ""
    entry = LogEntry(
        assignment_id=records.assignment.id,
        kind=kind,
        author=author,
        student=student,
        student_key=key,
        **more,
    )
    records.session.add(entry)
    return entry


def entries(session: Session, assignment_id: int | None) -> list[LogEntry]:
    """Return an assignment's log, or with None the course's own, from first to last."""
    return list(session.scalars(_log_of(assignment_id).order_by(LogEntry.id)))


def with_changes(session: Session, assignment_id: int, limit: int) -> list[LogEntry]:
    """Return the last few entries that changed a grade, newest first."""
    query = _log_of(assignment_id).where(LogEntry.changes.any())
    return list(session.scalars(query.order_by(LogEntry.id.desc()).limit(limit)))


def _log_of(assignment_id: int | None) -> sa.Select[Any]:
    query = sa.select(LogEntry).filter_by(assignment_id=assignment_id)
    return query.options(selectinload(LogEntry.changes))


def entry_text(entry: LogEntry) -> str:
    value = (points(entry.points) or "taken back") if entry.item else ""
    return "  ".join(filter(None, (entry.kind, entry.student_key, entry.item, value, entry.reason)))


def lines(log: list[LogEntry]) -> Iterator[str]:
    """Yield a line for each entry, and under it one for each grade that it changed."""
    for entry in log:
        yield "  ".join(filter(None, (entry.at, entry.author, entry_text(entry)))).replace(
            "\n", " "
        )
        yield from (f"    {change_text(change)}" for change in entry.changes)


def change_text(change: Change, name: str = "", *, with_scores: bool = True) -> str:
    """Say whose total changed, from what and to what, and which scores did."""
    before = _total_text(change.before, change.before_out_of)
    after = _total_text(change.after, change.after_out_of)
    total = f"from {before} to {after}" if before != after else f"still {after}"
    scores = ", ".join(
        f"{item} from {points(old) or 'waiting'} to {points(new) or 'waiting'}"
        for item, (old, new) in change.scores.items()
    )
    return (
        f"{name or change.student_key}: {total}{f' ({scores})' if scores and with_scores else ''}"
    )


def _total_text(total: float | None, out_of: float | None) -> str:
    if out_of is None:
        return "no grade"
    return "waiting" if total is None else f"{points(total)}/{points(out_of)}"
