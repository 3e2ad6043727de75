"""A whole term through the command line, for each system."""

import csv
import re
import zipfile
from datetime import datetime

import pytest
from click.testing import CliRunner
from course import lms
from course.lms import ASH, BOX, CORK, DILL, ELM, at
from support import code

from grader.cli import main

DUE = datetime(2027, 3, 3, 23, 59)
POLICY = """title = "Homework {}"
due = "3 March 2027, 11:59 pm"
slip_credit = 0
zone = "America/New_York"
grace_minutes = 15
late_penalty = 0.1
"""
SPREADS = "def spreads(X): return X.std(axis=0, ddof={})\n"
RIGHT = {"hw.py": code("ols_lstsq", SPREADS.format(1))}
WITH_HELPER = {"hw.py": "from helpers import *", "helpers.py": RIGHT["hw.py"]}
BY_N = {"hw.py": code("ols_lstsq", SPREADS.format(0))}
WRONG = {"hw.py": code("ols_no_intercept", SPREADS.format(1))}


@pytest.fixture(params=[lms.Canvas, lms.Moodle, lms.Blackboard, lms.Brightspace])
def system(request, tmp_path, monkeypatch, shared_sandbox):
    monkeypatch.chdir(tmp_path)
    return request.param()


def run(*arguments):
    done = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


def hand_in(system, folder, number, work):
    files = {}
    for person, (time, own) in work.items():
        files |= system.files(number, person, time, own, DUE)
    times = {person: time for person, (time, _) in work.items()}
    gradebook = system.gradebook(number, times)
    (folder / "lms.csv").write_bytes(
        gradebook.encode() if isinstance(gradebook, str) else gradebook
    )
    rows = [["Student", "Submitted"], *([p.login, time] for p, time in times.items())]
    (folder / f"times{number}.csv").write_text(lms.as_csv(rows))
    lms.write_zip(folder / "download.zip", files)
    return run("grade", f"hw{number}.toml", "download.zip", "--roster", "lms.csv")


def exported(system, folder, number):
    said = run("export", f"hw{number}.toml")
    text = (folder / f"hw{number}-graded/upload/grades.csv").read_bytes().decode()
    assert not any(cell.startswith("=") for row in csv.reader(text.splitlines()) for cell in row)
    return {person: float(cell) for person, cell in system.uploaded(number, text).items()}, said


def test_a_term(system, tmp_path):
    def assignment(number, more):
        times = f'times = "times{number}.csv"\n' * isinstance(system, lms.Canvas)
        (tmp_path / f"hw{number}.toml").write_text(POLICY.format(number) + times + more)

    # The instructor's own exercise is wrong at first: it divides by n.
    run("new", "spreads")
    exercise = tmp_path / "exercises/spreads.py"
    fixed = exercise.read_text("utf-8")
    exercise.write_text(fixed.replace("ddof=1", "ddof=0"), "utf-8")
    assignment(1, 'exercises = ["fit_ols", "spreads"]\n[extensions]\n"Cork Vale" = 2')
    work = {ASH: (at(3, 16), WITH_HELPER), BOX: (at(5, 9), RIGHT), CORK: (at(5, 9), BY_N)}
    said = hand_in(system, tmp_path, 1, work | {DILL: (at(2, 9), WRONG)})
    assert re.search("Submitted nothing: .*Frost", said)
    assert exported(system, tmp_path, 1)[0] == {ASH: 10, BOX: 6, CORK: 20, DILL: 0}

    said = hand_in(system, tmp_path, 1, work | {DILL: (at(3, 20), RIGHT)})
    assert "Run now: 0" in said  # another student has handed in the same
    run("mark", "hw1.toml", "Box Reed", "fit_ols", "9", "--reason", "Shown in person")
    exercise.write_text(fixed, "utf-8")
    assert "Run `statgrade regrade`" in exported(system, tmp_path, 1)[1]
    said = run("regrade", "hw1.toml", "--never-lower")
    assert re.search(r"spreads +0 +10\n", said)
    assert re.search(r"spreads +10 +0 +\(does not count\)", said)
    grades, said = exported(system, tmp_path, 1)
    assert grades == {ASH: 20, BOX: 15, CORK: 20, DILL: 20}
    assert "will deduct again" in said
    assert "Shown in person" in run("log", "hw1.toml")
    pages = [page.read_text("utf-8") for page in tmp_path.glob("hw1-graded/feedback/*")]
    assert sum("2 days × 10% of the maximum" in page for page in pages) == 1

    bundle = tmp_path / "hw1-graded/upload/feedback.zip"
    assert bundle.exists() == bool(system.feedback)
    for person in grades if system.feedback else ():
        names = zipfile.ZipFile(bundle).namelist()
        assert sum(bool(re.fullmatch(system.feedback(1, person), name)) for name in names) == 1

    assignment(2, 'exercises = ["fit_ols"]\nby_hand = { style = 10 }')
    lacking = {"hw.py": "import no_such_library\ndef fit_ols(X, y): return no_such_library.f(X)"}
    hand_in(
        system,
        tmp_path,
        2,
        {p: (at(1, 9), w) for p, w in [(ASH, RIGHT), (BOX, lacking), (ELM, WRONG)]},
    )
    marks = (
        "Marks\n\nStudent;Item;Points\nÁsh Ñandú;style;7,5\nReed, Box;Style;10\nFrost Elm;style;5"
    )
    (tmp_path / "marks.csv").write_text(marks, "utf-8")
    run("mark", "hw2.toml", "--from", "marks.csv")
    grades, said = exported(system, tmp_path, 2)
    assert grades == {ASH: 87.5, ELM: 25}
    assert "scaled to 100" in said

    run("backup", "saved.zip")
    run("restore", "saved.zip", "elsewhere")
    run("term", "elsewhere")
    rows = list(
        csv.reader((tmp_path / "elsewhere/term-graded/term.csv").read_text("utf-8").splitlines())
    )
    assert rows[0][2:] == ["hw1", "hw2", "total", "max"]
    assert sorted(row[2:5] for row in rows[1:]) == [
        ["", "5", "5"],
        ["15", "pending", "pending"],
        ["20", "", "20"],
        ["20", "", "20"],
        ["20", "17.5", "37.5"],
    ]
