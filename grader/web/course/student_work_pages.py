"""One student's work as staff see it: the grade, the attempts, and overrides."""

from collections import Counter

import flask
from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.errors import StatgradeError
from grader.gradebook.contents import stored_entries
from grader.gradebook.schema import Attempt, LogEntry, Student
from grader.grades.answers import Overtaken
from grader.grades.grade import Grades, result_of
from grader.grades.marks import Draft, choose_attempt, give_override, item_named, typed_points
from grader.intake.records import AssignmentRecords
from grader.intake.submission_times import in_order, time_of
from grader.report.work import blocks
from grader.web.course import context
from grader.web.course.context import editing, files_of, records_of

pages = flask.Blueprint("student_work", __name__, url_prefix="/staff/<name>/students/<key>")


@pages.get("")
def student(name: str, key: str) -> str:
    records, found = _student(name, key)
    grades = Grades(records)
    grade = grades.of(found)
    return render_template(
        "course/student.html",
        records=records,
        student=found,
        key=key,
        grade=grade,
        times=[time_of(attempt, records.settings) for attempt in grade.attempts] if grade else [],
        results=[result_of(records, a, grades.stored) for a in grade.attempts] if grade else [],
        is_chosen=grade and grades.decisions.chosen(grade.attempts),
        report=grade and context.report(records.settings, grade.result, found.name, "everything"),
        entries=records.rows(LogEntry, records.concerns(LogEntry.student_id)),
        seen=Counter(override.item for override in grades.decisions.all_overrides(found)),
    )


@pages.post("")
def override(name: str, key: str) -> ResponseReturnValue:
    (shown, found), form = _student(name, key), request.form
    seen, _, item = form["item"].partition(" ")
    item = item_named(shown.settings, item)
    maxima = " ".join(map(str, shown.settings.maxima.values()))
    if form.get("maxima", maxima) != maxima:
        raise StatgradeError("The assignment's points have changed. Load the page, and try again.")
    with editing("override") as edit:
        found = edit.session.get_one(Student, found.id)
        grades = Grades(edit.assignment(shown.files, found))
        points = typed_points(form["points"], shown.settings.maxima[item])
        earlier = sum(each.item == item for each in grades.decisions.all_overrides(found))
        is_new = give_override(grades, found, Draft(item, points, form["reason"], edit.author))
        if is_new and str(earlier) != seen:
            raise Overtaken(item)
    flash(
        "Saved."
        if is_new or points is not None
        else f"There is no override of {item} to take back."
    )
    return redirect(url_for(".student", name=name, key=key), 303)


@pages.post("/count")
def choose(name: str, key: str) -> ResponseReturnValue:
    shown, found = _student(name, key)
    with editing("choose") as edit:
        found = edit.session.get_one(Student, found.id)
        grades = Grades(edit.assignment(shown.files, found))
        choose_attempt(grades, found, request.form.get("number", None, int), edit.author)
    flash("Saved.")
    return redirect(url_for(".student", name=name, key=key), 303)


@pages.get("/<int(min=1):number>")
def attempt(name: str, key: str, number: int) -> str:
    records, found = _student(name, key)
    shown = _attempt(records, found, number)
    result = result_of(records, shown, records.results.newest([shown.digest]))
    heading = f"{found.name}, attempt {number}"
    return render_template(
        "course/attempt.html",
        records=records,
        student=found,
        key=key,
        number=number,
        attempt=shown,
        report=context.report(records.settings, result, heading, "everything"),
        blocks=blocks(stored_entries(records.session, shown)),
    )


@pages.get("/<int(min=1):number>/files/<int:place>")
def file(name: str, key: str, number: int, place: int) -> flask.Response:
    return context.handed_in_file(_attempt(*_student(name, key), number), place)


def _student(name: str, key: str) -> tuple[AssignmentRecords, Student]:
    records = records_of(files_of(name))
    found = [s for s in records.students if not s.joined_to and records.key(s) == key]
    if not found:
        flask.abort(404, "There is no such student.")
    student = max(found, key=lambda s: (bool(records.attempts_of(s)), s.status != "unlisted"))
    return records.narrowed_to(student), student


def _attempt(records: AssignmentRecords, student: Student, number: int) -> Attempt:
    attempts, _ = in_order(records.attempts_of(student), records.settings)
    return (
        attempts[number - 1]
        if number <= len(attempts)
        else flask.abort(404, "There is no such attempt.")
    )
