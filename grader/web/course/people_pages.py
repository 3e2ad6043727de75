"""The roster, the staff and everyone's links. A link signs in, so these are the instructor's."""

import base64
from functools import partial

import flask
from flask import flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.gradebook.schema import Link, Student
from grader.lms.roster import Roster
from grader.people import links
from grader.people.directory import all_students
from grader.people.roster_import import PassedOnId
from grader.teaching import people
from grader.web.course.context import address_of, download, gradebook, served

pages = flask.Blueprint("people", __name__, url_prefix="/people")


@pages.get("/")
def home(done: people.Outcome | None = None) -> str:
    records = sorted(all_students(gradebook()), key=lambda student: student.name.casefold())
    student_links = links.of_students(gradebook())
    return render_template(
        "course/people.html",
        staff=links.of_staff(gradebook()),
        students={
            student: student_links[student] for student in records if student in student_links
        },
        records=records,
        address_of=address_of,
        done=done,
    )


@pages.post("/roster")
def take_roster() -> str:
    """Import a roster. One that removes anyone is shown first, and comes back with the answer."""
    form, renamed = request.form, request.form.getlist("renamed")
    if file := request.files.get("roster"):
        roster = Roster.of(file.filename or "The roster", file.read())
    else:
        roster = Roster.of(form["name"], _decoded(form["content"]))
    take = partial(
        people.take_roster,
        served().course,
        roster,
        g.link.name,
        replaces_class=True,
        renamed=renamed,
    )
    content = base64.b64encode(roster.content).decode()
    ask = partial(
        render_template, "course/roster.html", roster=roster, content=content, renamed=renamed
    )
    try:
        planned = take(is_trial=True)
    except PassedOnId as error:
        return ask(conflicts=error.conflicts)
    # If the class has changed since the question was asked, it is asked again.
    if planned.needs_consent and form.get("agreed") != planned.digest:
        return ask(planned=planned)
    return _shown(take())


@pages.post("/join")
def join() -> str:
    record, kept = (f"#{request.form[name]}" for name in ("record", "kept"))
    return _shown(people.join(served().course, record, kept, g.link.name))


@pages.post("/separate")
def separate() -> str:
    return _shown(people.separate(served().course, f"#{request.form['record']}", g.link.name))


@pages.get("/links.csv")
def export() -> flask.Response:
    # With the mark by which a spreadsheet knows UTF-8.
    return download("links.csv", links.links_csv(gradebook(), address_of).encode("utf-8-sig"))


@pages.post("/staff")
def add_staff() -> ResponseReturnValue:
    is_instructor = "is_instructor" in request.form
    with served().course.database.writing() as session:
        links.add_staff(session, request.form["name"], "instructor" if is_instructor else "staff")
    return _done("Added. Send them their link.")


@pages.post("/<any(staff, students):kind>/<int(max=1000000000):number>/<any(revoke, renew):action>")
def change(kind: str, number: int, action: str) -> ResponseReturnValue:
    with served().course.database.writing() as session:
        holder = session.get(Link, number) if kind == "staff" else session.get(Student, number)
        if not holder:
            flask.abort(404, "There is no such person.")
        link = links.revoke(session, holder, renew=action == "renew")
        name = link.name
    if link.id == g.link.id and link.token:
        return redirect(url_for("access.sign_in", token=link.token), 303)
    return _done(f"The link that {name} had no longer works.")


def _decoded(content: str) -> bytes:
    try:
        return base64.b64decode(content)
    except ValueError:
        flask.abort(400, "The roster was damaged on its way. Choose the file again.")


def _shown(done: people.Outcome) -> str:
    gradebook().expire_all()
    return home(done)


def _done(message: str) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for(".home"), 303)
