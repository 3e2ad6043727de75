"""A homework works through every interface that an exercise does."""

import csv
import json
import shutil
import subprocess
import sys
import zipfile

import distributed
import nbformat
import pytest
from homeworks import ANSWERS, MASTER, RIGHT, fixed_secret, lost, make_homework, notebook
from integrations.test_nbgrader import nbgrader, scores
from nbclient import NotebookClient
from support import statgrade

import grader

WRONG = RIGHT | {"spread": "spread = sales.var()", "significant": 'significant = {"Urban"}'}
FULL = dict.fromkeys(ANSWERS, 1) | {"fit": 2}
SCORES = {"ash": FULL, "rowan": FULL | {"spread": 0, "significant": 0}}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    assignment = make_homework(folder, ash=RIGHT, rowan=WRONG)
    fixed_secret(folder)
    assert statgrade("release", assignment).returncode == 0
    assert statgrade("grade", assignment, folder / "submissions").returncode == 0
    return folder


@pytest.fixture
def course(original, tmp_path, monkeypatch):
    monkeypatch.chdir(folder := shutil.copytree(original, tmp_path / "course"))
    return folder


def graded(folder):
    with (folder / "hw2-graded/grades.csv").open(encoding="utf-8-sig") as table:
        return {r["student"]: {n: float(r[n]) for n in ANSWERS} for r in csv.DictReader(table)}


def said(*arguments):
    done = statgrade(*arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_each_answer_is_a_column_and_markers_see_the_model(course):
    assert graded(course) == SCORES
    page = (course / "hw2-graded/mark-why_urban.html").read_text("utf-8")
    assert "it may be noise" in page
    assert "Its interval holds zero." in page
    figures = (course / "hw2-graded/mark-residuals.html").read_text("utf-8")
    assert [figures.count(f"{whose}'s figure") for whose in ("student", "master")] == [2, 2]
    for student in SCORES:
        feedback = (course / f"hw2-graded/feedback/{student}.html").read_text("utf-8")
        assert "it may be noise" not in feedback
    said("mark", "hw2.toml", "ash", "why_urban", "3")
    said("mark", "hw2.toml", "ash", "residuals", "1")
    assert ",1,3,13,14" in (course / "hw2-graded/grades.csv").read_text("utf-8")


def test_editing_text_changes_nothing_and_editing_code_is_told(course):
    def hidden():
        return {file.name: file.read_bytes() for file in course.glob(".statgrade/cases/*")}

    before, reworded = hidden(), {"new": "md:Read this first."} | MASTER | {"third": "md:Why?"}
    reworded["spread"] = f"# The variance, over n.\n{MASTER['spread']}"
    make_homework(course, reworded)
    assert grader.grade("hw2.toml", "submissions").newly_graded == 0
    assert (hidden(), graded(course)) == (before, SCORES)

    make_homework(course, MASTER | {"spread": 'spread = early["Sales"].var()  # ANSWER'})
    told = said("regrade", "hw2.toml")
    assert "The code or the data of master.ipynb has changed" in told
    assert "spread" in told
    assert {student: row["spread"] for student, row in graded(course).items()} == {
        "ash": 0,
        "rowan": 1,
    }


def test_a_restored_course_grades_on_the_same_data(course, tmp_path):
    said("backup", tmp_path / "saved.zip")
    (restored := tmp_path / "restored").mkdir()
    assert statgrade("restore", tmp_path / "saved.zip", cwd=restored).returncode == 0
    assert statgrade("regrade", "hw2.toml", "--all", cwd=restored).returncode == 0
    assert graded(restored) == SCORES
    [old], [new] = (list(folder.glob(".statgrade/cases/*")) for folder in (course, restored))
    assert old.read_bytes() == new.read_bytes()


def test_check_watch_and_pytest_in_the_handout(course):
    (work := course / "hw2-handout/hw2.ipynb").write_text(notebook(WRONG))
    result = grader.check(work)
    assert lost(result) == ["spread"]  # a check knows only the form of a conclusion
    assert [item.name for item in result.exercises if item.is_form_only] == [
        "significant",
        "rows",
        "simulated",
    ]
    tested = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=work.parent, capture_output=True, text=True
    )
    assert "1 failed, 7 passed" in tested.stdout

    command = [sys.executable, "-m", "grader", "check", work, "--watch"]
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **options) as watching:
        try:
            assert any("7 of 8" in line for line in watching.stdout)
            work.write_text(notebook(RIGHT))
            assert any("8 of 8" in line for line in watching.stdout)
        finally:
            watching.kill()


def test_the_notebook_alone_works_in_a_kernel(course, tmp_path):
    work = nbformat.read(course / "hw2-handout/hw2.ipynb", 4)
    work.cells = work.cells[:6]
    assert work.cells[4].source == "fit = ...\nintervals = ..."
    work.cells[4].source = 'fit = smf.ols("Sales ~ US + Urban + Price", shops).fit()\nintervals = 1'
    (alone := tmp_path / "colab").mkdir()
    NotebookClient(work, resources={"metadata": {"path": str(alone)}}).execute()
    assert "1 of 2 exercises passed" in str(work.cells[5].outputs)


def test_a_cluster_gives_the_same_scores(course):
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 2}
    (course / "submissions/elm.ipynb").write_text(notebook(RIGHT | {"centre": "centre = 8.0"}))
    with distributed.LocalCluster(n_workers=1, **options) as cluster:
        said("grade", "hw2.toml", "submissions", "--scheduler", cluster.scheduler_address)
    assert graded(course) == SCORES | {"elm": FULL | {"centre": 0}}


def test_the_gradescope_autograder(course, tmp_path):
    said("gradescope", "hw2.toml", "--out", tmp_path / "source.zip")
    zipfile.ZipFile(tmp_path / "source.zip").extractall(tmp_path / "source")
    for folder in ("submission", "results"):
        (tmp_path / folder).mkdir()
    shutil.move(course / "submissions/rowan.ipynb", tmp_path / "submission")
    command = [sys.executable, "-m", "grader.integrations.gradescope", tmp_path]
    subprocess.run(command, check=True, cwd=tmp_path)
    tests = json.loads((tmp_path / "results/results.json").read_text())["tests"]
    found = {test["name"].split()[0]: test["score"] for test in tests if "score" in test}
    assert found == SCORES["rowan"]


def test_an_nbgrader_course(course):
    said("release", "hw2.toml", "--nbgrader")
    nbgrader(course, "generate_assignment", "hw2")
    work = shutil.copytree(course / "release/hw2", course / "submitted/rowan/hw2") / "hw2.ipynb"
    released = json.loads(work.read_text())
    assert not any(part in str(released["cells"]) for part in ("conf_int", "noise", "key="))
    answers = {
        "fit": MASTER["fit"].replace("        ", ""),
        "significant": WRONG["significant"],
        "rows": "sales = shops.Sales[shops.Year < 2005]\nrows = len(sales)\n" + RIGHT["centre"],
    }
    for cell in released["cells"]:
        name = cell["metadata"].get("nbgrader", {}).get("grade_id", "")
        if name.endswith("-answer"):
            cell["source"] = (WRONG | answers)[name.removesuffix("-answer")]
    work.write_text(json.dumps(released))
    said("nbgrader", "autograde", "hw2")
    assert {name: scores(course)["rowan"][name] for name in ANSWERS} == SCORES["rowan"]


def test_similarity_finds_a_copy_of_the_master(course):
    (course / "submissions/elm.ipynb").write_text(notebook(MASTER))
    said("grade", "hw2.toml", "submissions")
    said("similarity", "hw2.toml")
    assert "elm and the solution of master.ipynb" in (
        course / "hw2-graded/similarity.html"
    ).read_text("utf-8")


def test_a_new_master_verifies_and_can_be_set_with_an_exercise(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    said("new", "hw3", "--notebook")
    assert "is sound" in said("verify", "hw3-master.ipynb", "--secrets", 1)
    with (tmp_path / "hw3.toml").open("a") as settings:
        settings.write('exercises = ["fit_ols"]\n')
    said("release", "hw3.toml")
    names = [item.name for item in grader.check("hw3-handout/hw3.ipynb").exercises]
    assert names == ["mean", "fit", "is_significant", "fit_ols"]
