"""Judging a random assignment of rows to folds by its properties."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from grader.authoring import Array, Comparison, Mismatch
from grader.authoring.values import Args
from grader.compare.forms import as_numbers, describe_shape

# The most that one test of order can wrongly fail. A grading has under 100 of them.
FALSE_ALARM = 1e-10

LIBRARIES = [
    f"sklearn.model_selection.{name}"
    for name in ("KFold", "StratifiedKFold", "RepeatedKFold", "RepeatedStratifiedKFold")
]


class Folds(Comparison):
    """Numbers in any shape, so that the judge can say what went wrong with the shape."""

    def read(self, value: Any, expected: Any) -> Array:
        return np.atleast_1d(as_numbers(value).squeeze())

    def compare(self, got: Array, expected: Array, args: Args = ()) -> None:
        if not np.array_equal(got, expected):
            raise Mismatch("The folds differ.")


@contextmanager
def fold_numbers(got: Array, n: int, k: int) -> Iterator[Array]:
    """Give `got` as integers. Raises Mismatch unless it holds n numbers from 0 to k − 1.

    Numbering from 1 is a slip, so it is named only once the checks in the block have passed.
    """
    if k < n and np.array_equal(np.sort(got, axis=None), np.arange(n)):
        raise Mismatch("Got row numbers, expected fold numbers.", "form", mistake="row_numbers")
    if got.shape != (n,):
        mistake = "rows_left_out" if got.ndim == 1 and n / 2 < len(got) < n else None
        problem = f"Got {describe_shape(got.shape)}, expected {n} fold numbers."
        raise Mismatch(problem, "shape", mistake=mistake)
    if set(got) == set(range(1, k + 1)):
        yield got.astype(int) - 1
        raise Mismatch(f"Got the fold {k}, expected 0 to {k - 1}.", mistake="numbered_from_one")
    if len(strays := np.setdiff1d(got, np.arange(k))):
        raise Mismatch(f"Got the fold {strays[0]:g}, expected 0 to {k - 1}.")
    yield got.astype(int)


def check_shuffled(folds: Array, k: int, rows: str = "The rows") -> None:
    """Raise Mismatch if the folds come in blocks, or in turns, far beyond what chance allows.

    A shuffle makes every arrangement of these fold numbers equally likely. At most
    k^lag Σ C(n − lag, j)(k − 1)^j of them, over j ≤ c, have c or fewer entries that differ from
    the one `lag` places before. That count over the total bounds the chance of a false alarm.
    """
    n = len(folds)
    arrangements = math.factorial(n) // math.prod(map(math.factorial, np.bincount(folds)))
    for lag, pattern in ((1, "in consecutive blocks"), (k, "in turn, like cards")):
        if lag >= n:
            continue
        changes = int(np.sum(folds[lag:] != folds[:-lag]))
        as_regular = k**lag * sum(math.comb(n - lag, j) * (k - 1) ** j for j in range(changes + 1))
        if as_regular < FALSE_ALARM * arrangements:
            raise Mismatch(f"{rows} go to the folds {pattern}.", mistake="not_shuffled")


def leftovers_in_one_fold(sizes: Array) -> bool:
    return bool(np.all(np.sort(sizes)[:-1] == sizes.sum() // len(sizes)))
