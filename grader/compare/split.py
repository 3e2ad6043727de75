"""One split of the rows, given as a column and a threshold."""

from typing import Any

from grader.authoring import Comparison
from grader.authoring.values import Args
from grader.compare.labels import Labels
from grader.compare.parts import Parts
from grader.compare.trees import Node, Tree


class Split(Parts):
    """`{feature, threshold}`. A threshold means nothing alone, so that part is read as a stump."""

    def __init__(self) -> None:
        super().__init__(feature=Labels(), threshold=_Cut())

    def pick(self, value: Any, part: str) -> Any:
        feature = super().pick(value, "feature")
        return feature if part == "feature" else [feature, super().pick(value, part)]


class _Cut(Comparison):
    def read(self, value: Any, expected: Any) -> Node:
        leaf = {"value": 0}
        return Tree().read(
            {"feature": value[0], "threshold": value[1], "left": leaf, "right": leaf}
        )

    def compare(self, got: Node, expected: Node, args: Args) -> None:
        Tree().compare(got, expected, args)

    def before_rounding(self, got: Node, expected: Node, args: Args) -> Node:
        return Tree().before_rounding(got, expected, args)
