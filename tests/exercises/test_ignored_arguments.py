"""Work that ignores an argument, or whose parts do not belong together, loses marks."""

from itertools import combinations

import numpy as np
import pytest
from support import SECRET, code, grade

from grader.authoring import catalogue
from grader.authoring.cases import draw_cases
from grader.authoring.imports import shipped
from grader.engine.scoring import faults

LLOYD = """
import pandas as pd
def lloyd(X, centres):
    for _ in range(100):
        labels = ((X[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)
        before, centres = centres, np.array([X[labels == j].mean(axis=0) for j in range(len(centres))])
        if not np.abs(before - centres).max() > 0:
            break
    return labels, centres
"""
COUNTED = {
    "bootstrap_interval": """
def bootstrap_interval(x, n_resamples, level, rng):
    means = [x[rng.integers(len(x), size=len(x))].mean() for _ in range({})]
    return np.percentile(means, [50 - 50 * level, 50 + 50 * level])
""",
    "best_kmeans": """
def best_kmeans(X, k, n_starts, rng):
    runs = [lloyd(X, rng.permutation(X)[:k]) for _ in range({})]
    return min(runs, key=lambda run: np.nan_to_num(((X - run[1][run[0]]) ** 2).sum(), nan=np.inf))[0]
""",
    "forest_predict": """
def tree(X, y, new, m, leaf, rng):
    found = []
    for j in rng.choice(X.shape[1], m, replace=False):
        values = np.unique(X[:, j])
        for cut in (values[1:] + values[:-1]) / 2:
            left = X[:, j] < cut
            if leaf <= left.sum() <= len(y) - leaf:
                found.append((-y[left].sum() ** 2 / left.sum() - y[~left].sum() ** 2 / (~left).sum(), j, cut))
    if not found:
        return np.full(len(new), y.mean())
    _, j, cut = min(found)
    sides = (tree(X[s], y[s], new, m, leaf, rng) for s in (X[:, j] < cut, X[:, j] > cut))
    return np.where(new[:, j] < cut, *sides)

def forest_predict(X, y, X_new, n_trees, m, leaf, rng):
    resamples = rng.integers(len(y), size=({}, len(y)))
    return np.mean([tree(X[r], y[r], X_new, m, leaf, rng) for r in resamples], axis=0)
""",
}


@pytest.mark.parametrize(
    ("name", "argument", "fixed", "told"),
    [
        ("bootstrap_interval", "n_resamples", 1000, "count_fixed"),
        ("best_kmeans", "n_starts", 10, "best_not_kept"),
        ("forest_predict", "n_trees", 300, "count_fixed"),
    ],
)
def test_a_fixed_count_loses_marks(sandbox, name, argument, fixed, told):
    assert grade(sandbox, code(LLOYD, COUNTED[name].format(argument)), name).passed
    result = grade(sandbox, code(LLOYD, COUNTED[name].format(fixed)), name)[name]
    assert (result.status, result.diagnosis.id) == ("partial", told)


@pytest.mark.parametrize(
    ("returned", "score"),
    [
        ("labels + 1, centres", 10),
        ("len(centres) - labels, centres[::-1]", 10),
        ("labels, pd.DataFrame(X).groupby(labels, sort=False).mean()", 10),
        ("labels + 1, {j + 1: centres[j] for j in reversed(range(len(centres)))}", 10),
        ("labels, centres[::-1]", 7),
        ("(labels + 1) % len(centres), centres", 7),
        ("np.roll(labels, 1), centres[::-1]", 5),
        ("{'centers': centres[::-1]}", 5),
    ],
)
def test_centre_j_is_that_of_label_j(sandbox, returned, score):
    answer = f"def fit_kmeans(X, start):\n labels, centres = lloyd(X, start)\n return {returned}"
    assert grade(sandbox, code(LLOYD, answer), "fit_kmeans").total == score


@pytest.mark.parametrize("name", [name for name in catalogue.files() if not name.endswith("_lab")])
def test_no_setting_can_be_replaced_by_a_constant(name):
    exercise = catalogue.load(name)
    cases = draw_cases(exercise, SECRET)

    def fails(case, place, value):
        args = (*case.args[:place], value, *case.args[place + 1 :])
        try:
            answer = exercise.run(exercise.reference, args)
        except (ValueError, IndexError):
            return True
        return bool(faults(exercise, answer, case.expected, case.args))

    for place, parameter in enumerate(exercise.parameters):
        values = [case.args[place] for case in cases]
        # More starts than were asked for give the same best clusters, which no value can reveal.
        if all(map(np.isscalar, values)) and parameter != "n_starts":
            for value in set(values):
                assert any(fails(case, place, value) for case in cases[::-1]), (parameter, value)


@pytest.mark.parametrize("k", [3, 4])
def test_every_kind_of_start_finds_the_rare_optimum_seldom_but_surely(k):
    rare, starts = (shipped(f"exercises.unsupervised.{n}") for n in ("_rare_optimum", "_starts"))
    ways = (starts.random_rows, starts.plus_plus, starts.random_assignment, starts.random_points)
    rng = np.random.default_rng(0)
    for layout in rare.LAYOUTS[k]:
        X = np.array(layout, dtype=float).T
        from_rows = starts.settle(X, X[np.array(list(combinations(range(len(X)), k)))])[1]
        assert np.isfinite(from_rows).all()
        for way in ways:
            # The jitter breaks any tie in distance, as another way of computing it might.
            jittered = X + rng.normal(0, 1e-9, X.shape)
            excess = starts.settle(jittered, way(jittered, k, 20_000, rng))[1] / from_rows.min() - 1
            chance = np.mean(excess < 1e-6)
            assert excess.min() > -1e-6
            assert (1 - chance) ** rare.STARTS < 1e-7 and (1 - chance) ** 10 > 0.5
