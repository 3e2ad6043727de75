"""What goes back to an LMS: its own gradebook file filled in, and a zip of feedback.

Exporting changes nothing in the gradebook. The file only says which row each grade goes in.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import sqlalchemy as sa

from grader.errors import StatgradeError
from grader.gradebook.schema import Attempt, RosterFile
from grader.grades.grade import Grade, Grades
from grader.grades.notices import doubtful_namesakes, summary_of
from grader.grades.reports import Reports
from grader.intake.applying import unknown_extensions
from grader.intake.records import AssignmentRecords
from grader.lms import PLAIN, SYSTEMS
from grader.lms.roster import Roster
from grader.lms.sheet import folded
from grader.lms.system import Column, Entry, Feedback, Person
from grader.people.directory import Directory
from grader.people.names import same_id
from grader.people.roster_import import was_imported
from grader.people.roster_matching import match_roster, new_student
from grader.report import plain_text
from grader.report.words import count, listing, points
from grader.storage import zipped

SHARED = "This is the group's score, before any marks by hand and any late penalty."


@dataclass(frozen=True)
class Exported:
    """What an export wrote. `size` is the number of grades in the file."""

    system: str
    size: int
    grades: Path
    feedback: Path | None
    notices: list[str]


def export(grades: Grades, roster: Roster | None, column_name: str, out: Path | None) -> Exported:
    """Fill in an LMS's gradebook file: the one given, or else the last that was imported."""
    records = grades.records
    roster = roster or _imported_roster(records)
    if not roster or roster.system is PLAIN:
        raise StatgradeError(f"Give the gradebook file as {', '.join(SYSTEMS)} exports it.")
    column = _column(roster, column_name, [records.settings.title, records.name])
    rows, summary = _rows(grades, roster), summary_of(grades)
    ready = [grade for grade in grades.all if grade.result.total is not None]
    _refuse_doubtful_penalties(records, ready)
    ours = summary.max_total
    scale = column.maximum / ours if column.maximum and ours else 1
    entries = {
        rows[grade].row: Entry((grade.result.total or 0) * scale, plain_text.scores(grade.result))
        for grade in ready
        if grade in rows
    }
    upload = roster.system.upload(roster.sheet, column, dict(sorted(entries.items())))
    if not (size := len(entries) - upload.left_out):
        unmatched = f"None of the {count(len(ready), 'student')} with a total has a row to fill in"
        cause = f"{unmatched} in {roster.name}. Is it this class's file?" if ready else ""
        waiting = [sentence for sentence in summary.unsettled if sentence.startswith("No total")]
        raise StatgradeError(f"There is no grade to export. {cause or ' '.join(waiting)}".strip())
    reports = Reports(records.files, out)
    reports.write(grades, summary)
    file = reports.write_file("upload/grades.csv", upload.text)
    (reports.folder / "upload/feedback.zip").unlink(missing_ok=True)
    bundle = _feedback([grade for grade in ready if grade in rows], grades, reports)
    feedback = reports.write_file("upload/feedback.zip", bundle) if bundle else None
    notices = [*summary.unsettled, *upload.notes, *_notices(records, roster, column, ready, rows)]
    return Exported(roster.system.name, size, file, feedback, notices)


def _imported_roster(records: AssignmentRecords) -> Roster | None:
    """Return the newest LMS file: this assignment's own, or else one that serves all term."""
    query = sa.select(RosterFile).order_by(RosterFile.id.desc())
    files = list(records.session.scalars(query))
    own = [file for file in files if file.assignment_id == records.assignment.id]
    for file in own + files:
        roster = Roster.of(file.name, file.content)
        if roster.system is not PLAIN and (file in own or not roster.system.ids_change):
            return roster
    return None


def _rows(grades: Grades, roster: Roster) -> dict[Grade, Person]:
    """Return each grade's row. A row that two grades could go in gets neither."""
    records = grades.records
    attempts = list(records.session.scalars(sa.select(Attempt)))
    match = match_roster(roster, records.directory, attempts)
    rows = {student: row for row, student in match.listed.items()} | match.unlisted
    if aliases := {same_id(key): who for key, who in records.settings.students.items()}:
        row_of = {new_student(row, roster, records.assignment.id): row for row in roster.people}
        in_file = Directory(row_of, records.assignment.id)
        for grade in grades.all:
            keys = [grade.key, *(a.sender_key for a in grade.attempts if not a.team)]
            who = next(filter(None, (aliases.get(same_id(key)) for key in keys)), "")
            if len(found := in_file.lookup(who)) == 1 and grade.student not in rows:
                rows[grade.student] = row_of[found[0]]
    claims, doubtful = defaultdict(list), doubtful_namesakes(grades)
    for grade in (grade for grade in grades.all if grade.student in rows and grade not in doubtful):
        claims[rows[grade.student]].append(grade)
    return {claimants[0]: row for row, claimants in claims.items() if len(claimants) == 1}


def _column(roster: Roster, name: str, titles: list[str]) -> Column:
    columns, header = roster.system.columns(roster.sheet), roster.sheet.header
    wanted = set(map(folded, [name] if name else titles))
    found = [
        c for c in columns if not c.title or wanted & {folded(c.title), folded(header[c.place])}
    ]
    if len(found) != 1:
        choices = "; ".join(header[column.place] for column in found or columns) or "there is none"
        problem = f"{roster.name} has no single column called {name or titles[0]!r}"
        raise StatgradeError(f"{problem}. Set `title` to its name, or pass --column: {choices}.")
    return found[0]


def _refuse_doubtful_penalties(records: AssignmentRecords, ready: list[Grade]) -> None:
    """Stop while an extension has no student, since it may be meant for one who is penalised."""
    unknown = unknown_extensions(records)
    if unknown and records.directory.has_roster and any(grade.is_penalised for grade in ready):
        problems = [p for p in records.assignment.problems if repr(unknown[0]) in p]
        raise StatgradeError(
            f"{' '.join(problems[:1])} Mend it before late penalties are exported."
        )


def _notices(
    records: AssignmentRecords,
    roster: Roster,
    column: Column,
    ready: list[Grade],
    rows: dict[Grade, Person],
) -> Iterator[str]:
    ours = points(ready[0].result.max_total)
    if absent := [grade.key for grade in ready if grade not in rows]:
        yield f"Left out, since no row of {roster.name} is certainly theirs: {listing(absent)}."
    if not column.maximum:
        cause = f"{roster.name} gives no maximum for this column"
        yield f"Could not scale, since {cause}. The totals are out of {ours}."
    elif points(column.maximum) != ours:
        yield f"Totals out of {ours} were scaled to {points(column.maximum)}."
    if late := [grade.key for grade in ready if grade.is_penalised and grade in rows]:
        twice = f"If {roster.system.name} has a late policy of its own, it will deduct again"
        included = f"A late penalty is included in {count(len(late), 'grade')}"
        yield f"{included} ({listing(late)}). {twice}."
    has_dates = records.settings.policy.costs and any(
        row.time or row.due or row.extension for row in roster.people
    )
    if has_dates and not was_imported(records.session, roster, records.assignment.id):
        yield (
            f"The times and due dates in {roster.name} were not used, since exporting changes no "
            "grade. To use them, run `statgrade grade` with it as --roster."
        )


def _feedback(exported: list[Grade], grades: Grades, reports: Reports) -> bytes:
    files: dict[str, bytes] = {}
    sharing = Counter(grade.attempt for grade in grades.all)
    for grade in exported:
        attempt, result = grade.attempt, grade.result
        if not attempt or not attempt.files or attempt.system not in SYSTEMS:
            continue
        if is_shared := sharing[attempt] > 1:  # the whole group reads it
            result = replace(grade.graded, notes=[*grade.graded.notes, SHARED])
        # The LMS files it with the newest attempt, whichever one counts.
        last = [each for each in grade.attempts if each.system == attempt.system][-1]
        graded = {item.file for item in result.exercises}
        source = max(
            last.files or attempt.files,
            key=lambda file: (file[0] in graded, file[0].endswith((".ipynb", ".zip", ".py"))),
        )[3]
        page = partial(reports.page, attempt.sender_name if is_shared else grade.key, result)
        text = partial(plain_text.report, result, grades.records.settings.feedback)
        files |= SYSTEMS[attempt.system].feedback(Feedback(source, page, text))
    return zipped(files) if files else b""
