"""Ordering a regrade. It is stored before any grading, so it holds even if it is cut short."""

import sqlalchemy as sa

from grader.gradebook.schema import KeptScore, LogEntry
from grader.grades import log
from grader.intake.records import AssignmentRecords


def order_regrade(
    records: AssignmentRecords, author: str, *, never_lower: bool, everything: bool = False
) -> LogEntry:
    """Flag the results that could now come out differently, and return the regrade's log entry.

    The latest regrade decides whether higher scores are kept. No result is ever deleted, so a
    later regrade can undo that choice, either way.
    """
    session, number = records.session, records.assignment.id
    session.execute(sa.delete(KeptScore).filter_by(assignment_id=number))
    best = records.results.best_shares() if never_lower else {}
    kept = [
        {"assignment_id": number, "digest": digest, "exercise": exercise, "share": share}
        for (digest, exercise), share in best.items()
        if share
    ]
    if kept:
        session.execute(sa.insert(KeptScore), kept)
    # An instructor's own exercise may depend on anything.
    files = records.files
    repeatable = {e.name: files.versions[e.name] for e in files.exercises if not e.is_own}
    records.results.order_regrade({} if everything else repeatable)
    return log.add_entry(records, "regrade", author, reason="never lower" if never_lower else "")


def last_regrade(records: AssignmentRecords) -> LogEntry | None:
    query = sa.select(LogEntry).filter_by(assignment_id=records.assignment.id, kind="regrade")
    return records.session.scalar(query.order_by(LogEntry.id.desc()).limit(1))
