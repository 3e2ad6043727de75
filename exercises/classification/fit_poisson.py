r"""Poisson regression.

Poisson regression takes each count $y_i$ to be Poisson with the mean $\lambda_i = e^{z_i}$, where
$z_i = \beta_0 + \beta_1 x_{i1} + \dots + \beta_p x_{ip}$. Leaving out a constant, its coefficients
maximise the log-likelihood

$$\sum_{i=1}^{n} (y_i z_i - e^{z_i})$$

`X` is n×p with no intercept column, and `y` holds n counts, some of which may be 0. A maximum
exists. Return the p + 1 coefficients, intercept first, with no penalty. Any method passes once it
has converged: go on until every entry of the mean loss's gradient is within 1e-5 of zero. For
gradient descent, a step of 0.02 on the mean loss is stable here. For Newton's method, start with
$\log \bar y$ as the intercept and slopes of zero.
"""

import numpy as np
import scipy

import reference
from exercises.classification import _logistic as logistic
from exercises.classification._exposure import shows_every_mistake
from grader.authoring import Array, Exercise, Rng, data, drawing
from grader.compare import Numbers

exercise = Exercise(
    reference.fit_poisson,
    __doc__,
    section="ISLR 4.6.2",
    order=14,
    answer=Numbers(rtol=1e-2, floor=1),
    example=(np.array([[0.0], [0], [1], [1]]), np.array([1, 3, 5, 7])),
    forbid=logistic.LIBRARIES,
    hints=[
        "This is logistic regression's loop again, with another function from score to mean.",
        r"With a column of ones before `X` making $D$, the gradient is $D^\top (y - \lambda)$.",
        r"Newton's step is $(D^\top W D)^{-1} D^\top (y - \lambda)$, with $\lambda_i$ along $W$.",
    ],
)


@exercise.case("one predictor", n=50, p=1)
@exercise.case("four predictors", n=100, p=4)
@exercise.case("many zeros", n=90, typical=0.5)
@exercise.case("larger counts", p=1, typical=6)
@exercise.case("integer arrays", p=3, integers=True)
def draw(
    rng: Rng, n: int = 70, p: int = 2, typical: float = 2.2, integers: bool = False
) -> tuple[Array, Array]:
    X = data.columns(rng, n, p, mild=True, integers=integers)
    slopes = data.coefficients(rng, p, 0.3, 0.7) / np.sqrt(p)
    return X, rng.poisson(typical * np.exp((X - X.mean(axis=0)) @ slopes))


@exercise.require
def within_reach_of_descent(X: Array, y: Array) -> bool:
    """Require a loss that is flat enough for a fixed step, and curved enough to converge on."""
    design, beta = reference.with_intercept(X), reference.fit_poisson(X, y)
    curvatures = np.linalg.eigvalsh(design.T * np.exp(design @ beta) @ design / len(y))
    flattest, steepest = curvatures[[0, -1]]
    is_reachable = flattest > 0.2 and steepest < 30 and flattest * np.abs(beta).max() > 0.15
    return bool(is_reachable) and (len(X) != 90 or shows_every_mistake(exercise, X, y))


@exercise.minimises
def negative_log_likelihood(beta: Array, X: Array, y: Array) -> float:
    log_means = reference.with_intercept(X) @ beta
    return np.sum(np.exp(log_means) - y * log_means)


@exercise.picture
def picture(ax: drawing.Axes, value: Array, other: Array, X: Array, y: Array) -> None:
    if X.shape[1] > 1:
        return drawing.bars(ax, [f"β{j}" for j in range(len(value))], value, other)
    at = np.linspace(X.min(), X.max(), 40)
    ax.set_ylim(-0.5, 1.5 * y.max())  # so that a wild answer leaves the data visible
    mine, theirs = (np.exp(np.minimum(b[0] + b[1] * at, 20)) for b in (value, other))
    return drawing.curve(ax, at, mine, theirs, X[:, 0], y)


def _optimise(design: Array, y: Array, penalty: Array | float = 0) -> Array:
    """Minimise the mean loss plus ½ Σ penalty·β²."""

    def loss(beta: Array) -> tuple[float, Array]:
        z = design @ beta
        value = np.mean(np.exp(z) - y * z) + np.sum(penalty * beta**2) / 2
        return value, (np.exp(z) - y) @ design / len(y) + penalty * beta

    return scipy.optimize.minimize(loss, np.zeros(design.shape[1]), jac=True).x


@exercise.alternative
def gradient_descent(X: Array, y: Array) -> Array:
    D, beta = reference.with_intercept(X), np.zeros(X.shape[1] + 1)
    while np.abs(gradient := (np.exp(D @ beta) - y) @ D / len(y)).max() > 1e-5:
        beta -= 0.02 * gradient
    return beta


@exercise.alternative
def reweighted_least_squares(X: Array, y: Array) -> tuple[float, Array]:
    D, beta = reference.with_intercept(X), np.r_[np.log(y.mean()), np.zeros(X.shape[1])]
    for _ in range(30):
        means = np.exp(D @ beta)
        beta = np.linalg.solve(D.T * means @ D, D.T @ (means * (D @ beta) + y - means))
    return beta[0], beta[1:]


@exercise.alternative
def general_optimiser(X: Array, y: Array) -> Array:
    return _optimise(reference.with_intercept(X), y)


@exercise.mistake
def no_intercept(X: Array, y: Array) -> Array:
    """Your intercept is missing or is never updated, so the mean count at the origin is stuck at 1.
    It needs its own step, like any other coefficient."""
    return np.r_[0, _optimise(X, y)]


@exercise.variant(no_intercept)
def slopes_alone(X: Array, y: Array) -> Array:
    return _optimise(X, y)


@exercise.mistake
def least_squares(X: Array, y: Array) -> Array:
    """These are the least squares coefficients of the counts. The linear predictor gives the log of
    the mean, so it must be exponentiated before it is compared with `y`."""
    return reference.fit_ols(X, y)


@exercise.mistake
def least_squares_on_logs(X: Array, y: Array) -> Array:
    """You fit least squares to the logs of the counts. That models the mean of the log, and Poisson
    regression models the log of the mean. It never takes the log of `y`."""
    return reference.fit_ols(X, np.log1p(y))


@exercise.mistake
def squared_error_gradient(X: Array, y: Array) -> Array:
    """You minimise the squared error of the means: your gradient has an extra factor λ. In the
    gradient of the log-likelihood, each row's error is just y − λ."""
    D, start = reference.with_intercept(X), reference.fit_poisson(X, y)
    return scipy.optimize.least_squares(lambda beta: np.exp(D @ beta) - y, start).x


@exercise.mistake
def penalised(X: Array, y: Array) -> Array:
    """Your slopes are shrunk towards zero by a ridge penalty, as scikit-learn's are by default.
    Maximum likelihood has no penalty."""
    return _optimise(reference.with_intercept(X), y, np.r_[0, np.ones(X.shape[1])])


@exercise.mistake(slip=True)
def rate_ratios(X: Array, y: Array) -> Array:
    """You return exp(β), the factors by which the mean changes. Return the coefficients."""
    return np.exp(reference.fit_poisson(X, y))


@exercise.mistake(slip=True)
def stops_early(X: Array, y: Array) -> Array:
    """Your descent heads the right way, but stops too soon. Go on until the gradient is near zero,
    and not for a set number of steps."""
    D, beta = reference.with_intercept(X), np.zeros(X.shape[1] + 1)
    for _ in range(100):
        beta -= 0.02 * (np.exp(D @ beta) - y) @ D / len(y)
    return beta
