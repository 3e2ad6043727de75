r"""Cross-validation with screening.

With many predictors, it is tempting to keep the few that are most correlated with the response and
then cross-validate a model on those. But then the held-out rows have helped to choose the model,
and even pure noise looks predictive. Screening is part of fitting, so it belongs inside the loop.

Hold out each fold in turn. On the other rows alone, find each column's Pearson correlation $r$ with
`y`, keep the `keep` columns with the largest $|r|$, and fit least squares with an intercept to
those. Then find the mean squared error on the held-out rows.

$$\mathrm{CV} = \frac{1}{k} \sum_{j=1}^{k} \mathrm{MSE}_j$$

`X` is n×p, where p may exceed n, and `y` has n values. `folds` gives each row's fold number, from 0
to k − 1, and `keep` is an integer. Return the plain mean of the k folds' MSEs, in which every fold
counts the same whatever its size. No column is constant, and no tie decides which are kept.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

import reference
from exercises.resampling._held_out import (
    LIBRARIES,
    fold_means,
    held_out_squares,
    is_well_conditioned,
)
from grader.authoring import Array, Exercise, Rng, data
from grader.compare import Numbers

exercise = Exercise(
    reference.screened_cv_error,
    __doc__,
    section="ESL 7.10.2",
    order=8,
    answer=Numbers(rtol=1e-4),
    example=(
        np.array([[0.0, 1], [1, 0], [2, 1], [1, 2], [0, 1], [2, 0]]),
        np.array([0.0, 2, 4, 1, 3, 5]),
        np.array([0, 0, 0, 1, 1, 1]),
        1,
    ),
    forbid=LIBRARIES,
    hints=[
        "Nothing that is computed before the loop over folds may depend on `y`.",
        "In each fold, `np.corrcoef(X[train, j], y[train])[0, 1]` is the correlation of column j.",
        "`np.argsort(-np.abs(r))[:keep]` gives the columns, for the fit and for the prediction.",
    ],
)


@exercise.case("pure noise", p=25, keep=4, signal=0)
@exercise.case("more columns than rows", n=30, p=50, keep=5, k=3)
@exercise.case("one column kept", p=10, keep=1, signal=0.3)
@exercise.case("n not divisible by k", n=43, p=12, keep=3, k=4)
@exercise.case("integer arrays", n=38, p=15, keep=2, k=3, signal=0.5, integers=True)
def draw(
    rng: Rng, p: int, keep: int, n: int = 40, k: int = 5, signal: float = 1, integers: bool = False
) -> tuple[Array, Array, Array, int]:
    X = data.columns(rng, n, min(p, n * n // 12), integers=integers)
    y = 10 + signal * X[:, :2] @ data.coefficients(rng, 2, 0.3, 1) + rng.normal(0, 4, n)
    return X, y.round().astype(int) if integers else y, data.folds(rng, n, k), keep


@exercise.require
def screening_is_clear(X: Array, y: Array, folds: Array, keep: int) -> bool:
    for train in folds != np.unique(folds)[:, None]:
        strength = _strength(X[train], y[train])
        ranked = np.argsort(-strength)
        is_tied = not data.apart(strength[ranked[keep - 1 : keep + 1]], 1e-5)
        if is_tied or not is_well_conditioned(X[train][:, ranked[:keep]], 1000):
            return False
    return True


@exercise.require
def screening_first_would_show(*args: Any) -> bool:
    right, leaky = reference.screened_cv_error(*args), screened_before_the_split(*args)
    return abs(right - leaky) > 0.01 * right


@exercise.alternative
def correlation_matrix(X: Array, y: Array, folds: Array, keep: int) -> float:
    return _cv(X, y, folds, keep, lambda X, y: np.corrcoef(y, X.T)[0, 1:] ** 2)


@exercise.alternative
def best_simple_regressions(X: Array, y: Array, folds: Array, keep: int) -> list[float]:
    errors = []
    for train in folds != np.unique(folds)[:, None]:
        A, b = X[train] - X[train].mean(axis=0), y[train] - y[train].mean()
        rss = np.sum((b[:, None] - A * (b @ A) / np.sum(A**2, axis=0)) ** 2, axis=0)
        errors.append(reference.validation_mse(X[:, np.sort(rss.argsort()[:keep])], y, train))
    return [sum(errors) / len(errors)]


@exercise.mistake
def screened_before_the_split(X: Array, y: Array, folds: Array, keep: int) -> float:
    """You choose the columns from all the rows, so the held-out responses help to pick the model
    that is then tested on them. Screen afresh in each fold, on its training rows alone."""
    return reference.kfold_mse(X[:, np.argsort(-_strength(X, y))[:keep]], y, folds)


@exercise.mistake
def signed_correlation(X: Array, y: Array, folds: Array, keep: int) -> float:
    """You rank the columns by correlation with its sign. A correlation of −0.9 is as useful as one
    of 0.9: rank by size."""
    return _cv(X, y, folds, keep, lambda X, y: (y - y.mean()) @ X / X.std(axis=0))


@exercise.mistake
def covariance_for_correlation(X: Array, y: Array, folds: Array, keep: int) -> float:
    """You rank the columns by covariance, which favours those with a wide spread. Correlation
    divides by each column's standard deviation."""
    return _cv(X, y, folds, keep, lambda X, y: np.abs((y - y.mean()) @ X))


@exercise.mistake
def weakest_kept(X: Array, y: Array, folds: Array, keep: int) -> float:
    """You keep the least correlated columns. `np.argsort` puts the smallest values first."""
    return _cv(X, y, folds, keep, lambda X, y: -_strength(X, y))


@exercise.mistake(slip=True)
def pooled_errors(X: Array, y: Array, folds: Array, keep: int) -> float:
    """You average over all rows, which gives larger folds more weight. That agrees with the mean
    of the folds' MSEs only when the folds are of equal size."""
    return _cv(X, y, folds, keep, _strength, pooled=True)


def _strength(X: Array, y: Array) -> Array:
    return np.abs(reference.standardize(y, y) @ reference.standardize(X, X)) / len(y)


def _cv(
    X: Array, y: Array, folds: Array, keep: int, merit: Callable[..., Array], pooled: bool = False
) -> float:
    def learner(X_train: Array, y_train: Array, X_new: Array) -> Array:
        kept = np.argsort(-merit(X_train, y_train))[:keep]
        return reference.ols_predict(X_train[:, kept], y_train, X_new[:, kept])

    squares = held_out_squares(learner, X, y, folds)
    return float(np.mean(squares if pooled else fold_means(squares, folds)))
