r"""Choosing k by cross-validation.

KNN regression predicts the mean `y` of the k nearest training rows, by Euclidean distance on the
columns as given. To choose k, hold out each of the $K$ folds in turn, predict its rows from the
other folds, and find its mean squared error. Then, for each k:

$$\mathrm{CV} = \frac{1}{K} \sum_{j=1}^{K} \mathrm{MSE}_j$$

$$\mathrm{SE} = \sqrt{\frac{1}{K(K-1)} \sum_{j=1}^{K} (\mathrm{MSE}_j - \mathrm{CV})^2}$$

The CV curve is noisy, so the one-standard-error rule prefers the simplest model that is nearly as
good as the best. A larger k is a smoother, simpler model.

`X` is n×p and `y` has n values. `folds` gives each row's fold number, from 0 to K − 1, and `ks` is
a list of values of k, in any order. No tie, in distance or in error, decides anything.
Return a dict:

- `errors`: the CV error of each k, in the order of `ks`. Every fold counts the same.
- `best`: the k with the least CV error (the value, not its position).
- `one_se`: the largest k whose CV error is at most the CV error of `best` plus the SE of `best`.
"""

from itertools import product

import numpy as np

import reference
from exercises.resampling import _tuning
from exercises.resampling._held_out import LIBRARIES
from exercises.resampling._tuning import Answer, choose, held_out_errors
from grader.authoring import Array, Exercise, Rng, data, drawing
from grader.compare import Labels, Numbers, Parts

exercise = Exercise(
    reference.cv_choose_k,
    __doc__,
    section="ISLR 5.1.3, 6.1.3",
    order=7,
    answer=Parts(errors=Numbers(), best=Labels(), one_se=Labels()),
    example=(np.array([[0], [1], [3], [7]]), np.array([0, 2, 2, 8]), np.arange(4) % 2, [1, 2]),
    forbid=[
        *LIBRARIES,
        *(f"sklearn.model_selection.{n}" for n in ("GridSearchCV", "validation_curve")),
    ],
    hints=[
        "Fill a table of MSEs, with a row for each k and a column for each fold. All else follows.",
        "`errors` is the mean of each row. The SE needs only the row of `best`.",
        "The SE is that row's `std(ddof=1)` over √K. Of the `ks` under the bar, take the largest.",
    ],
)


@exercise.case("five equal folds", ks=[1, 2, 3, 5, 7, 10, 15, 25])
@exercise.case("three folds and a fine grid", ks=list(range(1, 17)), n=32, K=3)
@exercise.case("n not divisible by K", ks=[2, 3, 4, 6, 9, 12, 20], n=43, K=4, p=1)
@exercise.case("ks from large to small", ks=[30, 18, 12, 8, 5, 3, 2, 1], n=47, K=10)
@exercise.case("integer arrays", ks=[4, 1, 9, 22, 2, 6, 13], n=38, K=6, p=3, integers=True)
def draw(
    rng: Rng, ks: list[int], n: int = 40, K: int = 5, p: int = 2, integers: bool = False
) -> tuple[Array, Array, Array, list[int]]:
    X, y = data.curved(rng, n, p)
    if integers:
        X, y = (20 * X).astype(int), (3 * y).astype(int)
    return X, y, data.folds(rng, n, K), [k for k in ks if k < n * (K - 1) // K]


@exercise.require
def clear_of_ties(X: Array, y: Array, folds: Array, ks: list[int]) -> bool:
    nearest = np.sort(_tuning.distances_across_folds(X, folds))[:, : max(ks) + 1]
    by_fold = held_out_errors(X, y, folds, ks)
    errors = by_fold.mean(axis=0)
    return (
        data.apart(nearest[:, [[k - 1, k] for k in ks]], 1e-7)
        and data.apart(np.sort(errors)[:2], 1e-4)
        and not np.isclose(errors, _tuning.bar(by_fold), rtol=1e-4).any()
    )


@exercise.require
def the_rule_matters(X: Array, y: Array, folds: Array, ks: list[int]) -> bool:
    """With three folds, where K − 1 is furthest from K, so does every detail of the SE."""
    by_fold = held_out_errors(X, y, folds, ks)
    right = choose(by_fold, ks)
    if len(by_fold) != 3:
        return right["best"] < right["one_se"] < max(ks)
    narrow, wide = choose(by_fold, ks, ddof=0), choose(by_fold, ks, ddof=0, over_root=False)
    return right["best"] < narrow["one_se"] < right["one_se"] < wide["one_se"]


@exercise.require
def the_source_of_the_spread_matters(X: Array, y: Array, folds: Array, ks: list[int]) -> bool:
    """With four folds, a spread across `ks` picks a k that no spread across the folds does."""
    if folds.max() != 3 or len(y) <= 20:
        return True
    by_fold = held_out_errors(X, y, folds, ks)
    ways = product((0, 1), (True, False))
    taken = {choose(by_fold, ks, ddof=ddof, over_root=root)["one_se"] for ddof, root in ways}
    across = (_tuning.choose_by_spread_across_ks(by_fold, ks, count) for count in (4, len(ks)))
    return not taken & {answer["one_se"] for answer in across}


@exercise.picture
def curve(ax: drawing.Axes, value: Answer, other: Answer, *args: Array) -> None:
    drawing.series(ax, args[3], value["errors"], other["errors"], "k", "CV error")
    for part, style in (("best", "--"), ("one_se", ":")):
        if value[part].dtype.kind == "f":
            ax.axvline(value[part], color=drawing.FAINT, linestyle=style, label=part)
    ax.legend(frameon=False, fontsize=8)


@exercise.alternative
def one_sort_for_all_k(X: Array, y: Array, folds: Array, ks: list[int]) -> Answer:
    return choose(held_out_errors(X, y, folds, ks), ks)


@exercise.alternative
def tuple_by_sorting(X: Array, y: Array, folds: Array, ks: list[int]) -> tuple[Array, float, float]:
    by_fold = held_out_errors(X, y, folds, ks)
    errors, K = by_fold.mean(axis=0), len(by_fold)
    least, best, mses = min(zip(errors, ks, by_fold.T))
    se = np.sqrt(sum((mses - least) ** 2) / (K * (K - 1)))
    one_se = next(k for k, error in sorted(zip(ks, errors), reverse=True) if error - least <= se)
    return errors[:, None], float(best), float(one_se)


@exercise.mistake
def training_error(X: Array, y: Array, folds: Array, ks: list[int]) -> Answer:
    """Your errors are training errors: a held-out row finds itself among its neighbours, so the
    smallest k looks best. Search for neighbours in the other folds only."""
    return choose(_tuning.fold_errors(reference.squared_distances(X, X), y, folds, ks), ks)


@exercise.mistake(slip=True)
def pooled_errors(X: Array, y: Array, folds: Array, ks: list[int]) -> Answer:
    """You average over all rows, which gives larger folds more weight. That agrees with the mean
    of the folds' MSEs only when the folds are of equal size."""
    by_fold = held_out_errors(X, y, folds, ks)
    pooled = np.average(by_fold, axis=0, weights=np.bincount(folds))
    return choose(by_fold - by_fold.mean(axis=0) + pooled, ks)


@exercise.mistake(slip=True)
def position_for_value(X: Array, y: Array, folds: Array, ks: list[int]) -> Answer:
    """You return positions in `ks`. Return the values of k that stand at those positions."""
    right = one_sort_for_all_k(X, y, folds, ks)
    return right | {part: ks.index(right[part]) for part in ("best", "one_se")}


@exercise.mistake
def smallest_k_as_simplest(X: Array, y: Array, folds: Array, ks: list[int]) -> Answer:
    """Your `one_se` is the smallest k within one standard error. A small k is the more flexible
    model: the simplest is the largest."""
    return choose(held_out_errors(X, y, folds, ks), ks, min)


@exercise.mistake(slip=True)
def ks_taken_as_sorted(X: Array, y: Array, folds: Array, ks: list[int]) -> Answer:
    """Your `one_se` is the last k in the list that qualifies. `ks` may come in any order, so that
    need not be the largest."""
    return choose(held_out_errors(X, y, folds, ks), ks, lambda good_enough: good_enough[-1])


@exercise.mistake
def deviation_for_standard_error(X: Array, y: Array, folds: Array, ks: list[int]) -> Answer:
    """Your bar is a whole standard deviation of the folds' MSEs above the least error. The CV error
    is a mean of K of them, so its standard error is smaller by a factor of √K."""
    return choose(held_out_errors(X, y, folds, ks), ks, over_root=False)


@exercise.variant(deviation_for_standard_error)
def deviation_over_k(X: Array, y: Array, folds: Array, ks: list[int]) -> Answer:
    return choose(held_out_errors(X, y, folds, ks), ks, over_root=False, ddof=0)


@exercise.mistake(slip=True)
def variance_over_k(X: Array, y: Array, folds: Array, ks: list[int]) -> Answer:
    """Your standard error is a little too small, as it is when the variance of the folds' MSEs
    divides by K. That is the default of `np.std`; here it divides by K − 1."""
    return choose(held_out_errors(X, y, folds, ks), ks, ddof=0)


@exercise.mistake
def spread_across_ks(X: Array, y: Array, folds: Array, ks: list[int]) -> Answer:
    """Your standard error comes from the spread of the CV errors across the values of k. It must
    come from the K folds' MSEs at the one value `best`."""
    return _tuning.choose_by_spread_across_ks(held_out_errors(X, y, folds, ks), ks, folds.max() + 1)


@exercise.variant(spread_across_ks)
def spread_over_the_number_of_ks(X: Array, y: Array, folds: Array, ks: list[int]) -> Answer:
    return _tuning.choose_by_spread_across_ks(held_out_errors(X, y, folds, ks), ks, len(ks))


@exercise.mistake
def positions_in_the_full_y(X: Array, y: Array, folds: Array, ks: list[int]) -> Answer:
    """You find the neighbours' positions among the training rows, but look them up in the whole of
    `y`, where they are other rows. Index the training part of `y`."""
    positions = np.cumsum(folds[:, None] != folds, axis=1) - 1
    order = np.argsort(_tuning.distances_across_folds(X, folds))
    nearest = y[np.take_along_axis(positions, order, axis=1)]
    return choose(_tuning.errors_from(nearest, y, folds, ks), ks)


@exercise.mistake(slip=True)
def columns_scaled(X: Array, y: Array, folds: Array, ks: list[int]) -> Answer:
    """You standardise the columns, which changes which rows are nearest. Use them as given."""
    return one_sort_for_all_k(X / X.std(axis=0), y, folds, ks)


@exercise.variant(columns_scaled)
def scaled_within_each_fold(X: Array, y: Array, folds: Array, ks: list[int]) -> Answer:
    scaled = {j: X / X[folds != j].std(axis=0) for j in np.unique(folds)}
    return choose(np.array([held_out_errors(Z, y, folds, ks)[j] for j, Z in scaled.items()]), ks)
