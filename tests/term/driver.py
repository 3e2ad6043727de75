"""This module plays the staff's part: it writes a course's files and calls what the commands call.

The gradebook is the real SQLite file. Only the sandbox and the HTML pages are stood in for.
"""

import contextlib
import csv
import functools
import io
import json
import re
import shutil
import sqlite3
from concurrent.futures import Future
from dataclasses import astuple
from pathlib import Path
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from term.model import LAB, NO_GRADE, OWN, WAITING, WRITTEN, Work

from grader.assignments.secret import CourseSecret
from grader.authoring import catalogue
from grader.engine.result import ExerciseResult, Result
from grader.gradebook.stored_result import StoredResult
from grader.grades import marks, reports
from grader.grades.export import export
from grader.grades.grade import Grades
from grader.grades.mark_sheet import import_sheet, written_sheet
from grader.intake.uploads import Refused, add_upload, gradable_files
from grader.jobs.planning import job_for, setup_for, ungraded
from grader.lms.roster import Roster
from grader.submission.entries import stored_content
from grader.teaching import actions, backup, grading, people, renaming, reporting
from grader.teaching.course import Course, opened
from grader.teaching.run import Options

NAMES = {
    "aash": "Ann Ash",
    "bbirch": "Bo Birch",
    "ccedar": "Cléo Cedar",
    "ddamson": "Dev Damson",
    "eelm": "Eve Elm",
}
STRAY = "zlaptop"  # a folder's name that is on no roster, until it is joined to a student
ZONE, AUTHOR = ZoneInfo("America/New_York"), "staff"
EXERCISE = '''"""Echo.

Return x. This is version {key} of the key.
"""
from grader.authoring import Exercise
from grader.compare import Numbers

def {name}(x):
    return x

exercise = Exercise({name}, __doc__, answer=Numbers(), example=(1.0,))

@exercise.case("a number")
def number(rng):
    return (float(rng.normal()),)
'''
FIGURE = r"no grade|waiting|[\d.]+/[\d.]+"
TOLD = re.compile(rf"(?:(hw\w+), )?(.+?): (?:from ({FIGURE}) to ({FIGURE})|still .*?)(?: \(.*\))?")


def take_shortcuts(patch):
    """Skip the HTML and the hidden data, and work out only once what never changes."""
    patch.setattr(reports, "feedback_page", lambda *_: "")
    patch.setattr(reports, "class_page", lambda *_: "")
    patch.setattr(CourseSecret, "hidden_inputs", lambda *_: b"")
    # An engine holds its compiled statements. Closing a course still closes its connections.
    create, engines = sa.create_engine, {}

    def engine(url, **options):
        if url not in engines:
            engines[url] = create(url, **options)
        return engines[url]

    patch.setattr(sa, "create_engine", engine)
    version, shipped = catalogue.version, functools.cache(lambda n: version(catalogue.load(n)))
    patch.setattr(catalogue, "version", lambda e: version(e) if e.is_own else shipped(e.name))


class ReadingPool:
    """This pool runs no code. It reads the scores from the text that was handed in."""

    def prepare(self, setup, size):
        self.setup = setup

    def room(self):
        return 10

    def start(self, job):
        ((path, _, packed),) = job.files
        draft, shares, *rest = json.loads(stored_content(path, packed).partition(b"=")[2])
        work = Work(draft, tuple(shares), *rest)
        result = Result([self._result(name, work) for name in job.exercises], "none", True)
        versions = {name: given.version for name, given in self.setup.exercises.items()}
        (future := Future()).set_result(StoredResult.each(result, job.digest, versions))
        return future

    def _result(self, name, work):
        exercise = catalogue.load(name, Path(self.setup.folder))
        if exercise.is_own:
            key = int(re.search(r"version (\d+)", exercise.file.read_text())[1])
            share, written = work.shares(key)[OWN], {}
        else:
            share, written = work.shares(0)[LAB], {WRITTEN: work.answer}
        status = {0: "failed", 1: "passed"}.get(share, "partial") if work.own_shares else "missing"
        points = self.setup.exercises[name].terms.points
        return ExerciseResult(exercise, status, share * points, points, written=written)


def text_of(work):
    return f"work = {json.dumps(astuple(work))}\n"


def table(rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def canvas_roster(ids):
    """Return Canvas's gradebook file for the students in `ids`, with a column out of 100."""
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework (7)"]
    rows = [
        [NAMES[login], 101 + list(NAMES).index(login), number, login, "A", ""]
        for login, number in sorted(ids.items())
    ]
    text = table([header, ["Points Possible", "", "", "", "", 100], *rows])
    return Roster.of("gradebook.csv", text.encode())


def login_in(key):
    """Return whose key this is, in any of the forms in which a report may give it."""
    (login,) = (s for s in [*NAMES, STRAY] if s in key or NAMES.get(s, s) in key)
    return login


def figure(text):
    return tuple(map(float, text.split("/"))) if "/" in text else text


class Driver:
    """A driver keeps one course open as a server does, and runs commands beside it.

    `told` gathers what it is told of changed totals: the assignment, student, before and after.
    """

    def __init__(self, root):
        self.root, self.folder, self.told = root, root / "term" / "course", []
        self.stems = {}  # an assignment's first name: the name of its file now
        shutil.rmtree(root / "term", ignore_errors=True)
        if not (empty := root / "empty").exists():
            (empty / "exercises").mkdir(parents=True)
            with Course(empty):
                pass
        shutil.copytree(empty, self.folder)
        self.start()

    def start(self):
        self.course = Course(self.folder, is_served=True).__enter__()
        self._files = {}

    def stop(self):
        self.course.__exit__(None, None, None)

    # The course's files

    def file(self, name):
        return self.folder / f"{self.stems.setdefault(name, name)}.toml"

    def files(self, name):
        if name not in self._files:
            self._files[name] = self.course.files(self.file(name).stem)
        return self._files[name]

    def write(self, name, path, text):
        (self.folder / path).write_text(text, "utf-8")
        self._files.pop(name, None)

    def write_key(self, name, key):
        own = self.item(name, OWN)
        self.write(name, f"exercises/{own}.py", EXERCISE.format(name=own, key=key))

    def write_terms(self, name, terms, has_groups):
        def inline(values):
            pairs = (f'"{self.item(name, key)}" = {value}' for key, value in values.items())
            return f"{{ {', '.join(pairs)} }}"

        keys = {
            "title": '"Homework"',
            "exercises": json.dumps([self.item(name, OWN), LAB]),
            "points": inline(terms.points),
            "by_hand": inline(terms.by_hand),
            "zone": f'"{ZONE}"',
            "due": terms.due.isoformat(),
            "late_penalty": terms.late_penalty,
            "cutoff": terms.cutoff and terms.cutoff.isoformat(),
            "attempt": f'"{terms.attempt}"',
            "max_attempts": terms.max_attempts,
            "extensions": inline(terms.extensions),
            "groups": has_groups and f'"{name}-groups.csv"',
            "times": (self.folder / f"{name}-times.csv").exists() and f'"{name}-times.csv"',
        }
        lines = (f"{key} = {value}\n" for key, value in keys.items() if value)
        self.write(name, self.file(name).name, "".join(lines))

    def write_groups(self, name, rows):
        self.write(name, f"{name}-groups.csv", table([("student", "group"), *rows]))

    def write_times(self, name, rows):
        self.write(name, f"{name}-times.csv", table([("student", "submitted"), *rows]))

    @staticmethod
    def item(name, item):
        return f"echo_{name}" if item == OWN else item

    # Changing the gradebook

    def hear(self, lines, name=None):
        for line in lines:
            stem, key, before, after = TOLD.fullmatch(line).groups()
            if before:
                about = next((first for first, now in self.stems.items() if now == stem), name)
                self.told.append((about, login_in(key), figure(before), figure(after)))

    @contextlib.contextmanager
    def editing(self, name, kind):
        with self.course.editing(kind, AUTHOR) as edit:
            yield edit.assignment(self.files(name))
        self.hear(edit.changed_totals(), name)

    def apply_files(self, name):
        with self.editing(name, "edit"):
            pass

    def take_roster(self, ids, replaces_class):
        done = people.take_roster(self.course, canvas_roster(ids), replaces_class=replaces_class)
        self.hear(done.changed_totals)

    def join(self, record, student):
        self.hear(people.join(self.course, record, student).changed_totals)

    def separate(self, record):
        self.hear(people.separate(self.course, record).changed_totals)

    def grade(self, name, way, files):
        """Grade a plain folder, or a download from Blackboard, whose names give the times."""
        shutil.rmtree(download := self.root / "term" / "download", ignore_errors=True)
        download.mkdir()
        for sender, work, time in files:
            if way == "folder":
                (download / sender).mkdir()
                (download / sender / "hw.py").write_text(text_of(work))
            else:
                start = f"Homework_{sender}_attempt_{time:%Y-%m-%d-%H-%M-%S}"
                (download / f"{start}_hw.py").write_text(text_of(work))
                (download / f"{start}.txt").write_text(f"Name: {NAMES[sender]} ({sender})\n")
        graded = grading.grade_download(self.file(name), download, None, Options(), ReadingPool)
        self.hear(graded.changed_totals, name)

    def regrade(self, name, never_lower):
        graded = grading.regrade(self.file(name), never_lower, False, Options(), ReadingPool)
        self.hear(graded.changed_totals, name)

    def upload(self, name, login, work, time):
        """Hand in and grade as the server does, and tell whether the upload was taken."""
        files, sent = self.files(name), gradable_files([("hw.py", text_of(work).encode())])
        try:
            with self.course.editing("upload", AUTHOR) as edit:
                student = edit.assignment(files).directory.find(login)
                records = edit.assignment(files, student)
                attempt = add_upload(records, student, sent, time.replace(tzinfo=ZONE))
                wanted = ungraded([attempt], files, records.results)
                job = wanted and job_for(edit.session, attempt, wanted[attempt])
        except Refused:
            return False
        self.hear(edit.changed_totals(), name)
        if job:
            (pool := ReadingPool()).prepare(setup_for(files), 1)
            with self.editing(name, "upload") as records:
                records.results.add(pool.start(job).result())
        return True

    def give(self, name, login, item, share, is_override):
        give, item = marks.give_override if is_override else marks.give_mark, self.item(name, item)
        with self.editing(name, "mark") as records:
            points = None if share is None else share * records.settings.maxima[item]
            draft = marks.Draft(item, points, "See me" if is_override else None, AUTHOR)
            give(Grades(records), records.directory.find(login), draft)

    def choose(self, name, login, place):
        with self.editing(name, "choose") as records:
            marks.choose_attempt(Grades(records), records.directory.find(login), place, AUTHOR)

    def forget(self, name, login):
        with self.editing(name, "forget") as records:
            actions.forget(records, records.directory.find(login), AUTHOR)

    def sheet(self, name):
        """Return the rows of the sheet of written answers, by student."""
        with self.course.reading(self.files(name)) as records:
            rows = csv.DictReader(io.StringIO(written_sheet(Grades(records)).lstrip("\ufeff")))
            return {login_in(row["student"]): row for row in rows}

    def import_sheet(self, name, number, rows):
        file = self.root / "term" / f"marker-{number}.csv"
        file.write_text(table([rows[0].keys(), *(row.values() for row in rows)]), "utf-8")
        with self.editing(name, "mark") as records:
            import_sheet(Grades(records), file, AUTHOR)

    def rename(self, name, stem):
        with self.course.editing("rename", AUTHOR) as edit:
            renaming.rename(edit.session, self.stems[name], self.folder / f"{stem}.toml", AUTHOR)
        self.stems[name] = stem
        self._files.pop(name, None)

    def back_up(self):
        (file := self.root / "term" / "backup.zip").unlink(missing_ok=True)
        backup.backup(self.folder, file)
        self._saved_stems = dict(self.stems)

    def restore(self):
        """Lose the course, and go on from the last backup in another folder."""
        self.stop()
        shutil.rmtree(self.folder)
        self.folder = self.folder.with_name("moved" if self.folder.name == "course" else "course")
        backup.restore(self.root / "term" / "backup.zip", self.folder)
        self.stems = dict(self._saved_stems)
        self.start()

    # Reading it

    def totals(self, name):
        """Return each record's total and maximum, or else the words for having none."""
        found = dict.fromkeys([*NAMES, STRAY], NO_GRADE)
        with self.course.reading(self.files(name)) as records:
            for grade in Grades(records).all:
                login, total = login_in(grade.key), grade.result.total
                assert found[login] == NO_GRADE, f"{login} has two grades"
                found[login] = WAITING if total is None else (total, grade.result.max_total)
        return found

    def export(self, name, ids):
        """Export to Canvas, and return the grades in the file, which are out of 100."""
        with opened(self.file(name)) as (course, files), course.reading(files) as records:
            done = export(grades := Grades(records), canvas_roster(ids), "", None)
            self.hear(reporting.unrecorded_changes(grades), name)
        rows = csv.DictReader(io.StringIO(done.grades.read_text("utf-8-sig")))
        return {row["SIS Login ID"]: float(row["Homework (7)"]) for row in rows}

    def term(self):
        """Write the term's table, and return its cells by assignment and student."""
        file, _, changed_totals = reporting.write_term(self.course)
        self.hear(changed_totals)
        rows = list(csv.DictReader(io.StringIO(file.read_text("utf-8-sig"))))
        return {
            name: {login_in(row["student"]): row[stem] for row in rows if row.get(stem)}
            for name, stem in self.stems.items()
        }

    def content(self):
        """Return every row of the gradebook, by table."""
        file = self.folder / ".statgrade" / "gradebook.sqlite"
        with contextlib.closing(sqlite3.connect(file)) as database:
            names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            return {n: database.execute(f'SELECT * FROM "{n}"').fetchall() for (n,) in [*names]}
