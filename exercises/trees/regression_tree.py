r"""Growing a regression tree.

Recursive binary splitting makes the split with the least RSS, then does the same on each side:

$$\mathrm{RSS} = \sum_{\text{left}} (y_i - \bar y_L)^2 + \sum_{\text{right}} (y_i - \bar y_R)^2$$

A split is allowed only if it leaves at least `min_leaf` rows on both sides; take the best of those.
A node is a leaf if none is allowed, if its `y` are all equal, or if it lies `max_depth` splits
below the root, so `max_depth=1` means one split.

Return nested dicts. A leaf is `{"value": v}`, the mean of its rows. A node is
`{"feature": j, "threshold": t, "left": ..., "right": ...}`, with columns counted from 0 and the
smaller values on the left. Any threshold that parts the rows in the same way passes, under `<` or
`<=` used throughout. So does any split that ties for best, and a best split that lowers the RSS by
nothing may be made or not.
"""

import numpy as np

import reference
from exercises.trees._growing import LIBRARIES, Node, grow, picture, variance
from exercises.trees._nodes import last_tried, with_thresholds
from exercises.trees._telling import telling
from grader.authoring import Array, Exercise, Rng, data
from grader.compare import Tree
from grader.compare.greedy import RSS, check_greedy_tree

exercise = Exercise(
    reference.regression_tree,
    __doc__,
    section="ISLR 8.1.1",
    order=3,
    answer=Tree(),
    example=(np.array([[1.0], [2], [3], [4], [5]]), np.array([1.0, 3, 10, 12, 20]), 2, 2),
    forbid=LIBRARIES,
    hints=[
        "Each side of a split is the same problem on fewer rows, with one level less to go.",
        "Search as in `best_split`, but pass over splits that leave a side under `min_leaf`.",
        "Return a leaf if depth is 0 or no split was found; else recurse with `max_depth - 1`.",
    ],
)
exercise.picture(picture)
BY_DEPTH = "depth_not_passed_down one_level_too_deep stale_threshold stale_mask"


@exercise.case("a single split", max_depth=1, min_leaf=1, p=1, shows="sides_not_weighted")
@exercise.case("depth 2", max_depth=2, min_leaf=1, shows=BY_DEPTH)
@exercise.case("large leaves", n=50, max_depth=4, min_leaf=7, shows="min_leaf_on_the_parent")
@exercise.case("deep, with small leaves", n=30, max_depth=5, min_leaf=2, p=2)
@exercise.case("repeated integer values", max_depth=3, min_leaf=3, integers=True)
@telling(exercise, n=40)
def draw(
    rng: Rng, n: int, max_depth: int, min_leaf: int, p: int = 3, integers: bool = False
) -> tuple[Array, Array, int, int]:
    return *data.curved(rng, n, p, integers=integers), max_depth, min(min_leaf, n // 3)


@exercise.judge()
def any_ties(got: Node, expected: Node, X: Array, y: Array, max_depth: int, min_leaf: int) -> None:
    check_greedy_tree(got, X, y, max_depth, min_leaf, RSS)


@exercise.alternative
def last_tie_at_data_values(X: Array, y: Array, max_depth: int, min_leaf: int) -> Node:
    return grow(X, y, max_depth, min_leaf, at_data_values=True)


@exercise.alternative
def first_tie_at_midpoints(X: Array, y: Array, max_depth: int, min_leaf: int) -> Node:
    return grow(X, y, max_depth, min_leaf)


@exercise.mistake
def sides_not_weighted(X: Array, y: Array, max_depth: int, min_leaf: int) -> Node:
    """You choose splits by the two sides' variances (mean squares), so a tiny side counts as much
    as a large one. RSS adds sums of squares, which weights each side by its size."""
    return grow(X, y, max_depth, min_leaf, variance)


@exercise.mistake
def depth_not_passed_down(X: Array, y: Array, max_depth: int, min_leaf: int) -> Node:
    """Your tree grows past `max_depth`. Each recursive call must know that it is a level deeper."""
    return reference.regression_tree(X, y, None, min_leaf)


@exercise.mistake(slip=True)
def one_level_too_deep(X: Array, y: Array, max_depth: int, min_leaf: int) -> Node:
    """Your tree has one level too many. With `max_depth=1`, the root's children are leaves."""
    return reference.regression_tree(X, y, max_depth + 1, min_leaf)


@exercise.mistake
def min_leaf_on_the_parent(X: Array, y: Array, max_depth: int, min_leaf: int) -> Node:
    """You test `min_leaf` against the node that is being split, so its children can still be too
    small. It limits the rows on each side of a split."""
    return grow(X, y, max_depth, 1, min_split=min_leaf)


@exercise.mistake
def stale_threshold(X: Array, y: Array, max_depth: int, min_leaf: int) -> Node:
    """Your nodes hold the last threshold that the search tried, and not the best one. Save the
    threshold together with its column whenever a split is the best so far."""
    tree = reference.regression_tree(X, y, max_depth, min_leaf)
    return with_thresholds(tree, X, lambda _, rows: last_tried(rows))


@exercise.mistake
def stale_mask(X: Array, y: Array, max_depth: int, min_leaf: int) -> Node:
    """Your nodes hold the best split, but their children get the rows of the last split that the
    search tried. Part the rows again, by the best column and threshold, before you recurse."""
    node = reference.regression_tree(X, y, min(max_depth, 1), min_leaf)
    left = X[:, -1] < last_tried(X)
    if "value" not in node and left.any():
        for side, rows in [("left", left), ("right", ~left)]:
            node[side] = stale_mask(X[rows], y[rows], max_depth - 1, min_leaf)
    return node
