r"""K-fold cross-validation.

Cross-validation estimates test error by holding out each fold in turn: fit least squares with an
intercept to all the other rows, and find the mean squared error on the held-out ones.

$$\mathrm{CV} = \frac{1}{k} \sum_{j=1}^{k} \mathrm{MSE}_j$$

`X` is n×p with no intercept column. `folds` gives each row's fold number, from 0 to k − 1. Return
the plain mean of the k folds' MSEs, in which every fold counts the same whatever its size.
"""

import numpy as np

import reference
from grader.authoring import Array, Exercise, Rng, data
from grader.compare import Numbers
from reference import ols_predict, validation_mse

exercise = Exercise(
    reference.kfold_mse,
    __doc__,
    section="ISLR 5.1.3",
    order=3,
    answer=Numbers(rtol=1e-4),
    example=(np.array([[0.0], [1], [2], [3]]), np.array([1.0, 2, 5, 6]), np.array([0, 1, 0, 1])),
    forbid=[f"sklearn.model_selection.cross_{how}" for how in ("val_score", "validate")],
    hints=[
        "Fit k models. Each one is scored only on rows that it has not seen.",
        "`folds == j` is a mask for the held-out rows, and `~` turns it into the training rows.",
        "For each j: fit on the training mask, predict the rest, keep the MSE. Then average.",
    ],
)


@exercise.case("five equal folds")
@exercise.case("n not divisible by k", n=43, k=4)
@exercise.case("consecutive folds", n=32, k=3, p=1, shuffled=False)
@exercise.case("ten folds", n=57, k=10, p=4)
@exercise.case("integer arrays", n=29, k=2, integers=True)
def draw(
    rng: Rng, n: int = 40, k: int = 5, p: int = 2, shuffled: bool = True, integers: bool = False
) -> tuple[Array, Array, Array]:
    X, y = data.linear(rng, n, p, integers=integers, mild=True)
    return X, y, data.folds(rng, n, k, shuffled=shuffled)


@exercise.alternative
def index_lists(X: Array, y: Array, folds: Array) -> float:
    D, errors = reference.with_intercept(X), []
    for fold in set(folds):
        train = [i for i in range(len(y)) if folds[i] != fold]
        beta = np.linalg.solve(D[train].T @ D[train], D[train].T @ y[train])
        errors.append(np.mean(np.delete(y - D @ beta, train) ** 2))
    return sum(errors) / len(errors)


@exercise.alternative
def weighted_squares(X: Array, y: Array, folds: Array) -> Array:
    sizes = np.bincount(folds)
    return np.array([np.sum(_residuals(X, y, folds) ** 2 / sizes[folds]) / len(sizes)])


@exercise.mistake
def training_error(X: Array, y: Array, folds: Array) -> float:
    """Your value is a training error: each fold's model also saw the rows it was scored on."""
    squares = (y - ols_predict(X, y, X)) ** 2
    return float(np.mean([squares[folds == j].mean() for j in set(folds)]))


@exercise.variant(training_error)
def scored_on_the_training_rows(X: Array, y: Array, folds: Array) -> float:
    masks = [folds != j for j in set(folds)]
    return float(np.mean([reference.ols_rss(X[m], y[m]) / m.sum() for m in masks]))


@exercise.mistake(slip=True)
def pooled_errors(X: Array, y: Array, folds: Array) -> float:
    """You average over all rows, which gives larger folds more weight. That agrees with the mean
    of the folds' MSEs only when the folds are of equal size."""
    return float(np.mean(_residuals(X, y, folds) ** 2))


@exercise.mistake(slip=True)
def last_fold_skipped(X: Array, y: Array, folds: Array) -> float:
    """Your last fold is never held out. Numbers start at 0, so k is one more than the largest."""
    return float(np.mean([validation_mse(X, y, folds != j) for j in range(folds.max())]))


@exercise.mistake
def masks_swapped(X: Array, y: Array, folds: Array) -> float:
    """You fit on the one fold and score on all the others. It should be the other way round."""
    return float(np.mean([validation_mse(X, y, folds == j) for j in set(folds)]))


@exercise.mistake
def own_folds(X: Array, y: Array, folds: Array) -> float:
    """You cut the rows into consecutive blocks of your own. `folds` says which fold each row is in,
    and the folds need be neither consecutive nor of equal size."""
    k = folds.max() + 1
    blocks = np.arange(len(y)) // (len(y) // k)
    return float(np.mean([validation_mse(X, y, blocks != j) for j in range(k)]))


@exercise.variant(own_folds)
def own_folds_with_every_row(X: Array, y: Array, folds: Array) -> float:
    sizes = [len(block) for block in np.array_split(y, folds.max() + 1)]
    return reference.kfold_mse(X, y, np.repeat(range(len(sizes)), sizes))


def _residuals(X: Array, y: Array, folds: Array) -> Array:
    fits = np.array([ols_predict(X[folds != j], y[folds != j], X) for j in np.unique(folds)])
    return y - fits[folds, np.arange(len(y))]
