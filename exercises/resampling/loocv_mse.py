r"""Leave-one-out cross-validation.

Hold out one row, fit least squares with an intercept to the other n − 1, and predict the row that
was held out. Call that prediction $\hat y_{(i)}$. Do so for every row, and average:

$$\mathrm{CV} = \frac{1}{n} \sum_{i=1}^{n} (y_i - \hat y_{(i)})^2$$

For least squares there is a shortcut that needs only one fit, to all the rows. If $e_i$ is that
fit's residual and $h_i$ the row's leverage, then $y_i - \hat y_{(i)} = e_i / (1 - h_i)$.

`X` is n×p with no intercept column, and `y` has n values. Return one number, by either route.
"""

import numpy as np

import reference
from exercises.resampling._held_out import (
    LIBRARIES,
    held_out_squares,
    is_well_conditioned,
    through_the_origin,
)
from grader.authoring import Array, Exercise, Rng, data
from grader.compare import Numbers
from reference import ols_leverage, ols_predict

exercise = Exercise(
    reference.loocv_mse,
    __doc__,
    section="ISLR 5.1.2",
    order=2,
    answer=Numbers(rtol=1e-4),
    example=(np.array([[0.0], [1], [2]]), np.array([0.0, 2, 2])),
    forbid=LIBRARIES,
    hints=[
        "There are n fits. Each one is scored on the single row that it has not seen.",
        "`np.arange(n) != i` is a mask for all the rows but row i.",
        r"Or fit once: if $D$ is `X` with ones, $h$ is the diagonal of $D(D^\top D)^{-1}D^\top$.",
    ],
)


@exercise.case("one predictor", n=20, p=1)
@exercise.case("three predictors")
@exercise.case("few rows for five predictors", n=14, p=5)
@exercise.case("integer arrays", n=25, p=2, integers=True)
@exercise.case("an outlier", n=35, p=2, outlier=True)
def draw(rng: Rng, n: int = 30, p: int = 3, **quirks: bool) -> tuple[Array, Array]:
    return data.linear(rng, n, p, mild=True, **quirks)


@exercise.require
def every_fit_is_stable(X: Array, y: Array) -> bool:
    return is_well_conditioned(X, 15) and ols_leverage(X).max() < 0.9


@exercise.alternative
def one_fit_for_each_row(X: Array, y: Array) -> float:
    return reference.kfold_mse(X, y, np.arange(len(y)))


@exercise.alternative
def hat_matrix(X: Array, y: Array) -> list[float]:
    D = reference.with_intercept(X)
    H = D @ np.linalg.inv(D.T @ D) @ D.T
    return [np.mean(((y - H @ y) / (1 - np.diag(H))) ** 2)]


@exercise.mistake
def training_error(X: Array, y: Array) -> float:
    """Your value is the training MSE: each row is predicted by a model that has seen it."""
    return reference.ols_rss(X, y) / len(y)


@exercise.mistake(slip=True)
def last_row_skipped(X: Array, y: Array) -> float:
    """Your last row is never held out. Each fit has n − 1 rows, but there are n fits."""
    return float(held_out_squares(ols_predict, X, y, np.arange(len(y)))[:-1].mean())


@exercise.mistake
def no_intercept(X: Array, y: Array) -> float:
    """Your model has no intercept, so it is forced through the origin. `X` has no column for it."""
    return float(held_out_squares(through_the_origin, X, y, np.arange(len(y))).mean())


@exercise.mistake
def divisor_not_squared(X: Array, y: Array) -> float:
    """You square each residual and then divide by 1 − h. Divide first, and square the result."""
    return float(np.mean((y - ols_predict(X, y, X)) ** 2 / (1 - ols_leverage(X))))


@exercise.mistake
def leverage_without_intercept(X: Array, y: Array) -> float:
    """Your leverages come from `X` alone. They must come from the same matrix as the fit, with its
    column of ones."""
    leverage = np.diag(X @ np.linalg.pinv(X))
    return float(np.mean(((y - ols_predict(X, y, X)) / (1 - leverage)) ** 2))
