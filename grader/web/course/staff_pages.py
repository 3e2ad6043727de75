"""The class as it arrives, and what staff decide for a whole assignment."""

from datetime import UTC, datetime

import flask
from flask import flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.assignments.layout import output_folder
from grader.gradebook.schema import Student
from grader.grades import log
from grader.grades.answers import answers
from grader.grades.export import export
from grader.grades.grade import Grades
from grader.grades.notices import about_extensions, summary_of
from grader.grades.reports import grades_csv
from grader.intake.records import AssignmentRecords
from grader.intake.uploads import held_extensions
from grader.lms.roster import Roster
from grader.report.pages import class_page, content_of
from grader.teaching import actions
from grader.web.course import context
from grader.web.course.context import editing, files_of, records_of, served

pages = flask.Blueprint("staff", __name__, url_prefix="/staff")
RECENT_ENTRIES = 3


@pages.get("/")
def home() -> str:
    every = [records_of(files) for files in served().readable(served().names())]
    return render_template(
        "course/staff_home.html",
        rows=[(r, _turnout(r), [*r.assignment.problems, *about_extensions(r)]) for r in every],
        has_students=any(s.status == "enrolled" for records in every[:1] for s in records.students),
    )


@pages.get("/<name>")
def overview(name: str) -> str:
    records = records_of(files_of(name))
    waiting = served().grading.waiting(name)  # first, or the page could miss the last result
    grades = Grades(records)

    def address(key: str) -> str:
        return url_for("student_work.student", name=name, key=key)

    page = class_page(summary_of(grades), records.settings.title, address)
    enrolled = (s for s in records.students if s.status == "enrolled" and not s.joined_to)
    return render_template(
        "course/overview.html",
        records=records,
        waiting=waiting,
        report=content_of(page) if grades.all else None,
        absent=[student for student in enrolled if not grades.of(student)],
        to_mark={item: answers(grades, item) for item in records.settings.by_hand},
        held=held_extensions(records, datetime.now(UTC)),
        recent=log.with_changes(records.session, records.assignment.id, RECENT_ENTRIES),
    )


@pages.get("/<name>/log")
def history(name: str) -> str:
    records = records_of(files_of(name))
    entries = log.entries(records.session, records.assignment.id)
    return render_template("course/log.html", records=records, entries=entries[::-1])


@pages.post("/<name>/<any(open, release):switch>")
def set_switch(name: str, switch: actions.Switch) -> ResponseReturnValue:
    files = files_of(name)
    if (on := "on" in request.form) and switch == "open":
        served().handout(files)  # staff are told of a fault in it, before students meet it
    with editing(switch) as edit:
        actions.turn(edit.assignment(files), switch, on, edit.author)
    return _back(name)


@pages.post("/<name>/reopen")
def reopen(name: str) -> ResponseReturnValue:
    files = files_of(name)
    with editing("reopen") as edit:
        student = edit.session.get(Student, request.form.get("student", 0, int)) or flask.abort(404)
        actions.reopen(edit.assignment(files, student), student, edit.author)
        flash(f"{student.name} can hand in again, until the extension ends.")
    return _back(name)


@pages.post("/<name>/regrade")
def regrade(name: str) -> ResponseReturnValue:
    edit = served().regrade(files_of(name), "never_lower" in request.form, g.link.name)
    flash("The regrade has begun. Grades that it changes are listed below, and in the log.")
    context.flash_changes(edit.changed_totals())
    return _back(name)


@pages.get("/<name>/handout/<file>")
def handout(name: str, file: str) -> flask.Response:
    return context.handout(files_of(name), file)


@pages.get("/<name>/grades.csv")
def grades(name: str) -> flask.Response:
    records = records_of(files_of(name))
    table = grades_csv(summary_of(Grades(records)), records.settings)
    return context.download(f"{name}-grades.csv", table.encode(errors="replace"))


@pages.post("/<name>/export")
def export_grades(name: str) -> str:
    records, file = records_of(files_of(name)), request.files.get("gradebook")
    roster = Roster.of(file.filename, file.read()) if file and file.filename else None
    done = export(Grades(records), roster, request.form.get("column", "").strip(), None)
    return render_template("course/exported.html", records=records, done=done)


@pages.get("/<name>/export/<any('grades.csv', 'feedback.zip'):file>")
def exported(name: str, file: str) -> flask.Response:
    path = output_folder(files_of(name).file) / "upload" / file
    if not path.exists():
        flask.abort(404, "This has not been exported yet.")
    return context.download(f"{name}-{file}", path.read_bytes())


def _turnout(records: AssignmentRecords) -> int:
    return sum(bool(records.attempts_of(s)) for s in records.students if not s.joined_to)


def _back(name: str) -> ResponseReturnValue:
    return redirect(url_for(".overview", name=name), 303)
