"""A user's own modules can have the names of statgrade's, and a course can share code."""

import os
import site
import subprocess
import sys

import numpy as np
import pytest
from support import code, make_course, statgrade

import grader
from grader.authoring import catalogue
from grader.authoring.imports import ROOT

WORK = code("def fit_ols(X, y): return np.linalg.lstsq(with_ones(X), y)[0]")
HELPER = code("def with_ones(X): return np.c_[np.ones(len(X)), X]")
SCRIPT = """
{before}
import grader
assert grader.check("work.py", "fit_ols").passed and grader.sample("kfold_mse")
from {module} import with_ones
"""
SHARING = """
import reference
{}
from grader.authoring import Exercise
from grader.compare import Numbers

def scaled(x):
    return factor() * reference.centered(x)[0]

exercise = Exercise(scaled, "Scaled.", answer=Numbers(), example=([1.0, 2.0],))
exercise.case("normal")(lambda rng, n=9: (rng.normal(size=n),))
"""


def python(folder, *arguments):
    """Run Python with this copy of statgrade alone on its path."""
    path = {"PYTHONPATH": os.pathsep.join([str(ROOT), *site.getsitepackages()])}
    command = [sys.executable, "-S", *arguments]
    done = subprocess.run(command, cwd=folder, env=os.environ | path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("file", ["exercises.py", "reference.py", "exercises/__init__.py", "exercises/week1.py"])
def test_a_users_own_module_breaks_nothing(tmp_path, file):
    module = file.removesuffix(".py").replace("/", ".").removesuffix(".__init__")
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text(HELPER)
    (tmp_path / "work.py").write_text(f"from {module} import with_ones\n{WORK}")
    (tmp_path / "pytest.ini").write_text("[pytest]\nstatgrade_exercises = fit_ols")
    for before in ("", f"import {module}"):
        python(tmp_path, "-c", SCRIPT.format(before=before, module=module))
    python(tmp_path, "-m", "grader", "check", "work.py")
    python(tmp_path, "-m", "pytest")


def test_the_reference_keeps_its_name(tmp_path):
    python(tmp_path, "-c", "import grader, reference; reference.fit_ols(*grader.sample('fit_ols'))")


def course(folder, statement, factor):
    (folder / "exercises").mkdir(parents=True, exist_ok=True)
    (folder / "exercises/scaled.py").write_text(SHARING.format(statement))
    (folder / "exercises/_shared.py").write_text(f"def factor(): return {factor}")
    return folder


@pytest.mark.parametrize(
    "statement",
    [
        "from _shared import factor",
        "from ._shared import factor",
        "from exercises._shared import factor",
        "import _shared; factor = _shared.factor",
        "import exercises._shared; factor = exercises._shared.factor",
        "from exercises import _shared; factor = _shared.factor",
    ],
)
def test_each_course_has_its_own_shared_module_as_last_saved(tmp_path, statement):
    for name, factor in [("one", 2), ("other", 3), ("one", 4)]:
        exercise = catalogue.load("scaled", course(tmp_path / name, statement, factor))
        assert exercise.reference(np.array([2.0, 0.0])) == factor


def test_an_exercise_with_shared_code_is_verified_and_graded(tmp_path):
    course(tmp_path, "from exercises._shared import factor", 2)
    (tmp_path / "reference.py").write_text("raise SystemExit")
    done = statgrade("verify", tmp_path, "--secrets", 1)
    assert done.returncode == 0, done.stdout
    work = {"ada.py": "def scaled(x): return 2 * (x[0] - x.mean())"}
    assert grader.grade(*make_course(tmp_path, work, 'exercises = ["scaled"]')).results["ada"].passed


def test_a_fault_in_the_shared_module_is_placed_there(tmp_path):
    course(tmp_path, "import _shared", "1\n1 / 0")
    with pytest.raises(grader.StatgradeError, match=r"_shared\.py, line 2: ZeroDivisionError"):
        catalogue.load("scaled", tmp_path)
