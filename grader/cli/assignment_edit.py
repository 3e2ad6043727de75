"""What the commands that change one assignment share: the edit, its reports, and what they say."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from grader.cli import class_options as shared
from grader.grades.notices import summary_of
from grader.grades.reports import Reports
from grader.intake.records import AssignmentRecords
from grader.teaching.course import opened


@dataclass
class CommandEdit:
    """What a command changes. Its `sentences` and `warnings` are shown once that is saved."""

    records: AssignmentRecords
    author: str
    sentences: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    imported_sheet: Path | None = None


@contextlib.contextmanager
def editing(assignment: Path, kind: str, out: Path | None) -> Iterator[CommandEdit]:
    """Open an assignment for a change. Afterwards, renew its reports and say what changed."""
    with opened(assignment) as (course, files), course.editing(kind) as edit:
        reports = Reports(files, out)
        edit.catch_up(records := edit.assignment(files))
        yield (change := CommandEdit(records, edit.author))
        edit.finish()
        if change.imported_sheet and (kept := reports.put_away(change.imported_sheet)):
            change.sentences.append(f"The sheet that you filled in is kept as {kept}.")
        shared.say(change.sentences)
        shared.warn(change.warnings)
        shared.show_changes(edit.changed_totals())
        summary = summary_of(grades := edit.grades[files.name])
        reports.write(grades, summary)
        shared.warn(summary.unsettled)
