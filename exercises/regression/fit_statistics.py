r"""Measures of fit.

Fit least squares with an intercept. RSS $= \sum_i (y_i - \hat y_i)^2$ is the variation that the fit
leaves, and TSS $= \sum_i (y_i - \bar y)^2$ is what there was before. The residual standard error
estimates the size of the noise, and $R^2$ is the share of the variation that is explained:

$$\mathrm{RSE} = \sqrt{\frac{\mathrm{RSS}}{n - p - 1}}$$

$$R^2 = 1 - \frac{\mathrm{RSS}}{\mathrm{TSS}}$$

Adjusted $R^2$ charges for each predictor, and can be negative. F tests whether all slopes are zero:

$$R^2_{\mathrm{adj}} = 1 - \frac{\mathrm{RSS} / (n - p - 1)}{\mathrm{TSS} / (n - 1)}$$

$$F = \frac{(\mathrm{TSS} - \mathrm{RSS}) / p}{\mathrm{RSS} / (n - p - 1)}$$

`X` is n×p with no intercept column, and `y` has n values. Return six numbers:
`{"rss": ..., "tss": ..., "rse": ..., "r2": ..., "adj_r2": ..., "f": ...}`.
"""

from typing import Any

import numpy as np

import reference
from exercises.regression import _fitting
from exercises.regression._fitting import CLOSE, Fit, by_descent, by_inverse
from grader.authoring import Array, Exercise, Rng, data
from grader.compare import Parts

Answer = dict[str, float]

exercise = Exercise(
    reference.fit_statistics,
    __doc__,
    section="ISLR 3.2.2",
    order=4,
    answer=Parts(rss=CLOSE, tss=CLOSE, rse=CLOSE, r2=CLOSE, adj_r2=CLOSE, f=CLOSE),
    example=(np.array([[-1.0], [-1], [1], [1]]), np.array([0.0, 2, 4, 6])),
    forbid=_fitting.LIBRARIES,
    hints=[
        "All six come from four numbers: RSS, TSS, n and p.",
        "Fit with a column of ones before `X`. RSS uses that fit, and TSS only the mean of `y`.",
        "Take n and p from `X.shape` before you add the ones, and work out n − p − 1 just once.",
    ],
)
exercise.require(_fitting.within_reach_of_descent)


@exercise.case("three predictors")
@exercise.case("one predictor", n=20, p=1)
@exercise.case("few degrees of freedom", n=12, p=4)
@exercise.case("integer arrays", n=25, p=2, integers=True)
def draw(rng: Rng, n: int = 30, p: int = 3, **quirks: Any) -> tuple[Array, Array]:
    return data.linear(rng, n, p, noise=4, mild=True, **quirks)


@exercise.case("predictors that explain nothing")
def unrelated(rng: Rng, n: int = 24) -> tuple[Array, Array]:
    X, y = data.columns(rng, n, 5, mild=True), rng.normal(6, 3, n)
    # Halving what chance explains makes adjusted R² negative.
    return X, (y + y.mean() + by_inverse(X, y).residuals) / 2


@exercise.require
def clear_of_zero_and_one(X: Array, y: Array) -> bool:
    """Near 0, a relative tolerance is too strict. Near 1, it hides the degrees of freedom."""
    answer = reference.fit_statistics(X, y)
    return 0.02 < answer["r2"] < 0.9 and abs(answer["adj_r2"]) > 0.05


@exercise.alternative
def from_the_correlation(X: Array, y: Array) -> tuple[float, ...]:
    (n, p), tss = X.shape, len(y) * y.var()
    r2, df = np.corrcoef(y, y - by_inverse(X, y).residuals)[0, 1] ** 2, n - p - 1
    rss = tss * (1 - r2)
    return rss, tss, (rss / df) ** 0.5, r2, 1 - (1 - r2) * (n - 1) / df, r2 / (1 - r2) * df / p


@exercise.alternative
def gradient_descent(X: Array, y: Array) -> Answer:
    return _statistics(by_descent(X, y), y, X.shape[1])


@exercise.mistake
def no_intercept(X: Array, y: Array) -> Answer:
    """Your fit has no intercept, so its residuals are too large. `X` arrives without a column for
    one."""
    return _statistics(by_inverse(X, y, intercept=False), y, X.shape[1])


@exercise.mistake(slip=True)
def n_minus_two(X: Array, y: Array) -> Answer:
    """You divide RSS by n − 2, which is right only for one predictor. Every coefficient that is
    fitted takes away a degree of freedom."""
    return _statistics(by_inverse(X, y, df=len(y) - 2), y, X.shape[1])


@exercise.variant(n_minus_two)
def n_minus_two_in_rse(X: Array, y: Array) -> Answer:
    return reference.fit_statistics(X, y) | {"rse": n_minus_two(X, y)["rse"]}


@exercise.mistake(slip=True)
def intercept_not_counted(X: Array, y: Array) -> Answer:
    """You divide RSS by n − p. The intercept is fitted too, and takes one more degree of
    freedom."""
    return _statistics(by_inverse(X, y, df=len(y) - X.shape[1]), y, X.shape[1])


@exercise.mistake(slip=True)
def ones_counted_as_predictor(X: Array, y: Array) -> Answer:
    """Your p is one too large, as it is when the column of ones is counted. In these formulas p
    is the number of slopes."""
    return _statistics(by_inverse(X, y, df=len(y) - X.shape[1] - 2), y, X.shape[1] + 1)


@exercise.mistake
def rse_over_n(X: Array, y: Array) -> Answer:
    """Your RSE divides RSS by n. Residuals are smaller than the noise, since the fit was chosen to
    shrink them; dividing by the degrees of freedom makes up for that."""
    return reference.fit_statistics(X, y) | {"rse": by_inverse(X, y, df=len(y)).variance ** 0.5}


@exercise.mistake
def tss_not_centred(X: Array, y: Array) -> Answer:
    """Your TSS sums the squares of `y` itself. It measures variation about the mean of `y`."""
    return _statistics(by_inverse(X, y), y, X.shape[1], centred=False)


def _statistics(fit: Fit, y: Array, p: int, *, centred: bool = True) -> Answer:
    tss = float(np.sum((y - y.mean() * centred) ** 2))
    return {
        "rss": fit.rss,
        "tss": tss,
        "rse": fit.variance**0.5,
        "r2": 1 - fit.rss / tss,
        "adj_r2": 1 - fit.variance / (tss / (len(y) - 1)),
        "f": (tss - fit.rss) / p / fit.variance,
    }
