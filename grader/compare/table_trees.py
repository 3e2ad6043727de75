"""A lab's tree, whose features are the columns of a table."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.authoring import Array, Comparison, Mismatch
from grader.authoring.values import Args
from grader.compare.forms import fields
from grader.compare.terms import label
from grader.compare.trees import Node, Tree, first_difference, tree_before_rounding


@dataclass(frozen=True, kw_only=True)
class Splits(Comparison):
    """A fitted tree, or nested dicts whose features are names or positions among the columns.

    The key is a tree with two more entries: `columns`, and `rows`, on which it was grown.
    A tree that was fitted to a bare array may have had the columns in any order.
    """

    facet = "tree"

    def read(self, value: Any, expected: Any) -> Node:
        places = {label(name): place for place, name in enumerate(expected["columns"])}
        named_columns = (fields(value) or {}).get("columns")
        own = expected["columns"] if named_columns is None else named_columns

        def renumbered(node: Any) -> Any:
            named = fields(node)
            if not named or named.get("left") is None or "feature" not in named:
                return node
            name = named["feature"] if isinstance(named["feature"], str) else own[named["feature"]]
            if label(name) not in places:
                raise Mismatch(f"The tree splits on {name}, which is not one of the predictors.")
            sides = {side: renumbered(named.get(side)) for side in ("left", "right")}
            return named | sides | {"feature": places[label(name)]}

        tree = Tree().read(renumbered(value))
        if named_columns is None and not isinstance((fields(value) or {}).get("feature"), str):
            tree = _reordered(tree, Tree().read(expected), np.asarray(expected["rows"])) or tree
        return tree | {key: expected[key] for key in ("columns", "rows")}

    def compare(self, got: Node, expected: Node, args: Args = ()) -> None:
        try:
            Tree().compare(got, expected, (np.asarray(expected["rows"]),))
        except Mismatch as mismatch:
            message = str(mismatch)
            for place, name in enumerate(expected["columns"]):
                message = message.replace(f"column {place} ", f"{name} ")
            raise Mismatch(message) from None

    def before_rounding(self, got: Node, expected: Node, args: Args = ()) -> Node:
        return tree_before_rounding(got, expected, np.asarray(expected["rows"]))

    @property
    def leeway(self) -> str:
        return f"A fitted scikit-learn tree will do. {Tree().leeway}"


def _reordered(tree: Node, key: Node, X: Array) -> Node | None:
    """The tree with its columns renumbered one to one, if that makes it the same as the key."""
    pairs: set[tuple[int, int]] = set()

    def paired(mine: Node, theirs: Node) -> Node:
        if "value" in mine or "value" in theirs:
            return mine
        pairs.add((mine["feature"], theirs["feature"]))
        sides = {side: paired(mine[side], theirs[side]) for side in ("left", "right")}
        return mine | sides | {"feature": theirs["feature"]}

    found = paired(tree, key)
    is_one_to_one = all(len(set(features)) == len(pairs) for features in zip(*pairs))
    return found if is_one_to_one and first_difference(found, key, X) is None else None
