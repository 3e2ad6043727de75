r"""Ridge regression.

Ridge regression accepts a little bias for less variance by pulling the slopes towards zero. With
$\hat y_i = \beta_0 + \beta_1 x_{i1} + \dots + \beta_p x_{ip}$, it minimises

$$\sum_{i=1}^{n} (y_i - \hat y_i)^2 + \lambda \sum_{j=1}^{p} \beta_j^2$$

The first term is a sum, not a mean. The intercept $\beta_0$ is not penalised, and the columns are
used as given: do not standardise them.

`X` is n×p with no intercept column, and p may exceed n. `y` has n values, and `lam` is the number
$\lambda > 0$. Return the p + 1 coefficients, intercept first.

Any method passes. For gradient descent, a step of 0.01 on the objective divided by n is stable
here. Go on until every entry of that gradient is within 1e-6 of zero: a small change in the
objective is not enough.
"""

import numpy as np

import reference
from exercises.selection._mistakes import tells_mistakes_apart
from exercises.selection._shrinkage import (
    RIDGE_LIBRARIES,
    coefficient_path,
    on_standardised_columns,
)
from grader.authoring import Array, Exercise, Rng, data, drawing
from grader.compare import Numbers
from reference import fit_ridge, with_intercept

exercise = Exercise(
    fit_ridge,
    __doc__,
    section="ISLR 6.2.1",
    order=5,
    answer=Numbers(rtol=1e-3, floor=1),
    example=(np.array([[0.0], [1], [2]]), np.array([1.0, 3, 5]), 2.0),
    forbid=RIDGE_LIBRARIES,
    hints=[
        "Whatever the slopes are, the best intercept puts the fit through the means.",
        "So centre `X` and `y`, find the slopes without an intercept, and recover it afterwards.",
        r"With centred data, solve $(X^\top X + \lambda I) \beta = X^\top y$. "
        r"Then $\beta_0 = \bar y - \bar x^\top \beta$, from the original means.",
    ],
)


@exercise.case("three predictors", lam=12.0)
@exercise.case("one predictor", n=20, p=1, lam=7.5)
@exercise.case("a heavy penalty", n=50, p=5, lam=150.0)
@exercise.case("more columns than rows", n=7, p=9, lam=4.0)
@exercise.case("integer arrays", n=25, p=2, lam=5.5, integers=True)
def draw(
    rng: Rng, lam: float, n: int = 40, p: int = 3, integers: bool = False
) -> tuple[Array, Array, float]:
    X, y = data.linear(rng, n, min(p, n + 2), integers=integers, mild=True)
    return X, y, lam + int(rng.integers(4))


@exercise.require
def fair_to_descent_and_telling(X: Array, y: Array, lam: float) -> bool:
    D = with_intercept(X)
    curvatures = np.linalg.eigvalsh(D.T @ D + lam * np.diag(np.arange(D.shape[1]) > 0)) / len(D)
    if curvatures[-1] > min(100 * curvatures[0], 90):  # the stated step is stable below 100
        return False
    return X.shape[1] != 3 or tells_mistakes_apart(exercise, fit_ridge(X, y, lam), X, y, lam)


@exercise.minimises
def penalised_rss(beta: Array, X: Array, y: Array, lam: float) -> float:
    return np.sum((y - with_intercept(X) @ beta) ** 2) + lam * np.sum(beta[1:] ** 2)


@exercise.picture
def picture(ax: drawing.Axes, value: Array, other: Array, X: Array, y: Array, lam: float) -> None:
    coefficient_path(ax, fit_ridge, value, other, X, y, lam)


@exercise.alternative
def inverse_as_a_column(X: Array, y: Array, lam: float) -> Array:
    D, penalty = with_intercept(X), np.diag([0] + [lam] * X.shape[1])
    return np.linalg.inv(D.T @ D + penalty) @ D.T @ y.reshape(-1, 1)


@exercise.alternative
def gradient_descent(X: Array, y: Array, lam: float) -> list[float]:
    D, beta = with_intercept(X), np.zeros(X.shape[1] + 1)
    penalty = np.r_[0, np.full(X.shape[1], lam)]
    while np.abs(gradient := 2 * (D.T @ (D @ beta - y) + penalty * beta) / len(y)).max() > 1e-6:
        beta -= 0.01 * gradient
    return list(beta)


@exercise.mistake
def intercept_penalised(X: Array, y: Array, lam: float) -> Array:
    """You shrink the intercept along with the slopes. Then merely adding a constant to `y` would
    change the slopes. The penalty covers the p slopes only."""
    D = with_intercept(X)
    return np.linalg.solve(D.T @ D + lam * np.eye(D.shape[1]), D.T @ y)


@exercise.mistake
def penalty_unused(X: Array, y: Array, lam: float) -> Array:
    """These are the least squares coefficients: `lam` has no effect on your fit."""
    return reference.fit_ols(X, y)


@exercise.mistake(slip=True)
def penalty_beside_a_mean(X: Array, y: Array, lam: float) -> Array:
    """Your penalty is n times too strong, as it is when added to the mean of the squared
    errors. Here it is added to their sum."""
    return fit_ridge(X, y, len(y) * lam)


@exercise.mistake(slip=True)
def penalty_off_by_two(X: Array, y: Array, lam: float) -> Array:
    """Your penalty is off by a factor of two. Both terms are squares, so both have a 2 in their
    gradient: keep it in both, or cancel it in both."""
    return fit_ridge(X, y, 2 * lam)


@exercise.variant(penalty_off_by_two)
def penalty_halved(X: Array, y: Array, lam: float) -> Array:
    return fit_ridge(X, y, lam / 2)


@exercise.mistake
def columns_standardised(X: Array, y: Array, lam: float) -> Array:
    """You standardise the columns, which changes how hard each slope is penalised. That is often
    wise, but here the penalty is on the slopes of the columns as given."""
    return on_standardised_columns(fit_ridge, X, y, lam)


@exercise.variant(columns_standardised)
def left_on_the_standard_scale(X: Array, y: Array, lam: float) -> Array:
    return fit_ridge(reference.standardize(X, X), y, lam)


@exercise.mistake
def intercept_is_mean(X: Array, y: Array, lam: float) -> Array:
    """Your slopes are right, but your intercept is the mean of `y`. That is the intercept for
    centred predictors; here it must also allow for the means of the columns."""
    return np.r_[y.mean(), fit_ridge(X, y, lam)[1:]]
