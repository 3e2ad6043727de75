r"""Quadratic discriminant analysis.

QDA takes each of K classes to be Gaussian, with its own mean and its own covariance. For a class
with $n_k$ of the n rows, estimate $\mu_k$ by their mean, its prior $\pi_k$ by $n_k / n$, and

$$\Sigma_k = \frac{1}{n_k - 1} \sum_{i \in k} (x_i - \mu_k)(x_i - \mu_k)^\top$$

The posterior of class k at $x$ is $e^{\delta_k} / \sum_l e^{\delta_l}$. With $d = x - \mu_k$,

$$\delta_k = -\frac{1}{2} d^\top \Sigma_k^{-1} d - \frac{1}{2} \log \det \Sigma_k + \log \pi_k$$

`X` is n×p with p ≥ 2, `y` has its n labels, which may be numbers or text, and `X_new` is m×p.
Return the m×K posteriors, with the columns in sorted label order. Every $\Sigma_k$ is invertible.
The denominator of the posterior never vanishes, so add nothing to it.
"""

from typing import Any

import numpy as np

import reference
from exercises.classification import _posteriors as gaussian
from exercises.classification._exposure import shows_every_mistake
from exercises.classification._posteriors import covariances, posterior
from grader.authoring import Array, Exercise, Rng

exercise = Exercise(
    reference.qda_posterior,
    __doc__,
    section="ISLR 4.4.3",
    order=6,
    answer=gaussian.POSTERIORS,
    example=(
        np.array([[-1, 1], [1, 1], [0, -2], [-2, 2], [2, 2], [0, -4]]),
        np.array([0, 0, 0, 1, 1, 1]),
        np.array([[0, 0], [2, 0]]),
    ),
    forbid=gaussian.DISCRIMINANTS,
    hints=[
        "Loop over `np.unique(y)`. Each class's score depends on its own rows alone.",
        "`np.cov(rows, rowvar=False)` has the right divisor. The determinant differs by class.",
        "Fill an m×K table of scores, exponentiate it, and divide each row by its sum.",
    ],
)
exercise.picture(gaussian.picture)


@exercise.case("two classes of equal size", labels=(0, 1), p=3)
@exercise.case("classes of unequal size", labels=(1, 2, 3), n=45, shares=(5, 2, 3))
@exercise.case("one rare class", labels=(-1, 1), shares=(6, 1))
@exercise.case("text labels", labels=("ash", "elm", "oak"), n=75, p=4, shares=(3, 4, 3))
@exercise.case("integer arrays", labels=(2, 5, 7, 10), integers=True)
def draw(rng: Rng, n: int = 60, p: int = 2, **quirks: Any) -> tuple[Array, Array, Array]:
    return gaussian.sample(rng, n, p, estimate=covariances, **quirks)


@exercise.require
def safe_and_telling(X: Array, y: Array, X_new: Array) -> bool:
    is_safe = gaussian.textbook_safe(X, y, X_new, covariances(X, y))
    return is_safe and (len(X) != 45 or shows_every_mistake(exercise, X, y, X_new))


@exercise.alternative
def plain_densities(X: Array, y: Array, X_new: Array) -> list[Array]:
    def joint(x: Array, rows: Array) -> float:
        d, cov = x - rows.mean(axis=0), np.cov(rows, rowvar=False)
        return len(rows) * np.exp(-d @ np.linalg.inv(cov) @ d / 2) / np.sqrt(np.linalg.det(cov))

    table = np.array([[joint(x, rows) for rows in gaussian.groups(X, y)] for x in X_new])
    return [row / row.sum() for row in table]


@exercise.alternative
def with_jitter(X: Array, y: Array, X_new: Array) -> Array:
    return posterior(X, y, X_new, covariances(X, y) + 1e-6 * np.eye(X.shape[1]))


@exercise.alternative
def guarded_denominator(X: Array, y: Array, X_new: Array) -> Array:
    return gaussian.guarded(gaussian.log_joint(X, y, X_new, covariances(X, y)))


@exercise.mistake
def no_log_determinant(X: Array, y: Array, X_new: Array) -> Array:
    """Your scores leave out the log-determinant. It cancels in LDA, but here it differs by class:
    a class that is spread more widely has a lower density at its centre."""
    return posterior(X, y, X_new, covariances(X, y), volume=0)


@exercise.mistake
def determinant_not_rooted(X: Array, y: Array, X_new: Array) -> Array:
    """The determinant counts double in your scores. A density is divided by its square root, so
    its logarithm is halved."""
    return posterior(X, y, X_new, covariances(X, y), volume=1)


@exercise.mistake
def no_priors(X: Array, y: Array, X_new: Array) -> Array:
    """You treat the classes as equally likely beforehand. A class with more of the training rows
    has a larger prior, and that belongs in its score."""
    return posterior(X, y, X_new, covariances(X, y), priors=False)


@exercise.mistake(slip=True)
def divided_by_class_size(X: Array, y: Array, X_new: Array) -> Array:
    """You divide each class's sums of squares by its number of rows. Its mean was estimated from
    those same rows, so the divisor is one less."""
    return posterior(X, y, X_new, covariances(X, y, ddof=0))


@exercise.mistake
def covariance_pooled(X: Array, y: Array, X_new: Array) -> Array:
    """These are LDA's posteriors, from one pooled covariance. In QDA each class has its own."""
    return reference.lda_posterior(X, y, X_new)


@exercise.mistake(slip=True)
def labels_not_sorted(X: Array, y: Array, X_new: Array) -> Array:
    """Your columns follow the order in which the labels first appear. They must be sorted."""
    return gaussian.by_first_appearance(reference.qda_posterior(X, y, X_new), y)
