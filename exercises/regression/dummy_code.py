r"""Dummy variables for a qualitative predictor.

A predictor with L levels enters a linear model as L − 1 columns of zeros and ones. The first level
is the baseline and has no column: its rows are all zeros, and the intercept stands for it. Counting
from 0, column j marks the rows whose value is `levels[j + 1]`:

$$x_{ij} = I(\mathrm{values}_i = \mathrm{levels}_{j+1})$$

where $I$ is 1 if its condition holds and 0 if not.

`values` is a one-dimensional array of n texts or integers. `levels` is a list of the L ≥ 2 levels,
in the order to use, and every value is among them. A level that no row has keeps its place, so that
training and new data get the same columns. Return an n×(L − 1) array. True and False are as good as
1 and 0.
"""

from typing import Any

import numpy as np

import reference
from grader.authoring import Array, Exercise, Rng
from grader.compare import Labels

REGIONS = ("east", "north", "northeast", "south", "west")

exercise = Exercise(
    reference.dummy_code,
    __doc__,
    section="ISLR 3.3.1",
    order=6,
    answer=Labels(),
    example=(np.array(["high", "low", "mid", "low"]), ["low", "mid", "high"]),
    forbid=[
        f"sklearn.preprocessing.{name}"
        for name in ("OneHotEncoder", "LabelBinarizer", "label_binarize")
    ],
    hints=[
        "`levels` alone decides which columns there are. `values` only fills them in.",
        "`values == level` is the column for one level.",
        "Make that column for each of `levels[1:]`, and join them with `np.column_stack`.",
    ],
)


@exercise.case("three levels", names=("high", "low", "mid"))
@exercise.case("two levels", n=15, names=("no", "yes"))
@exercise.case("numbers as levels", n=25, names=(3, 4, 6, 12))
@exercise.case("a level that no row has", n=30, names=REGIONS, absent=2)
@exercise.case("no row at the baseline", n=18, names=REGIONS[:4], absent=0)
def draw(
    rng: Rng, names: tuple[Any, ...], n: int = 20, absent: int | None = None
) -> tuple[Array, list[Any]]:
    levels = rng.permutation(names).tolist()
    present = [level for j, level in enumerate(levels) if j != absent]
    return rng.permutation(np.r_[present, rng.choice(present, n - len(present))]), levels


@exercise.require
def orders_differ(values: Array, levels: list[Any]) -> bool:
    """The given order differs from its rotation, from sorted order and from that of the rows."""
    orders = [levels, levels[-1:] + levels[:-1], sorted(levels), list(dict.fromkeys(values))]
    return len(levels) == 2 or len(set(map(tuple, orders))) == len(orders)


@exercise.alternative
def row_by_row(values: Array, levels: list[Any]) -> list[list[bool]]:
    return [[value == level for level in levels[1:]] for value in values]


@exercise.alternative
def rows_of_the_identity(values: Array, levels: list[Any]) -> Array:
    return np.eye(len(levels))[[levels.index(value) for value in values], 1:].squeeze()


@exercise.mistake
def baseline_kept(values: Array, levels: list[Any]) -> Array:
    """You give every level a column. They then add up to the intercept's column of ones, and least
    squares has no unique fit. The baseline gets none."""
    return _marks(values, levels)


@exercise.mistake(slip=True)
def last_as_baseline(values: Array, levels: list[Any]) -> Array:
    """You leave out the last level's column. Here the baseline is the first level."""
    return _marks(values, levels[:-1])


@exercise.mistake
def baseline_in_last_column(values: Array, levels: list[Any]) -> Array:
    """Your baseline rows have a 1 in the last column. Their column number comes out as −1, which
    Python counts from the end. They must stay all zeros."""
    return np.eye(len(levels) - 1)[[levels.index(value) - 1 for value in values]]


@exercise.mistake(slip=True)
def levels_sorted(values: Array, levels: list[Any]) -> Array:
    """Your baseline and columns follow sorted order. They must follow the order of `levels`."""
    return _marks(values, np.unique(values)[1:])


@exercise.variant(levels_sorted)
def given_levels_sorted(values: Array, levels: list[Any]) -> Array:
    return _marks(values, sorted(levels)[1:])


@exercise.mistake
def order_of_appearance(values: Array, levels: list[Any]) -> Array:
    """Your baseline and columns follow the order in which values first appear, so they would
    change if the rows were shuffled. They must follow the order of `levels`."""
    return _marks(values, list(dict.fromkeys(values))[1:])


@exercise.mistake
def absent_level_dropped(values: Array, levels: list[Any]) -> Array:
    """You leave out a level that no row has. It keeps its place, or the columns of new data would
    not match those that the model was fitted on."""
    return _marks(values, [level for level in levels if level in values][1:])


@exercise.variant(absent_level_dropped)
def empty_column_dropped(values: Array, levels: list[Any]) -> Array:
    return _marks(values, [level for level in levels[1:] if level in values])


def _marks(values: Array, columns: Any) -> Array:
    return values[:, None] == np.array(columns)
