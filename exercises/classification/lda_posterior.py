r"""Linear discriminant analysis.

LDA takes each of K classes to be Gaussian, with its own mean $\mu_k$ but one shared covariance.
Estimate $\mu_k$ by the class's mean, its prior $\pi_k$ by its share of the rows, and

$$\Sigma = \frac{1}{n - K} \sum_{k=1}^{K} \sum_{i \in k} (x_i - \mu_k)(x_i - \mu_k)^\top$$

By Bayes' theorem, the posterior of class k at $x$ is $e^{\delta_k} / \sum_l e^{\delta_l}$, where

$$\delta_k = x^\top \Sigma^{-1} \mu_k - \frac{1}{2} \mu_k^\top \Sigma^{-1} \mu_k + \log \pi_k$$

`X` is n×p with p ≥ 2, `y` has its n labels, which may be numbers or text, and `X_new` is m×p.
Return the m×K posteriors, with the columns in sorted label order. $\Sigma$ is invertible.
The denominator of the posterior never vanishes, so add nothing to it.
"""

from typing import Any

import numpy as np

import reference
from exercises.classification import _posteriors as gaussian
from exercises.classification._exposure import shows_every_mistake
from exercises.classification._posteriors import groups, pooled, posterior, within
from grader.authoring import Array, Exercise, Rng

exercise = Exercise(
    reference.lda_posterior,
    __doc__,
    section="ISLR 4.4.2",
    order=4,
    answer=gaussian.POSTERIORS,
    example=(
        np.array([[0, 0], [2, 0], [3, -1], [3, 1]]),
        np.array([0, 0, 1, 1]),
        np.array([[2, 0], [3, 0]]),
    ),
    forbid=gaussian.DISCRIMINANTS,
    hints=[
        "Loop over `np.unique(y)`: `X[y == label]` gives one class's prior, mean and deviations.",
        "If `R` holds every row less its own class's mean, the double sum is `R.T @ R`.",
        "Fill an m×K table of scores, exponentiate it, and divide each row by its sum.",
    ],
)
exercise.picture(gaussian.picture)


@exercise.case("two classes of equal size", labels=(0, 1), p=3)
@exercise.case("classes of unequal size", labels=(1, 2, 3), n=30, shares=(5, 2, 3))
@exercise.case("one rare class", labels=(-1, 1), n=60, shares=(6, 1))
@exercise.case("text labels", labels=("ash", "elm", "oak"), p=4, shares=(2, 4, 3))
@exercise.case("integer arrays", labels=(2, 5, 7, 10), n=50, integers=True)
def draw(rng: Rng, n: int = 40, p: int = 2, **quirks: Any) -> tuple[Array, Array, Array]:
    return gaussian.sample(rng, n, p, estimate=pooled, **quirks)


def linear_scores(X: Array, y: Array, X_new: Array) -> Array:
    means = np.array([rows.mean(axis=0) for rows in groups(X, y)])
    slopes, priors = means @ np.linalg.inv(pooled(X, y)), [len(g) / len(X) for g in groups(X, y)]
    return X_new @ slopes.T - np.sum(slopes * means, axis=1) / 2 + np.log(priors)


@exercise.require
def safe_and_telling(X: Array, y: Array, X_new: Array) -> bool:
    return (
        gaussian.textbook_safe(X, y, X_new, pooled(X, y))
        and np.abs(linear_scores(X, y, X_new)).max() < 300  # so that exp cannot overflow
        and (len(X) != 30 or shows_every_mistake(exercise, X, y, X_new))
    )


@exercise.alternative
def scores_exponentiated(X: Array, y: Array, X_new: Array) -> list[Array]:
    return [row / sum(row) for row in np.exp(linear_scores(X, y, X_new))]


@exercise.alternative
def densities_with_jitter(X: Array, y: Array, X_new: Array) -> Array:
    return posterior(X, y, X_new, pooled(X, y) + 1e-6 * np.eye(X.shape[1]))


@exercise.alternative
def guarded_denominator(X: Array, y: Array, X_new: Array) -> Array:
    return gaussian.guarded(gaussian.log_joint(X, y, X_new, pooled(X, y)))


@exercise.mistake
def total_covariance(X: Array, y: Array, X_new: Array) -> Array:
    """Your covariance is that of all the rows about their overall mean, so it includes the gaps
    between the classes. Each row must be taken about its own class's mean."""
    return posterior(X, y, X_new, np.cov(X.T))


@exercise.mistake
def no_priors(X: Array, y: Array, X_new: Array) -> Array:
    """You treat the classes as equally likely beforehand. A class with more of the training rows
    has a larger prior, and that belongs in its score."""
    return posterior(X, y, X_new, pooled(X, y), priors=False)


@exercise.mistake(slip=True)
def wrong_divisor(X: Array, y: Array, X_new: Array) -> Array:
    """You divide the pooled sum of squares by n, n − 1 or n − p. One mean is estimated for each
    of the K classes, which leaves n − K degrees of freedom."""
    return posterior(X, y, X_new, within(X, y) / (len(X) - X.shape[1]))


@exercise.variant(wrong_divisor)
def divided_by_n(X: Array, y: Array, X_new: Array) -> Array:
    return posterior(X, y, X_new, within(X, y) / len(X))


@exercise.variant(wrong_divisor)
def divided_by_n_less_one(X: Array, y: Array, X_new: Array) -> Array:
    return posterior(X, y, X_new, within(X, y) / (len(X) - 1))


@exercise.mistake
def classes_not_weighted(X: Array, y: Array, X_new: Array) -> Array:
    """You take the plain mean of the classes' covariances, so a small class counts as much as a
    large one. Pooling adds up the sums of squares first, and divides once."""
    return posterior(X, y, X_new, gaussian.covariances(X, y).mean(axis=0))


@exercise.mistake(slip=True)
def labels_not_sorted(X: Array, y: Array, X_new: Array) -> Array:
    """Your columns follow the order in which the labels first appear. They must be sorted."""
    return gaussian.by_first_appearance(reference.lda_posterior(X, y, X_new), y)
