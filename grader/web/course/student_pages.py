"""A student's own pages. No address names a student, so none can name another."""

from dataclasses import replace
from datetime import UTC, datetime

import flask
from flask import g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.assignments.handout import worksheet_groups
from grader.assignments.settings import MAX_ATTEMPTS
from grader.engine.result import Result
from grader.gradebook.schema import Attempt, Student
from grader.grades.grade import Grades, result_of
from grader.intake.records import AssignmentRecords
from grader.intake.uploads import Refused, own_uploads, upload_window
from grader.teaching.renaming import stored_assignment
from grader.web.course import context
from grader.web.course.context import files_of, records_of, served

pages = flask.Blueprint("student", __name__, url_prefix="/work")
NO_UPLOADS = "This server cannot run code safely, so it takes no uploads. Tell your instructor."


@pages.get("/")
def home() -> str:
    now, student = datetime.now(UTC), g.link.student
    rows = [
        (files, upload_window(records_of(files).narrowed_to(student), student, now))
        for files in served().readable(served().open_names())
    ]
    return render_template("course/student_home.html", rows=rows)


@pages.get("/<name>")
def assignment(name: str, refusal: str = "") -> str:
    records, student = _own_records(name), g.link.student
    window, uploads = (
        upload_window(records, student, datetime.now(UTC)),
        own_uploads(records, student),
    )
    return render_template(
        "course/assignment.html",
        files=records.files,
        window=window,
        closed=window.refusal or ("" if served().grading.is_confined else NO_UPLOADS),
        is_limited=records.settings.max_attempts < MAX_ATTEMPTS,
        notebooks=[f"{stem}.ipynb" for stem in worksheet_groups(name, records.files.exercises)],
        history=list(zip(uploads, _checks(records, uploads))),
        failed=records.with_grader_errors(uploads),
        refusal=refusal,
    )


@pages.get("/<name>/handout/<file>")
def handout(name: str, file: str) -> flask.Response:
    return context.handout(_own_records(name).files, file)


@pages.post("/<name>")
def hand_in(name: str) -> ResponseReturnValue:
    now, files = datetime.now(UTC), _own_records(name).files
    if not served().grading.is_confined:
        flask.abort(503, NO_UPLOADS)
    sent = [(f.filename, f.read()) for f in request.files.getlist("work") if f.filename]
    try:
        upload = served().hand_in(files, g.link.student_id, sent, now)
    except Refused as refusal:
        return assignment(name, f"{refusal} Nothing was handed in."), 400
    return redirect(url_for(".receipt", name=name, number=upload.serial), 303)


@pages.get("/<name>/<int:number>")
def receipt(name: str, number: int) -> str:
    records = _own_records(name)
    [result] = _checks(records, [upload := _upload(records, number)])
    is_waiting = any(item.is_waiting for item in result.exercises)
    return render_template(
        "course/receipt.html",
        files=records.files,
        attempt=upload,
        has_failed=not is_waiting and records.with_grader_errors([upload]),
        report=None if is_waiting else context.report(records.settings, result, "Feedback"),
    )


@pages.get("/<name>/<int:number>/files/<int:place>")
def file(name: str, number: int, place: int) -> flask.Response:
    return context.handed_in_file(_upload(_own_records(name), number), place)


@pages.get("/<name>/results")
def results(name: str) -> str:
    records, student = _own_records(name), g.link.student.person
    if not upload_window(records, student, datetime.now(UTC)).shows_results:
        flask.abort(403, "Your results have not been released yet.")
    grade = Grades(records).of(student)
    has_seen = any(row.has_seen_results and row.student is student for row in records.participants)
    if grade and grade.attempt and not has_seen:
        with served().course.editing("upload") as edit:
            own = edit.session.get_one(Student, student.id)
            edit.assignment(records.files, own).participant(own).has_seen_results = True
    report = grade and context.report(records.settings, grade.result, "Your results")
    return render_template("course/results.html", files=records.files, report=report)


def _own_records(name: str) -> AssignmentRecords:
    stored = stored_assignment(context.gradebook(), name)
    if not stored or not stored.is_open:
        flask.abort(404, "There is no such assignment.")
    return AssignmentRecords(context.gradebook(), stored, files_of(name), [g.link.student])


def _checks(records: AssignmentRecords, uploads: list[Attempt]) -> list[Result]:
    stored = records.checks.newest([upload.digest for upload in uploads])
    return [replace(result_of(records, upload, stored), hidden=False) for upload in uploads]


def _upload(records: AssignmentRecords, number: int) -> Attempt:
    found = [upload for upload in own_uploads(records, g.link.student) if upload.serial == number]
    return found[-1] if found else flask.abort(404, "You have no such upload.")
