"""The roster, the staff and everyone's links. A link signs in, so these are the instructor's."""

import flask
from flask import flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import enrolment
from grader.gradebook.links import Links
from grader.web.course.context import address_of, classroom, download

pages = flask.Blueprint("people", __name__, url_prefix="/people")


@pages.get("/")
def home() -> str:
    students = [link for link in _links().of("student") if link.is_enrolled]
    return render_template(
        "course/people.html",
        staff=_links().of("staff", "instructor"),
        students=sorted(students, key=lambda link: link.name.casefold()),
        address_of=address_of,
    )


@pages.post("/roster")
def take_roster() -> ResponseReturnValue:
    file = request.files["roster"]
    return _done(enrolment.enrol(_links(), file.filename or "The roster", file.read()))


@pages.get("/links.csv")
def export() -> flask.Response:
    # With the mark by which a spreadsheet knows UTF-8.
    return download("links.csv", enrolment.links_csv(_links(), address_of).encode("utf-8-sig"))


@pages.post("/staff")
def add_staff() -> ResponseReturnValue:
    is_instructor = "is_instructor" in request.form
    enrolment.add_staff(_links(), request.form["name"], "instructor" if is_instructor else "staff")
    return _done("Added. Send them their link.")


@pages.post("/<int(max=1000000000):number>/<any(revoke, renew):action>")
def change(number: int, action: str) -> ResponseReturnValue:
    link = _links().numbered(number) or flask.abort(404, "There is no such person.")
    enrolment.revoke(_links(), link, renew=action == "renew")
    if link == g.link and action == "renew" and (renewed := _links().numbered(number)):
        return redirect(url_for("access.sign_in", token=renewed.token), 303)
    return _done(f"The link that {link.name} had no longer works.")


def _links() -> Links:
    return classroom().course.links


def _done(message: str) -> ResponseReturnValue:
    flash(message[:1000])  # it travels in a cookie
    return redirect(url_for(".home"), 303)
