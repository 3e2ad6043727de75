"""The class as it arrives, each student's work, and what staff decide for an assignment."""

from collections import Counter

import flask
from flask import flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import marking
from grader.classroom.classroom import Switch, is_on, turn
from grader.course.export import export
from grader.course.extensions import extensions
from grader.course.handed_in import stored_entries
from grader.course.layout import output_folder
from grader.course.log import Log
from grader.course.marks import maxima
from grader.course.output import grades_csv
from grader.course.roster import Student
from grader.course.standing import Standing, summary_of
from grader.errors import StatgradeError
from grader.gradebook.records import Change, Handin
from grader.report.pages import class_page, content_of
from grader.report.work import blocks
from grader.web.course import context
from grader.web.course.context import assignment, classroom

pages = flask.Blueprint("staff", __name__, url_prefix="/staff")


@pages.get("/")
def home() -> str:
    rows = [
        (c, is_on(c.book, "open"), is_on(c.book, "release"), *_turnout(c))
        for c in classroom().readable(classroom().names())
    ]
    has_students = bool(classroom().course.links.of("student"))
    return render_template("course/staff_home.html", rows=rows, has_students=has_students)


@pages.get("/<name>")
def overview(name: str) -> str:
    current = assignment(name)
    waiting = classroom().graders.waiting(current)  # first, or the page could miss the last result
    grades, notices = current.grades()

    def address(key: str) -> str:
        return url_for(".student", name=name, key=key)

    page = class_page(summary_of(grades, notices), current.assignment.title, address)
    graded = {grade.student.key for grade in grades}
    return render_template(
        "course/overview.html",
        current=current,
        is_open=is_on(current.book, "open"),
        is_released=is_on(current.book, "release"),
        waiting=waiting,
        report=content_of(page) if grades else None,
        absent=[student for student in current.people().students if student.key not in graded],
        to_mark={i: marking.answers(current, i, grades) for i in current.assignment.by_hand},
    )


@pages.post("/<name>/<any(open, release):switch>")
def set_switch(name: str, switch: Switch) -> ResponseReturnValue:
    current = assignment(name)
    if (on := "on" in request.form) and switch == "open":
        classroom().handout(current)  # staff are told of a fault in it, before students meet it
    turn(current.book, switch, on, g.link.name)
    return redirect(url_for(".overview", name=name), 303)


@pages.post("/<name>/regrade")
def regrade(name: str) -> ResponseReturnValue:
    classroom().graders.regrade(assignment(name), "never_lower" in request.form, g.link.name)
    flash("The regrade has begun.")
    return redirect(url_for(".overview", name=name), 303)


@pages.get("/<name>/handout/<file>")
def handout(name: str, file: str) -> flask.Response:
    return context.handout(assignment(name), file)


@pages.get("/<name>/grades.csv")
def grades(name: str) -> flask.Response:
    current = assignment(name)
    table = grades_csv(current.summary(), current.assignment)
    return context.download(f"{name}-grades.csv", table.encode(errors="replace"))


@pages.post("/<name>/export")
def export_grades(name: str) -> str:
    current, file = assignment(name), request.files.get("gradebook")
    given = (file.filename, file.read()) if file and file.filename else None
    done = export(current, given, request.form.get("column", "").strip(), None)
    return render_template("course/exported.html", current=current, done=done)


@pages.get("/<name>/export/<any('grades.csv', 'feedback.zip'):file>")
def exported(name: str, file: str) -> flask.Response:
    path = output_folder(assignment(name).file) / "upload" / file
    if not path.exists():
        flask.abort(404, "This has not been exported yet.")
    return context.download(f"{name}-{file}", path.read_bytes())


@pages.get("/<name>/students/<key>")
def student(name: str, key: str) -> str:
    current = assignment(name)
    found = _student(current, key)
    # Before the grade, so that no override is counted as seen that the page does not show.
    log = Log(current.book.changes()).marks([found])
    grade = next((g for g in current.grades(found.tags[0])[0] if g.student.key == key), None)
    return render_template(
        "course/student.html",
        current=current,
        student=found,
        grade=grade,
        report=grade and context.report(current, grade.result, found.name, "everything"),
        maxima=maxima(current),
        log=log,
        seen=Counter(change.item for change in log),
    )


@pages.post("/<name>/students/<key>")
def override(name: str, key: str) -> ResponseReturnValue:
    current, form = assignment(name), request.form
    seen, _, item = form["item"].partition(" ")
    draft = Change("", "override", item, None, form["reason"], form["digest"], author=g.link.name)
    seen_marks = int(seen) if seen.isdecimal() and len(seen) < 9 else flask.abort(400)
    marking.save(current, [_student(current, key)], form["points"], draft, seen_marks)
    flash("Saved.")
    return redirect(url_for(".student", name=name, key=key), 303)


@pages.get("/<name>/students/<key>/<int(min=1):number>")
def attempt(name: str, key: str, number: int) -> str:
    current = assignment(name)
    handin = _attempt(found := _student(current, key), number)
    result = current.result(handin, current.book.results.newest([handin.digest]))
    return render_template(
        "course/attempt.html",
        current=current,
        student=found,
        number=number,
        handin=handin,
        report=context.report(current, result, f"{found.name}, attempt {number}", "everything"),
        blocks=blocks(stored_entries(current.book, handin)),
    )


@pages.get("/<name>/students/<key>/<int(min=1):number>/files/<int:place>")
def file(name: str, key: str, number: int, place: int) -> flask.Response:
    current = assignment(name)
    return context.handed_in_file(current, _attempt(_student(current, key), number), place)


def _turnout(current: Standing) -> tuple[int, str]:
    """How many have handed in; or what is wrong with the names in the assignment."""
    try:
        extensions(current.assignment, people := current.people())
    except (StatgradeError, OSError) as error:
        return 0, str(error)
    return sum(bool(student.handins) for student in people.students), ""


def _student(current: Standing, key: str) -> Student:
    found = (student for student in current.people().students if student.key == key)
    return next(found, None) or flask.abort(404, "There is no such student.")


def _attempt(student: Student, number: int) -> Handin:
    if number > len(student.handins):
        flask.abort(404, "There is no such attempt.")
    return student.handins[number - 1]
