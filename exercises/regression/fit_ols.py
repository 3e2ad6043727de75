r"""Least squares with several predictors.

A linear model predicts $\hat y_i = \beta_0 + \beta_1 x_{i1} + \dots + \beta_p x_{ip}$. Least
squares chooses the coefficients that minimise the residual sum of squares:

$$\mathrm{RSS} = \sum_{i=1}^{n} (y_i - \hat y_i)^2$$

`X` is an n×p array with no intercept column, and `y` has n values. Return the p + 1 coefficients,
intercept first.

Any method passes. For gradient descent, a step of 0.02 on RSS / n is stable here. Go on until every
entry of that gradient is within 1e-6 of zero: a small change in the loss is not enough.
"""

import numpy as np

import reference
from grader.authoring import Array, Exercise, Rng, data, drawing
from grader.compare import Numbers
from reference import with_intercept

exercise = Exercise(
    reference.fit_ols,
    __doc__,
    section="ISLR 3.2.1",
    order=2,
    answer=Numbers(rtol=1e-3, floor=1),
    example=(np.array([[0.0, 1], [1, 0], [2, 2], [3, 1]]), np.array([2.0, 4, 5, 9])),
    forbid=["sklearn.linear_model", "statsmodels.regression.linear_model"],
    hints=[
        "The intercept is the coefficient of a predictor that is 1 in every row.",
        "Put a column of ones before `X` to get $D$. At the minimum, the gradient of RSS is zero.",
        r"Solve $D^\top D \beta = D^\top y$ with `np.linalg.solve`, or use `np.linalg.lstsq`.",
    ],
)


@exercise.case("one predictor", n=25, p=1)
@exercise.case("three predictors")
@exercise.case("six predictors", n=60, p=6)
@exercise.case("integer arrays", n=30, p=2, integers=True)
@exercise.case("an outlier", n=45, outlier=True)
def draw(rng: Rng, n: int = 40, p: int = 3, **quirks: bool) -> tuple[Array, Array]:
    return data.linear(rng, n, p, mild=True, **quirks)


@exercise.require
def within_reach_of_descent(X: Array, y: Array) -> bool:
    D = with_intercept(X)
    return bool(np.linalg.cond(D) < 7 and np.linalg.eigvalsh(D.T @ D / len(D))[-1] < 20)


@exercise.minimises
def rss(beta: Array, X: Array, y: Array) -> float:
    return np.sum((y - with_intercept(X) @ beta) ** 2)


@exercise.picture
def picture(ax: drawing.Axes, value: Array, other: Array, X: Array, y: Array) -> None:
    if X.shape[1] > 1:
        return drawing.bars(ax, [f"β{j}" for j in range(len(value))], value, other)
    design = with_intercept(X)
    return drawing.curve(ax, X[:, 0], design @ value, design @ other, X[:, 0], y)


@exercise.alternative
def inverse_as_a_column(X: Array, y: Array) -> Array:
    D = with_intercept(X)
    return np.linalg.inv(D.T @ D) @ D.T @ y.reshape(-1, 1)


@exercise.alternative
def gradient_descent(X: Array, y: Array) -> list[float]:
    D, beta = with_intercept(X), np.zeros(X.shape[1] + 1)
    while np.abs(gradient := 2 * D.T @ (D @ beta - y) / len(y)).max() > 1e-6:
        beta -= 0.02 * gradient
    return list(beta)


@exercise.mistake
def no_intercept(X: Array, y: Array) -> Array:
    """Your model has no intercept, so it is forced through the origin. `X` arrives without a
    column for one: the model needs a constant term besides the p slopes."""
    return reference.least_squares(X, y)


@exercise.variant(no_intercept)
def intercept_fixed_at_zero(X: Array, y: Array) -> Array:
    return np.r_[0, no_intercept(X, y)]


@exercise.mistake(slip=True)
def intercept_last(X: Array, y: Array) -> Array:
    """Your coefficients are right, but the intercept comes last. It belongs first."""
    return np.roll(reference.fit_ols(X, y), -1)


@exercise.mistake
def intercept_is_mean(X: Array, y: Array) -> Array:
    """Your slopes are right, but your intercept is the mean of `y`. That is the intercept for
    centred predictors; here it must also allow for the means of the columns."""
    return np.r_[y.mean(), reference.fit_ols(X, y)[1:]]
