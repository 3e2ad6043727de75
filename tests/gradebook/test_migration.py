"""Gradebooks of every released format open whole.

Each backup in `released/` was made by that release's own commands and pages, for made-up people.
Its JSON file has what the last release of format 0002 showed for it. None is ever changed.
"""

import contextlib
import json
import sqlite3
import zipfile
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from click.testing import CliRunner
from support import make_course

from grader.cli import main
from grader.gradebook.contents import stored_entries
from grader.gradebook.database import revisions
from grader.gradebook.migrations.format_0002.rows import NewRows
from grader.gradebook.schema import Assignment, Base, Link, Mark, RubricLine
from grader.grades.grade import Grades
from grader.teaching.course import Course, opened

HERE = Path(__file__).parent
BACKUPS = sorted(HERE.glob("released/*.zip"))
GRADEBOOK = ".statgrade/gradebook.sqlite"


def run(*arguments):
    done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


def dump(file):
    with contextlib.closing(sqlite3.connect(file)) as database:
        return list(database.iterdump())


@pytest.fixture(params=BACKUPS, ids=lambda path: path.stem)
def restored(request, tmp_path):
    run("restore", request.param, tmp_path)
    return tmp_path, json.loads(request.param.with_suffix(".json").read_text("utf-8"))


def test_every_total_log_line_and_export_is_the_same(restored):
    folder, shown = restored
    (nothing := folder / "nothing.csv").write_text("student,item,points")
    for name, grades in shown["grades"].items():
        said = run("mark", folder / f"{name}.toml", "--from", nothing)  # which writes the reports
        assert "Grades that changed" not in said
        assert (folder / f"{name}-graded/grades.csv").read_bytes().decode() == grades
        assert run("log", folder / f"{name}.toml").splitlines() == shown["log"][name]
    for name, upload in shown["exports"].items():
        run("export", folder / f"{name}.toml")
        assert (folder / f"{name}-graded/upload/grades.csv").read_bytes().decode() == upload


def test_links_rubrics_and_switches_are_the_same(restored):
    folder, shown = restored
    with Course(folder) as course, course.database.reading() as session:
        links = session.scalars(sa.select(Link).order_by(Link.id))
        assert [(k.role, k.name, k.token if k.works else None) for k in links] == [
            (link["role"], link["name"], link["token"]) for link in shown["links"]
        ]
        for assignment in session.scalars(sa.select(Assignment)):
            assert assignment.is_open == (assignment.name in shown["open"])
            assert assignment.is_released == (assignment.name in shown["released"])
            lines = session.scalars(sa.select(RubricLine).filter_by(assignment_id=assignment.id))
            rubrics = shown["rubrics"].get(assignment.name, {})
            assert sorted([line.item, line.text, line.points] for line in lines) == sorted(
                [item, *line] for item, own in rubrics.items() for line in own
            )


def test_the_file_is_copied_first_and_ends_as_a_new_one_would(restored):
    folder, before = restored[0], dump(restored[0] / GRADEBOOK)
    with Course(folder) as course, course.database.reading() as session:
        assert not compare_metadata(MigrationContext.configure(session.connection()), Base.metadata)
    [copy] = folder.glob(".statgrade/*.before-upgrade")
    assert dump(copy) == before
    run("backup", folder / "new.zip", folder)
    assert copy.name not in str(zipfile.ZipFile(folder / "new.zip").namelist())


def test_old_marks_keep_their_ticks_and_their_share(tmp_path):
    run("restore", HERE / "released/served_0002.zip", tmp_path)
    with Course(tmp_path) as course, course.database.reading() as session:
        first = session.get(Mark, 1)
        assert [line.text for line in first.lines] == [
            "Says that it does not help",
            "Gives a reason",
        ]
        assert first.comment == ""
    file = tmp_path / "hw1.toml"
    file.write_text(file.read_text().replace('"newspaper_effect" = 5', '"newspaper_effect" = 10'))
    assert "Quill, Fenna_4711: from 25/25 to 30/30" in run("export", file)


def test_a_migration_that_fails_changes_nothing(tmp_path, monkeypatch):
    run("restore", BACKUPS[0], tmp_path)
    before, build = dump(tmp_path / GRADEBOOK), NewRows.__init__

    def with_a_bad_row(self, *arguments):
        build(self, *arguments)
        self.tables["attempts"][-1]["digest"] = None

    monkeypatch.setattr(NewRows, "__init__", with_a_bad_row)
    assert CliRunner().invoke(main, ["term", str(tmp_path)]).exit_code == 2
    assert dump(tmp_path / GRADEBOOK) == before


@pytest.mark.parametrize("revision", revisions())
def test_every_format_opens_whole(tmp_path, revision):
    """Each dump was made by the release that brought in its format, and is never changed."""
    file, _ = make_course(tmp_path, {}, 'exercises = ["fit_ols"]\nby_hand = { style = 5 }')
    (tmp_path / ".statgrade").mkdir()
    (tmp_path / ".statgrade/secret").write_text("0" * 64)
    with contextlib.closing(sqlite3.connect(tmp_path / GRADEBOOK)) as database:
        database.executescript((HERE / f"format_{revision}.sql").read_text("utf-8"))
    with opened(file) as (course, files), course.reading(files) as records:
        results = {grade.key: grade.result for grade in Grades(records).all}
        work = [next(stored_entries(records.session, a)).read() for a in records.attempts]
        assert [b"def fit_ols" in content for content in work] == [True, True]
        if revision >= "0002":
            assert [link.name for link in records.session.scalars(sa.select(Link))][:2] == [
                "ash",
                "box",
            ]
            assert [row.share for row in records.checks.newest().values()] == [0]
            assert [(line.text, line.points) for line in records.rows(RubricLine)] == [("Clear", 4)]
    assert {key: result.total for key, result in results.items()} == {"ash": 14, "box": 5}
    assert results["box"]["fit_ols"].diagnosis.id == "no_intercept"
