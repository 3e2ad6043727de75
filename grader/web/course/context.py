"""What the pages of a course share."""

import contextlib
import io
from collections.abc import Iterator
from datetime import datetime

import flask
from flask import g
from markupsafe import Markup
from sqlalchemy.orm import Session

from grader.assignments.files import AssignmentFiles
from grader.assignments.settings import Settings
from grader.engine.result import Result
from grader.gradebook.contents import stored_entries
from grader.gradebook.schema import Attempt, Link
from grader.intake.records import AssignmentRecords
from grader.report.pages import content_of, feedback_page
from grader.report.words import Detail
from grader.storage import zipped
from grader.teaching.edit import Edit
from grader.teaching.renaming import stored_assignment
from grader.teaching.served import ServedCourse

MAX_FLASHED = 6  # lines, since a flashed message travels in a cookie


def served() -> ServedCourse:
    return flask.current_app.config["SERVED"]


def gradebook() -> Session:
    """Return this request's session for reading. It is closed when the request ends."""
    if "session" not in g:
        g.open = contextlib.ExitStack()
        g.session = g.open.enter_context(served().course.database.reading())
    return g.session


def close_gradebook(error: BaseException | None) -> None:
    if "open" in g:
        g.open.close()


def files_of(name: str) -> AssignmentFiles:
    if name not in served().names():
        flask.abort(404, "There is no such assignment.")
    return served().files(name)


def records_of(files: AssignmentFiles) -> AssignmentRecords:
    assignment = stored_assignment(gradebook(), files.name)
    return AssignmentRecords(gradebook(), assignment or flask.abort(404), files)


@contextlib.contextmanager
def editing(kind: str) -> Iterator[Edit]:
    """Change the gradebook as the person who is signed in, and tell them which totals changed."""
    with served().course.editing(kind, g.link.name) as edit:
        yield edit
    flash_changes(edit.changed_totals())


def flash_changes(changed_totals: list[str]) -> None:
    for line in changed_totals[:MAX_FLASHED]:
        flask.flash(line[:300], "change")
    if (more := len(changed_totals) - MAX_FLASHED) > 0:
        flask.flash(f"{more} more, which the assignment's log lists", "change")


def address_of(link: Link) -> str:
    return f"{flask.current_app.config['ADDRESS']}/in/{link.token}"


def when(time: datetime | str, settings: Settings, *, exact: bool = False) -> str:
    """Show a time in the course's zone."""
    time = datetime.fromisoformat(time) if isinstance(time, str) else time
    local = time.astimezone(settings.policy.clock) if time.tzinfo else time
    seconds = f":{local:%S}" if exact else ""
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M}{seconds} {local:%Z}".strip()


def download(name: str, content: bytes) -> flask.Response:
    """Send a file that the browser never shows, whatever it holds."""
    response = flask.send_file(io.BytesIO(content), "application/octet-stream", True, name)
    response.headers["Cache-Control"] = "no-store"
    return response


def handed_in_file(attempt: Attempt, place: int) -> flask.Response:
    if place >= len(attempt.files) or not attempt.files[place][2]:
        flask.abort(404, "There is no such file.")
    entry = list(stored_entries(gradebook(), attempt))[place]
    return download(entry.path.name, entry.load())


def handout(files: AssignmentFiles, name: str) -> flask.Response:
    made = served().handout(files)
    if name == f"{files.name}.zip":
        return download(name, zipped(made))
    return (
        download(name, made[name]) if name in made else flask.abort(404, "There is no such file.")
    )


def report(
    settings: Settings, result: Result, heading: str, detail: Detail | None = None
) -> Markup:
    """Render a result: by default, with as much as the assignment shows to students."""
    return content_of(feedback_page(result, settings.title, heading, detail or settings.feedback))
