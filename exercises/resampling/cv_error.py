r"""Cross-validation for any learner.

Cross-validation needs to know nothing about a method but how to call it. Here the method arrives
as a function: `fit_predict(X_train, y_train, X_new)` learns from its first two arguments, and
returns an array with a prediction for each row of the two-dimensional array `X_new`.

Hold out each fold $F_j$ in turn, learn from all the other rows, and predict the held-out ones:

$$\mathrm{CV} = \frac{1}{k} \sum_{j=1}^{k} \frac{1}{|F_j|} \sum_{i \in F_j} (y_i - \hat y_i)^2$$

`X` is n×p: pass its rows on as they are, with no intercept column. `y` has n numbers, and `folds`
gives each row's fold number, from 0 to k − 1. Return the plain mean of the k folds' errors, where
every fold counts the same whatever its size. For 0/1 labels, the same formula is the error rate.
"""

import numpy as np

import reference
from exercises.resampling import _learners
from exercises.resampling._held_out import LIBRARIES, Learner, fold_means, held_out_squares
from grader.authoring import Array, Exercise, Rng, data
from grader.compare import Numbers

exercise = Exercise(
    reference.cv_error,
    __doc__,
    section="ISLR 5.1.3",
    order=6,
    answer=Numbers(),
    example=(
        _learners.training_mean,
        np.array([[0.0], [1], [2], [3]]),
        np.array([1.0, 2, 5, 6]),
        np.array([0, 1, 0, 1]),
    ),
    forbid=LIBRARIES,
    hints=[
        "This is `kfold_mse` with the fitting handed over: call `fit_predict` once for each fold.",
        "With `held = folds == j`, the learner gets `X[~held]`, `y[~held]` and `X[held]`.",
        "Compare what comes back with `y[held]`, keep each fold's MSE, and average those.",
    ],
)


@exercise.case("least squares", learner=_learners.least_squares, k=5)
@exercise.case("n not divisible by k", learner=_learners.nearest_neighbour, n=43, k=4, p=3)
@exercise.case("a parabola, in ten folds", learner=_learners.parabola, n=57, k=10, p=1)
@exercise.case("a classifier", learner=_learners.nearest_neighbour, n=50, k=3, labels=True)
@exercise.case("integer arrays", learner=_learners.least_squares, n=29, k=2, integers=True)
@exercise.case("one row in each fold", learner=_learners.training_mean, n=15, k=15)
def draw(
    rng: Rng,
    learner: Learner,
    k: int,
    n: int = 40,
    p: int = 2,
    labels: bool = False,
    **quirks: bool,
) -> tuple[Learner, Array, Array, Array]:
    X, y = (
        data.classes(rng, n, p, (0, 1), spread=0.5) if labels else data.curved(rng, n, p, **quirks)
    )
    return learner, X, y, data.folds(rng, n, k)


@exercise.require
def row_order_does_not_matter(fit_predict: Learner, X: Array, y: Array, folds: Array) -> bool:
    """A tie between neighbours would go to whichever the student happens to put first."""
    forwards = held_out_squares(fit_predict, X, y, folds)
    backwards = held_out_squares(fit_predict, X[::-1], y[::-1], folds[::-1])[::-1]
    return np.allclose(forwards, backwards, rtol=1e-8) and forwards.max() > 1e-6


@exercise.alternative
def other_folds_joined(fit_predict: Learner, X: Array, y: Array, folds: Array) -> float:
    groups, errors = [np.flatnonzero(folds == j) for j in range(max(folds) + 1)], []
    for j, held in enumerate(groups):
        train = np.concatenate(groups[j + 1 :] + groups[:j])
        errors.append(np.mean((fit_predict(X[train], y[train], X[held]) - y[held]) ** 2))
    return sum(errors) / len(errors)


@exercise.alternative
def one_row_at_a_time(fit_predict: Learner, X: Array, y: Array, folds: Array) -> Array:
    total = np.zeros(1)
    for i, fold in enumerate(folds):
        train = folds != fold
        total += (y[i] - fit_predict(X[train], y[train], X[[i]])) ** 2 / np.sum(~train)
    return total / len(set(folds))


@exercise.mistake
def training_error(fit_predict: Learner, X: Array, y: Array, folds: Array) -> float:
    """Your value is a training error: the learner was also given the rows that it is scored on."""
    return float(fold_means((y - fit_predict(X, y, X)) ** 2, folds).mean())


@exercise.variant(training_error)
def scored_on_the_training_rows(fit_predict: Learner, X: Array, y: Array, folds: Array) -> float:
    masks = [folds != j for j in set(folds)]
    return float(np.mean([np.mean((y[m] - fit_predict(X[m], y[m], X[m])) ** 2) for m in masks]))


@exercise.mistake(slip=True)
def pooled_errors(fit_predict: Learner, X: Array, y: Array, folds: Array) -> float:
    """You average over all rows, which gives larger folds more weight. That agrees with the mean
    of the folds' errors only when the folds are of equal size."""
    return float(held_out_squares(fit_predict, X, y, folds).mean())


@exercise.mistake(slip=True)
def last_fold_skipped(fit_predict: Learner, X: Array, y: Array, folds: Array) -> float:
    """Your last fold is never held out. Numbers start at 0, so k is one more than the largest."""
    return float(fold_means(held_out_squares(fit_predict, X, y, folds), folds)[:-1].mean())


@exercise.mistake
def masks_swapped(fit_predict: Learner, X: Array, y: Array, folds: Array) -> float:
    """You learn from the one fold and score on all the others. It should be the other way round."""
    masks = [folds == j for j in set(folds)]
    return float(np.mean([np.mean((y[~m] - fit_predict(X[m], y[m], X[~m])) ** 2) for m in masks]))


@exercise.mistake
def always_least_squares(fit_predict: Learner, X: Array, y: Array, folds: Array) -> float:
    """You cross-validate least squares, whatever learner is given. Let `fit_predict` do the fit."""
    return reference.kfold_mse(X, y, folds)
