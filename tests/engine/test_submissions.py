"""Grades every submission in tests/submissions/ on hidden data, in the real sandbox.

Each folder's expected.toml has a table for each submission. Its keys are:

    an exercise's name   a status, or a table of `status` and any of `diagnosis`, `score`, `file`,
                         `package`, `at` (the location), `says` and `note` (fragments of text)
    notes                the notes on the submission as a whole
    breaks_on            the versions under which the verdict holds; under others, the work passes
    a field of Terms     such as `seconds` or `shortcuts_allowed`
"""

import dataclasses
import functools
import json
import platform
import shutil
import tomllib
import zlib
from importlib.metadata import version
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from grader.authoring import catalogue
from grader.authoring.cases import draw_cases
from grader.engine.diagnosis.missing import survey
from grader.engine.grading import grade_submission
from grader.engine.session import Workspace
from grader.engine.task import Task, Terms
from grader.intake.collect import collect
from grader.intake.download import open_download
from grader.jobs.job import GradingJob
from grader.sandbox.launcher import Sandbox
from grader.sandbox.process import Process

CORPUS = Path(__file__).parents[1] / "submissions"
EXPECTED = {
    f"{file.parent.name}/{name}": table
    for file in sorted(CORPUS.glob("*/expected.toml"))
    for name, table in tomllib.loads(file.read_text(encoding="utf-8")).items()
}
TERMS = {field.name for field in dataclasses.fields(Terms)}
RIGHT = (CORPUS / "definitions/lambda.py").read_text()


@functools.cache
def hidden_cases(exercise):
    return draw_cases(exercise, b"the corpus's secret")


def reader(path):
    [(attempt, contents)] = collect(open_download(path, set()))
    packed = {digest: zlib.compress(content, 1) for digest, content in contents.items()}
    files = [(path, size, packed.get(digest)) for path, size, digest, _ in attempt.files]
    return GradingJob(attempt.digest, [], files, attempt.problem, attempt.is_our_fault).submission


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox(private=[CORPUS]) as sandbox:
        yield sandbox


@pytest.fixture
def grade(sandbox, tmp_path):
    def grade(path, names, **terms):
        folder = tmp_path / "class"
        folder.mkdir()
        (shutil.copytree if path.is_dir() else shutil.copy)(path, folder / path.name)
        read = reader(folder)
        tasks = [Task(catalogue.load(name), Terms(**terms), hidden_cases) for name in names]
        return grade_submission(sandbox, tasks, read)

    return grade


def is_installed(requirement):
    wanted = Requirement(requirement)
    found = platform.python_version() if wanted.name == "python" else version(wanted.name)
    return found in wanted.specifier


def observed(result, expected):
    """The result in the form of its expectation, so that a failure shows every difference."""
    diagnosis = result.diagnosis
    found = {
        "status": result.status,
        "score": result.score,
        "file": result.file,
        "package": result.package,
        "diagnosis": diagnosis and diagnosis.id,
        "at": diagnosis and str(diagnosis.location),
    }
    texts = {"says": diagnosis.message if diagnosis else "", "note": " ".join(result.notes)}
    for key in texts.keys() & expected.keys():
        found[key] = expected[key] if expected[key] in texts[key] else texts[key]
    return {key: found[key] for key in expected}


@pytest.mark.parametrize("name", EXPECTED)
def test_verdict(grade, name):
    table = dict(EXPECTED[name])
    terms = {key: table.pop(key) for key in TERMS & table.keys()}
    notes, breaks_on = table.pop("notes", None), table.pop("breaks_on", None)
    if breaks_on and not is_installed(breaks_on):
        table = dict.fromkeys(table, "passed")

    result = grade(CORPUS / name, table, **terms)

    for exercise, expected in table.items():
        expected = {"status": expected} if isinstance(expected, str) else expected
        implied = {"passed": {"score": 10}, "needs_package": {"score": None}}
        expected = expected | implied.get(expected["status"], {})
        assert observed(result[exercise], expected) == expected, result[exercise].diagnosis
    assert notes in (None, result.notes)


def test_every_submission_has_a_verdict():
    paths = [path for kind in CORPUS.glob("*/expected.toml") for path in kind.parent.iterdir()]
    names = {f"{path.parent.name}/{path.name}" for path in paths if path.name != "expected.toml"}
    assert names == EXPECTED.keys()


def test_a_helper_is_no_misspelt_answer_unless_the_exercise_is_asked_for(sandbox):
    read = reader(CORPUS / "causes/misspelt_and_called.py")
    assert survey(Workspace(sandbox, read()).scripts, ["fit_ols"]) == ([], {})


def test_fifty_megabytes_of_saved_outputs(grade, tmp_path):
    picture = {"output_type": "display_data", "data": {"image/png": "A" * 2**20}}
    cell = {"cell_type": "code", "source": RIGHT, "outputs": [picture] * 50}
    path = tmp_path / "hw.ipynb"
    path.write_text(json.dumps({"cells": [cell]}))
    assert grade(path, ["fit_ols"]).passed


def test_answers_memorised_from_the_public_cases(grade, sandbox, tmp_path):
    public = Task(catalogue.load("kfold_mse"))
    known = {float(case.args[1].sum()): float(case.expected) for case in public.cases}
    path = tmp_path / "hw.py"
    path.write_text(f"def kfold_mse(X, y, folds):\n    return {known}.get(y.sum(), y.var())\n")
    read = reader(path)
    assert grade_submission(sandbox, [public], read).passed
    assert grade(path, ["kfold_mse"]).total == 0


def test_endless_loops_wait_out_few_limits(grade, tmp_path, monkeypatch):
    """Adds up the time allowed to whatever was stopped, which no load on the machine changes."""
    waits, ask = [], Process.ask

    def counting(process, request, seconds, *args):
        waits.append(seconds)
        reply = ask(process, request, seconds, *args)
        waits.pop()
        return reply

    monkeypatch.setattr(Process, "ask", counting)
    path = tmp_path / "hw.py"
    answer = "def fit_ols(X, y):\n    while True: step\n"
    path.write_text("step = 0\n" + answer + "step = 1\n" * 3 + "while True: pass\n" * 50)
    assert grade(path, ["fit_ols"], seconds=1).status == "timeout"
    assert 1 <= sum(waits) < 5
