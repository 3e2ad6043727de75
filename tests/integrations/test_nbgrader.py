"""Against the real nbgrader: the same course graded by both."""

import copy
import json
import os
import shutil
import subprocess
import sysconfig

import pytest
from nbgrader.api import Gradebook
from support import code, statgrade

PATH = os.environ | {"PATH": f"{sysconfig.get_path('scripts')}{os.pathsep}{os.environ['PATH']}"}
CONFIG = """
c = get_config()
c.Execute.timeout = 3
c.LateSubmissionPlugin.penalty_method = "zero"
c.Autograde.exclude_overwriting = {"ps1": ["mine.py"]}
"""
RIGHT = "def double(x):\n    return 2 * x"
HIDDEN = "### BEGIN HIDDEN TESTS\nassert double(-1) == -2\n### END HIDDEN TESTS"
SOURCE = {
    "setup": ("%matplotlib inline\nimport mine\nFACTOR = int(open('factor.txt').read())", "locked"),
    "answer": (
        "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION",
        "solution",
    ),
    "test": (f"assert double(2) == FACTOR * mine.TWO\n{HIDDEN}", "grade"),
    "partial": ("double(0.75)", "grade"),
    "essay": ("Why?", "essay"),
}


def nbgrader(folder, *arguments):
    done = subprocess.run(
        ["nbgrader", *arguments], cwd=folder, env=PATH, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")


def cell(name, source, kind):
    marks = {"grade": kind in ("grade", "essay"), "solution": kind in ("solution", "essay")}
    marks |= {"locked": kind in ("locked", "grade"), "grade_id": name, "schema_version": 3}
    marks |= {"points": 2} if marks["grade"] else {}
    plain = (
        {"cell_type": "markdown"}
        if kind == "essay"
        else {"cell_type": "code", "outputs": [], "execution_count": None}
    )
    return plain | {"source": source, "metadata": {"nbgrader": marks}}


def scores(folder):
    with Gradebook(f"sqlite:///{folder}/gradebook.db") as book:
        return {
            s.student.id: {g.name: g.auto_score for n in s.notebooks for g in n.grades}
            | {"late": s.late_submission_penalty}
            for s in book.assignments[0].submissions
        }


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nbgrader")
    kernel = {"kernelspec": {"name": "python3", "language": "python", "display_name": "Python 3"}}
    cells = [cell(name, *pair) for name, pair in SOURCE.items()]
    write(
        folder / "source/ps1/p.ipynb",
        {"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 4},
    )
    write(folder / "source/ps1/factor.txt", "2")
    write(folder / "source/ps1/mine.py", "TWO = 2")
    write(folder / "nbgrader_config.py", CONFIG)
    nbgrader(folder, "db", "assignment", "add", "ps1", "--duedate", "2027-03-01 12:00:00 UTC")
    nbgrader(folder, "generate_assignment", "ps1")
    return folder


def hand_in(folder, student, answer=RIGHT, change=None, name="p", **files):
    notebook = json.loads((folder / "release/ps1/p.ipynb").read_text())
    notebook["cells"][1]["source"] = answer
    if change:
        change(notebook["cells"])
    write(folder / f"submitted/{student}/ps1/{name}.ipynb", notebook)
    for file, text in ({"mine_py": "TWO = 2", "factor_txt": "9"} | files).items():
        write(folder / f"submitted/{student}/ps1" / file.replace("_", "."), text)


def test_scores_equal_nbgraders_and_its_other_commands_work_afterwards(course, tmp_path):
    ours, theirs = (shutil.copytree(course, tmp_path / name) for name in ("ours", "theirs"))
    for folder in (ours, theirs):
        plot = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()\n"
        hand_in(folder, "right", plot + RIGHT, lambda cells: cells[4].update(source="Because."))
        hand_in(
            folder, "hidden", "def double(x): return abs(2 * x)", lambda c: c[2].update(source="")
        )
        hand_in(
            folder, "late", f"{RIGHT}\nwhile True: pass", timestamp_txt="2027-03-02 12:00:00 UTC"
        )
        hand_in(
            folder, "helper", "import sys\ndef double(x): print('x', file=sys.stderr)", mine_py=""
        )
    done = statgrade("nbgrader", "autograde", "ps1", cwd=ours)
    assert "Graded 4 submissions" in done.stdout, done.stderr
    nbgrader(theirs, "autograde", "ps1")
    assert scores(ours) == scores(theirs)
    assert scores(ours)["right"] == {"test": 2, "partial": 1.5, "essay": None, "late": 0}
    assert scores(ours)["late"]["late"] == 3.5
    nbgrader(ours, "generate_feedback", "ps1", "--student", "right")
    assert "image/png" in (ours / "feedback/right/ps1/p.html").read_text("utf-8")
    nbgrader(ours, "export")
    assert ",right,,,,3.5," in (ours / "grades.csv").read_text()

    assert "Graded 0" in statgrade("nbgrader", "autograde", "ps1", cwd=ours).stdout
    hand_in(ours, "hidden")
    statgrade("nbgrader", "autograde", "ps1", "--student", "hidden", "--force", cwd=ours)
    assert scores(ours)["hidden"]["test"] == 2


def test_where_nbgrader_is_plainly_wrong_or_refuses(course, tmp_path):
    folder = shutil.copytree(course, tmp_path / "course")
    warns = "import warnings\ndef double(x):\n    warnings.warn(str(x))\n    return 2 * x"
    hand_in(folder, "warns", warns)
    hand_in(folder, "numpy", "import numpy as np\ndef double(x): return np.float64(2 * x)")
    hand_in(folder, "dies", "import os\ndef double(x): return 2 * x if x == 0.75 else os._exit(1)")
    hand_in(folder, "doubled", change=lambda cells: cells.insert(1, copy.deepcopy(cells[2])))
    hand_in(folder, "deleted", change=lambda cells: (cells.pop(2), cells.pop(0)))
    hand_in(folder, "retyped", change=lambda cells: [c.update(cell_type="raw") for c in cells])
    hand_in(folder, "renamed", f"!pip install x\n{RIGHT}", name="p (1)")
    hand_in(folder, "peeks", f"open('{folder}/source/ps1/p.ipynb').read()\n{RIGHT}")
    write(folder / "submitted/broken/ps1/p.ipynb", "{")
    write(folder / "submitted/printed/ps1/p.pdf", "%PDF")
    write(folder / "submitted/both/ps1/p (1).ipynb", "{")
    said = statgrade("nbgrader", "autograde", "ps1", cwd=folder).stdout
    full = dict.fromkeys(["warns", "numpy", "doubled", "deleted", "retyped", "renamed"], (2, 1.5))
    found = {who: (own["test"], own["partial"]) for who, own in scores(folder).items()}
    zero = dict.fromkeys(["peeks", "printed", "both"], (0, 0))
    assert found == full | zero | {"dies": (0, 1.5), "broken": (None, None)}
    with Gradebook(f"sqlite:///{folder}/gradebook.db") as book:
        tests = {who: book.find_grade("test", "p", "ps1", who) for who in found}
        flagged = {who for who, grade in tests.items() if grade.needs_manual_grade}
    assert flagged == {"peeks", "broken", "printed", "both"}
    for told in [
        "warns: test gets 2, where nbgrader can give 0 for a warning",
        "numpy: partial gets 1.5, where nbgrader can give 2",
        "dies: test gets 0, where nbgrader can give 2 for a dead kernel",
        "peeks: did something that the sandbox denies",
        "broken: has no grade",
    ]:
        assert told in said


def test_statgrade_exercises_in_an_nbgrader_course(tmp_path):
    assert statgrade("new", "spreads", cwd=tmp_path).returncode == 0
    write(tmp_path / "hw1.toml", 'exercises = ["fit_ols", "spreads", "advertising_lab"]')
    assert statgrade("release", "hw1.toml", "--nbgrader", cwd=tmp_path).returncode == 0
    nbgrader(tmp_path, "generate_assignment", "hw1")
    assert "Success" in nbgrader(tmp_path, "validate", "source/hw1/hw1.ipynb")

    released = json.loads((tmp_path / "release/hw1/hw1.ipynb").read_text())
    answers = {
        "fit_ols-answer": code("ols_no_intercept"),
        "spreads-answer": "def spreads(X): return X.std(0, ddof=1)",
    }
    for each in released["cells"]:
        name = each["metadata"].get("nbgrader", {}).get("grade_id")
        each["source"] = answers.get(name, each["source"])
    work = shutil.copytree(tmp_path / "release/hw1", tmp_path / "submitted/ash/hw1")
    write(work / "hw1.ipynb", released)
    assert "FAILED ON 2 CELL" in nbgrader(tmp_path, "validate", work / "hw1.ipynb")
    done = statgrade("nbgrader", "autograde", "hw1", cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    found = scores(tmp_path)["ash"]
    assert (found["fit_ols"], found["spreads"], found["advertising_lab"]) == (0, 10, 0)
    nbgrader(tmp_path, "generate_feedback", "hw1")
    assert "through the origin" in (tmp_path / "feedback/ash/hw1/hw1.html").read_text("utf-8")


def test_a_course_whose_own_notebook_fails_in_the_sandbox_is_not_graded(course, tmp_path):
    folder = shutil.copytree(course, tmp_path / "course")
    hand_in(folder, "right")
    source = folder / "source/ps1/p.ipynb"
    source.write_text(source.read_text().replace("return 2 * x", "return int(open('made').read())"))
    done = statgrade("nbgrader", "autograde", "ps1", cwd=folder)
    assert (done.returncode, scores(folder)) == (2, {})
    assert "FileNotFoundError" in done.stderr


def test_a_courses_own_module_called_grader_is_the_one_imported(course, tmp_path):
    folder = shutil.copytree(course, tmp_path / "course")
    write(folder / "source/ps1/grader.py", "def double(x): return 2 * x")
    hand_in(folder, "imports", "from grader import double")
    statgrade("nbgrader", "autograde", "ps1", cwd=folder)
    assert scores(folder)["imports"]["test"] == 2
