"""Slow is not wrong, and a slip earns most of the marks."""

import pytest
from support import code, grade

LAB = "advertising_lab"
SLEEPING = """import time
def prediction_mse(y, y_hat):
    {}
    return {} * ((y - y_hat) ** 2).mean()"""
LAB_WORK = """import time, pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
ads = pd.read_csv("advertising.csv")
X, y = ads[["TV", "radio", "newspaper"]], ads["sales"]
coefficients = LinearRegression().fit(X, y)
r2 = time.sleep({}) or coefficients.score(X, y)
loss = "neg_mean_squared_error"
errors = time.sleep({}) or cross_val_score(coefficients, X, y, cv=5, scoring=loss)
cv_mse = -errors.mean()
"""
BY_N = """
def bootstrap_se(X, y, resamples):
    D = np.c_[np.ones(len(X)), X]
    return np.std([np.linalg.lstsq(D[rows], y[rows])[0] for rows in resamples], axis=0)
"""


@pytest.mark.parametrize(
    ("delay", "factor", "status", "score"),
    [
        ("time.sleep(0.15)", 1, "passed", 10),
        ("time.sleep(0.15)", 2, "failed", 0),
        ("time.sleep(0.004 if len(y) % 2 else 0.6)", 1, "passed", 10),
        ("while len(y) % 2: pass", 1, "needs_review", None),
        ("while len(y) % 2: pass", 2, "timeout", 0),
        ("while True: pass", 1, "timeout", 0),
        ("time.sleep(99)", 1, "timeout", 0),
    ],
)
def test_slow_functions(sandbox, delay, factor, status, score):
    source = SLEEPING.format(delay, factor)
    [item] = grade(sandbox, source, "prediction_mse", seconds=0.1).exercises
    assert (item.status, item.score) == (status, score)
    assert (0 < item.share_so_far < 1) == (status == "needs_review")


def test_a_slow_lab_gets_more_time(sandbox):
    assert grade(sandbox, LAB_WORK.format(0.7, 0), LAB, seconds=0.1).passed


def test_one_slow_answer_of_a_lab_costs_no_other(sandbox):
    item = grade(sandbox, LAB_WORK.format(99, 0.55), LAB, seconds=0.1)[LAB]
    assert (item.status, item.review_cause) == ("needs_review", "slow")
    assert item.parts == {"coefficients": 1, "r2": 0, "cv_mse": 1}


@pytest.mark.parametrize(
    ("terms", "score"), [({}, 7), ({"slip_credit": 0.5}, 5), ({"slip_credit": 0}, 0)]
)
def test_a_slip_earns_the_assignments_share(sandbox, terms, score):
    assert grade(sandbox, code(BY_N), "bootstrap_se", **terms).total == score


def test_a_misunderstanding_earns_nothing_and_a_lab_credits_each_answer(sandbox):
    assert grade(sandbox, code("ols_no_intercept"), "fit_ols").total == 0
    assert grade(sandbox, LAB_WORK.format(0, 0).replace("-errors", "errors"), LAB).total == 9


@pytest.mark.parametrize(("cell", "score"), [("kmeans_loops", 7), ("kmeans_once", 0)])
def test_right_parts_in_another_order_are_a_slip(sandbox, cell, score):
    swap = """
    lloyd = fit_kmeans
    def fit_kmeans(X, centers):
        found = lloyd(X, centers)
        return tuple(found.values() if isinstance(found, dict) else found)[::-1]
    """
    [item] = grade(sandbox, code(cell, swap), "fit_kmeans").exercises
    assert item.score == score
    assert ("in the order (centers, labels)" in item.diagnosis.message) == bool(score)


OLS = "def fit_ols(X, y):\n    b = np.linalg.lstsq(np.c_[np.ones(len(X)), X], y)[0]\n    return {}"


@pytest.mark.parametrize(
    ("returned", "score"),
    [("b[1:]", 7), ("b[::-1]", 7), ("[f'{v:.6g}' for v in b]", 10), ("2 * b[1:]", 0), ("b[:1]", 0)],
)
def test_right_values_in_another_form_earn_most_or_all(sandbox, returned, score):
    assert grade(sandbox, code(OLS.replace("{}", returned)), "fit_ols").total == score


@pytest.mark.parametrize(("count", "score"), [("starts", 10), ("max(starts, 1)", 10), ("3000", 7)])
def test_a_fixed_number_of_starts_loses_marks_however_large(sandbox, count, score):
    source = f"""
    def best_kmeans(X, k, starts, rng):
        centers = X[rng.random(({count}, len(X))).argsort(axis=1)[:, :k]].astype(float)
        for _ in range(25):
            distances = (centers**2).sum(2)[:, None] - 2 * X @ centers.transpose(0, 2, 1)
            member = distances.argmin(2)[..., None] == np.arange(k)
            centers = member.transpose(0, 2, 1) @ X / np.maximum(member.sum(1), 1)[..., None]
        return distances.argmin(2)[distances.min(2).sum(1).argmin()]
    """
    [item] = grade(sandbox, code(source), "best_kmeans").exercises
    assert item.score == score
    assert score == 10 or "never reads `starts`" in item.diagnosis.message


def test_values_that_differ_only_on_colabs_pandas_wait(sandbox):
    source = """import pandas as pd
def prediction_mse(y, y_hat):
    table = pd.DataFrame({"error": y - y_hat, "name": "a"})
    kept = [column for column in table if table[column].dtype != object]
    return (table["error"] ** 2).mean() / len(kept)"""
    [item] = grade(sandbox, source, "prediction_mse").exercises
    assert item.status == "passed" or (item.score, item.package) == (None, "pandas==2.2.3")


@pytest.mark.parametrize(
    ("loop", "score"),
    [("while n < 3:\n        n += 1", 10), ("while n < 3:\n        m = n", 0)],
)
def test_a_loop_that_counts_its_passes_is_slow_and_not_endless(sandbox, loop, score):
    source = SLEEPING.format(f"n = 0\n    {loop}\n        time.sleep(0.05)", 1)
    assert grade(sandbox, source, "prediction_mse", seconds=0.1).total == score


def test_two_slips_earn_the_share_of_the_share(sandbox):
    source = BY_N.replace("np.ones(len(X)), X", "X, np.ones(len(X))")
    [item] = grade(sandbox, code(source), "bootstrap_se").exercises
    assert (item.score, "first last" in item.notes[0]) == (4.9, True)


def test_a_formula_that_comes_near_has_not_stopped_early(sandbox):
    assert grade(sandbox, code(OLS.replace("{}", "0.95 * b")), "fit_ols").total == 0


@pytest.mark.parametrize(("r2", "score"), [("round(100 * r2, 1)", 9), ("f'{r2:.2%}'", 10)])
def test_a_share_in_per_cent(sandbox, r2, score):
    assert grade(sandbox, f"{LAB_WORK.format(0, 0)}r2 = {r2}", LAB).total == score
