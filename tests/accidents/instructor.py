"""An instructor at work in a course's folder, with the commands and with the served pages."""

import contextlib
import csv
import io
import re
import sqlite3
import time
from datetime import UTC, datetime, timedelta

from click.testing import CliRunner
from support import code
from web.served import text

from grader.cli import main
from grader.lms.roster import Roster
from grader.people.links import of_owner
from grader.teaching.course import Course
from grader.teaching.people import take_roster
from grader.teaching.served import ServedCourse
from grader.web.course.site import course_app

RIGHT, WRONG = code("ols_lstsq"), code("ols_no_intercept")
LATE = 'due = 2027-03-03\nzone = "UTC"\nlate_penalty = 0.1\n'
PEOPLE = {"ann": "Ann Lee,101", "bob": "Bob Roy,102", "cy": "Cy Fox,103"}


def roster(*logins):
    return "Name,ID,Email\n" + "".join(f"{PEOPLE[login]},{login}@example.edu\n" for login in logins)


def hours_ago(hours):
    return f"{datetime.now(UTC) - timedelta(hours=hours):%Y-%m-%dT%H:%M:%S}"


class Instructor(contextlib.ExitStack):
    def __init__(self, folder, sandbox):
        super().__init__()
        self.folder, self._sandbox = folder, sandbox
        self.set()

    def write(self, name, content):
        (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def read(self, name):
        return (self.folder / name).read_text("utf-8")

    def set(self, settings="", exercise="fit_ols"):
        self.write("hw1.toml", f'exercises = ["{exercise}"]\n{settings}')

    def run(self, *arguments, status=0, typed=None):
        done = CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done.output

    def grade(self, folder, files=(), *options, **more):
        for name, content in dict(files).items():
            self.write(f"{folder}/{name}", content)
        return self.run("grade", "hw1.toml", folder, *options, **more)

    def mark(self, *arguments):
        return self.run("mark", "hw1.toml", *arguments)

    def totals(self, name="hw1"):
        """Return the totals in the reports that the last command wrote."""
        rows = csv.DictReader(self.read(f"{name}-graded/grades.csv").splitlines())
        return {row["student"]: row["total"] for row in rows}

    def gradebook(self):
        with contextlib.closing(sqlite3.connect(".statgrade/gradebook.sqlite")) as database:
            return list(database.iterdump())

    def serve(self, listed):
        """Serve the course with hw1 open, and return the instructor's browser."""
        course = self.enter_context(Course(self.folder, is_served=True))
        self.served = ServedCourse(course, self._sandbox)
        self.callback(self.served.grading.close)
        take_roster(course, Roster.of("roster.csv", listed.encode()))
        self._app = course_app(self.served, is_secure=False)
        self._app.config.update(ADDRESS="", WTF_CSRF_ENABLED=False, PROPAGATE_EXCEPTIONS=True)
        with course.database.writing() as session:
            link = f"/in/{of_owner(session).token}"
        self.staff = Browser(self._app, link)
        self.staff.post("/staff/hw1/open", on="")
        return self.staff

    def links(self):
        table = self.staff.get("/people/links.csv").data.decode("utf-8-sig")
        return {row["id"]: row["link"] for row in csv.DictReader(table.splitlines())}

    def student(self, number):
        return Browser(self._app, self.links()[number])

    def served_totals(self):
        """Return the totals on the served pages, once nothing is waiting to be graded."""
        deadline = time.monotonic() + 120
        while self.served.grading.waiting("hw1"):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        rows = csv.DictReader(self.staff.get("/staff/hw1/grades.csv").text.splitlines())
        return {row["student"].split()[0]: row["total"] for row in rows}


class Browser:
    def __init__(self, app, link):
        self._client = app.test_client()
        self._client.post(link)

    def get(self, path):
        return self._client.get(path, follow_redirects=True)

    def says(self, path):
        return text(self.get(path))

    def post(self, path, **form):
        return self._client.post(path, data=form, follow_redirects=True)

    def submit(self, page, path=None, **typed):
        """Send a page's form with its hidden fields, as a browser would."""
        hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text)
        return self.post(path or page.request.full_path, **dict(hidden) | typed)

    def hand_in(self, content):
        return text(self.post("/work/hw1", work=(io.BytesIO(content.encode()), "hw.py")))

    def import_roster(self, listed):
        return self.post("/people/roster", roster=(io.BytesIO(listed.encode()), "roster.csv"))
