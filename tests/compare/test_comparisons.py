from collections import namedtuple

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
from grader.authoring import Mismatch
from grader.compare import Directions, Labels, Numbers, Partition, Parts, Rows, Split, Subsets, Tree
from grader.compare.greedy import RSS, check_greedy_tree
from grader.sandbox import wire


def complaint(comparison, value, expected, *args):
    """None if the value passes, as it arrives from the sandbox."""
    value = wire.decode(wire.encode(value))
    try:
        comparison.compare(
            comparison.read(value, expected), comparison.read(expected, expected), args
        )
    except Mismatch as mismatch:
        return str(mismatch)
    return None


KEY = np.array([1.0, -2.0, 3.0])


@pytest.mark.parametrize(
    "value",
    [
        [1, -2, 3],
        (1.0, np.array([-2.0, 3.0])),
        KEY.reshape(-1, 1),
        KEY.astype(np.float32),
        KEY * (1 + 1e-7),
        pd.Series(KEY, index=["const", "a", "b"]),
        pd.DataFrame({"beta": KEY}),
        [np.array([1.0]), np.array([-2.0]), np.array([3.0])],
    ],
)
def test_numbers_in_any_form(value):
    assert complaint(Numbers(), value, KEY) is None


@pytest.mark.parametrize(
    ("value", "told"),
    [
        (KEY * 1.001, "Entry 0 is 1.001, expected 1."),
        ([1, -2, np.nan], "NaN"),
        ([1, -2, np.inf], "infinity"),
        ([1, -2], "Got 2 values, expected 3 values."),
        (np.tile(KEY, (3, 1)), "shape (3, 3)"),
        (["1", "-2", "three"], "text"),
        ([1, None, 3], "None"),
        (len, "an object of type"),
        ([], "Got 0 values"),
    ],
)
def test_wrong_numbers_are_told_why(value, told):
    assert told in complaint(Numbers(), value, KEY)


def test_nothing_is_broadcast():
    assert complaint(Numbers(), 2.0, np.full(3, 2.0))
    assert complaint(Numbers(), np.full(3, 2.0), 2.0)
    assert complaint(Numbers(), np.ones((3, 2)), np.ones((2, 3)))


@pytest.mark.parametrize("scale", [1e-3, 1, 1e9])
def test_the_tolerance_follows_the_scale(scale):
    assert complaint(Numbers(), KEY * scale * (1 + 1e-6), KEY * scale) is None
    assert complaint(Numbers(), KEY * scale * (1 + 1e-4), KEY * scale)


def test_a_small_entry_is_not_lost_beside_a_large_one():
    assert complaint(Numbers(), [1000, 0.011], np.array([1000, 0.01]))


def test_labels():
    assert complaint(Labels(), [True, False], np.array([1, 0])) is None
    assert complaint(Labels(), np.array([[2.0], [5.0]]), np.array([2, 5])) is None
    assert complaint(Labels(), pd.Series(["a", "b"]), np.array(["a", "b"])) is None
    assert complaint(Labels(), [0, 1], np.array(["a", "b"]))


@given(st.lists(st.integers(0, 3), min_size=2, max_size=12), st.permutations("abcd"))
def test_a_partition_may_be_renamed_but_not_changed(labels, names):
    renamed = [names[label] for label in labels]
    assert complaint(Partition(), renamed, np.array(labels)) is None
    renamed[0] = "z" if labels[0] == labels[1] else renamed[1]
    assert complaint(Partition(), renamed, np.array(labels))


def test_misplaced_rows_are_named():
    told = complaint(Partition(), [5, 5, 7, 7, 7, 7], np.array([1, 1, 1, 0, 0, 0]))
    assert told == "1 of 6 rows are in another cluster: 2."


def test_rows_directions_and_subsets():
    matrix = np.array([[1.0, 2.0], [3.0, -4.0]])
    assert complaint(Rows(), matrix[::-1], matrix) is None
    assert complaint(Rows(), matrix[[0, 0]], matrix)
    assert complaint(Directions(), matrix * [1, -1], matrix) is None
    assert complaint(Directions(), matrix * [1, -3], matrix)
    assert complaint(Directions(any_length=True), matrix * [1, -3], matrix) is None
    assert complaint(Directions(any_length=True), matrix * 0, matrix)
    assert complaint(Directions(), abs(matrix), matrix)
    assert complaint(Subsets(), [{2}, (2, 0)], [[2], [0, 2]]) is None
    assert complaint(Subsets(), {2: [0, 2], 1: [2]}, [[2], [0, 2]]) is None
    assert "Entry 1" in complaint(Subsets(), [[2], [2, 2]], [[2], [0, 2]])


@pytest.mark.parametrize(
    ("value", "passes"),
    [
        ({"p": 2, "f": 1, "extra": None}, True),
        ({"F": 1, "P": 2}, True),
        ((1, 2), True),
        (namedtuple("Test", "p f")(2, 1), True),
        (namedtuple("Test", "statistic pvalue")(1, 2), True),
        (pd.Series({"p": 2, "f": 1}), True),
        ((2, 1), False),
        (namedtuple("Test", "p f")(1, 2), False),
        ({"a": 1, "b": 2}, False),
        ((1, 2, 3), False),
    ],
)
def test_parts_by_name_or_in_order(value, passes):
    told = complaint(Parts(f=Numbers(), p=Numbers()), value, {"f": 1.0, "p": 2.0})
    assert (told is None) == passes


X = np.array([[1.0, 9], [2, 7], [3, 5], [4, 3]])
Y = np.array([0.0, 2, 10, 14])


def stump(feature, threshold, left=1.0, right=12.0):
    return {
        "feature": feature,
        "threshold": threshold,
        "left": {"value": left},
        "right": {"value": right},
    }


@pytest.mark.parametrize(
    ("threshold", "passes"), [(2, True), (2.9, True), (3, True), (1.9, False), (3.1, False)]
)
def test_any_threshold_that_parts_the_rows_alike(threshold, passes):
    assert (complaint(Tree(), stump(0, threshold), stump(0, 2.5), X) is None) == passes
    assert (complaint(Split(), (0, threshold), reference.best_split(X, Y), X) is None) == passes


def test_a_greedy_tree_may_take_any_tie_but_one_rule_throughout():
    check_greedy_tree(stump(1, 6, 12.0, 1.0), X, Y, 1, 1, RSS)
    mixed = {
        "feature": 0,
        "threshold": 2,
        "left": stump(0, 2, 0, 2),
        "right": stump(0, 3.5, 10, 14),
    }
    with pytest.raises(Mismatch, match="the root → left"):
        check_greedy_tree(mixed, X, Y, 2, 1, RSS)


@pytest.mark.parametrize(
    ("tree", "depth", "min_leaf", "told"),
    [
        (stump(0, 3.5, 4.0, 14.0), 1, 1, "has RSS 56, but the best split has 10"),
        (stump(0, 2.5), 2, 1, "got a leaf, but a split is allowed"),
        (stump(0, 2.5), 0, 1, "max_depth = 0"),
        (stump(0, 2.5), 1, 3, "under min_leaf"),
        (stump(0, 2.5, right=10.0), 1, 1, "its rows give 12"),
        (stump(7, 2.5), 1, 1, "0 rows on one side"),
    ],
)
def test_a_wrong_tree_is_told_its_first_wrong_node(tree, depth, min_leaf, told):
    with pytest.raises(Mismatch, match=told):
        check_greedy_tree(tree, X, Y, depth, min_leaf, RSS)
