"""Bagging, random forests and boosting of regression trees (ISLR 8.2), and AdaBoost (ESL 10.1).

The trees are those of `reference.trees`: midpoint thresholds, with `x < threshold` on the left.
"""

from typing import Any

import numpy as np

from reference.arrays import Array
from reference.trees import grow_tree, regression_tree, tree_data, tree_predict


def bagging_predict(
    X: Array, y: Array, X_new: Array, resamples: Array, max_depth: int | None
) -> dict[str, Any]:
    """`{predictions, oob_mse}` from the mean of one tree for each row of indices in `resamples`.

    A leaf may hold a single row. A training row's out-of-bag prediction is the mean over the trees
    whose resamples leave it out. `oob_mse` is the mean squared error of those predictions, over the
    rows that are left out at least once. ISLR 8.2.1.
    """
    X, y = tree_data(X, y)
    resamples = np.asarray(resamples)
    if resamples.ndim != 2 or resamples.size == 0 or not np.isin(resamples, range(len(y))).all():
        raise ValueError("resamples must have one or more rows of indices from 0 to n − 1.")
    left_out = np.array([np.bincount(rows, minlength=len(y)) == 0 for rows in resamples])
    scored = left_out.any(axis=0)
    if not scored.any():
        raise ValueError("Every resample holds every row, so there is no out-of-bag error.")

    trees = [regression_tree(X[rows], y[rows], max_depth, min_leaf=1) for rows in resamples]
    fitted = [tree_predict(tree, X[scored]) for tree in trees]
    out_of_bag = np.average(fitted, axis=0, weights=left_out[:, scored])
    return {
        "predictions": np.mean([tree_predict(tree, X_new) for tree in trees], axis=0),
        "oob_mse": float(np.mean((y[scored] - out_of_bag) ** 2)),
    }


def forest_predict(
    X: Array,
    y: Array,
    X_new: Array,
    n_trees: int,
    max_features: int,
    min_leaf: int,
    rng: np.random.Generator,
) -> Array:
    """The mean prediction of `n_trees` trees of unlimited depth, each on its own bootstrap sample.

    Every split chooses among a fresh draw of `max_features` distinct columns. If none of them can
    be split, the node is a leaf. A row drawn twice counts twice towards `min_leaf`. ISLR 8.2.2.
    """
    X, y = tree_data(X, y)
    n, p = X.shape
    if n_trees < 1 or not 1 <= max_features <= p:
        raise ValueError(f"n_trees must be at least 1, and max_features from 1 to {p}.")

    def draw_features() -> Array:
        # They stay in random order, so that ties favour no column.
        return rng.permutation(p)[:max_features]

    total = np.zeros(len(X_new))
    for _ in range(n_trees):
        rows = rng.integers(n, size=n)
        tree = grow_tree(X[rows], y[rows], None, min_leaf, "rss", draw_features)
        total += tree_predict(tree, X_new)
    return total / n_trees


def boosting_predict(
    X: Array, y: Array, X_new: Array, n_trees: int, rate: float, max_depth: int | None
) -> Array:
    """Σ rate·tree(x) over `n_trees` trees, each fitted to the residuals of those before it.

    The model starts at 0, not at the mean of `y`. `max_depth` limits each tree's depth (the book's
    d counts splits, which is the same for stumps), and a leaf may hold a single row. ISLR 8.2.3,
    Algorithm 8.2.
    """
    if n_trees < 0 or not rate > 0:
        raise ValueError("n_trees must be at least 0, and the rate above 0.")
    X, residuals = tree_data(X, y)
    predictions = np.zeros(len(X_new))
    for _ in range(n_trees):
        tree = regression_tree(X, residuals, max_depth, min_leaf=1)
        residuals = residuals - rate * tree_predict(tree, X)
        predictions += rate * tree_predict(tree, X_new)
    return predictions


def adaboost_predict(X: Array, y: Array, X_new: Array, n_trees: int) -> Array:
    """Classify `X_new` by the weighted vote of `n_trees` stumps from AdaBoost.M1.

    Each stump gives its two sides different labels, and has the least weighted error. A stump with
    no error decides alone. A tied vote goes to the label that sorts first. ESL 10.1.
    """
    X, y = tree_data(X, y)
    classes = np.unique(y)
    if len(classes) != 2 or n_trees < 1:
        raise ValueError("y must hold exactly two classes, and n_trees must be at least 1.")
    signs = np.where(y == classes[1], 1, -1)
    weights, votes = np.full(len(y), 1 / len(y)), np.zeros(len(X_new))
    for _ in range(n_trees):
        stump = _least_error_stump(X, signs, weights)
        is_wrong = tree_predict(stump, X) != signs
        if not is_wrong.any():
            votes = tree_predict(stump, X_new)
            break
        error = weights[is_wrong].sum()
        alpha = np.log((1 - error) / error)
        votes += alpha * tree_predict(stump, X_new)
        weights = weights * np.exp(alpha * is_wrong)
        weights /= weights.sum()
    return np.where(votes > 0, classes[1], classes[0])


def _least_error_stump(X: Array, signs: Array, weights: Array) -> dict[str, Any]:
    """Return the stump, with leaves of −1 and 1, that gets the least weight wrong."""
    stumps = []
    for feature, column in enumerate(X.T):
        values = np.unique(column)
        thresholds = (values[:-1] + values[1:]) / 2
        for left in (-1, 1) if len(thresholds) else ():
            errors = (np.where(column < thresholds[:, None], left, -left) != signs) @ weights
            stumps.append((errors.min(), feature, thresholds[errors.argmin()], left))
    if not stumps:
        raise ValueError("Every column is constant, so there is no stump.")
    _, feature, threshold, left = min(stumps)
    leaves = {"left": {"value": left}, "right": {"value": -left}}
    return {"feature": feature, "threshold": threshold, **leaves}
