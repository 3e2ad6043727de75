"""The sheet of written answers: each question's together, with a column in which to mark them."""

from pathlib import Path

from grader.course import facts
from grader.errors import StatgradeError
from grader.lms.sheet import number, to_csv
from grader.report.summary import ClassSummary
from grader.report.words import points
from grader.storage import write_file

HEADER = ["exercise", "item", "student", "answer", "saved", "points", "reason"]


def renew_sheet(path: Path, summary: ClassSummary) -> None:
    marks = {(s, a.name): a.points for s, r in summary.results.items() for a in r.adjustments}
    rows = [
        [item.name, question, student, answer, points(marks.get((student, question))), "", ""]
        for student, result in summary.results.items()
        for item in result.exercises
        for question, answer in item.written.items()
    ]
    if rows and path.exists() and _has_unsaved_marks(path, marks):
        advice = "Save them with `statgrade mark ASSIGNMENT --from`, or delete the file"
        summary.notices.append(f"{path.name} was not renewed, for it holds marks. {advice}.")
    elif rows:
        table = to_csv([HEADER, *sorted(rows, key=lambda row: row[:2])])
        write_file(path, table.encode(errors="replace"))


def _has_unsaved_marks(path: Path, marks: dict[tuple[str, str], float | None]) -> bool:
    try:
        sheet = facts.read_about_students(path, ("item",), ("points",))
    except StatgradeError:
        return True
    return any(
        number(text) != marks.get((facts.who(sheet, row).lstrip("'"), sheet.cell(row, "item")))
        for row in sheet.rows
        if (text := sheet.cell(row, "points"))
    )
