"""The server for practice. It runs code, so it answers only on loopback and under a secret path."""

import contextlib
import importlib.util
import secrets
from collections.abc import Iterator
from pathlib import Path

import flask
from werkzeug.exceptions import HTTPException
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from grader.errors import StatgradeError
from grader.practice.checker import Checker
from grader.practice.folder import Folder
from grader.web.app import explained, new_app
from grader.web.practice import exercise_pages, quiz_pages
from grader.web.practice.desk import Desk
from grader.web.server import LOOPBACK, Served, listening

MAX_MEGABYTES = 50


@contextlib.contextmanager
def serving(folder: Folder, port: int) -> Iterator[Served]:
    # Not a cookie, which a browser would also send to any other local user's port.
    secret = f"/{secrets.token_urlsafe(24)}"
    elsewhere = flask.Response("Open the link that `statgrade serve` printed last.", 404)
    notes = [
        f"Your work is kept in {folder.path.resolve()}. Ctrl+C stops the server.",
        "Whoever has this link can run code here, so keep it to yourself:",
    ]
    with Checker() as checker:
        app = DispatcherMiddleware(elsewhere, {secret: _app(Desk(folder, checker))})
        with listening(app, LOOPBACK, port, MAX_MEGABYTES) as server:
            link = f"http://{LOOPBACK}:{server.effective_port}{secret}/"
            yield Served(link, server.run, notes, [])


def _app(desk: Desk) -> flask.Flask:
    app = new_app(MAX_MEGABYTES)
    for pages in (exercise_pages.blueprint(desk), quiz_pages.blueprint(desk), _editor_files()):
        app.register_blueprint(pages)
    for kind in (StatgradeError, OSError, HTTPException):
        app.register_error_handler(kind, _refusal)
    return app


def _editor_files() -> flask.Blueprint:
    spec = importlib.util.find_spec("django_ace")
    files = Path(str(spec and spec.origin)).parent / "static/django_ace/ace"
    return flask.Blueprint("editor", __name__, static_folder=files, static_url_path="/editor")


def _refusal(error: Exception) -> flask.Response:
    return flask.Response(*explained(error), mimetype="text/plain")
