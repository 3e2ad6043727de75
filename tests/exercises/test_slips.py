"""A slip earns most of the marks, and a misunderstanding does not."""

from pathlib import Path

import numpy as np
import pytest
from support import code, grade, hidden_task

from grader.assignments.scaffolds import scaffold
from grader.authoring import catalogue
from grader.engine.diagnosis.mistakes import stopped_early
from grader.engine.scoring import Scorecard, try_out
from grader.engine.session import Outcome
from grader.practice import released
from grader.sandbox import wire

NEARLY_RIGHT = sorted(Path(__file__).with_name("nearly_right").glob("*.py"))
MINIMISING = [exercise.name for exercise in catalogue.everything() if exercise.objective]
DESCENT = """
def fit_ridge(X, y, lam):
    D, b = np.c_[np.ones(len(X)), X], np.zeros(X.shape[1] + 1)
    for _ in range({}):
        b -= 0.04 * (D.T @ (D @ b - y) + lam * np.r_[0, b[1:]]) / len(y)
    return b
"""


@pytest.mark.parametrize("file", NEARLY_RIGHT, ids=lambda file: file.stem)
def test_nearly_right_work_earns_most_of_the_marks(sandbox, file):
    assert grade(sandbox, file.read_text(), file.stem.partition("__")[0]).total == 7


@pytest.mark.parametrize(("steps", "score"), [(100, 7), (5, 0)])
def test_descent_must_get_most_of_the_way(sandbox, steps, score):
    assert grade(sandbox, code(DESCENT.format(steps)), "fit_ridge").total == score


@pytest.mark.parametrize(
    ("folds", "is_slip"),
    [("rng.permutation(n) % k", True), ("np.arange(n) % k", False), ("rng.choice(k, n)", False)],
)
def test_folds_from_one_are_a_slip_only_if_they_are_otherwise_right(sandbox, folds, is_slip):
    result = grade(sandbox, code(f"def make_folds(n, k, rng): return {folds} + 1"), "make_folds")
    assert result.total == 7 * is_slip


@pytest.mark.parametrize(("pve", "is_slip"), [("d**2", True), ("d", False)])
def test_a_slip_in_one_part_does_not_excuse_another(sandbox, pve, is_slip):
    answer = f"""
    def fit_pca(X, m):
        U, d, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
        return Vt[:m].T, (U * d)[:, :m] * np.r_[np.ones(m - 1), -1], ({pve} / sum({pve}))[:m]
    """
    assert grade(sandbox, code(answer), "fit_pca").total == (7 if is_slip else 3.33)


@pytest.mark.parametrize("name", MINIMISING)
def test_no_misunderstanding_or_constant_passes_for_stopping_early(name):
    task = hidden_task(name)

    def is_credited(answer):
        trials = [try_out(task.exercise, c, Outcome("returned", answer(c))) for c in task.cases]
        return stopped_early(task, Scorecard(task.exercise, trials))

    assert is_credited(lambda case: 0.98 * np.array(case.expected))
    for constant in (0, 1, 1e300):
        assert not is_credited(lambda case, c=constant: np.full(len(case.expected), c))
    for mistake in task.exercise.mistakes.values():
        for wrong in () if mistake.is_slip else mistake.implementations:
            assert not is_credited(lambda case, w=wrong: task.wrong_answer(w, case)), wrong


def test_a_handout_knows_its_slips_and_an_earlier_one_still_opens(tmp_path):
    file = tmp_path / "spreads.statgrade"
    file.write_bytes(released.released(catalogue.load_own(scaffold("spreads", tmp_path, None))))
    assert released.load(file).mistakes["divided_by_n"].is_slip
    described = wire.decode(file.read_bytes(), arguments=True)
    del described["slips"]
    file.write_bytes(wire.encode(described, arguments=True))
    assert not released.load(file).mistakes["divided_by_n"].is_slip
