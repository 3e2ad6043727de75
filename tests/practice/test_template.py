import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from support import code, statgrade

import grader
from grader.authoring import catalogue
from grader.practice.checker import Checker
from grader.practice.template import homework_data, template_files

COMMITTED = Path(__file__).parents[2] / "student_template"


def test_the_committed_template_is_not_stale():
    files = {p.relative_to(COMMITTED).as_posix(): p for p in COMMITTED.rglob("*.*")}
    committed = {n: files[n].read_text("utf-8") for n in files.keys() - homework_data().keys()}
    assert committed == template_files(), "run `make template`"


@pytest.mark.parametrize("suffix", [".ipynb", ".py"])
def test_untouched_it_scores_zero_with_every_exercise_missing(suffix, tmp_path):
    folder = shutil.copytree(COMMITTED, tmp_path / "copy")
    with Checker() as checker:
        results = [e for file in folder.glob(f"*{suffix}") for e in checker.check(file).exercises]
    assert sorted(result.name for result in results) == sorted(catalogue.files())
    assert {(result.status, result.score, result.diagnosis) for result in results} == {
        ("missing", 0, None)
    }


def test_notebooks_are_valid_and_run_to_their_check_cell(monkeypatch):
    monkeypatch.chdir(COMMITTED)
    for file in COMMITTED.glob("*.ipynb"):
        notebook, namespace = nbformat.read(file, as_version=4), {}
        nbformat.validate(notebook)
        cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        exec("\n".join(cell for cell in cells if "check_notebook" not in cell), namespace)
        assert "grader.check_notebook(" in cells[-1]


def test_start_then_solve_then_run_and_start_again(tmp_path):
    assert statgrade("start", tmp_path).returncode == 0
    module = tmp_path / "regression.py"
    solved = module.read_text(encoding="utf-8").replace(
        "import grader", "import grader\n" + code("ols_lstsq"), 1
    )
    module.write_text(solved, encoding="utf-8")
    assert "1 of 1 exercise passed" in subprocess.check_output([sys.executable, module], text=True)
    assert "Wrote 0 files" in statgrade("start", tmp_path).stdout
    assert module.read_text(encoding="utf-8") == solved
    assert grader.check(tmp_path).passed
