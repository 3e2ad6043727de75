r"""Bagging and the out-of-bag error.

Bagging grows one regression tree on each of B bootstrap resamples, and averages their predictions.
A tree can also be tested on the training rows that its resample left out. Row $i$'s out-of-bag
prediction $\hat y_i$ is the mean over just those trees that never saw it, and

$$\mathrm{MSE}_{\mathrm{OOB}} = \frac{1}{|S|} \sum_{i \in S} (y_i - \hat y_i)^2$$

where $S$ holds the rows that at least one resample leaves out.

`X` is n×p, `y` has n values, and `X_new` is m×p. Each row of the B×n array `resamples` lists the
row indices, from 0, of one resample; a row that is listed twice counts twice. Grow each tree as in
`regression_tree`: split for the least RSS. A node is a leaf if no split is possible, if its
responses are all equal, or if it lies `max_depth` splits below the root. A leaf may be a single
row, and predicts its mean. **Put each threshold midway** between the two neighbouring values among
that node's rows. No tie, between splits or with a threshold, can change the answer.

Return `{"predictions": ..., "oob_mse": ...}`: the m predictions for `X_new`, and one number.
"""

from itertools import islice
from typing import Any

import numpy as np

import reference
from exercises.trees import _ensembles
from exercises.trees._ensembles import bag, each_tree, is_settled, left_out, thresholds_at
from exercises.trees._nodes import first_on_the_right, last_on_the_left
from exercises.trees._telling import telling
from grader.authoring import Array, Exercise, Rng, data, drawing
from grader.compare import Numbers, Parts

Answer = dict[str, Any]
TRAINING = np.array([[1.0], [2], [6], [9]]), np.array([1.0, 3, 8, 10])

exercise = Exercise(
    reference.bagging_predict,
    __doc__,
    section="ISLR 8.2.1",
    order=9,
    answer=Parts(predictions=Numbers(), oob_mse=Numbers()),
    example=(*TRAINING, np.array([[0.0], [7]]), np.array([[0, 0, 2, 3], [0, 1, 2, 2]]), 1),
    forbid=["sklearn.ensemble"],
    exact=["X", "y", "X_new"],
    hints=[
        "For each row `r` of `resamples`, grow a tree on `X[r]` and `y[r]`.",
        "For each training row, keep a sum and a count of predictions by trees that left it out.",
        "Divide the sums by the counts where those are above 0, and only then square the errors.",
    ],
)
ALL = """data_value_thresholds first_value_on_the_right repeats_dropped every_tree_votes
errors_tree_by_tree never_left_out_counted predicted_as_zero divided_by_every_tree"""


@exercise.case("one predictor", p=1, trees=6, max_depth=2)
@exercise.case("rows that are never left out", trees=3, max_depth=2, shows=ALL)
@exercise.case("many stumps", n=24, p=4, trees=12, max_depth=1)
@exercise.case("deeper trees", n=40, p=2, trees=3, max_depth=3)
@exercise.case("integer arrays", p=2, trees=4, max_depth=2, integers=True)
@telling(exercise, n=30)
def draw(
    rng: Rng, n: int, trees: int, max_depth: int, p: int = 3, integers: bool = False
) -> tuple[Array, Array, Array, Array, int]:
    X, y = data.curved(rng, n, p, integers=integers)
    X, y, X_new = X.round(1), y.round(1), data.near(rng, X, n // 3).round(1)
    # Few whole sets of resamples are free of ties, so they are picked one at a time.
    drawn = rng.integers(n, size=(10 * trees, n))
    clear = list(islice((r for r in drawn if no_ties(X, y, X_new, r[None], max_depth)), trees))
    return X, y, X_new, np.array([*clear, *drawn][:trees]), max_depth


@exercise.require
def no_ties(X: Array, y: Array, X_new: Array, resamples: Array, max_depth: int) -> bool:
    return all(
        unseen.any() and is_settled(X[rows], y[rows], np.vstack([X_new, X[unseen]]), max_depth)
        for rows, unseen in zip(resamples, left_out(resamples, len(y)))
    )


@exercise.picture
def picture(ax: drawing.Axes, value: Answer, other: Answer, *args: Any) -> None:
    _ensembles.picture(ax, value["predictions"], other["predictions"], *args)


@exercise.alternative
def other_tie_breaks(*args: Any) -> Answer:
    return bag(*args, _ensembles.last_column_tree)


@exercise.alternative
def with_a_masked_table(X: Array, y: Array, X_new: Array, *trees: Any) -> tuple[list[float], float]:
    fits, new = np.hsplit(each_tree(X, y, np.vstack([X, X_new]), *trees), [len(y)])
    unseen = np.ma.masked_array(fits, ~left_out(trees[0], len(y)))
    return list(new.mean(axis=0)), float(np.mean((unseen.mean(axis=0) - y) ** 2))


@exercise.mistake(slip=True)
def data_value_thresholds(*args: Any) -> Answer:
    """Your thresholds are values from the data. That parts the training rows in the same way, but
    not the other rows, so here each threshold must lie midway between its two neighbours."""
    return bag(*args, thresholds_at(last_on_the_left))


@exercise.variant(data_value_thresholds)
def first_value_on_the_right(*args: Any) -> Answer:
    return bag(*args, thresholds_at(first_on_the_right))


@exercise.mistake
def repeats_dropped(X: Array, y: Array, X_new: Array, resamples: Array, max_depth: int) -> Answer:
    """Your trees see each resampled row once, as with a mask or a set of indices. A row that is
    drawn twice must count twice."""
    return bag(X, y, X_new, [np.unique(rows) for rows in resamples], max_depth)


@exercise.mistake
def every_tree_votes(X: Array, y: Array, X_new: Array, *trees: Any) -> Answer:
    """Your `oob_mse` is the training error of all the trees together. Each row must be predicted
    only by the trees that left it out."""
    fitted = each_tree(X, y, X, *trees).mean(axis=0)
    return bag(X, y, X_new, *trees) | {"oob_mse": np.mean((y - fitted) ** 2)}


@exercise.mistake
def errors_tree_by_tree(X: Array, y: Array, X_new: Array, *trees: Any) -> Answer:
    """Your `oob_mse` averages the errors of single trees, which hides what averaging gains. Average
    each row's out-of-bag predictions first, then square its error."""
    squares, unseen = (y - each_tree(X, y, X, *trees)) ** 2, left_out(trees[0], len(y))
    return bag(X, y, X_new, *trees) | {"oob_mse": squares.mean(axis=1, where=unseen).mean()}


@exercise.mistake
def never_left_out_counted(X: Array, y: Array, X_new: Array, *trees: Any) -> Answer:
    """Your `oob_mse` is a mean over all n rows. A row that is in every resample has no out-of-bag
    prediction, and belongs in neither the sum nor the count."""
    answer, scored = bag(X, y, X_new, *trees), left_out(trees[0], len(y)).any(axis=0)
    return answer | {"oob_mse": answer["oob_mse"] * scored.mean()}


@exercise.variant(never_left_out_counted)
def predicted_as_zero(X: Array, y: Array, X_new: Array, *trees: Any) -> Answer:
    answer, scored = never_left_out_counted(X, y, X_new, *trees), left_out(trees[0], len(y)).any(0)
    return answer | {"oob_mse": answer["oob_mse"] + np.mean(y**2 * ~scored)}


@exercise.mistake
def divided_by_every_tree(X: Array, y: Array, X_new: Array, *trees: Any) -> Answer:
    """You divide each row's out-of-bag total by all B trees, which shrinks it towards 0. Divide by
    the number of trees that left that row out."""
    unseen = left_out(trees[0], len(y))
    errors = y - np.mean(each_tree(X, y, X, *trees) * unseen, axis=0)
    return bag(X, y, X_new, *trees) | {"oob_mse": np.mean(errors[unseen.any(axis=0)] ** 2)}
