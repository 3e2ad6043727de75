"""Signing in by a personal link, and who may see which pages."""

import hashlib

import flask
from flask import g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from grader.gradebook.schema import Link, Role
from grader.people import links
from grader.web.course.context import gradebook

pages = flask.Blueprint("access", __name__)

FOR_STAFF: dict[str, tuple[Role, ...]] = {
    "staff": ("staff", "instructor"),
    "student_work": ("staff", "instructor"),
    "marking": ("staff", "instructor"),
    "people": ("instructor",),
}
ROLES: dict[str, tuple[Role, ...]] = {"student": ("student",), **FOR_STAFF}
SIGN_IN = "Open your personal link to sign in. Your instructor can send it again."


def require_role() -> None:
    """Look up the visitor's link, and check its role. A page not in `ROLES` is closed to all."""
    g.link = None
    if request.endpoint == "static":
        return
    link = gradebook().get(Link, session["link"]) if "link" in session else None
    if link and link.works and session["proof"] == _proof(link):
        g.link = link
    if request.blueprint == pages.name or request.routing_exception:
        return
    if not g.link:
        flask.abort(401, SIGN_IN)
    if g.link.role not in ROLES.get(request.blueprint or "", ()):
        flask.abort(403, "This page is not one of yours.")


@pages.get("/")
def home() -> ResponseReturnValue:
    if not g.link:
        return render_template("course/refusal.html", heading="Sign in", message=SIGN_IN)
    return redirect(url_for("student.home" if g.link.role == "student" else "staff.home"))


@pages.route("/in/<token>", methods=["GET", "POST"])
def sign_in(token: str) -> ResponseReturnValue:
    """Sign in on a click. Without one, a page could slip its visitor into another account."""
    link = links.with_token(gradebook(), token)
    if not link:
        flask.abort(404, "This link is incomplete or has been revoked. Ask for a new one.")
    if request.method == "POST":
        session.clear()
        session.update(link=link.id, proof=_proof(link))
    elif g.link != link:
        return render_template("course/sign_in.html", link=link)
    return redirect(url_for(".home"), 303)


@pages.post("/out")
def sign_out() -> ResponseReturnValue:
    session.clear()
    return redirect(url_for(".home"), 303)


def _proof(link: Link) -> str:
    """Tie a session to the link that began it, without giving the link away in the cookie."""
    return hashlib.sha256(str(link.token).encode()).hexdigest()[:32]
