"""Keeping an assignment's work and marks when its file is renamed."""

import shlex
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.orm import Session

from grader.assignments.files import AssignmentFiles
from grader.assignments.layout import assignment_names, output_folder
from grader.assignments.settings import read_settings
from grader.errors import StatgradeError, did_you_mean
from grader.gradebook.schema import Assignment, Attempt, LogEntry, Override


def stored_assignment(session: Session, name: str) -> Assignment | None:
    return session.scalar(sa.select(Assignment).filter_by(name=name))


def refuse_if_renamed(session: Session, files: AssignmentFiles) -> None:
    """Stop if a new assignment looks like a stored one whose file is gone."""
    present = assignment_names(files.file.parent)
    for old in session.scalars(sa.select(Assignment).where(Assignment.name.not_in(present))):
        if not set(old.exercises).isdisjoint(files.settings.exercises) and _is_used(session, old):
            command = shlex.join(["statgrade", "rename", f"{old.name}.toml", str(files.file)])
            raise StatgradeError(
                f"{files.file.name} is new, and {old.name}.toml, which had the same exercises, is "
                f"gone. If it was renamed, `{command}` carries over its work and marks. If not, "
                f"put {old.name}.toml back, or grade once with --new."
            )


def rename(session: Session, old_name: str, new_file: Path, author: str) -> None:
    """Give a stored assignment a new name. Its file and its reports follow, if they have not."""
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
        if _is_used(session, other):
            raise StatgradeError(
                f"The gradebook has work for {other.name} too. Choose another name."
            )
        other.name = f".unused-{other.id}"
        session.flush()
    assignment.name = new_file.stem
    reason = f"from {old_file.name} to {new_file.name}"
    session.add(LogEntry(assignment_id=assignment.id, kind="rename", author=author, reason=reason))
    if old_name in present:
        old_file.rename(new_file)
    if output_folder(old_file).is_dir() and not output_folder(new_file).exists():
        output_folder(old_file).rename(output_folder(new_file))


def _is_used(session: Session, assignment: Assignment) -> bool:
    rows = (
        sa.select(table.id).filter_by(assignment_id=assignment.id) for table in (Attempt, Override)
    )
    return assignment.is_open or any(session.scalar(query.limit(1)) for query in rows)
