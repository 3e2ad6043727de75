"""The server for a course: its settings, its limits and how it refuses."""

import contextlib
import logging
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

import flask
from flask import g, request
from flask_limiter import Limiter, RateLimitExceeded
from flask_wtf.csrf import CSRFError, CSRFProtect
from werkzeug.exceptions import HTTPException

from grader.errors import StatgradeError
from grader.grades import log
from grader.lms.roster import Roster
from grader.lms.sheet import read_file
from grader.people import links
from grader.teaching.people import take_roster
from grader.teaching.served import ServedCourse, serve_course
from grader.web.app import explained, new_app
from grader.web.course import (
    access,
    marking_pages,
    people_pages,
    staff_pages,
    student_pages,
    student_work_pages,
)
from grader.web.course.context import address_of, close_gradebook, when
from grader.web.server import LOOPBACK, Served, listening

MAX_MEGABYTES = 20
REQUESTS, UPLOADS = "600 per minute", "10 per minute"  # for each person
OUR_FAULT = "The course cannot do this just now. That is not your fault: tell your instructor."


@contextlib.contextmanager
def serving(folder: Path, host: str, port: int, url: str, roster: Path | None) -> Iterator[Served]:
    """Serve a course. `url` is the address at which a proxy offers it."""
    public = urlsplit(url := url.rstrip("/"))
    if url and not (public.scheme in ("http", "https") and public.hostname):
        raise StatgradeError("--url must be a whole address, such as https://stats.example.edu")
    with serve_course(folder) as served:
        notes, warnings = [], []
        if roster:
            done = take_roster(served.course, Roster.of(str(roster), read_file(roster)))
            notes += done.sentences
            warnings += [f"This changes a grade: {line}" for line in done.changed_totals]
        if not served.grading.is_confined:
            cause = f"Student code cannot be confined here: {served.grading.obstacle}."
            warnings.append(
                f"{cause} So none is run, and no upload is taken. Staff can still mark."
            )
        if public.scheme != "https" and (host != LOOPBACK or url):
            warnings.append("Without TLS, links and work cross the network unencrypted.")
        app = course_app(served, is_secure=public.scheme == "https")
        behind = {"url_scheme": public.scheme or "http", "url_prefix": public.path}
        with listening(app, host, port, MAX_MEGABYTES, **behind) as server:
            app.config["ADDRESS"] = url or f"http://{host}:{server.effective_port}"
            with app.app_context(), served.course.database.writing() as session:
                link = address_of(links.of_owner(session))
            notes.append(f"Serving {folder.resolve()}. Ctrl+C stops the server.")
            notes.append("This is the instructor's link, so keep it to yourself:")
            yield Served(link, server.run, notes, warnings)


def course_app(served: ServedCourse, *, is_secure: bool) -> flask.Flask:
    app, secret = new_app(MAX_MEGABYTES), served.course.secret
    app.config.update(
        SERVED=served,
        SECRET_KEY=secret.key("sessions"),
        SESSION_COOKIE_NAME=f"statgrade-{secret.fingerprint[:8]}",  # one host may serve several
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=is_secure,
        MAX_FORM_MEMORY_SIZE=MAX_MEGABYTES
        * 2**20,  # a roster comes back in a field to be confirmed
        WTF_CSRF_TIME_LIMIT=None,  # a page may be open for hours before the deadline
        WTF_CSRF_SSL_STRICT=False,  # which wants a referrer, and none is sent
    )
    app.jinja_env.filters["when"] = when
    app.jinja_env.globals["log"] = log
    app.teardown_appcontext(close_gradebook)
    # In this order, so that nobody's upload is read before it is known whose it is.
    app.before_request(access.require_role)
    Limiter(
        lambda: str(g.link.id),
        app=app,
        application_limits=[REQUESTS],
        application_limits_exempt_when=lambda: not g.link,
        default_limits=[UPLOADS],
        default_limits_exempt_when=lambda: request.endpoint != "student.hand_in",
        storage_uri="memory://",
    )
    CSRFProtect(app)
    for module in (
        access,
        student_pages,
        staff_pages,
        student_work_pages,
        marking_pages,
        people_pages,
    ):
        app.register_blueprint(module.pages)
    for kind in (StatgradeError, OSError, HTTPException):
        app.register_error_handler(kind, _refusal)
    return app


def _refusal(error: Exception) -> tuple[str, int]:
    message, status = explained(error)
    if isinstance(error, RateLimitExceeded):
        message = f"This is over the limit of {error.limit.limit.amount} a minute. Wait a little."
    elif isinstance(error, CSRFError):
        message = "The page that this came from is out of date. Load it again, and try once more."
    elif not isinstance(error, HTTPException) and request.blueprint not in access.FOR_STAFF:
        # It may name other students, or the instructor's files.
        logging.getLogger("statgrade").error("%s: %s", request.endpoint, error)
        message, status = OUR_FAULT, 503
    if request.endpoint == "student.hand_in":
        message += " Nothing was handed in."
    return flask.render_template("course/refusal.html", message=message), status
