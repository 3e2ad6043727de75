r"""Standard errors and tests for logistic regression.

Fit $\hat\beta$ by maximum likelihood, as in `fit_logistic`, and let $\hat p_i$ be the fitted chance
that $y_i = 1$. Let $D$ be `X` after a first column of ones, and $W$ the diagonal matrix of the
$\hat p_i (1 - \hat p_i)$. The covariance of $\hat\beta$ is estimated by $(D^\top W D)^{-1}$.

`X` is n×p with no intercept column, and `y` holds 0s and 1s that no hyperplane separates. Return a
dict of three vectors, each of p + 1 values with the intercept's first, and one number:

- `se`: the square roots of the diagonal of that covariance.
- `z`: each coefficient divided by its standard error.
- `p`: two-sided p-values for `z`, from the standard normal distribution.
- `deviance`: $-2 \sum_i [y_i \log \hat p_i + (1 - y_i) \log (1 - \hat p_i)]$, with natural logs.

Fit until every entry of the mean loss's gradient is within 1e-5 of zero. A small change in the loss
is not enough. For gradient descent, a step of 0.2 on the mean loss is stable here.
"""

import numpy as np
import scipy

import reference
from exercises.classification._exposure import shows_every_mistake
from exercises.classification._logistic import (
    LIBRARIES,
    Inference,
    climb,
    information,
    until_the_loss_settles,
    wald_tests,
    within_reach_of_descent,
)
from grader.authoring import Array, Exercise, Rng, data
from grader.compare import Numbers, Parts

exercise = Exercise(
    reference.logistic_inference,
    __doc__,
    section="ISLR 4.3.2",
    order=3,
    answer=Parts(
        se=Numbers(rtol=1e-2, floor=1),
        z=Numbers(rtol=1e-2, floor=1),
        # A p-value magnifies the error in z, the more so the smaller it is.
        p=Numbers(rtol=0.04, floor=0, atol=2e-4),
        deviance=Numbers(rtol=1e-3),
    ),
    example=(np.array([[0], [0], [1], [1], [1]]), np.array([0, 1, 0, 1, 1])),
    forbid=LIBRARIES,
    hints=[
        "Fit first. Everything else follows from the coefficients and the fitted probabilities.",
        r"$D^\top W D$ is the matrix in Newton's step. Invert all of it, then take the diagonal.",
        "A two-sided p-value is twice the normal tail beyond |z|: see `scipy.stats.norm.sf`.",
    ],
)
exercise.require(within_reach_of_descent)


@exercise.case("one predictor", n=60, p=1)
@exercise.case("a small sample", n=35)
@exercise.case("four predictors", n=120, p=4)
@exercise.case("few 1s", n=100, shift=-1.7)
@exercise.case("integer arrays", integers=True)
def draw(
    rng: Rng, n: int = 80, p: int = 2, shift: float = 0.5, integers: bool = False
) -> tuple[Array, Array]:
    X = data.columns(rng, n, p, mild=True, integers=integers)
    log_odds = shift + (X - X.mean(axis=0)) @ data.coefficients(rng, p, 0.4, 1)
    return X, (rng.logistic(size=n) < log_odds).astype(int)


@exercise.require
def small_samples_tell(X: Array, y: Array) -> bool:
    return len(X) != 35 or shows_every_mistake(exercise, X, y)


@exercise.alternative
def gradient_descent(X: Array, y: Array) -> Inference:
    D, beta = reference.with_intercept(X), np.zeros(X.shape[1] + 1)
    while np.abs(gradient := D.T @ (1 / (1 + np.exp(-D @ beta)) - y) / len(y)).max() > 1e-5:
        beta -= 0.2 * gradient
    return wald_tests(X, y, beta, np.diag(np.linalg.inv(information(X, beta))))


@exercise.alternative
def descent_until_the_loss_settles(X: Array, y: Array) -> Inference:
    beta = until_the_loss_settles(X, y, 1e-8)
    return wald_tests(X, y, beta, np.diag(np.linalg.inv(information(X, beta))))


@exercise.alternative
def newton_as_a_tuple(X: Array, y: Array) -> tuple[Array, ...]:
    beta = climb(reference.with_intercept(X), y)
    curvatures, axes = np.linalg.eigh(information(X, beta))
    return tuple(wald_tests(X, y, beta, axes**2 @ (1 / curvatures)).values())


@exercise.mistake
def weights_left_out(X: Array, y: Array) -> Inference:
    """Your covariance is the inverse of DᵀD, without the weights. A 0/1 response has the variance
    p(1 − p), which differs from row to row, and each row counts accordingly."""
    D = reference.with_intercept(X)
    return wald_tests(X, y, reference.fit_logistic(X, y), np.diag(np.linalg.inv(D.T @ D)))


@exercise.mistake
def diagonal_inverted(X: Array, y: Array) -> Inference:
    """You take one over each diagonal entry of DᵀWD, which ignores how the estimates are
    correlated. The variances are on the diagonal of the whole matrix's inverse."""
    beta = reference.fit_logistic(X, y)
    return wald_tests(X, y, beta, 1 / np.diag(information(X, beta)))


@exercise.mistake
def one_sided(X: Array, y: Array) -> Inference:
    """Your p-values count one tail. A z as far from 0 on the other side is just as extreme."""
    right = reference.logistic_inference(X, y)
    return right | {"p": right["p"] / 2}


@exercise.mistake
def t_for_normal(X: Array, y: Array) -> Inference:
    """Your p-values come from the t distribution. That allows for estimating a noise variance,
    as least squares must. Logistic regression has none to estimate, and uses the normal."""
    right = reference.logistic_inference(X, y)
    return right | {"p": 2 * scipy.special.stdtr(len(X) - X.shape[1] - 1, -np.abs(right["z"]))}


@exercise.mistake(slip=True)
def deviance_not_doubled(X: Array, y: Array) -> Inference:
    """Your deviance is the negative log-likelihood. The deviance is twice that."""
    right = reference.logistic_inference(X, y)
    return right | {"deviance": right["deviance"] / 2}
