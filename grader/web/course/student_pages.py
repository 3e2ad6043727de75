"""A student's own pages. No address names a student, so none can name another."""

from datetime import UTC, datetime

import flask
from flask import g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom.classroom import is_on
from grader.classroom.locker import Locker, Refused
from grader.course.assignment import MAX_ATTEMPTS
from grader.course.handout import worksheet_groups
from grader.course.standing import Standing
from grader.gradebook.records import Handin
from grader.web.course import context
from grader.web.course.context import classroom

pages = flask.Blueprint("student", __name__, url_prefix="/work")
NO_UPLOADS = "This server cannot run code safely, so it takes no uploads. Tell your instructor."


@pages.get("/")
def home() -> str:
    now = datetime.now(UTC)
    rows = [(c, Locker(c, g.link).window(now)) for c in classroom().readable(_open_names())]
    return render_template("course/student_home.html", rows=rows)


@pages.get("/<name>")
def assignment(name: str, refusal: str = "") -> str:
    current, locker = _locker(name)
    window, uploads = locker.window(datetime.now(UTC)), locker.uploads()
    return render_template(
        "course/assignment.html",
        current=current,
        window=window,
        closed=window.refusal or NO_UPLOADS * (not classroom().graders.is_confined),
        is_limited=current.assignment.max_attempts < MAX_ATTEMPTS,
        notebooks=[f"{stem}.ipynb" for stem in worksheet_groups(name, current.exercises)],
        history=list(zip(uploads, locker.checks(uploads))),
        faulted=locker.faulted(uploads),
        refusal=refusal,
    )


@pages.get("/<name>/handout/<file>")
def handout(name: str, file: str) -> flask.Response:
    return context.handout(_locker(name)[0], file)


@pages.post("/<name>")
def hand_in(name: str) -> ResponseReturnValue:
    now, (current, locker) = datetime.now(UTC), _locker(name)
    if not classroom().graders.is_confined:
        flask.abort(503, NO_UPLOADS)
    files = [(f.filename, f.read()) for f in request.files.getlist("work") if f.filename]
    try:
        handin = locker.hand_in(files, now)
    except Refused as refusal:
        return assignment(name, f"{refusal} Nothing was handed in."), 400
    classroom().graders.take(current, handin)
    return redirect(url_for(".receipt", name=name, number=handin.serial), 303)


@pages.get("/<name>/<int:number>")
def receipt(name: str, number: int) -> str:
    current, locker = _locker(name)
    [result] = locker.checks([handin := _upload(locker, number)])
    is_waiting = any(item.is_waiting for item in result.exercises)
    return render_template(
        "course/receipt.html",
        current=current,
        handin=handin,
        is_faulted=not is_waiting and locker.faulted([handin]),
        report=None if is_waiting else context.report(current, result, "Feedback"),
    )


@pages.get("/<name>/<int:number>/files/<int:place>")
def file(name: str, number: int, place: int) -> flask.Response:
    current, locker = _locker(name)
    return context.handed_in_file(current, _upload(locker, number), place)


@pages.get("/<name>/results")
def results(name: str) -> str:
    current, locker = _locker(name)
    if not locker.window(datetime.now(UTC)).shows_results:
        flask.abort(403, "Your results have not been released yet.")
    report = (result := locker.grade()) and context.report(current, result, "Your results")
    return render_template("course/results.html", current=current, report=report)


def _open_names() -> list[str]:
    return [name for name in classroom().names() if is_on(classroom().course.book(name), "open")]


def _locker(name: str) -> tuple[Standing, Locker]:
    if not is_on(classroom().course.book(name), "open"):
        flask.abort(404, "There is no such assignment.")
    current = context.assignment(name)
    return current, Locker(current, g.link)


def _upload(locker: Locker, number: int) -> Handin:
    found = [handin for handin in locker.uploads() if handin.serial == number]
    return found[-1] if found else flask.abort(404, "You have no such upload.")
