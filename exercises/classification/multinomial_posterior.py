r"""Multinomial logistic regression.

With K classes, each has a score $z_k = \beta_{k0} + \beta_{k1} x_1 + \dots + \beta_{kp} x_p$, and
the softmax turns the scores into probabilities:

$$P(y = k \mid x) = \frac{e^{z_k}}{\sum_{l} e^{z_l}}$$

The coefficients of all the classes are fitted together, with no penalty, to maximise the sum over
the rows of the log-probability of the row's own class. You may hold one class's coefficients at
zero as a baseline, or not: the probabilities are the same.

`X` is n×p with no intercept column, `y` has its n labels, which may be numbers or text, and `X_new`
is m×p. A maximum exists. Return the m×K probabilities, with the columns in sorted label order.
Any method passes once it has converged: go on until every entry of the mean loss's gradient is
within 1e-5 of zero. For gradient descent, a step of 0.2 on the mean loss is stable here.
"""

from typing import Any

import numpy as np
import scipy

import reference
from exercises.classification import _logistic as logistic
from exercises.classification._exposure import shows_every_mistake
from exercises.classification._posteriors import by_first_appearance, normalised, picture
from grader.authoring import Array, Exercise, Rng, data
from grader.compare import Numbers

exercise = Exercise(
    reference.multinomial_posterior,
    __doc__,
    section="ISLR 4.3.5",
    order=13,
    answer=Numbers(rtol=5e-3, floor=1),
    example=(
        np.array([[0.0], [0], [0], [0], [1], [1], [1], [1]]),
        np.array([0, 0, 1, 2, 0, 1, 2, 2]),
        np.array([[0.0], [2]]),
    ),
    forbid=logistic.LIBRARIES,
    hints=[
        "Keep the coefficients in a matrix with a column for each class, and start from zeros.",
        "`y[:, None] == np.unique(y)` gives the n×K indicators $Y$, in sorted label order.",
        r"With a column of ones before `X` making $D$, the loss's gradient is $D^\top (P - Y)$.",
    ],
)
exercise.picture(picture)


@exercise.case("three classes", labels=(0, 1, 2), n=45)
@exercise.case("two classes", labels=(-1, 1), p=3)
@exercise.case("four classes, one predictor", labels=(1, 2, 3, 4), n=80, p=1)
@exercise.case("text labels", labels=("ash", "elm", "oak"), n=90, p=3)
@exercise.case("integer arrays", labels=(2, 5, 7), integers=True)
def draw(
    rng: Rng, labels: Any, n: int = 60, p: int = 2, integers: bool = False
) -> tuple[Array, Array, Array]:
    X = data.columns(rng, n, p, mild=True, integers=integers)
    slopes = rng.normal(0, 0.7 / np.sqrt(p), (p, len(labels)))
    scores = (X - X.mean(axis=0)) @ slopes + rng.gumbel(size=(n, len(labels)))
    return X, np.array(labels)[scores.argmax(axis=1)], data.near(rng, X, n // 5 + 1)


@exercise.require
def within_reach_of_descent(X: Array, y: Array, X_new: Array) -> bool:
    """Require a loss that is flat enough for a fixed step, and curved enough to converge on."""
    design, P = reference.with_intercept(X), reference.multinomial_posterior(X, y, X)
    covariances = P[:, :, None] * (np.eye(P.shape[1]) - P[:, None, :])
    curvature = np.einsum("ia,ib,ikl->akbl", design, design, covariances) / len(X)
    # Adding the same coefficients to every class changes nothing, so p + 1 directions are flat.
    curvatures = np.linalg.eigvalsh(curvature.reshape(P.shape[1] * design.shape[1], -1))
    flattest = curvatures[design.shape[1]]
    steepest = np.linalg.eigvalsh(design.T @ design / len(X))[-1] / 2
    is_reachable = flattest > 0.04 and steepest < 5
    return bool(is_reachable) and (len(X) != 45 or shows_every_mistake(exercise, X, y, X_new))


def _indicators(y: Array) -> Array:
    return (y[:, None] == np.unique(y)).astype(float)


def _optimise(design: Array, y: Array, penalty: Array | float = 0) -> Array:
    """Minimise the summed loss plus ½ Σ penalty·β², with a column of β for each class."""
    Y = _indicators(y)

    def loss(flat: Array) -> tuple[float, Array]:
        B = flat.reshape(design.shape[1], -1)
        log_P = design @ B - np.logaddexp.reduce(design @ B, axis=1, keepdims=True)
        gradient = design.T @ (np.exp(log_P) - Y) + penalty * B
        return np.sum(penalty * B**2) / 2 - np.sum(Y * log_P), gradient.ravel()

    start = np.zeros(design.shape[1] * Y.shape[1])
    found = scipy.optimize.minimize(loss, start, jac=True, method="L-BFGS-B")
    return found.x.reshape(design.shape[1], -1)


def _descend(X: Array, y: Array, X_new: Array, steps: int, baseline: bool = False) -> Array:
    """Predict after that many steps of descent, or fewer if it converges."""
    D, Y = reference.with_intercept(X), _indicators(y)
    B = np.zeros((D.shape[1], Y.shape[1]))
    for _ in range(steps):
        gradient = D.T @ (normalised(D @ B) - Y) / len(y)
        if baseline:
            gradient[:, -1] = 0
        if np.abs(gradient).max() < 1e-5:
            break
        B -= 0.2 * gradient
    return normalised(reference.with_intercept(X_new) @ B)


@exercise.alternative
def gradient_descent(X: Array, y: Array, X_new: Array) -> Array:
    return _descend(X, y, X_new, 100_000)


@exercise.alternative
def last_class_as_baseline(X: Array, y: Array, X_new: Array) -> Array:
    return _descend(X, y, X_new, 100_000, baseline=True)


@exercise.alternative
def general_optimiser(X: Array, y: Array, X_new: Array) -> list[list[float]]:
    B = _optimise(reference.with_intercept(X), y)
    return normalised(B[0] + X_new @ B[1:]).tolist()


@exercise.mistake
def one_against_the_rest(X: Array, y: Array, X_new: Array) -> Array:
    """You fit a separate logistic regression for each class against the rest. The multinomial model
    fits all the classes together, with the softmax inside its likelihood."""
    chances = sigmoids_not_normalised(X, y, X_new)
    return chances / chances.sum(axis=1, keepdims=True)


@exercise.variant(one_against_the_rest)
def sigmoids_not_normalised(X: Array, y: Array, X_new: Array) -> Array:
    B = np.column_stack([reference.fit_logistic(X, column) for column in _indicators(y).T])
    return scipy.special.expit(reference.with_intercept(X_new) @ B)


@exercise.mistake
def no_intercepts(X: Array, y: Array, X_new: Array) -> Array:
    """Your scores have no intercepts, so all the classes are equally likely at the origin. Put a
    column of ones before `X`, and before `X_new`."""
    return normalised(X_new @ _optimise(X, y))


@exercise.mistake
def penalised(X: Array, y: Array, X_new: Array) -> Array:
    """Your slopes are shrunk towards zero by a ridge penalty, as scikit-learn's are by default.
    Maximum likelihood has no penalty."""
    B = _optimise(reference.with_intercept(X), y, np.r_[0, np.ones(X.shape[1])][:, None])
    return normalised(reference.with_intercept(X_new) @ B)


@exercise.mistake
def least_squares(X: Array, y: Array, X_new: Array) -> Array:
    """Your scores are least squares fits to the class indicators. While you fit, the scores must
    pass through the softmax before they are compared with the indicators."""
    return normalised(reference.ols_predict(X, _indicators(y), X_new))


@exercise.variant(least_squares)
def fitted_indicators(X: Array, y: Array, X_new: Array) -> Array:
    return reference.ols_predict(X, _indicators(y), X_new)


@exercise.mistake(slip=True)
def labels_not_sorted(X: Array, y: Array, X_new: Array) -> Array:
    """Your columns follow the order in which the labels first appear. They must be sorted."""
    return by_first_appearance(reference.multinomial_posterior(X, y, X_new), y)


@exercise.mistake(slip=True)
def stops_early(X: Array, y: Array, X_new: Array) -> Array:
    """Your descent heads the right way, but stops too soon. Go on until the gradient is near zero,
    and not for a set number of steps."""
    return _descend(X, y, X_new, 50)
