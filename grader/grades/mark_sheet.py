"""Marking in a spreadsheet: writing the sheet of written answers, and importing marks from one."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import StatgradeError
from grader.gradebook.contents import digest_of
from grader.gradebook.schema import Mark, Override, Student
from grader.grades.answers import answers
from grader.grades.grade import Grades
from grader.grades.marks import Draft, give_mark, give_override, item_named, typed_points
from grader.lms.sheet import Row, Sheet, number, read_file, to_csv
from grader.lms.student_sheet import read_student_sheet, who
from grader.report.words import points

HEADER = ["exercise", "item", "student", "answer", "saved", "points", "reason", "version"]
ITEM = ("item", "question", "exercise")
POINTS = ("points", "mark", "score")
COMMENT = ("reason", "comment")
# What the marker saw: the attempt, the last mark, and the maximum.
VERSION = re.compile(r"a(\d+)-m(\d+)-of([\d.]+)")


@dataclass
class SheetImport:
    """How many marks a sheet gave, and a sentence for each row that was not applied."""

    saved: int = 0
    skipped: list[str] = field(default_factory=list)


def written_sheet(grades: Grades) -> str:
    """Return the table of written answers, with a row for each student or team and question."""
    records, rows = grades.records, []
    questions = {q: e.run_name for e in records.files.exercises for q in e.by_hand}
    for item, exercise in questions.items():
        for answer in answers(grades, item):
            first, last_mark = answer.grades[0], answer.marks[-1].id if answer.marks else 0
            most = points(records.settings.by_hand.get(item, 0))
            version = f"a{first.attempt.id if first.attempt else 0}-m{last_mark}-of{most}"
            saved = points(first.points(item)) if answer.is_marked else ""
            rows.append([exercise, item, first.key, answer.text, saved, "", "", version])
    return (
        to_csv([HEADER, *sorted(rows, key=lambda row: (row[:2], row[2].casefold()))])
        if rows
        else ""
    )


def import_sheet(grades: Grades, path: Path, author: str) -> SheetImport:
    """Save the marks of a sheet. A mistake in any row saves none.

    A row is skipped, and named, if its answer or its mark has changed since the sheet was made.
    """
    sheet, done = read_student_sheet(str(path), read_file(path), ITEM, POINTS), SheetImport()
    drafts: dict[tuple[object, str], tuple[Student, Draft]] = {}
    for index, row in enumerate(sheet.rows):
        try:
            _read_row(grades, SheetRow(sheet, row, path), author, drafts)
        except Skipped as reason:
            done.skipped.append(f"Line {sheet.lines[index]} ({who(sheet, row)}) {reason}")
        except StatgradeError as error:
            raise sheet.error(index, str(error)) from None
    for student, draft in drafts.values():
        give = give_mark if draft.item in grades.records.settings.by_hand else give_override
        done.saved += give(grades, student, draft)
    return done


class Skipped(Exception):
    """A row that is not applied. Its message completes a sentence that names the row."""


@dataclass(frozen=True)
class SheetRow:
    sheet: Sheet
    row: Row
    path: Path

    def cell(self, *names: str) -> str:
        return self.sheet.cell(self.row, *names)

    @property
    def version(self) -> re.Match[str] | None:
        return VERSION.fullmatch(self.cell("version"))

    @property
    def source(self) -> str:
        """Return what a mark from this row is known by: its file, and what its marker saw."""
        return f"{digest_of(bytes(self.path.resolve()))[:12]} {self.cell('version')}"


def _read_row(
    grades: Grades,
    row: SheetRow,
    author: str,
    drafts: dict[tuple[object, str], tuple[Student, Draft]],
) -> None:
    records, typed, comment = grades.records, row.cell(*POINTS), row.cell(*COMMENT)
    if not typed:
        _check_blank(grades, row, comment)
        return
    student = records.directory.find(who(row.sheet, row.row)).person
    item = item_named(records.settings, row.cell(*ITEM))
    maximum, is_by_hand = records.settings.maxima[item], item in records.settings.by_hand
    then = (float(row.version[3]) if row.version else 0) or maximum
    given = typed_points(typed, then)
    given = given if given is None or then == maximum else round(given * maximum / then, 6)
    if given is not None and not is_by_hand and not comment:
        raise StatgradeError(f"An override of {item} needs a reason.")
    draft = Draft(item, given, comment or None, author, source=row.source)
    grade = grades.of(student)
    owner = (grade and grade.attempt) or records.teams.of(student) if is_by_hand else None
    earlier = drafts.get((owner or student, item))
    if earlier and earlier[1].points != given:
        whose = "their team's " if earlier[0] is not student else ""
        raise StatgradeError(f"an earlier row gives {whose}{item} another mark.")
    if is_by_hand:
        _check_answer(grades, row, student, item)
    _check_history(grades, row, student, draft)
    drafts.setdefault((owner or student, item), (student, draft))


def _check_blank(grades: Grades, row: SheetRow, comment: str) -> None:
    """Name a row that has no points, if something else was typed in it."""
    if comment:
        raise Skipped("has a comment but no points, so nothing was saved from it.")
    if (saved := row.cell("saved")) and row.version:
        item, last_mark = row.cell(*ITEM), grades.records.session.get(Mark, int(row.version[2]))
        found = grades.records.directory.lookup(who(row.sheet, row.row))
        grade = grades.of(found[0]) if found else None
        shown = [
            last_mark.worth(float(row.version[3])) if last_mark else None,
            grade.points(item) if grade else None,
        ]
        if number(saved) is None or points(number(saved)) not in map(points, shown):
            raise Skipped(f"has {saved!r} under `saved`, which is not read. Put it under `points`.")


def _check_answer(grades: Grades, row: SheetRow, student: Student, item: str) -> None:
    """Skip a mark for an answer that other work has replaced."""
    grade = grades.of(student)
    attempt, answer = (grade.attempt, grade.result.written(item)) if grade else (None, "")
    if row.version and int(row.version[1]) == (attempt.id if attempt else 0):
        return
    has_answer = row.sheet.column("answer") is not None
    is_same_answer = has_answer and _as_shown(row.cell("answer")) == _as_shown(answer)
    if (has_answer and not is_same_answer) or (row.version and not (is_same_answer and answer)):
        raise Skipped("marks another answer than the one that now counts, so it was not applied.")


def _as_shown(answer: str) -> str:
    """Return an answer without what a spreadsheet may change: spaces, and a leading apostrophe."""
    return " ".join(answer.lstrip("'").split())


def _check_history(grades: Grades, row: SheetRow, student: Student, draft: Draft) -> None:
    """Skip a row that would undo a later decision, or that was imported for earlier work."""
    grade, maximum = grades.of(student), grades.records.settings.maxima[draft.item]
    every: list[Mark] | list[Override]
    if draft.item in grades.records.settings.by_hand:
        every = grades.decisions.all_marks(student, grade.attempts if grade else [])
        standing: Mark | Override | None = grade.marks.get(draft.item) if grade else None
    else:
        every = grades.decisions.all_overrides(student)
        standing = grade.overrides.get(draft.item) if grade else None
    history = [given for given in every if given.item == draft.item]
    now = standing.worth(maximum) if standing else None
    version = draft.source.partition(" ")[2]
    was_imported = any(
        given.source
        and given.source.partition(" ")[2] == version
        and (given.worth(maximum), given.comment) == (draft.points, draft.comment or "")
        for given in history
    )
    is_newer = row.version and history and history[-1].id > int(row.version[2])
    if not was_imported and not (is_newer and history[-1].source != draft.source):
        return
    if now == draft.points and (standing is None or draft.comment in (None, standing.comment)):
        return
    last = history[-1]
    if standing or last.points is None:
        since = f"given {points(now)}" if standing else "taken the mark back"
        gives = f"gives {draft.item} {points(draft.points) or 'no mark'}"
        raise Skipped(f"{gives}, but {last.author} has since {since}, and that stands.")
    raise Skipped("was imported before, for work that has been replaced. It was not applied again.")
