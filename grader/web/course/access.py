"""Signing in by a personal link, and who may see which pages."""

import hashlib

import flask
from flask import g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from grader.gradebook.records import Link, Role
from grader.web.course.context import classroom

pages = flask.Blueprint("access", __name__)

FOR_STAFF: dict[str, tuple[Role, ...]] = {
    "staff": ("staff", "instructor"),
    "marking": ("staff", "instructor"),
    "people": ("instructor",),
}
ROLES: dict[str, tuple[Role, ...]] = {"student": ("student",), **FOR_STAFF}
SIGN_IN = "Open your personal link to sign in. Your instructor can send it again."


def require_role() -> None:
    """A page that is not in `ROLES` is closed to all. A link is looked up at every request."""
    g.link = None
    if request.endpoint == "static":
        return
    link = classroom().course.links.numbered(session["link"]) if "link" in session else None
    if link and link.token and session["proof"] == _proof(link):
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
    """It takes a click, or a page could slip its visitor into the account of whoever wrote it."""
    link = classroom().course.links.with_token(token)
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
    """A session ends with the link that began it, and its cookie does not give the link away."""
    return hashlib.sha256(str(link.token).encode()).hexdigest()[:32]
