"""What every page has in common: templates, static files, headers and the limit on size."""

import flask
import jinja2
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from grader.report import pages, words
from grader.report.statement import markdown_html, statement_html

HEADERS = {
    # The editor and the reports set styles inline. No script is ever inline.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src data:; frame-ancestors 'none'; form-action 'self'; base-uri 'none'",
    "Referrer-Policy": "no-referrer",  # an address may hold a secret
    "X-Content-Type-Options": "nosniff",
}


def new_app(max_megabytes: int) -> flask.Flask:
    app = flask.Flask(__package__)
    app.config["MAX_CONTENT_LENGTH"] = max_megabytes * 2**20
    app.jinja_loader = jinja2.ChoiceLoader(
        [jinja2.PackageLoader("grader.web"), jinja2.PackageLoader("grader.report")]
    )
    app.jinja_env.filters |= {"statement": statement_html, "markdown": markdown_html}
    app.jinja_env.filters |= {"points": words.points, "prose": pages.prose}
    app.jinja_env.globals["words"] = words
    app.after_request(_with_headers)
    return app


def explained(error: Exception) -> tuple[str, int]:
    """The message and the status of a refusal."""
    if isinstance(error, RequestEntityTooLarge):
        return f"This is over the limit of {(flask.request.max_content_length or 0) >> 20} MB.", 413
    if isinstance(error, HTTPException):
        return str(error.description), error.code or 400
    return str(error), 400


def _with_headers(response: flask.Response) -> flask.Response:
    response.headers.update(HEADERS)
    # Or the Back button would bring back an old draft, or a page of someone who has signed out.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
