import subprocess
import sys

from support import code, make_course, statgrade


def run_pytest(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-q", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


def test_a_test_for_each_exercise_in_a_practice_folder(tmp_path):
    statgrade("start", tmp_path)
    (tmp_path / "regression.py").write_text(code("ols_no_intercept", "cv_masks"), "utf-8")
    said = run_pytest(tmp_path)
    assert "1 failed, 1 passed, 104 skipped" in said
    assert "through the origin" in said
    assert "1 passed, 105 deselected" in run_pytest(tmp_path, "-k", "kfold_mse")


def test_in_a_handout_what_is_not_attempted_fails(tmp_path):
    assignment, _ = make_course(tmp_path, {}, 'exercises = ["fit_ols", "kfold_mse"]')
    statgrade("release", assignment)
    (tmp_path / "hw1-handout/hw1.py").write_text(code("ols_lstsq"), "utf-8")
    assert "1 failed, 1 passed" in run_pytest(tmp_path / "hw1-handout")


def test_it_is_inert_in_other_projects(tmp_path):
    (tmp_path / "pytest.ini").write_text("[pytest]")
    (tmp_path / "fit_ols.py").write_text(code("ols_no_intercept"), "utf-8")
    check = (
        "assert 'grader.integrations.pytest_plugin' in sys.modules and 'numpy' not in sys.modules"
    )
    (tmp_path / "test_own.py").write_text(f"import sys\ndef test_own(): {check}")
    assert (
        run_pytest(tmp_path, "-p", "no:hypothesispytest").splitlines()[-1].startswith("1 passed in")
    )
