r"""Growing a classification tree.

Split a node where $n_L I_L + n_R I_R$ is least, then do the same on each side. Here $n$ counts a
side's rows and $I$ is its impurity. From the side's class shares $p_k$, the `criterion` `"gini"` or
`"entropy"` (to any base) gives

$$I = \sum_k p_k (1 - p_k) \qquad \text{or} \qquad I = -\sum_k p_k \log p_k$$

`X` is n×p, and `y` has n labels, which may be numbers or text. A split is allowed only if it leaves
at least `min_leaf` rows on both sides; take the best of those, even if both sides will predict the
same label. A node is a leaf if none is allowed, if its labels are all equal, or if it lies
`max_depth` splits below the root, so `max_depth=1` means one split.

Return nested dicts. A leaf is `{"value": v}`, the most common label of its rows. A node is
`{"feature": j, "threshold": t, "left": ..., "right": ...}`, with columns counted from 0 and the
smaller values on the left. Any threshold that parts the rows in the same way passes, under `<` or
`<=` used throughout. So does any split or label that ties for best, and a best split that lowers
the impurity by nothing may be made or not.
"""

from typing import Any

import numpy as np

import reference
from exercises.trees._growing import LIBRARIES, Node, grow, picture
from exercises.trees._impurity import CRITERIA, commonest, criteria_part_below_the_root, impurity
from exercises.trees._nodes import last_tried, sides, with_leaves, with_thresholds
from exercises.trees._telling import telling
from grader.authoring import Array, Exercise, Rng, data
from grader.compare import Tree
from grader.compare.greedy import check_greedy_tree

exercise = Exercise(
    reference.classification_tree,
    __doc__,
    section="ISLR 8.1.2",
    order=4,
    answer=Tree(),
    example=(np.array([[1.0], [2], [3], [4], [5]]), np.array([7, 7, 4, 4, 7]), 1, 1, "gini"),
    forbid=LIBRARIES,
    hints=[
        "This is `regression_tree` with another cost for a split and another value for a leaf.",
        "Write `impurity(y, criterion)` first, counting only the classes that are there.",
        "A mask costs `left.sum() * impurity(y[left], criterion)`, plus the same for `~left`.",
    ],
)
exercise.picture(picture)
BY_GINI = "always_entropy sides_not_weighted"
BY_ENTROPY = "criterion_ignored depth_not_passed_down one_level_too_deep"
BY_LEAVES = "smallest_label stale_threshold min_leaf_ignored"


@exercise.case("one split by Gini", labels=(1, 2, 3, 4), limits=(1, 1, "gini"), shows=BY_GINI)
@exercise.case("one by entropy", labels=(0, 1, 2, 3), limits=(1, 2, "entropy"), shows=BY_ENTROPY)
@exercise.case("large leaves", n=40, labels=(2, 5, 9), limits=(3, 7, "gini"), shows=BY_LEAVES)
@exercise.case("text labels", labels=("ash", "elm", "fir", "oak"), limits=(2, 3, "entropy"))
@exercise.case("two levels by Gini", n=26, labels=(1, 2, 3, 4, 5), limits=(2, 1, "gini"), p=3)
@exercise.case("deep, on integers", labels=(-1, 1), limits=(5, 1, "gini"), integers=True)
@telling(exercise, n=32)
def draw(
    rng: Rng, n: int, labels: Any, limits: tuple[int, int, str], p: int = 2, integers: bool = False
) -> tuple[Array, Array, int, int, str]:
    max_depth, min_leaf, criterion = limits
    X, y = data.classes(rng, n, p, labels, spread=0.7, integers=integers)
    return X // 3 if integers else X, y, max_depth, min(min_leaf, n // 3), criterion


@exercise.require
def two_levels_need_the_criterion(X: Array, y: Array, depth: int, *rule: Any) -> bool:
    return depth != 2 or len(y) <= 20 or criteria_part_below_the_root(X, y, *rule)


@exercise.judge()
def any_ties(got: Node, expected: Node, X: Array, y: Array, *limits: Any) -> None:
    max_depth, min_leaf, criterion = limits
    check_greedy_tree(got, X, y, max_depth, min_leaf, CRITERIA[criterion])


@exercise.alternative
def last_ties_at_data_values(X: Array, y: Array, depth: int, min_leaf: int, criterion: str) -> Node:
    cost = impurity(criterion)
    return grow(X, y, depth, min_leaf, cost, lambda y: commonest(y)[-1], at_data_values=True)


@exercise.alternative
def first_ties_at_midpoints(X: Array, y: Array, depth: int, min_leaf: int, criterion: str) -> Node:
    return grow(X, y, depth, min_leaf, impurity(criterion), lambda y: commonest(y)[0])


@exercise.mistake
def sides_not_weighted(X: Array, y: Array, depth: int, min_leaf: int, criterion: str) -> Node:
    """You add or average the two sides' impurities as they are, so a tiny pure side counts as much
    as a large one. Weight each side by its number of rows."""
    cost = impurity(criterion, weighted=False)
    return grow(X, y, depth, min_leaf, cost, reference.most_common_value)


@exercise.mistake
def depth_not_passed_down(X: Array, y: Array, depth: int, min_leaf: int, criterion: str) -> Node:
    """Your tree grows past `max_depth`. Each recursive call must know that it is a level deeper."""
    return reference.classification_tree(X, y, None, min_leaf, criterion)


@exercise.mistake(slip=True)
def one_level_too_deep(X: Array, y: Array, depth: int, min_leaf: int, criterion: str) -> Node:
    """Your tree has one level too many. With `max_depth=1`, the root's children are leaves."""
    return reference.classification_tree(X, y, depth + 1, min_leaf, criterion)


@exercise.mistake
def min_leaf_ignored(X: Array, y: Array, depth: int, min_leaf: int, criterion: str) -> Node:
    """Your splits can leave fewer than `min_leaf` rows on a side. Pass over any that would."""
    return reference.classification_tree(X, y, depth, 1, criterion)


@exercise.mistake
def smallest_label(X: Array, y: Array, *limits: Any) -> Node:
    """Each of your leaves holds the smallest label among its rows, and not the most common one."""
    tree = reference.classification_tree(X, y, *limits)
    return with_leaves(tree, X, y, lambda y: min(y.tolist()))


@exercise.mistake
def stale_threshold(X: Array, y: Array, *limits: Any) -> Node:
    """Your nodes hold the last threshold that the search tried, and not the best one. Save the
    threshold together with its column whenever a split is the best so far."""
    tree = reference.classification_tree(X, y, *limits)
    return with_thresholds(tree, X, lambda _, rows: last_tried(rows))


@exercise.mistake
def criterion_ignored(X: Array, y: Array, depth: int, min_leaf: int, criterion: str) -> Node:
    """You use the same impurity whatever `criterion` is. The two can prefer different splits."""
    return reference.classification_tree(X, y, depth, min_leaf, "gini")


@exercise.variant(criterion_ignored)
def always_entropy(X: Array, y: Array, depth: int, min_leaf: int, criterion: str) -> Node:
    return reference.classification_tree(X, y, depth, min_leaf, "entropy")


@exercise.mistake
def criterion_not_passed_down(X: Array, y: Array, *limits: Any, lower: str = "gini") -> Node:
    """Only your root heeds `criterion`: the nodes below it always use the same impurity. Pass
    `criterion` on in both recursive calls."""
    depth, min_leaf, criterion = limits
    root = reference.classification_tree(X, y, 1, min_leaf, criterion)
    for side, rows in sides(root, X) if depth > 1 and "value" not in root else []:
        root[side] = reference.classification_tree(X[rows], y[rows], depth - 1, min_leaf, lower)
    return root


@exercise.variant(criterion_not_passed_down)
def entropy_below_the_root(*args: Any) -> Node:
    return criterion_not_passed_down(*args, lower="entropy")
