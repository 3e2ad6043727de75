"""What the pages of a course share."""

import io
from datetime import UTC, datetime

import flask
from markupsafe import Markup

from grader.classroom.classroom import Classroom
from grader.course.standing import Standing
from grader.engine.result import Result
from grader.gradebook.records import Handin, Link
from grader.report.pages import content_of, feedback_page
from grader.report.words import Detail
from grader.storage import zipped


def classroom() -> Classroom:
    return flask.current_app.config["CLASSROOM"]


def assignment(name: str) -> Standing:
    if name not in classroom().names():
        flask.abort(404, "There is no such assignment.")
    return classroom().assignment(name)


def address_of(link: Link) -> str:
    return f"{flask.current_app.config['ADDRESS']}/in/{link.token}"


def when(time: datetime | str, current: Standing, *, exact: bool = False) -> str:
    """In the course's zone."""
    time = datetime.fromisoformat(time) if isinstance(time, str) else time
    policy = current.assignment.policy
    zone = policy.zone or (policy.due and policy.due.tzinfo) or UTC
    local = time.astimezone(zone) if time.tzinfo else time
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M}{f':{local:%S}' * exact} {local:%Z}".strip()


def download(name: str, content: bytes) -> flask.Response:
    """Never shown in the browser, whatever it holds."""
    response = flask.send_file(io.BytesIO(content), "application/octet-stream", True, name)
    response.headers["Cache-Control"] = "no-store"
    return response


def handed_in_file(current: Standing, handin: Handin, place: int) -> flask.Response:
    if place >= len(handin.files) or not handin.files[place][2]:
        flask.abort(404, "There is no such file.")
    path, _, digest, _ = handin.files[place]
    return download(path.rpartition("/")[2], current.book.content(digest))


def handout(current: Standing, file: str) -> flask.Response:
    files = classroom().handout(current)
    if file == f"{current.name}.zip":
        return download(file, zipped(files))
    return (
        download(file, files[file]) if file in files else flask.abort(404, "There is no such file.")
    )


def report(current: Standing, result: Result, heading: str, detail: Detail | None = None) -> Markup:
    """By default, with as much as the assignment shows to students."""
    assignment = current.assignment
    return content_of(
        feedback_page(result, assignment.title, heading, detail or assignment.feedback)
    )
