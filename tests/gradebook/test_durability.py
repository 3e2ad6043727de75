"""Real kills, two runs at once, and a full disk."""

import contextlib
import csv
import os
import resource
import sqlite3
import subprocess
import sys
import time

import pytest
from support import code, make_course, statgrade

import grader

SIZE = 16
SLOW = """import time
def prediction_mse(y, y_hat):
    time.sleep(0.02)
    return ((y - y_hat) ** 2).mean()"""


@pytest.fixture
def course(tmp_path):
    students = {f"s{number}.py": f"{SLOW}  # {number}" for number in range(SIZE)}
    return make_course(tmp_path, students, 'exercises = ["prediction_mse"]')


def start(course):
    command = [sys.executable, "-m", "grader", "grade", *course, "-j", "2"]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL)


def query(course, sql):
    with contextlib.closing(
        sqlite3.connect(course[0].with_name(".statgrade") / "gradebook.sqlite")
    ) as db:
        return db.execute(sql).fetchone()[0]


def stored(course):
    try:
        return query(course, "SELECT count(*) FROM results")
    except sqlite3.OperationalError:
        return 0


def assert_whole(course):
    rows = list(csv.DictReader((course[0].with_name("hw1-graded") / "grades.csv").open()))
    assert [row["total"] for row in rows] == ["10"] * SIZE
    assert stored(course) == query(course, "SELECT count(*) FROM attempts") == SIZE
    assert query(course, "PRAGMA integrity_check") == "ok"


def test_a_run_that_is_killed_resumes(course):
    folder = course[0].with_name(".statgrade")
    for has_reached in (
        folder.exists,
        (folder / "gradebook.sqlite").exists,
        lambda: stored(course),
    ):
        with start(course) as process:
            while process.poll() is None and not has_reached():
                time.sleep(0.002)
            process.kill()
    saved = stored(course)
    assert 0 < saved < SIZE
    assert grader.grade(*course).newly_graded == SIZE - saved
    assert_whole(course)


def test_two_runs_at_once(course):
    with start(course) as one, start(course) as other:
        assert (one.wait(), other.wait()) == (0, 0)
    assert_whole(course)


def test_only_what_changed_is_graded_again(course):
    grader.grade(*course)
    assert grader.grade(*course).newly_graded == 0
    (course[1] / "s0.py").write_text(code("def prediction_mse(y, y_hat): return 1"))
    graded = grader.grade(*course)
    assert (graded.newly_graded, graded.results["s0"].total) == (1, 0)
    assert "numpy" in query(course, "SELECT environment FROM results")


def test_a_regrade_runs_only_what_could_come_out_differently(course):
    (course[1] / "s0.py").write_text("def prediction_mse(y, y_hat): import os; os._exit(0)")
    grader.grade(*course)

    def run_by_regrade(*options, **environment):
        before = stored(course)
        assert not statgrade(
            "regrade", course[0], *options, env=os.environ | environment
        ).returncode
        return stored(course) - before

    assert run_by_regrade() == 1
    assert run_by_regrade("--all") == SIZE
    assert run_by_regrade(STATGRADE_MEMORY_MB="2000") == SIZE
    assert grader.grade(*course).newly_graded == 0


def test_a_full_disk_gets_one_line_and_loses_nothing(course):
    grader.grade(*course)
    (course[1] / "s0.py").write_text(f"{SLOW}  # {os.urandom(10**6).hex()}")
    limit = f"import resource; resource.setrlimit({resource.RLIMIT_FSIZE}, (300_000, 300_000))"
    done = statgrade("grade", *course, prelude=limit)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "Is the disk full?" in done.stderr
    assert_whole(course)


def test_a_gradebook_from_a_newer_release_is_left_alone(course):
    grader.grade(*course)
    with (
        contextlib.closing(
            sqlite3.connect(course[0].with_name(".statgrade") / "gradebook.sqlite")
        ) as db,
        db,
    ):
        db.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(grader.StatgradeError, match="newer statgrade"):
        grader.grade(*course)
