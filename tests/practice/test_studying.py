"""A student's commands, in a practice folder and in a handout."""

import json
import os
import pty
import select
import subprocess
import sys
import time

import click.shell_completion
import nbformat
import pytest
from click.testing import CliRunner
from nbclient import NotebookClient
from support import code, make_course, statgrade

import grader
from grader.authoring import catalogue
from grader.authoring.cases import PUBLIC_SECRET, draw_cases
from grader.authoring.solution import standalone
from grader.cli import COMMANDS, main
from grader.engine.scoring import faults
from grader.practice import checker
from grader.practice.progress import Progress

RIGHT = "def prediction_mse(y, y_hat):\n    return np.mean((y - y_hat) ** 2)\n"
WRONG = RIGHT.replace("np.mean", "np.sum")


def run(*arguments, **options):
    return CliRunner().invoke(main, arguments, catch_exceptions=False, **options).output


@pytest.fixture
def folder(tmp_path, monkeypatch):
    run("start", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def answer(folder, source):
    with (folder / "basics.py").open("a", encoding="utf-8") as file:
        file.write(f"\n{source}")


def test_from_the_first_hint_to_the_next_exercise_and_back(folder):
    assert "prediction_mse(y, y_hat)" in run("next")
    assert ["Hint 2" in run("hint") for _ in range(2)] == [False, True]
    assert "def prediction_mse" not in run("solution", "prediction_mse", input="n\n")
    answer(folder, RIGHT)
    run("check", "basics.py")
    assert "1 of 12" in run("progress")
    assert "misclassification_rate(y, y_hat)" in run("next")
    assert "def prediction_mse" in run("solution", "prediction_mse")

    answer(folder, "def misclassification_rate(y, y_hat):\n\n    return np.mean(y != y_hat)\n")
    assert "Your version is in" in run("reset", "prediction_mse")
    assert RIGHT in next(folder.glob(".backups/*/basics.py")).read_text("utf-8")
    assert [item.name for item in grader.check("basics.py").exercises] == ["misclassification_rate"]
    assert Progress.read(folder).passed.keys() == {"misclassification_rate"}


def test_practice_adds_fresh_data(folder):
    cases = draw_cases(catalogue.load("prediction_mse"), PUBLIC_SECRET)
    known = {float(case.args[0].sum()): float(case.expected) for case in cases}
    answer(folder, f"def prediction_mse(y, y_hat): return {known}.get(float(y.sum()), 0)")
    assert not grader.check("basics.py").passed


def test_a_recheck_runs_only_what_changed(folder, monkeypatch):
    graded, original = [], checker.grade_submission

    def counted(sandbox, tasks, *rest):
        graded.append([task.name for task in tasks])
        return original(sandbox, tasks, *rest)

    monkeypatch.setattr(checker, "grade_submission", counted)
    file = folder / "mine.py"
    with checker.Checker() as kept:
        for cells in [("ols_lstsq", "cv_own", RIGHT), ("ols_no_intercept", "cv_own", RIGHT)]:
            file.write_text(code(*cells), "utf-8")
            result = kept.check(file)
    assert graded[1] == ["fit_ols", "kfold_mse"]
    assert [item.status for item in result.exercises] == ["passed", "failed", "error"]


@pytest.mark.parametrize(
    ("above", "reach"), [("", "eval('square')"), ("kept = []\n@kept.append", "kept[0]")]
)
def test_a_recheck_sees_a_change_in_a_function_that_is_reached_indirectly(tmp_path, above, reach):
    answer = f"def prediction_mse(y, y_hat): return np.mean({reach}(y - y_hat))"
    with checker.Checker() as kept:
        for power in (2, 3):
            source = code(f"{above}\ndef square(e): return e**{power}", answer)
            (tmp_path / "mine.py").write_text(source, "utf-8")
            assert kept.check(tmp_path / "mine.py").passed == (power == 2)


def test_an_answer_that_falls_apart_is_pointed_out_and_no_longer_counts(folder):
    whole = (folder / "basics.py").read_text("utf-8") + f"\n{RIGHT}"
    (folder / "basics.py").write_text(whole, "utf-8")
    assert grader.check("basics.py").passed
    (folder / "basics.py").write_text(
        whole.replace("    return np", "    pass\nreturn np"), "utf-8"
    )
    assert "outside any function" in run("check", "basics.py")
    assert not Progress.read(folder).passed


def test_reset_takes_lines_without_an_indent_too(folder):
    answer(folder, 'def prediction_mse(y, y_hat):\n    """\nMine\n"""\n    return sum([\n1,\n])\n')
    run("reset", "prediction_mse")
    text = (folder / "basics.py").read_text("utf-8")
    assert "Mine" not in text
    compile(text, "basics.py", "exec")


def test_watch_mode_in_a_terminal(folder):
    ours, theirs = pty.openpty()

    def wait_for(text):
        seen, deadline = "", time.monotonic() + 60
        while text not in seen and time.monotonic() < deadline:
            if select.select([ours], [], [], 1)[0]:
                seen += os.read(ours, 2**16).decode(errors="replace")
        assert text in seen

    command = [sys.executable, "-m", "grader", "check", "--watch", "basics.py"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs) as process:
        try:
            wait_for("Next is prediction_mse")
            answer(folder, WRONG)
            wait_for("Try it on this example")
            os.write(ours, b"h")
            wait_for("Hint 1 of 3")
            answer(folder, RIGHT)
            wait_for("1 of 9")
            os.write(ours, b"n")
            wait_for("misclassification_rate(y, y_hat)")
            os.write(ours, b"q")
            assert process.wait(30) == 0
        finally:
            process.kill()


def test_a_check_cell_in_a_real_kernel(folder):
    check = 'grader.show(grader.check_notebook("prediction_mse"))'
    crash = "def prediction_mse(y, y_hat):\n    import os; os._exit(1)"
    sources = [
        "import numpy as np, grader\n%precision 3",
        crash,
        check,
        WRONG,
        check,
        RIGHT,
        check,
    ]
    sources += [
        code("ols_lstsq").replace("return ", "return -"),
        "grader.show(grader.check_notebook())",
    ]
    sources += [
        "def fit_ols(X, y):\n    while True: pass",
        check.replace("prediction_mse", "fit_ols"),
    ]
    sources += ['grader.hint("fit_ols")']
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook).execute()
    pages = [cell.outputs[0].data["text/html"] for cell in notebook.cells[2::2]]
    assert "Crashed" in pages[0]
    (folder / "same.py").write_text(code(WRONG), "utf-8")
    assert grader.check("same.py").exercises[0].diagnosis.message[:30] in pages[1]
    assert "1 of 1 exercise passed" in pages[2]
    assert "<img" in pages[3]
    assert "Out of time" in pages[4]
    assert "Hint 1 of 3" in notebook.cells[-1].outputs[0].data["text/markdown"]
    assert "prediction_mse" in Progress.read(folder).passed


def test_before_handing_in(tmp_path, monkeypatch):
    assignment, _ = make_course(tmp_path, {}, 'exercises = ["fit_ols", "kfold_mse"]')
    run("release", str(assignment))
    monkeypatch.chdir(tmp_path / "hw1-handout")
    (tmp_path / "hw1-handout/mine.py").write_text(
        code("import numpy as np, click", "ols_lstsq"), "utf-8"
    )
    (tmp_path / "hw1-handout/hw1.py").write_text("from mine import fit_ols")
    said = run("check", "hw1.py")
    assert all(
        text in said for text in ("Not attempted", "mine.py, which you must", "import click")
    )
    assert "turned off" in run("solution", "fit_ols", "-y")
    assert "def standardize" in run("solution", "standardize", "-y")
    assert "mine.py" not in run("reset", "fit_ols")
    (tmp_path / "hw1-handout/below").mkdir()
    monkeypatch.chdir("below")
    assert "shares code with fit_ols" in run("solution", "ols_inference", "-y")


@pytest.mark.parametrize("name", catalogue.files())
def test_each_solution_runs_alone(name):
    exercise, namespace = catalogue.load(name), {}
    solution = exercise.alternatives[0] if exercise.kind == "lab" else exercise.reference
    exec(standalone(solution), namespace)
    case = draw_cases(exercise, PUBLIC_SECRET)[0]
    if exercise.kind == "lab":
        assert exercise.run(namespace[solution.__name__], case.args).keys() == set(exercise.names)
    else:
        assert not faults(
            exercise, exercise.run(namespace[name], case.args), case.expected, case.args
        )


def test_progress_in_the_first_format_opens(tmp_path):
    first = {
        "format": 1,
        "passed": {"fit_ols": "a.py"},
        "hints": {"fit_ols": 2},
        "cards": {},
        "current": "fit_ols",
    }
    (tmp_path / "progress.json").write_text(json.dumps(first))
    assert Progress.read(tmp_path) == Progress(**first)


def test_every_command_has_an_example_and_names_are_completed():
    assert all("Example: statgrade" in run(name, "--help") for name in COMMANDS)
    completion = click.shell_completion.ShellComplete(main, {}, "statgrade", "_")
    assert [item.value for item in completion.get_completions(["hint"], "fit_o")] == ["fit_ols"]


def test_a_formula_keeps_its_meaning_in_the_terminal():
    shown = statgrade("show", "adaboost_predict").stdout
    assert "y_i ≠" in shown
    assert "log((1 - e)/e)" in shown
