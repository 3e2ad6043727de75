r"""Predicting with a tree.

A tree predicts by asking one question at each node, from the root down to a leaf.

`tree` is nested dicts. A node is `{"feature": j, "threshold": t, "left": ..., "right": ...}`. It
sends a row $x$ to the left if $x_j < t$, counting columns from 0, and otherwise to the right. A
leaf is `{"value": v}`, where `v` is a number or text. The whole tree may be one leaf.

`X_new` is an m×p array. Return the m values of the leaves that its rows reach, in the order of the
rows. No row equals a threshold, so `<` and `<=` agree.
"""

from typing import Any

import numpy as np

import reference
from exercises.trees._growing import Node
from exercises.trees._nodes import off_the_grid, sides, walk, with_leaves
from exercises.trees._telling import telling
from grader.authoring import Array, Exercise, Rng, data
from grader.compare import Labels

BRANCH = {"feature": 0, "threshold": 2.5, "left": {"value": 20}, "right": {"value": 30}}
TREE = {"feature": 1, "threshold": 4.5, "left": {"value": 10}, "right": BRANCH}

exercise = Exercise(
    reference.tree_predict,
    __doc__,
    section="ISLR 8.1.1",
    order=5,
    answer=Labels(),
    example=(TREE, np.array([[3.0, 6], [9, 1], [1, 5]])),
    hints=[
        "Deal with one row at a time, and start each at the root.",
        'A dict is a leaf if it has the key `"value"`, whatever that value is.',
        'Until you reach a leaf, compare `row[node["feature"]]` with the threshold and step down.',
    ],
)
ALL = "sides_swapped not_back_to_the_root root_column_throughout grouped_by_leaf integer_answers"


@exercise.case("a deep regression tree", max_depth=5, p=4)
@exercise.case("integer rows", max_depth=3, integers=True, shows=ALL)
@exercise.case("labels 0 and 1", max_depth=3, p=2, labels=(0, 1))
@exercise.case("text labels", max_depth=2, labels=("ash", "birch", "oak"))
@exercise.case("a tree that is one leaf", n=6, max_depth=0)
@telling(exercise, n=30)
def draw(
    rng: Rng, n: int, max_depth: int, p: int = 3, labels: Any = None, integers: bool = False
) -> tuple[Node, Array]:
    if labels:
        X, y = data.classes(rng, n, p, labels, spread=0.7)
        tree = reference.classification_tree(X.round(1), y, max_depth, 1, "gini")
    else:
        X, y = data.curved(rng, n, p, integers=integers)
        tree = reference.regression_tree(X.round(1), y, max_depth, 1)
        # Eighths are exact in any type of float, so the answers can be compared for equality.
        tree = with_leaves(tree, X.round(1), y, lambda y: round(8 * y.mean()) / 8)
    return off_the_grid(tree, X.round(1)), data.near(rng, X, n).round(1)


@exercise.alternative
def by_recursion(tree: Node, X_new: Array) -> list[Any]:
    def value(node: Node, x: Array) -> Any:
        if "value" in node:
            return node["value"]
        return value(node["right" if x[node["feature"]] > node["threshold"] else "left"], x)

    return [value(tree, x) for x in X_new]


@exercise.alternative
def all_rows_at_once(tree: Node, X_new: Array) -> Array:
    if "value" in tree:
        return np.full((len(X_new), 1), tree["value"])
    (_, left), _ = sides(tree, X_new)
    return np.where(left[:, None], *(all_rows_at_once(tree[s], X_new) for s in ("left", "right")))


@exercise.mistake
def sides_swapped(tree: Node, X_new: Array) -> list[Any]:
    """You send the values below a threshold to the right. The smaller values go left."""

    def value(node: Node, x: Array) -> Any:
        if "value" in node:
            return node["value"]
        return value(node["right" if x[node["feature"]] < node["threshold"] else "left"], x)

    return [value(tree, x) for x in X_new]


@exercise.mistake
def not_back_to_the_root(tree: Node, X_new: Array) -> Array:
    """Every row gets the first row's prediction. Each row must start again from the root."""
    return reference.tree_predict(tree, X_new[:1]).repeat(len(X_new))


@exercise.mistake
def root_column_throughout(tree: Node, X_new: Array) -> Array:
    """You test the root's column at every node. Each node names its own feature."""
    return reference.tree_predict(tree, X_new[:, [tree.get("feature", 0)] * X_new.shape[1]])


@exercise.mistake
def grouped_by_leaf(tree: Node, X_new: Array) -> list[Any]:
    """Your predictions come leaf by leaf, from left to right. Keep the order of the rows."""
    reached = walk(tree, X_new, X_new)
    return [node["value"] for node, rows, _ in reached if "value" in node for _ in rows]


@exercise.mistake(slip=True)
def integer_answers(tree: Node, X_new: Array) -> Array:
    """When `X_new` holds integers, your predictions lose their fractions. An array that takes its
    type from `X_new` can then hold only whole numbers."""
    values = reference.tree_predict(tree, X_new)
    return values if values.dtype.kind == "U" else values.astype(X_new.dtype)
