"""Decision trees, compared by how they part the training rows and not by their thresholds."""

import math
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from grader.authoring import Array, Comparison, Mismatch
from grader.authoring.values import Args
from grader.compare.forms import as_numbers, describe, fields
from grader.compare.labels import Labels, label_text
from grader.compare.rounding import before_rounding

Node = dict[str, Any]
Rule = Callable[[Array, float], Array]
RULES: tuple[Rule, Rule] = (operator.lt, operator.le)
LEAF_RTOL = 1e-5


@dataclass(frozen=True, kw_only=True)
class Tree(Comparison):
    """Trees with the same splits of the rows in `args[rows]`, and the same leaves."""

    rows: int = 0

    def read(self, value: Any, expected: Any = None) -> Node:
        # Node classes tend to have every field, with None in those that do not apply.
        node = {key: item for key, item in (fields(value) or {}).items() if item is not None}
        if {"feature", "threshold", "left", "right"} <= node.keys():
            feature = _number(node["feature"])
            if feature % 1:
                raise Mismatch(f"A node's feature is {feature:g}, not a column index.", "form")
            return {
                "feature": int(feature),
                "threshold": _number(node["threshold"]),
                "left": self.read(node["left"]),
                "right": self.read(node["right"]),
            }
        if "value" in node and not node.keys() & {"left", "right"}:
            leaf = node["value"]
            return {
                "value": _number(leaf) if isinstance(leaf, float) else Labels().read(leaf, 0).item()
            }
        got = f"a dict with the keys {', '.join(node)[:80]}" if node else describe(value)
        wanted = "a leaf with a value, or a node with feature, threshold, left and right"
        raise Mismatch(f"Got {got}, expected {wanted}.", "form")

    def compare(self, got: Node, expected: Node, args: Args) -> None:
        difference = first_difference(got, expected, args[self.rows])
        if difference:
            raise Mismatch(f"At {place(difference[0])}: {difference[1]}")

    def before_rounding(self, got: Node, expected: Node, args: Args) -> Node:
        return tree_before_rounding(got, expected, args[self.rows])

    @property
    def leeway(self) -> str:
        return (
            "Any threshold that parts the training rows in the same way passes, "
            "under `<` or `<=` used throughout."
        )


def first_difference(got: Node, expected: Node, X: Array) -> tuple[str, str] | None:
    """The path, such as "LR", to the first node that differs, and what differs there."""
    found = []
    for mine in RULES:
        for key in RULES:
            difference = next(_differences(got, expected, X, mine, key, ""), None)
            if difference is None:
                return None
            found.append(difference)
    return max(found, key=lambda difference: len(difference[0]))


def tree_before_rounding(got: Node, expected: Node, X: Array) -> Node:
    """Undo the rounding of a tree's thresholds and leaves. Returns `got` itself if it has none."""

    def with_thresholds(node: Node, key: Node) -> Node:
        if "value" in node or "value" in key or node["feature"] != key["feature"]:
            return node
        mine, theirs = np.array(node["threshold"]), np.array(key["threshold"])
        is_rounded = before_rounding(mine, theirs) == theirs
        sides = {side: with_thresholds(node[side], key[side]) for side in ("left", "right")}
        return node | sides | ({"threshold": key["threshold"]} if is_rounded else {})

    found = _leaves_before_rounding(with_thresholds(got, expected), expected, X)
    return got if found == got else found


def _leaves_before_rounding(got: Node, expected: Node, X: Array) -> Node:
    """Undo the rounding of each leaf, by what the key predicts for the rows that reach it."""
    predicted = [_predicted(expected, row) for row in X.tolist()]
    if any(isinstance(value, str) or value is None for value in predicted):
        return got
    key = np.array(predicted, float)
    if not np.any(key % 1):  # class labels
        return got

    def restored(node: Node, rows: Array) -> Node:
        if "value" not in node:
            sides = (goes_left(node, X[rows], rule) for rule in RULES)
            left = min(sides, key=partial(_disagreement, key[rows]))
            return node | {
                "left": restored(node["left"], rows[left]),
                "right": restored(node["right"], rows[~left]),
            }
        if isinstance(node["value"], str) or not len(rows):
            return node
        return {"value": float(before_rounding(np.array(node["value"]), key[rows].mean()))}

    return restored(got, np.arange(len(X)))


def _disagreement(predicted: Array, left: Array) -> float:
    """Count the rows that a split parts from others of their leaf. It tells `<` from `<=`."""
    if left.all() or not left.any():
        return math.inf
    return float(np.isin(predicted[left], predicted[~left]).sum())


def _predicted(node: Node, row: list[float]) -> Any:
    while "value" not in node:
        if not 0 <= node["feature"] < len(row):
            return None
        node = node["left" if row[node["feature"]] < node["threshold"] else "right"]
    return node["value"]


def goes_left(node: Node, X: Array, rule: Rule) -> Array:
    """Which rows a node sends left. A feature that does not exist sends none."""
    if not 0 <= node["feature"] < X.shape[1]:
        return np.zeros(len(X), dtype=bool)
    return rule(X[:, node["feature"]], node["threshold"])


def place(path: str) -> str:
    return " → ".join(["the root", *("left" if step == "L" else "right" for step in path)])


def same_leaf(got: Any, expected: Any) -> bool:
    if isinstance(got, str) or isinstance(expected, str):
        return bool(got == expected)
    return bool(abs(got - expected) <= LEAF_RTOL * abs(expected) + 1e-9)


def summary(node: Node) -> str:
    if "value" in node:
        return f"a leaf with the value {label_text(node['value'])}"
    return f"a split of column {node['feature']} at {node['threshold']:g}"


def _number(value: Any) -> float:
    # Trees hold hundreds of plain numbers, and arrays are slow to make.
    is_plain = isinstance(value, int | float) and math.isfinite(value)
    return float(value if is_plain else as_numbers(value, ()))


def _differences(
    got: Node, expected: Node, X: Array, mine: Rule, key: Rule, path: str
) -> Iterator[tuple[str, str]]:
    if "value" in got and "value" in expected and same_leaf(got["value"], expected["value"]):
        return
    if "value" not in got and "value" not in expected and got["feature"] == expected["feature"]:
        left = goes_left(got, X, mine)
        if np.array_equal(left, goes_left(expected, X, key)):
            yield from _differences(got["left"], expected["left"], X[left], mine, key, path + "L")
            rest = X[~left]
            yield from _differences(got["right"], expected["right"], rest, mine, key, path + "R")
            return
    yield path, f"got {summary(got)}, expected {summary(expected)}."
