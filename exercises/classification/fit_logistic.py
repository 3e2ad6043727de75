r"""Logistic regression.

Logistic regression models the chance that $y = 1$ as $p_i = 1 / (1 + e^{-z_i})$, with log-odds
$z_i = \beta_0 + \beta_1 x_{i1} + \dots + \beta_p x_{ip}$. Its coefficients maximise

$$\sum_{i=1}^{n} y_i \log p_i + (1 - y_i) \log (1 - p_i)$$

`X` is n×p with no intercept column, and `y` holds 0s and 1s that no hyperplane separates. Return
the p + 1 coefficients, intercept first, with no penalty. Any method passes once it has converged:
go on until every entry of the mean loss's gradient is within 1e-5 of zero. A small change in the
loss is not enough. For gradient descent, a step of 0.2 on the mean loss is stable here.
"""

import numpy as np
import scipy
from scipy.special import expit

import reference
from exercises.classification import _logistic as logistic
from exercises.classification._exposure import shows_every_mistake
from exercises.classification._logistic import climb, descend, until_the_loss_settles
from grader.authoring import Array, Exercise, Rng, data, drawing
from grader.compare import Numbers

exercise = Exercise(
    reference.fit_logistic,
    __doc__,
    section="ISLR 4.3.2",
    order=2,
    answer=Numbers(rtol=1e-2, floor=1),
    example=(np.array([[0.0], [1], [2], [3], [4]]), np.array([0, 1, 0, 1, 1])),
    forbid=logistic.LIBRARIES,
    hints=[
        "No formula gives the answer. Start from zeros, and improve them until they stop moving.",
        r"With a column of ones before `X` making $D$, the gradient is $D^\top (y - p)$.",
        r"Newton's step is $(D^\top W D)^{-1} D^\top (y - p)$, with $p_i (1 - p_i)$ along $W$.",
    ],
)
exercise.require(logistic.within_reach_of_descent)


@exercise.case("one predictor", n=60, p=1)
@exercise.case("four predictors", n=120, p=4)
@exercise.case("few 1s", n=100, shift=-1.7)
@exercise.case("few 0s", n=90, p=3, shift=1.5)
@exercise.case("integer arrays", integers=True)
def draw(
    rng: Rng, n: int = 80, p: int = 2, shift: float = 0.5, integers: bool = False
) -> tuple[Array, Array]:
    X = data.columns(rng, n, p, mild=True, integers=integers)
    log_odds = shift + (X - X.mean(axis=0)) @ data.coefficients(rng, p, 0.4, 1)
    return X, (rng.logistic(size=n) < log_odds).astype(int)


@exercise.require
def one_predictor_tells(X: Array, y: Array) -> bool:
    return len(X) != 60 or shows_every_mistake(exercise, X, y)


@exercise.minimises
def negative_log_likelihood(beta: Array, X: Array, y: Array) -> float:
    log_odds = reference.with_intercept(X) @ beta
    return np.sum(np.logaddexp(0, log_odds) - y * log_odds)


@exercise.picture
def picture(ax: drawing.Axes, value: Array, other: Array, X: Array, y: Array) -> None:
    if X.shape[1] > 1:
        return drawing.bars(ax, [f"β{j}" for j in range(len(value))], value, other)
    at = np.linspace(X.min(), X.max(), 40)
    mine, theirs = (1 / (1 + np.exp(-b[0] - b[1] * at)) for b in (value, other))
    return drawing.curve(ax, at, mine, theirs, X[:, 0], y)


@exercise.alternative
def gradient_descent(X: Array, y: Array) -> Array:
    D, beta = reference.with_intercept(X), np.zeros(X.shape[1] + 1)
    while np.abs(gradient := D.T @ (1 / (1 + np.exp(-D @ beta)) - y) / len(y)).max() > 1e-5:
        beta -= 0.2 * gradient
    return beta


@exercise.alternative
def descent_until_the_loss_settles(X: Array, y: Array) -> Array:
    return until_the_loss_settles(X, y, 1e-8)


@exercise.alternative
def intercept_and_slopes_apart(X: Array, y: Array) -> tuple[float, Array]:
    beta = climb(reference.with_intercept(X), y)
    return beta[0], beta[1:]


@exercise.mistake
def no_intercept(X: Array, y: Array) -> Array:
    """Your intercept is missing or is never updated, so the odds at the origin are stuck at even.
    It needs its own step, like any other coefficient."""
    return np.r_[0, climb(X, y)]


@exercise.variant(no_intercept)
def slopes_alone(X: Array, y: Array) -> Array:
    return climb(X, y)


@exercise.mistake
def penalised(X: Array, y: Array) -> Array:
    """Your slopes are shrunk towards zero by a ridge penalty, as scikit-learn's are by default.
    Maximum likelihood has no penalty."""
    return climb(reference.with_intercept(X), y, penalty=np.r_[0, np.ones(X.shape[1])])


@exercise.mistake
def least_squares(X: Array, y: Array) -> Array:
    """These are the least squares coefficients of the 0/1 response. The linear predictor gives the
    log-odds, so it must pass through the logistic function before it is compared with `y`."""
    return reference.fit_ols(X, y)


@exercise.mistake(slip=True)
def stops_early(X: Array, y: Array) -> Array:
    """Your descent heads the right way, but stops too soon. Neither a set number of steps nor a
    small change in the loss shows that it has converged: go on until the gradient is near zero."""
    return descend(X, lambda z: expit(z) - y, 100)


@exercise.variant(stops_early)
def stops_when_the_loss_slows(X: Array, y: Array) -> Array:
    return until_the_loss_settles(X, y, 1e-6)


@exercise.mistake
def label_codings_mixed(X: Array, y: Array) -> Array:
    """You mix formulas for labels of −1 and 1 with those for labels of 0 and 1, so your descent
    drifts away. Here `y` holds 0s and 1s, and each row's error is p − y."""
    return descend(X, lambda z: -y * expit(-y * z), 1000)


@exercise.variant(label_codings_mixed)
def signs_as_targets(X: Array, y: Array) -> Array:
    return descend(X, lambda z: expit(z) - (2 * y - 1), 1000)


@exercise.mistake
def squared_error_gradient(X: Array, y: Array) -> Array:
    """You minimise the squared error of the probabilities: your gradient has an extra factor
    p(1 − p). In the gradient of the log loss that factor cancels, leaving p − y."""
    D = reference.with_intercept(X)
    return scipy.optimize.least_squares(lambda beta: expit(D @ beta) - y, np.zeros(D.shape[1])).x
