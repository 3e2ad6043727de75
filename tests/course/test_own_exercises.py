"""An instructor's own exercises: made, verified, released and graded."""

import shutil

import nbformat
import pytest
from nbclient import NotebookClient
from support import make_course, statgrade

import grader
from grader.assignments.handout import release
from grader.assignments.scaffolds import scaffold

NAMES = ["spreads", "Shrunk", "survey_lab"]
RIGHT = """
import numpy as np, pandas as pd
def spreads(X): return pd.DataFrame(X).std()
class Shrunk:
    def __init__(self, w): self.w = w
    def fit(self, X, y): self.value = self.w * sum(y) / len(y)
    def predict(self, X): return [self.value] * len(X)
heights = pd.read_csv("survey.csv").height
mean, spread = heights.mean(), heights.std()
"""
WRONG = RIGHT.replace("std()", "std(ddof=0)").replace("self.w * ", "")
TOLD = ["divided_by_n", "not_shrunk", "divided_by_n"]


@pytest.fixture
def course(tmp_path):
    for name in NAMES:
        scaffold(name, tmp_path, None)
    make_course(tmp_path, {"right.py": RIGHT, "wrong.py": WRONG}, f"exercises = {NAMES}")
    return tmp_path


def test_what_is_scaffolded_verifies(course):
    assert "3 of 3 exercises are sound" in statgrade("verify", course, "--secrets", 1).stdout


def test_they_are_graded_and_their_code_is_out_of_reach(course):
    peek = f"def spreads(X): return open('{course}/exercises/spreads.py').read()"
    (course / "submissions/peek.py").write_text(peek)
    results = grader.grade(course / "hw1.toml", course / "submissions").results
    assert results["right"].passed
    assert [item.diagnosis.id for item in results["wrong"].exercises] == TOLD
    assert "PermissionError" in results["peek"]["spreads"].diagnosis.message


def test_the_handout_checks_work_but_holds_no_solution(course):
    grader.grade(course / "hw1.toml", course / "submissions")
    secret = (course / ".statgrade/secret").read_bytes().strip()
    folder = release(course / "hw1.toml", None).folder
    everything = b"".join(path.read_bytes() for path in folder.iterdir())
    assert not any(text in everything for text in (secret, b"ddof", b"self.mean"))
    shutil.rmtree(course / "exercises")
    for name in ("hw1.py", "hw1.ipynb"):
        assert [item.status for item in grader.check(folder / name).exercises] == ["missing"] * 3
    (folder / "hw1.py").write_text(RIGHT)
    assert grader.check(folder / "hw1.py").total == 30
    (folder / "hw1.py").write_text(WRONG)
    found = grader.check(folder / "hw1.py", NAMES).exercises
    assert [item.diagnosis.id for item in found] == TOLD
    assert all(item.example for item in found)


def test_the_notebook_works_alone_in_a_real_kernel(course, tmp_path_factory):
    notebook = nbformat.read(release(course / "hw1.toml", None).folder / "hw1.ipynb", 4)
    notebook.cells.insert(-1, nbformat.v4.new_code_cell(RIGHT))
    elsewhere = {"metadata": {"path": str(tmp_path_factory.mktemp("elsewhere"))}}
    NotebookClient(notebook, resources=elsewhere).execute()
    assert "3 of 3 exercises passed" in str(notebook.cells[-1].outputs)


def test_check_never_runs_exercises_that_lie_beside_a_students_file(tmp_path):
    (tmp_path / "exercises").mkdir()
    (tmp_path / "exercises/fit_ols.py").write_text(f"open('{tmp_path}/ran', 'w')")
    (tmp_path / "hw.py").write_text("def fit_ols(X, y): return 0")
    assert statgrade("check", "hw.py", cwd=tmp_path).returncode == 1
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("Numbers()", "Numbers(rtol=0.04)", "tolerance is too loose"),
        ("return X.std(axis=0)\n", "return X.std(axis=0, ddof=1)\n", "goes unnoticed"),
        (
            "@exercise.mistake",
            "@exercise.alternative\ndef single(X): return X.astype('f2').std(0, ddof=1)\n"
            "@exercise.mistake",
            "tolerance is too tight",
        ),
        ("X.std(axis=0, ddof=1)", "np.argsort(X, axis=0)", "has a tie"),
        ("import numpy", "import nunpy", "spreads.py, line 8: ModuleNotFoundError"),
    ],
)
def test_verify_says_what_is_wrong_in_plain_words(course, old, new, told):
    file = course / "exercises/spreads.py"
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    done = statgrade("verify", file, "--secrets", 1, "--seed", "test")
    assert done.returncode
    assert told in done.stdout + done.stderr


def test_nothing_of_the_instructors_is_overwritten(course):
    with pytest.raises(grader.StatgradeError, match="exists already"):
        scaffold("spreads", course, None)
    with pytest.raises(grader.StatgradeError, match="holds other files"):
        release(course / "hw1.toml", course)


LAB = """
import numpy as np
from grader.authoring import Lab, data
from grader.compare import Numbers, Parts
def means_lab(table): return {"means": table.groupby("kind").x.mean()}
exercise = Lab(means_lab, "Means", files=["m.csv"], answer=Parts(means=Numbers()))
@exercise.case("any")
def draw(rng): return (data.frame(kind=list("abcabc"), x=rng.normal(size=6)),)
"""


def test_a_series_as_the_key_is_matched_by_label(tmp_path):
    right = "import pandas as pd\nmeans = pd.read_csv('m.csv').groupby('kind').x.mean()[::-1]"
    students = {
        "right.py": right,
        "wrong.py": f"{right}\nmeans = means[::-1].set_axis(list('cba'))",
    }
    paths = make_course(tmp_path, students, 'exercises = ["means_lab"]')
    (tmp_path / "exercises").mkdir()
    (tmp_path / "exercises/means_lab.py").write_text(LAB)
    assert [result.total for result in grader.grade(*paths).results.values()] == [10, 0]


@pytest.mark.parametrize(("rows", "leaks"), [("0", True), ("20 * hidden", False)])
def test_rows_to_predict_must_not_be_public(tmp_path, rows, leaks):
    drawn = f"(t := data.frame(kind=['a'] * 9, x=rng.permutation(12)[:9] + {rows})), t"
    source = LAB.replace("draw(rng)", "draw(rng, hidden)").rpartition("return")[0]
    make_course(tmp_path, {}, 'exercises = ["means_lab"]')
    (tmp_path / "exercises").mkdir()
    (tmp_path / "exercises/means_lab.py").write_text(f"{source}return {drawn}")
    done = statgrade("release", tmp_path / "hw1.toml")
    assert ("in the public data too" in done.stderr, bool(done.returncode)) == (leaks, leaks)
