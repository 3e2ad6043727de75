"""The demo and the tutorial, from a wheel installed outside the checkout."""

import csv
import json
import os
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

import grader

CHECKOUT = Path(grader.__file__).parents[1]
ALL_RIGHT = {"aspen", "beech", "birch", "cedar", "cherry", "cypress", "elder", "elm"}
TOLD = {
    ("fir", "kfold_mse"): ("failed", "training_error"),
    ("hazel", "fit_kmeans"): ("partial", "integer_centres"),
    ("olive", "fit_ols"): ("missing", "misspelt"),
    ("pine", "knn_classify"): ("error", "syntax_error"),
    ("redwood", "fit_kmeans"): ("timeout", "timeout"),
    ("rowan", "fit_ols"): ("crashed", "crashed"),
    ("spruce", "fit_kmeans"): ("forbidden", "forbidden"),
    ("walnut", "fit_ols"): ("needs_review", "unreadable"),
    ("willow", "fit_ols"): ("needs_package", "needs_package"),
}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=CHECKOUT)
    venv.create(tmp_path / "env")
    python = tmp_path / "env/bin/python"
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-deps",
        "--no-index",
        *tmp_path.glob("*.whl"),
    )
    # The dependencies are borrowed, to spare a download.
    [site] = tmp_path.glob("env/lib/*/site-packages")
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return tmp_path / "env/bin/statgrade", site


def test_the_tutorial(installed, tmp_path):
    environment = os.environ | {"PATH": f"{installed[0].parent}{os.pathsep}{os.environ['PATH']}"}
    tutorial = (CHECKOUT / "docs/tutorial.md").read_text(encoding="utf-8")
    for language, file, block in re.findall(r"```(\w+) ?(\S*)\n(.*?)```", tutorial, re.S):
        if file:
            (tmp_path / file).write_text(block, encoding="utf-8")
        elif language == "sh":
            subprocess.run(["sh", "-ec", block], cwd=tmp_path, env=environment, check=True)
    assert "rowan,partial,0,2,1,0,2,5,8" in (tmp_path / "hw2-graded/grades.csv").read_text()
    assert "rowan,passed,10,10,4,24,25" in (tmp_path / "hw1-graded/grades.csv").read_text()
    assert "one more metre" in (tmp_path / "hw1-graded/written.csv").read_text()


def test_the_demo(installed, tmp_path):
    command, site = installed
    assert "Graded 30 students" in run(command, "demo", "sample", cwd=tmp_path)
    out = tmp_path / "sample/hw1-graded"
    rows = list(csv.DictReader((out / "grades.csv").read_text().splitlines()))
    assert {row["student"] for row in rows if row["status"] == "passed"} == ALL_RIGHT
    for (student, name), expected in TOLD.items():
        result = json.loads((out / f"results/{student}.json").read_text())
        [found] = [exercise for exercise in result["exercises"] if exercise["name"] == name]
        assert (found["status"], found["diagnosis"]["id"]) == expected
        assert result["confinement"] == "landlock+seccomp"

    rows = csv.DictReader((tmp_path / "sample/hw2-graded/grades.csv").read_text().splitlines())
    scores = {row["student"]: row["mean"] + row["fit"] + row["is_significant"] for row in rows}
    assert scores.items() >= {"aspen": "121", "birch": "121", "cedar": "021", "fir": "101"}.items()

    # Beside numpy in site-packages, the solutions are still out of reach.
    solutions = site / "reference/regression.py"
    assert solutions.exists()
    (tmp_path / "peek.py").write_text(f"def fit_ols(X, y): return open('{solutions}').read()")
    assert "PermissionError" in run(command, "check", "peek.py", cwd=tmp_path)
