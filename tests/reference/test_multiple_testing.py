import numpy as np
import pytest
import scipy.stats
from numpy.testing import assert_allclose
from statsmodels.stats.multitest import multipletests

from reference import benjamini_hochberg, holm_adjust, permutation_fdr

X, GROUP = np.array([[1.0], [2], [7], [9]]), np.array([0, 0, 1, 1])
ORDERS = np.array([[0, 2, 1, 3], [2, 3, 0, 1]])


@pytest.mark.parametrize(("m", "decimals"), [(1, 3), (8, 9), (40, 2), (500, 9)])
@pytest.mark.parametrize(
    ("adjust", "method"), [(holm_adjust, "holm"), (benjamini_hochberg, "fdr_bh")]
)
def test_adjustments_match_statsmodels(m, decimals, adjust, method):
    p = (np.random.default_rng(m).random(m) ** 4).round(decimals)
    p.flags.writeable = False
    assert_allclose(adjust(p), multipletests(p, method=method)[1])


@pytest.mark.parametrize("adjust", [holm_adjust, benjamini_hochberg])
@pytest.mark.parametrize("p", [[], [1.2], [-0.1], [np.nan], [[0.1]]])
def test_adjustments_refuse(adjust, p):
    with pytest.raises(ValueError, match="from 0 to 1"):
        adjust(p)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("threshold", [1, 2.5])
def test_fdr_matches_counts_of_scipy_t_tests(seed, threshold):
    """No library here has the plug-in estimate, so it is built from scipy's t test."""
    rng = np.random.default_rng(seed)
    group = rng.permutation(["case"] * 6 + ["control"] * 11)
    X = rng.normal(size=(17, 50)) + np.outer(group == "case", np.linspace(-2, 2, 50))
    orders = np.argsort(rng.random((30, 17)))
    labellings = [group, *group[orders]]
    t = [scipy.stats.ttest_ind(X[g == "case"], X[g != "case"]).statistic for g in labellings]
    counts = np.sum(np.abs(t) >= threshold, axis=1)
    assert_allclose(permutation_fdr(X, group, orders, threshold), counts[1:].mean() / counts[0])


def test_no_discoveries_are_no_false_discoveries():
    assert [permutation_fdr(X, GROUP, ORDERS, c) for c in (2, 100)] == [0.5, 0]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ((0 * X, GROUP, ORDERS, 2), "constant"),
        ((X, np.arange(4), ORDERS, 2), "two labels"),
        ((X, GROUP, [[0, 0, 1, 2]], 2), "reorder"),
        ((X, GROUP, ORDERS[:0], 2), "one or more"),
        ((X, GROUP, ORDERS, 0), "above 0"),
    ],
)
def test_fdr_refuses(args, message):
    with pytest.raises(ValueError, match=message):
        permutation_fdr(*args)
