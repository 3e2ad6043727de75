"""Keeping an assignment's work and marks when its file is renamed."""

import shlex
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.orm import Session

from grader.assignments.files import AssignmentFiles
from grader.assignments.layout import assignment_names, output_folder
from grader.assignments.settings import read_settings
from grader.errors import StatgradeError, did_you_mean
from grader.gradebook.database import is_among
from grader.gradebook.schema import WEB, Assignment, Attempt, Base, LogEntry, Mark, Override
from grader.intake.records import AssignmentRecords

SET_ASIDE = ".replaced-"  # begins the name of an assignment whose own name another has taken


def stored_assignment(session: Session, name: str) -> Assignment | None:
    return session.scalar(sa.select(Assignment).filter_by(name=name))


def refuse_if_renamed(session: Session, files: AssignmentFiles) -> None:
    """Stop if a new assignment looks like a stored one whose file is gone."""
    present = assignment_names(files.file.parent)
    for old in session.scalars(sa.select(Assignment).where(Assignment.name.not_in(present))):
        is_used = old.is_open or _has(session, old, Attempt, Override)
        is_alike = not set(old.exercises).isdisjoint(files.settings.exercises)
        if is_used and is_alike and not old.name.startswith(SET_ASIDE):
            command = shlex.join(["statgrade", "rename", f"{old.name}.toml", str(files.file)])
            raise StatgradeError(
                f"{files.file.name} is new, and {old.name}.toml, which had the same exercises, is "
                f"gone. If it was renamed, `{command}` carries over its work and marks. If not, "
                f"put {old.name}.toml back, or grade once with --new."
            )


def rename(session: Session, old_name: str, new_file: Path, author: str) -> bool:
    """Give a stored assignment a new name. Its file and its reports follow, if they have not.

    Returns whether that set aside work which had been graded under the new name.
    """
    if not (assignment := stored_assignment(session, old_name)):
        names = session.scalars(sa.select(Assignment.name))
        raise StatgradeError(f"The gradebook has no {old_name}.{did_you_mean(old_name, names)}")
    if new_file.suffix != ".toml":
        raise StatgradeError(f"The new name must end in .toml: {new_file.name}.toml.")
    old_file, present = new_file.with_name(f"{old_name}.toml"), assignment_names(new_file.parent)
    if {old_name, new_file.stem} <= present:
        raise StatgradeError(f"Both {old_file.name} and {new_file.name} exist. Remove one of them.")
    if present.isdisjoint({old_name, new_file.stem}):
        raise StatgradeError(f"There is no file called {new_file}.")
    read_settings(old_file if old_name in present else new_file)  # before anything is moved
    if other := stored_assignment(session, new_file.stem):
        uploads = sa.select(Attempt.id).filter_by(assignment_id=other.id, system=WEB)
        if _has(session, other, Mark, Override) or session.scalar(uploads.limit(1)):
            problem = f"The gradebook has marks or uploads for {other.name} too"
            raise StatgradeError(f"{problem}, which this would replace. Choose another name.")
        other.name = f"{SET_ASIDE}{other.id}"
        session.flush()
    assignment.name = new_file.stem
    reason = f"from {old_file.name} to {new_file.name}"
    session.add(LogEntry(assignment_id=assignment.id, kind="rename", author=author, reason=reason))
    if old_name in present:
        old_file.rename(new_file)
    if output_folder(old_file).is_dir() and not output_folder(new_file).exists():
        output_folder(old_file).rename(output_folder(new_file))
    return bool(other and _has(session, other, Attempt))


def copy_of(records: AssignmentRecords) -> str | None:
    """Return the name of an older assignment with the same exercises and mostly the same work."""
    digests = {attempt.digest for attempt in records.attempts}
    query = sa.select(Assignment, sa.func.count(Attempt.digest.distinct())).join(Attempt)
    query = query.where(Assignment.id < records.assignment.id, is_among(Attempt.digest, digests))
    for older, shared in records.session.execute(query.group_by(Assignment.id)):
        is_alike = older.exercises == records.settings.exercises and 2 * shared > len(digests)
        if is_alike and not older.name.startswith(SET_ASIDE):
            return older.name
    return None


def _has(session: Session, assignment: Assignment, *tables: type[Base]) -> bool:
    rows = (sa.select(table.id).filter_by(assignment_id=assignment.id) for table in tables)
    return any(session.scalar(query.limit(1)) for query in rows)
