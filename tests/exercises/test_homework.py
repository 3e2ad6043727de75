"""The catalogue's homework: its form, its figures, its solutions, and the ways to it."""

import io
import json
import re
import tomllib
from collections import Counter
from decimal import Decimal
from pathlib import Path

import homework_trials
import numpy as np
import pandas as pd
import pytest
from homeworks import fixed_secret, lost, notebook, sources
from support import SECRET, statgrade

import grader
from grader.assignments.settings import read_settings
from grader.authoring import catalogue
from grader.authoring.plain import readable, tag_of
from grader.masters.book_data import IN_ISLR, book_file
from grader.practice.homework import load_homework
from grader.practice.progress import Progress

NAMES = list(catalogue.homeworks())
FIGURES = tomllib.loads((homework_trials.SOLUTIONS / "figures.toml").read_text("utf-8"))["figure"]
PLAIN = (homework_trials.SOLUTIONS / "auto_line_hw/plain.py").read_text("utf-8")


def is_as_printed(value, label, printed):
    while tag_of(value):
        value = readable(value)
    if printed[0].isalpha():
        return set(value) == set(printed.split(", "))
    if label is not None:
        is_place = isinstance(value, dict) and isinstance(label, int)
        value = list(value.values())[label] if is_place else value[label]
    half_step = 0.5 * 10.0 ** Decimal(printed).as_tuple().exponent
    return value == pytest.approx(float(printed), abs=half_step, rel=1e-8)


def test_each_of_the_books_chapters_has_two():
    sections = (re.search(r"ISLP sections? (\d+)\.\d", load_homework(n).text) for n in NAMES)
    chapters = Counter(int(section[1]) for section in sections)
    assert sorted(chapters) == list(range(2, 14))
    assert min(chapters.values()) >= 2


def test_no_two_answers_share_a_name():
    """So any can be set together, and one progress file holds them all."""
    masters = [load_homework(name).master for name in NAMES]
    names = [name for m in masters for name in [*(a.name for a in m.answers), *m.questions]]
    others = {name for exercise in catalogue.everything() for name in exercise.names}
    assert [name for name, times in Counter([*names, *others]).items() if times > 1] == []


@pytest.mark.parametrize("name", NAMES)
def test_a_homework_is_whole_and_its_solutions_get_their_verdicts(name):
    homework = load_homework(name)
    assert {"computed", "conclusion"} <= set(homework.answers[0].homework.kinds.values())
    questions = homework.master.questions.values()
    assert any(q.is_figure for q in questions) and any(q.model for q in questions)
    assert len(homework.hints) >= 3
    assert all(f"`{answer}`" in homework.text for answer in homework.names)

    keys = {answer.name: answer.keys[0] for answer in homework.answers}
    for figure in (figure for figure in FIGURES if figure["homework"] == name):
        assert is_as_printed(keys[figure["answer"]], figure.get("label"), figure["printed"]), figure

    assert list(homework_trials.faults(name, [SECRET])) == []


@pytest.mark.parametrize("name", [*IN_ISLR.split(), "Boston"])
def test_the_data_is_that_of_the_books_own_package(name):
    theirs = pd.read_csv(Path(pytest.importorskip("ISLP").__file__).parent / f"data/{name}.csv")
    ours = pd.read_csv(io.BytesIO(book_file(f"{name}.csv")))
    pd.testing.assert_frame_equal(ours, theirs, rtol=1e-13, atol=0)


def test_an_assignment_names_homework_like_any_exercise(tmp_path):
    other = next(name for name in NAMES if "carseats" in name)
    settings = f'exercises = ["auto_line_hw", "fit_ols", "{other}"]\npoints = 20'
    (assignment := tmp_path / "hw1.toml").write_text(settings)
    assert read_settings(assignment).maxima["total"] == 60
    assert statgrade("release", assignment).returncode == 0
    assert "power_line = ..." in sources(tmp_path / "hw1-handout/hw1.ipynb")
    assert (tmp_path / "hw1-handout/Carseats.csv").read_bytes() == book_file("Carseats.csv")
    refused = statgrade("solution", "auto_line_hw", "-y", cwd=tmp_path / "hw1-handout")
    assert "turned off" in refused.stderr

    (tmp_path / "in").mkdir()
    (tmp_path / "in/ash.py").write_text(PLAIN)
    fixed_secret(tmp_path)
    result = grader.grade(assignment, tmp_path / "in").results["ash"]
    assert lost(result) == [*load_homework(other).names, "fit_ols"]
    assert np.isclose(sum(item.score for item in result.exercises), 20 * 10 / 15, atol=0.01)
    assert statgrade("backup", tmp_path / "saved.zip", cwd=tmp_path).returncode == 0
    assert statgrade("gradescope", assignment).returncode == 0


def test_a_homework_is_copied_to_be_changed(tmp_path):
    assert statgrade("new", "hw3", "--from", "auto_line_hw", cwd=tmp_path).returncode == 0
    assert read_settings(tmp_path / "hw3.toml").answers == load_homework("auto_line_hw").names
    assert (tmp_path / "Auto.csv").read_bytes() == book_file("Auto.csv")
    assert "Did you mean" in statgrade("new", "hw4", "--from", "auto_line", cwd=tmp_path).stderr


def test_studying_a_homework_alone(tmp_path):
    listed = json.loads(statgrade("list", "--json").stdout)
    assert {each["name"] for each in listed if each["kind"] == "homework"} == set(NAMES)
    assert statgrade("start", tmp_path).returncode == 0
    work = tmp_path / "homework/auto_line_hw.ipynb"
    assert {item.status for item in grader.check(work).exercises} == {"missing"}
    assert len(pd.read_csv(work.with_name("Auto.csv"))) == 392

    work.write_text(notebook([PLAIN, "power_direction = 'positive'"]))
    assert lost(grader.check(work)) == ["power_direction"]  # here, a conclusion is judged too
    assert "auto_line_hw" not in Progress.read(tmp_path).passed
    work.write_text(notebook([PLAIN]))
    assert grader.check(work).passed
    assert "auto_line_hw" in Progress.read(tmp_path).passed
    assert "get_prediction" in statgrade("solution", "auto_line_hw", cwd=tmp_path).stdout
    assert statgrade("reset", "auto_line_hw", cwd=tmp_path).returncode == 0
    assert ("power_line = ..." in sources(work), Progress.read(tmp_path).passed) == (True, {})
