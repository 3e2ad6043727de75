"""`verify` must be able to fail: each flaw here is planted on purpose."""

import importlib
import sys
import textwrap

import pytest

from grader.engine.verify import verify
from grader.sandbox.launcher import Sandbox, package_folders

SOUND = """
import numpy as np
from grader.authoring import Exercise
from grader.compare import Numbers

def spread(x):
    return np.var(x)

exercise = Exercise(spread, "Variance.", answer=Numbers(), example=(np.array([1.0, 3.0]),))

@exercise.case("normal")
def draw(rng, n=20):
    return (rng.normal(3, 2, n),)

@exercise.mistake
def uncentred(x):
    "You did not centre."
    return np.mean(x**2)
"""
FLAWS = {
    "": "",
    "the right solution rough loses marks": (
        "@exercise.alternative\ndef rough(x): return round(np.var(x), 1)"
    ),
    "the mistake subtle gets full marks": (
        "@exercise.mistake\ndef subtle(x): return np.var(x) + 1e-9"
    ),
    "the mistake twin is not singled out": "@exercise.mistake\ndef twin(x): return x @ x / len(x)",
    "its own code fails": "exercise.require(lambda x: False)",
    "a stub with `return 0` does not score zero": "exercise.judge()(lambda *args: None)",
}


@pytest.mark.parametrize("problem", FLAWS)
def test_a_flaw_is_found(tmp_path, monkeypatch, problem):
    package = tmp_path / "planted"
    package.mkdir()
    (package / "__init__.py").write_text(textwrap.dedent(SOUND) + FLAWS[problem])
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "planted", raising=False)
    exercise = importlib.import_module("planted").exercise
    with Sandbox(shared=[*package_folders(), package]) as sandbox:
        found = verify(sandbox, exercise, [b"one", b"two"])
    assert problem in found.problems if problem else not found.problems
