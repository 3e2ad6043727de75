"""What goes back to a system: its own gradebook file filled in, and a zip of feedback."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from grader.course.grades import Grade
from grader.course.output import Output
from grader.course.roster import Roster
from grader.course.standing import Standing, summary_of
from grader.errors import StatgradeError
from grader.lms import PLAIN, SYSTEMS
from grader.lms.sheet import folded
from grader.lms.system import Column, Entry, Feedback
from grader.report import plain_text
from grader.report.words import count, points, some
from grader.storage import zipped

SHARED = "This is the group's score, before any marks by hand and any late penalty."


@dataclass(frozen=True)
class Exported:
    system: str
    grades: Path
    feedback: Path | None
    notices: list[str]


def export(
    current: Standing, gradebook: tuple[str, bytes] | None, column_name: str, out: Path | None
) -> Exported:
    """`gradebook` is the name and content of the system's file."""
    given = gradebook or current.book.roster()
    roster = given and Roster.of(*given)
    if not roster or roster.system is PLAIN:
        raise StatgradeError(f"Give the gradebook file as {', '.join(SYSTEMS)} exports it.")
    column = _column(roster, column_name, [current.assignment.title, current.file.stem])
    if gradebook:
        current.take_roster(*gradebook)
        current.keep_reported_times()
    found, notices = current.grades()
    summary = summary_of(found, notices)
    output = Output(current, out)
    output.write(summary)

    ready = [grade for grade in found if grade.result.total is not None]
    ours = summary.max_total
    scale = column.maximum / ours if column.maximum and ours else 1
    entries = {
        grade.student.person.row: Entry(
            (grade.result.total or 0) * scale, plain_text.scores(grade.result)
        )
        for grade in ready
        if grade.student.person
    }
    upload = roster.system.upload(roster.sheet, column, dict(sorted(entries.items())))
    notices = [*summary.unsettled, *upload.notes]
    if scale != 1:
        notices.append(f"Totals out of {points(ours)} were scaled to {points(column.maximum)}.")
    if late := [grade.student.key for grade in ready if grade.is_penalised]:
        twice = f"If {roster.system.name} has a late policy of its own, it will deduct again"
        notices.append(
            f"{count(len(late), 'grade')} include a late penalty ({some(late)}). {twice}."
        )
    grades = output.write_file("upload/grades.csv", upload.text)
    (output.folder / "upload/feedback.zip").unlink(missing_ok=True)
    bundle = _bundle(ready, current, output)
    feedback = output.write_file("upload/feedback.zip", bundle) if bundle else None
    return Exported(roster.system.name, grades, feedback, notices)


def _column(roster: Roster, name: str, titles: list[str]) -> Column:
    columns, header = roster.system.columns(roster.sheet), roster.sheet.header
    wanted = set(map(folded, [name] if name else titles))
    found = [
        c for c in columns if not c.title or wanted & {folded(c.title), folded(header[c.place])}
    ]
    if len(found) != 1:
        choices = "; ".join(header[column.place] for column in found or columns) or "there is none"
        problem = f"{roster.sheet.name} has no single column called {name or titles[0]!r}"
        raise StatgradeError(f"{problem}. Set `title` to its name, or pass --column: {choices}.")
    return found[0]


def _bundle(grades: list[Grade], current: Standing, output: Output) -> bytes:
    files: dict[str, bytes] = {}
    sharing = Counter(id(grade.handin) for grade in grades)
    for grade in grades:
        handin, result = grade.handin, grade.result
        if not handin or not handin.files or handin.system not in SYSTEMS:
            continue
        if sharing[id(handin)] > 1 and grade.plain:  # the whole group reads it
            result = replace(grade.plain, notes=[*grade.plain.notes, SHARED])
        # The system files it with the newest attempt, whichever one counts.
        last = grade.latest or handin
        graded = {item.file for item in result.exercises}
        source = max(
            last.files or handin.files,
            key=lambda file: (file[0] in graded, file[0].endswith((".ipynb", ".zip", ".py"))),
        )[3]
        name = handin.name if sharing[id(handin)] > 1 else grade.student.key
        text = partial(plain_text.report, result, current.assignment.feedback)
        files |= SYSTEMS[handin.system].feedback(
            Feedback(source, partial(output.page, name, result), text)
        )
    return zipped(files) if files else b""
