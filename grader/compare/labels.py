"""Discrete answers: class labels, cluster labels and sets of columns."""

from typing import Any

import numpy as np

from grader.authoring import Array, Comparison, Mismatch
from grader.authoring.values import Args, Labelled
from grader.compare.forms import aligned, as_array, as_numbers, describe, position
from grader.compare.rounding import before_rounding


class Labels(Comparison):
    """Labels or other discrete values, which must be equal. 1, 1.0, True and "1" are the same."""

    def read(self, value: Any, expected: Any) -> Array:
        array = as_array(aligned(value, expected), as_array(expected).shape)
        if array.dtype.kind == "U":
            try:
                array = array.astype(float)
            except ValueError:
                return array
        return as_numbers(array)

    def compare(self, got: Array, expected: Array, args: Args = ()) -> None:
        wrong = np.argwhere(got.astype(object) != expected.astype(object))
        if len(wrong):
            index = tuple(wrong[0])
            mine, key = label_text(got[index]), label_text(expected[index])
            count = f" {len(wrong)} of the {got.size} entries differ." if got.size > 1 else ""
            raise Mismatch(f"{position(index)} is {mine}, expected {key}.{count}")

    def before_rounding(self, got: Array, expected: Array, args: Args = ()) -> Array:
        """A value may be a fraction, such as a penalty that is chosen from a grid."""
        is_numeric = got.dtype.kind == expected.dtype.kind == "f"
        return before_rounding(got, expected) if is_numeric else got


class Partition(Comparison):
    """Cluster labels under any renaming. They are read as 0, 1, ... by first appearance."""

    def read(self, value: Any, expected: Any) -> Array:
        labels = Labels().read(value, expected)
        _, first, member = np.unique(labels, return_index=True, return_inverse=True)
        return np.argsort(np.argsort(first))[member]

    def compare(self, got: Array, expected: Array, args: Args = ()) -> None:
        if np.array_equal(got, expected):
            return
        if got.max() != expected.max():
            raise Mismatch(f"Got {got.max() + 1} clusters, expected {expected.max() + 1}.")
        rows = np.flatnonzero(misplaced(got, expected))
        listed = ", ".join(map(str, rows[:8])) + (", ..." if len(rows) > 8 else "")
        raise Mismatch(f"{len(rows)} of {len(got)} rows are in another cluster: {listed}.")

    @property
    def leeway(self) -> str:
        return "Clusters may be numbered in any way."


class Subsets(Comparison):
    """A sequence of sets of column indices. Each is read as a sorted list."""

    def read(self, value: Any, expected: Any) -> list[list[int]]:
        if isinstance(value, Labelled):
            value = value.by_position
        if isinstance(value, dict) and all(isinstance(size, int) for size in value):
            value = [value[size] for size in sorted(value)]
        if not isinstance(value, list | tuple | np.ndarray) or getattr(value, "ndim", 1) == 0:
            raise Mismatch(f"Got {describe(value)}, expected a list of subsets.", "form")
        if len(value) != len(expected):
            raise Mismatch(f"Got {len(value)} subsets, expected {len(expected)}.", "shape")
        subsets = [as_numbers(subset).ravel() for subset in value]
        if any(np.any(subset % 1) for subset in subsets):
            raise Mismatch("Got fractions, expected column indices.", "form")
        return [sorted(map(int, subset)) for subset in subsets]

    def compare(self, got: list[list[int]], expected: list[list[int]], args: Args = ()) -> None:
        for step, (mine, key) in enumerate(zip(got, expected)):
            if mine != key:
                raise Mismatch(f"Entry {step} has the columns {mine[:30]}, expected {key}.")

    @property
    def leeway(self) -> str:
        return "The order within a subset does not matter."


def label_text(label: Any) -> str:
    return repr(str(label)[:40]) if isinstance(label, str) else f"{label:g}"


def misplaced(got: Array, expected: Array) -> Array:
    """Which rows changed cluster, once clusters are paired off by largest overlap first."""
    overlap = np.zeros((got.max() + 1, expected.max() + 1))
    np.add.at(overlap, (got, expected), 1)
    partner = np.full(len(overlap), -1)
    while overlap.max() > 0:
        mine, key = np.unravel_index(overlap.argmax(), overlap.shape)
        partner[mine] = key
        overlap[mine, :] = overlap[:, key] = 0
    return partner[got] != expected
