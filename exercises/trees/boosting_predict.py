r"""Boosting regression trees.

Boosting learns slowly: each small tree is fitted to what the trees before it have left unexplained.
Start with the model $\hat f = 0$ and the residuals $r_i = y_i$. Then, `n_trees` times, fit a tree
$g$ to `X` and the residuals, and take a step of size $\lambda$, the `rate`:

$$\hat f(x) \leftarrow \hat f(x) + \lambda \, g(x) \qquad r_i \leftarrow r_i - \lambda \, g(x_i)$$

Starting from $\hat f = \bar y$ and $r_i = y_i - \bar y$, as most libraries do, passes too.

`X` is n×p, `y` has n values, and `X_new` is m×p. Return the m values of $\hat f$ at `X_new`.

Grow each tree on all the rows, as in `regression_tree`: split for the least RSS. A node is a leaf
if no split is possible, if its responses are all equal, or if it lies `max_depth` splits below the
root. A leaf may be a single row, and predicts its mean. **Put each threshold midway** between the
two neighbouring values among that node's rows. No tie, between splits or with a threshold, can
change the answer.
"""

from typing import Any

import numpy as np

import reference
from exercises.trees import _ensembles
from exercises.trees._ensembles import boost, is_settled, midpoint_tree, thresholds_at
from exercises.trees._nodes import first_on_the_right, last_on_the_left
from exercises.trees._telling import telling
from grader.authoring import Array, Exercise, Rng, data
from grader.compare import Numbers

exercise = Exercise(
    reference.boosting_predict,
    __doc__,
    section="ISLR 8.2.3",
    order=11,
    answer=Numbers(),
    example=(np.array([[1.0], [3]]), np.array([4.0, 8]), np.array([[0.0], [5]]), 2, 0.5, 1),
    forbid=["sklearn.ensemble"],
    hints=[
        "Only the first tree is fitted to `y`. Each later one is fitted to what is still left.",
        "Keep two arrays of floats: the residuals of `X`, and the predictions for `X_new`.",
        "Each round, add `rate` times the tree's predictions to one, and take it from the other.",
    ],
)
exercise.picture(_ensembles.picture)
ALL = """data_value_thresholds first_value_on_the_right residuals_not_updated residuals_not_shrunk
predictions_not_shrunk only_the_last_tree_taken_off mean_not_added_back"""


@exercise.case("one predictor", p=1, steps=(8, 0.3, 1), shows=ALL)
@exercise.case("stumps with a small rate", p=4, steps=(12, 0.1, 1))
@exercise.case("depth 2", steps=(4, 0.5, 2))
@exercise.case("depth 3, with a rate of 1", n=45, p=2, steps=(2, 1.0, 3))
@exercise.case("integer arrays", p=2, steps=(5, 0.25, 1), integers=True)
@telling(exercise, n=30)
def draw(
    rng: Rng, n: int, steps: tuple[int, float, int], p: int = 3, integers: bool = False
) -> tuple[Array, Array, Array, int, float, int]:
    X, y = data.curved(rng, n, p, integers=integers)
    n_trees, rate, max_depth = steps
    return X, y, data.near(rng, X, n // 2), min(n_trees, n // 2 + 1), rate, max_depth


@exercise.require
def no_ties(X: Array, y: Array, X_new: Array, n_trees: int, rate: float, max_depth: int) -> bool:
    # Starting from the mean shifts all the residuals alike, which changes no split.
    for _ in range(n_trees):
        if not is_settled(X, y, X_new, max_depth):
            return False
        y = y - rate * reference.tree_predict(midpoint_tree(X, y, max_depth), X)
    return True


@exercise.convention
def from_the_mean(X: Array, y: Array, *rest: Any) -> Array:
    return y.mean() + reference.boosting_predict(X, y - y.mean(), *rest)


@exercise.alternative
def other_tie_breaks(*args: Any) -> list[float]:
    return list(boost(*args, grower=_ensembles.last_column_tree))


@exercise.mistake
def residuals_not_updated(
    X: Array, y: Array, X_new: Array, n_trees: int, rate: float, max_depth: int
) -> Array:
    """You fit every tree to the same values, so they are all the same tree. Each must be fitted to
    the residuals that the ones before it leave."""
    return n_trees * boost(X, y, X_new, 1, rate, max_depth)


@exercise.mistake
def residuals_not_shrunk(
    X: Array, y: Array, X_new: Array, n_trees: int, rate: float, max_depth: int
) -> Array:
    """You take the whole of each tree's fit off the residuals, but add only `rate` times it to the
    model. Both steps use the rate."""
    return rate * boost(X, y, X_new, n_trees, 1, max_depth)


@exercise.mistake
def predictions_not_shrunk(
    X: Array, y: Array, X_new: Array, n_trees: int, rate: float, max_depth: int
) -> Array:
    """Your residuals use the rate, but your predictions add up whole trees. Both steps use it."""
    return boost(X, y, X_new, n_trees, rate, max_depth) / rate


@exercise.mistake
def only_the_last_tree_taken_off(
    X: Array, y: Array, X_new: Array, n_trees: int, rate: float, max_depth: int
) -> Array:
    """Your residuals are `y` less the latest tree alone. They must allow for every tree so far."""
    residuals, predictions = y, np.zeros(len(X_new))
    for _ in range(n_trees):
        tree = midpoint_tree(X, residuals, max_depth)
        residuals = y - rate * reference.tree_predict(tree, X)
        predictions += rate * reference.tree_predict(tree, X_new)
    return predictions


@exercise.mistake
def mean_not_added_back(X: Array, y: Array, *rest: Any) -> Array:
    """Your residuals start with the mean of `y` taken off, but your predictions start from 0. Both
    must start from the same model."""
    return boost(X, y - y.mean(), *rest)


@exercise.mistake(slip=True)
def data_value_thresholds(*args: Any) -> Array:
    """Your thresholds are values from the data. That parts the training rows in the same way, but
    not the new rows, so here each threshold must lie midway between its two neighbours."""
    return boost(*args, grower=thresholds_at(last_on_the_left))


@exercise.variant(data_value_thresholds)
def first_value_on_the_right(*args: Any) -> Array:
    return boost(*args, grower=thresholds_at(first_on_the_right))
