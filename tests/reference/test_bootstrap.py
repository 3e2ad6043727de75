from itertools import permutations

import numpy as np
import pytest
import scipy.stats
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression

import reference as ref


@pytest.mark.parametrize("p", [1, 3])
def test_bootstrap_se_matches_refitting_with_sklearn(p):
    rng = np.random.default_rng(p)
    X, y = rng.integers(10, 90, size=(30, p)), rng.integers(0, 50, 30)
    resamples = rng.integers(30, size=(12, 30))
    fits = [LinearRegression().fit(X[rows], y[rows]) for rows in resamples]
    covariance = np.cov([[fit.intercept_, *fit.coef_] for fit in fits], rowvar=False)
    assert_allclose(ref.bootstrap_se(X, y, resamples), np.sqrt(np.diag(covariance)))


@pytest.mark.parametrize("level", [0.5, 0.8, 0.95])
def test_interval_for_zeros_and_ones_has_binomial_quantiles(level):
    # Every tail here lies many standard errors from a jump in the binomial distribution.
    x = np.repeat([0, 1], [7, 3])
    interval = ref.bootstrap_interval(x, 200_000, level, np.random.default_rng(0))
    assert_allclose(interval, np.divide(scipy.stats.binom.interval(level, 10, 0.3), 10))


@pytest.mark.parametrize("seed", range(4))
def test_all_permutations_give_the_exact_p_value_despite_ties(seed):
    counts = np.random.default_rng(seed).integers(0, 6, 6)

    def gap(a, b):
        return abs(4 * a.sum() - 2 * b.sum())

    exact = scipy.stats.permutation_test(np.split(counts, [2]), gap, alternative="greater")
    a, b = np.split(counts / 10 + 3, [2])
    assert_allclose(ref.permutation_test(a, b, np.array([*permutations(range(6))])), exact.pvalue)


def test_nothing_is_added_to_the_count():
    a, b = np.array([0, 1]), np.array([8, 9])
    assert ref.permutation_test(a, b, np.array([[0, 2, 1, 3]])) == 0
    assert ref.permutation_test(a, b, np.array([[0, 2, 1, 3], [3, 2, 1, 0]])) == 0.5


x, rng = np.arange(3), np.random.default_rng(0)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (ref.bootstrap_se, (x[:, None], x, np.array([x])), "two resamples"),
        (ref.bootstrap_se, (x[:, None], x, np.array([x, [1, 1, 1]])), "collinear"),
        (ref.bootstrap_interval, (x, 0, 0.9, rng), "one resample"),
        (ref.bootstrap_interval, (x[:0], 10, 0.9, rng), "some data"),
        (ref.bootstrap_interval, (x, 10, 90, rng), "level"),
        (ref.permutation_test, (x, x[:0], np.array([x])), "Both samples"),
        (ref.permutation_test, (x, x, np.array([x])), "reorder"),
        (ref.permutation_test, (x[:1], x[1:], np.array([[0, 0, 1]])), "reorder"),
        (ref.permutation_test, (x, x, np.empty((0, 6), dtype=int)), "reorder"),
    ],
)
def test_input_with_no_answer(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
