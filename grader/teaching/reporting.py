"""Reports and exports. They change nothing in the gradebook."""

from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sa

from grader.assignments.layout import assignment_names
from grader.gradebook.schema import Assignment, Attempt
from grader.grades import log
from grader.grades.changes import record_changes
from grader.grades.grade import Grades
from grader.grades.term import term_table
from grader.report.words import listing
from grader.storage import private_folder, write_file
from grader.teaching.course import Course
from grader.teaching.renaming import SET_ASIDE

TERM_FOLDER = "term-graded"


def unrecorded_changes(grades: Grades) -> list[str]:
    """Return a line for each total that differs from the last one told, as after an edit."""
    return [log.change_text(change) for change in record_changes(grades)]


def write_term(course: Course) -> tuple[Path, list[str], list[str]]:
    """Write the term's table. Returns its file, the notices, and any totals that have changed."""
    notices: list[str] = []
    changed: list[str] = []
    with course.database.reading() as session:
        has_work = sa.select(sa.func.min(Attempt.id)).where(Attempt.assignment_id == Assignment.id)
        order = has_work.scalar_subquery().nulls_last()
        names = list(session.scalars(sa.select(Assignment.name).order_by(order, Assignment.id)))

    def each_assignment() -> Iterator[Grades]:
        present = assignment_names(course.folder)
        for name in (name for name in names if not name.startswith(SET_ASIDE)):
            if name not in present:
                advice = "If it was renamed, `statgrade rename` carries them over"
                notices.append(f"{name}.toml is gone, so its grades are left out. {advice}.")
                continue
            (files := course.files(name)).require_tables()
            with course.reading(files) as records:
                yield (grades := Grades(records))
                notices.extend(records.assignment.problems)
                changed.extend(f"{name}, {line}" for line in unrecorded_changes(grades))

    table, absent = term_table(each_assignment())
    if absent:
        notices.append(f"Left out, with no grade all term: {listing(absent, len(absent))}.")
    private_folder(course.folder / TERM_FOLDER)
    write_file(file := course.folder / TERM_FOLDER / "term.csv", table.encode())
    return file, notices, changed
