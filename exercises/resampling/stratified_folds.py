r"""Stratified folds.

With a rare class, plain random folds can leave one fold with hardly any of it. Stratified folds
share out each class separately, so that every fold has about the same mix as the whole.

`y` is an array of n labels, which may be numbers or text. `k` is the number of folds, and `rng` is
a `np.random.Generator` to draw from. Return n fold numbers from 0 to k − 1, where entry i is the
fold of row i. Any assignment passes if, for every class,

- it is balanced: of the class's $n_c$ rows, each fold has $\lfloor n_c/k \rfloor$ or
  $\lceil n_c/k \rceil$, and
- it is shuffled. Folds that follow the order of the class's rows, in blocks or in turn, fail.

The folds' total sizes may differ by more than one. Your folds need not be those of the example.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

import reference
from exercises.resampling import _folds
from grader.authoring import Array, Exercise, Mismatch, Rng
from grader.authoring.values import Seed

exercise = Exercise(
    reference.stratified_folds,
    __doc__,
    section="ISLR 5.1.5",
    order=5,
    answer=_folds.Folds(),
    example=(np.array([0, 0, 1, 0, 1, 0]), 2, Seed(1)),
    forbid=_folds.LIBRARIES,
    hints=[
        "Each class is a small `make_folds` problem of its own.",
        "`np.flatnonzero(y == label)` gives a class's rows, for each label in `np.unique(y)`.",
        "Shuffle a class's rows, and write 0, 1, ..., k − 1, 0, 1, ... at those rows.",
    ],
)


@exercise.case("two classes", shares={0: 0.6, 1: 0.4}, k=5)
@exercise.case("a class with fewer rows than folds", shares={-1: 0.7, 0: 0.25, 1: 0.05}, k=10)
@exercise.case("text labels", shares={"oak": 0.5, "ash": 0.3, "elm": 0.2}, k=4)
@exercise.case("rows sorted by class", shares={1: 0.3, 2: 0.5, 3: 0.2}, k=6, shuffled=False)
@exercise.case("four classes", shares={2: 0.15, 5: 0.2, 7: 0.5, 9: 0.15}, k=3, n=180)
def draw(
    rng: Rng, shares: dict[Any, float], k: int, n: int = 130, shuffled: bool = True
) -> tuple[Array, int, Rng]:
    y = np.repeat(list(shares), [int(share * n * rng.uniform(1, 1.2)) for share in shares.values()])
    return rng.permutation(y) if shuffled else y, k, rng


@exercise.require
def some_class_has_leftovers(y: Array, k: int, rng: Rng) -> bool:
    counts = np.unique(y, return_counts=True)[1]
    return len(counts) > 1 and bool(np.any((counts > k) & (counts % k > 1)))


@exercise.judge()
def balanced_and_shuffled(got: Array, expected: Array, y: Array, k: int, rng: Rng) -> None:
    with _folds.fold_numbers(got, len(y), k) as folds:
        sizes = {}
        for label in np.unique(y).tolist():
            _folds.check_shuffled(folds[y == label], k, f"The rows of class {label!r}")
            sizes[label] = np.bincount(folds[y == label], minlength=k)
        mistake = "classes_not_balanced"
        if all(map(_folds.leftovers_in_one_fold, sizes.values())):
            mistake = "leftovers_in_one_fold"
        for label, counts in sizes.items():
            if np.ptp(counts) > 1:
                problem = f"The folds have {counts.tolist()} rows of class {label!r}."
                raise Mismatch(problem, mistake=mistake)


@exercise.alternative
def each_class_from_fold_zero(y: Array, k: int, rng: Rng) -> Array:
    return _by_class(y, lambda count: rng.permutation(count) % k)


@exercise.alternative
def one_shuffle_and_a_counter_for_each_class(y: Array, k: int, rng: Rng) -> list[int]:
    turn, folds = {label: int(rng.integers(k)) for label in np.unique(y)}, [0] * len(y)
    for row in rng.permutation(len(y)):
        folds[row] = turn[y[row]] = (turn[y[row]] + 1) % k
    return folds


@exercise.mistake
def classes_not_balanced(y: Array, k: int, rng: Rng) -> Array:
    """Your folds do not get even shares of each class. That happens when the labels play no part,
    when each row draws its own fold, or when fold numbers do not go back to their own rows."""
    return reference.make_folds(len(y), k, rng)


@exercise.variant(classes_not_balanced)
def left_in_class_order(y: Array, k: int, rng: Rng) -> Array:
    return reference.stratified_folds(np.sort(y), k, rng)


@exercise.mistake
def not_shuffled(y: Array, k: int, rng: Rng) -> Array:
    """Within a class, your folds follow the order of the rows. Shuffle each class, and check that
    the shuffled array is the one that you go on to use."""
    return _by_class(y, lambda count: np.arange(count) % k)


@exercise.variant(not_shuffled)
def consecutive_blocks(y: Array, k: int, rng: Rng) -> Array:
    return _by_class(y, lambda count: np.arange(count) * k // count)


@exercise.mistake
def leftovers_in_one_fold(y: Array, k: int, rng: Rng) -> Array:
    """When k does not divide a class's size, all its leftover rows land in one fold. Give each to
    another."""
    return _by_class(y, lambda n: rng.permutation(np.r_[np.arange(n - n % k) % k, [0] * (n % k)]))


@exercise.mistake
def rows_left_out(y: Array, k: int, rng: Rng) -> Array:
    """You return fewer than n fold numbers. Every row needs one, even when k does not divide the
    size of its class."""
    counts = np.unique(y, return_counts=True)[1]
    return np.concatenate([rng.permutation(count - count % k) % k for count in counts])


@exercise.mistake(slip=True)
def numbered_from_one(y: Array, k: int, rng: Rng) -> Array:
    """Your folds are numbered from 1 to k. The functions that use them expect 0 to k − 1."""
    return reference.stratified_folds(y, k, rng) + 1


@exercise.mistake
def row_numbers(y: Array, k: int, rng: Rng) -> list[Array]:
    """You return row numbers. Turn it round: entry i should be the number of row i's fold."""
    folds = reference.stratified_folds(y, k, rng)
    return [np.flatnonzero(folds == fold) for fold in range(k)]


def _by_class(y: Array, assign: Callable[[int], Array]) -> Array:
    folds = np.empty(len(y), dtype=int)
    for label, count in zip(*np.unique(y, return_counts=True)):
        folds[y == label] = assign(count)
    return folds
