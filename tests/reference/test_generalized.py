import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from reference import fit_logistic, fit_poisson, multinomial_posterior

LINE = np.arange(6.0)[:, None]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("p", "level"), [(1, -1), (3, 1), (2, 12)])
def test_poisson_matches_statsmodels(seed, p, level):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(70, p))
    y = rng.poisson(np.exp(level + X @ rng.uniform(-1, 1, p)))
    model = sm.GLM(y, sm.add_constant(X + 3), family=sm.families.Poisson()).fit(tol=1e-10)
    assert_allclose(fit_poisson(X + 3, y), model.params, rtol=1e-7)
    assert_allclose(fit_poisson(1e8 * (X + 3), y)[1:], model.params[1:] / 1e8, rtol=1e-7)


def test_poisson_survives_a_first_step_that_overflows():
    X = np.r_[np.zeros(1999), 1][:, None]
    assert_allclose(fit_poisson(X, np.r_[np.ones(1999), 1e6]), [0, np.log(1e6)], atol=1e-8)


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (LINE, [0] * 6, "not all zero"),
        (LINE, [1, 2, 3, 4, 5, -1], "none negative"),
        (LINE, [1, 2], "each row"),
        (LINE, [0, 0, 0, 0, 0, 4], "no maximum"),
        (LINE > 2, [0, 0, 0, 1, 2, 3], "no maximum"),
        (np.c_[LINE, 2 * LINE], [1, 2, 1, 3, 1, 2], "collinear"),
        (LINE * np.nan, [1, 2, 1, 3, 1, 2], "missing"),
    ],
)
def test_poisson_refuses(X, y, message):
    with pytest.raises(ValueError, match=message):
        fit_poisson(X, y)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("p", "classes"), [(1, 3), (3, 4), (2, 2)])
def test_multinomial_matches_statsmodels(seed, p, classes):
    rng = np.random.default_rng(seed)
    X, X_new = rng.normal(size=(120, p)), rng.normal(0, 3, (9, p))
    y = (X @ rng.normal(size=(p, classes)) + rng.gumbel(size=(120, classes))).argmax(axis=1)
    expected = sm.MNLogit(y, sm.add_constant(X)).fit(disp=False).predict(sm.add_constant(X_new))
    labels = np.array(["ash", "elm", "fir", "oak"])[y]
    assert_allclose(multinomial_posterior(1e4 * X + 7, labels, 1e4 * X_new + 7), expected, 1e-6)


def test_two_classes_are_logistic_regression():
    y = np.array([0, 1, 0, 0, 1, 1])
    intercept, slope = fit_logistic(LINE, y)
    chances = multinomial_posterior(LINE, y, LINE)
    assert_allclose(np.log(chances[:, 1] / chances[:, 0]), intercept + slope * LINE[:, 0])


@pytest.mark.parametrize(
    ("y", "message"),
    [([1] * 6, "two classes"), ([0, 0, 1, 1, 2, 2], "no maximum"), ([0, 1, 0, 1, 2, 2], "no max")],
)
def test_multinomial_refuses(y, message):
    with pytest.raises(ValueError, match=message):
        multinomial_posterior(LINE, y, LINE)
