r"""Reduced-error pruning.

A deep tree fits noise, and rows that it was not grown on can show which branches to cut. To cut a
node is to replace it, and all below it, by a leaf with the most common label of the *training* rows
that reach it. Of all the trees that such cuts can make, find the one that misclassifies the fewest
*validation* rows. If several tie, take the one with the fewest leaves, so a branch that no
validation row reaches is cut.

`tree` is nested dicts. A leaf is `{"value": label}`. A node is
`{"feature": j, "threshold": t, "left": ..., "right": ...}`, and sends a row $x$ left if $x_j < t$.
The training rows are `X` (n×p) and `y`, and the validation rows are `X_valid` (m×p) and `y_valid`.
Labels may be numbers or text. Return the pruned tree in the same form; it may be a single leaf.

Training rows reach every node, their labels never tie for most common there, and each leaf of
`tree` already holds that label. No row equals a threshold.
"""

from typing import Any

import numpy as np

import reference
from exercises.trees._growing import Node
from exercises.trees._impurity import commonest
from exercises.trees._nodes import off_the_grid, walk, with_leaves
from exercises.trees._pruning import Rows, downwards, lowest_splits, picture, subtrees, upwards
from exercises.trees._telling import telling
from grader.authoring import Array, Exercise, Rng, data
from grader.compare import Tree

BRANCH = {"feature": 0, "threshold": 4.5, "left": {"value": 1}, "right": {"value": 0}}
TREE = {"feature": 0, "threshold": 2.5, "left": {"value": 0}, "right": BRANCH}
TRAINING = np.array([[1], [2], [3], [4], [5]]), np.array([0, 0, 1, 1, 0])

exercise = Exercise(
    reference.reduced_error_prune,
    __doc__,
    section="ISLR 8.1.2",
    order=7,
    answer=Tree(rows=1),
    example=(TREE, *TRAINING, np.array([[1], [3], [6]]), np.array([0, 1, 1])),
    exact=["X", "X_valid"],
    hints=[
        "Whether a split is worth keeping depends on the best that can be made of its children.",
        "Recurse with both sets of rows, parted by the node's split, and prune the children first.",
        "Count validation errors for the pruned branch and for a leaf. The leaf wins a tie.",
    ],
)
exercise.picture(picture)


@exercise.case("two classes", labels=(0, 1), shows="ties_kept lowest_splits_only")
@exercise.case("text labels", labels=("ash", "elm", "oak"), shows="validation_labels")
@exercise.case("a branch that pays only once pruned", labels=(2, 5, 9), shows="from_the_top")
@exercise.case("a branch with no validation rows", share=0.2, shows="unreached_branch_kept")
@exercise.case("integer arrays", p=4, integers=True, shows="training_errors")
@telling(exercise, n=36)
def draw(
    rng: Rng, n: int, labels: Any = (-1, 1), p: int = 2, share: float = 1, integers: bool = False
) -> tuple[Node, Array, Array, Array, Array]:
    X, y = data.classes(rng, n + round(share * n), p, labels, spread=0.7, integers=integers)
    X = X.round(1)
    tree = off_the_grid(reference.classification_tree(X[:n], y[:n], 4, 1, "gini"), X[:n])
    # Small nodes often tie. Repeating a row of the label that should win is quicker than redrawing.
    rows = np.arange(n)
    for _ in range(n):
        tied = [at for _, _, at in walk(tree, X[rows], rows) if len(commonest(y[at])) > 1]
        if not tied:
            break
        at = tied[-1]
        rows = np.append(rows, rng.choice(at[y[at] == reference.most_common_value(y[at])]))
    tree = with_leaves(tree, X[rows], y[rows], reference.most_common_value)
    return tree, X[rows], y[rows], X[n:], y[n:]


@exercise.require
def clear_labels_and_a_cut(tree: Node, X: Array, y: Array, *valid: Array) -> bool:
    is_clear = all(len(commonest(labels)) == 1 for _, _, labels in walk(tree, X, y))
    return is_clear and reference.reduced_error_prune(tree, X, y, *valid) != tree


def fewer_errors(node: Node, rows: Rows) -> Node:
    return min(rows.majority, node, key=rows.errors)


@exercise.alternative
def by_predicting_with_each_branch(tree: Node, *rows: Array) -> Node:
    return upwards(tree, Rows(*rows), fewer_errors)


@exercise.alternative
def by_trying_every_subtree(tree: Node, *rows: Array) -> Node:
    options = subtrees(tree, Rows(*rows), lambda at: {"value": commonest(at.y)[-1]}, Rows.errors)
    return min(options, key=lambda option: option[:2])[2]


@exercise.mistake(slip=True)
def ties_kept(tree: Node, *rows: Array) -> Node:
    """You keep a branch that makes just as many validation errors as a leaf would. A tie goes to
    the smaller tree."""
    return upwards(tree, Rows(*rows), lambda node, at: min(node, at.majority, key=at.errors))


@exercise.mistake
def from_the_top(tree: Node, *rows: Array) -> Node:
    """You decide on a node before its children are pruned, and so cut branches that would have
    beaten a leaf once pruned themselves. Work from the leaves up."""
    return downwards(tree, Rows(*rows), fewer_errors)


@exercise.mistake
def lowest_splits_only(tree: Node, *rows: Array) -> Node:
    """You cut only splits that had two leaves from the start. Any node may be cut, right up to the
    root."""
    return lowest_splits(tree, Rows(*rows), fewer_errors)


@exercise.mistake
def validation_labels(tree: Node, *rows: Array) -> Node:
    """Your new leaves take the most common label of the validation rows. The training rows give
    the label, and the validation rows only judge it."""

    def choose(node: Node, at: Rows) -> Node:
        label = reference.most_common_value(at.y_scored if len(at.y_scored) else at.y)
        return min({"value": label}, node, key=at.errors)

    return upwards(tree, Rows(*rows), choose)


@exercise.mistake
def training_errors(tree: Node, X: Array, y: Array, X_valid: Array, y_valid: Array) -> Node:
    """You cut no split that helps on the training rows, which the tree was grown to fit. Count the
    errors on the validation rows."""
    return reference.reduced_error_prune(tree, X, y, X, y)


@exercise.mistake(slip=True)
def unreached_branch_kept(tree: Node, *rows: Array) -> Node:
    """You keep a branch that no validation row reaches. It ties with a leaf at no errors, and a
    tie goes to the smaller tree."""
    return upwards(tree, Rows(*rows), lambda n, at: fewer_errors(n, at) if len(at.y_scored) else n)
