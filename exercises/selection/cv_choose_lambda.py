r"""Choosing the ridge penalty by cross-validation.

For each penalty $\lambda$, hold out each of the $K$ folds in turn, fit ridge regression to the
other rows, and find the mean squared error on the held-out ones. As in `fit_ridge`, the fit
minimises $\mathrm{RSS} + \lambda \sum_j \beta_j^2$, with an unpenalised intercept and no scaling.

`X` is n×p with no intercept column, and `y` has n values. `folds` gives each row's fold number,
from 0 to K − 1. `lams` is an array of distinct positive penalties, in any order. Return a dict:

- `errors`: for each penalty, in the order of `lams`, the plain mean of its K folds' MSEs.
- `best`: the penalty (not its position) with the least error.
- `one_se`: the largest penalty, and so the simplest model, whose error is at most the least error
  plus one standard error.

That standard error comes from the K folds' MSEs at `best`, whose mean is $\mathrm{CV}$:

$$\mathrm{SE} = \sqrt{\frac{1}{K} \cdot \frac{\sum_k (\mathrm{MSE}_k - \mathrm{CV})^2}{K - 1}}$$

No tie decides either choice. You may use scikit-learn's `Ridge` for the fits.
"""

import numpy as np

import reference
from exercises.selection import _tuning as tuning
from exercises.selection._mistakes import tells_mistakes_apart
from exercises.selection._tuning import Answer, choose, fold_errors, standard_error
from grader.authoring import Array, Exercise, Rng, data
from grader.compare import Numbers, Parts

exercise = Exercise(
    reference.cv_choose_lambda,
    __doc__,
    section="ISLR 6.2.3",
    order=8,
    answer=Parts(errors=Numbers(rtol=1e-3), best=Numbers(), one_se=Numbers()),
    example=(
        np.array([[0.0], [0], [2], [2]]),
        np.array([0.0, 2, 4, 10]),
        np.array([0, 1, 0, 1]),
        np.array([2.0, 6, 14]),
    ),
    forbid=[
        "sklearn.linear_model.RidgeCV",
        *(f"sklearn.model_selection.{name}" for name in ("GridSearchCV", "validation_curve")),
        *(f"sklearn.model_selection.cross_{how}" for how in ("val_score", "validate")),
    ],
    exact=["lams"],
    hints=[
        "Fill a table of MSEs, with a row for each penalty and a column for each fold.",
        "`errors` holds the rows' means. The standard error comes from the best row alone.",
        "The limit is `errors.min() + row.std(ddof=1) / np.sqrt(K)`. Of the penalties whose error "
        "is within it, take the largest.",
    ],
)
exercise.picture(tuning.picture)
exercise.alternative(tuning.inverses_in_a_tuple)
exercise.alternative(tuning.gradient_descent)
FINE_GRID = 14


@exercise.case("five equal folds", k=5)
@exercise.case("n not divisible by K", n=34, k=4, p=5)
@exercise.case("penalties from large to small", n=37, k=6, order="down")
@exercise.case("a fine grid in no order", n=31, k=2, count=FINE_GRID, order="mixed")
@exercise.case("integer arrays", n=27, k=5, p=3, integers=True)
def draw(
    rng: Rng, k: int, n: int = 30, p: int = 6, count: int = 6, order: str = "up", **quirks: bool
) -> tuple[Array, Array, Array, Array]:
    X, y = data.linear(rng, n, min(p, n // 3), noise=5, mild=True, **quirks)
    grid = np.geomspace(1, 300, min(count, n // 2 + 1)) * rng.uniform(0.6, 1.6)
    lams = np.unique((2 * grid).round() / 2)
    lams = {"up": lams, "down": lams[::-1].copy(), "mixed": rng.permutation(lams)}[order]
    return X, y, data.folds(rng, n, min(k, n // 2)), lams


@exercise.require
def clear_and_telling(X: Array, y: Array, folds: Array, lams: Array) -> bool:
    by_fold = fold_errors(X, y, folds, lams)
    answer = choose(lams, by_fold)
    if not tuning.clear_of_ties(by_fold) or np.linalg.cond(reference.with_intercept(X)) > 10:
        return False
    # Otherwise a guess at an end of the grid, or `best` given twice, would earn marks.
    if len(lams) > 4 and not lams.min() < answer["best"] < answer["one_se"] < lams.max():
        return False
    if len(lams) <= FINE_GRID // 2:
        return True
    # The narrower margin is the rarest mistake to show, so it is the quickest way to refuse.
    shows = choose(lams, by_fold, standard_error(by_fold, ddof=0))["one_se"] != answer["one_se"]
    return shows and tells_mistakes_apart(exercise, answer, X, y, folds, lams)


@exercise.mistake
def training_error(X: Array, y: Array, folds: Array, lams: Array) -> Answer:
    """Your errors are training errors, which always favour the smallest penalty: each fold's model
    also saw the rows that it was scored on."""
    return choose(lams, fold_errors(X, y, folds, lams, leak=True))


@exercise.mistake
def intercept_penalised(X: Array, y: Array, folds: Array, lams: Array) -> Answer:
    """Your ridge fits shrink the intercept along with the slopes. It is not penalised."""
    return choose(lams, fold_errors(X, y, folds, lams, shrink_all=True))


@exercise.mistake(slip=True)
def columns_scaled(X: Array, y: Array, folds: Array, lams: Array) -> Answer:
    """You standardise the columns, which changes how hard each slope is penalised. That is often
    wise, but here the penalty is on the slopes of the columns as given."""
    return choose(lams, fold_errors(X / X.std(axis=0), y, folds, lams))


@exercise.mistake(slip=True)
def pooled_errors(X: Array, y: Array, folds: Array, lams: Array) -> Answer:
    """You average over all rows, which gives larger folds more weight. Here every fold's MSE
    counts the same."""
    by_fold = fold_errors(X, y, folds, lams)
    pooled = by_fold @ np.bincount(folds) / len(y)
    return choose(lams, by_fold + (pooled - by_fold.mean(axis=1))[:, None])


@exercise.mistake
def deviation_for_standard_error(X: Array, y: Array, folds: Array, lams: Array) -> Answer:
    """Your margin for `one_se` is the standard deviation of the folds' MSEs. The standard error of
    their mean is smaller, by the square root of the number of folds."""
    by_fold = fold_errors(X, y, folds, lams)
    return choose(lams, by_fold, standard_error(by_fold) * np.sqrt(by_fold.shape[1]))


@exercise.mistake
def spread_across_penalties(X: Array, y: Array, folds: Array, lams: Array) -> Answer:
    """Your margin for `one_se` comes from how the errors vary across the penalties. It must come
    from how the folds' MSEs vary, at the best penalty alone."""
    by_fold = fold_errors(X, y, folds, lams)
    return choose(lams, by_fold, by_fold.mean(axis=1).std(ddof=1) / np.sqrt(by_fold.shape[1]))


@exercise.mistake(slip=True)
def variance_over_k(X: Array, y: Array, folds: Array, lams: Array) -> Answer:
    """Your margin for `one_se` is a little too narrow, as it is when the variance of the folds'
    MSEs divides by K, which is numpy's default. It divides by K − 1."""
    by_fold = fold_errors(X, y, folds, lams)
    return choose(lams, by_fold, standard_error(by_fold, ddof=0))


@exercise.mistake
def smallest_within_one_se(X: Array, y: Array, folds: Array, lams: Array) -> Answer:
    """Your `one_se` is the smallest penalty within the margin. The rule prefers the simplest
    model, which is the one with the largest penalty."""
    by_fold = fold_errors(X, y, folds, lams)
    return choose(lams, by_fold) | {"one_se": lams[tuning.within_one_se(by_fold)].min()}


@exercise.mistake(slip=True)
def last_within_one_se(X: Array, y: Array, folds: Array, lams: Array) -> Answer:
    """Your `one_se` is the last penalty in `lams` that is within the margin. That is the largest
    only when `lams` is in increasing order, and it need not be."""
    by_fold = fold_errors(X, y, folds, lams)
    return choose(lams, by_fold) | {"one_se": lams[tuning.within_one_se(by_fold)][-1]}


@exercise.mistake(slip=True)
def positions_for_penalties(X: Array, y: Array, folds: Array, lams: Array) -> Answer:
    """Your `best` and `one_se` are positions in `lams`. Return the penalties themselves."""
    answer = choose(lams, fold_errors(X, y, folds, lams))
    return answer | {name: list(lams).index(answer[name]) for name in ("best", "one_se")}
