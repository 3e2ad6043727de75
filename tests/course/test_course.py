import shutil
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from grader.assignments.secret import CourseSecret
from grader.authoring import cases, catalogue
from grader.errors import StatgradeError


def hidden(folder):
    return CourseSecret(folder).hidden_cases(catalogue.load("fit_ols"))[0].args[0].tolist()


def test_each_course_has_its_own_data_and_keeps_it(tmp_path):
    assert hidden(tmp_path / "a") == hidden(tmp_path / "a") != hidden(tmp_path / "b")


def test_hidden_inputs_survive_a_change_in_numpys_streams(tmp_path, monkeypatch):
    before = hidden(tmp_path)
    monkeypatch.setattr(cases, "_stream", lambda *labels: np.random.default_rng(1))
    assert hidden(tmp_path) == before
    shutil.rmtree(tmp_path / ".statgrade/cases")
    assert hidden(tmp_path) != before


def test_first_uses_at_once_agree(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        first, *rest = pool.map(hidden, [tmp_path] * 8)
    assert rest == [first] * 7


def test_the_secret_is_private_and_only_its_fingerprint_is_tracked(tmp_path):
    hidden(tmp_path)
    assert stat.S_IMODE((tmp_path / ".statgrade").stat().st_mode) == 0o700
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    status = subprocess.run(["git", "-C", tmp_path, "status", "-s"], capture_output=True, text=True)
    assert status.stdout == "?? statgrade.fingerprint\n"


def test_a_clone_cannot_silently_grade_on_other_data(tmp_path):
    original, clone, other = tmp_path / "original", tmp_path / "clone", tmp_path / "other"
    data = hidden(original)
    hidden(other)
    shutil.copytree(original, clone, ignore=shutil.ignore_patterns(".statgrade"))
    with pytest.raises(StatgradeError, match="not here"):
        hidden(clone)
    shutil.copytree(other / ".statgrade", clone / ".statgrade")
    with pytest.raises(StatgradeError, match="not the one"):
        hidden(clone)
    shutil.copytree(original / ".statgrade", clone / ".statgrade", dirs_exist_ok=True)
    assert hidden(clone) == data


def test_a_damaged_secret_is_not_used(tmp_path):
    CourseSecret(tmp_path).file.write_text("")
    with pytest.raises(StatgradeError, match="damaged"):
        CourseSecret(tmp_path)
